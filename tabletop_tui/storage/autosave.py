"""Keeps a table's games on the disk. All the writing is done on threads, so a slow or hung disk is never felt."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from engine import record
from engine.game import AnyGame, Refusal
from engine.match import AnyMatch

from . import saves, waiting
from .folders import shown
from .save_file import SaveFile, check_free

RETRY_SECONDS = 3.0


class Writer:
    """Writes one game's latest position to its file, and tries again for as long as that fails."""

    def __init__(self, file: SaveFile, on_written: Callable[[], object], on_change: Callable[[], object]) -> None:
        """`on_written` follows the first write that succeeds, and `on_change` each change of `why_not`."""
        self.file, self.data = file, b""
        self.why_not = ""
        """Why the latest position is not on the disk, if it is not."""
        self._on_written, self._on_change = on_written, on_change
        self._asked = self._tried = 0
        self._writing_since: float | None = None
        self._hung = self._retiring = self._stopped = False
        self._delete_if: Callable[[Path], bool] = lambda path: False
        self._changed = threading.Condition()
        self._thread = waiting.start_daemon(self._keep_writing, "autosave")

    @property
    def done(self) -> bool:
        return self._stopped or (self._retiring and self._tried == self._asked and not self.why_not)

    def _keep_writing(self) -> None:
        written = False
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self.done or self._asked > self._tried, RETRY_SECONDS if self.why_not else None
                )
                if self.done:
                    break
                data, asked = self.data, self._asked
                self._writing_since = time.monotonic()
            why_not = self.file.write(data)
            if not (why_not or written):
                written = True
                self._on_written()
            with self._changed:
                changed, self.why_not, self._tried, self._hung = why_not != self.why_not, why_not, asked, False
                self._writing_since = None
                self._changed.notify_all()
            if changed:  # On a thread of its own, since it may wait for the next write.
                waiting.start_daemon(self._on_change, "news of the save")
        if self._delete_if(self.file.path):
            self.file.delete_if_ours()
        self.file.close()

    def write(self, data: bytes) -> None:
        with self._changed:
            self.data = data
            self._asked += 1
            if self._writing_since is not None and time.monotonic() - self._writing_since > waiting.HUNG_SECONDS:
                self._give_up_waiting()
            self._changed.notify_all()

    def retire(self, data: bytes) -> None:
        """It lets go of the file once that is seen to hold this last position."""
        with self._changed:
            self._retiring = True
            self.write(data)

    def wait(self) -> None:
        """Until the latest position has been tried. A disk that is known to hang is not waited for again."""
        with self._changed:
            asked = self._asked
            if not self._changed.wait_for(
                lambda: self._hung or self._stopped or self._tried >= asked, waiting.HUNG_SECONDS
            ):
                self._give_up_waiting()

    def _give_up_waiting(self) -> None:
        self._hung, self.why_not = True, f"{waiting.HUNG} ({shown(self.file.path)})"

    def flush(self) -> None:
        """Waits, and tries once more if that failed."""
        self.wait()
        with self._changed:
            if self.why_not:
                self.write(self.data)
        self.wait()

    def stop(self, delete_if: Callable[[Path], bool] = lambda path: False) -> None:
        with self._changed:
            self._stopped, self._delete_if = True, delete_if
            self._changed.notify_all()
        self._thread.join(0 if self._hung else waiting.HUNG_SECONDS)


class Autosave:
    def __init__(
        self, match: AnyMatch, file: SaveFile, new_path: Callable[[AnyGame], Path] = saves.new_path, listed: bool = True
    ) -> None:
        """It begins to save at once. A game that is `listed` is one of the user's own saved games.

        `new_path` names a file for a rematch or a rescue, without touching the disk.
        """
        self.match = match
        """The game in play."""
        self.on_change: Callable[[], object] = lambda: None
        """Called, on any thread, when `trouble` may have changed."""
        self.rescued: list[Path] = []
        """Where finished games have been put that could not be saved in their own place."""
        self._name_a_file, self._listed = new_path, listed
        self._old_game = match if match.result and match.reopened else None
        """One that was over when it was opened. It keeps its place in the order of play."""
        self._writers = [self._writer(file)]
        """The game in play comes last, after any finished games that are not on the disk yet."""
        self._lock = threading.Lock()
        self._closed = False
        self.save(match)

    def _new_path(self) -> Path:
        try:
            return self._name_a_file(self.match.game)
        except Refusal:  # There is no home folder.
            return self.path.with_name(saves.new_name())

    def _writer(self, file: SaveFile) -> Writer:
        def note() -> None:
            if not self._listed or file is not self._writers[-1].file:
                return
            if self.match is self._old_game:
                saves.note_place(self.match.game, file.path)
            else:
                saves.remember(self.match.game, file.path)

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

    def save(self, match: AnyMatch) -> None:
        """Another match is a rematch, and gets its own file. The finished game is tried until it is written too."""
        with self._lock:
            if match is not self.match:
                *earlier, finished = self._writers
                finished.retire(record.dump(self.match))
                unsaved = [writer for writer in earlier if not writer.done]
                self._writers = [*unsaved, finished, self._writer(SaveFile(self._new_path()))]
                self.match = match
            self._writers[-1].write(record.dump(match))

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
        if why_not := waiting.bounded(lambda: file.write(data)):
            file.close()
            raise Refusal(f"Not saved: {why_not}.")
        if self._listed and self.match is self._old_game:
            waiting.bounded(partial(saves.note_move, self.match.game, old.file.path, path))
        with self._lock:
            moved = self._writer(file)
            self._writers = [moved if writer is old else writer for writer in self._writers]
            moved.write(old.data)
            if moved is not self._writers[-1]:
                moved.retire(old.data)
        # Left in the folder of saves, the old file would be offered again at a position long past.
        old.stop(delete_if=partial(saves.in_folder, self.match.game))
        moved.wait()

    def move_to(self, path: Path) -> None:
        """Goes on at that path. Finished games that could not be saved go beside it."""
        *earlier, latest = self._writers
        try:
            if waiting.bounded(
                lambda: os.path.realpath(path) != os.path.realpath(latest.file.path) and check_free(path)
            ):
                self._move(latest, path)
            for writer in earlier:
                if writer.why_not:
                    self._move(writer, beside := path.parent / self._new_path().name)
                    self.rescued.append(beside)
        finally:
            self.on_change()

    def close(self, match: AnyMatch | None = None) -> str:
        """Returns any trouble. There may be nobody left to ask for another place, so it tries one itself."""
        if self._closed:
            return ""
        self._closed, self.on_change = True, lambda: None
        self.save(match or self.match)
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
