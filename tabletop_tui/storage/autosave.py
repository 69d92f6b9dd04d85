"""Keeps one game's file up to date, on a thread of its own so that a slow disk is never felt."""

import glob
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from engine.game import Refusal
from engine.record import MAX_SAVE_BYTES

from .folders import cause, make_folder, shown, write_privately

RETRY_SECONDS = 3.0


def check_free(path: Path) -> Path:
    """For a file that a player names for a game of its own."""
    if os.path.lexists(path):
        raise Refusal(f"{shown(path)} exists already, and is not replaced. Name another file, or --resume it.")
    if not os.path.isdir(path.parent):
        raise Refusal(f"Cannot save to {shown(path)}: its folder does not exist.")
    return path


def _contents(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(MAX_SAVE_BYTES + 1)
    except FileNotFoundError:
        return None


class Autosave:
    def __init__(self, path: Path) -> None:
        """For a new file. It is never written over one that has appeared there since."""
        self.path = Path(os.path.realpath(path))
        self.trouble = ""
        """Why the latest position is not on the disk, if it is not."""
        self.on_change: Callable[[], None] = lambda: None
        self._on_disk: bytes | None = None
        self._lock: Any = None
        self._data = b""
        self._asked = self._tried = 0
        self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._keep_saving, name="autosave", daemon=True)
        self._thread.start()

    @classmethod
    def taking_over(cls, path: Path) -> Self:
        """For a file that exists, unless another process is playing it."""
        autosave = cls(path)
        try:
            # In a read-only folder the game still opens, and its first save reports the trouble.
            with suppress(OSError):
                if autosave.path.is_file():
                    autosave._acquire()
            with suppress(OSError):
                autosave._on_disk = _contents(autosave.path) if autosave.path.is_file() else None
        except Refusal as refusal:
            autosave.close()
            raise Refusal(f"Cannot use {shown(path)}: {refusal}.") from None
        return autosave

    def _acquire(self) -> None:
        import filelock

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

    def _write(self, data: bytes) -> str:
        try:
            self._acquire()
            if _contents(self.path) not in (self._on_disk, None):
                raise Refusal("another program has written that file")
            write_privately(self.path, data)
            self._on_disk = data
        except Exception as error:  # Of any kind: were this thread to die, the next move would wait for ever.
            why = cause(error) if isinstance(error, OSError) else error if isinstance(error, Refusal) else "it failed"
            return f"Not saved: {why} ({shown(self.path)})."
        return ""

    def _keep_saving(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._closed or self._asked > self._tried, RETRY_SECONDS if self.trouble else None
                )
                if self._closed:
                    return
                data, asked = self._data, self._asked
            trouble = self._write(data)
            with self._changed:
                changed, self.trouble, self._tried = trouble != self.trouble, trouble, asked
                self._changed.notify_all()
            if changed:
                self.on_change()

    def save(self, data: bytes) -> None:
        with self._changed:
            self._data = data
            self._asked += 1
            self._changed.notify_all()

    def wait(self, patience: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._tried >= self._asked, patience)

    def flush(self) -> str:
        """Waits for the disk, tries once more if that failed, and returns any trouble."""
        self.wait()
        if self.trouble and not self._closed:
            self.save(self._data)
            self.wait()
        return self.trouble

    def close(self) -> str:
        self.on_change = lambda: None
        trouble = self.flush()
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if self._lock:
            # Removed while it is held. A rival who had it open meanwhile finds the file changed.
            with suppress(OSError):
                os.unlink(self._lock.lock_file)
            self._lock.release()
            self._lock = None
        return trouble
