"""Help: the keys as they are mapped now, how to read the board, and the rules."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.game import AnyGame
from tabletop_tui.storage.keys import DIGITS, Keymap
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph

from .reader import Chapter, Reader

_INTRO = "Arrows and Enter reach everything, and so does the mouse. The rest are shortcuts."
_TERMINALS = (
    "To select text, hold Shift as you drag (Option in iTerm2, Fn in the Mac's Terminal).",
    "Ctrl+L repaints. If lines look broken or cut off, start with --ascii.",
    "Turn the page for the rules.",
)


def _keys(keymap: Keymap, columns: int) -> list[Line]:
    named = [name for name in keymap.actions if name not in DIGITS]
    keys = [(keymap.label(name) or "no key", keymap.actions[name].meaning) for name in named]
    digits = "".join(map(keymap.label, DIGITS))
    keys.append(("0-9" if digits == "".join(DIGITS) else digits, "Choose by number"))
    cells = [[Span(f"{key:>6}  ", "accent", BOLD), Span(f"{meaning:<{columns // 2 - 8}}")] for key, meaning in keys]
    half = (len(cells) + 1) // 2
    rows: list[Line] = [left + right for left, right in zip(cells[:half], [*cells[half:], []], strict=False)]
    notes = [line for text in _TERMINALS for line in paragraph(text, columns, "dim")]
    return [*paragraph(_INTRO, columns), [], *rows, [], *notes]


def _section(paragraphs: Sequence[str], columns: int) -> list[Line]:
    lines: list[Line] = []
    for text, following in zip(paragraphs, [*paragraphs[1:], ""], strict=False):
        lines += paragraph(text, columns)
        if following and not (text.startswith("- ") and following.startswith("- ")):
            lines.append([])
    return lines


def rules_chapters(game: AnyGame) -> list[Chapter]:
    return [Chapter(title, partial(_section, text)) for title, text in game.rule_sections().items()]


def keys_chapter(keymap: Keymap) -> Chapter:
    return Chapter("Keys", partial(_keys, keymap))


def help_reader(game: AnyGame, keymap: Keymap, legend: Callable[[int], Sequence[Line]] | None = None) -> Reader:
    board = [Chapter("Reading the screen", legend)] if legend else []
    return Reader([keys_chapter(keymap), *board, *rules_chapters(game)])
