"""A poured round as a series of moments, each of which lasts a time or waits for a key.

The rules have already played the whole round. This only decides how much of it has been shown.
"""

from collections.abc import Collection, Generator, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Names
from engine.lizard import words
from engine.lizard.components import BEADS, TILES
from engine.lizard.rules import Event, Leaped, Poured, Won

Step: TypeAlias = Literal["cup", "shake", "pour", "face", "card", "count", "hop", "air", "landed", "over"]

_ALL_TILES = TILES + 1  # With the Lead Lizard.
_SHAKES = (-1, 1, -1, 1, -1, 1)


class RoundSoFar(Struct, frozen=True):
    """One moment of a round: how much of it has been shown."""

    step: Step
    poured: Poured
    positions: tuple[int, ...]
    leaps: tuple[Leaped, ...] = ()
    """Those begun so far. From the step `card` to the step `landed`, the last is under way."""
    tilt: int = 0
    """Of the cup, to the left or right."""
    tiles: int = _ALL_TILES
    """How many have landed."""
    lit: int = 0
    """How many of the matching tiles have been counted."""
    hops: int = 0

    @property
    def leap(self) -> Leaped | None:
        return self.leaps[-1] if self.leaps and self.step != "over" else None

    @property
    def seat(self) -> int:
        """Whose moment it is."""
        return self.leap.seat if self.leap else self.poured.shaker

    @property
    def touched(self) -> tuple[int, ...]:
        """The lizards that the Lead Lizard touches, while all look at its face."""
        return self.poured.leads if self.step == "face" else ()

    @property
    def counted(self) -> bool:
        """Whether all the tiles of the leap under way are lit."""
        return self.step in ("hop", "air", "landed")

    @property
    def way(self) -> int:
        """Which way a hop goes: 1 or -1."""
        return -1 if self.leap and self.leap.kind == "sad" else 1

    @property
    def numbered_beads(self) -> dict[int, int]:
        """The beads still to leap over, by the number of their hop. After the landing, all that were leaped."""
        if not (self.leap and self.counted):
            return {}
        start, to = self.leap.start, self.leap.to
        beads = range(start + 1, to + 1) if self.way > 0 else range(start, to, -1)
        return {hop: bead for hop, bead in enumerate(beads, 1) if hop > self.hops or self.step == "landed"}

    @property
    def arrivals(self) -> list[int]:
        """The seats that have begun to move this round, in that order."""
        moved = self.leaps if self.hops or not self.leap else self.leaps[:-1]
        return [leap.seat for leap in moved if leap.to != leap.start]

    @property
    def won(self) -> bool:
        return BEADS in self.positions


class Frame(NamedTuple):
    moment: RoundSoFar
    seconds: float | None
    """None waits for a key."""


def last_round(log: Sequence[Event], positions: Sequence[int]) -> RoundSoFar | None:
    """The end of the latest round in the log, which left the lizards at those positions."""
    for at in reversed(range(len(log))):
        if isinstance(poured := log[at], Poured):
            leaps = tuple(event for event in log[at:] if isinstance(event, Leaped))
            return RoundSoFar("over", poured, tuple(positions), leaps)
    return None


def frames(end: RoundSoFar, by_hand: Collection[int] = (), animated: bool = True) -> Iterator[Frame]:
    """The round that led to `end`. The seats `by_hand` shake, turn their cards and hop by a key each."""
    starts = {leap.seat: leap.start for leap in reversed(end.leaps)}
    positions = tuple(starts.get(seat, position) for seat, position in enumerate(end.positions))
    moment = RoundSoFar("cup", end.poured, positions, tiles=0)
    # Counting along takes longer than watching.
    slow = 1.7 if by_hand else 1.0
    # Without animation no timed frame is seen, so what a player must see waits for a key.
    rest = None if by_hand and not animated else 0.7 * slow

    if moment.seat in by_hand:
        yield Frame(moment, None)
    for tilt in _SHAKES:
        yield Frame(replace(moment, step="shake", tilt=tilt), 0.09 * slow)
    for tiles in range(1, _ALL_TILES + 1):
        yield Frame(replace(moment, step="pour", tiles=tiles), 0.05 * slow)
    moment = replace(moment, step="face", tiles=_ALL_TILES)
    yield Frame(moment, rest and rest * 2) if end.poured.leads else Frame(moment, 0.6 * slow)

    for leap in end.leaps:
        moment = RoundSoFar("card", end.poured, moment.positions, (*moment.leaps, leap))
        moment = yield from _leap(moment, leap, leap.seat in by_hand, slow)
        yield Frame(moment, rest and rest * (3 if moment.won else 1))


def _leap(moment: RoundSoFar, leap: Leaped, by_hand: bool, slow: float) -> Generator[Frame, None, RoundSoFar]:
    """Returns the moment of landing."""
    yield Frame(moment, None if by_hand else 0.25 * slow)
    for lit in range(leap.count + 1):
        moment = replace(moment, step="count", lit=lit)
        yield Frame(moment, 0.25 * slow)
    for hops in range(1, abs(leap.to - leap.start) + 1):
        yield Frame(replace(moment, step="hop"), None if by_hand else 0.2 * slow)
        yield Frame(replace(moment, step="air"), 0.12)
        positions = list(moment.positions)
        positions[leap.seat] += moment.way
        moment = replace(moment, positions=tuple(positions), hops=hops)
    return replace(moment, step="landed")


def caption(moment: RoundSoFar, names: Names) -> str:
    """What is happening, in a child's words. It never tells what is yet to be shown."""
    name, leap = names[moment.seat], moment.leap
    if moment.step == "cup":
        return f"{name}, shake the cup!"
    if moment.step in ("shake", "pour"):
        return f"{name} shakes, and out come the tiles."
    if not leap:
        return words.lead_lizard(moment.poured, names)
    if moment.step == "card":
        return f"{name}, turn over your {'bonus card' if leap.kind == 'bonus' else 'card'}!"
    if moment.step == "count":
        return f"{name} has the {leap.creature}. Count them!"
    if moment.won:  # Its last hops may be fewer than its tiles.
        return words.describe(Won(moment.seat), names)
    if moment.step == "landed":
        return words.describe(leap, names)
    counted = "".join(f" {hop}!" for hop in range(1, moment.hops + 1))
    return f"{words.creatures(leap.count, leap.creature)}. {call_to_hop(moment, names)}!{counted}"


def call_to_hop(moment: RoundSoFar, names: Names) -> str:
    return f"{'Hop back' if moment.way < 0 else 'Hop'}, {names[moment.seat]}"
