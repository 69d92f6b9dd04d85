"""The start screen: its cover, and the pictures that take its place during setup."""

from textual.geometry import Region

from engine.lizard.components import LIZARDS as COLORS
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.lettering import lettering
from tabletop_tui.tui.screens.settings import change_setting
from tabletop_tui.tui.screens.setup import SetupMenu
from tabletop_tui.tui.screens.start import StartPage

from .art import props
from .art.creatures import CREATURES, INKS
from .art.lizards import LIZARDS
from .art.pixels import draw, draw_centered, draw_within, largest, tall
from .ways_to_play import SETTINGS, WayToPlay, switch


def draw_cover(canvas: Canvas) -> None:
    height = 2 * canvas.height
    title = lettering("LEAPING LIZARDS", "oupg").scaled(2 if canvas.width >= 150 and height >= 60 else 1)
    lizard = largest(LIZARDS, canvas.width / 4.4, height / 4.3)
    bead = largest(props.BEADS, height, lizard.width / 2.9)
    creatures = height // 3 if height >= 42 else 0
    y = (height - tall(title) - creatures - tall(lizard) - tall(bead) - 7) // 4 * 2
    draw(canvas, (canvas.width - title.width) // 2, y, title, "accent")
    y += tall(title) + 2
    pitch = min((canvas.width - bead.width) // 4 - 1, lizard.width * 4 // 3)
    left, string = canvas.width // 2 - 2 * pitch, y + creatures + tall(lizard) + 4
    draw(canvas, left, string, Picture.of("a" * 4 * pitch, "-" * 4 * pitch), "brown")
    for place in range(9):
        draw_centered(canvas, left + place * pitch // 2, string, bead, {0: "green", 8: "pink"}.get(place, "gray"))
    for place, (color, creature) in enumerate(zip(COLORS, CREATURES, strict=True)):
        x = left + place * pitch
        if creatures:
            draw_within(canvas, Region(x, y, pitch, creatures - 1), CREATURES[creature], INKS[creature])
        draw(canvas, x + (pitch - lizard.width) // 2, y + creatures + (2, 0, 1, 2)[place], lizard, color)


class LizardStart(StartPage):
    def setup_entries(self) -> list[Entry]:
        self._switches = {setting: switch(self.app, setting) for setting in SETTINGS}
        return list(self._switches.values())

    def present(self) -> None:
        if not any(isinstance(choices, SetupMenu) for choices in self.menu.stack):
            super().present()
            return
        setting = next((name for name, entry in self._switches.items() if entry is self.menu.entry), SETTINGS[0])
        self.put(self.cover, WayToPlay(setting, self.app.settings.now.value(setting)))

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, WayToPlay):
            change_setting(self.app, *meaning)
            self.menu.reload()
