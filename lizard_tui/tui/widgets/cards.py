"""The four cards to pick from, and the curtain that hides them, each with the lizard of the player who picks."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from engine.lizard import components
from engine.lizard.components import Creature, Mood
from engine.lizard.rules import Pick
from lizard_tui.tui.art.creatures import CREATURES, INKS, draw_lead_tile
from lizard_tui.tui.art.keys import draw_key
from lizard_tui.tui.art.lizards import Racer, draw_portrait
from lizard_tui.tui.art.pixels import draw, draw_centered, largest, shadow, tall
from lizard_tui.tui.art.props import RIGHT_ARROWS
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Span
from tabletop_tui.tui.screens.curtain import LIFT, draw_drapes
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.panel import Panel


class Picking(NamedTuple):
    racer: Racer
    action: str
    """What to do next: `select`, or `left` or `right` toward the wanted card."""
    key: str
    """The key of that action."""
    digits: tuple[str, ...]
    """The key that picks each card."""
    wanted: Creature | None = None
    """The card that the tutorial points at."""
    mood: Mood | None = None
    """The face that the tutorial speaks of."""


class ClosedCards(Panel[Racer, str]):
    ground = "panel"

    def draw(self, canvas: Canvas, racer: Racer, label: str) -> None:
        opening, row = min(4 * canvas.height + 8, canvas.width - 10), canvas.height - 3
        draw_drapes(canvas, opening)
        canvas.frame(0, 0, canvas.width, canvas.height, racer.color, heavy=True)
        portrait, key = Region((canvas.width - opening) // 2, 2, opening, 2 * row - 2).split_vertical(opening * 4 // 7)
        draw_portrait(canvas, portrait, racer, named=False)
        draw_key(canvas, key, label)
        canvas.center(row, [Span(f" {label}: show me ", "ground", BOLD, "select")], key.x - 2, key.width + 4)
        canvas.spot(key.x, 1, key.width, row, LIFT)  # The pictured key too, for a child's aim.
        rest = " may look. Everyone else: look away!" if canvas.width >= 60 else " alone may look!"
        canvas.center(row + 1, [Span(racer.name, racer.color, BOLD), Span(rest)])


def _layout(width: int, height: int) -> tuple[Region, dict[Creature, Region], int]:
    """The picker's own area, each card's, and the columns between two cards."""
    gap = 1 if height < 12 or width < 80 else 2
    if width < 80:  # The cards take all the room, and the header says who picks.
        pitch, beside = (width - gap) // 4, 0
    else:
        pitch = min((width - gap) * 3 // 16 + 1, 2 * height)
        beside = min(width - 4 * pitch - gap, 3 * height)
    left = (width - beside - 4 * pitch - gap) // 2
    cards = {
        creature: Region(left + beside + gap + place * pitch, 1, pitch - gap, height - 2)
        for place, creature in enumerate(components.CREATURES)
    }
    return Region(left, 0, beside, 2 * height), cards, gap


def _draw_picker(canvas: Canvas, area: Region, picking: Picking) -> None:
    portrait, key = area.split_horizontal(area.height // 2 + 1)
    if picking.mood:
        side = portrait.height - 1
        draw_lead_tile(canvas, Region(area.x + (area.width - side - 2) // 2, 0, side + 2, side), picking.mood)
    else:
        draw_portrait(canvas, portrait, picking.racer)
    draw_key(canvas, key, picking.key)
    canvas.spot(key.x, key.y // 2, key.width, key.height // 2, KeySpot(picking.action))


@lru_cache(maxsize=4)
def _spread(width: int, height: int, ascii_only: bool, picking: Picking) -> Canvas:
    """All that stays as it is while the cursor moves."""
    canvas = Canvas(width, height, "ground", ascii_only)
    beside, cards, gap = _layout(width, height)
    if beside:
        _draw_picker(canvas, beside, picking)
    for (creature, card), digit in zip(cards.items(), picking.digits, strict=True):
        canvas.fill(*card, "leaf2")
        picture, ink = largest(CREATURES[creature], card.width, 2 * card.height - 3), INKS[creature]
        numbered = card.width >= 11
        name = Span(f"{digit} {creature.title()}" if numbered else creature.title(), ink, BOLD)
        if not numbered:
            canvas.center(card.y, [Span(digit, "dim")], card.x, card.width)
        if picking.wanted not in (None, creature):
            picture, ink, name = shadow(picture), "line" if ascii_only else "lit", Span(name.text, "dim")
        draw_centered(canvas, card.x + card.width // 2, card.height + 1, picture, ink)
        canvas.center(card.bottom - 1, [name], card.x, card.width)
        canvas.spot(card.x, 0, card.width, height, Pick(creature))
    if picking.wanted and picking.action != "select":
        card, from_left = cards[picking.wanted], picking.action == "right"
        arrow = largest(RIGHT_ARROWS, card.width, height - 1)
        x = card.x - gap - 1 - arrow.width if from_left else card.right + gap + 1
        draw(canvas, x, height - tall(arrow) // 2, arrow if from_left else arrow.mirrored(), "cursor")
    return canvas


class Cards(Panel[Picking, Creature]):
    """The chosen card has a rim. Neighbors share a side of it, so that moving to the next repaints only two."""

    def draw(self, canvas: Canvas, picking: Picking, chosen: Creature) -> None:
        canvas.paste(_spread(canvas.width, canvas.height, canvas.ascii, picking))
        _, cards, gap = _layout(canvas.width, canvas.height)
        card, color = cards[chosen], picking.racer.color
        rim, left, right = ("█", color, color, ART), card.x - gap, card.right + gap
        for row in canvas.rows:
            row[left : card.x] = row[card.right : right] = [rim] * gap
        canvas.rows[0][left:right] = canvas.rows[-1][left:right] = [rim] * (right - left)
        canvas.put(card.x - 1, canvas.height // 2, "◄", "black", ART, color)
        canvas.put(card.right, canvas.height // 2, "►", "black", ART, color)
