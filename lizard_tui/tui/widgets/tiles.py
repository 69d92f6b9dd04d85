"""The eleven tiles as they lie. Those that match a card light up and are numbered."""

from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import TILES
from lizard_tui.pacing import RoundSoFar
from lizard_tui.tui.art.creatures import CREATURES, INKS
from lizard_tui.tui.art.faces import draw_lead_tile
from lizard_tui.tui.art.pixels import draw, draw_within, shadow, slab
from lizard_tui.tui.art.props import draw_rim
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD

_LEAD_TILE = 5  # It lands after so many of the others.


class Scale(NamedTuple):
    """One size of tray."""

    columns: int
    rows: int
    art: int
    """Which of a creature's sizes goes on a tile."""
    across: int
    pitch: int
    """The columns from one tile to the next."""

    @property
    def tile_height(self) -> int:
        return 2 * self.rows // ceil((TILES + 1) / self.across)

    def tile(self, right: int, index: int) -> Region:
        """With its rim, which it shares with its neighbors. The last row is short, and leaves room at its left."""
        row, column = divmod(index, self.across)
        short = 1 if row == TILES // self.across else 0
        x = right - 1 - (self.across - column - short) * self.pitch
        return Region(x, row * self.tile_height, self.pitch + 1, self.tile_height)


SCALES = (
    Scale(44, 9, 0, 4, 7),
    Scale(60, 15, 1, 4, 10),
    Scale(80, 9, 1, 6, 10),
    Scale(116, 13, 2, 6, 15),
    Scale(156, 18, 3, 6, 21),
    Scale(216, 24, 4, 6, 29),
)


def scale_for(columns: int, rows: int) -> Scale:
    """The largest that fits."""
    return next((each for each in reversed(SCALES) if each.columns <= columns and each.rows <= rows), SCALES[0])


def draw_tiles(canvas: Canvas, right: int, moment: RoundSoFar, color: str, colored: bool) -> None:
    """A tile's number takes the player's color once it has been hopped."""
    scale, leap, faces = scale_for(canvas.width, canvas.height), moment.leap, moment.poured.faces
    slots = [slot for slot in range(moment.tiles) if slot != _LEAD_TILE]
    creatures = dict(zip(slots, faces, strict=False))
    matching = [slot for slot in slots if leap and creatures[slot] == leap.creature][: moment.lit]
    if moment.tiles > _LEAD_TILE:
        lead = scale.tile(right, _LEAD_TILE)
        draw_lead_tile(canvas, lead.shrink((0, 1, 1, 1) if scale.art else (0, 0, 0, 1)), moment.poured.mood)
    # The lit ones come last, so that their rims are whole.
    for slot in sorted(slots, key=matching.__contains__):
        area, picture, ink = scale.tile(right, slot), CREATURES[creatures[slot]][scale.art], INKS[creatures[slot]]
        if slot in matching and (scale.art or not canvas.ascii):  # The smallest letters leave no room for a rim.
            draw_rim(canvas, area, "cursor", colored)
        elif not canvas.ascii:
            draw(canvas, area.x + 1, area.y, slab(area.width - 2, area.height - 1), "leaf2")
        if (moment.counted or moment.touched) and slot not in matching:
            picture, ink = shadow(picture), "line" if canvas.ascii else "lit"
        draw_within(canvas, area, (picture,), ink)
    for number, slot in enumerate(matching, 1):
        x, y = scale.tile(right, slot).offset
        text = f" {number} " if scale.art else str(number)
        canvas.put(x, (y + 1) // 2, text, "ground", BOLD, color if number <= moment.hops else "cursor")
