"""Players' keys come before the screens of those who watch, and those before bots."""

import os
from contextlib import suppress
from pathlib import Path

WATCHERS = 4
BOTS = 10


def give_way_for_now(niceness: int) -> None:
    """With 0 it stops. Linux may share the processor out by session, and that niceness can be lowered again."""
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(niceness))


def give_way(niceness: int) -> None:
    give_way_for_now(niceness)
    with suppress(OSError):
        os.nice(niceness)
