"""The decks, for a player who counts cards."""

from collections.abc import Sequence
from typing import NamedTuple

from chameleon_tui.tui import art
from engine.chameleon import counting
from engine.chameleon.cards import ColorCard
from engine.chameleon.events import Event
from engine.chameleon.view import View
from engine.words import count
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, joined
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.panel import Panel

_LABEL_COLUMNS = 9


class Counted(NamedTuple):
    odds: counting.Odds
    discards: tuple[ColorCard, ...]
    played: Sequence[str]
    to_draw: int
    """The size of the achievement deck."""

    @classmethod
    def of(cls, view: View, log: Sequence[Event]) -> "Counted":
        discards = tuple(sorted(view.color_discards))
        played = [f"{each.played} {each.kind}" for each in counting.achievements(view, log) if each.played]
        return cls(counting.look_odds(view), discards, played, view.cards_to_draw)

    def lines(self, columns: int) -> list[Line]:
        chances = ([*art.letters([color]), Span(f"{number}")] for color, number in self.odds.keepable.items())
        rows = {
            "A look": [*joined(chances), Span(f"  of {count(self.odds.cards, 'card')}", "dim")],
            "Discards": joined(map(art.letters, self.discards)) or [Span("none")],
            "Played": [Span(", ".join(self.played) or "none"), Span(f"; {self.to_draw} left to draw", "dim")],
        }
        return [
            [Span(("" if at else label).ljust(_LABEL_COLUMNS), "text", BOLD), *line]
            for label, row in rows.items()
            for at, line in enumerate(art.flowed(row, columns - _LABEL_COLUMNS))
        ]


class Decks(Panel[Counted]):
    def draw(self, canvas: Canvas, subject: Counted) -> None:
        canvas.heading("Decks")
        canvas.spot(0, 0, canvas.width, canvas.height, KeySpot("tableaus"))
        if canvas.lines(1, 1, subject.lines(canvas.width - 1)) > canvas.height:
            canvas.right(canvas.height - 1, [Span(" …", "dim")])
