"""One game's file, locked against other processes. It never replaces or deletes bytes that it has not seen."""

import glob
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

import filelock

from engine import record
from engine.game import AnyGame, Refusal
from engine.match import AnyMatch

from .folders import cause, make_folder, read_file, shown, write_privately


def check_free(path: Path) -> Path:
    """For a file that a player names for a game of its own."""
    if os.path.lexists(path):
        raise Refusal(f"{shown(path)} exists already, and is not replaced. Name another file, or --resume it.")
    if not os.path.isdir(path.parent):
        raise Refusal(f"Cannot save to {shown(path)}: its folder does not exist.")
    return path


class SaveFile:
    def __init__(self, path: Path) -> None:
        """For a new file. The disk is not touched until the first write."""
        self.path = Path(os.path.abspath(path))
        self.written: bytes | None = None
        """What the file held when it was last read or written from here."""
        self.settled: bytes | None = None
        """What need not be written, since the file holds that game already."""
        self._lock: filelock.BaseFileLock | None = None

    @classmethod
    def taking_over(cls, path: Path) -> Self:
        """For a file that exists, unless another process is playing it."""
        file = cls(Path(os.path.realpath(path)))
        try:
            if os.path.isfile(file.path):
                with suppress(OSError):  # In a read-only folder the game still opens, and its first save reports it.
                    file._acquire()
                with suppress(OSError):
                    file.written = file._contents()
        except Refusal as refusal:
            raise Refusal(f"Cannot use {shown(path)}: {refusal}.") from None
        return file

    def _contents(self) -> bytes | None:
        try:
            with self.path.open("rb") as file:
                return file.read(record.MAX_SAVE_BYTES + 1)
        except FileNotFoundError:
            return None

    def _acquire(self) -> None:
        if self._lock:
            return
        make_folder(self.path.parent)
        lock = filelock.FileLock(self.path.with_name(f".{self.path.name}.lock"), mode=0o600, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise Refusal("that game is open in another window") from None
        self._lock = lock
        for left_by_a_kill in self.path.parent.glob(f".{glob.escape(self.path.name)}.????????.tmp"):
            left_by_a_kill.unlink(missing_ok=True)

    def _check_unchanged(self) -> None:
        if self._contents() not in (self.written, None):
            raise Refusal("another program has written that file")

    def write(self, data: bytes) -> str:
        """Returns why it could not, if so."""
        try:
            if data == self.settled and self.written == self._contents():
                return ""
            self._acquire()
            self._check_unchanged()
            # Checked again at the last moment, since syncing the new file is the slow part.
            write_privately(self.path, data, before_replacing=self._check_unchanged)
            self.written = self.settled = data
        except Exception as error:  # Of any kind: were the saver's thread to die, no later move would be saved.
            why = cause(error) if isinstance(error, OSError) else error if isinstance(error, Refusal) else "it failed"
            return f"{why} ({shown(self.path)})"
        return ""

    def delete_if_ours(self) -> None:
        with suppress(OSError, Refusal):
            self._check_unchanged()
            self.path.unlink()

    def close(self) -> None:
        if lock := self._lock:
            self._lock = None
            # Removed while it is held. A rival who had it open meanwhile finds the file changed.
            with suppress(OSError):
                os.unlink(lock.lock_file)
            lock.release()


def take_over(game: AnyGame, path: Path) -> tuple[AnyMatch, SaveFile]:
    """A saved game, and its file to go on saving in."""
    file = SaveFile.taking_over(path)
    try:
        match = read_file(path, partial(record.load, game))
    except BaseException:
        file.close()
        raise
    if match.result:  # To look at a finished game leaves its file, and so its date, alone.
        file.settled = record.dump(match)
    return match, file
