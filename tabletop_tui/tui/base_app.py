"""What every app of ours has, with a game or without: the palette, the keys, the guard and work in the background."""

import asyncio
import signal
import sys
from collections.abc import Callable, Sequence
from concurrent import futures
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, ClassVar, Literal, TypeAlias, TypeVar

from msgspec.structs import replace
from textual import events
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.geometry import Size
from textual.reactive import var
from textual.screen import Screen

from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.shutdown import Stopped
from tabletop_tui.storage.settings import PACES, SettingsFile
from tabletop_tui.storage.waiting import in_daemon

from .bindings import bind, key_of, remapped
from .input import Guard, InputQueue, Press
from .look.artwork import Artwork
from .look.palette import Palette
from .look.roles import PaletteFilter, css_variables
from .look.text import Line
from .terminal.patches import PatchedApp

T = TypeVar("T")
S = TypeVar("S", bound=Screen[Any])
Exit: TypeAlias = Literal["quit", "menu", "plain"]
"""`menu` is back to whatever started the app, and `plain` is on in plain mode."""

SMALLEST_WIDE, SMALLEST_UPRIGHT = Size(80, 24), Size(44, 30)
_MEDIUM, _LARGE = Size(120, 36), Size(160, 48)
_SMALLEST_FOR_TYPING = Size(44, 12)  # A phone's keyboard takes half of the window.
_TOGETHER_SECONDS = 2.0
_FIRST_FRAME_SECONDS = 0.15


def _holds(window: Size, least: Size) -> bool:
    return window.width >= least.width and window.height >= least.height


class ClubHook:
    """What a club adds to the pages of an app that runs in it. At home this one adds nothing."""

    has_talk = False

    def start(self) -> None:
        """Called once the app is running."""

    def talk(self) -> None:
        """Opens the talk."""

    def recent_talk(self) -> Sequence[Line]:
        return []

    def key_hints(self) -> Sequence[tuple[str, str]]:
        return []

    def badges(self) -> Line:
        return []

    def instead_of_waiting(self) -> str:
        """For the status line, when the player need not wait for a rival any longer."""
        return ""

    def menu_entries(self) -> list[Entry]:
        return []


class BaseApp(PatchedApp[Exit], inherit_bindings=False):
    """Each of its screens is a `Page`, which it knows only as a screen.

    A page may have two CSS classes that the app heeds. With `-typing`, letters are text and not shortcuts. With
    `-quick-clicks`, the second half of a double click counts, though it is still guarded.
    """

    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        # Ahead of any page, where it might only skip an animation and leave the words that follow to be moves.
        *bind("talk", priority=True),
    ]
    ARTWORK: ClassVar[Artwork] = Artwork()
    STYLES: ClassVar[Sequence[Path]] = ()
    """Style sheets to add to ours."""

    revision = var(0, init=False)
    """Each page watches it, and redraws when it changes."""

    def __init__(self, settings: SettingsFile) -> None:
        super().__init__([*map(Path(__file__).with_name, ("stock.tcss", "tabletop.tcss")), *self.STYLES])
        self.settings = settings
        self.guard = Guard()
        self.input = InputQueue(self, self.action_of)
        self.notice, self.notice_ink = settings.problem, "warn"
        """Stands in the status line until the next key."""
        self._last_news = "", 0.0
        """Its text, and when it came."""
        self.farewell = ""
        self.storing: list[Future[str]] = []
        self.club = ClubHook()
        self._encoding = sys.stdout.encoding
        self._caret = False
        self._will_redraw = False
        """Whether the key that is being handled has its redrawing still to come."""
        self.apply_settings()

    # Looks

    def apply_settings(self) -> None:
        self.palette = Palette.suiting(self.settings.now, self._encoding)
        self.keymap = self.settings.keymap
        self.pace = PACES[self.settings.now.animation]
        self._palette_filter = PaletteFilter(self.palette)
        if self.is_running:
            self.set_keymap(remapped(self.keymap))
            self.redraw()
            for screen in self.screen_stack:
                screen.refresh()

    def get_css_variables(self) -> dict[str, str]:
        self.theme_variables = css_variables()
        return self.theme_variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._palette_filter]

    def on_load(self) -> None:
        self._classify(self.size)

    def on_compose(self) -> None:
        if not self.palette.ascii:
            self.send("\x1b[H─\x1b[6n\x1b[H")  # Where is the cursor after one line-drawing character?

    def on_resize(self, event: events.Resize) -> None:
        self._classify(event.size)
        # The window may have shrunk and regrown unseen, which leaves the same size and erases part of it.
        if self.screen_stack:
            self.repaint()

    def _classify(self, size: Size) -> None:
        """Tells the style sheets how large the window is."""
        self.set_class(_holds(size, _MEDIUM), "-medium")
        self.set_class(_holds(size, _LARGE), "-large")
        self.set_class(size.width < SMALLEST_WIDE.width, "-narrow")
        self.set_class(size.height < SMALLEST_WIDE.height, "-short")

    @property
    def narrow(self) -> bool:
        return self.size.width < SMALLEST_WIDE.width

    @property
    def cramped(self) -> bool:
        """Whether the window is too small, so that plain mode is offered in place of the page."""
        enough = [_SMALLEST_FOR_TYPING] if self.typing else [SMALLEST_WIDE, SMALLEST_UPRIGHT]
        return not any(_holds(self.size, least) for least in enough)

    # Pages

    @property
    def page(self) -> Screen[Any]:
        """The screen in view, under any dialogs."""
        return [screen for screen in self.screen_stack if not screen.is_modal][-1]

    def topmost(self, *kinds: type[S]) -> S | None:
        """Among the open screens of those kinds."""
        return next((screen for screen in reversed(self.screen_stack) if isinstance(screen, kinds)), None)

    @property
    def typing(self) -> bool:
        return bool(self.screen_stack) and self.screen.has_class("-typing")

    def redraw(self) -> None:
        if self._will_redraw:
            return
        self.revision += 1
        if self.typing != self._caret:
            self._caret = not self._caret
            self.send("\x1b[?25h" if self._caret else "\x1b[?25l")

    def tell(self, notice: str, ink: str = "warn") -> None:
        if notice:
            self.notice, self.notice_ink = notice, ink

    def notify(self, message: str, **options: Any) -> None:
        """What a widget has to say goes to the status line, since a toast would cover the game."""
        self.tell(message)

    def announce(self, news: str, ink: str = "accent") -> None:
        """One event may bring two pieces of news, such as a resignation and its bot. Neither hides the other."""
        if not news:
            return
        (earlier, then), now = self._last_news, monotonic()
        together = now - then < _TOGETHER_SECONDS and earlier in self.notice and earlier != news
        self.tell(f"{earlier} {news}" if together else news, ink)
        self._last_news = news, now

    def attempt(self, act: Callable[[], object]) -> None:
        """Does it, or tells why not."""
        try:
            act()
        except Refusal as refusal:
            self.tell(str(refusal))
        self.redraw()

    def in_background(
        self, work: Callable[[], T], then: Callable[[T], object], refused: Callable[[Refusal], object] | None = None,
        *, awaited: bool = True, patience: float = 0.2,
    ) -> Future[T]:  # fmt: skip
        """Runs slow work, and hands on what comes of it.

        While it is `awaited`, keys keep their place. After `patience` seconds, one that only looks around goes ahead.
        """
        future = in_daemon(work)
        answered = self.input.await_answer(patience) if awaited else None

        def answer() -> None:
            error = future.exception()
            if refused and isinstance(error, Refusal):
                refused(error)
            else:
                then(future.result())

        async def wait() -> None:
            with suppress(Exception):  # It is raised in `answer`.
                await asyncio.wrap_future(future)
            with self.batch_update():  # As after a key, only the frame that comes of it all is drawn.
                self.call_later(self.attempt, answer)
                if answered:
                    answered()
                await self.input.settle()

        self.run_worker(wait())
        return future

    def for_first_frame(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Waits a moment for work on the disk, so that a new page can show it at once. Slow work is shown later."""
        future = in_daemon(work)
        if futures.wait([future], _FIRST_FRAME_SECONDS).done:
            then(future.result())
        else:
            self.in_background(future.result, then, awaited=False)

    def store(self, write: Callable[[], str | None]) -> None:
        """Writes a preference, in order and behind the keys. It may return why it could not."""
        earlier = self.storing[-1:]

        def work() -> str:
            futures.wait(earlier)
            return write() or ""

        self.storing = [self.in_background(work, self.tell, awaited=False)]

    # Input

    def on_mount(self) -> None:
        self.set_keymap(remapped(self.keymap))
        self.run_worker(self._take_input(), "input")
        self.club.start()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.input.put(event)
        elif not isinstance(event, events.AppFocus | events.AppBlur):  # Textual would restyle every widget.
            await super().on_event(event)

    def action_of(self, event: events.Event) -> str | None:
        if not isinstance(event, events.Key):
            return None
        return "menu" if event.key == "ctrl+c" else self.keymap.action(key_of(event))

    async def _take_input(self) -> None:
        async for event in self.input.each():
            selects, quick_clicks = self.action_of(event) == "select", self.screen.has_class("-quick-clicks")
            if self.guard.admits(event, selects, quick_clicks):
                with self.batch_update():
                    await self._handle(event)
            self.guard.press = Press()

    async def _handle(self, event: events.Event) -> None:
        guard, queue = self.guard, self.input
        self._will_redraw = True
        await self.deliver(event)
        await queue.settle()
        if guard.deferred and (act := guard.confirm(await queue.key_within(guard.deferred.seconds, guard.press.time))):
            self.screen.call_later(self.attempt, act)
            await queue.settle()
        self._will_redraw = False
        self.redraw()
        await queue.settle()

    async def deliver(self, event: events.Event) -> None:
        key = event.key if isinstance(event, events.Key) else ""
        if key == "ctrl+l" and not self.keymap.action(key):
            self.repaint()
        elif self.cramped and key != "ctrl+c":
            if key == "p":
                self.exit("plain")
        else:
            if key or isinstance(event, events.MouseDown):
                self.notice = ""
            await super().on_event(event)

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        try:
            return await super().run_action(*args, **kwargs)
        except Refusal as refusal:
            self.tell(str(refusal))
            return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "talk" or (self.club.has_talk and not self.typing)

    def action_talk(self) -> None:
        self.club.talk()

    async def action_interrupt(self) -> None:
        await self.run_action("interrupt", self.page)

    # The terminal

    def on_terminal_taken(self) -> None:
        self.repaint()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        if not self.palette.ascii and (event.x, event.y) == (2, 0):
            self.settings.now = replace(self.settings.now, ascii=True)
            self.tell("This terminal draws lines twice as wide as letters, so the game is drawn as with --ascii.")
            self.apply_settings()
            self.repaint()

    def on_terminal_lost(self) -> None:
        self.stop(Stopped(getattr(signal, "SIGHUP", 1)))

    def stop(self, why: BaseException) -> None:
        self.fault = self.fault or why
        self.exit()
