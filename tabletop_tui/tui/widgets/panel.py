"""The base of every widget: it draws on a canvas, and only the cells that changed are repainted."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Generic, TypeVar

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import Cell

T = TypeVar("T")

HIDDEN = Region()
_GLYPH, _STYLE = itemgetter(0), itemgetter(1)
_SHORT_GAP = 4  # Resending so few unchanged cells is cheaper than moving past them.


def as_strip(row: list[Cell], palette: Palette) -> Strip:
    runs = groupby(map(palette.__getitem__, row), key=_STYLE)
    return Strip([Segment("".join(map(_GLYPH, run)), style) for style, run in runs], len(row))


def _changes(old: list[Cell], new: list[Cell], y: int) -> Iterator[Region]:
    changed = [x for x, (before, after) in enumerate(zip(old, new, strict=True)) if before != after]
    start = changed[0]
    for last, following in zip(changed, [*changed[1:], None], strict=True):
        if following is None or following - last > _SHORT_GAP:
            # A wide glyph is sent whole.
            start -= not new[start][0]
            last += last + 1 < len(new) and not new[last + 1][0]
            yield Region(start, y, last + 1 - start, 1)
            start = following or 0


class Panel(Widget, Generic[T], inherit_css=False):
    ground = "ground"

    def __init__(self) -> None:
        super().__init__()
        self.area = HIDDEN
        self.canvas = Canvas(0, 0)
        self._palette = Palette("monochrome", 16)
        self._shown: tuple[T] | None = None
        self._strips: list[Strip | None] = []

    def draw(self, canvas: Canvas, subject: T) -> None:
        """Draws from the subject alone, which is how a panel knows when it need not."""
        raise NotImplementedError

    def place(self, area: Region) -> None:
        if area != self.area:
            self.area = area
            self.refresh(repaint=False, layout=True)

    def show(self, subject: T, palette: Palette) -> None:
        old, (width, height) = self.canvas, self.area.size
        alike = palette is self._palette and (width, height) == (old.width, old.height)
        if alike and self._shown == (subject,):
            return
        self._shown, self._palette = (subject,), palette
        self.canvas = Canvas(width, height, self.ground, palette.ascii)
        if self.area:
            self.draw(self.canvas, subject)
        if not alike:
            self._strips = [None] * height
            self._repaint()
            return
        dirty: list[Region] = []
        for y, (before, after) in enumerate(zip(old.rows, self.canvas.rows, strict=True)):
            if before != after:
                self._strips[y] = None
                dirty += _changes(before, after, y)
        if dirty:
            self._repaint(*dirty)

    def _repaint(self, *regions: Region) -> None:
        # Mounting paints it whole, and asking sooner would have that done twice.
        if self.is_mounted:
            self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        if y >= len(self._strips):
            return Strip([], 0)
        strip = self._strips[y]
        if strip is None:
            strip = self._strips[y] = as_strip(self.canvas.rows[y], self._palette)
        return strip

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight from the canvas: a panel has no border, padding or filter for Textual to add.
        strips = [self.render_line(y) for y in crop.line_range]
        if crop.width == self.canvas.width and crop.bottom <= self.canvas.height:
            return strips
        return [strip.crop(crop.x, crop.right).adjust_cell_length(crop.width) for strip in strips]
