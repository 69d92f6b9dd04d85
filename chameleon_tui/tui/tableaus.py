"""To read: everyone's tableau, two abreast where there is room, and the decks."""

from collections.abc import Sequence
from itertools import zip_longest

from engine.chameleon import counting
from engine.chameleon.cards import in_rainbow_order
from engine.chameleon.events import Event
from engine.chameleon.state import PENALTY
from engine.chameleon.view import ChameleonView, View
from engine.chameleon.words import card_name
from engine.game import Names
from engine.words import count, listed
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph, width
from tabletop_tui.tui.screens.reader import Chapter, Reader

from . import art
from .widgets.objectives import claim_line

_NARROWEST = 36


def _tableau(me: ChameleonView, name: str, columns: int) -> list[Line]:
    heading = [*art.color_card(me.colors), Span(name, "accent", BOLD), Span(f"  {count(me.score, 'point')}")]
    lines = [claim_line(number, claim, columns - 2) for number, claim in enumerate(me.tableau, 1)]
    if me.open_claims:
        lines.append([Span(f"Each unfinished one counts -{PENALTY}.", "dim")])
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


def _decks(view: View, log: Sequence[Event], columns: int) -> list[Line]:
    texts = (
        counting.color_deck_words(view),
        counting.odds_words(view),
        counting.achievements_words(view, log),
        f"The objective deck has {count(len(view.objective_deck), 'card')}.",
    )
    return [[Span("The decks", "accent", BOLD)], *(line for text in texts for line in paragraph(f"- {text}", columns))]


def tableaus(view: View, log: Sequence[Event], names: Names, first: int) -> Reader:
    """The `first` seat's tableau comes first."""
    seats = sorted(range(len(names)), key=lambda seat: seat != first)

    def lines(columns: int) -> list[Line]:
        return [*_lines(view, names, seats, columns), *_decks(view, log, columns)]

    return Reader([Chapter("Tableaus and decks", lines)])
