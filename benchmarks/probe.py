"""Times a program from the other side of its terminal."""

import os
import statistics
import time
from pathlib import Path
from typing import NamedTuple

from tests.terminal import Terminal

TRUE_COLOR = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": None, "LC_ALL": "C.UTF-8"}


class Timing(NamedTuple):
    ms: float
    p95: float
    bytes: float


def summary(samples):
    """Takes (seconds, bytes) pairs."""
    times = sorted(seconds * 1000 for seconds, _ in samples)
    sizes = [size for _, size in samples]
    return Timing(statistics.median(times), times[int(0.95 * (len(times) - 1) + 0.5)], statistics.median(sizes))


class Probe(Terminal):
    """`quiet` is the silence, in seconds, after which a repaint counts as finished."""

    def __init__(self, command, marker, size=(80, 24), quiet=0.05):
        self.quiet = quiet
        started = time.perf_counter()
        super().__init__([str(word) for word in command], size, TRUE_COLOR)
        while marker.encode() not in self.output:
            if not self.read(0.5) and (self.process.poll() is not None or time.perf_counter() - started > 60):
                raise RuntimeError(f"{command} never showed {marker!r}:\n{self.text}")
        self.launch = self._last_byte(time.perf_counter()) - started
        while self.read(0.3):
            pass

    def _last_byte(self, last):
        while self.read(self.quiet):
            last = time.perf_counter()
        return last

    def key(self, key):
        """Seconds to the last byte of the answer, and its size. None if there was no answer."""
        before, started = len(self.output), time.perf_counter()
        self.send(key)
        if not self.read(2):
            return None
        return self._last_byte(time.perf_counter()) - started, len(self.output) - before

    def keys(self, keys, rounds=1):
        return summary([sample for key in list(keys) * rounds if (sample := self.key(key))])

    def listen(self, seconds):
        """Bytes a second over so long."""
        before, end = len(self.output), time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)
        return (len(self.output) - before) / seconds

    @property
    def mebibytes(self):
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20

    @property
    def cpu_ms(self):
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6
