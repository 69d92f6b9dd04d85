"""The Life of a Chameleon app, and its cover."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual.geometry import Size
from textual.screen import Screen

from tabletop_tui.session.review import Reviewed
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.app import TabletopApp
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.lettering import lettering
from tabletop_tui.tui.look.text import BOLD, Span

from .cover import COVER
from .screen import ChameleonPage

if TYPE_CHECKING:
    from tabletop_tui.session.launcher import Launcher


def draw_cover(canvas: Canvas) -> None:
    cover = COVER.scaled(2 if canvas.width >= 150 and canvas.height >= 28 else 1)
    title = lettering("CHAMELEON", "royguv").scaled(2 if canvas.height >= 19 and canvas.width >= 100 else 1)
    spare = canvas.height - cover.height - title.height - 1
    y = max(0, spare - 1) // 2
    canvas.center(y, [Span("L I F E   O F   A", "dim", BOLD)])
    canvas.picture((canvas.width - title.width) // 2, y + 1, title, "accent")
    canvas.picture((canvas.width - cover.width) // 2, y + 1 + title.height + (spare > 0), cover, "green")


class ChameleonApp(TabletopApp):
    STYLES = (Path(__file__).with_name("chameleon.tcss"),)
    SIZES: ClassVar[dict[str, Size]] = {"-medium": Size(120, 34)}

    def game_page(self, seat: Seat) -> ChameleonPage:
        if isinstance(seat, Reviewed):
            from .review import ReviewPage

            return ReviewPage(seat)
        return ChameleonPage(seat)

    def start_page(self, launcher: "Launcher") -> Screen[Any]:
        from tabletop_tui.tui.screens.start import StartPage

        return StartPage(self.info, launcher, draw_cover)
