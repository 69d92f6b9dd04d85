"""Pages to read: how the board is drawn, and every tableau."""

from engine.chameleon.cards import Claim, Objective
from engine.chameleon.view import View
from engine.chameleon.words import card_name, score_parts
from engine.game import Names
from engine.words import count, listed
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph, width

from . import art
from .widgets.objectives import claim_line


def legend(columns: int) -> list[Line]:
    rows: list[tuple[Line, str]] = [
        ([*art.chameleon(("red", "blue")), Span("Ana")], "A chameleon and its colors: red and blue. In a crowd, A:RB."),
        (art.snake("green"), "The green snake. It blocks chameleons that are not green."),
        (art.bugs(["yellow"]) + art.bug("orange", 3), "A yellow bug, and three orange ones."),
        ([Span("[7]", "ground", BOLD, "cursor")], "The cursor. The line under the board spells out its space."),
        ([Span("7•", "accent", BOLD)], "A space that you can choose now."),
        ([Span("7»", "accent", BOLD)], "A space on the way of a chain, or one that is pointed out."),
        ([Span("7!", "accent", BOLD)], "A space with scared bugs."),
        (
            art.claim(Claim(Objective(("violet", "orange", "red"), 3), False, 1)),
            "Your objective, in the order that you fill it: violet is on it, and it needs orange, then red.",
        ),
    ]
    lines: list[Line] = []
    for sample, meaning in rows:
        first, *rest = paragraph(meaning, columns - 11)
        lines += [[*sample, Span(" " * (11 - width(sample))), *first], *([Span(" " * 11), *line] for line in rest), []]
    return lines


def tableaus(view: View, names: Names, columns: int) -> list[Line]:
    lines: list[Line] = []
    for name, me in zip(names, view.chameleons, strict=True):
        lines.append([*art.color_card(me.colors), Span(name, "accent", BOLD), Span(f"  {count(me.score, 'point')}")])
        lines += [[Span("  "), *line] for line in paragraph(score_parts(me), columns - 2, "dim")]
        lines += [[Span("  "), *claim_line(claim, columns - 2)] for claim in me.tableau]
        if me.goals:
            goals = paragraph(f"Goals: {listed(map(card_name, me.goals))}.", columns - 2)
            lines += [[Span("  "), *line] for line in goals]
        lines.append([])
    return lines
