"""Draws the hexes themselves: as filled tiles with gaps between them, or as outlines where there are no fills."""

from functools import cache

from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART
from tabletop_tui.tui.look.themes import SURFACES

from .hexes import Hexes

_EDGES = "▀▗▖▛▜"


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
        cells, body = canvas.rows[y], [(" ", "text", surface, 0)] * across
        if row == hexes.rows - 1:
            cells[x : x + across] = [("▀", surface, "ground", ART)] * across
        elif row < hexes.rows // 2:
            cells[x - 1 : x + across + 1] = [("▗", surface, "ground", ART), *body, ("▖", surface, "ground", ART)]
        else:
            cells[x : x + across] = [("▜", surface, "ground", ART), *body[2:], ("▛", surface, "ground", ART)]


def ring(canvas: Canvas, hexes: Hexes, space: int, ink: str, whole: bool = True) -> None:
    """Colors the gap around a tile. A ring that moves with each key is only its top and bottom, to send less."""
    for x, y, glyph, row in _border(hexes, space):
        if whole or min(row, hexes.rows - 1 - row) <= (hexes.rows > 4):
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
