"""Everyone's tableau: beside the board, or where the side is too narrow for that, two abreast."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from engine.chameleon.cards import in_rainbow_order
from engine.chameleon.view import ChameleonView, View
from engine.chameleon.words import card_name, score_parts
from engine.game import Names
from engine.words import count, listed
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph, width
from tabletop_tui.tui.screens.reader import Chapter, ChapterView, Reader

from . import art
from .table import side_of
from .widgets.objectives import claim_line

_NARROWEST = 36


def _tableau(me: ChameleonView, name: str, columns: int) -> list[Line]:
    heading = [*art.color_card(me.colors), Span(name, "accent", BOLD), Span(f"  {count(me.score, 'point')}")]
    lines = paragraph(score_parts(me), columns - 2, "dim")
    lines += [claim_line(number, claim, columns - 2) for number, claim in enumerate(me.tableau, 1)]
    if me.goals:
        lines += paragraph(f"Goals: {listed(map(card_name, me.goals))}.", columns - 2)
    if me.stash:
        lines.append([Span("Stash: "), *art.bugs(in_rainbow_order(me.stash))])
    return [heading, *([Span("  "), *line] for line in lines), []]


def _lines(view: View, names: Names, seats: Sequence[int], columns: int) -> list[Line]:
    if columns < 2 * _NARROWEST:
        return [line for seat in seats for line in _tableau(view.chameleons[seat], names[seat], columns)]
    half = columns // 2
    each = [_tableau(view.chameleons[seat], names[seat], half - 1) for seat in seats]
    pairs = zip_longest(each[::2], each[1::2], fillvalue=())
    rows = (row for pair in pairs for row in zip_longest(*pair, fillvalue=()))
    return [[*left, Span(" " * (half - width(left))), *right] for left, right in rows]


class Tableaus(Reader):
    def __init__(self, view: View, names: Names, first: int) -> None:
        seats = sorted(range(len(names)), key=lambda seat: seat != first)
        super().__init__([Chapter("Tableaus", partial(_lines, view, names, seats))])

    def present(self) -> None:
        side = self.app.size.width - side_of(self.app.size - (0, 2)).x
        # Its frame and padding take four columns.
        self.query_one(ChapterView).styles.width = side if side - 4 >= _NARROWEST else "100%"
