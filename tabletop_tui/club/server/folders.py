"""Where the club and the parties keep their files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from engine.game import Refusal
from tabletop_tui.storage.folders import cause, data_folder, make_folder, shown


def hosting_folder() -> Path:
    """The host key, and each party's invitations and database."""
    return data_folder() / "hosting"


def club_folder() -> Path:
    """The club's database and its saves, apart from the operator's own games."""
    return data_folder() / "club"


def club_database() -> Path:
    return club_folder() / "club.db"


@contextmanager
def only_server(database: Path, refusal: str, patience: float = 0.5) -> Iterator[None]:
    """Held by the one server that may run on a database."""
    lock = filelock.FileLock(database.with_suffix(".lock"), mode=0o600)
    try:
        make_folder(database.parent)
        lock.acquire(timeout=patience)
    except filelock.Timeout:
        raise Refusal(refusal) from None
    except OSError as error:
        raise Refusal(f"Cannot use {shown(database.parent)}: {cause(error)}.") from None
    try:
        yield
    finally:
        lock.release()


def is_served(database: Path) -> bool:
    try:
        with only_server(database, "", patience=0):
            return False
    except Refusal:
        return True
