"""Writes one game's latest position to its file, on a thread, and tries again for as long as that fails."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from . import waiting
from .folders import shown
from .save_file import SaveFile

RETRY_SECONDS = 3.0


class Writer:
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

    def retire(self) -> None:
        """It lets go of the file once that is seen to hold the latest position."""
        with self._changed:
            self._retiring = True
            self.write(self.data)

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
