"""The Leaping Lizards app."""

from pathlib import Path
from typing import Any

from textual import events
from textual.screen import Screen

from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.app import TabletopApp
from tabletop_tui.tui.screens.seat_page import SeatPage, Surroundings

from .celebration import Celebration
from .screen import LizardPlay, LizardReplay
from .start import LizardStart, draw_cover
from .table import LizardTable


class LizardApp(TabletopApp):
    TABLE = LizardTable
    STYLES = (Path(__file__).with_name("lizard.tcss"),)

    def game_page(self, seat: Seat, around: Surroundings) -> SeatPage[LizardTable]:
        return LizardReplay(seat, around) if isinstance(seat, Replay) else LizardPlay(seat, around)

    def start_page(self, launcher: Launcher) -> Screen[Any]:
        return LizardStart(self.info, launcher, draw_cover)

    async def deliver(self, event: events.Event) -> None:
        deaf = isinstance(self.screen, Celebration) and self.screen.deaf
        if not deaf or self.guard.press.key == "ctrl+c":
            await super().deliver(event)
