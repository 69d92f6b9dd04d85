"""Confetti, which falls a little with each tick."""

from random import Random

from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART
from tabletop_tui.tui.look.themes import PIECES, SURFACES


def draw_confetti(canvas: Canvas, tick: int) -> None:
    """Only among empty cells, so that it neither hides a shape nor seems to be part of one."""
    scatter = Random(1)
    for _ in range(canvas.width * canvas.height // 14):
        x, y = scatter.randrange(canvas.width), scatter.randrange(canvas.height)
        y = (y + tick * scatter.randint(1, 2) // 2) % canvas.height
        glyph, ink = scatter.choice("▀▄*•"), scatter.choice(PIECES)
        around = [cell for row in canvas.rows[max(0, y - 1) : y + 2] for cell in row[max(0, x - 1) : x + 2]]
        if all(cell[0] == " " and cell[2] in SURFACES for cell in around):
            canvas.put(x, y, glyph, ink, ART)
