"""The Leaping Lizards app."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual.geometry import Size
from textual.screen import Screen

from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.app import TabletopApp

from .screen import LizardPage

if TYPE_CHECKING:
    from tabletop_tui.session.launcher import Launcher


class LizardApp(TabletopApp):
    STYLES = (Path(__file__).with_name("lizard.tcss"),)
    SIZES: ClassVar[dict[str, Size]] = {"-medium": Size(116, 33), "-large": Size(156, 44), "-huge": Size(216, 58)}

    def game_page(self, seat: Seat) -> LizardPage:
        return LizardPage(seat)

    def start_page(self, launcher: "Launcher") -> Screen[Any]:
        from .start import LizardStart, draw_cover

        return LizardStart(self.info, launcher, draw_cover)
