"""The lines at the top and bottom of every page."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from textual.geometry import Size

from tabletop_tui.storage.keys import Keymap
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, PLAIN, RIM, Line, Span, paragraph, prose, width, wrap

from .panel import Panel

KeyHint: TypeAlias = tuple[str, str]
"""An action, a key's name, one of `_SEVERAL` or any other words; and what that does now."""
_SEVERAL = {"arrows": ("left", "up", "down", "right"), "sideways": ("left", "right"), "up or down": ("up", "down")}
_ON_BUTTONS = {"pageup": "▲", "pagedown": "▼"}
"""Signs in place of the names of keys that a phone does not have."""
_MOST_ROWS = 5


def hint_label(keymap: Keymap, name: str) -> str:
    """Empty for an action that has no key."""
    if name == "arrows" and all(keymap.key(arrow) == arrow for arrow in _SEVERAL[name]):
        return "Arrows"
    if name in _SEVERAL:
        return "/".join(map(keymap.label, _SEVERAL[name]))
    return keymap.label(name) or ("" if name in keymap.keys else name)


class KeySpot(NamedTuple):
    """A spot whose click presses the key of that action."""

    action: str


class Header(Panel[Line, Line, Line]):
    """The title, which gives way when there is no room; whose turn it is; and the game's progress."""

    ground = "bar"

    def draw(self, canvas: Canvas, title: Line, turn: Line, progress: Line) -> None:
        end = canvas.right(0, progress, margin=1) - 1
        x = canvas.line(1, 0, title) + 2 if 3 + width(title) + width(turn) <= end else 1
        canvas.line(x, 0, turn, end)


class Status(NamedTuple):
    text: str
    ink: str
    keys: Sequence[tuple[str, str, str]]
    """Each key's action, label and meaning. The last two, and talk, always show; others drop out for lack of room."""
    narrow: bool = False
    """In a narrow window the keys are buttons, since there may be no keyboard. They take two rows if need be."""

    def rows(self, columns: int) -> int:
        sentence = len(wrap(self.text, columns - 1))
        if self.narrow:
            return max(3, min(_MOST_ROWS, sentence) + len(self.key_rows(columns)))
        return max(2, min(_MOST_ROWS, sentence))

    def key_rows(self, columns: int) -> list[list[tuple[str, Line]]]:
        return _key_rows(tuple(self.keys), self.narrow, columns)


@lru_cache(maxsize=64)
def _key_rows(keys: Sequence[tuple[str, str, str]], narrow: bool, columns: int) -> list[list[tuple[str, Line]]]:
    """Kept, since a cursor key changes the sentence and not the keys."""
    # No tap stands for several keys.
    hints = [
        (name, _hint(name, label, does, narrow)) for name, label, does in keys if not (narrow and name in _SEVERAL)
    ]
    kept = 3 if any(action == "talk" for action, _ in hints) else 2
    while len(rows := _flowed(hints, columns)) > (2 if narrow else 1) and len(hints) > kept:
        del hints[-kept - 1]
    return rows[-2:] if narrow else [hints]


def _hint(name: str, label: str, does: str, narrow: bool) -> Line:
    if narrow:
        words = Span(_ON_BUTTONS.get(name, label), "accent", BOLD, "lit"), Span(f" {does}", "text", PLAIN, "lit")
        return [Span("▐", "lit", RIM), *words, Span("▌", "lit", RIM)]
    return [Span(" "), Span(label, "accent", BOLD), Span(f" {does}", "dim"), Span(" ")]


def _flowed(hints: Sequence[tuple[str, Line]], columns: int) -> list[list[tuple[str, Line]]]:
    rows: list[list[tuple[str, Line]]] = [[]]
    for hint in hints:
        if sum(width(line) for _, line in [*rows[-1], hint]) > columns:
            rows.append([])
        rows[-1].append(hint)
    return rows


class StatusBar(Panel[Status]):
    """What is wanted now, or why it was refused, over the keys that work. A click on a key presses it.

    In a wide window a long sentence borrows the keys' row. Textual's Footer recomposes whenever the keys change, which
    takes longer than a key may.
    """

    def draw(self, canvas: Canvas, subject: Status) -> None:
        lines, rows = paragraph(subject.text, canvas.width - 1, subject.ink), subject.key_rows(canvas.width)
        top = canvas.height - len(rows)
        canvas.lines(1, max(0, top - len(lines)), lines)
        if len(lines) > top and not subject.narrow:
            return
        for y, row in enumerate(rows, top):
            canvas.fill(0, y, canvas.width, 1, "ground" if subject.narrow else "bar")
            x = 0
            for action, line in row:
                canvas.spot(x, y, width(line), 1, KeySpot(action))
                x = canvas.line(x, y, line)


class TooSmall(Panel[Sequence[Size]]):
    def draw(self, canvas: Canvas, enough: Sequence[Size]) -> None:
        sizes = " or ".join(f"{size.width}x{size.height}" for size in enough)
        texts = (
            f"Needs {sizes}, and this window is {canvas.width}x{canvas.height}.",
            "Press p to go on in plain mode, line by line, or enlarge the window. Your game is kept.",
            "On a phone, put the keyboard away." if canvas.width >= min(size.width for size in enough) else "",
            "Ctrl+C twice quits.",
        )
        lines = prose(texts, canvas.width)
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.center(y, line)
