"""The results: who won, how each score came about, and what next."""

from collections.abc import Callable, Sequence
from random import Random

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, glyphs, paragraph
from tabletop_tui.tui.look.themes import PIECES
from tabletop_tui.tui.widgets.choice import Choice

_PORTRAIT_ROWS = 4


class Results(Choice):
    columns = 80

    def __init__(
        self,
        now: AnyUpdate,
        entries: Callable[[], Sequence[Entry]],
        ending: str,
        scoring: Sequence[str],
        portrait: Callable[[int, Canvas, int, int], None],
    ) -> None:
        super().__init__("Game over", entries)
        assert now.result
        self._now, self._result, self._ending, self._scoring, self._portrait = (
            now,
            now.result,
            ending,
            scoring,
            portrait,
        )

    def preface(self, columns: int) -> list[Line]:
        scores, names = self._result.scores, self._now.names
        lines: list[Line] = [*[[]] * (_PORTRAIT_ROWS + 1), *paragraph(self._ending, columns, "dim")]
        longest = max(len(glyphs(name)) for name in names)
        for seat in sorted(range(len(names)), key=lambda seat: -scores[seat]):
            won, name = seat in self._result.winners, names[seat]
            place = 1 + sum(score > scores[seat] for score in scores)
            head = f"{place}. {name}{' ' * (longest - len(glyphs(name)))}  "
            story = paragraph(
                self._scoring[seat].removeprefix(f"{name}: "), columns - longest - 5, "text" if won else "dim"
            )
            lines.append([Span(head, "accent" if won else "text", BOLD), *story[0]])
            lines += [[Span(" " * (longest + 5)), *line] for line in story[1:2]]
        return [*lines, []]

    def paint(self, canvas: Canvas) -> None:
        scatter = Random(1)
        for _ in range(45):
            x, y = scatter.randrange(2, canvas.width - 2), scatter.randint(1, _PORTRAIT_ROWS)
            canvas.put(x, y, scatter.choice("*•+·"), scatter.choice(PIECES), ART)
        winners = self._result.winners
        for place, seat in enumerate(winners):
            x = canvas.width // 2 + 19 * place - 19 * (len(winners) - 1) // 2
            canvas.fill(x - 9, 1, 19, _PORTRAIT_ROWS, self.ground)
            self._portrait(seat, canvas, x, 1)
        canvas.center(_PORTRAIT_ROWS + 1, [Span(f"{self._now.verdict}!", "accent", BOLD)], 1, canvas.width - 2)
        super().paint(canvas)
