"""A modal for long text: the help, the log, the tableaus."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Region

from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import Line, Span

from .bars import KeyHint
from .modal import Modal

_WIDEST = 100


class Chapter(NamedTuple):
    title: str
    length: int
    item: Callable[[int, int], Sequence[Line]]
    """The lines of one item, for so many columns. Only those in view are asked for, however long the chapter."""


def chapter(title: str, lines: Sequence[Line]) -> Chapter:
    return Chapter(title, len(lines), lambda index, _: [lines[index]])


class Reader(Modal):
    def __init__(self, chapters: Callable[[int], Sequence[Chapter]], top: int = 0) -> None:
        """`chapters` is given the number of columns."""
        super().__init__()
        self._chapters_for, self._top, self._at = chapters, top, 0
        self._chapters: Sequence[Chapter] = ()
        self._columns = 0

    def wanted_size(self, room: Region) -> tuple[int, int]:
        width = min(room.width, _WIDEST)
        if self._columns != width - 4:
            self._columns = width - 4
            self._chapters = self._chapters_for(self._columns)
        return width, room.height

    def subject(self) -> object:
        return self._at, self._top

    def _last_top(self, chapter: Chapter, rows: int) -> int:
        top = chapter.length
        while top and (rows := rows - len(chapter.item(top - 1, self._columns))) >= 0:
            top -= 1
        return top

    def paint(self, canvas: Canvas) -> None:
        chapter, rows = self._chapters[self._at], canvas.height - 2
        last_top = self._last_top(chapter, rows)
        self._top = max(0, min(self._top, last_top))
        lines: list[Line] = []
        for index in range(self._top, min(chapter.length, self._top + rows)):
            lines += chapter.item(index, self._columns)
        canvas.lines(2, 1, lines[:rows], canvas.width - 1)
        self.entitle(canvas, chapter.title)
        if len(self._chapters) > 1:
            x = canvas.right(0, [Span(f" ◄ {self._at + 1} of {len(self._chapters)} ► ", "dim")], 2)
            canvas.spot(x, 0, 4, 1, Press("left"))
            canvas.spot(canvas.width - 6, 0, 4, 1, Press("right"))
        if more := " ▲" * bool(self._top) + " ▼" * (self._top < last_top):
            canvas.right(canvas.height - 1, [Span(f" more{more} ", "dim")], 2)

    def wanted(self) -> str:
        following = self._chapters[self._at + 1 :][:1]
        return f"Next: {following[0].title}." if following else ""

    def key_hints(self) -> Sequence[KeyHint]:
        return [("arrows", "scroll and turn the page" if len(self._chapters) > 1 else "scroll"), ("select", "close")]

    def press(self, press: Press) -> bool:
        page = max(1, self.area.height - 4)
        length = self._chapters[self._at].length
        steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "home": -length, "end": length}
        if len(self._chapters) == 1:
            steps |= {"left": -page, "right": page}
        if press.action in steps:
            self._top += steps[press.action]
        elif press.action in ("left", "right"):
            self._at, self._top = (self._at + (1 if press.action == "right" else -1)) % len(self._chapters), 0
        elif press.action in ("select", "back", "help", "log"):
            self.page.close(self)
        return press.action != "menu"
