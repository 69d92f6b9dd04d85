"""Players' keys come before the screens of those who watch, and those before bots."""

import os
import time
from contextlib import suppress
from pathlib import Path

WATCHERS = 4
BOTS = 15
_TRIES = 10


def give_way_for_now(niceness: int) -> None:
    """With 0 it stops. Linux may share the processor out by session, and that niceness can be lowered again."""
    with suppress(OSError):
        for _ in range(_TRIES):
            try:
                Path("/proc/self/autogroup").write_text(str(niceness))
                return
            except BlockingIOError:  # The whole machine may change only one in a tenth of a second.
                time.sleep(0.1)


def give_way(niceness: int) -> None:
    give_way_for_now(niceness)
    with suppress(OSError):
        os.nice(niceness)
