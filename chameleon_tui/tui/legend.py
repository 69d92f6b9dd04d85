"""The help's page on how the board is drawn."""

from engine.chameleon.cards import Claim, Objective
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph, width

from . import art

_SAMPLE_COLUMNS = 12


def legend(columns: int) -> list[Line]:
    rows: list[tuple[Line, str]] = [
        (
            [*art.chameleon(("red", "blue")), Span(" A", "text", BOLD)],
            "Ana's chameleon: red and blue. Yours is ringed.",
        ),
        ([Span("Bn", "text", BOLD), *art.letters(("green",))], "Ben's, in a crowd. The n tells him from a Bea."),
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
    lines: list[Line] = []
    for sample, meaning in rows:
        first, *rest = paragraph(meaning, columns - _SAMPLE_COLUMNS)
        lines.append([*sample, Span(" " * (_SAMPLE_COLUMNS - width(sample))), *first])
        lines += [[Span(" " * _SAMPLE_COLUMNS), *line] for line in rest]
    return lines
