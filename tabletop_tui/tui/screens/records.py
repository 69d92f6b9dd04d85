"""The records, as a chapter to read."""

from collections.abc import Sequence

from engine.game import AnyGame
from tabletop_tui.storage import records
from tabletop_tui.tui.look.text import ART, BOLD, PLAIN, Line, Span, glyphs, paragraph, shorten

from .reader import Chapter

_NAME_COLUMNS = 27
_NUMBER_COLUMNS = 6


def _row(label: str, tally: records.Tally, columns: int, ink: str, weight: int) -> Line:
    label = shorten(label, _NAME_COLUMNS)
    numbers = "".join(f"{number:>{_NUMBER_COLUMNS}}" for number in (tally.games, tally.wins, tally.ties, tally.losses))
    length = columns - _NAME_COLUMNS - len(numbers) - 3
    won, not_lost = (round(length * games / tally.games) for games in (tally.wins, tally.wins + tally.ties))
    return [
        Span(label + " " * (_NAME_COLUMNS - len(glyphs(label))), ink, weight),
        Span(f"{numbers}   ", "text", weight),
        Span("━" * won, "accent", ART),
        Span("─" * (not_lost - won), "text", ART),
        Span("·" * (length - not_lost), "dim", ART),
    ]


def _lines(game: AnyGame, standings: Sequence[records.Standing], columns: int) -> list[Line]:
    if not standings:
        return [[], *paragraph(records.NONE_YET, columns)]
    heads = "".join(f"{head:>{_NUMBER_COLUMNS}}" for head in ("Games", "Won", "Tied", "Lost"))
    lines: list[Line] = [[Span(f"{' ' * _NAME_COLUMNS}{heads}   Share won", "dim")]]
    for standing in standings:
        lines.append(_row(standing.name, standing, columns, "accent", BOLD))
        for rival, tally in records.rivals(game, standing):
            lines.append(_row(f"  against {rival}", tally, columns, "text", PLAIN))
        if advice := records.advice(game, standing):
            lines += [[Span("  "), *line] for line in paragraph(advice, columns - 2, "accent")]
        lines.append([])
    return lines[:-1]


def records_chapter(game: AnyGame, standings: Sequence[records.Standing], left_out: str = "") -> Chapter:
    def lines(columns: int) -> list[Line]:
        return [*(paragraph(left_out, columns, "warn") if left_out else []), *_lines(game, standings, columns)]

    return Chapter("Records", lines)
