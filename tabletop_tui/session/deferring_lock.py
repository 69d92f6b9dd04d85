"""A lock under which no callback ever runs."""

import threading
from collections.abc import Callable


class DeferringLock:
    """Reentrant. What is asked for `afterward` is run by the same thread, once it has let go altogether."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._depth = 0
        self._deferred: dict[Callable[[], object], None] = {}

    def afterward(self, call: Callable[[], object]) -> None:
        self._deferred[call] = None

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        calls = {}
        if not self._depth:
            calls, self._deferred = self._deferred, {}
        self._lock.release()
        for call in calls:
            call()
