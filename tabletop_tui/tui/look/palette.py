"""Turns cells, which name roles, into what this terminal can show."""

import os
import sys
from collections.abc import Mapping
from functools import cache
from typing import Self, TypeAlias

from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.style import Style

from tabletop_tui.storage.settings import Settings

from .text import ART, BOLD, RIM, Cell
from .themes import DEPTHS, EDGES, PIECES, SURFACES, THEMES, Shade

RGB: TypeAlias = tuple[int, int, int]

TEXT_CONTRAST = 4.5
_LEFT_WHEN_DIMMED = 0.3
_HALVES = {(False, False): " ", (False, True): "▄", (True, False): "▀", (True, True): "█"}

# What xterm shows for the 16 colors. Each terminal has its own, so this is the reference that we design for.
_XTERM = (
    "000000", "cd0000", "00cd00", "cdcd00", "0000ee", "cd00cd", "00cdcd", "e5e5e5",
    "7f7f7f", "ff0000", "00ff00", "ffff00", "5c5cff", "ff00ff", "00ffff", "ffffff",
)  # fmt: skip

# The second part of each table is for what only Textual's widgets draw.
_CONSOLE_GLYPHS = {
    **str.maketrans("╭╮╰╯╱╲●━┃┏┓┗┛…▗▖▝▘▟▙▛▜▞▚↗↘↖↙★☆✓×▁▂▃▅▆▇", "┌┐└┘/\\•═║╔╗╚╝~▄▄▀▀████▄▀→→←←☼°√x__▄▄██"),
    **str.maketrans("▏▎▍▋▊▉▕▔╸╺╍╏▶▪‣", "││▌▌███───-│►••"),
}
_ASCII_GLYPHS = {
    **dict.fromkeys(range(ord("─"), ord("▀")), ord("+")),
    **dict.fromkeys(range(ord("▀"), ord("■")), ord("#")),
    **str.maketrans("┏┓┗┛─│━┃╱╲●○•·…»►◄▲▼←→↑↓▐▌░▀▄↗↘↖↙★☆✓×", '####-|=#/\\*o*.~>><^v<>^v().",>><<$%vx'),
    **str.maketrans("▗▖▝▘▞▚▁▂▃▅", ',,""/\\__,='),
    **str.maketrans("▏▎▍▕▔╸╺╍╏═║▶▪‣", "||||-==-|=|>**"),
}


def rgb(shade: Shade) -> RGB:
    if isinstance(shade, int) and shade >= len(_XTERM):
        return Color.from_ansi(shade).get_truecolor()
    red, green, blue = bytes.fromhex(_XTERM[shade] if isinstance(shade, int) else shade)
    return red, green, blue


@cache
def _brightness(shade: Shade) -> float:
    """Relative luminance plus flare, so that a ratio of two is their WCAG contrast."""
    linear = [part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in rgb(shade)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def _contrast(one: Shade, other: Shade) -> float:
    ratio = _brightness(one) / _brightness(other)
    return max(ratio, 1 / ratio)


def _color(shade: Shade) -> Color:
    return Color.from_ansi(shade) if isinstance(shade, int) else Color.from_rgb(*rgb(shade))


def color_depth(env: Mapping[str, str]) -> int:
    term = env.get("TERM", "").lower()
    # A multiplexer passes on the outer terminal's COLORTERM, though old `screen` cannot show it.
    true_color = env.get("COLORTERM", "").lower() in ("truecolor", "24bit") and not term.startswith(("screen", "linux"))
    modern = any(name in term for name in ("direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"))
    if true_color or modern or (sys.platform == "win32" and not term):
        return DEPTHS[0]
    return 256 if "256" in term else 16


def automatic_theme(env: Mapping[str, str]) -> str:
    term = env.get("TERM", "").lower()
    if env.get("NO_COLOR") or term.startswith(("vt1", "vt2", "vt3", "vt4")) or term.endswith(("-m", "-mono")):
        return "monochrome"
    return "light" if env.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15") else "dark"


class Palette(dict[Cell, tuple[str, Style]]):
    """Each cell's text and style, worked out when it is first asked for."""

    def __init__(self, theme: str, depth: int, ascii_only: bool = False, encoding: str = "utf-8") -> None:
        self.theme, self.depth, self.ascii, self.encoding = theme, depth, ascii_only, encoding
        self.shades = {role: shades[DEPTHS.index(depth)] for role, shades in THEMES.get(theme, {}).items()}
        self._edges = {role: shades[DEPTHS.index(depth)] for role, shades in EDGES.get(theme, {}).items()}
        # A terminal of 16 colors may be a console, whose font holds little beyond the first PC's characters.
        self._glyphs = _ASCII_GLYPHS if ascii_only else _CONSOLE_GLYPHS if depth == 16 else {}
        # Consoles have no bright backgrounds, and would fill orange and yellow alike.
        self.fills = bool(self.shades) and depth > 16
        self._styles: dict[tuple[str, str, int], Style] = {}
        self.dimmed = cache(self._dimmed)

    @classmethod
    def suiting(cls, settings: Settings, encoding: str, env: Mapping[str, str] = os.environ) -> Self:
        theme = automatic_theme(env) if settings.theme == "auto" else settings.theme
        unicode = encoding.lower().replace("-", "").startswith("utf")
        return cls(theme, color_depth(env), settings.ascii or not unicode, encoding)

    def __missing__(self, cell: Cell) -> tuple[str, Style]:
        glyph, ink, ground, weight = cell
        if weight == ART and glyph in "▀▄█" and (self.ascii or not self.shades):
            glyph, ink, ground = self._outline(glyph, ink, ground)
        elif weight == RIM and (self.ascii or not self.fills):
            bracket = ")" if glyph == "▌" else "("
            glyph, weight = (" ", BOLD) if ground in PIECES else (bracket, ART)
        elif weight == ART and ink == "black" and self.fills and glyph.isalnum():
            weight = BOLD  # A letter on a picture is kept legible, as text is.
        glyph = glyph.translate(self._glyphs)
        if not glyph.isascii() and glyph.encode(self.encoding, "replace").decode(self.encoding) != glyph:
            glyph = "?" * cell_len(glyph)
        # The body of a piece keeps its true color, as do the sides of a chip.
        body = self.fills and ink in PIECES and (weight == RIM or glyph in "▟▙▛▜█")
        key = (ink, ground, RIM if body and weight >= ART else min(weight, ART))
        if key not in self._styles:
            self._styles[key] = self._style(*key) if self.shades else self._monochrome(*key)
        self[cell] = glyph, self._styles[key]
        return self[cell]

    def _dimmed(self, style: Style | None) -> Style:
        """One of this palette's styles, as it looks behind a dialog."""
        if not (style and style.color and style.bgcolor):
            return Style()
        if not self.fills:
            return Style.from_color(_color(8), _color(self.shades["ground"]))

        def faded(color: Color) -> Color:
            parts = zip(color.get_truecolor(), rgb(self.shades["ground"]), strict=True)
            blend = Color.from_rgb(*(ground + (own - ground) * _LEFT_WHEN_DIMMED for own, ground in parts))
            return blend.downgrade(ColorSystem.EIGHT_BIT) if self.depth == 256 else blend

        return Style.from_color(faded(style.color), faded(style.bgcolor))

    def _outline(self, glyph: str, ink: str, ground: str) -> tuple[str, str, str]:
        """Two pixels as a shape alone, where black ones are holes."""
        top, bottom = ground if glyph == "▄" else ink, ground if glyph == "▀" else ink
        lit_top, lit_bottom = (role != "black" and role not in SURFACES for role in (top, bottom))
        surface = ground if ground in SURFACES else "ground"
        return _HALVES[lit_top, lit_bottom], top if lit_top else bottom, surface

    def _monochrome(self, ink: str, ground: str, weight: int) -> Style:
        filled = ground not in SURFACES and (ground not in PIECES or weight == ART)
        return Style(bold=weight == BOLD or ink in ("cursor", "warn") or None, reverse=filled or None)

    def _style(self, ink: str, ground: str, weight: int) -> Style:
        shades = self.shades
        front, back = shades[ink], shades[ground]
        if not self.fills and ground in PIECES and weight != ART:
            front, back = back, shades["black"]
        elif not self.fills and ink in PIECES and ground in SURFACES and weight == ART:
            back = shades["black"]
        elif ink in PIECES and ground in SURFACES and weight == ART:
            front = self._edges.get(ink, front)
        if weight < ART and _contrast(front, back) < TEXT_CONTRAST:
            # A word that cannot be read in its color is laid on that color instead.
            back = front if self.fills and ink in PIECES else back
            front = max(shades["black"], shades["white"], key=lambda shade: _contrast(shade, back))
        # Among 16 colors bold means brighter, and would turn orange into yellow.
        bold = weight == BOLD and not (isinstance(front, int) and front < 8)
        return Style.from_color(_color(front), _color(back)) + Style(bold=bold or None)
