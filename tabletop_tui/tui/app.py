"""The base of each game's app: the way from page to page."""

from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.settings import SettingsFile

from .base_app import BaseApp
from .screens.game import GamePage
from .screens.messages import LeaveGame, Sit

if TYPE_CHECKING:
    from tabletop_tui.session.launcher import Launcher


class TabletopApp(BaseApp):
    def __init__(
        self, info: GameInfo, settings: SettingsFile, launcher: "Launcher | None", seat: Seat | None, way_back: str = ""
    ) -> None:
        """Without a seat it opens the start screen. Without a launcher it has none, and touches no file."""
        super().__init__(settings)
        self.info, self.launcher, self.seat = info, launcher, seat
        self._way_back = "Start screen" if launcher else way_back

    # What a game's app adds

    def game_page(self, seat: Seat) -> GamePage:
        raise NotImplementedError

    def start_page(self, launcher: "Launcher") -> Screen[Any]:
        raise NotImplementedError

    # Pages

    def _page_for(self, seat: Seat | None, back_to: Seat | None = None) -> Screen[Any]:
        self.seat = seat
        if not seat:
            assert self.launcher
            return self.start_page(self.launcher)
        page = self.game_page(seat)
        page.back_to, page.way_back, page.launcher = back_to, self._way_back, self.launcher
        page.info, self.seat = self.info, page.table_seat
        return page

    def get_default_screen(self) -> Screen[Any]:
        return self._page_for(self.seat)

    def on_sit(self, message: Sit) -> None:
        self.show(self._page_for(message.seat, message.back_to))

    def on_leave_game(self, message: LeaveGame) -> None:
        if not (launcher := self.launcher):
            self.exit("menu" if self._way_back and not message.quit else "quit")
        elif message.quit:
            self.in_background(launcher.farewell, self._say_farewell)
        else:
            self.in_background(launcher.close, lambda _: self.show(self._page_for(None)))

    def _say_farewell(self, farewell: str) -> None:
        self.farewell = farewell
        self.exit()
