"""Lets style sheets and Textual's own widgets use the palette.

Textual knows one theme, in which each role has a stand-in color, such as `$accent`. A filter then puts in the player's
real one, so stock widgets keep to monochrome, 16 colors and ASCII as ours do. The stand-ins are the dark theme's own
colors: whatever Textual blends from them still lies nearest to the role that it resembles.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import dist

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color as TextualColor
from textual.filter import LineFilter
from textual.scrollbar import ScrollBarRender
from textual.strip import Strip
from textual.theme import Theme

from .canvas import Canvas
from .palette import RGB, Palette, rgb
from .text import ART, BOLD, PLAIN, RIM, Cell, Line, glyphs
from .themes import PIECES, THEMES

# A scrollbar's thumb ends on whole cells. Its eighths of a cell have no ASCII, and need two colors.
ScrollBarRender.VERTICAL_BARS = ScrollBarRender.HORIZONTAL_BARS = [" "]

_TWINS = ("select", "cursor")  # In the dark theme these have the colors of "accent" and "white".
_BLENDED_INKS = ("text", "dim", "line", "accent", "warn", "ground", "bar", *PIECES)
_BLENDED_GROUNDS = ("ground", "panel", "bar", "lit", "select", "warn", *PIECES)


def _stand_in(role: str, weight: int = PLAIN) -> RGB:
    """The last bits of its green hold the weight."""
    red, green, blue = rgb(THEMES["dark"][role][0])
    return red, green ^ weight, blue ^ 1 if role in _TWINS else blue


_ROLES = {_stand_in(role, weight): (role, weight) for role in THEMES["dark"] for weight in (PLAIN, BOLD, ART, RIM)}

# Textual's variables that are not derived from a theme's main colors, under the role that each one takes.
_VARIABLES = {
    "text": ("block-cursor-blurred-foreground", "footer-description-foreground"),
    "dim": ("text-muted", "text-disabled", "foreground-muted", "foreground-disabled"),
    "line": ("border-blurred", "scrollbar"),
    "accent": (
        *("border", "text-primary", "text-accent", "text-success", "footer-key-foreground", "link-color"),
        *("scrollbar-hover", "scrollbar-active", "markdown-h1-color", "markdown-h2-color", "markdown-h3-color"),
    ),
    "warn": ("text-warning", "text-error"),
    "select": ("block-cursor-background", "input-selection-background"),
    "ground": ("block-cursor-foreground", "button-color-foreground", "input-selection-foreground"),
    "lit": ("block-cursor-blurred-background", "block-hover-background"),
    "bar": ("footer-background", "scrollbar-background", "scrollbar-background-hover", "scrollbar-background-active"),
}


@cache
def css_variables() -> dict[str, str]:
    """Every role, and every variable of Textual's."""
    colors = {role: TextualColor(*_stand_in(role)).hex for role in THEMES["dark"]}
    theme = Theme(
        "roles",
        primary=colors["select"],
        accent=colors["accent"],
        warning=colors["warn"],
        error=colors["warn"],
        success=colors["select"],
        foreground=colors["text"],
        background=colors["ground"],
        surface=colors["panel"],
        panel=colors["bar"],
    )
    named = {name: colors[role] for role, names in _VARIABLES.items() for name in names}
    return {**theme.to_color_system().generate(), **named, **colors, "button-focus-text-style": "bold"}


def role_of(color: Color | None, otherwise: str, among: Iterable[str] = _BLENDED_GROUNDS) -> tuple[str, int]:
    """With its weight. A color that is no stand-in takes the nearest role `among` those given."""
    if not color or color.is_default:
        return otherwise, PLAIN
    shade = color.get_truecolor()
    return _ROLES.get(shade) or (min(among, key=lambda role: dist(shade, _stand_in(role))), PLAIN)


@cache
def _standing_for(ink: str, ground: str | None, weight: int) -> Style:
    back = Color.from_rgb(*_stand_in(ground)) if ground else None
    return Style.from_color(Color.from_rgb(*_stand_in(ink, weight)), back)


def styled(line: Line) -> Text:
    """Spans as a label, a cell or an option of a stock widget. Unlike a string, it is never read as markup."""
    parts = ((text, _standing_for(ink, ground, weight)) for text, ink, weight, ground in line)
    return Text.assemble(*parts, end="")


def role_strips(canvas: Canvas) -> list[Strip]:
    """A canvas, for a stock widget to show."""
    return [
        Strip([Segment(text, _standing_for(ink, ground, weight)) for text, ink, weight, ground in line], canvas.width)
        for line in canvas.as_lines()
    ]


def colored_strip(row: list[Cell], palette: Palette) -> Strip:
    # Styles are told apart by identity, since comparing two takes longer than all the rest.
    segments, text, current = [], "", None
    for glyph, style in map(palette.__getitem__, row):
        if style is not current:
            segments.append(Segment(text, current))
            text, current = "", style
        text += glyph
    return Strip([*segments, Segment(text, current)][1:], len(row))


def _cell(glyph: str, ink: str, ground: str, weight: int) -> Cell:
    """Textual has no weights, so they are told from what it draws."""
    if weight >= ART:
        return glyph, ink, ground, weight
    if glyph in ("▐", "▌"):  # The sides of a checkbox, whose blocks would run together down a column of them.
        return "[" if glyph == "▐" else "]", "dim", ground, PLAIN
    if ink == ground:  # The mark of a checkbox that is off, which the palette would make legible.
        return " " if glyph else "", "text", ground, PLAIN
    return glyph, ink, ground, ART if "─" <= glyph <= "▟" else weight


class PaletteFilter(LineFilter):
    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self._palette = palette
        self._colored = lru_cache(2048)(self._color)

    def _color(self, segment: Segment) -> list[Segment]:
        text, style = segment.text, segment.style or Style.null()
        (ink, weight), (ground, _) = role_of(style.color, "text", _BLENDED_INKS), role_of(style.bgcolor, "panel")
        if style.reverse and text.isspace():  # The thumb of a scrollbar or a switch.
            text = "█" * len(text)
        elif style.reverse:
            ink, ground = ground, ink
        if style.dim and ink == "text":
            ink = "dim"
        if style.bold and weight == PLAIN:
            weight = BOLD
        strip = colored_strip([_cell(glyph, ink, ground, weight) for glyph in glyphs(text)], self._palette)
        return list(strip.apply_meta(meta) if (meta := style.meta) else strip)

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [part for segment in segments for part in self._colored(segment)]
