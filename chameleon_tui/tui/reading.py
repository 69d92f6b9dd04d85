"""Pages to read: how the board is drawn, and the tableaus."""

from collections.abc import Sequence

from engine.chameleon.cards import Claim, Objective, in_rainbow_order
from engine.chameleon.view import View
from engine.chameleon.words import card_name, score_parts
from engine.game import Names
from engine.words import count, listed
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph, width

from . import art
from .widgets.objectives import claim_line


def legend(columns: int) -> list[Line]:
    rows: list[tuple[Line, str]] = [
        ([Span("A", "text", BOLD), *art.chameleon(("red", "blue"))], "Ana's chameleon: red and blue. Yours is ringed."),
        (art.snake("green"), "The green snake. It blocks chameleons that are not green."),
        (art.bugs(["yellow"]) + art.bug("orange", 3), "A yellow bug, and three orange ones."),
        ([Span("[7]", "ground", BOLD, "cursor")], "The cursor. The line under the board spells out its space."),
        ([Span("●●", "accent", BOLD, "reach")], "A space that you can reach, with a dot for each action."),
        ([Span("☆ ★", "accent", BOLD, "food")], "You could eat there, and your objectives need that bug."),
        ([Span("•", "accent", BOLD, "reach")], "A space that you can choose now."),
        ([Span(" ↗ ", "ground", BOLD, "cursor")], "The way that a move would take."),
        ([Span("B↑ ", "blue", ART), Span("~↓", "red", ART)], "The way that a rival went, and a snake."),
        ([Span("+", "cursor", BOLD), *art.bug("red")[1:]], "A bug that has come since your last turn."),
        ([Span("×", "dim", BOLD), Span("rb", "red", ART)], "Bugs that a rival ate there."),
        ([Span("!", "cursor", BOLD), *art.bug("red")[1:]], "A bug that is scared, or that your move would scare."),
        ([*art.bug("green"), Span("!", "warn", BOLD)], "Beside a name: one green bug would complete an objective."),
        (
            art.claim(Claim(Objective(("violet", "orange", "red"), 3), False, 1)),
            "Your objective, in the order that you fill it: violet is on it, and it needs orange, then red.",
        ),
    ]
    lines: list[Line] = []
    for sample, meaning in rows:
        first, *rest = paragraph(meaning, columns - 11)
        lines += [[*sample, Span(" " * (11 - width(sample))), *first], *([Span(" " * 11), *line] for line in rest)]
    return lines


def tableaus(view: View, names: Names, seats: Sequence[int], columns: int) -> list[Line]:
    lines: list[Line] = []
    for seat in seats:
        me = view.chameleons[seat]
        name = Span(names[seat], "accent", BOLD)
        lines.append([*art.color_card(me.colors), name, Span(f"  {count(me.score, 'point')}")])
        own = [*paragraph(score_parts(me), columns - 2, "dim")]
        own += [claim_line(number, claim, columns - 2) for number, claim in enumerate(me.tableau, 1)]
        if me.goals:
            own += paragraph(f"Goals: {listed(map(card_name, me.goals))}.", columns - 2)
        if me.stash:
            own.append([Span("Stash: "), *art.bugs(in_rainbow_order(me.stash))])
        lines += [*([Span("  "), *line] for line in own), []]
    return lines
