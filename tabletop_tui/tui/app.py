"""The base of each game's app: the way from page to page."""

from collections.abc import Callable
from typing import Any, ClassVar, cast

from textual import events
from textual.screen import Screen

from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.settings import SettingsFile

from .base_app import BaseApp
from .screens.page import LeaveGame, Page, ShowGame, WayBack
from .screens.play import PlayPage
from .screens.seat_page import SeatPage, Surroundings
from .screens.start import StartPage
from .widgets.game_table import GameTable


class TabletopApp(BaseApp):
    TABLE: ClassVar[Callable[[], GameTable]]
    """Makes the game's table, for a screen outside play to show a `Position` on."""

    def __init__(
        self, info: GameInfo, settings: SettingsFile, launcher: Launcher | None, seat: Seat | None, way_out: str = ""
    ) -> None:
        """Without a seat it opens the start screen. Without a launcher it has none, and touches no file."""
        super().__init__(settings)
        self.info, self.launcher, self.seat = info, launcher, seat
        self._way_out = "Start screen" if launcher else way_out

    # What a game's app adds

    def game_page(self, seat: Seat, around: Surroundings) -> SeatPage[Any]:
        """The screen for play, replay or review, whichever the seat is for."""
        raise NotImplementedError

    # Pages

    def _page_for(self, seat: Seat | None, way_back: WayBack | None = None) -> Screen[Any]:
        if not seat:
            assert self.launcher
            self.seat = None
            return StartPage(self.info, self.launcher, type(self).TABLE)
        page = self.game_page(seat, Surroundings(self.info, self.launcher, self._way_out, way_back))
        self.seat = page.played_seat
        return page

    def _show(self, page: Screen[Any]) -> None:
        """In place of the page in view and its dialogs."""
        cast("Page[Any]", self.page).end()
        while self.screen.is_modal:
            self.pop_screen()
        # The first page cannot be switched out, so it stays underneath.
        if len(self.screen_stack) > 1:
            self.switch_screen(page)
        else:
            self.push_screen(page)

    def get_default_screen(self) -> Screen[Any]:
        return self._page_for(self.seat)

    async def deliver(self, event: events.Event) -> None:
        page = self.screen
        if isinstance(page, PlayPage) and page.playback.busy and isinstance(event, events.Key | events.MouseDown):
            page.end_own_animation()
            await self.input.settle()
        await super().deliver(event)

    def on_show_game(self, message: ShowGame) -> None:
        self._show(self._page_for(message.seat, message.way_back))

    def on_leave_game(self, message: LeaveGame) -> None:
        if not (launcher := self.launcher):
            self.exit("menu" if self._way_out and not message.quit else "quit")
        elif message.quit:
            self.in_background(launcher.farewell, self._say_farewell)
        else:
            self.in_background(launcher.close, lambda _: self._show(self._page_for(None)))

    def _say_farewell(self, farewell: str) -> None:
        self.farewell = farewell
        self.exit()
