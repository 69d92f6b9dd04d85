"""The lines at the top and bottom of every page."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from textual.geometry import Size

from tabletop_tui.storage.keys import Keymap
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph, width

from .panel import Panel

KeyHint: TypeAlias = tuple[str, str]
"""An action, a key's name, one of `_SEVERAL` or any other words; and what that does now."""
_SEVERAL = {"arrows": ("left", "up", "down", "right"), "sideways": ("left", "right"), "up or down": ("up", "down")}


def hint_label(keymap: Keymap, name: str) -> str:
    """Empty for an action that has no key."""
    if name == "arrows" and all(keymap.key(arrow) == arrow for arrow in _SEVERAL[name]):
        return "Arrows"
    if name in _SEVERAL:
        return "/".join(map(keymap.label, _SEVERAL[name]))
    return keymap.label(name) or name * (name not in keymap.keys)


class KeySpot(NamedTuple):
    """A spot whose click presses the key of that action."""

    action: str


class Header(Panel[tuple[Line, Line, Line]]):
    """The title, which gives way when there is no room; whose turn it is; and the game's progress."""

    ground = "bar"

    def draw(self, canvas: Canvas, subject: tuple[Line, Line, Line]) -> None:
        title, turn, progress = subject
        end = canvas.right(0, progress, margin=1) - 1
        x = canvas.line(1, 0, title) + 2 if 3 + width(title) + width(turn) <= end else 1
        canvas.line(x, 0, turn, end)


class Status(NamedTuple):
    text: str
    ink: str
    keys: Sequence[tuple[str, str, str]]
    """Each key's action, label and meaning. The last two, and talk, always show; others drop out for lack of room."""


class StatusBar(Panel[Status]):
    """What is wanted now, or why it was refused, over the keys that work. A long sentence borrows the keys' row.

    Textual's Footer recomposes whenever the keys change, which takes longer than a key may.
    """

    def draw(self, canvas: Canvas, subject: Status) -> None:
        lines = paragraph(subject.text, canvas.width - 1, subject.ink)
        y = canvas.height - 1
        canvas.lines(1, max(0, y - len(lines)), lines)
        if len(lines) > y:
            return
        canvas.fill(0, y, canvas.width, 1, "bar")
        hints = [(name, [Span(label, "accent", BOLD), Span(f" {does}", "dim")]) for name, label, does in subject.keys]
        kept = 2 + any(name == "talk" for name, _ in hints)
        while len(hints) > kept and sum(width(line) + 2 for _, line in hints) > canvas.width:
            del hints[-kept - 1]
        x = 1
        for action, line in hints:
            canvas.spot(x, y, width(line), 1, KeySpot(action))
            x = canvas.line(x, y, line) + 2


class TooSmall(Panel[Sequence[Size]]):
    """Takes the sizes that would do."""

    def draw(self, canvas: Canvas, subject: Sequence[Size]) -> None:
        sizes = " or ".join(f"{size.width}x{size.height}" for size in subject)
        texts = (
            f"Needs {sizes}, and this window is {canvas.width}x{canvas.height}.",
            "Press p to go on in plain mode, line by line, or enlarge the window. Your game is kept.",
            "Ctrl+C twice quits.",
        )
        lines = [line for text in texts for line in paragraph(text, canvas.width)]
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.center(y, line)
