"""What there is to read at the table: everyone's tableau, the decks, and how the board is drawn."""

from collections.abc import Sequence
from itertools import zip_longest

from engine.chameleon import counting
from engine.chameleon.cards import Claim, Objective, in_rainbow_order
from engine.chameleon.events import Event
from engine.chameleon.state import PENALTY
from engine.chameleon.view import ChameleonView, View
from engine.chameleon.words import card_name
from engine.game import Names
from engine.words import count, listed
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph, side_by_side
from tabletop_tui.tui.screens.reader import Chapter, Reader

from . import art
from .widgets.panels import claim_line

_NARROWEST = 36
_SAMPLE_COLUMNS = 12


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
    return [line for left, right in pairs for line in side_by_side(left, right, half)]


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


def legend(columns: int) -> list[Line]:
    rows: list[tuple[Line, str]] = [
        (
            [*art.chameleon(("red", "blue")), Span(" A", "text", BOLD)],
            "Ana's chameleon: red and blue. Yours is ringed.",
        ),
        (
            [Span("Bn", "text", BOLD), Span(":", "dim"), Span("G", "green", ART)],
            "Ben's, in a crowd. The n tells him from a Bea.",
        ),
        (art.snake("green"), "The green snake. It blocks chameleons that are not green."),
        (art.bugs(["yellow"]) + art.bug("orange", 3), "A yellow bug, and three orange ones."),
        ([Span("[7]", "ground", BOLD, "cursor")], "The cursor. The line under the board spells out its space."),
        ([Span("●●", "accent", BOLD, "reach")], "A space that you can reach, with a dot for each action."),
        ([Span("☆ ★", "accent", BOLD, "food")], "You could eat there, and your objectives need that bug."),
        ([Span("•", "accent", BOLD, "reach")], "A space that you can choose now."),
        ([Span(" ↗ ", "ground", BOLD, "cursor")], "The way that a move would take."),
        (
            [Span("B↑ ", "blue", ART), Span("~↓ ", "red", ART), Span("g↗", "green", ART)],
            "The way that a rival went, that a snake slid, and that a bug fled.",
        ),
        ([Span("+", "cursor", BOLD), *art.bug("red")[1:]], "A bug that is new to the board since your last turn."),
        ([Span("×", "dim", BOLD), Span("rb", "red", ART)], "Bugs that a rival ate there."),
        ([Span("!", "cursor", BOLD), *art.bug("red")[1:]], "A bug that is scared, or that your move would scare."),
        ([*art.bug("green"), Span("!", "warn", BOLD)], "Beside a name: one green bug would complete an objective."),
        (
            art.claim(Claim(Objective(("violet", "orange", "red"), 3), False, 1)),
            "Your objective, in the order that you fill it: violet is on it, and it needs orange, then red.",
        ),
    ]
    return [
        line
        for sample, meaning in rows
        for line in side_by_side([sample], paragraph(meaning, columns - _SAMPLE_COLUMNS), _SAMPLE_COLUMNS)
    ]
