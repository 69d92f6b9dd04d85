"""What the database holds of a member and of a table. One table is one game, with one number, playing or finished."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from engine.chance import derive
from engine.game import Forfeit, Result
from engine.players import Player
from tabletop_tui.storage.folders import data_folder

from ..messages import Motion
from ..terms import Terms


class MemberRow(Struct):
    """Its fields are the columns of `members`, in their order."""

    id: int
    """Never used again, so that a new member of the same name inherits nothing."""
    name: str
    invitation: str
    settings: str = "{}"
    at_table: int | None = None
    """Where the member's next connection begins."""
    renewals: int = 0
    """Of two copies of the club, the one with more renewals has the newer invitation."""
    removed: bool = False
    erased: bool = False
    """Whether the member has been taken out of the talk and the standings too."""
    muted: bool = False
    last_seen: int = 0
    """Seconds since 1970, or 0 if no visit is known."""
    notify: str = ""
    """The Apprise address for notices. It may hold a password."""
    noticed: str = "[]"
    """The notices that have been sent and still apply, so that a restart repeats none."""
    puzzles: str = "{}"


class SeatRow(Struct, omit_defaults=True):
    player: Player
    member: int | None = None
    open: bool = False
    accepted: bool = False
    """Whether its member chose it, or has made a move in it."""
    stand_in: str | None = None
    """The level of the bot that plays it for now."""
    set_aside: bool = False
    """Whether its member has declined it while the save was damaged. It is listed again once the save opens."""

    # From the save.
    moved: bool = False
    """Whether its player has made a move in it, even one that was undone."""
    stood_in: bool = False
    """Whether a bot has made one."""
    forfeit: Forfeit | None = None

    # Its clock, in seconds of the server's uptime.
    since: float | None = None
    """When it last began to run, if it is running."""
    used: float = 0.0
    """In this turn, before that."""

    def time_used(self, now: float) -> float:
        return self.used if self.since is None else self.used + now - self.since


class Proposal(Struct, omit_defaults=True):
    agreed: list[int]
    """Members, the proposer first."""
    seat: int | None = None
    """The one to hand to a bot. With None, the proposal is to abandon the game."""
    level: str = ""
    since: float = 0.0
    """When it was made, in seconds of the server's uptime."""

    @property
    def motion(self) -> Motion:
        return Motion(self.seat, self.level)


class TableRow(Struct, kw_only=True):
    number: int
    game: str
    opener: int | None
    seats: list[SeatRow]
    save: bytes = b""
    """The game's file, as `stored_path` gives it."""
    mark: str = ""
    """Tells this game from another that is later saved under the same name."""
    state: Literal["playing", "over", "abandoned"] = "playing"
    proposal: Proposal | None = None
    terms: Terms = Terms()
    rated: bool = False
    lot: int = 0
    """At a rated table, how many play before its opener. It is 0 again once a later table has taken the lot over."""
    void: bool = False
    """Whether the game counts for nobody, since a bot took a member's seat with no clock, or from the host."""
    result: Result | None = None
    time: float = 0.0
    """Of the last move or the end, in seconds since 1970."""
    rematch: int | None = None
    """The table at which its players went on."""
    rematch_mark: str = ""
    """It is stored before the rematch's save, so that a kill just then leaves no game without its party."""
    time_spent: dict[int, float] = {}
    """In this turn, by members who have left their seats. To take a seat again does not restart their clocks."""
    untold: dict[int, str] = {}
    """What each member who was away will hear on arrival."""
    unsent: set[int] = set()
    """The members to whom a notice of the game's end has yet to go out."""

    # So that a sleeping table is listed without its save being read.
    awaited: tuple[int, ...] = ()
    voting: bool = False
    """Whether they are awaited for a vote in the game, such as to finish it early."""
    turn: int = 0
    progress: str = ""
    options: tuple[str, ...] = ()
    awake: bool = False
    """Whether the save may be ahead of these, as after a kill."""

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def path(self) -> Path:
        return real_path(self.save)

    @property
    def open_seat(self) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.open), None)

    def seat_of(self, member: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.member == member), None)


@cache
def _spellings(folder: Path) -> tuple[Path, Path]:
    return folder, folder.resolve()


def stored_path(path: Path) -> bytes:
    """From the data folder where it is in there, so that a backup opens on another machine. It need not be UTF-8."""
    for folder in _spellings(data_folder()):
        if path.is_relative_to(folder):
            return os.fsencode(path.relative_to(folder))
    return os.fsencode(path)


def real_path(stored: bytes) -> Path:
    return data_folder() / os.fsdecode(stored)


def mark_of(seed: int) -> str:
    """Tells one game from another, and gives away nothing of its dice."""
    return f"{derive(seed, 'table'):x}"
