"""Fits all that is on a space into its hex, in centered rows. The player's own chameleon is the last to shrink."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from chameleon_tui.tui import art
from chameleon_tui.tui.sprites import BUGS, CHAMELEONS, SNAKES
from engine.chameleon.cards import Color, ColorCard, in_rainbow_order
from tabletop_tui.tui.look.text import ART, BOLD, PLAIN, Span, width

from .hexes import Hexes


class Occupant(NamedTuple):
    colors: ColorCard
    name: str
    initial: str
    own: bool


class Crowd(NamedTuple):
    occupants: tuple[Occupant, ...] = ()
    snake: Color | None = None
    bugs: tuple[Color, ...] = ()
    signs: tuple[tuple[Color, str], ...] = ()
    """A mark for each bug that is scared or new, by its color."""
    eaten: tuple[Color, ...] = ()
    """Bugs that a rival has just taken from here."""


class Look(NamedTuple):
    hexes: Hexes
    filled: bool
    """Whether the terminal can fill shapes with color. If not, the hexes are outlines."""
    ascii: bool = False


class Shape(NamedTuple):
    drawing: art.Drawing
    kind: str = ""
    color: Color | None = None


Placed: TypeAlias = list[tuple[int, int, Shape]]
"""Each shape with its column, from the left end of the hex's top, and its row."""
Room: TypeAlias = Sequence[range]
"""The columns that are free in each row of a hex."""


class Sizes(NamedTuple):
    """Names of sprites, or of `_TAGS`."""

    first: str
    """For the player's own chameleon, or for one that is alone."""
    rivals: str
    others: str
    """For the bugs and the snake."""


# What to try, in order, by the fewest rows that a hex must have for it.
_FOR_ONE = {
    10: ("huge tag huge", "large tag large", "large tag medium"),
    8: ("large tag large", "large tag medium", "medium tag medium"),
    6: ("medium tag large", "medium tag medium", "medium tag small", "small tag medium"),
    4: ("small tag small", "narrow tag small"),
    3: ("low tag small", "tag tag small", "tag tag tiny"),
}
_FOR_SEVERAL = {
    10: ("large medium large",),
    8: ("large named large", "large plate large", "large plate medium", "medium medium medium"),
    6: (
        "medium named medium",
        "medium plate medium",
        "medium named small",
        "medium tag small",
        "named named medium",
        "named plate small",
        "named tag small",
    ),
    3: ("low low small", "low parted small", "low tag small", "parted parted small", "tag tag small", "tag tag tiny"),
}
_WITH_NAMEPLATE = ("huge", "large", "medium")
_TAGS = ("parted", "tag")
"""The smallest sizes: an initial and the letters of the colors, with a colon between them or without."""
_LABELS = ("plate", *_TAGS)
"""The sizes that are only a name and colors, and so can lie side by side."""
_MOST_SINGLY = 6
"""More bugs than this are easier to read as a number for each color."""


def _chameleon(who: Occupant, size: str, look: Look) -> Shape:
    def label(text: str) -> Span:
        if not who.own:
            return Span(text, "text", PLAIN if size == "plate" else BOLD)
        # Right beside the color letters, the usual highlight would pass for green.
        return Span(text, "ground", BOLD, "cursor" if size in _TAGS else "select")

    if size in _TAGS:
        # Only the player's own is filled. Several blocks of color would run together.
        colors = art.letters(who.colors) if who.own else [Span(color[0].upper(), color, ART) for color in who.colors]
        colon = [Span(":", "dim")] if size == "parted" else []
        return Shape(((label(who.initial), *colon, *colors, Span(" " * (2 - len(colors)))),), "label")
    if size not in _WITH_NAMEPLATE:
        name = label(who.name if size in ("named", "plate") else who.initial)
        kind = "label" if size == "plate" else "chameleon"
        return Shape(art.drawing(CHAMELEONS[size], who.colors, look.filled, name), kind)
    body = art.drawing(CHAMELEONS[size], who.colors, not look.ascii)
    plate = (*art.letters(who.colors), label(f" {who.name} " if who.own else f" {who.name}"))
    indent = (Span(" "),) * max(0, (art.size(body)[0] - width(plate)) // 2)
    return Shape((*body, (*indent, *plate)), "chameleon")


def _bug(color: Color, size: str, filled: bool, number: int, sign: str) -> Shape:
    rows = [list(row) for row in art.drawing(BUGS[size], (color,), filled)]
    if number > 1:
        body, at = next((row, at) for row in rows for at, span in enumerate(row) if span.text == color[0])
        # A large bug has room for the number on its body. A small one grows.
        body[at : at + (2 if len(rows) > 1 else 1)] = [body[at]._replace(text=f"{color[0]}{number}")]
    if sign and size != "tiny":
        rows[0][0] = Span(sign, "cursor", BOLD)
    return Shape(tuple(map(tuple, rows)), "bug", color)


def _shapes(look: Look, crowd: Crowd, sizes: Sizes, heaps: Iterable[tuple[Color, int]]) -> list[Shape]:
    """Each heap is drawn as one bug, with its number."""
    occupants = sorted(crowd.occupants, key=lambda who: not who.own)
    alone = len(occupants) == 1
    shapes = [_chameleon(who, sizes.first if who.own or alone else sizes.rivals, look) for who in occupants]
    if len(occupants) > 1 and shapes[0].kind == "chameleon" and len(shapes[0].drawing) < look.hexes.rows - 3:
        shapes[0] = shapes[0]._replace(drawing=(*shapes[0].drawing, ()))  # A blank row sets the first one apart.
    if crowd.snake:
        size = sizes.others
        if look.hexes.flat and (occupants or crowd.bugs):
            size = "tiny"
        elif look.hexes.rows <= 6 and size == "large" and crowd.bugs:
            size = "medium"
        elif occupants and size == "medium":  # Under a chameleon of its color, a thick snake would run into it.
            size = "small"
        shapes.append(Shape(art.drawing(SNAKES[size], (crowd.snake,), look.filled), "snake", crowd.snake))
    signs = list(crowd.signs)
    for color, number in heaps:
        sign = next((each for each in signs if each[0] == color), None)
        if sign:
            signs.remove(sign)
        shapes.append(_bug(color, sizes.others, look.filled, number, sign[1] if sign else ""))
    return shapes


def _sizes_to_try(hexes: Hexes, chameleons: int) -> Iterator[Sizes]:
    for least, rungs in (_FOR_SEVERAL if chameleons > 1 else _FOR_ONE).items():
        for sizes in (Sizes(*rung.split()) for rung in rungs if hexes.rows >= least):
            # Three shapes, one above another, would run together. In a small hex, four are calmest in two rows of two.
            if chameleons <= 2 or (sizes.rivals in _LABELS and (sizes.first, chameleons) != ("low", 4)):
                yield sizes


def _rooms(hexes: Hexes, labels: tuple[int, int]) -> tuple[Room, Room, Room]:
    """Clear of the bottom edge, then over it, and then over the corners too."""
    beyond = [(hexes.room(row) - hexes.edge) // 2 for row in range(1, hexes.rows)]
    top, *middle, bottom = range(labels[0], hexes.edge - labels[1]), *(range(-by, hexes.edge + by) for by in beyond)
    return (top, *middle), (top, *middle, bottom), (top, *[range(-1, hexes.edge + 1)] * len(beyond))


def _shelf(shapes: Sequence[Shape], room: Room, y: int, gap: int) -> Placed | None:
    """The shapes side by side in the middle, from row y down. None if they do not fit."""
    sizes = [art.size(shape.drawing) for shape in shapes]
    tallest, across = max(rows for _, rows in sizes), sum(columns + gap for columns, _ in sizes) - gap
    if y + tallest > len(room):
        return None
    free = room[y + 1 if tallest > 1 else y]
    x, placed = (free.start + free.stop - across) // 2, []
    for shape, (columns, rows) in zip(shapes, sizes, strict=True):
        top = y + tallest - rows
        for free, row in zip(room[top:], shape.drawing, strict=False):
            if row and (x + art.indent(row) < free.start or x + width(row) > free.stop):
                return None
        placed.append((x, top, shape))
        x += columns + gap
    return placed


def _shelves(shapes: Sequence[Shape], room: Room, y: int, gap: int, by_kind: bool) -> Placed | None:
    """From row y down, each shelf as full as it can be. `by_kind`, only bugs share a shelf, and labels."""
    placed: Placed = []
    while shapes:
        most, kind = len(shapes), shapes[0].kind
        if by_kind:
            most = 1 if kind == "chameleon" else sum(shape.kind == kind for shape in shapes)
        shelves = (_shelf(shapes[:taken], room, y, gap) for taken in range(most, 0, -1))
        if not (shelf := next(filter(None, shelves), None)):
            return None
        placed += shelf
        shapes, y = shapes[len(shelf) :], _bottom(shelf)
    return placed


def _bottom(placed: Placed) -> int:
    return max(y + len(shape.drawing) for _, y, shape in placed)


def _centered(shapes: Sequence[Shape], room: Room, rows: int, gap: int, by_kind: bool) -> Placed | None:
    """In as few rows as can be, and then as near the middle of the hex."""

    def untidiness(placed: Placed) -> tuple[bool, int, int]:
        top, bottom = min(y for _, y, _ in placed), _bottom(placed)
        return top == 0, bottom - top, abs(2 * (top + bottom - rows) + 1)

    # The top row holds the space's number, and is shared only by a tall piece or for lack of room.
    first = 0 if not by_kind or len(shapes[0].drawing) > 2 else 1
    tries = (_shelves(shapes, room, y, gap, by_kind) for y in range(first, rows // 2 + 1))
    return min(filter(None, tries), key=untidiness, default=None)


def _attempts(look: Look, crowd: Crowd, labels: tuple[int, int]) -> Iterator[tuple[list[Shape], Room, int, bool]]:
    """The best looking first: shapes, their room, the gap between them, and whether each kind has its own shelves."""
    roomy, full, bulging = _rooms(look.hexes, labels)
    wide = bulging[: len(roomy)]
    # The bottom edge is written over only to keep chameleons in shape, or when all else fails.
    rooms = (roomy, full) if crowd.occupants and not look.hexes.flat else (roomy,)
    bugs, several = in_rainbow_order(crowd.bugs), len(crowd.occupants) > 1
    singly, counted = [(color, 1) for color in bugs], list(Counter(bugs).items())
    for sizes in _sizes_to_try(look.hexes, len(crowd.occupants)):
        for heaps in (singly, counted) if len(counted) < len(singly) <= _MOST_SINGLY else (counted,):
            shapes = _shapes(look, crowd, sizes, heaps)
            if sizes.rivals == "parted":  # A colon is not worth the bottom edge.
                yield from ((shapes, room, 1, True) for room in (roomy, wide))
                continue
            if several and sizes[1:] == ("tag", "small"):  # Wide rows are calmer than one more on the bottom edge.
                yield from ((shapes, room, 1, True) for room in (roomy, wide, bulging))
            yield from ((shapes, room, 1, True) for room in rooms)
            if sizes.others in ("small", "tiny") and (not several or sizes.first == "tag"):
                yield from ((shapes, room, 1, False) for room in rooms)
    smallest = Sizes("tag", "tag", "tiny")
    shapes = _shapes(look, crowd, smallest, counted)
    yield from ((shapes, room, gap, False) for gap in (1, 0) for room in (full, bulging))
    shapes = _shapes(look, crowd, smallest, [(color, 1) for color, _ in counted])
    yield shapes, bulging, 0, False
    # The status line spells out what even this leaves out.
    more = Shape(((Span("…"),),))
    yield from (([*shapes[:kept], more], bulging, 0, False) for kept in reversed(range(len(shapes))))


@lru_cache(maxsize=1024)
def arrange(look: Look, crowd: Crowd, labels: tuple[int, int]) -> Placed:
    """`labels` is how much of the top row is taken at its left and at its right."""
    rows = look.hexes.rows
    attempts = _attempts(look, crowd, labels) if crowd.occupants or crowd.snake or crowd.bugs else ()
    tries = ((shapes, _centered(shapes, room, rows, gap, by_kind)) for shapes, room, gap, by_kind in attempts)
    shapes, placed = next(((shapes, placed) for shapes, placed in tries if placed), ([], []))
    if not crowd.eaten:
        return placed
    # What was eaten is only a note, and no piece shrinks for it.
    note = Shape(((Span("×", "dim", BOLD), *(Span(color[0], color, ART) for color in crowd.eaten[:4])),))
    rooms = _rooms(look.hexes, labels)[: 1 if rows <= 4 else 2]
    return next(filter(None, (_centered([*shapes, note], room, rows, 1, True) for room in rooms)), placed)
