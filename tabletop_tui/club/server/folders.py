"""Where the club and the parties keep their files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from engine.game import Refusal
from tabletop_tui.storage.folders import cause, data_folder, make_folder, shown

DATABASE = "club.db"


def hosting_folder() -> Path:
    """The host key, which the club and every party share."""
    return data_folder() / "hosting"


def club_folder() -> Path:
    """The club's database and its saves, apart from the operator's own games."""
    return data_folder() / "club"


def club_database() -> Path:
    return club_folder() / DATABASE


def parties_folder() -> Path:
    """It has a folder for each party, laid out as the club's. Their saves are among the host's own."""
    return data_folder() / "parties"


@contextmanager
def only_server(folder: Path, refusal: str, timeout: float = 0.5, name: str = "club.lock") -> Iterator[None]:
    """Held by the one server that may run in a folder."""
    lock = filelock.FileLock(folder / name, mode=0o600)
    try:
        make_folder(folder)
        lock.acquire(timeout=timeout)
    except filelock.Timeout:
        raise Refusal(refusal) from None
    except OSError as error:
        raise Refusal(f"Cannot use {shown(folder)}: {cause(error)}.") from None
    try:
        yield
    finally:
        lock.release()


def is_served(folder: Path) -> bool:
    try:
        with only_server(folder, "", timeout=0):
            return False
    except Refusal:
        return True
