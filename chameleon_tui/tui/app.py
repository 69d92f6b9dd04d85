"""The Life of a Chameleon app."""

from typing import Any

from textual.screen import Screen

from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.review import Reviewed
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.app import TabletopApp
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.lettering import lettering
from tabletop_tui.tui.look.text import BOLD, Span
from tabletop_tui.tui.screens.seat_page import SeatPage, Surroundings
from tabletop_tui.tui.screens.start import StartPage

from .cover import COVER
from .play import ChameleonPlay
from .replay import ChameleonReplay
from .review import ReviewPage
from .table import ChameleonTable


def draw_cover(canvas: Canvas) -> None:
    cover = COVER.scaled(2 if canvas.width >= 150 and canvas.height >= 28 else 1)
    title = lettering("CHAMELEON", "royguv").scaled(2 if canvas.height >= 19 and canvas.width >= 100 else 1)
    spare = canvas.height - cover.height - title.height - 1
    y = max(0, spare - 1) // 2
    canvas.center(y, [Span("L I F E   O F   A", "dim", BOLD)])
    canvas.picture((canvas.width - title.width) // 2, y + 1, title, "accent")
    canvas.picture((canvas.width - cover.width) // 2, y + 1 + title.height + (spare > 0), cover, "green")


class ChameleonApp(TabletopApp):
    TABLE = ChameleonTable

    def game_page(self, seat: Seat, around: Surroundings) -> SeatPage[ChameleonTable]:
        if isinstance(seat, Reviewed):
            return ReviewPage(seat, around)
        return ChameleonReplay(seat, around) if isinstance(seat, Replay) else ChameleonPlay(seat, around)

    def start_page(self, launcher: Launcher) -> Screen[Any]:
        return StartPage(self.info, launcher, draw_cover)
