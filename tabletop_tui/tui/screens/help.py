"""The help: the keys as they are mapped now, how to read the board, and the rules with their pictures."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from engine.game import AnyGame
from tabletop_tui.storage.keys import DIGITS, SHARED, Keymap
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.look.artwork import Artwork, Figure
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph, side_by_side, width

from .reader import Chapter, Reader

_INTRO = "Arrows and Enter reach everything, and so does the mouse. The rest are shortcuts."
_TERMINALS = (
    "To select text, hold Shift as you drag (Option in iTerm2, Fn in the Mac's Terminal).",
    "Ctrl+L repaints. If lines look broken or cut off, start with --ascii.",
)
_KEY_COLUMNS = 36
_TEXT_COLUMNS = range(38, 91)
"""The widths that text is easily read at."""


def headed(title: str, lines: Callable[[int], Sequence[Line]]) -> Chapter:
    """A chapter that begins with its title, on a rule."""

    def with_heading(columns: int) -> list[Line]:
        words = Span(f"{title} ", "accent", BOLD)
        return [[words, Span("─" * (columns - width([words])), "line", ART)], [], *lines(columns), []]

    return Chapter(title, with_heading)


def _keys(keymap: Keymap, columns: int) -> list[Line]:
    named = [*keymap.own, *SHARED]
    keys = [(keymap.label(name) or "no key", keymap.actions[name].meaning) for name in named]
    digits = "".join(map(keymap.label, DIGITS))
    keys.append(("0-9" if digits == "".join(DIGITS) else digits, "Choose by number"))
    rows: list[Line] = [[Span(f"{key:>6}  ", "accent", BOLD), Span(meaning)] for key, meaning in keys]
    if columns >= 2 * _KEY_COLUMNS:
        half = (len(rows) + 1) // 2
        rows = side_by_side(rows[:half], rows[half:], min(columns // 2, _KEY_COLUMNS + 8))
    notes = [line for text in _TERMINALS for line in paragraph(text, columns, "dim")]
    return [*paragraph(_INTRO, columns), [], *rows, [], *notes]


def _prose(paragraphs: Sequence[str], columns: int) -> list[Line]:
    lines: list[Line] = []
    for text, following in pairwise([*paragraphs, ""]):
        lines += paragraph(text, min(columns, _TEXT_COLUMNS[-1]))
        if following and not (text.startswith("- ") and following.startswith("- ")):
            lines.append([])
    return lines


def _drawn(figure: Figure, palette: Palette, columns: int) -> list[Line]:
    canvas = Canvas.suiting(palette, min(columns, figure.columns), figure.rows)
    figure.painter(canvas)
    return [*canvas.as_lines(), *paragraph(figure.caption, canvas.width, "dim")]


def _section(paragraphs: Sequence[str], figure: Figure | None, palette: Palette, columns: int) -> list[Line]:
    """The picture stands beside the text where there is room for both, and else above it."""
    if not figure:
        return _prose(paragraphs, columns)
    picture, beside = _drawn(figure, palette, columns), min(columns - figure.columns - 3, _TEXT_COLUMNS[-1])
    if beside in _TEXT_COLUMNS:
        return side_by_side(_prose(paragraphs, beside), picture, beside + 3)
    return [*picture, [], *_prose(paragraphs, columns)]


def rules_chapters(game: AnyGame, artwork: Artwork, palette: Palette) -> list[Chapter]:
    return [
        headed(title, partial(_section, text, artwork.figures.get(title), palette))
        for title, text in game.rule_sections().items()
    ]


def keys_chapter(keymap: Keymap) -> Chapter:
    return headed("Keys", partial(_keys, keymap))


def help_reader(app: BaseApp, game: AnyGame, legend: Callable[[int], Sequence[Line]] | None = None) -> Reader:
    board = [headed("Reading the screen", legend)] if legend else []
    return Reader([keys_chapter(app.keymap), *board, *rules_chapters(game, app.ARTWORK, app.palette)], "Help and rules")


def rules_reader(app: BaseApp, game: AnyGame, artwork: Artwork) -> Reader:
    return Reader([*rules_chapters(game, artwork, app.palette), keys_chapter(app.keymap)], "Rules")
