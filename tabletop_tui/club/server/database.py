"""Members, tables, results and talk, in SQLite. The games themselves are ordinary saves."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from engine.game import Refusal, Result
from engine.players import Player
from tabletop_tui.storage.folders import cause, make_folder, shown

from .. import limits
from ..messages import FinishedGame, TalkLine
from .rows import MemberRow, TableRow

T = TypeVar("T")

VERSION = 1
LOBBY = 0
"""Where a table's number would stand."""

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    invitation TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL DEFAULT '{{}}',
    at_table INTEGER
);
CREATE TABLE IF NOT EXISTS tables (number INTEGER PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS finished (
    number INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    players TEXT NOT NULL,
    result TEXT NOT NULL,
    time INTEGER NOT NULL,
    save BLOB NOT NULL,
    mark TEXT NOT NULL,
    at_table INTEGER NOT NULL,
    UNIQUE (at_table, mark)
);
CREATE TABLE IF NOT EXISTS talk (
    id INTEGER PRIMARY KEY,
    at_table INTEGER NOT NULL,
    speaker TEXT NOT NULL,
    text TEXT NOT NULL,
    time INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS talk_by_table ON talk (at_table, id);
CREATE TABLE IF NOT EXISTS options (name TEXT PRIMARY KEY, value);
PRAGMA user_version = {VERSION};
COMMIT;
"""


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Database:
    """Its methods wait for the disk, and raise a Refusal that names the file. The server runs them with `call`."""

    def __init__(self, path: Path | None) -> None:
        """With no path it is held in memory."""
        self.path = path
        self.on_trouble: Callable[[str], object] = lambda _: None
        self._thread = ThreadPoolExecutor(1, "database")
        with self._naming_the_file():
            if path:
                make_folder(path.parent)
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            self._connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
            [(version,)] = self._run("PRAGMA user_version")
            if version > VERSION:
                raise sqlite3.DataError(f"it is from a newer release (schema {version}), so upgrade to open it")
            self._run("PRAGMA journal_mode = WAL")
            if version < VERSION:
                self._connection.executescript(_SCHEMA)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, msgspec.DecodeError) as error:
            why = cause(error) if isinstance(error, OSError) else error
            raise Refusal(f"Cannot use {shown(self.path) if self.path else 'the database'}: {why}.") from None

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._naming_the_file():
            return self._connection.execute(statement, values).fetchall()

    async def call(self, method: Callable[..., T], *arguments: Any) -> T:
        """On the database's thread, in order, so that no key waits for the disk."""
        return await asyncio.wrap_future(self._thread.submit(method, *arguments))

    def later(self, method: Callable[..., object], *arguments: Any) -> asyncio.Future[None]:
        """For a change that holds in memory whether or not it can be written. Trouble is told to the host."""

        def write() -> None:
            try:
                method(*arguments)
            except Refusal as refusal:
                self.on_trouble(str(refusal))

        return asyncio.wrap_future(self._thread.submit(write))

    def copy_to(self, path: Path) -> None:
        self._run("VACUUM INTO ?", os.fspath(path))
        path.chmod(0o600)

    def close(self) -> None:
        self._thread.shutdown()
        with suppress(sqlite3.Error):
            self._connection.close()

    # Members

    def members(self) -> list[MemberRow]:
        return [MemberRow(*row) for row in self._run("SELECT * FROM members ORDER BY id")]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        with self._naming_the_file(), self._connection:
            yield

    def add_member(self, name: str, invitation: str) -> MemberRow:
        self._run("INSERT INTO members (name, invitation) VALUES (?, ?)", name, invitation)
        return MemberRow(self._run("SELECT last_insert_rowid()")[0][0], name, invitation)

    def set_invitation(self, member: int, invitation: str) -> None:
        self._run("UPDATE members SET invitation = ? WHERE id = ?", invitation, member)

    def set_settings(self, member: int, settings: object) -> None:
        self._run("UPDATE members SET settings = ? WHERE id = ?", _json(settings), member)

    def set_place(self, member: int, table: int | None) -> None:
        self._run("UPDATE members SET at_table = ? WHERE id = ?", table, member)

    def remove_member(self, member: int) -> None:
        self._run("DELETE FROM members WHERE id = ?", member)

    # Tables and results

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

    def add_finished(self, table: int, game: FinishedGame, save: bytes, mark: str) -> None:
        """A game counts once, however often its table wakes."""
        self._run(
            "INSERT INTO finished VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (at_table, mark) DO UPDATE SET save = excluded.save",
            *(game.game, _json(game.players), _json(game.result), game.time, save, mark, table),
        )

    def finished(self, most: int = -1) -> list[FinishedGame]:
        """Newest first."""
        rows = self._run("SELECT number, game, players, result, time FROM finished ORDER BY number DESC LIMIT ?", most)
        decode = msgspec.json.decode
        with self._naming_the_file():
            return [
                FinishedGame(number, game, decode(players, type=tuple[Player, ...]), decode(result, type=Result), time)
                for number, game, players, result, time in rows
            ]

    def finished_save(self, number: int) -> tuple[str, bytes, str] | None:
        """Its game, its file and its mark."""
        return next(iter(self._run("SELECT game, save, mark FROM finished WHERE number = ?", number)), None)

    def finished_saves(self) -> list[tuple[bytes, str]]:
        return self._run("SELECT save, mark FROM finished")

    # Talk

    def talk(self, table: int) -> list[TalkLine]:
        rows = self._run("SELECT speaker, text, time FROM talk WHERE at_table = ? ORDER BY id", table)
        return [TalkLine(*row) for row in rows]

    def add_talk(self, table: int, line: TalkLine) -> None:
        with self.transaction():
            self._run("INSERT INTO talk VALUES (NULL, ?, ?, ?, ?)", table, line.speaker, line.text, line.time)
            self._run(
                "DELETE FROM talk WHERE id IN "
                "(SELECT id FROM talk WHERE at_table = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                *(table, limits.TALK_KEPT),
            )

    # Where the club was last served

    def options(self) -> dict[str, Any]:
        return dict(self._run("SELECT * FROM options"))

    def set_options(self, **options: object) -> None:
        with self.transaction():
            for name, value in options.items():
                self._run("INSERT OR REPLACE INTO options VALUES (?, ?)", name, value)
