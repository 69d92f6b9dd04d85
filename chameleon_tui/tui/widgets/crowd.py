"""Fits all that is on a space into its hex. The player's own chameleon is the last to shrink."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from chameleon_tui.tui import art
from chameleon_tui.tui.sprites import BUGS, CHAMELEONS, SNAKES
from engine.chameleon.cards import Color, ColorCard, in_rainbow_order
from tabletop_tui.tui.look.text import ART, BOLD, Span, width

from .hexes import Hexes
from .packing import Figure, Placed, Room, centered, columns, pack, row_extents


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


class Sizes(NamedTuple):
    """Names of sprites."""

    own: str
    rivals: str
    others: str
    """The bugs and the snake."""


# What to try, in order. A hex starts at the first whose own chameleon is no larger than `_LARGEST` gives for its rows.
_LADDER = tuple(
    Sizes(own, *rest.split())
    for own, rungs in {
        "huge": ("large huge", "large large", "medium medium", "medium small"),
        "large": ("large large", "medium large", "medium medium", "medium small", "small small"),
        "medium": ("medium medium", "medium small", "small medium", "small small", "low small", "tiny small"),
        "small": ("small small", "narrow small", "low small", "tiny small", "nameless small"),
        "narrow": ("narrow small", "tiny small", "nameless small", "tag small", "tag tiny"),
        "tiny": ("tiny small", "nameless small", "tiny tiny", "tag tiny"),
        "tag": ("tag tiny",),
    }.items()
    for rest in rungs
)
_LARGEST = {4: "small", 6: "medium", 8: "large"}
_WITH_NAMEPLATE = ("huge", "large", "medium")
_MIDDLE, _TOP, _LEFT, _BOTTOM, _BOTTOM_LEFT = (0, 0), (0, -9), (-20, 0), (0, 9), (-20, 9)


def _chameleon(who: Occupant, size: str, look: Look) -> Figure:
    def name(text: str) -> Span:
        return Span(text, "ground", BOLD, "select") if who.own else Span(text, "text", BOLD)

    if size not in _WITH_NAMEPLATE:
        return Figure(art.drawing(CHAMELEONS[size], who.colors, look.filled, name(who.initial)), "chameleon")
    body = art.drawing(CHAMELEONS[size], who.colors, not look.ascii)
    plate = (*art.letters(who.colors), name(f" {who.tag}" + " " * who.own))
    indent = (Span(" "),) * max(0, (art.size(body)[0] - width(plate)) // 2)
    return Figure((*body, (*indent, *plate)), "chameleon")


def _bug(color: Color, size: str, filled: bool, number: int, sign: str) -> Figure:
    rows = [list(row) for row in art.drawing(BUGS[size], (color,), filled)]
    if number > 1:
        body = rows[len(rows) // 2]
        at = len(body) // 2
        # A large bug has room for the number on its body. A small one grows.
        body[at : at + 1 + (len(rows) > 1)] = [body[at]._replace(text=f"{color[0]}{number}")]
    if sign and size != "tiny":
        rows[0][0] = Span(sign, "cursor", BOLD)
    return Figure(tuple(map(tuple, rows)), "bug", color)


def _figures(look: Look, crowd: Crowd, sizes: Sizes, heaps: Iterable[tuple[Color, int]]) -> list[Figure]:
    """Each heap is drawn as one bug, with its number."""
    occupants = sorted(crowd.occupants, key=lambda who: not who.own)
    figures = [_chameleon(who, sizes.own if who.own else sizes.rivals, look) for who in occupants]
    signs = dict(crowd.signs)
    figures += [_bug(color, sizes.others, look.filled, number, signs.pop(color, "")) for color, number in heaps]
    if crowd.snake:
        # Beside a chameleon of its color, a thick snake would run into it.
        size = "small" if occupants and sizes.others == "medium" else sizes.others
        figures.append(Figure(art.drawing(SNAKES[size], (crowd.snake,), look.filled), "snake", crowd.snake))
    return figures


def _rooms(hexes: Hexes, labels: tuple[int, int]) -> tuple[Room, Room, Room]:
    """Clear of the bottom edge, then over it, and then over the corners of the top and bottom rows too."""
    half = hexes.edge // 2
    _, *middle, bottom = (columns(-(hexes.room(row) // 2), hexes.room(row) // 2 + 1) for row in range(hexes.rows))
    start, end = labels[0] - half, half + 1 - labels[1]
    top, wide_top = (columns(start, max(start, end + more)) for more in (0, not labels[1]))
    return (top, *middle, 0), (top, *middle, bottom), (wide_top, *middle, columns(-half - 1, half + 2))


def _attempts(look: Look, crowd: Crowd, labels: tuple[int, int]) -> Iterator[tuple[list[Figure], Room, int]]:
    """The best looking first, each with its room and the gap between its figures."""
    rows, players = look.hexes.rows, len(crowd.occupants)
    roomy, full, bulging = _rooms(look.hexes, labels)
    # The edges are written over only to keep chameleons in shape, or when all else fails.
    rooms = (roomy, bulging) if players > 2 else (roomy, full) if players >= rows // 2 - 1 else (roomy,)
    bugs = in_rainbow_order(crowd.bugs)
    singly, counted = [(color, 1) for color in bugs], list(Counter(bugs).items())
    for sizes in dropwhile(lambda sizes: sizes.own != _LARGEST.get(rows, "huge"), _LADDER):
        for heaps in (singly, counted) if singly != counted else (singly,):
            figures = _figures(look, crowd, sizes, heaps)
            yield from ((figures, room, 1) for room in rooms)
    yield _figures(look, crowd, _LADDER[-1], counted), full, 1
    uncounted = _figures(look, crowd, _LADDER[-1], [(color, 1) for color, _ in counted])
    yield from ((uncounted, room, 0) for room in (roomy, full))


def _packed(figures: list[Figure], room: Room, gap: int) -> Placed | None:
    if sum(end - start for figure in figures for start, end in row_extents(figure)) > sum(map(int.bit_count, room)):
        return None
    side_by_side = len(figures) > 1 and figures[1].kind != "snake"
    aside = (-(art.size(figures[0].drawing)[0] // 2 + 1), 0) if side_by_side else _MIDDLE
    # On a small hex of chameleons the first, which is the player's own, stays off the bottom edge.
    low = (_BOTTOM, _BOTTOM_LEFT) if len(room) > 4 or any(figure.color for figure in figures) else ()
    tries = (pack(room, figures, pull, gap) for pull in (aside, _MIDDLE, _TOP, _LEFT, *low))
    return next((centered(room, placed) for placed in tries if placed is not None), None)


@lru_cache(maxsize=1024)
def arrange(look: Look, crowd: Crowd, labels: tuple[int, int]) -> Placed:
    """`labels` is how much of the top row is taken at its left and at its right."""
    packings = (_packed(*attempt) for attempt in _attempts(look, crowd, labels))
    placed = next((each for each in packings if each is not None), [])
    if not crowd.eaten:
        return placed
    # What was eaten is only a note, and no piece shrinks for it.
    note = (Span("×", "dim", BOLD), *(Span(color[0], color, ART) for color in crowd.eaten[:4]))
    return pack(_rooms(look.hexes, labels)[0], [Figure((note,))], _MIDDLE, 1, placed) or placed
