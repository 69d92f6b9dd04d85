"""The ten creature tiles, of which those that match a card light up and are numbered."""

from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import TILES
from lizard_tui.pacing import Moment
from lizard_tui.tui.art.creatures import CREATURES, INKS
from lizard_tui.tui.art.pixels import draw, draw_within, shadow, slab
from lizard_tui.tui.art.props import draw_rim
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD

_ACROSS = TILES // 2


class Scale(NamedTuple):
    art: int
    """Which of a creature's four sizes goes on a tile."""
    columns: int
    rows: int
    """Of the tray. A tile is half as high, which is as many pixels."""
    pitch: int
    """Columns from one tile to the next."""

    @property
    def tiles_width(self) -> int:
        return _ACROSS * self.pitch + 1

    def tile(self, left: int, index: int) -> Region:
        """With its rim, which it shares with its neighbors."""
        row, column = divmod(index, _ACROSS)
        return Region(left + column * self.pitch, row * self.rows, self.pitch + 1, self.rows)


_SCALES = (Scale(0, 80, 9, 10), Scale(1, 116, 13, 15), Scale(2, 156, 18, 21), Scale(3, 216, 24, 29))


def scale_for(tray: Canvas) -> Scale:
    return [each for each in _SCALES if each.columns <= tray.width and each.rows <= tray.height][-1]


def draw_tiles(canvas: Canvas, left: int, moment: Moment, color: str, colored: bool) -> None:
    """A tile's number takes the player's color once it has been hopped."""
    scale, leap, faces = scale_for(canvas), moment.leap, moment.poured.faces
    matching = [at for at, face in enumerate(faces) if leap and face == leap.creature][: moment.lit]
    # The lit ones come last, so that their rims are whole.
    for at in sorted(range(moment.tiles), key=matching.__contains__):
        area, picture, ink = scale.tile(left, at), CREATURES[faces[at]][scale.art], INKS[faces[at]]
        if at in matching:
            draw_rim(canvas, area, "cursor", colored)
        elif not canvas.ascii:
            draw(canvas, area.x + 1, area.y, slab(area.width - 2, area.height - 1), "leaf2")
        if moment.counted and at not in matching:
            picture, ink = shadow(picture), "line" if canvas.ascii else "lit"
        draw_within(canvas, area, (picture,), ink)
    for number, at in enumerate(matching, 1):
        x, y = scale.tile(left, at).offset
        canvas.put(x, (y + 1) // 2, f" {number} ", "ground", BOLD, color if number <= moment.hops else "cursor")
