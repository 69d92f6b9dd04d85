"""Every limit of a club or a party. docs/hosting.md states them."""

import os
import time
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

KIB, MIB = 2**10, 2**20


class Rate(NamedTuple):
    per_second: float
    burst: float


MEMBERS = 500
TABLES_PER_MEMBER = 20
"""Unfinished ones. A seat that someone else gave counts only once the member has made a move in it."""
NEW_TABLES = Rate(1 / 60, 30)
"""For each member, since every table leaves a file."""

TALK_LENGTH = 300
TALK = Rate(0.5, 10)
TALK_KEPT = 100
"""Lines, for the lobby and for each table."""

BOT_TIME = Rate(0.25, 120)
"""Seconds of thought, for all the tables that one member has opened."""
BOT_MOVE_SECONDS = 60.0
BOT_REST = 9
"""With no player at the table, bots rest so many times as long as they thought. Those at other tables are awaited."""
WATCHING_SECONDS = 1.0
"""While bots play with no player at the table, those who watch are sent the moves together, so often."""
REMINDER_SECONDS = 60.0
"""How long players wait at a table before the slow one is told."""

REMINDER_PART = 0.25
"""A member who is away is reminded when this part of their time is left."""
LONG_TURN_SECONDS = 3600
"""With so long for a turn, the reminder is sent even to a member whose screen is at the table."""
NOTICE_RETRY_SECONDS = (60.0, 600.0)
NOTICES = Rate(1 / 60, 40)
"""To one member, whose inbox a rival could otherwise fill by proposing and withdrawing."""

RESERVE = 2 * MIB
"""Of the disk, or a quarter of what is free if that is less."""

STRANGERS = 64
"""Connections that have shown no invitation yet."""
SPECTATORS = 24
CONNECTIONS_PER_MEMBER = 4
"""One plays. The others are arriving or leaving."""

LOGIN_SECONDS = 60.0
"""From connecting to asking for a screen. A first-time guest checks the fingerprint in this time."""
FAILED_LOGINS = Rate(0.1, 5)
"""For each address. Past it, new connections from there wait for their handshake."""
PENALTY_SECONDS = 1.0
REMEMBERED_ADDRESSES = 1024

KEEPALIVE_SECONDS = 15.0
MISSED_KEEPALIVES = 3
GRACE_SECONDS = 3.0
"""For a screen to put its terminal in order before it is killed, and for a client to hang up."""

COLUMNS, ROWS = 320, 100

TYPING = Rate(4 * KIB, 16 * KIB)
"""Faster input is slowed down."""
TRAFFIC = Rate(32 * KIB, 128 * KIB)
"""All that a client sends, ssh's own messages included. A client past it is cut off."""
MOVES = Rate(20, 300)
"""Requests that change a table or the lobby, since each one repaints other screens and writes to the disk."""

UNSENT_OUTPUT = 1 * MIB
UNREAD_UPDATES = 4 * MIB
SCREEN_MEMORY = 512 * MIB


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = rate.burst
        self._at = monotonic()

    def spend(self, amount: float) -> float:
        """Returns the seconds until the debt is paid, which is 0 within the allowance."""
        now = monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second) - amount
        self._at = now
        return max(0.0, -self._left / self._rate.per_second)

    @property
    def used_up(self) -> bool:
        self.spend(0)
        return self._left < 1

    def take(self) -> bool:
        """Spends one if there is one, and so never runs into debt."""
        return not self.used_up and not self.spend(1)


# Players' keys come before the screens of those who watch, and those before bots.
WATCHER_NICENESS = 4
BOT_NICENESS = 15
_TRIES = 10


def set_session_niceness(niceness: int) -> None:
    """Linux may share the processor out by session. Unlike a process's niceness, this one can be set back to 0."""
    with suppress(OSError):
        for _ in range(_TRIES):
            try:
                Path("/proc/self/autogroup").write_text(str(niceness))
                return
            except BlockingIOError:  # The whole machine may change only one in a tenth of a second.
                time.sleep(0.1)


def lower_priority(niceness: int) -> None:
    set_session_niceness(niceness)
    with suppress(OSError):
        os.nice(niceness)
