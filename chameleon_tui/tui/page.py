"""What the screens for play, replay and review of Life of a Chameleon share."""

from textual.widget import Widget

from engine.chameleon.view import View
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.tui.screens.seat_page import SeatPage, Surroundings

from .chapters import tableaus
from .scene import Situation
from .table import ChameleonTable


class ChameleonPage(SeatPage[ChameleonTable]):
    def __init__(self, seat: Seat, around: Surroundings, notes: Widget | None = None) -> None:
        super().__init__(seat, around)
        self.table, self.situation = ChameleonTable(self.menu, notes), Situation(seat.now, seat.log)

    @property
    def view(self) -> View:
        return self.situation.view

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        self.situation = Situation(now, self.seat.log)
        super().arrived(before, now)

    def action_tableaus(self, first: int = 0) -> None:
        self.ask(tableaus(self.view, self.seat.log, self.now.names, first))
