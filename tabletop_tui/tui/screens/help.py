"""Help: the keys as they are mapped now, how to read the board, and the rules."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tabletop_tui.session import rulebook
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.widgets.reader import Chapter, Reader, chapter

if TYPE_CHECKING:
    from tabletop_tui.tui.app import TabletopApp


def _keys(app: "TabletopApp", columns: int) -> list[Line]:
    keymap = app.keymap
    keys = [(keymap.label(name), action.meaning) for name, action in keymap.actions.items() if name not in DIGITS]
    digits = "".join(map(keymap.label, DIGITS))
    keys.append(("0-9" if digits == "".join(DIGITS) else digits, "Choose by number"))
    cells = [[Span(f"{key:>6}  ", "accent", BOLD), Span(f"{meaning:<{columns // 2 - 8}}")] for key, meaning in keys]
    half = (len(cells) + 1) // 2
    rows: list[Line] = [left + right for left, right in zip(cells[:half], [*cells[half:], []], strict=False)]
    intro = "Arrows and Enter reach everything, and the mouse works too. The rest are shortcuts."
    return [*paragraph(intro, columns), [], *rows, [], *paragraph("Turn the page for the rules.", columns, "dim")]


def _section(paragraphs: Sequence[str], columns: int) -> list[Line]:
    lines: list[Line] = []
    for text, following in zip(paragraphs, [*paragraphs[1:], ""], strict=False):
        lines += paragraph(text, columns)
        if following and not (text.startswith("- ") and following.startswith("- ")):
            lines.append([])
    return lines


def help_reader(app: "TabletopApp", legend: Callable[[int], Sequence[Line]], rules_first: bool = False) -> Reader:
    def chapters(columns: int) -> list[Chapter]:
        rules = [chapter(title, _section(text, columns)) for title, text in rulebook.sections(app.info.game).items()]
        board = [chapter("Reading the screen", lines)] if (lines := legend(columns)) else []
        keys = chapter("Keys", _keys(app, columns))
        return [*rules, keys] if rules_first else [keys, *board, *rules]

    return Reader(chapters)
