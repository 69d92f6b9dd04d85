"""What the database holds of a table."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from engine.chance import derive
from engine.players import Player
from tabletop_tui.storage.folders import data_folder

from ..messages import Motion


class SeatRow(Struct, omit_defaults=True):
    player: Player
    member: int | None = None
    open: bool = False
    accepted: bool = False
    """Whether its member chose it, or has made a move in it."""
    stand_in: str | None = None
    """The level of the bot that plays it for now."""


class Proposal(Struct, omit_defaults=True):
    agreed: list[int]
    """Members, the proposer first."""
    seat: int | None = None
    """The one to hand to a bot. With None, the proposal is to abandon the game."""
    level: str = ""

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

    # So that a sleeping table is listed without its save being read.
    awaited: tuple[int, ...] = ()
    progress: str = ""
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
