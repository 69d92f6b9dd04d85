"""Players' keys come before spectators' screens, and those before bots."""

import os
from contextlib import suppress
from pathlib import Path

SPECTATORS = 4
BOTS = 10


def give_way(niceness: int) -> None:
    with suppress(OSError):
        os.nice(niceness)
        # Linux may share the processor out by session, and then only this niceness counts.
        Path("/proc/self/autogroup").write_text(str(niceness))
