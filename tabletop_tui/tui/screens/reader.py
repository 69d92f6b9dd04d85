"""A dialog for long text: the help, the log, the tableaus."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.roles import role_strip
from tabletop_tui.tui.look.text import Line
from tabletop_tui.tui.widgets.bars import KeyHint

from .dialog import Dialog


class Chapter(NamedTuple):
    title: str
    lines: Callable[[int], Sequence[Line]]
    """Is given the number of columns, when the chapter is turned to."""


class ChapterView(ScrollView, inherit_css=False, inherit_bindings=False):
    def __init__(self, chapter: Chapter, at_end: bool) -> None:
        super().__init__()
        self._chapter, self._at_end = chapter, at_end
        self._lines: Sequence[Line] = []

    def show(self, chapter: Chapter, at_end: bool = False) -> None:
        self._chapter, self._at_end = chapter, at_end
        self._lines = chapter.lines(self.size.width)
        self.virtual_size = Size(self.size.width, len(self._lines))
        self.go_to(len(self._lines) * at_end)
        self.refresh()

    def on_resize(self) -> None:
        if self.size.width != self.virtual_size.width:
            self.show(self._chapter, self._at_end)

    def on_click(self, event: events.Click) -> None:
        event.stop()

    def go_to(self, y: float) -> None:
        self.scroll_to(y=y, animate=False, force=True)
        more = " ▲" * (self.scroll_y > 0) + " ▼" * (self.scroll_y < self.max_scroll_y)
        if (subtitle := f"more{more}" if more else None) != self.border_subtitle:
            self.border_subtitle = subtitle

    def render_line(self, y: int) -> Strip:
        canvas, at = Canvas(self.size.width, 1, "panel"), y + self.scroll_offset.y
        canvas.lines(0, 0, self._lines[at : at + 1])
        return role_strip(canvas.rows[0])


class Reader(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind("up", "lines(-1)"), bind("down", "lines(1)"), bind("left", "turn(-1)"), bind("right", "turn(1)")),
        *(bind("page_up", "pages(-1)"), bind("page_down", "pages(1)")),
        *(bind("home", "lines(-1_000_000)"), bind("end", "lines(1_000_000)")),
        *(bind(action, "back") for action in ("select", "help", "log")),
    ]

    def __init__(self, chapters: Sequence[Chapter], from_end: bool = False) -> None:
        super().__init__()
        self._chapters, self._at = chapters, len(chapters) - 1 if from_end else 0
        self._view = ChapterView(chapters[self._at], from_end)
        self._entitle()

    def body(self) -> Iterable[Widget]:
        yield self._view

    def _entitle(self) -> None:
        place = f" ({self._at + 1} of {len(self._chapters)})" * (len(self._chapters) > 1)
        self._view.border_title = Content(self._chapters[self._at].title + place)

    def wanted(self) -> str:
        following = self._chapters[self._at + 1 :][:1]
        return f"Next: {following[0].title}." if following else ""

    def key_hints(self) -> Sequence[KeyHint]:
        turning = [("left", "page before"), ("right", "next page")] * (len(self._chapters) > 1)
        return [("select", "close"), ("arrows", "scroll"), *turning]

    def action_lines(self, lines: int) -> None:
        self._view.go_to(self._view.scroll_y + lines)

    def action_pages(self, pages: int) -> None:
        self.action_lines(pages * max(1, self._view.size.height - 2))

    def action_turn(self, step: int) -> None:
        if len(self._chapters) == 1:
            self.action_pages(step)
            return
        self._at = (self._at + step) % len(self._chapters)
        self._entitle()
        self._view.show(self._chapters[self._at])

    def clicked(self, meaning: object) -> None:
        self.answer()
