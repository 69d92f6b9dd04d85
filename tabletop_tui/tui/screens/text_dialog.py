"""Dialogs in which keys are text, and the one that asks for a line of it."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from engine.game import Refusal
from tabletop_tui.tui.widgets.bars import KeyHint

from .dialog import Dialog

T = TypeVar("T")


class TextInput(Input):
    """Takes no control characters. While a page is `typing`, the terminal's own cursor is shown in it."""

    class Refused(Message):
        def __init__(self, reason: str) -> None:
            super().__init__()
            self.reason = reason

    def __init__(self, title: str, value: str, limit: int) -> None:
        super().__init__(value, restrict=r"[^\x00-\x1f\x7f-\x9f]*", max_length=limit)
        self.cursor_blink, self.border_title = False, Content(title)

    def restricted(self) -> None:
        self.post_message(self.Refused(f"That takes up to {self.max_length} characters, and no control character."))


class TypingDialog(Dialog[T], inherit_bindings=False):
    """No letter is a shortcut in it, and Escape closes it however the keys are mapped."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back")]
    typing = True

    def on_text_input_refused(self, event: TextInput.Refused) -> None:
        self.app.tell(event.reason)


class TextDialog(TypingDialog[str]):
    """The first letter typed replaces the suggestion. A Refusal from `check` keeps it open."""

    def __init__(
        self, title: str, suggestion: str, check: Callable[[str], object], limit: int = 300, advice: str = ""
    ) -> None:
        super().__init__()
        self._input, self._check, self._advice = TextInput(title, suggestion, limit), check, advice

    def body(self) -> Iterable[Widget]:
        yield self._input

    def on_mount(self) -> None:
        self.set_focus(self._input)

    def wanted(self) -> str:
        return self._advice or "Type, or keep what is suggested."

    def key_hints(self) -> Sequence[KeyHint]:
        return [("enter", "done"), ("escape", "cancel")]

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self._check(text := event.value.strip())
        except Refusal as refusal:
            self.app.tell(str(refusal))
        else:
            self.guarded(lambda: self.answer(text))
