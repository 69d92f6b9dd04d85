"""The database's schema, as the steps that lead to it. A new database takes them all, and an older one the rest."""

import sqlite3
from contextlib import suppress

import msgspec

from engine.game import Result
from engine.players import Player, comparable

from .rows import SeatRow, TableRow


def _create(connection: sqlite3.Connection) -> None:
    """Schema 1, of release 1.1."""
    for table in (
        "members (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, invitation TEXT NOT NULL UNIQUE,"
        " settings TEXT NOT NULL DEFAULT '{}', at_table INTEGER)",
        "tables (number INTEGER PRIMARY KEY, details TEXT NOT NULL)",
        "finished (number INTEGER PRIMARY KEY, game TEXT NOT NULL, players TEXT NOT NULL, result TEXT NOT NULL,"
        " time INTEGER NOT NULL, save BLOB NOT NULL, mark TEXT NOT NULL, at_table INTEGER NOT NULL,"
        " UNIQUE (at_table, mark))",
        "talk (id INTEGER PRIMARY KEY, at_table INTEGER NOT NULL, speaker TEXT NOT NULL, text TEXT NOT NULL,"
        " time INTEGER NOT NULL)",
        "options (name TEXT PRIMARY KEY, value)",
    ):
        connection.execute(f"CREATE TABLE {table}")
    connection.execute("CREATE INDEX talk_by_table ON talk (at_table, id)")


def _upgrade_to_2(connection: sqlite3.Connection) -> None:
    """Members outlast their removal, and talk and results belong to a member instead of a name."""
    for column in (
        "renewals INTEGER NOT NULL DEFAULT 0",
        "removed INTEGER NOT NULL DEFAULT 0",
        "erased INTEGER NOT NULL DEFAULT 0",
        "muted INTEGER NOT NULL DEFAULT 0",
        "last_seen INTEGER NOT NULL DEFAULT 0",
        "notify TEXT NOT NULL DEFAULT ''",
        "noticed TEXT NOT NULL DEFAULT '[]'",
        "puzzles TEXT NOT NULL DEFAULT '{}'",
    ):
        connection.execute(f"ALTER TABLE members ADD COLUMN {column}")
    connection.execute("ALTER TABLE talk ADD COLUMN member INTEGER")
    connection.execute("DELETE FROM options WHERE name = 'process'")
    _recall_removed_members(connection)
    connection.execute(
        "UPDATE talk SET member = (SELECT id FROM members WHERE name = speaker ORDER BY removed, id DESC)"
    )
    _move_results_to_tables(connection)


def _recall_removed_members(connection: sqlite3.Connection) -> None:
    """Schema 1 deleted them, but their seats still have their ids and names. So they too can be erased."""
    for (details,) in connection.execute("SELECT details FROM tables").fetchall():
        with suppress(msgspec.DecodeError, TypeError):
            for seat in msgspec.json.decode(details, type=TableRow).seats:
                if seat.member:
                    connection.execute(
                        "INSERT OR IGNORE INTO members (id, name, invitation, removed) VALUES (?, ?, ?, 1)",
                        (seat.member, seat.player.name, f"removed {seat.member}"),
                    )


def _move_results_to_tables(connection: sqlite3.Connection) -> None:
    """A table's last game keeps the table's number, and the games before its rematches get new ones."""
    decode, rows, last = msgspec.json.decode, {}, 0
    everyone = connection.execute("SELECT id, name FROM members ORDER BY removed DESC, id").fetchall()
    members = {comparable(name): member for member, name in everyone}
    for last, details in connection.execute("SELECT * FROM tables ORDER BY number").fetchall():
        with suppress(msgspec.DecodeError, TypeError):  # A damaged row stays as it is, and the club reports it.
            rows[last] = row = decode(details, type=TableRow)
            row.void = row.state == "playing" and any(seat.stand_in for seat in row.seats)

    def seat_of(player: Player, table: TableRow | None) -> SeatRow:
        """The table knows whose seat it was, even if another member has that name now."""
        held = {seat.player.name: seat.member for seat in table.seats} if table else {}
        member = None if player.bot else held.get(player.name, members.get(comparable(player.name)))
        return SeatRow(player, member, accepted=True, moved=True)

    for _, game, players, result, time, save, mark, number in connection.execute("SELECT * FROM finished").fetchall():
        with suppress(msgspec.DecodeError, TypeError):
            table = rows.get(number)
            seats = [seat_of(player, table) for player in decode(players, type=tuple[Player, ...])]
            row = TableRow(
                number=number, game=game, opener=table.opener if table else None, seats=seats, save=save, mark=mark,
                state="over", result=decode(result, type=Result), time=time,
            )  # fmt: skip
            if not table or table.mark != mark:
                row.number = last = last + 1
                row.rematch = number
            rows[row.number] = row
    for row in rows.values():
        connection.execute("REPLACE INTO tables VALUES (?, ?)", (row.number, msgspec.json.encode(row).decode()))
    connection.execute("DROP TABLE finished")


_STEPS = (_create, _upgrade_to_2)
VERSION = len(_STEPS)


def version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise sqlite3.DataError(f"it is from a newer release (schema {version}), so upgrade to open it")
    return version


def upgrade(connection: sqlite3.Connection) -> None:
    """The caller holds a transaction, so a kill or a full disk leaves the older schema whole."""
    for step in _STEPS[version_of(connection) :]:
        step(connection)
    connection.execute(f"PRAGMA user_version = {VERSION}")
