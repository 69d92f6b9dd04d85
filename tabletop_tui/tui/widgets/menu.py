"""The one menu: an OptionList that walks a tree of entries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual
from textual.widgets import OptionList

from tabletop_tui.session.choices import Entry, start_of
from tabletop_tui.storage.keys import DIGITS, Keymap
from tabletop_tui.tui.bindings import bind, key_of
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.roles import role_of, role_strips
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph


@dataclass(eq=False)
class Choices:
    """One list of a menu."""

    title: str
    source: Sequence[Entry] | Callable[[], Sequence[Entry]] = ()
    """With a function it stays open after a choice, and is made anew. With no entries it only tells something."""
    question: str | Callable[[int], Sequence[Line]] = ""
    """What stands above the entries. A function is given the number of columns."""
    closable: bool = True
    guarded: bool = False
    """Whether a choice here is an answer, which a held or doubled key must not give."""
    caption: Callable[[Entry], Line] | None = None
    index: int | None = None
    entries: Sequence[Entry] = field(init=False, default=())
    asked_by: str = field(init=False, default="")
    """For a question, the key that opened it."""

    def as_question(self, no: int, key: str, keymap: Keymap) -> None:
        """Makes sure that the key which opened it cannot also answer yes. `no` is the index of the safe answer."""
        assert not callable(self.source)
        self.source, self.asked_by = [replace(entry, shortcut="") for entry in self.source], key
        if keymap.action(key) == "select":
            self.index = no

    @property
    def sticky(self) -> bool:
        return callable(self.source) or not self.closable

    def preface(self, columns: int) -> Sequence[Line]:
        if callable(self.question):
            return self.question(columns)
        return [*paragraph(self.question, columns), []] if self.question else []


class Drawing(Visual):
    """An option that is drawn on a canvas, when it comes into view."""

    def __init__(self, draw: Callable[[Canvas], object], rows: Callable[[int], int] = lambda _: 1) -> None:
        self._draw, self._rows = draw, rows

    def get_height(self, rules: Any, width: int) -> int:
        return self._rows(width)

    def get_optimal_width(self, rules: Any, container_width: int) -> int:
        return container_width

    def render_strips(self, width: int, height: int | None, style: Style, options: Any) -> list[Strip]:
        ground, _ = role_of(style.rich_style.bgcolor, "panel")
        canvas = Canvas(width, self._rows(width), ground)
        self._draw(canvas)
        return role_strips(canvas)


def draw_row(canvas: Canvas, title: Line, note: Line = (), detail: Line = ()) -> None:
    """An option of a list of things. `note` stands at the right, and `detail` on a second row if there is one."""

    def inked(line: Line) -> Line:
        return [span._replace(ink="ground") for span in line] if canvas.ground == "select" else line

    if canvas.ground in ("select", "lit"):
        canvas.line(0, 0, inked([Span("►", "accent")]))
    end = canvas.right(0, inked(note), margin=1)
    canvas.line(2, 0, inked(title), end - 1)
    canvas.line(2, 1, inked(detail))


def _preface(choices: Choices) -> Drawing:
    lines = cache(choices.preface)
    return Drawing(lambda canvas: canvas.lines(1, 0, lines(canvas.width - 2)), lambda width: len(lines(width - 2)))


class Menu(OptionList, inherit_bindings=False):
    """Shows the last of a stack of lists, and is hidden while there is none."""

    BINDINGS = bind("page_up", "page_down", "select", "back", left="back", right="open")
    BINDINGS += bind(up="cursor_up", down="cursor_down", home="first", end="last")

    highlighted: reactive[int | None] = reactive(None, repaint=False)

    @dataclass
    class Chosen(Message):
        entry: Entry

    class Closed(Message):
        """The player has backed out of its first list."""

    def __init__(
        self, keymap: Callable[[], Keymap], caption: Callable[[Entry], Line], suggests: Callable[[Entry], bool]
    ) -> None:
        super().__init__()
        self.stack: list[Choices] = []
        self.auto_links = self.display = False
        self._keymap, self._caption, self._suggests = keymap, caption, suggests

    @property
    def top(self) -> Choices | None:
        return self.stack[-1] if self.stack else None

    @property
    def entry(self) -> Entry | None:
        """The one under the cursor."""
        return self.top.entries[self.top.index or 0] if self.top and self.top.entries else None

    # The stack

    def open(self, choices: Choices) -> None:
        self.stack.append(choices)
        self.reload()

    def close(self, keep: Callable[[Choices], bool] = lambda _: False) -> None:
        """From the top down, as far as one to keep."""
        while self.stack and not keep(self.stack[-1]):
            self.stack.pop()
        self.reload()

    def back(self) -> None:
        if self.top and self.top.closable:
            self.stack.pop()
            self.reload()
            if not self.stack:
                self.post_message(self.Closed())

    def reload(self) -> None:
        """Shows the top list anew. Nothing of a closed one remains."""
        top = self.top
        self.display = bool(top)
        self.border_title = Content(top.title) if top and top.title else None
        if not top:
            self.set_options([])
            self._hold_focus(False)
            return
        top.entries = entries = top.source() if callable(top.source) else top.source
        if top.index is None:
            start = next(filter(self._suggests, entries), start_of(entries)) if entries else None
            top.index = entries.index(start) if start else 0
        top.index = min(top.index, len(entries) - 1)
        rows = (Drawing(partial(self._draw_entry, top, at)) for at in range(len(entries)))
        scrolled = self.scroll_y
        self.set_options([_preface(top), *rows]).disable_option_at_index(0)
        self.scroll_y = scrolled
        self.highlighted = top.index + 1 if entries else None
        self.refresh()
        self._hold_focus(bool(entries))

    def reword(self) -> None:
        """Shows the question anew, in as many rows as before. That spares the page a layout."""
        if self.top:
            self.replace_option_prompt_at_index(0, _preface(self.top))

    def _hold_focus(self, wanted: bool) -> None:
        """At once: the next key may come before a frame has shown or hidden it."""
        if self.is_attached and self.is_running and wanted != (self.screen.focused is self):
            self.screen.set_focus(self if wanted else None, scroll_visible=False)

    def _draw_entry(self, choices: Choices, at: int, canvas: Canvas) -> None:
        entry, keymap, chosen = choices.entries[at], self._keymap(), canvas.ground == "select"
        caption = (choices.caption or self._caption)(entry)
        if entry.unavailable:  # The brackets say it where dim text looks like any other.
            caption = [Span(f"({entry.label})", "dim")]
        if chosen:  # Pieces keep their fill. Words drop their tint, which would not show on the bar.
            caption = [s if s.ground or s.weight >= ART else Span(s.text, "ground", BOLD) for s in caption]
        ink = "ground" if chosen else "dim"
        canvas.put(0, 0, "►" if chosen else "*" if self._suggests(entry) else " ", "ground" if chosen else "accent")
        canvas.put(1, 0, keymap.label(str(at + 1))[:1] if at < 9 else "", ink)
        key = keymap.label(entry.shortcut) if entry.shortcut in keymap.keys else ""
        note = key or ("»" if entry.children else "")
        canvas.line(3, 0, caption, canvas.right(0, [Span(f" {note}" if note else "", ink)], 1))

    def watch_highlighted(self, old: int | None, highlighted: int | None) -> None:  # type: ignore[override]
        if self.top and highlighted:
            self.top.index = highlighted - 1
            for index in (old, highlighted) if old else ():  # Textual would redraw every row.
                self.refresh_line(self.virtual_size.height - self.option_count + index)
            if self.max_scroll_y:
                if highlighted == 1:  # The question above the first entry comes into view with it.
                    self.scroll_to(y=0, animate=False, force=True)
                self.scroll_to_highlight()
        self._count()

    def on_resize(self) -> None:
        self.call_later(self._refit)  # After the list has measured its rows anew.

    def _refit(self) -> None:
        self.scroll_to_highlight()
        self._count()

    def _count(self) -> None:
        place = f"{self.highlighted} of {self.option_count - 1}" if self.max_scroll_y and self.highlighted else None
        if place != self.border_subtitle:
            self.border_subtitle = place

    def watch_has_focus(self, _has_focus: bool) -> None:
        """It looks the same either way, so there is nothing to restyle."""

    # Choosing

    def action_select(self) -> None:
        if entry := self.entry:
            self.post_message(self.Chosen(entry))

    def action_open(self) -> None:
        if self.entry and self.entry.children:
            self.action_select()

    def action_back(self) -> None:
        self.back()

    def on_click(self, event: events.Click) -> None:
        event.stop()

    def on_key(self, event: events.Key) -> None:
        """A color's letter, an entry's own key or a row's number. Where several fit, it goes to the next of them."""
        key = key_of(event)
        action, entries = self._keymap().action(key), self.top.entries if self.top else ()
        if action in ("up", "down", "left", "right", "select", "back"):
            return
        named = [at for at, entry in enumerate(entries) if len(key) == 1 and key in entry.letters]
        named = named or [at for at, entry in enumerate(entries) if entry.shortcut and entry.shortcut == action][:1]
        if action in DIGITS and not named:
            event.stop()
            named = [at for at in range(min(9, len(entries))) if str(at + 1) == action]
        if named and self.top and event.key == self.top.asked_by and not entries[named[0]].goes_back:
            event.stop()
            why = f"That key asked the question. Answer with the arrows and {self._keymap().label('select')}."
            self.post_message(self.Chosen(replace(entries[named[0]], unavailable=why)))
        elif named:
            event.stop()
            self.highlighted = 1 + next((at for at in named if at >= (self.highlighted or 0)), named[0])
            if len(named) == 1:
                self.action_select()
