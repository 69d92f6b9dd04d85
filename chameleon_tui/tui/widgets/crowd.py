"""Fits all that is on a space into its hex. The player's own chameleon is the last to shrink."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from chameleon_tui.tui import art
from chameleon_tui.tui.sprites import BUGS, CHAMELEONS, SNAKES
from engine.chameleon.cards import Color, ColorCard, in_rainbow_order
from tabletop_tui.tui.look.text import ART, BOLD, Span, width

from .hexes import Hexes
from .packing import Figure, Placed, centered, columns, pack, row_extents


class Occupant(NamedTuple):
    colors: ColorCard
    tag: str
    initial: str
    own: bool


class Crowd(NamedTuple):
    occupants: tuple[Occupant, ...] = ()
    snake: Color | None = None
    bugs: tuple[Color, ...] = ()
    signs: tuple[tuple[Color, str], ...] = ()
    """A mark on the bugs of a color, such as that one is new."""
    eaten: tuple[Color, ...] = ()
    """Bugs that a rival has just taken from here."""


class Look(NamedTuple):
    hexes: Hexes
    filled: bool
    """Whether the terminal can fill shapes with color. If not, the hexes are outlines."""
    ascii: bool = False


# The sizes to try, as places in the lists of sprites: the own chameleon, rivals, bugs and the snake.
_SIZES = (
    (0, 1, 0, 0), (0, 1, 1, 1), (0, 2, 2, 2), (0, 2, 3, 3), (1, 1, 1, 1), (1, 2, 1, 1), (1, 2, 2, 2), (1, 2, 3, 3),
    (1, 3, 3, 3), (2, 2, 2, 2), (2, 3, 2, 2), (2, 3, 3, 3), (2, 4, 3, 3), (3, 3, 3, 3), (3, 4, 3, 3), (4, 4, 3, 3),
    (3, 5, 3, 3), (4, 5, 3, 3), (4, 6, 3, 3), (4, 7, 3, 3), (4, 7, 4, 4), (5, 6, 3, 3), (5, 7, 4, 4),
    (7, 7, 4, 4), (7, 7, 5, 4),
)  # fmt: skip
_LARGEST_SIZE = {4: 13, 6: 9, 8: 4}
"""By a hex's rows, the first of those that is worth trying."""
_NAMED_SPRITES = 3
_MIDDLE, _TOP, _LEFT, _BOTTOM, _BOTTOM_LEFT = (0, 0), (0, -9), (-20, 0), (0, 9), (-20, 9)


def _chameleon(who: Occupant, size: int, look: Look) -> Figure:
    def name(text: str) -> Span:
        return Span(text, "ground", BOLD, "select") if who.own else Span(text, "text", BOLD)

    if size < _NAMED_SPRITES:
        body = art.drawing(CHAMELEONS[size], who.colors, not look.ascii)
        plate = (*art.letters(who.colors), name(f" {who.tag}" + " " * who.own))
        indent = (Span(" "),) * max(0, (art.size(body)[0] - width(plate)) // 2)
        return Figure((*body, (*indent, *plate)))
    if size < len(CHAMELEONS):
        return Figure(art.drawing(CHAMELEONS[size], who.colors, look.filled, name(who.initial)))
    letters = art.letters(who.colors)
    rows = (art.chameleon(who.colors), [Span(":", "dim"), *letters], letters)
    return Figure(((name(who.initial), *rows[size - len(CHAMELEONS)]),))


def _bugs(crowd: Crowd, size: int, filled: bool, singly: bool) -> list[Figure]:
    ordered, signs = in_rainbow_order(crowd.bugs), dict(crowd.signs)
    counted = Counter(ordered)
    if size == len(BUGS):
        return [Figure(((*art.packed([color]),),), "bug", color) for color in counted]
    figures = []
    for color in ordered if singly else counted:
        rows = [list(row) for row in art.drawing(BUGS[size], (color,), filled)]
        if not singly and counted[color] > 1:
            row = next(row for row in rows if any(span.text == color[0] for span in row))
            at = next(at for at, span in enumerate(row) if span.text == color[0])
            row[at : at + 1 + (len(rows) > 1)] = [row[at]._replace(text=f"{color[0]}{counted[color]}")]
        if sign := signs.pop(color, "") if size < len(BUGS) - 1 else "":
            rows[0][0] = Span(sign, "cursor", BOLD)
        figures.append(Figure(tuple(map(tuple, rows)), "bug", color))
    return figures


def _forms(look: Look, crowd: Crowd) -> Iterator[list[Figure]]:
    hexes, filled, _ = look
    occupants = sorted(crowd.occupants, key=lambda who: not who.own)
    for own, rivals, bugs, snake in _SIZES[_LARGEST_SIZE.get(hexes.rows, 0) :]:
        figures = [_chameleon(who, own if who.own else rivals, look) for who in occupants]
        # Beside a chameleon of its color, a thick snake would run into it.
        snake += snake == 2 and bool(occupants)
        snakes = [
            Figure(art.drawing(SNAKES[snake], (color,), filled), "snake", color) for color in [crowd.snake] if color
        ]
        for singly in (True, False):
            yield [*figures, *_bugs(crowd, bugs, filled, singly), *snakes]


@lru_cache(maxsize=1024)
def arrange(look: Look, crowd: Crowd, labels: tuple[int, int]) -> Placed:
    """`labels` is how much of the top row is taken at its left and at its right."""
    hexes = look.hexes
    rows = [columns(-(hexes.room(row) // 2), hexes.room(row) // 2 + 1) for row in range(hexes.rows)]
    half = hexes.edge // 2
    top = columns(labels[0] - half, max(labels[0] - half, half + 1 - labels[1]))
    roomy, crowded = (top, *rows[1:-1], 0), (top, *rows[1:])
    eaten = (Span("×", "dim", BOLD), *(Span(color[0], color, ART) for color in crowd.eaten[:4]))
    note = [Figure((eaten,))] if crowd.eaten else []
    forms = 2 * (len(_SIZES) - _LARGEST_SIZE.get(hexes.rows, 0))
    for number, figures in enumerate(_forms(look, crowd)):
        cells = sum(end - start for figure in figures for start, end in row_extents(figure))
        aside = -(art.size(figures[0].drawing)[0] // 2 + 1) if len(figures) > 1 else 0  # Two sit side by side.
        # The bottom edge is written over only to keep chameleons in shape, or when all else fails.
        last = number >= forms - 4
        for room in (roomy, crowded) if last or len(crowd.occupants) >= hexes.rows // 2 - 1 else (roomy,):
            if cells <= sum(row.bit_count() for row in room):
                for pull in ((aside, 0), _MIDDLE, _TOP, _LEFT, _BOTTOM, _BOTTOM_LEFT):
                    if (placed := pack(room, figures, pull, gap=int(number < forms - 2))) is not None:
                        placed = centered(room, placed)
                        # What was eaten is only a note, and no piece shrinks for it.
                        return pack(roomy, note, _MIDDLE, 1, placed) or placed
    return []
