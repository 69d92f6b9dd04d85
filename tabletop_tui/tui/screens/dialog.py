"""Modal screens, which leave the page in view and are typed by their answer: a list, or a line of text."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Self, TypeVar, cast

from rich.segment import Segment
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices

from .page import Page

T = TypeVar("T")


class Dialog(Page[T], ModalScreen[T], inherit_bindings=False):
    """Its answer is None if it is cancelled."""

    BINDINGS = bind("back") + bind("help", "menu", does="page('{}')")

    dims = True
    """Whether what lies behind it is dimmed. A prompt that speaks of the board leaves that as it is."""
    fills_window = False

    def __init__(self, content: Widget | None = None, region: Callable[[], Region] | None = None) -> None:
        """Without `content` it shows its menu. Either lies in the middle, unless it is given a `region`."""
        super().__init__()
        self._content, self._region_of, self._laid_over = content or self.menu, region, Region()
        self._behind: dict[int, Strip] = {}
        """The rows of the screen below, each kept until it changes."""
        self._withdrawn = False

    def body(self) -> Iterable[Widget]:
        yield self._content

    def present(self) -> None:
        if self._region_of:
            self.lay_over(self._region_of())

    def lay_over(self, region: Region) -> None:
        if region != self._laid_over:
            self._laid_over, styles = region, self.children[0].styles
            self.styles.align = ("left", "top")
            styles.margin, styles.offset, styles.width, styles.height = 0, region.offset, region.width, region.height

    def answer(self, answer: T | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)

    def withdraw(self) -> None:
        """Closes it unanswered: now, or as soon as what lies over it has closed."""
        self._withdrawn = True
        self.answer()

    def on_screen_resume(self) -> None:
        if self._withdrawn:
            self.answer()

    def action_back(self) -> None:
        self.answer()

    def on_menu_closed(self) -> None:
        self.answer()

    async def action_page(self, action: str) -> None:
        await self.app.run_action(action, self.app.page)

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if not (layout or regions):
            self._behind.clear()
        for y in {y for region in regions for y in region.line_range}:
            self._behind.pop(y, None)
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The nearest screen that fills the window, without any dialog between it and this one."""
        stack = cast("list[Page[Any]]", self.app.screen_stack)
        page = next(each for each in reversed(stack) if each.fills_window)
        if self.fills_window or page.outer_size != self.outer_size:
            return super().render_lines(crop)
        width = self.outer_size.width
        if stale := {y for y in crop.line_range if y not in self._behind or self._behind[y].cell_length != width}:
            for y, strip in page.composited(stale).items():
                self._behind[y] = self._dimmed(strip) if self.dims else strip
        return [self._behind[y].crop(crop.x, crop.right) for y in crop.line_range]

    def _dimmed(self, strip: Strip) -> Strip:
        return Strip([Segment(text, self.app.palette.dimmed(style)) for text, style, _ in strip], strip.cell_length)


class MenuDialog(Dialog[Entry]):
    """Answers with the entry that was chosen. While its first list is sticky, it carries out entries itself."""

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self.menu.stack = [choices]

    def follow(self, entry: Entry) -> None:
        if entry.children or entry.goes_back or self.menu.stack[0].sticky:
            super().follow(entry)
        else:
            self.guarded(lambda: self.answer(entry))

    def clicked(self, meaning: object) -> None:
        if self.menu.top and not self.menu.top.sticky:
            self.menu.back()


class TextInput(Input):
    """Takes no control characters. While the app is `typing`, the terminal's own cursor is shown in it."""

    def __init__(self, title: str, value: str, limit: int) -> None:
        super().__init__(value, restrict=r"[^\x00-\x1f\x7f-\x9f]*", max_length=limit)
        self.cursor_blink, self.border_title = False, Content(title)

    def restricted(self) -> None:
        self.notify(f"That takes up to {self.max_length} characters, and no control character.")


class TypingDialog(Dialog[T], inherit_bindings=False):
    """No letter is a shortcut in it, and Escape closes it however the keys are mapped."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back")]
    DEFAULT_CLASSES = "-typing"


class TextDialog(TypingDialog[str]):
    """The first letter typed replaces the suggestion. A Refusal from `check` keeps it open."""

    AUTO_FOCUS = "TextInput"

    def __init__(
        self, title: str, suggestion: str, check: Callable[[str], object], limit: int = 300, advice: str = ""
    ) -> None:
        super().__init__(TextInput(title, suggestion, limit))
        self._check, self._advice = check, advice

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
