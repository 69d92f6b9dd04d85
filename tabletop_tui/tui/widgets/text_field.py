"""A modal that asks for a line of text."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from engine.game import Refusal
from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span, width

from .bars import KeyHint
from .modal import Modal


class TextField(Modal):
    """The first letter typed replaces the suggestion. A Refusal from `then` keeps the field open."""

    typing = True

    def __init__(self, title: str, suggestion: str, then: Callable[[str], object], limit: int = 300) -> None:
        super().__init__()
        self._title, self._text, self._then, self._limit = title, suggestion, then, limit
        self._untouched = True

    def wanted_size(self, room: Region) -> tuple[int, int]:
        return min(self._limit, 30) * 2 + 8, 5

    def subject(self) -> object:
        return self._text, self._untouched

    def paint(self, canvas: Canvas) -> None:
        self.entitle(canvas, self._title)
        text = self._text
        while width([Span(text)]) > canvas.width - 6:
            text = text[1:]
        x = canvas.put(2, 2, text, "ground" if self._untouched else "text", BOLD, "select" if self._untouched else None)
        canvas.put(x, 2, "_", "cursor", BOLD)

    def wanted(self) -> str:
        return "Type, or keep what is suggested."

    def key_hints(self) -> Sequence[KeyHint]:
        return [("Enter", "done"), ("Esc", "cancel")]

    def press(self, press: Press) -> bool:
        if press.key == "enter":
            self._then(self._text.strip())
            self.page.close(self)
        elif press.key == "escape":
            self.page.close(self)
        elif press.key == "backspace":
            self._text, self._untouched = self._text[:-1], False
        elif press.text:
            typed = press.text.strip() if press.key == "paste" else press.text
            text = typed if self._untouched else self._text + typed
            if len(text) > self._limit:
                raise Refusal(f"That is longer than {self._limit} characters.")
            if any(letter < " " or "\x7f" <= letter <= "\x9f" for letter in typed):
                raise Refusal("That holds a line break or another control character.")
            self._text, self._untouched = text, False
        elif press.key in ("right", "end"):
            self._untouched = False
        return True
