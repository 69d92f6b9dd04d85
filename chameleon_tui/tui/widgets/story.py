"""The foot of the side: a lesson, or what the others did, over the latest of the log."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from chameleon_tui.tui import art
from engine.words import Phrase
from tabletop_tui.session.seat import Coach
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, glyphs, paragraph
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.panel import Panel

_LOG_ROWS = 3


@lru_cache(maxsize=64)
def _flowed(said: Phrase, columns: int) -> Sequence[Line]:
    """Kept, since a recap is the same after each move of a turn."""
    return art.flowed(art.pictured(said, in_words=True), columns)


class Told(NamedTuple):
    log: Sequence[tuple[str, str]]
    """Sentences with their inks, the newest last."""
    coach: Coach[Any] | None = None
    turn: str = ""
    """`Ana's turn`, until Ana has begun it."""
    recaps: Sequence[Sequence[Phrase]] = ()
    """Ways to tell the recap, the fullest first."""
    key: str = ""
    """The one that plays the others' turns again."""


class Story(Panel[Told]):
    def draw(self, canvas: Canvas, subject: Told) -> None:
        y = self._coach(canvas, subject.coach) if subject.coach else self._recap(canvas, subject)
        y += y > 0 and canvas.height > 12
        if canvas.height - y < _LOG_ROWS or not subject.log:
            return
        canvas.heading("Log", y=y)
        canvas.spot(0, y, canvas.width, canvas.height - y, KeySpot("log"))
        lines: list[Line] = []
        for sentence, ink in reversed(subject.log):
            more = paragraph(sentence, canvas.width, ink)
            if lines and y + len(lines) + len(more) >= canvas.height:
                break
            lines[:0] = more
        canvas.lines(0, y + 1, lines)

    def _banner(self, canvas: Canvas, title: str) -> None:
        canvas.fill(0, 0, canvas.width, 1, "select")
        canvas.line(1, 0, [Span(title, "ground", BOLD)])

    def _coach(self, canvas: Canvas, coach: Coach[Any]) -> int:
        self._banner(canvas, coach.title)
        task = paragraph(coach.task, canvas.width, "accent", BOLD)
        return canvas.lines(0, 1, [*paragraph(coach.say, canvas.width), *task])

    def _recap(self, canvas: Canvas, told: Told) -> int:
        """Once the turn is under way, it stays only where the log has room too."""
        room = canvas.height - 1 - _LOG_ROWS * (not told.turn)
        lines: list[Line] = []
        for recap in told.recaps:
            lines = [line for said in recap for line in _flowed(said, canvas.width)]
            if len(lines) <= room:
                break
        again = f"{told.key}: again" if told.key else ""
        if told.turn:
            self._banner(canvas, told.turn)
            if len(glyphs(told.turn + again)) + 3 < canvas.width:
                canvas.right(0, [Span(again, "ground")], 1)
        elif lines and len(lines) <= room:
            canvas.heading("Since your last turn", [Span(again, "dim")] if again else ())
        else:
            return 0
        if told.turn and told.key and len(lines) < room:
            lines.append([Span("Marks: + new  × eaten  ↑ went", "dim")])
        canvas.spot(0, 0, canvas.width, 1 + len(lines), KeySpot("again"))
        return canvas.lines(0, 1, lines)
