"""Members, tables and talk, in SQLite. The games themselves are ordinary saves."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Collection, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from engine.game import Refusal
from tabletop_tui.storage.folders import cause, make_folder, shown, write_privately

from .. import limits
from ..messages import TalkLine
from . import schema
from .rows import MemberRow, TableRow

T = TypeVar("T")

LOBBY = 0
"""Where a table's number would stand."""
UNWRITTEN = "unwritten"
RETRY_SECONDS = 1.0
_LOCK_SECONDS = 2.0
"""How long a statement waits for another process to finish its own."""


class _Unwritten(Struct):
    """The tables that a locked database would not take, as they are kept in a file beside it."""

    serial: int
    """The database holds that of the last such file which it has caught up with."""
    tables: dict[int, msgspec.Raw]


@contextmanager
def _naming(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, msgspec.DecodeError) as error:
        why = cause(error) if isinstance(error, OSError) else error
        raise Refusal(f"Cannot use {shown(path) if path else 'the database'}: {why}.") from None


def stored_version(path: Path) -> int:
    """Its schema, or 0 if it is missing or empty. Like the next two functions, it upgrades nothing."""
    with _naming(path):
        if not path.exists() or not path.stat().st_size:  # SQLite would delete the log beside an empty file.
            return 0
        with closing(sqlite3.connect(path)) as connection:
            return schema.version_of(connection)


class StoredMembers(NamedTuple):
    rows: list[MemberRow]
    last_id: int
    """The highest that was ever given."""


def stored_members(path: Path) -> StoredMembers:
    if not stored_version(path):
        return StoredMembers([], 0)
    with _naming(path), closing(sqlite3.connect(path)) as connection:
        rows = [MemberRow(*row) for row in connection.execute("SELECT * FROM members")]
        [(last_id,)] = connection.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'members'")
    return StoredMembers(rows, last_id)


def copy_database(source: Path, target: Path) -> None:
    """In whatever schema it has, and while a server writes to it."""
    with _naming(source), closing(sqlite3.connect(source)) as connection:
        schema.version_of(connection)
        connection.execute("VACUUM INTO ?", [os.fspath(target)])
        target.chmod(0o600)


class Database:
    """Most methods wait for the disk, and raise a Refusal that names the file.

    The server reads with `call`. It changes its memory first and then queues the change with `write`, so that play
    goes on while the disk is full or the file is locked.
    """

    def __init__(self, path: Path | None) -> None:
        """With no path it is held in memory."""
        self.path = path
        self.trouble = ""
        """Why queued changes are not on the disk, if they are not."""
        self.report: Callable[[str], object] = lambda _: None
        """It is told when trouble begins and when it ends."""
        self._thread = ThreadPoolExecutor(1, "database")
        self.tables_are_safe = True
        """Whether every table is on the disk, in the database or beside it."""
        self._queued: dict[Hashable, partial[Any]] = {}
        self._unwritten = _Unwritten(0, {})
        self._committing = asyncio.Lock()
        self._tries: set[asyncio.Task[None]] = set()
        self._retry: asyncio.TimerHandle | None = None
        with _naming(self.path):
            if path:
                make_folder(path.parent)
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            self._connection = sqlite3.connect(
                path or ":memory:", _LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            version = schema.version_of(self._connection)
            self._run("PRAGMA journal_mode = WAL")
            self._run("PRAGMA secure_delete = ON")  # Erased talk does not stay behind in free pages.
            self._run("PRAGMA temp_store = MEMORY")  # A service may have no temporary folder.
            if version < schema.VERSION:
                with self.transaction():
                    schema.upgrade(self._connection)

    def _run(self, statement: str, *values: object) -> list[Any]:
        with _naming(self.path):
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        with _naming(self.path), self._connection:
            yield

    def close(self) -> None:
        self._thread.shutdown()
        with suppress(sqlite3.Error):
            self._connection.close()

    # From the server's event loop

    async def call(self, method: Callable[..., T], *arguments: Any) -> T:
        """On the database's thread, in order, so that no key waits for the disk."""
        return await asyncio.wrap_future(self._thread.submit(method, *arguments))

    def write(self, key: Hashable, method: Callable[..., object], *arguments: Any) -> asyncio.Future[None]:
        """Queues a change in place of any earlier one with that key. The key None replaces nothing.

        Changes that are queued with no `await` between them reach the disk together or not at all.
        """
        self._queued[object() if key is None else key] = partial(method, *arguments)
        return self.flush()

    def flush(self) -> asyncio.Future[None]:
        """It is done once all that is queued has been tried. What failed is tried again until it succeeds."""
        self._tries.add(task := asyncio.create_task(self._try_queued()))
        task.add_done_callback(self._tries.discard)
        return asyncio.shield(task)

    async def _try_queued(self) -> None:
        async with self._committing:
            if not (changes := dict(self._queued)):
                return
            if self._retry:
                self._retry.cancel()
            try:
                await self.call(self._commit, changes.values())
            except Refusal as refusal:
                if self.trouble != str(refusal):
                    self.report(f"{refusal} Play goes on, and writing is retried.")
                self.trouble = str(refusal)
                self._retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self.flush)
            else:
                self._queued = {key: change for key, change in self._queued.items() if changes.get(key) is not change}
                if self.trouble:
                    self.report("The database has every change again.")
                self.trouble = ""

    def _commit(self, changes: Collection[partial[Any]]) -> None:
        # A lock that has been waited for in vain is not waited for again, or every move would.
        self._run(f"PRAGMA busy_timeout = {0 if self.trouble else _LOCK_SECONDS * 1000:.0f}")
        try:
            with self.transaction():
                for change in changes:
                    change()
                if self._unwritten.tables:
                    self.set_options(unwritten=self._unwritten.serial)
        except Refusal:
            self._write_beside(dict(change.args for change in changes if change.func == self.set_table))
            raise
        self.tables_are_safe = True
        if self._unwritten.tables:
            self._unwritten.tables = {}
            with suppress(OSError):
                self._unwritten_file.unlink()

    @property
    def _unwritten_file(self) -> Path:
        assert self.path
        return self.path.with_name(UNWRITTEN)

    def _write_beside(self, rows: dict[int, bytes]) -> None:
        """So that not even a kill loses a table or a result while the database is locked."""
        unwritten = _Unwritten(self._unwritten.serial + 1, {number: msgspec.Raw(rows[number]) for number in rows})
        if unwritten.tables != self._unwritten.tables or not self.tables_are_safe:
            self._unwritten, self.tables_are_safe = unwritten, False
            with suppress(OSError):
                write_privately(self._unwritten_file, msgspec.json.encode(unwritten))
                self.tables_are_safe = True

    def catch_up(self) -> None:
        """As a server starts: takes in the tables that the last one had to set aside."""
        self._unwritten.serial = self.options().get("unwritten", 0)
        if not self.path or not self._unwritten_file.exists():
            return
        with _naming(self._unwritten_file):
            unwritten = msgspec.json.decode(self._unwritten_file.read_bytes(), type=_Unwritten)
            if unwritten.serial > self._unwritten.serial:
                self._unwritten = unwritten
                self._commit([partial(self.set_table, number, bytes(row)) for number, row in unwritten.tables.items()])
            self._unwritten_file.unlink(missing_ok=True)

    def store_table(self, row: TableRow) -> asyncio.Future[None]:
        return self.write(("table", row.number), self.set_table, row.number, msgspec.json.encode(row))

    def store_member(self, member: int, column: str, value: object) -> asyncio.Future[None]:
        return self.write(("member", member, column), partial(self.set_member, member, **{column: value}))

    def store_option(self, name: str, value: object) -> asyncio.Future[None]:
        return self.write(("option", name), partial(self.set_options, **{name: value}))

    # Members

    def everyone(self) -> list[MemberRow]:
        """Removed members too, since results go on naming them."""
        return [MemberRow(*row) for row in self._run("SELECT * FROM members ORDER BY id")]

    def members(self) -> list[MemberRow]:
        return [member for member in self.everyone() if not member.removed]

    def add_member(self, name: str, invitation: str) -> MemberRow:
        self._run("INSERT INTO members (name, invitation) VALUES (?, ?)", name, invitation)
        return MemberRow(self._run("SELECT last_insert_rowid()")[0][0], name, invitation)

    def put_member(self, member: MemberRow) -> None:
        values = msgspec.structs.astuple(member)
        self._run(f"INSERT INTO members VALUES ({', '.join('?' * len(values))})", *values)

    def erase_member(self, member: int) -> None:
        self.set_member(member, removed=True, erased=True, notify="", settings="{}", puzzles="{}", last_seen=0)
        self._run("DELETE FROM talk WHERE member = ?", member)

    def set_member(self, member: int, **columns: object) -> None:
        assignments = ", ".join(f"{column} = ?" for column in columns)
        self._run(f"UPDATE members SET {assignments} WHERE id = ?", *columns.values(), member)

    # Tables

    def tables(self) -> tuple[list[TableRow], list[int]]:
        """Those that can be read, and the numbers of those that cannot."""
        rows, damaged = [], []
        for number, details in self._run("SELECT * FROM tables ORDER BY number"):
            try:
                rows.append(msgspec.json.decode(details, type=TableRow))
            except (msgspec.DecodeError, TypeError):
                damaged.append(number)
        return rows, damaged

    def set_table(self, number: int, details: bytes) -> None:
        self._run("INSERT OR REPLACE INTO tables VALUES (?, ?)", number, details.decode())

    # Talk

    def talk(self, table: int) -> list[TalkLine]:
        rows = self._run("SELECT speaker, text, time FROM talk WHERE at_table = ? ORDER BY id", table)
        return [TalkLine(*row) for row in rows]

    def add_talk(self, table: int, member: int, line: TalkLine) -> None:
        """Nothing is added for a member who was erased while the line was queued."""
        self._run(
            "INSERT INTO talk SELECT NULL, ?, ?, ?, ?, id FROM members WHERE id = ? AND NOT erased",
            *(table, line.speaker, line.text, line.time, member),
        )
        self._run(
            "DELETE FROM talk WHERE id IN (SELECT id FROM talk WHERE at_table = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            *(table, limits.TALK_KEPT),
        )

    def move_talk(self, table: int, rematch: int) -> None:
        self._run("UPDATE talk SET at_table = ? WHERE at_table = ?", rematch, table)

    # Options, such as where the club was last served

    def options(self) -> dict[str, Any]:
        return dict(self._run("SELECT * FROM options"))

    def set_options(self, **options: object) -> None:
        for name, value in options.items():
            self._run("INSERT OR REPLACE INTO options VALUES (?, ?)", name, value)
