"""What lies in the four corners that the hexes leave free: the dice, the colors on offer, the supply, the round."""

from chameleon_tui.tui import art
from engine.chameleon.cards import COLORS, Color
from engine.chameleon.view import View
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, RIM, Span, width
from tabletop_tui.tui.widgets.bars import KeySpot

from .hexes import Hexes
from .spots import ColorOnOffer, Supply


def draw(canvas: Canvas, hexes: Hexes, view: View, dice: tuple[Color, int] | None, filled: bool) -> None:
    large = hexes.rows >= 8
    if dice:
        canvas.put(1, 0, "Dice", "dim")
        canvas.line(1, 1, [*art.bug(dice[0]), Span(" "), Span(f" {dice[1]:>2} ", "text", BOLD, "bar")])
    _colors(canvas, view, large and filled)
    _supply(canvas, view, hexes)
    which = Span("Last round", "text", BOLD) if view.last_round else Span(f"Round {view.round}", "dim")
    canvas.right(canvas.height - 1, [which], 1)


def _colors(canvas: Canvas, view: View, large: bool) -> None:
    x = canvas.right(0, [Span("Colors on offer", "dim")], 1)
    canvas.spot(x, 0, canvas.width - x, 1, KeySpot("color"))
    x = canvas.width - 1
    for card in reversed(view.color_offers):
        face = art.color_card(card)
        across, rows = (8, 3) if large else (width(face), 1)
        x -= across + large
        canvas.spot(x, 1, across, rows, ColorOnOffer(card))
        if not large:
            canvas.line(x, 1, face)
            continue
        for left, color in ((x, card[0]), (x + across // 2, card[-1])):
            canvas.put(left, 1, "▄" * (across // 2), color, RIM)
            canvas.fill(left, 2, across // 2, 1, color)
            canvas.put(left, 3, "▀" * (across // 2), color, RIM)
        canvas.center(2, art.letters(card), x, across)


def _supply(canvas: Canvas, view: View, hexes: Hexes) -> None:
    step, bottom = 4 if hexes.rows == 4 else 7, canvas.height - 2
    canvas.put(1, bottom - 1, "Supply", "dim")
    canvas.spot(1, bottom - 1, 6, 1, KeySpot("wait"))
    for place, color in enumerate(COLORS):
        x, y = 1 + place % 3 * step, bottom + place // 3
        piece = art.bug(color) if step > 4 else [Span(color[0], color, BOLD)]
        canvas.line(x, y, [*piece, Span(str(view.supply[color]), "dim")])
        canvas.spot(x, y, step - 1, 1, Supply(color))
