"""What lies in the four corners that the hexes leave free: the dice, the colors on offer, the supply, the round."""

from chameleon_tui.tui import art
from engine.chameleon.cards import COLORS, Color
from engine.chameleon.view import View
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span, joined

from .hexes import SIZES, Hexes


def draw(canvas: Canvas, hexes: Hexes, view: View, dice: tuple[Color, int] | None, ground: str) -> None:
    across, rows = 2 * hexes.pitch - 1, hexes.rows // 2
    for x in (0, canvas.width - across):
        canvas.fill(x, 0, across, rows, ground)
        canvas.fill(x, canvas.height - rows, across, rows, ground)
    large = hexes == SIZES[-1]
    if dice:
        _dice(canvas, *dice, large)
    _colors(canvas, view, large)
    _supply(canvas, view, hexes == SIZES[0])
    canvas.right(canvas.height - 1, [Span(f"Round {view.round}", "dim")], 1)


def _dice(canvas: Canvas, color: Color, roll: int, large: bool) -> None:
    canvas.put(1, 0, "Dice", "dim")
    if large:
        for x, face, ink in ((1, color[0], color), (9, str(roll), "text")):
            canvas.frame(x, 1, 7, 3, ink, heavy=True)
            canvas.put(x + 1, 2, f"{face:^5}", ink, BOLD)
    else:
        canvas.line(0, 1, [*art.bug(color), Span(" "), Span(f" {roll:>2} ", "ground", BOLD, "text")])


def _colors(canvas: Canvas, view: View, large: bool) -> None:
    canvas.right(4 if large else 0, [Span("Colors on offer", "dim")], 1)
    if not large:
        canvas.right(1, joined(map(art.color_card, view.color_offers)) or [Span("none", "dim")], 1)
        return
    picture = art.CHAMELEONS[0]
    for place, colors in enumerate(view.color_offers):
        x = canvas.width - (len(view.color_offers) - place) * (picture.width + 1)
        canvas.picture(x, 0, picture, colors[0], colors[-1])
        canvas.center(picture.height, art.color_card(colors), x, picture.width)


def _supply(canvas: Canvas, view: View, small: bool) -> None:
    counts = [[Span(color[0], color, BOLD), Span(f"{view.supply[color]:<2}", "dim")] for color in COLORS]
    lines = [joined(counts[:3]), joined(counts[3:])] if small else [joined(counts)]
    canvas.lines(1, canvas.height - 1 - len(lines), [[Span("Supply", "dim")], *lines])
