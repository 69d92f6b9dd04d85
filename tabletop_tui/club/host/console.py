"""The host's own terminal. It may be stopped, closed or in the background, and the table plays on."""

import errno
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

_UNPRINTED_LINES = 1000
_LONGEST_LINE = 1000


class HostConsole:
    """Its threads use the descriptors, not `sys.stdin` and `sys.stdout`, whose locks they would hold at exit."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_UNPRINTED_LINES)
        self.lent = threading.Lock()
        """Held while the host plays in this terminal. What is said meanwhile is printed afterward."""
        self._printer = threading.Thread(target=self._print, name="printer", daemon=True)
        self._printer.start()

    def say(self, *lines: str) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait("".join(f"{line}\n" for line in lines))

    def _print(self) -> None:
        with suppress(OSError), open(1, "wb", closefd=False) as output:
            while sys.stdout and (text := self._lines.get()) is not None:
                with self.lent:
                    output.write(text.encode(sys.stdout.encoding, "replace"))
                    output.flush()

    def listen(self, hear: Callable[[str], object]) -> None:
        """Calls `hear` with each typed line, on a thread of its own."""
        if sys.stdin:
            # Reading in the background would otherwise stop the whole process.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            threading.Thread(target=self._read, args=(hear,), name="keyboard", daemon=True).start()

    def _read(self, hear: Callable[[str], object]) -> None:
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
            while True:
                try:
                    line = keyboard.readline(_LONGEST_LINE)
                except OSError as error:
                    if error.errno != errno.EIO or not os.isatty(0):
                        raise
                    time.sleep(0.5)  # In the background, until `fg`.
                    continue
                if not line:
                    return
                hear(line.decode(sys.stdin.encoding, "replace"))

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._printer.join(timeout=1)
