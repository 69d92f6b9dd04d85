"""A place for each player: who has picked, and then their card and how far it takes them."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.lizard import words
from engine.lizard.components import BEADS, Creature
from engine.lizard.events import Leaped
from engine.players import Player
from lizard_tui.tui import art
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph, tags
from tabletop_tui.tui.widgets.panel import Panel


class Racer(NamedTuple):
    player: Player
    position: int
    note: str = ""
    card: Creature | None = None
    leaps: tuple[Leaped, ...] = ()
    moving: bool = False


def _story(racer: Racer, columns: int, rows: int) -> Iterator[Line]:
    if not racer.leaps:
        yield from paragraph(racer.note, columns, "dim")
    for leap in racer.leaps:
        beads = abs(leap.to - leap.start)
        tiles = words.creatures(leap.count, leap.creature).replace("no ", "0 ")
        outcome = "stays" if not beads else f"back {beads}" if leap.kind == "sad" else f"leaps {leap.count}"
        if leap.kind != "bonus" or rows > 3:
            yield [Span(tiles, art.CREATURE_INKS[leap.creature])]
        if leap.kind == "bonus":
            outcome = f"bonus: +{leap.count}"
        yield [Span(outcome, "warn" if leap.kind == "sad" else "text", BOLD)]


class Turns(Panel[tuple[Racer, ...]]):
    def draw(self, canvas: Canvas, subject: tuple[Racer, ...]) -> None:
        framed = canvas.height >= 6
        width = min(40 if framed else 24, canvas.width // len(subject))
        names = tags([racer.player.name for racer in subject], width - (14 if framed else 4))
        for place, (racer, name) in enumerate(zip(subject, names, strict=True)):
            x = (canvas.width - width * len(subject)) // 2 + place * width
            color = racer.player.piece or "green"
            if framed:
                canvas.fill(x, 0, width, canvas.height, "panel")
                canvas.frame(x, 0, width, canvas.height, "cursor" if racer.moving else color, racer.moving)
                canvas.put(x + width - 9, 0, f" {racer.position:>2}/{BEADS} ", "text", BOLD)
            left = x + 2 * framed
            end = canvas.put(left, 0, f" {name} ", "black", BOLD, color)
            canvas.put(end, 0, "◄" * racer.moving, "cursor", BOLD)
            self._card(canvas, left, x + width - framed, racer)

    def _card(self, canvas: Canvas, x: int, limit: int, racer: Racer) -> None:
        size = 0 if canvas.height < 6 else 1 if canvas.height < 8 else 2
        picture = art.CREATURES[racer.card or "snail"][size]
        if racer.card:
            canvas.picture(x, 1, picture, art.CREATURE_INKS[racer.card], "green")
        else:
            for y in range(1, picture.height + 1):
                canvas.put(x, y, "░" * picture.width, "line", ART)
            canvas.center((picture.height + 1) // 2, [Span(" ? ", "text", BOLD)], x, picture.width)
        x += picture.width + 1
        lines = list(_story(racer, limit - x, picture.height))
        canvas.lines(x, 1 + (picture.height - len(lines)) // 2, lines, limit)
