"""A menu."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph

from .bars import KeyHint
from .modal import Modal

_PAGE = 10


class Choice(Modal):
    """With a function for its entries it is sticky, and shows them anew after each choice."""

    columns = 46

    def __init__(
        self,
        title: str,
        entries: Sequence[Entry] | Callable[[], Sequence[Entry]],
        question: str = "",
        docked: bool = False,
        closable: bool = True,
    ) -> None:
        super().__init__()
        self.title, self.question, self.docked, self.closable = title, question, docked, closable
        self.sticky = callable(entries) or not closable
        self._source = entries if callable(entries) else lambda: entries
        self.entries = self._source()
        self.index = 0
        self._top = 0

    @property
    def entry(self) -> Entry:
        return self.entries[self.index]

    def reload(self) -> None:
        self.entries = self._source()
        self.index = min(self.index, len(self.entries) - 1)

    def caption(self, entry: Entry) -> Line:
        return self.page.caption(entry)

    def preface(self, columns: int) -> list[Line]:
        return [*paragraph(self.question, columns), []] if self.question else []

    def wanted_size(self, room: Region) -> tuple[int, int]:
        width = min(room.width, room.width if self.docked else self.columns)
        return width, 2 + len(self.preface(width - 4)) + len(self.entries)

    def subject(self) -> object:
        return self.index, self.entries, self.page.suggested, self.page.tabletop.keymap

    def paint(self, canvas: Canvas) -> None:
        self.entitle(canvas, self.title)
        top = canvas.lines(2, 1, self.preface(canvas.width - 4), canvas.width - 2)
        rows = max(1, canvas.height - 1 - top)
        self._top = max(self.index - rows + 1, min(self._top, self.index, len(self.entries) - rows), 0)
        for y, index in enumerate(range(self._top, min(len(self.entries), self._top + rows)), top):
            self._paint_entry(canvas, y, index)
        if len(self.entries) > rows:
            more = "▲" * bool(self._top) + "▼" * (self._top + rows < len(self.entries))
            canvas.right(canvas.height - 1, [Span(f" {self.index + 1} of {len(self.entries)} {more} ", "dim")], 2)

    def _paint_entry(self, canvas: Canvas, y: int, index: int) -> None:
        entry, chosen = self.entries[index], index == self.index
        caption = self.caption(entry)
        if chosen:
            canvas.fill(1, y, canvas.width - 2, 1, "select")
            # Pieces keep their fill. Words drop their tint, which would not show on the bar.
            caption = [
                span if span.ground or span.weight >= ART else Span(span.text, "ground", BOLD) for span in caption
            ]
        ink = "ground" if chosen else "dim"
        canvas.put(1, y, "►" if chosen else "*" if self.page.suggests(entry) else " ", "ground" if chosen else "accent")
        key = self.page.tabletop.keymap.label(entry.shortcut) if entry.shortcut else ""
        end = canvas.right(y, [Span(f" {key}" if key else " »" * bool(entry.children), ink)], 2)
        canvas.line(3, y, caption, end)
        canvas.spot(1, y, canvas.width - 2, 1, entry)

    def wanted(self) -> str:
        return self.page.detail(self.entry)

    def key_hints(self) -> Sequence[KeyHint]:
        return [("arrows", "choose"), ("select", "do it"), *[("back", "back")] * self.closable]

    def press(self, press: Press) -> bool:
        last = len(self.entries) - 1
        jumps = {
            "home": 0,
            "end": last,
            "page_up": max(0, self.index - _PAGE),
            "page_down": min(last, self.index + _PAGE),
        }
        if press.action in ("up", "down"):
            self.index = (self.index + (1 if press.action == "down" else -1)) % len(self.entries)
        elif press.action in jumps:
            self.index = jumps[press.action]
        elif press.action == "select" or (press.action == "right" and self.entry.children):
            self.page.follow(self.entry)
        elif press.action in ("back", "left"):
            if self.closable:
                self.page.close(self)
        elif shortcut := [entry for entry in self.entries if entry.shortcut and entry.shortcut == press.action]:
            self.page.follow(shortcut[0])
        else:
            return press.action == "right"
        return True

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, Entry) and meaning in self.entries:
            self.index = self.entries.index(meaning)
            self.page.follow(meaning)
