"""The latest events, and the tutorial's coach, who takes their place."""

from collections.abc import Sequence
from typing import Any

from tabletop_tui.session.seat import Coach
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph

from .panel import Panel


class Log(Panel[Sequence[tuple[str, str]]]):
    """Takes sentences with their inks, the newest last."""

    def draw(self, canvas: Canvas, subject: Sequence[tuple[str, str]]) -> None:
        canvas.heading("Log")
        lines: list[Line] = []
        for sentence, ink in reversed(subject):
            more = paragraph(sentence, canvas.width, ink)
            if lines and len(lines) + len(more) >= canvas.height:
                break
            lines[:0] = more
        canvas.lines(0, 1, lines)


def coach_lines(coach: Coach[Any], columns: int) -> list[Line]:
    return [*paragraph(coach.say, columns), *paragraph(coach.task, columns, "accent", BOLD)]


class CoachCard(Panel[Coach[Any] | None]):
    ground = "panel"

    def draw(self, canvas: Canvas, subject: Coach[Any] | None) -> None:
        if subject:
            canvas.frame(0, 0, canvas.width, canvas.height, "accent")
            canvas.line(2, 0, [Span(f" {subject.title} ", "accent", BOLD)], canvas.width - 1)
            canvas.lines(1 if canvas.width < 40 else 2, 1, coach_lines(subject, self.columns(canvas.width)))

    @staticmethod
    def columns(width: int) -> int:
        return width - (2 if width < 40 else 4)
