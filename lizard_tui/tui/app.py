"""The Leaping Lizards app."""

from pathlib import Path

from textual import events

from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.app import TabletopApp
from tabletop_tui.tui.screens.seat_page import SeatPage, Surroundings

from .celebration import Celebration
from .pictures import ARTWORK
from .screen import LizardPlay, LizardReplay
from .table import LizardTable


class LizardApp(TabletopApp):
    ARTWORK = ARTWORK
    TABLE = LizardTable
    STYLES = (Path(__file__).with_name("lizard.tcss"),)

    def game_page(self, seat: Seat, around: Surroundings) -> SeatPage[LizardTable]:
        return LizardReplay(seat, around) if isinstance(seat, Replay) else LizardPlay(seat, around)

    async def deliver(self, event: events.Event) -> None:
        deaf = isinstance(self.screen, Celebration) and self.screen.deaf
        if not deaf or self.guard.press.key == "ctrl+c":
            await super().deliver(event)
