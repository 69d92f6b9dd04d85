"""The lines at the top and bottom of every page."""

from collections.abc import Sequence
from typing import TypeAlias

from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph, width

from .panel import Panel

KeyHint: TypeAlias = tuple[str, str]
"""An action, or "arrows", and what it does now."""


class Header(Panel[tuple[Line, Line, Line]]):
    """The title, which gives way when there is no room; whose turn it is; and the game's progress."""

    ground = "bar"

    def draw(self, canvas: Canvas, subject: tuple[Line, Line, Line]) -> None:
        title, turn, progress = subject
        end = canvas.right(0, progress, margin=1) - 1
        x = canvas.line(1, 0, title) + 2 if 3 + width(title) + width(turn) <= end else 1
        canvas.line(x, 0, turn, end)


class StatusLine(Panel[tuple[str, str]]):
    """What is wanted now, or why something was refused. It grows rather than cut a sentence."""

    def draw(self, canvas: Canvas, subject: tuple[str, str]) -> None:
        text, ink = subject
        canvas.lines(1, 0, paragraph(text, canvas.width - 1, ink))


class KeyLine(Panel[Sequence[tuple[str, str, str]]]):
    """Takes each key's action, label and meaning. The last two always show; others drop out for lack of room."""

    ground = "bar"

    def draw(self, canvas: Canvas, subject: Sequence[tuple[str, str, str]]) -> None:
        hints = [(action, [Span(label, "accent", BOLD), Span(f" {does}", "dim")]) for action, label, does in subject]
        while len(hints) > 2 and sum(width(line) + 2 for _, line in hints) > canvas.width:
            del hints[-3]
        x = 1
        for action, line in hints:
            canvas.spot(x, 0, width(line), 1, Press(action))
            x = canvas.line(x, 0, line) + 2


class TooSmall(Panel[tuple[int, int]]):
    def draw(self, canvas: Canvas, subject: tuple[int, int]) -> None:
        size = f"{canvas.width}x{canvas.height}"
        needed = f"{subject[0]}x{subject[1]}"
        text = f"Needs {needed}, and this window is {size}. Enlarge it: your game is kept. Ctrl+C twice quits."
        lines = paragraph(text, canvas.width)
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.center(y, line)
