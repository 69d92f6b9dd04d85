"""Confetti, which falls a little with each tick."""

from random import Random

from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART
from tabletop_tui.tui.look.themes import PIECES, SURFACES


def draw_confetti(canvas: Canvas, tick: int) -> None:
    """Only on empty cells, so that it hides nothing."""
    scatter = Random(1)
    for _ in range(canvas.width * canvas.height // 22):
        x, y = scatter.randrange(canvas.width), scatter.randrange(canvas.height)
        y = (y + tick * scatter.randint(1, 2) // 2) % canvas.height
        glyph, ink = scatter.choice("▀▄*•"), scatter.choice(PIECES)
        if canvas.rows[y][x][0] == " " and canvas.rows[y][x][2] in SURFACES:
            canvas.put(x, y, glyph, ink, ART)
