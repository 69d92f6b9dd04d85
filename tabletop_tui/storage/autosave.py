"""Keeps a table's games on the disk. All the writing is done on threads, so a slow or hung disk is never felt."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from engine.game import Refusal

from .folders import shown
from .save_file import SaveFile, check_free

T = TypeVar("T")

RETRY_SECONDS = 3.0
HUNG_SECONDS = 4.0
"""The longest that anyone waits for the disk."""
_HUNG = "the disk is not answering"


def _bounded(work: Callable[[], T]) -> T:
    """Its result, or a Refusal if the disk hangs. The thread is a daemon, so that it cannot hold up the exit."""
    from concurrent.futures import Future

    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="save", daemon=True).start()
    try:
        return future.result(HUNG_SECONDS)
    except TimeoutError:
        raise Refusal(f"Not saved: {_HUNG}.") from None


class _Writer:
    """Writes one game's latest position to its file, and tries again for as long as that fails."""

    def __init__(self, file: SaveFile, on_file: Callable[[Path], object], on_change: Callable[[], object]) -> None:
        self.file, self.data, self.why_not = file, b"", ""
        self._on_file, self._on_change = on_file, on_change
        self._asked = self._tried = 0
        self._hung = self._last = self._stopped = False
        self._changed = threading.Condition()
        threading.Thread(target=self._keep_writing, name="autosave", daemon=True).start()

    @property
    def saved(self) -> bool:
        return self._tried == self._asked and not self.why_not

    def _keep_writing(self) -> None:
        noted = False
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._stopped or self._asked > self._tried or (self._last and self.saved),
                    RETRY_SECONDS if self.why_not else None,
                )
                if self._stopped or (self._last and self.saved):
                    break
                data, asked = self.data, self._asked
            why_not = self.file.write(data)
            if not (why_not or noted):
                noted = True
                self._on_file(self.file.path)
            with self._changed:
                changed, self.why_not, self._tried, self._hung = why_not != self.why_not, why_not, asked, False
                self._changed.notify_all()
            if changed:
                # On a thread of its own, since it may wait for the next write.
                threading.Thread(target=self._on_change, daemon=True).start()
        self.file.close()

    def write(self, data: bytes, last: bool = False) -> None:
        with self._changed:
            self.data, self._last = data, last
            self._asked += not (last and self.saved and data == self.file.written)
            self._changed.notify_all()

    def wait(self) -> None:
        """Until the latest position has been tried. A disk that is known to hang is not waited for again."""
        with self._changed:
            asked = self._asked
            if not self._changed.wait_for(lambda: self._hung or self._stopped or self._tried >= asked, HUNG_SECONDS):
                self._hung, self.why_not = True, f"{_HUNG} ({shown(self.file.path)})"

    def flush(self) -> None:
        """Waits, and tries once more if that failed."""
        self.wait()
        if self.why_not:
            self.write(self.data, self._last)
            self.wait()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()
        if not self._hung:
            self.file.close()


class Autosave:
    def __init__(
        self,
        file: SaveFile,
        new_path: Callable[[], Path],
        on_file: Callable[[Path], object] = lambda path: None,
        disposable: Callable[[Path], bool] = lambda path: False,
    ) -> None:
        """`new_path` names a file for a rematch or a rescue, without touching the disk.

        `on_file` is told, on a saver's thread, of each file that the game in play goes to, before anyone who waits
        for that write. It must not raise. A `disposable` file is deleted once its game has moved to another.
        """
        self.on_change: Callable[[], object] = lambda: None
        """Called, on any thread, when `trouble` may have changed."""
        self._new_path, self._on_file, self._disposable = new_path, on_file, disposable
        self._writers = [self._writer(file)]
        """The game in play comes last, after any finished games that are not on the disk yet."""
        self._lock = threading.Lock()

    def _writer(self, file: SaveFile) -> _Writer:
        def note(path: Path) -> None:
            if file is self._writers[-1].file:
                self._on_file(path)

        return _Writer(file, note, lambda: self.on_change())

    @property
    def path(self) -> Path:
        return self._writers[-1].file.path

    @property
    def trouble(self) -> str:
        """Why a game is not on the disk, if one is not."""
        *earlier, latest = self._writers
        if latest.why_not:
            return f"Not saved: {latest.why_not}."
        return next((f"The game before is not saved: {writer.why_not}." for writer in earlier if writer.why_not), "")

    def save(self, data: bytes) -> None:
        with self._lock:
            self._writers[-1].write(data)

    def start_anew(self, data: bytes) -> None:
        """A rematch has a file of its own. The finished game is tried until it is written too."""
        with self._lock:
            *earlier, finished = self._writers
            finished.write(finished.data, last=True)
            unsaved = [writer for writer in earlier if not writer.saved]
            self._writers = [*unsaved, finished, self._writer(SaveFile(self._new_path()))]
            self._writers[-1].write(data)

    def wait(self) -> None:
        for writer in self._writers:
            writer.wait()

    def flush(self) -> str:
        """Waits for the disk, tries once more if that failed, and returns any trouble."""
        trouble = self.trouble
        for writer in self._writers:
            writer.flush()
        if self.trouble != trouble:
            self.on_change()
        return self.trouble

    def _move(self, old: _Writer, path: Path) -> None:
        file, data = SaveFile(path), old.data
        if why_not := _bounded(lambda: file.write(data)):
            file.close()
            raise Refusal(f"Not saved: {why_not}.")
        with self._lock:
            moved = self._writer(file)
            self._writers = [moved if writer is old else writer for writer in self._writers]
            moved.write(old.data, last=moved is not self._writers[-1])
        old.wait()
        old.stop()
        moved.wait()
        with suppress(Refusal):  # Left there, it would be offered again at a position long past.
            _bounded(lambda: old.file.delete() if self._disposable(old.file.path) else None)

    def move_to(self, path: Path) -> None:
        """Goes on at that path. Finished games that could not be saved go beside it."""
        *earlier, latest = self._writers
        if _bounded(lambda: os.path.realpath(path) != os.path.realpath(latest.file.path) and check_free(path)):
            self._move(latest, path)
        for writer in earlier:
            if writer.why_not:
                self._move(writer, path.parent / self._new_path().name)
        self.on_change()

    def close(self) -> str:
        """Returns any trouble. There may be nobody left to ask for another place, so it tries one itself."""
        self.on_change = lambda: None
        self.flush()
        reports = []
        for writer in self._writers:
            if why_not := writer.why_not:
                subject = "Not saved" if writer is self._writers[-1] else "The game before is not saved"
                reports.append(f"{subject}: {why_not}.")
                with suppress(Refusal):
                    self._move(writer, spare := self._new_path())
                    reports.append(f"It is kept in {shown(spare)} instead.")
        for writer in self._writers:
            writer.stop()
        return " ".join(reports)
