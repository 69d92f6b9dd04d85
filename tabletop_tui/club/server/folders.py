"""Where the club and the parties keep their files."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from engine.game import Refusal
from tabletop_tui.storage.folders import data_folder, make_folder, trying_to, write_privately

from .. import limits

DATABASE = "club.db"
_LOCK = "club.lock"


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
def only_server(folder: Path, refusal: str, timeout: float = 0.5, name: str = _LOCK) -> Iterator[None]:
    """Held by the one server that may run in a folder."""
    lock = filelock.FileLock(folder / name, mode=0o600)
    with trying_to("use", folder):
        make_folder(folder)
        try:
            lock.acquire(timeout=timeout)
        except filelock.Timeout:
            raise Refusal(refusal) from None
    try:
        yield
    finally:
        lock.release()


def is_served(folder: Path) -> bool:
    try:
        folder.stat()  # The lock would make a folder that is missing.
        with filelock.FileLock(folder / _LOCK, timeout=0, mode=0o600):
            return False
    except OSError as error:
        return isinstance(error, filelock.Timeout)


def hold_reserve(folder: Path) -> None:
    """Takes some room on the disk while a server runs, so that it can still save as it stops on a full one."""
    release_reserve(folder)
    with suppress(OSError):
        size = min(limits.RESERVE, shutil.disk_usage(folder).free // 4)
        write_privately(folder / "reserve", os.urandom(size))  # Zeros would take no room on a compressing disk.


def release_reserve(folder: Path) -> None:
    with suppress(OSError):
        (folder / "reserve").unlink()
