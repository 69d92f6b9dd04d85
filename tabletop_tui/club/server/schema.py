"""The database's schema, as the steps that lead to it. A new database takes them all, and an older one the rest."""

import sqlite3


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
    connection.execute("UPDATE talk SET member = (SELECT id FROM members WHERE name = speaker)")
    connection.execute("DELETE FROM options WHERE name = 'process'")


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
