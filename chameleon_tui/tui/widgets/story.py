"""The foot of the side: a lesson, or what the others did, over the club's talk or the latest of the log."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from chameleon_tui.recap import tellings
from chameleon_tui.tui import art
from chameleon_tui.tui.scene import Situation
from engine.chameleon.events import TurnBegan
from engine.chameleon.words import describe
from engine.words import Phrase
from tabletop_tui.session.seat import Coach
from tabletop_tui.storage.keys import Keymap
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, glyphs, paragraph
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.panel import Panel

_LOG_ROWS = 3
_MOST_SENTENCES = 30
_PRIMER = {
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


def coach_lines(coach: Coach[Any], columns: int) -> list[Line]:
    if coach.done:  # Its verdict heads the list of what comes next, which always has the room.
        return []
    return [*paragraph(coach.say, columns), *paragraph(coach.task, columns, "accent", BOLD)]


class Story(Panel[Situation, Keymap, int, Sequence[Line]]):
    def draw(self, canvas: Canvas, situation: Situation, keymap: Keymap, covered: int, talk: Sequence[Line]) -> None:
        """So many rows at the bottom are `covered` by a menu."""
        margin = 1 if self.ground == "panel" else 0
        tell = partial(self._tell, situation, keymap, covered, talk)
        canvas.inset(margin, 0, canvas.width - 2 * margin, canvas.height, tell)

    def _tell(self, situation: Situation, keymap: Keymap, covered: int, talk: Sequence[Line], canvas: Canvas) -> None:
        view, recap, coach = situation.view, situation.recap, situation.coach
        rows, gap = canvas.height - covered, 1 if canvas.height > 12 else 0
        y = self._coach(canvas, coach, rows) if coach else self._recap(canvas, situation, keymap, rows)
        y += gap if y else 0
        if recap and view.round == 1 and not (view.ending or covered):
            if rows - y > len(_PRIMER):
                y = self._primer(canvas, keymap, y) + gap
            elif not recap.begun and len(brief := paragraph(_BRIEF_PRIMER, canvas.width)) <= rows - y:
                y = canvas.lines(0, y, brief)
        # Until the turn is under way its only news is the new bug, which is in the recap too.
        all_recapped = recap and recap.turns and not (recap.begun or view.scare)
        if talk and rows - y >= _LOG_ROWS:
            canvas.heading("Talk", y=y)
            canvas.spot(0, y, canvas.width, rows - y, KeySpot("talk"))
            lines = [line for said in talk for line in art.flowed(said, canvas.width)]
            canvas.lines(0, y + 1, lines[y + 1 - rows :])
        elif situation.log and not (coach or all_recapped) and rows - y >= _LOG_ROWS:
            self._log(canvas, situation, y, rows - y)

    def _log(self, canvas: Canvas, situation: Situation, y: int, rows: int) -> None:
        """Earlier turns are dim. Under a recap, which they would only repeat, they are left out."""
        canvas.heading("Log", y=y)
        canvas.spot(0, y, canvas.width, rows, KeySpot("log"))
        lines: list[Line] = []
        ink = "text"
        for event in reversed(situation.log[-_MOST_SENTENCES:]):
            begins_turn = isinstance(event, TurnBegan)
            more = paragraph(describe(event, situation.now.names), canvas.width, "accent" if begins_turn else ink)
            if (lines and len(lines) + len(more) >= rows) or (ink == "dim" and situation.recap):
                break
            lines[:0] = more
            ink = "dim" if begins_turn else ink
        canvas.lines(0, y + 1, lines)

    def _primer(self, canvas: Canvas, keymap: Keymap, y: int) -> int:
        canvas.heading("A turn", [Span("●", "accent", BOLD), Span(" costs an action", "dim")], y)
        for row, (action, does) in enumerate(_PRIMER.items(), y + 1):
            canvas.spot(0, row, canvas.width, 1, KeySpot(action))
            cost = " " if action == "eat" else "●"
            canvas.line(1, row, [Span(f"{cost} {keymap.label(action)} ", "accent", BOLD), Span(does)])
        return y + 1 + len(_PRIMER)

    def _banner(self, canvas: Canvas, title: str) -> None:
        canvas.fill(0, 0, canvas.width, 1, "select")
        canvas.line(1, 0, [Span(title, "ground", BOLD)])

    def _coach(self, canvas: Canvas, coach: Coach[Any], rows: int) -> int:
        """Above a menu, whichever part fits whole. A lesson's task is on the status line too, and a puzzle's is not."""
        self._banner(canvas, coach.title)
        say, task = paragraph(coach.say, canvas.width), paragraph(coach.task, canvas.width, "accent", BOLD)
        forms = (coach_lines(coach, canvas.width), say if coach.move else task)
        return canvas.lines(0, 1, next((lines for lines in forms if len(lines) < rows), task))

    def _recap(self, canvas: Canvas, situation: Situation, keymap: Keymap, rows: int) -> int:
        """Once the turn is under way, it stays only where the log has room too."""
        recap, view, names = situation.recap, situation.view, situation.now.names
        if not recap or (recap.begun and not recap.turns):
            return 0
        room = rows - 1 - (_LOG_ROWS if recap.begun else 0)
        for telling in tellings(recap, view, names):
            lines = [line for said in telling for line in _flowed(said, canvas.width)]
            if len(lines) <= room:
                break
        key = keymap.label("again")
        again = f"{key}: again" if key and recap.turns else ""
        if not recap.begun:
            title = f"{names[view.active]}'s {'last chance' if view.ending else 'turn'}"
            self._banner(canvas, title)
            if len(glyphs(title + again)) + 3 < canvas.width:
                canvas.right(0, [Span(again, "ground")], 1)
            if again and len(lines) < room:
                lines.append([Span("Marks: + new  × eaten  ↑ went", "dim")])
        elif lines and len(lines) <= room:
            canvas.heading("Since your last turn", [Span(again, "dim")] if again else ())
        else:
            return 0
        canvas.spot(0, 0, canvas.width, 1 + len(lines), KeySpot("again"))
        return canvas.lines(0, 1, lines)
