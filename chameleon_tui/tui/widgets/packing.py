"""Packs figures into the room that a hex has."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from chameleon_tui.tui import art
from chameleon_tui.tui.art import Drawing
from engine.chameleon.cards import Color
from tabletop_tui.tui.look.text import width

_MIDDLE_BIT = 32
_ROW_WEIGHT = 20
"""A row away from the pull counts for much more than a column, so that figures line up."""


class Figure(NamedTuple):
    drawing: Drawing
    kind: str = ""
    color: Color | None = None


Room = tuple[int, ...]
"""For each row, the columns that are free, as bits."""

Placed = list[tuple[int, int, Figure]]
"""Each figure with its column from the hex's middle, and its row."""


@lru_cache(maxsize=1024)
def row_extents(figure: Figure) -> tuple[tuple[int, int], ...]:
    """Where each of its rows starts and ends."""
    return tuple((art.indent(row), width(row)) for row in figure.drawing)


def columns(start: int, end: int) -> int:
    """As bits."""
    return ((1 << (end - start)) - 1) << (start + _MIDDLE_BIT)


@cache
def _places(room: Room, extents: tuple[tuple[int, int], ...], pull: tuple[int, int]) -> list[tuple[int, int]]:
    """Where a shape lies within the hex, the nearest to the pull first."""
    across, middle = max(end for _, end in extents), (len(room) - 1 - len(extents)) / 2 + 0.5
    places = []
    for y in range(len(room) - len(extents) + 1):
        fitting = columns(-_MIDDLE_BIT // 2, _MIDDLE_BIT // 2)
        for free, (start, end) in zip(room[y:], extents, strict=False):
            for column in range(start, end):
                fitting &= free >> column
        places += [(bit - _MIDDLE_BIT, y) for bit in range(fitting.bit_length()) if fitting >> bit & 1]

    def remoteness(place: tuple[int, int]) -> tuple[bool, float]:
        x, y = place
        on_the_edge = len(extents) == 1 and y == len(room) - 1
        return on_the_edge, (x + (across - 1) / 2 - pull[0]) ** 2 + _ROW_WEIGHT * (y - middle - pull[1]) ** 2

    return sorted(places, key=remoteness)


def pack(
    room: Room, figures: Sequence[Figure], pull: tuple[int, int], gap: int, beside: Placed | None = None
) -> Placed | None:
    """Each figure in turn goes as near to the pull as it can, `gap` columns from the others. None if one cannot."""
    taken = [0] * len(room)
    placed: Placed = []

    def put(x: int, y: int, figure: Figure) -> None:
        extents = row_extents(figure)
        if figure.kind == "chameleon":  # Another piece between its legs or under its chin would blur its shape.
            extents = ((0, art.size(figure.drawing)[0]),) * len(extents)
        for row, (start, end) in enumerate(extents, y):
            taken[row] |= columns(x + start - gap, x + end + gap)
        placed.append((x, y, figure))

    for earlier in beside or ():
        put(*earlier)
    for figure in figures:
        extents = row_extents(figure)
        for x, y in _places(room, extents, pull):
            if not any(columns(x + start, x + end) & taken[row] for row, (start, end) in enumerate(extents, y)):
                put(x, y, figure)
                break
        else:
            return None
    return placed


def centered(room: Room, placed: Placed) -> Placed:
    rows: dict[int, list[int]] = {}
    for x, y, figure in placed:
        for down, extent in enumerate(row_extents(figure)):
            rows.setdefault(y + down, []).extend(x + end for end in extent)
    if not rows or len(rows) <= max(rows) - min(rows):
        return placed
    left, top = min(map(min, rows.values())), min(rows)
    outline = tuple((min(rows[y]) - left, max(rows[y]) - left) for y in sorted(rows))
    across, down = next(iter(_places(room, outline, (0, 0))), (left, top))
    return [(x + across - left, y + down - top, figure) for x, y, figure in placed]
