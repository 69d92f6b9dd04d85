"""The base of the screens around the games: a title, panes of stock widgets, and arrows that go between them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from textual import events
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Button, Checkbox, DataTable, Label, OptionList

from tabletop_tui.session.choices import Entry
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.look.artwork import Painter, blank
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span
from tabletop_tui.tui.widgets.bars import Header, KeyHint
from tabletop_tui.tui.widgets.menu import Choices, Menu
from tabletop_tui.tui.widgets.panel import Panel

from .dialog import Dialog, MenuDialog
from .page import Page

T = TypeVar("T")

_ARROWS = ("up", "down", "left", "right")
_STYLES = Path(__file__).parents[1].joinpath("screens.tcss").read_text("utf-8")


class EntryButton(Button):
    """An entry that is unavailable is dimmed, and says why when it is pressed."""

    def __init__(self, entry: Entry, *, compact: bool = False, id: str | None = None) -> None:
        super().__init__("", compact=compact, id=id)
        self.active_effect_duration = 0  # The effect would repaint for a fifth of a second, and swallow a next press.
        self.styles.line_pad = 0  # Style sheets refuse a zero.
        self.show(entry)

    def show(self, entry: Entry) -> None:
        self.entry = entry
        self.label = Content(f"({entry.label})" if entry.unavailable else entry.label)
        self.set_class(bool(entry.unavailable), "-unavailable")


class Illustration(Panel[Painter]):
    """A picture, which the page draws anew whenever it has been given another painter."""

    def __init__(self, painter: Painter = blank, ground: str = "ground", id: str | None = None) -> None:
        super().__init__(id=id)
        self.painter, self.ground = painter, ground

    def draw(self, canvas: Canvas, painter: Painter) -> None:
        painter(canvas)


class PictureButton(Panel[Entry, Painter, bool], can_focus=True):
    """A picture in a frame, with the entry's label under it."""

    ground = "panel"

    def __init__(self, entry: Entry, painter: Painter) -> None:
        super().__init__()
        self.entry, self.painter = entry, painter

    def draw(self, canvas: Canvas, entry: Entry, painter: Painter, focused: bool) -> None:
        canvas.inset(1, 1, canvas.width - 2, canvas.height - 2, painter)
        canvas.frame(0, 0, canvas.width, canvas.height, "accent" if focused else "line", heavy=focused)
        label = f" {entry.label} "
        canvas.center(canvas.height - 1, [Span(label, "ground", BOLD, "select") if focused else Span(label)])
        canvas.spot(0, 0, canvas.width, canvas.height, entry)


def pane(title: str, *children: Widget, id: str | None = None) -> Vertical:
    frame = Vertical(*children, classes="pane", id=id)
    frame.border_title = title
    return frame


def _distance(here: Region, there: Region, arrow: str) -> tuple[int, int] | None:
    """How far an arrow would have to go, if it points there at all, and then how far out of line that is."""
    if arrow in ("up", "down"):
        ahead = there.y - here.bottom if arrow == "down" else here.y - there.bottom
        aside = max(0, there.x - here.right + 1, here.x - there.right + 1)
        return (2 * ahead + 2 * aside, abs(there.x - here.x)) if ahead >= 0 else None
    ahead = there.x - here.right if arrow == "right" else here.x - there.right
    aside = max(0, there.y - here.bottom + 1, here.y - there.bottom + 1)
    return (ahead + 8 * aside, abs(there.y - here.y)) if ahead >= 0 else None


def _move_cursor(widget: Widget, step: int) -> bool:
    """Returns whether it is a list with a row to go to."""
    if isinstance(widget, DataTable) and 0 <= widget.cursor_row + step < widget.row_count:
        widget.move_cursor(row=widget.cursor_row + step)
    elif isinstance(widget, OptionList) and 0 <= (widget.highlighted or 0) + step < widget.option_count:
        widget.highlighted = (widget.highlighted or 0) + step
    else:
        return False
    return True


class FullPage(Page[T]):
    """`panes` gives its widgets. A container of class `panes` lays its children side by side, and stacks them in a
    narrow window. One of class `pane` has a frame. The status line shows the focused widget's tooltip.
    """

    def __init__(self, title: str, note: Line = ()) -> None:
        """`note` stands at the right of the title."""
        super().__init__()
        self.heading, self.note = title, note
        self.numbered: Sequence[Widget] = ()
        """The buttons that the digits press, from 1."""
        self._header = Header()
        self.switches: dict[str, Checkbox] = {}
        self._switch_handlers: dict[Checkbox, Callable[[bool], object]] = {}

    def panes(self) -> Iterable[Widget]:
        raise NotImplementedError

    def title_bar(self) -> Widget:
        return self._header

    def body(self) -> Iterable[Widget]:
        # A game does without this style sheet. As a `CSS_PATH`, it would make Textual parse all the others again.
        self.app.stylesheet.add_source(_STYLES, ("screens.tcss", ""))
        return [self.title_bar(), *self.panes()] if self.heading else self.panes()

    def present(self) -> None:
        self.put(self._header, [], [Span(self.heading, "accent", BOLD)], self.note)
        for widget in self.walk_children():
            if isinstance(widget, Illustration):
                self.put(widget, widget.painter)
            elif isinstance(widget, PictureButton):
                self.put(widget, widget.entry, widget.painter, widget is self.focused)

    def wanted(self) -> str:
        if isinstance(self.focused, EntryButton | PictureButton):
            return self.focused.entry.detail
        return str(self.focused.tooltip) if self.focused and self.focused.tooltip else super().wanted()

    def key_hints(self) -> Sequence[KeyHint]:
        return [("arrows", "choose"), ("select", "do it")]

    def action_menu(self) -> None:
        entries = [Entry("Stay"), *self.app.club.menu_entries(), Entry("Quit", does=self.action_quit, shortcut="menu")]
        self.ask(MenuDialog(Choices("Menu", entries, guarded=True)), self.follow)

    def switch(self, key: str, title: str, meaning: str, on: bool, change: Callable[[bool], object]) -> list[Widget]:
        """A checkbox, and its meaning to stand under it."""
        checkbox = self.switches[key] = Checkbox(Content(title), on, compact=True, tooltip=meaning)
        self._switch_handlers[checkbox] = change
        return [checkbox, Label(meaning, markup=False, classes="meaning")]

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self.app.attempt(partial(self._switch_handlers[event.checkbox], event.value))

    # Entries

    def follow(self, entry: Entry) -> None:
        """A button's further entries open in a dialog. Those of a menu open in the menu."""
        if entry.unavailable:
            self.app.tell(entry.unavailable)
        elif isinstance(self.focused, Menu):
            super().follow(entry)
        elif entry.children:
            self.ask(MenuDialog(self.submenu(entry)), self.follow)
        elif entry.does:
            entry.does()

    def offer(self, title: str, entries: Sequence[Entry]) -> None:
        """Opens a list in a dialog, and follows the entry that is chosen."""
        self.ask(MenuDialog(Choices(title, entries)), self.follow)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if isinstance(event.button, EntryButton):
            self.app.attempt(partial(self.follow, event.button.entry))

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, Entry):
            self.follow(meaning)

    # Keys. They are read here, ahead of each widget's own bindings, so that a remapping holds for all.

    def on_key(self, event: events.Key) -> None:
        action, focused = self.app.action_of(event), self.focused
        if not focused:
            return
        if isinstance(focused, Menu) and (action not in ("left", "right") or len(focused.stack) > 1):
            return
        if action in _ARROWS:
            event.stop()
            self.go(focused, action)
        elif action == "select":
            event.stop()
            self.press(focused)
        elif button := dict(zip(DIGITS, self.numbered, strict=False)).get(action or ""):
            self.set_focus(button)
            self.press(button)
        elif event.key in ("tab", "shift+tab") and not action:
            self.focus_next() if event.key == "tab" else self.focus_previous()

    def go(self, focused: Widget, arrow: str) -> None:
        """Along the focused list, or else to the next widget."""
        if arrow not in ("up", "down") or not _move_cursor(focused, 1 if arrow == "down" else -1):
            self.set_focus(self.neighbor(focused, arrow))

    def neighbor(self, widget: Widget, arrow: str) -> Widget:
        """The nearest that way, or else the widget itself."""
        distances = {each: _distance(widget.region, each.region, arrow) for each in self.focus_chain if each.region}
        ahead = {each: distance for each, distance in distances.items() if distance}
        return min(ahead, key=ahead.__getitem__, default=widget)

    def press(self, widget: Widget) -> None:
        if isinstance(widget, Button):
            widget.press()
        elif isinstance(widget, Checkbox):
            widget.toggle()
        elif isinstance(widget, OptionList):
            widget.action_select()
        elif isinstance(widget, DataTable):
            widget.action_select_cursor()
        elif isinstance(widget, PictureButton):
            self.app.attempt(partial(self.follow, widget.entry))


class FullDialog(FullPage[T], Dialog[T]):
    """A full screen that opens over a page with `ask`, and leads back to it."""

    fills_window = True

    def __init__(self, title: str, note: Line = ()) -> None:
        super().__init__(title, note)
        self.back_button = EntryButton(Entry("◄ Back", does=self.action_back), compact=True, id="back")

    def title_bar(self) -> Widget:
        return Horizontal(self.back_button, super().title_bar(), id="title")

    def key_hints(self) -> Sequence[KeyHint]:
        # In a narrow window the keys are buttons, and the title has this one already.
        return [*super().key_hints(), *([] if self.app.narrow else [("back", "back")])]

    def neighbor(self, widget: Widget, arrow: str) -> Widget:
        """However long a list is, Left leads from it to the way back."""
        nearest = super().neighbor(widget, arrow)
        return self.back_button if arrow == "left" and nearest is widget else nearest


class PictureChoice(FullDialog[Entry]):
    """Answers with one of a few entries, each of which is shown by its picture."""

    def __init__(self, title: str, pictures: Sequence[tuple[Entry, Painter]]) -> None:
        super().__init__(title)
        self._buttons = self.numbered = [
            PictureButton(replace(entry, label=f"{self.app.keymap.label(digit)} {entry.label}"), painter)
            for digit, (entry, painter) in zip(DIGITS, pictures, strict=False)
        ]

    def panes(self) -> Iterable[Widget]:
        yield Container(*self._buttons, classes="quarters" if len(self._buttons) > 2 else "panes")

    def on_mount(self) -> None:
        self.set_focus(max(self._buttons, key=lambda button: button.entry.default))

    def follow(self, entry: Entry) -> None:
        self.guarded(partial(self.answer, entry), quick=True)
