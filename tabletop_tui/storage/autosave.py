"""Keeps a table's games on the disk. All the writing is done on threads, so a slow or hung disk is never felt."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engine.game import Refusal

from .folders import shown
from .save_file import SaveFile, check_free
from .waiting import bounded
from .writer import Writer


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
        self.rescued: list[Path] = []
        """Where finished games have been put that could not be saved in their own place."""
        self._lock = threading.Lock()

    def _writer(self, file: SaveFile) -> Writer:
        def note() -> None:
            if file is self._writers[-1].file:
                self._on_file(file.path)

        return Writer(file, note, lambda: self.on_change())

    @property
    def path(self) -> Path:
        return self._writers[-1].file.path

    @property
    def trouble(self) -> str:
        """Why a game is not on the disk, if one is not."""
        return next(filter(None, map(self._trouble_of, reversed(self._writers))), "")

    def _trouble_of(self, writer: Writer) -> str:
        subject = "Not saved" if writer is self._writers[-1] else "The game before is not saved"
        return f"{subject}: {why_not}." if (why_not := writer.why_not) else ""

    def save(self, data: bytes) -> None:
        with self._lock:
            self._writers[-1].write(data)

    def start_anew(self, data: bytes) -> None:
        """A rematch has a file of its own. The finished game is tried until it is written too."""
        with self._lock:
            *earlier, finished = self._writers
            finished.retire()
            unsaved = [writer for writer in earlier if not writer.done]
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

    def _move(self, old: Writer, path: Path) -> None:
        file, data = SaveFile(path), old.data
        if why_not := bounded(lambda: file.write(data)):
            file.close()
            raise Refusal(f"Not saved: {why_not}.")
        with self._lock:
            moved = self._writer(file)
            self._writers = [moved if writer is old else writer for writer in self._writers]
            moved.write(old.data)
            if moved is not self._writers[-1]:
                moved.retire()
        old.stop(delete_if=self._disposable)  # Left there, it would be offered again at a position long past.
        moved.wait()

    def move_to(self, path: Path) -> None:
        """Goes on at that path. Finished games that could not be saved go beside it."""
        *earlier, latest = self._writers
        try:
            if bounded(lambda: os.path.realpath(path) != os.path.realpath(latest.file.path) and check_free(path)):
                self._move(latest, path)
            for writer in earlier:
                if writer.why_not:
                    self._move(writer, beside := path.parent / self._new_path().name)
                    self.rescued.append(beside)
        finally:
            self.on_change()

    def close(self) -> str:
        """Returns any trouble. There may be nobody left to ask for another place, so it tries one itself."""
        self.on_change = lambda: None
        self.flush()
        reports = []
        for writer in self._writers:
            if trouble := self._trouble_of(writer):
                reports.append(trouble)
                with suppress(Refusal):
                    self._move(writer, spare := self._new_path())
                    reports.append(f"It is kept in {shown(spare)} instead.")
        for writer in self._writers:
            writer.stop()
        return " ".join(reports)
