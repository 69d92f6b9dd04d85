"""A line for each player: who has picked, and then who moves and why."""

from typing import NamedTuple

from engine.lizard import words
from engine.lizard.components import BEADS, Creature
from engine.lizard.events import Leaped
from engine.players import Player
from tabletop_tui.look.canvas import Canvas
from tabletop_tui.look.text import ART, BOLD, Span, glyphs, paragraph, shorten
from tabletop_tui.widgets.panel import Panel

from .. import art


class Racer(NamedTuple):
    player: Player
    position: int
    note: str = ""
    card: Creature | None = None
    leaps: tuple[Leaped, ...] = ()
    moving: bool = False


def _story(racer: Racer) -> str:
    if len(racer.leaps) == 2:
        first, bonus = racer.leaps
        counts = f"{words.creatures(first.count, first.creature)}, bonus {words.creatures(bonus.count, bonus.creature)}"
        return f"leaps {first.count} + {bonus.count}, to {bonus.to}: {counts}"
    return words.leap(racer.leaps[0]) if racer.leaps else racer.note


class Turns(Panel[tuple[Racer, ...]]):
    def draw(self, canvas: Canvas, subject: tuple[Racer, ...]) -> None:
        if canvas.height >= 6:
            width = min(40, canvas.width // len(subject))
            for place, racer in enumerate(subject):
                self._card(canvas, (canvas.width - width * len(subject)) // 2 + place * width, width, racer)
            return
        longest = min(12, max(len(glyphs(racer.player.name)) for racer in subject))
        for y, racer in enumerate(subject):
            color = racer.player.piece or "green"
            canvas.put(1, y, "►" if racer.moving else " ", "cursor", BOLD)
            canvas.fill(2, y, longest + 2, 1, color)
            canvas.put(3, y, shorten(racer.player.name, longest), "black", BOLD)
            if racer.card:
                canvas.put(longest + 5, y, racer.card, art.CREATURE_INKS[racer.card], BOLD)
            ink = "text" if racer.leaps else "dim"
            canvas.line(longest + (15 if racer.card else 5), y, [Span(_story(racer), ink, int(racer.moving))])

    def _card(self, canvas: Canvas, x: int, width: int, racer: Racer) -> None:
        color = racer.player.piece or "green"
        canvas.fill(x, 0, width, canvas.height, "panel")
        canvas.frame(x, 0, width, canvas.height, "cursor" if racer.moving else color, racer.moving)
        canvas.put(x + 2, 0, f" {shorten(racer.player.name, width - 14)} ", "black", BOLD, color)
        canvas.put(x + width - 9, 0, f" {racer.position:>2}/{BEADS} ", "text", BOLD)
        picture = art.CREATURES[racer.card or "snail"][2 if canvas.height >= 8 else 1]
        if racer.card:
            canvas.picture(x + 2, 1, picture, art.CREATURE_INKS[racer.card], "green")
        else:
            for y in range(1, picture.height + 1):
                canvas.put(x + 2, y, "░" * picture.width, "line", ART)
            canvas.center((picture.height + 1) // 2, [Span(" ? ", "text", BOLD)], x + 2, picture.width)
        left = x + picture.width + 3
        lines = paragraph(_story(racer), x + width - 1 - left, "text" if racer.leaps else "dim")[: canvas.height - 2]
        canvas.lines(left, (canvas.height - len(lines)) // 2, lines)
