"""The Life of a Chameleon app."""

from tabletop_tui.session.replay import Replay, Reviewed
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.app import TabletopApp
from tabletop_tui.tui.screens.seat_page import SeatPage, Surroundings

from .pictures import ARTWORK
from .play import ChameleonPlay
from .replay import ChameleonReplay
from .review import ReviewPage
from .table import ChameleonTable


class ChameleonApp(TabletopApp):
    ARTWORK = ARTWORK
    TABLE = ChameleonTable

    def game_page(self, seat: Seat, around: Surroundings) -> SeatPage[ChameleonTable]:
        if isinstance(seat, Reviewed):
            return ReviewPage(seat, around)
        return ChameleonReplay(seat, around) if isinstance(seat, Replay) else ChameleonPlay(seat, around)
