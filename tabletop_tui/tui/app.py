"""The base of both apps: the palette, the keyboard, and the way from page to page."""

import asyncio
import gc
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events

from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.seat import Seat
from tabletop_tui.session.shutdown import STOP_SIGNALS, Stopped
from tabletop_tui.storage.settings import PACES, SettingsFile

from .keyboard import Keyboard, Press
from .look.canvas import Canvas
from .look.palette import Palette
from .patches import QuietApp
from .screens.game import GamePage
from .screens.page import Page

if TYPE_CHECKING:
    from tabletop_tui.session.launcher import Launcher

_WHEEL: dict[type, str] = {events.MouseScrollUp: "up", events.MouseScrollDown: "down"}


class TabletopApp(QuietApp, inherit_bindings=False, inherit_css=False):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None

    def __init__(self, info: GameInfo, settings: SettingsFile, launcher: "Launcher | None", seat: Seat | None) -> None:
        """Without a seat it opens the start screen. Without a launcher it has none, and touches no file."""
        super().__init__()
        self.info, self.settings, self.launcher = info, settings, launcher
        self.clock: Callable[[], float] = time.monotonic
        self.last_select = float("-inf")
        """When Enter was pressed before this press."""
        self.farewell = ""
        self._first_seat = seat
        self._keyboard = Keyboard()
        self._switching: Awaitable[Any] | None = None
        self._encoding = sys.stdout.encoding
        self.apply_settings()

    # What a game's app adds

    def game_page(self, seat: Seat) -> GamePage:
        raise NotImplementedError

    def draw_cover(self, canvas: Canvas) -> None:
        """The title and picture of the start screen."""
        raise NotImplementedError

    # Pages

    def apply_settings(self) -> None:
        self.palette = Palette.suiting(self.settings.now, self._encoding)
        self.keymap = self.settings.keymap
        self.pace = PACES[self.settings.now.animation]

    @property
    def page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    def _page_for(self, seat: Seat | None) -> Page:
        if seat:
            return self.game_page(seat)
        from .screens.start import StartPage

        assert self.launcher
        self.launcher.close()
        return StartPage(self, self.launcher)

    def get_default_screen(self) -> Page:
        page = self._page_for(self._first_seat)
        page.begin()
        page.tell(self.settings.problem)
        return page

    def sit(self, seat: Seat | None) -> None:
        """Shows the seat's game, or with None the start screen."""
        self.show(self._page_for(seat))

    def show(self, page: Page) -> None:
        self.page.end()
        page.begin()
        # The first page cannot be switched out, so it stays underneath.
        self._switching = self.switch_screen(page) if len(self.screen_stack) > 1 else self.push_screen(page)

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Each key is handled whole before the next is looked at, so fast typing never reaches the wrong modal."""
        if isinstance(event, events.Key):
            typing = bool(self.page.modal and self.page.modal.typing)
            if press := self._keyboard.press(event.key, event.character, event.time, self.keymap, typing):
                self._handle(press)
        elif isinstance(event, events.Paste):
            self.page.handle(Press(None, "paste", event.text))
        elif isinstance(event, events.MouseDown) and event.button == 1:
            self.page.click(event.x, event.y)
        elif type(event) in _WHEEL:
            self._handle(Press(_WHEEL[type(event)]))
        elif not isinstance(event, events.MouseEvent | events.AppFocus | events.AppBlur):
            await super().on_event(event)
        if switching := self._switching:
            self._switching = None
            await switching

    def _handle(self, press: Press) -> None:
        self.page.handle(press)
        if press.action == "select":
            self.last_select = self.clock()

    # Ending

    def stop(self, why: BaseException) -> None:
        self.fault = self.fault or why
        self.exit()

    def lose_terminal(self) -> None:
        self.stop(Stopped(signal.SIGHUP))

    def on_unmount(self) -> None:
        for page in self.screen_stack:
            if isinstance(page, Page):
                page.end()


def run_app(app: TabletopApp) -> None:
    # Left over from another window, these would override this one's real size.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    # A bot thinks on a thread, which would otherwise keep the keyboard waiting 5 ms at a time.
    sys.setswitchinterval(0.0005)

    async def run() -> None:
        for number in (*STOP_SIGNALS, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows has no such handlers.
                asyncio.get_running_loop().add_signal_handler(number, partial(app.stop, Stopped(number)))
        try:
            await app.run_async()
        finally:
            for number in STOP_SIGNALS:
                with suppress(NotImplementedError):
                    asyncio.get_running_loop().remove_signal_handler(number)
                signal.signal(number, signal.SIG_IGN)  # The game is about to be saved.

    # All that the imports made lives to the end, so the collector need never look at it.
    gc.freeze()
    gc.enable()
    asyncio.run(run())
    if app.fault:
        raise app.fault
    if app.farewell:
        print(app.farewell)
