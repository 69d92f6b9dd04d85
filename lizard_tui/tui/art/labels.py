"""A player's portrait, the back of their card and the key to press, as every part of the screen shows them."""

from textual.geometry import Region

from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span

from . import props
from .lizards import LIZARDS, Racer, draw_lizard
from .pixels import draw, draw_centered, draw_within, largest, slab, tall


def draw_name(canvas: Canvas, x: int, row: int, width: int, racer: Racer) -> None:
    canvas.center(row, [Span(racer.name, racer.color, BOLD)], x, width)


def draw_portrait(canvas: Canvas, area: Region, racer: Racer) -> None:
    """Their lizard over their name. Areas are in pixels."""
    lizard = largest(LIZARDS, area.width, area.height - 2)
    row = (area.y + (area.height + tall(lizard)) // 2) // 2
    draw_lizard(canvas, area.x + area.width // 2, 2 * row, lizard, racer)
    draw_name(canvas, area.x, row, area.width, racer)


def draw_card_back(canvas: Canvas, area: Region, color: str) -> None:
    draw(canvas, area.x, area.y, slab(area.width, area.height), color)
    draw_within(canvas, area.shrink((1, 1, 1, 1)), props.large("?"), color if canvas.ascii else "black")


def draw_key(canvas: Canvas, area: Region, label: str) -> None:
    """The key's picture, or its name if it is one that a player has chosen."""
    x, y = area.x + area.width // 2, area.y + area.height // 2
    if label in props.KEYS:
        draw_centered(canvas, x, y, largest(props.KEYS[label], area.width, area.height), "cursor", "ground")
    elif label:
        canvas.center(y // 2, [Span(f"  {label}  ", "ground", BOLD, "cursor")], area.x, area.width)
