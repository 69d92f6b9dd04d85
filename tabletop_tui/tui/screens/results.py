"""The results: the podium, how each score came about, and what next."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.containers import Container, Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Label

from engine.words import count
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.look.artwork import Painter
from tabletop_tui.tui.look.roles import styled
from tabletop_tui.tui.look.text import BOLD, Span, tags
from tabletop_tui.tui.widgets.game_table import GameTable, Position
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.scores import FittedTable, Placed, draw_podium

from .full_page import FullDialog, Illustration, pane


class Results(FullDialog[Entry]):
    def __init__(
        self,
        seat: Seat,
        entries: Callable[[], Sequence[Entry]],
        table: GameTable,
        pieces: Sequence[Painter],
        parts: dict[str, Sequence[int]],
    ) -> None:
        """`table` shows the last position, where there is room. `parts` are the rows of the score pad."""
        now = self._now = seat.now
        assert now.result
        super().__init__(f"{now.verdict}!", [Span("Game over", "dim")])
        self._ending, self._parts, self._scores = now.coach.say if now.coach else seat.ending, parts, now.result.scores
        self._ranked = sorted(range(len(now.names)), key=now.result.places.__getitem__)
        placed = [
            Placed(now.names[at], pieces[at], now.result.places[at], count(score, "point"))
            for at, score in ((at, self._scores[at]) for at in self._ranked)
        ]
        self._podium = Illustration(partial(draw_podium, placed, confetti=True), "panel")
        self._pad = FittedTable(id="score-pad", cursor=False)
        self._table, self._columns = table, 0
        self.menu.stack = [Choices("What next?", entries, guarded=True)]

    def panes(self) -> Iterable[Widget]:
        story = Label(f"{self._ending} {self._now.series_score}".strip(), markup=False, id="ending")
        yield Horizontal(self._table, Vertical(self._podium, classes="pane"), id="finish")
        yield Container(pane("Scores", self._pad, story, id="scores"), self.menu, classes="panes", id="outcome")

    def present(self) -> None:
        super().present()
        self.put(self._table, Position(self._now.view, self._now.players))
        if self._columns != self.app.size.width:
            self._columns = self.app.size.width
            self._fill_pad()

    def _fill_pad(self) -> None:
        room = (self._columns if self.app.narrow else self._columns * 3 // 5) - 15
        names = tags(self._now.names, room // len(self._ranked) - 1)
        rows = [
            [label, *(f"{points[at]:+}" if points[at] else "0" for at in self._ranked)]
            for label, points in self._parts.items()
        ]
        totals = ["Total", *(str(self._scores[at]) for at in self._ranked)]
        total = [styled([Span(cell, "accent", BOLD)]) for cell in totals]
        self._pad.fill(["", *(names[at] for at in self._ranked)], [*rows, total])

    def action_back(self) -> None:
        self.guarded(self.answer)
