"""Where each hex lies on the screen, how its tile is drawn, and how arrows walk between them."""

from functools import cache
from typing import NamedTuple

from engine.chameleon.board import PLACES
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, PLAIN
from tabletop_tui.tui.look.themes import SURFACES

_AT = {place: space for space, place in PLACES.items()}
_EDGES = "▀▗▖▛▜"


class Hexes(NamedTuple):
    """One size of board."""

    rows: int
    edge: int
    """The width of a hex's top."""

    @classmethod
    def within(cls, width: int, height: int) -> "Hexes":
        """The largest that fits, or else the smallest that there is."""
        for rows in range(height // 10 * 2, 3, -2):
            edge = min(2 * rows + 3, (width - 3 * rows) // 5)
            if edge >= 2 * rows - 2:
                return cls(rows, edge if edge < 7 else (edge - 1) | 1)
        return cls(3, min(11, max(7, (width - 6) // 5)))

    @property
    def flat(self) -> bool:
        """Whether it is the board for little room, whose every other column lies half a row lower."""
        return self.rows == 3

    @property
    def pitch(self) -> int:
        return self.edge + self.rows // 2

    @property
    def width(self) -> int:
        return 5 * self.pitch + self.rows // 2

    @property
    def height(self) -> int:
        return 5 * self.rows + 1

    @property
    def least_height(self) -> int:
        """Without the row above the top hex, which only a ring needs, and a flat board's lowest half row."""
        return self.height - (2 if self.flat else 1)

    def middle(self, space: int) -> tuple[int, int]:
        column, _ = PLACES[space]
        return (column + 2) * self.pitch + self.rows // 2 + self.edge // 2, self.top(space) + (self.rows - 1) // 2

    def top(self, space: int) -> int:
        return (PLACES[space][1] + 4) * self.rows // 2 + 1

    def lowered(self, space: int) -> bool:
        """Whether the tile has its half row at the top, and not at the bottom."""
        return self.flat and PLACES[space][0] % 2 == 1

    def row_width(self, row: int) -> int:
        return self.edge + 2 * min(row, self.rows - 1 - row)

    @cache  # noqa: B019  There are only a few sizes.
    def inside(self, space: int) -> tuple[tuple[int, int, int], ...]:
        """The column, row and width of each of its rows. The last one is also its bottom edge."""
        x, top = self.middle(space)[0], self.top(space)
        return tuple((x - self.row_width(row) // 2, top + row, self.row_width(row)) for row in range(self.rows))

    def room(self, row: int) -> int:
        """How much of a row can be written on: the lower rows lose their corners to the gap between hexes."""
        return self.row_width(row) - (2 if self.rows // 2 <= row < self.rows - 1 else 0)

    def crossing(self, start: int, end: int) -> tuple[int, int]:
        """The middle of the edge between two neighbors."""
        upper, lower = sorted((start, end), key=self.top)
        side = PLACES[upper][0] - PLACES[lower][0]
        if not side:
            return self.middle(lower)[0], self.top(lower) - (0 if self.lowered(lower) else 1)
        x, y, across = self.inside(lower)[self.rows // 4]
        return x - 1 if side < 0 else x + across, y


# Tiles: filled, with gaps between them, or outlines where the terminal has no fills


@cache
def _border(hexes: Hexes, space: int) -> tuple[tuple[int, int, str, int], ...]:
    """The cells that the gap around a hex runs through, each with the corner of tile in it and the hex's row."""
    inside, half = hexes.inside(space), hexes.rows // 2
    left, top, _ = inside[0]
    cells = [(x, top - 1, "▀", 0) for x in range(left, left + hexes.edge)]
    for row, (x, y, across) in enumerate(inside):
        if row < half:
            outer = "▀▀" if row == half - 1 else "▛▜"
            marks = ((x - 2, outer[0]), (x - 1, "▗"), (x + across, "▖"), (x + across + 1, outer[1]))
        else:
            inner = "▀▀" if row == hexes.rows - 1 else "▜▛"
            marks = ((x - 1, "▖"), (x, inner[0]), (x + across - 1, inner[1]), (x + across, "▗"))
        cells += [(at, y, glyph, row) for at, glyph in marks if 0 <= at < hexes.width]
    return (*cells, *((x, top + hexes.rows - 1, "▀", hexes.rows - 1) for x in range(left + 1, left + hexes.edge - 1)))


def fill(canvas: Canvas, hexes: Hexes, space: int, surface: str) -> None:
    for row, (x, y, across) in enumerate(hexes.inside(space)):
        cells, body = canvas.rows[y], [(" ", "text", surface, PLAIN)] * across
        if row == hexes.rows - 1:
            cells[x : x + across] = [("▀", surface, "ground", ART)] * across
        elif row < hexes.rows // 2:
            cells[x - 1 : x + across + 1] = [("▗", surface, "ground", ART), *body, ("▖", surface, "ground", ART)]
        else:
            cells[x : x + across] = [("▜", surface, "ground", ART), *body[2:], ("▛", surface, "ground", ART)]


def ring(canvas: Canvas, hexes: Hexes, space: int, ink: str, whole: bool = True) -> None:
    """Colors the gap around a tile. A ring that moves with each key is only its top and bottom, to send less."""
    for x, y, glyph, row in _border(hexes, space):
        if whole or min(row, hexes.rows - 1 - row) <= (1 if hexes.rows > 4 else 0):
            old, tile, under, weight = canvas.rows[y][x]
            underfoot = row == hexes.rows - 1 and glyph == "▀"  # Blank only between the pieces of a crowd.
            if old == " " and under == "ground" and not underfoot:
                canvas.rows[y][x] = (glyph, under, ink, ART)
            elif weight == ART and old in _EDGES and tile in SURFACES:
                canvas.rows[y][x] = (old, tile, ink, ART)


def blank(canvas: Canvas, hexes: Hexes, space: int) -> None:
    for x, y, across in hexes.inside(space):
        canvas.fill(x, y, across, 1, "leaf1")
    canvas.put(*hexes.inside(space)[-1][:2], "_" * hexes.edge, "line", ART)


def outline(canvas: Canvas, hexes: Hexes, space: int, ink: str) -> None:
    inside = hexes.inside(space)
    start, top, _ = inside[0]
    strokes = [(start + at, y, "_") for y in (top - 1, top + hexes.rows - 1) for at in range(hexes.edge)]
    for row, (x, y, across) in enumerate(inside):
        left, right = "╱╲" if row < hexes.rows // 2 else "╲╱"
        strokes += [(x - 1, y, left), (x + across, y, right)]
    for x, y, glyph in strokes:
        old, _, ground, _ = canvas.rows[y][x]
        # A crowd may have written over the edge.
        if old in (glyph, " ") and ground in SURFACES:
            canvas.rows[y][x] = (glyph, ink, ground, ART)


def flat_tile(canvas: Canvas, hexes: Hexes, space: int, surface: str, rim: str, filled: bool, lowered: bool) -> None:
    """Too low for a ring, so its corners and its half row take the `rim` color."""
    x, top, edge = hexes.inside(space)[0]
    if filled:
        rows = (" ▄ ", "▟ ▙", "▝ ▘") if lowered else ("▗ ▖", "▜ ▛", " ▀ ")
    else:
        rows = ("   ", "╱ ╲", "╲_╱") if lowered else ("╱ ╲", "╲_╱", "   ")
    for y, (left, body, right) in enumerate(map(list, rows), top):
        if left != " ":
            canvas.put(x - 1, y, left + " " * edge + right, rim, ART)
            canvas.fill(x, y, edge, 1, surface)
        if body != " ":
            canvas.put(x, y, body * edge, rim, ART)


# The cursor


class Cursor:
    """Left and right zigzag between two half rows, so that going back retraces the way."""

    def __init__(self, space: int) -> None:
        self.jump(space)

    def jump(self, space: int) -> None:
        self.space = space
        self._row = PLACES[space][1]
        self._digit = ""

    def step(self, direction: str) -> None:
        column, row = PLACES[self.space]
        if direction in ("up", "down"):
            down = 1 if direction == "down" else -1
            # Where the column ends, along the rim toward the middle.
            inward = column - max(-1, min(1, column))
            self.jump(_AT.get((column, row + 2 * down)) or _AT.get((inward, row + down)) or self.space)
            return
        column += 1 if direction == "right" else -1
        rows = sorted((row - 1, row + 1), key=lambda near: abs(near - self._row))
        self.space = next((_AT[column, near] for near in rows if (column, near) in _AT), self.space)
        self._digit = ""

    def type(self, digit: str) -> None:
        """A second digit extends the first, however long after."""
        number = int(self._digit + digit)
        if number not in PLACES:
            number = int(digit)
        extendable = digit == "1" and number == 1
        if number in PLACES:
            self.jump(number)
        self._digit = "1" if extendable else ""
