"""The foot of the side: a lesson, or what the others did, over the club's talk or the latest of the log."""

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
PRIMER = {
    "move": "Move; other colors flee",
    "snake": "Push a snake out of the way",
    "color": "Change color to match a bug",
    "wait": "Wait for new bugs to come",
    "eat": "Eat a bug that you match",
}
"""What each action's key does, for the first round. All but the last cost an action."""
_BRIEF_PRIMER = "Choose a marked space to walk there. Each ● costs an action, and ☆ is a meal."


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
    primer: Sequence[tuple[str, str]] = ()
    """Its actions, each with its key."""
    covered: int = 0
    """The rows at the bottom that lie under a menu."""
    talk: Sequence[Line] = ()


def coach_lines(coach: Coach[Any], columns: int) -> list[Line]:
    if coach.done:  # Its verdict heads the list of what comes next, which always has the room.
        return []
    return [*paragraph(coach.say, columns), *paragraph(coach.task, columns, "accent", BOLD)]


class Story(Panel[Told]):
    def draw(self, canvas: Canvas, subject: Told) -> None:
        margin = 1 if self.ground == "panel" else 0
        canvas.inset(margin, 0, canvas.width - 2 * margin, canvas.height, lambda part: self._tell(part, subject))

    def _tell(self, canvas: Canvas, subject: Told) -> None:
        rows, gap = canvas.height - subject.covered, 1 if canvas.height > 12 else 0
        y = self._coach(canvas, subject.coach, rows) if subject.coach else self._recap(canvas, subject, rows)
        y += gap if y else 0
        if subject.primer and not subject.covered:
            if rows - y > len(PRIMER):
                y = self._primer(canvas, subject.primer, y) + gap
            elif subject.turn and len(brief := paragraph(_BRIEF_PRIMER, canvas.width)) <= rows - y:
                y = canvas.lines(0, y, brief)
        if subject.talk and rows - y >= _LOG_ROWS:
            canvas.heading("Talk", y=y)
            canvas.spot(0, y, canvas.width, rows - y, KeySpot("talk"))
            lines = [line for said in subject.talk for line in art.flowed(said, canvas.width)]
            canvas.lines(0, y + 1, lines[y + 1 - rows :])
        elif subject.log and rows - y >= _LOG_ROWS:
            self._log(canvas, subject.log, y, rows - y)

    def _log(self, canvas: Canvas, log: Sequence[tuple[str, str]], y: int, rows: int) -> None:
        canvas.heading("Log", y=y)
        canvas.spot(0, y, canvas.width, rows, KeySpot("log"))
        lines: list[Line] = []
        for sentence, ink in reversed(log):
            more = paragraph(sentence, canvas.width, ink)
            if lines and len(lines) + len(more) >= rows:
                break
            lines[:0] = more
        canvas.lines(0, y + 1, lines)

    def _primer(self, canvas: Canvas, keys: Sequence[tuple[str, str]], y: int) -> int:
        canvas.heading("A turn", [Span("●", "accent", BOLD), Span(" costs an action", "dim")], y)
        for row, (action, key) in enumerate(keys, y + 1):
            canvas.spot(0, row, canvas.width, 1, KeySpot(action))
            cost = " " if action == "eat" else "●"
            canvas.line(1, row, [Span(f"{cost} {key} ", "accent", BOLD), Span(PRIMER[action])])
        return y + 1 + len(keys)

    def _banner(self, canvas: Canvas, title: str) -> None:
        canvas.fill(0, 0, canvas.width, 1, "select")
        canvas.line(1, 0, [Span(title, "ground", BOLD)])

    def _coach(self, canvas: Canvas, coach: Coach[Any], rows: int) -> int:
        """Above a menu, whichever part fits whole. A lesson's task is on the status line too, and a puzzle's is not."""
        self._banner(canvas, coach.title)
        say, task = paragraph(coach.say, canvas.width), paragraph(coach.task, canvas.width, "accent", BOLD)
        forms = (coach_lines(coach, canvas.width), say if coach.move else task)
        return canvas.lines(0, 1, next((lines for lines in forms if len(lines) < rows), task))

    def _recap(self, canvas: Canvas, told: Told, rows: int) -> int:
        """Once the turn is under way, it stays only where the log has room too."""
        room = rows - 1 if told.turn else rows - 1 - _LOG_ROWS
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
