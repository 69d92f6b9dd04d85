"""The four cards to pick from, and the curtain that hides them, each with the lizard of the player who picks."""

from typing import NamedTuple

from textual.geometry import Region

from engine.lizard import components
from engine.lizard.components import Creature
from engine.lizard.moves import Pick
from lizard_tui.tui.art import props
from lizard_tui.tui.art.creatures import CREATURES, INKS
from lizard_tui.tui.art.labels import draw_key, draw_portrait
from lizard_tui.tui.art.lizards import LIZARDS, Racer, draw_lizard
from lizard_tui.tui.art.pixels import draw, draw_centered, largest, shadow, tall
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Span
from tabletop_tui.tui.screens.curtain import LIFT, draw_drapes
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.panel import Panel


class Hand(NamedTuple):
    racer: Racer
    chosen: Creature
    action: str
    """What to press, and its key."""
    key: str
    digits: tuple[str, ...]
    """The key that picks each card."""
    wanted: Creature | None = None
    """The card that the tutorial points at."""


def _rim(canvas: Canvas, card: Region, side: int, color: str) -> None:
    """Neighbors share a side, so that moving to the next card repaints only two."""
    for row in (0, canvas.height - 1):
        canvas.put(card.x - side, row, "█" * (card.width + 2 * side), color, ART, color)
    for row in range(1, canvas.height - 1):
        for x in (card.x - side, card.right):
            canvas.put(x, row, "█" * side, color, ART, color)


class ClosedCards(Panel[tuple[Racer, str]]):
    """Takes who may look, and the key that lifts the curtain."""

    ground = "panel"

    def draw(self, canvas: Canvas, subject: tuple[Racer, str]) -> None:
        racer, label = subject
        half, row = 2 * canvas.height + 2, canvas.height - 3
        draw_drapes(canvas, 2 * half)
        canvas.frame(0, 0, canvas.width, canvas.height, racer.color, heavy=True)
        portrait, key = Region(canvas.width // 2 - half, 3, 2 * half, 2 * row - 3).split_vertical(half + 2)
        lizard = largest(LIZARDS, portrait.width, portrait.height)
        draw_lizard(canvas, portrait.x + portrait.width // 2, (portrait.bottom + 3 + tall(lizard)) // 2, lizard, racer)
        draw_key(canvas, key, label)
        canvas.center(row, [Span(f" {label}: show me ", "ground", BOLD, "select")], key.x, key.width)
        canvas.spot(key.x, 1, key.width, row, LIFT)
        canvas.center(row + 1, [Span(racer.name, racer.color, BOLD), Span(" may look. Everyone else: look away!")])


class Cards(Panel[Hand]):
    def draw(self, canvas: Canvas, subject: Hand) -> None:
        side = 1 if canvas.height < 12 else 2
        pitch = min((canvas.width - side) * 3 // 16 + 1, 2 * canvas.height)
        beside = min(canvas.width - 4 * pitch - side, 3 * canvas.height)
        left = (canvas.width - beside - 4 * pitch - side) // 2
        portrait, key = Region(left, 0, beside, 2 * canvas.height).split_horizontal(canvas.height + 1)
        draw_portrait(canvas, portrait, subject.racer)
        draw_key(canvas, key, subject.key)
        canvas.spot(key.x, key.y // 2, key.width, key.height // 2, KeySpot(subject.action))

        cards = {
            creature: Region(left + beside + side + place * pitch, 1, pitch - side, canvas.height - 2)
            for place, creature in enumerate(components.CREATURES)
        }
        for (creature, card), digit in zip(cards.items(), subject.digits, strict=True):
            canvas.fill(*card, "leaf2")
            picture, ink = largest(CREATURES[creature], card.width, 2 * card.height - 3), INKS[creature]
            if subject.wanted not in (None, creature):
                picture, ink = shadow(picture), "line" if canvas.ascii else "lit"
            draw_centered(canvas, card.x + card.width // 2, card.height + 1, picture, ink)
            canvas.center(card.bottom - 1, [Span(f"{digit} {creature.title()}", ink, BOLD)], card.x, card.width)
            canvas.spot(card.x, 0, card.width, canvas.height, Pick(creature))
        _rim(canvas, cards[subject.chosen], side, subject.racer.color)
        card = cards[subject.chosen]
        for x, glyph, end in ((card.x - 1, "◄", 0), (card.right, "►", -1)):
            if subject.chosen != components.CREATURES[end]:
                canvas.put(x, canvas.height // 2, glyph, "black", ART, subject.racer.color)
        if subject.wanted:
            arrow, card = largest(props.RIGHT_ARROWS, pitch - 2, canvas.height - 1), cards[subject.wanted]
            first = subject.wanted == components.CREATURES[0]
            x = card.right + side if first else card.x - side - arrow.width
            draw(canvas, x, canvas.height - tall(arrow) // 2, arrow.mirrored() if first else arrow, "cursor")
