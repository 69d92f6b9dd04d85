"""A hand of achievements: open for a lone player, and face down on a shared screen."""

from typing import NamedTuple

from chameleon_tui.tui import art
from engine.chameleon.cards import Achievement
from engine.chameleon.words import card_effect
from engine.words import count
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph, width
from tabletop_tui.tui.widgets.panel import Panel

from .spots import Card


class Held(NamedTuple):
    name: str
    size: int
    cards: tuple[tuple[Achievement, bool], ...] = ()
    """Each with whether it can be played now. None are given while they lie face down."""
    key: str = ""
    more_to_draw: bool = True
    ending: bool = False
    """Whether the turns are over, so that no card can come."""


def card_title(card: Achievement, playable: bool) -> Line:
    colors = art.snake(card.colors[0]) if card.kind == "hide" else art.packed(card.colors)
    title = f"{card.kind.title()} " if colors else card.kind.title()
    name = Span(title, "text", BOLD) if playable else Span(title, "dim")
    return [Span("•", "accent", BOLD), name, *colors] if playable else [name, *colors]


def _brief(card: Achievement) -> str:
    return {
        "hide": f"{card.points}pt for sharing its space",
        "gather": f"{card.points}pt for these on one neighbor",
        "wild": "any bug from the supply",
        "move bug": "any bug, one space",
        "extra action": "one more this turn",
        "sneak": "move onto any snake",
    }[card.kind]


class Hand(Panel[Held]):
    def draw(self, canvas: Canvas, subject: Held) -> None:
        note = [Span(subject.key, "accent", BOLD), Span(" opens", "dim")] if subject.size and subject.key else []
        canvas.heading(f"{subject.name}'s cards", note)
        canvas.spot(0, 0, canvas.width, canvas.height, Card(None))
        roomy = canvas.height >= 6
        if not subject.size and subject.ending:
            canvas.put(1, 1, "None.", "dim")
        elif not subject.size:
            canvas.put(1, 1, "Objectives bring cards." if subject.more_to_draw else "None, and none to draw.", "dim")
        elif not subject.cards:
            self._backs(canvas, subject.size)
        elif roomy and subject.size * 18 <= canvas.width:
            self._faces(canvas, subject)
        elif subject.size < canvas.height and canvas.width >= 40:
            for y, (card, playable) in enumerate(subject.cards, 1):
                canvas.line(1, y, [*card_title(card, playable), Span(f"  {_brief(card)}", "dim")])
                canvas.spot(0, y, canvas.width, 1, Card(card))
        else:
            self._titles(canvas, subject)

    def _backs(self, canvas: Canvas, size: int) -> None:
        shown = min(size, (canvas.width - 20) // 3)
        canvas.line(1, 1, [Span("░░ " * shown, "line", ART), Span(f"{count(size, 'card')}, face down", "dim")])

    def _faces(self, canvas: Canvas, held: Held) -> None:
        across = min(28, canvas.width // held.size)
        for place, (card, playable) in enumerate(held.cards):
            x = place * across
            canvas.spot(x, 1, across, canvas.height - 1, Card(card))
            canvas.fill(x, 1, across, canvas.height - 1, "panel")
            canvas.frame(x, 1, across, canvas.height - 1, "accent" if playable else "line")
            canvas.line(x + 1, 1, [Span(" "), *card_title(card, playable), Span(" ")], x + across - 1)
            effect = paragraph(card_effect(card), across - 2, "dim")
            if len(effect) > canvas.height - 3:
                effect = paragraph(_brief(card), across - 2, "dim")
            canvas.lines(x + 1, 2, effect[: canvas.height - 3])

    def _titles(self, canvas: Canvas, held: Held) -> None:
        x, y = 1, 1
        for shown, (card, playable) in enumerate(held.cards):
            title, last_row = card_title(card, playable), y == canvas.height - 1
            spare = 4 if last_row and shown < held.size - 1 else 0
            if x + width(title) + spare > canvas.width:
                if last_row:
                    canvas.put(x, y, f"+{held.size - shown}", "dim")
                    return
                x, y = 1, y + 1
            canvas.spot(x, y, width(title), 1, Card(card))
            x = canvas.line(x, y, title) + 2
