"""Lets style sheets and Textual's own widgets use the palette.

To Textual each role is a color that stands for it, such as `$accent`. A filter then puts in the real one, so stock
widgets keep to monochrome, 16 colors and ASCII as ours do, and a new theme needs no new style sheet.
"""

from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter
from textual.strip import Strip

from .palette import Palette
from .text import BOLD, Cell, glyphs
from .themes import THEMES

_ROLES = list(THEMES["dark"])
_MARK = 1  # The red of a color that stands for a role. Its green is a weight, and its blue the role's number.
_GLYPH = itemgetter(0)

CSS_VARIABLES = {role: f"rgb({_MARK},0,{number})" for number, role in enumerate(_ROLES)}


def role_of(color: Color | None, otherwise: str) -> tuple[str, int]:
    """With its weight."""
    mark, weight, number = color.triplet if color and color.triplet else (0, 0, 0)
    return (_ROLES[number], weight) if mark == _MARK else (otherwise, 0)


@cache
def _standing_for(ink: str, ground: str, weight: int) -> Style:
    return Style.from_color(
        Color.from_rgb(_MARK, weight, _ROLES.index(ink)), Color.from_rgb(_MARK, 0, _ROLES.index(ground))
    )


def role_strip(row: list[Cell]) -> Strip:
    """A canvas's row, for a stock widget to show."""
    runs = groupby(row, key=lambda cell: cell[1:])
    return Strip([Segment("".join(map(_GLYPH, run)), _standing_for(*roles)) for roles, run in runs], len(row))


def colored_strip(row: list[Cell], palette: Palette) -> Strip:
    # Styles are told apart by identity, since comparing two takes longer than all the rest.
    segments, text, current = [], "", None
    for glyph, style in map(palette.__getitem__, row):
        if style is not current:
            segments.append(Segment(text, current))
            text, current = "", style
        text += glyph
    return Strip([*segments, Segment(text, current)][1:], len(row))


class PaletteFilter(LineFilter):
    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self._palette = palette
        self._colored = lru_cache(2048)(self._color)

    def _color(self, segment: Segment) -> list[Segment]:
        style = segment.style or Style.null()
        (ink, weight), (ground, _) = role_of(style.color, "text"), role_of(style.bgcolor, "panel")
        cells = [(glyph, ink, ground, BOLD if style.bold else weight) for glyph in glyphs(segment.text)]
        strip = colored_strip(cells, self._palette)
        return list(strip.apply_meta(meta) if (meta := style.meta) else strip)

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [part for segment in segments for part in self._colored(segment)]
