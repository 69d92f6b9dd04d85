"""The 19 hexes: 1 to 12 round the outside like a clock, 13 to 18 inside them, 19 in the center."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, TypeAlias

from msgspec import Meta

from ..chance import D20

Space: TypeAlias = Annotated[int, Meta(ge=1, le=19)]
Spaces: TypeAlias = int
"""A set of spaces, one bit each, since listing the snakes' moves is the hottest loop of all."""

SPACES = range(1, 20)
MIDDLE_RING = range(13, 19)
CENTER = 19
LANDINGS = tuple(min(roll, CENTER) for roll in D20)
"""Where a new bug lands, for each face of the die."""

PLACES: dict[int, tuple[int, int]] = {
    12: (0, -4), 1: (1, -3), 2: (2, -2), 3: (2, 0), 4: (2, 2), 5: (1, 3),
    6: (0, 4), 7: (-1, 3), 8: (-2, 2), 9: (-2, 0), 10: (-2, -2), 11: (-1, -3),
    13: (0, -2), 14: (1, -1), 15: (1, 1), 16: (0, 2), 17: (-1, 1), 18: (-1, -1),
    19: (0, 0),
}  # fmt: skip
"""Each space's column, and its row in half hexes, from the center."""


def distance(start: int, end: int) -> int:
    across, down = (abs(a - b) for a, b in zip(PLACES[start], PLACES[end], strict=True))
    return across + max(0, (down - across) // 2)


def as_set(spaces: Iterable[int]) -> Spaces:
    found = 0
    for space in spaces:
        found |= 1 << space
    return found


@lru_cache(maxsize=4096)
def members(spaces: Spaces) -> tuple[int, ...]:
    return tuple(space for space in SPACES if spaces >> space & 1)


APART = {start: {end: distance(start, end) for end in SPACES} for start in SPACES}
"""The distances as a table, for searches."""
NEIGHBORS = {space: tuple(other for other in SPACES if distance(space, other) == 1) for space in SPACES}
AROUND = (0, *(as_set(NEIGHBORS[space]) for space in SPACES))
"""Each space's neighbors as a set."""


@lru_cache(maxsize=4096)
def _around_any(spaces: Spaces) -> Spaces:
    return as_set(neighbor for space in members(spaces) for neighbor in NEIGHBORS[space])


def chain_ends(start: int, through: Spaces) -> Spaces:
    """Where a walk can stop that leaves `start`, and goes on whenever it enters one of `through`.

    A fleeing bug walks through chameleons that scare it, and a snake through other snakes.
    """
    walked = 1 << start
    ends = AROUND[start]
    while ahead := ends & through:
        walked |= ahead
        ends = (ends | _around_any(ahead)) & ~walked
    return ends


def route(start: int, end: int, through: Spaces) -> tuple[int, ...]:
    """A shortest such walk, with both its ends."""
    routes: list[tuple[int, ...]] = [(start,)]
    for walk in routes:
        if end in NEIGHBORS[walk[-1]]:
            return (*walk, end)
        routes += [(*walk, on) for on in NEIGHBORS[walk[-1]] if through >> on & 1 and on not in walk]
    raise ValueError(f"no chain leads from {start} to {end}")
