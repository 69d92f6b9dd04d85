"""Draws what is on one hex: its number, its mark and its pieces."""

from functools import lru_cache

from chameleon_tui.tui import art
from chameleon_tui.tui.scene import Mark
from engine.chameleon.board import PLACES
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, PLAIN, Cell

from . import tiles
from .crowd import Crowd, Look, arrange
from .hexes import Hexes
from .spots import BugOn, SnakeOn, Space


def draw(canvas: Canvas, look: Look, space: int, crowd: Crowd, mark: Mark | None) -> None:
    """With its tile, if that is a filled one. Outlines are shared between neighbors, and so are the board's to draw."""
    if not look.filled:
        _contents(canvas, look, space, crowd, mark)
        return
    runs, spots = _filled_tile(look, space, crowd, mark)
    for x, y, cells in runs:
        canvas.rows[y][x : x + len(cells)] = cells
    canvas.spots += spots


@lru_cache(maxsize=256)
def _filled_tile(
    look: Look, space: int, crowd: Crowd, mark: Mark | None
) -> tuple[list[tuple[int, int, list[Cell]]], list[tuple[range, range, object]]]:
    """Its cells by row, and its spots. They are kept, since a move changes few hexes."""
    hexes = look.hexes
    canvas = Canvas(hexes.width, hexes.height)
    blank = canvas.rows[0][0]
    tiles.fill(canvas, hexes, space, _surface(space, crowd, mark))
    _contents(canvas, look, space, crowd, mark)
    runs = []
    for x, y, across in hexes.inside(space):
        # The corners of the upper rows lie outside the hex, and so may the ends of a crowd.
        row = canvas.rows[y]
        start, end = x - (row[x - 1] != blank), x + across + (row[x + across] != blank)
        runs.append((start, y, row[start:end]))
    return runs, canvas.spots


def _surface(space: int, crowd: Crowd, mark: Mark | None) -> str:
    if mark:
        return "food" if mark.food else "reach"
    column, row = PLACES[space]
    return "ground" if any(who.own for who in crowd.occupants) else f"leaf{(row + 3 * column) // 2 % 3 + 1}"


def _sign(mark: Mark | None, hexes: Hexes) -> str:
    if not mark:
        return ""
    cost = "●" * mark.cost if 0 < mark.cost <= 3 else f"{mark.cost}●" if mark.cost else "•"
    star = "★" if mark.wanted else "☆" * mark.food
    return f"{star}{' eat ' * (mark.food and hexes.edge >= 11)}{cost}"


def _contents(canvas: Canvas, look: Look, space: int, crowd: Crowd, mark: Mark | None) -> None:
    hexes, sign = look.hexes, _sign(mark, look.hexes)
    for x, y, across in hexes.inside(space):
        canvas.spot(x - 1, y, across + 2, 1, Space(space))
    left, top, _ = hexes.inside(space)[0]
    canvas.put(left, top, str(space), "text" if mark else "dim", BOLD if mark else PLAIN)
    canvas.put(left + hexes.edge - len(sign), top, sign, "accent", BOLD)
    placed = arrange(look, crowd, (len(str(space)) + 1 + (hexes.rows > 4), len(sign) + bool(sign)))
    if look.filled and any(y + len(figure.drawing) == hexes.rows for _, y, figure in placed):
        canvas.fill(left, top + hexes.rows - 1, hexes.edge, 1, canvas.rows[top][left][2])
    for x, y, figure in placed:
        x, y = hexes.middle(space)[0] + x, top + y
        art.draw(canvas, x, y, figure.drawing)
        if figure.color:
            meaning = (SnakeOn if figure.kind == "snake" else BugOn)(space, figure.color)
            canvas.spot(x, y, *art.size(figure.drawing), meaning)
