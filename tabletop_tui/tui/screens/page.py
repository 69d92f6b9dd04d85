"""The base of every screen: its status bar, the following of a menu's entries, and what it asks of the app."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from textual import events
from textual.message import Message
from textual.screen import Screen
from textual.scroll_view import ScrollView
from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.base_app import SMALLEST_UPRIGHT, SMALLEST_WIDE, BaseApp
from tabletop_tui.tui.bindings import bind, key_event, key_of
from tabletop_tui.tui.look.text import Line, Span
from tabletop_tui.tui.terminal.patches import PatchedScreen
from tabletop_tui.tui.widgets.bars import KeyHint, KeySpot, Status, StatusBar, TooSmall, hint_label
from tabletop_tui.tui.widgets.menu import Choices, Menu
from tabletop_tui.tui.widgets.panel import Panel, Subject

T = TypeVar("T")
A = TypeVar("A")


class WayBack(NamedTuple):
    """The game that a replay, a review or a turn being tried was opened from."""

    seat: Seat
    label: str


@dataclass
class ShowGame(Message):
    seat: Seat
    way_back: WayBack | None = None


@dataclass
class LeaveGame(Message):
    """Back to the start screen, or to whatever started the app."""

    quit: bool = False


class Page(PatchedScreen[T]):
    """It is redrawn after every key, click and answer, so a handler only changes what `present` shows.

    An action, or whatever goes through `app.attempt`, may raise a Refusal for the status line.
    """

    BINDINGS = bind("help", "menu")

    app: BaseApp
    fills_window = True

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(lambda: self.app.keymap, self.caption, self.suggests)
        """For `body` to place, on a page that has one."""
        self.ended = False
        self._status_bar = StatusBar()
        self._too_small: TooSmall | None = None
        self._drawable = False

    # What a page adds

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def present(self) -> None:
        """Shows each panel its subject, with `put`."""

    def wanted(self) -> str:
        """For the status line."""
        return self.menu.entry.detail if self.menu.entry else ""

    def key_hints(self) -> Sequence[KeyHint]:
        top = self.menu.top
        if not top:
            return []
        return [("arrows", "choose"), ("select", "do it"), *([("back", "back")] if top.closable else [])]

    def caption(self, entry: Entry) -> Line:
        return [Span(entry.label)]

    def suggests(self, entry: Entry) -> bool:
        return False

    def clicked(self, meaning: object) -> None:
        """A click outside the menu, with the meaning of the spot, if it has one."""

    def dragged(self, start: object, meaning: object) -> None:
        self.clicked(meaning)

    def make(self, move: Any) -> None:
        raise NotImplementedError

    def action_menu(self) -> None:
        raise NotImplementedError

    def action_quit(self) -> None:
        self.app.exit()

    def action_interrupt(self) -> None:
        """Ctrl+C opens the menu, and a second one quits."""
        if self.app.guard.press.again:
            self.guarded(self.action_quit, quick=True)
        else:
            self.action_menu()

    def end(self) -> None:
        """When another page takes its place."""
        self.ended = True

    # Drawing

    def compose(self) -> Iterable[Widget]:
        return [*self.body(), self._status_bar]

    def on_mount(self) -> None:
        self._drawable = True
        self.screen_layout_refresh_signal.subscribe(self, self._laid_out)
        self.menu.reload()
        self.watch(self.app, "revision", self.redraw, init=False)
        self.redraw()

    def on_unmount(self) -> None:
        self.end()

    def on_screen_resume(self) -> None:
        self.app.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def put(self, panel: Panel[*Subject], *subject: *Subject) -> None:
        panel.show(self.app.palette, *subject)

    def redraw(self) -> None:
        if self.ended or not (self._drawable and self in self.app.screen_stack):
            return
        app = self.app
        if app.cramped and not self._too_small:
            self._too_small = TooSmall()
            self.mount(self._too_small)
        if self._too_small:
            self._too_small.display = app.cramped
            self.put(self._too_small, (SMALLEST_WIDE, SMALLEST_UPRIGHT))
        self.present()
        # A dialog has a status bar of its own, which lies over this one.
        if self.is_active or self._status_bar.outer_size.height > 2:
            text = (app.notice or self.wanted()) if self.is_active else ""
            status = Status(text, app.notice_ink if app.notice else "text", self._labeled_keys(), app.narrow)
            self._status_bar.styles.height = status.rows(app.size.width)
            self.put(self._status_bar, status)

    @property
    def _scrolls(self) -> bool:
        return isinstance(self.focused, ScrollView) and self.focused.max_scroll_y > 0

    def _laid_out(self, _: object) -> None:
        if self.app.narrow:  # Only now is it known whether the focused list scrolls.
            self.redraw()

    def _labeled_keys(self) -> list[tuple[str, str, str]]:
        keymap = self.app.keymap
        always = [*self.app.club.key_hints(), ("help", "help"), ("menu", "menu")]
        # A phone has no wheel and no arrows, and a scrollbar is too thin for a finger.
        paging = [("pageup", "up"), ("pagedown", "down")] if self.app.narrow and self._scrolls else []
        hints = [*paging, *self.key_hints(), *([] if self.has_class("-typing") else always)]
        return [(name, label, does) for name, does in hints if (label := hint_label(keymap, name))]

    # Menus

    def guarded(self, act: Callable[[], object], quick: bool = False) -> None:
        """For what cannot be taken back: a held or doubled key does not do it."""
        self.app.guard.protect(act, quick)

    def ask(self, dialog: Screen[A], then: Callable[[A], object] | None = None) -> None:
        """Opens a dialog, and hands on its answer if it gets one."""
        app = self.app

        def answered(answer: A | None) -> None:
            if then and answer is not None and not self.ended:
                app.attempt(partial(then, answer))

        app.open_dialog(dialog, answered)

    def open_game(self, open_seat: Callable[[], Seat]) -> None:
        """Shows a game, once it has been opened in the background."""
        self.app.in_background(open_seat, lambda seat: self.app.post_message(ShowGame(seat)))

    def submenu(self, entry: Entry) -> Choices:
        choices = Choices(entry.label, entry.children, entry.question, guarded=bool(entry.question))
        if entry.asks_yes_or_no or (entry.question and entry.children[0].goes_back):
            choices.as_question(1 if entry.asks_yes_or_no else 0, self.app.guard.press.key, self.app.keymap)
        return choices

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        event.stop()
        if event.entry.unavailable:
            self.app.attempt(partial(self.app.tell, event.entry.unavailable))
            return
        follow, top = partial(self.follow, event.entry), self.menu.top
        self.app.attempt(partial(self.guarded, follow) if top and top.guarded else follow)

    def follow(self, entry: Entry) -> None:
        if entry.children:
            self.menu.open(self.submenu(entry))
        elif entry.goes_back:
            self.menu.back()
        elif entry.does:
            self.menu.close(keep=lambda choices: choices.sticky)
            entry.does()
            self.menu.reload()
        else:
            self.make(entry.move)

    # Input

    def on_panel_clicked(self, event: Panel.Clicked) -> None:
        event.stop()
        if isinstance(event.meaning, KeySpot):
            if key := self.app.keymap.key(event.meaning.action):
                # A message stops bubbling at its sender, and this one must reach the bindings, which the app checks.
                press = key_event(key).set_sender(self.app)
                if self.app.guard.press.key:  # The guard judges by when the click was made, however late it is handled.
                    press.time = self.app.guard.press.time
                self.app.post_message(press)
        elif event.start:
            self.app.attempt(partial(self.dragged, event.start, event.meaning))
        else:
            self.app.attempt(partial(self.clicked, event.meaning))

    def on_click(self) -> None:
        self.post_message(Panel.Clicked(None))

    def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        if len(key) == 1 and key.isalpha() and not self.app.typing and not self.app.keymap.action(key):
            self.app.tell(
                f"The key {key} does nothing here. The arrows and {self.app.keymap.label('select')} do it all."
            )
