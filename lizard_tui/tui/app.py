"""The Leaping Lizards app, and its cover."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual.geometry import Size
from textual.screen import Screen

from engine.lizard.components import LIZARDS
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.app import TabletopApp
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.lettering import lettering
from tabletop_tui.tui.look.text import ART

from . import art
from .screen import LizardPage

if TYPE_CHECKING:
    from tabletop_tui.session.launcher import Launcher


def draw_cover(canvas: Canvas) -> None:
    times = 2 if canvas.width >= 150 and canvas.height >= 30 else 1
    roomy = canvas.height >= 21
    title, lizard = lettering("LEAPING LIZARDS", "oupg").scaled(times), art.LIZARDS[-1].scaled(times)
    y = (canvas.height - title.height - lizard.height - 4 - 7 * roomy + 1) // 2
    canvas.picture((canvas.width - title.width) // 2, y, title, "accent")
    y += title.height + 1
    pitch = lizard.width + (0 if canvas.width < 90 else 3 * times)
    left = (canvas.width - 4 * pitch) // 2
    if roomy:
        for place, (creature, pictures) in enumerate(art.CREATURES.items()):
            x = left + place * pitch + (pitch - pictures[2].width) // 2
            canvas.picture(x, y, pictures[2], art.CREATURE_INKS[creature], "green")
        y += 7
    ground = y + lizard.height + 2
    canvas.put(left - 1, ground, "─" * (4 * pitch + 2), "brown", ART)
    for place, color in enumerate(LIZARDS):
        canvas.picture(left + place * pitch + (pitch - lizard.width) // 2, y + (2, 0, 1, 2)[place], lizard, color)
    for place in range(9):
        ink = {0: "green", 8: "pink"}.get(place, "gray")
        canvas.put(left + place * pitch // 2 - 1, ground, "▐█▌", ink, ART)


class LizardApp(TabletopApp):
    STYLES = (Path(__file__).with_name("lizard.tcss"),)
    SIZES: ClassVar[dict[str, Size]] = {"-medium": Size(120, 32), "-large": Size(160, 44)}

    def game_page(self, seat: Seat) -> LizardPage:
        return LizardPage(seat)

    def start_page(self, launcher: "Launcher") -> Screen[Any]:
        from tabletop_tui.tui.screens.start import StartPage

        return StartPage(self.info, launcher, draw_cover)
