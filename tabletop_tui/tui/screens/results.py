"""The results: who won, how each score came about, and what next."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, glyphs, paragraph
from tabletop_tui.tui.look.themes import PIECES
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Group, Panel

from .dialog import MenuDialog

_PORTRAIT_ROWS = 4


class Podium(Panel[tuple[AnyUpdate, Callable[[int, Canvas, int, int], None]]]):
    """Takes the last update, and what draws a player's piece."""

    ground = "panel"

    def draw(self, canvas: Canvas, subject: tuple[AnyUpdate, Callable[[int, Canvas, int, int], None]]) -> None:
        (now, portrait), scatter = subject, Random(1)
        for _ in range(45):
            x, y = scatter.randrange(1, canvas.width - 1), scatter.randrange(_PORTRAIT_ROWS)
            canvas.put(x, y, scatter.choice("*•+·"), scatter.choice(PIECES), ART)
        winners = now.result.winners if now.result else ()
        for place, seat in enumerate(winners):
            x = canvas.width // 2 + 19 * place - 19 * (len(winners) - 1) // 2
            canvas.fill(x - 9, 0, 19, _PORTRAIT_ROWS, self.ground)
            portrait(seat, canvas, x, 0)
        canvas.center(_PORTRAIT_ROWS, [Span(f"{now.verdict}!", "accent", BOLD)])


class Results(MenuDialog):
    def __init__(
        self, seat: Seat, entries: Callable[[], Sequence[Entry]], portrait: Callable[[int, Canvas, int, int], None]
    ) -> None:
        super().__init__(
            Choices(seat.now.series_score.removesuffix(".") or "Game over", entries, self._scores, guarded=True)
        )
        self._game, self._now, self._portrait = seat.game, seat.now, portrait
        self._podium = Podium()

    def body(self) -> Iterable[Widget]:
        yield Group(self._podium, self.menu, id="results")

    def present(self) -> None:
        self.put(self._podium, (self._now, self._portrait))

    def action_back(self) -> None:
        self.guarded(self.answer)

    def _scores(self, columns: int) -> list[Line]:
        now, game = self._now, self._game
        assert now.result
        scores, names, scoring = now.result.scores, now.names, game.scoring(now.view)
        lines = paragraph(now.coach.say if now.coach else game.ending(now.view), columns, "dim")
        longest = max(len(glyphs(name)) for name in names)
        for seat in sorted(range(len(names)), key=lambda seat: -scores[seat]):
            won, name = seat in now.result.winners, names[seat]
            place = 1 + sum(score > scores[seat] for score in scores)
            head = f"{place}. {name}{' ' * (longest - len(glyphs(name)))}  "
            story = paragraph(scoring[seat], columns - longest - 5, "text" if won else "dim")
            lines.append([Span(head, "accent" if won else "text", BOLD), *story[0]])
            lines += [[Span(" " * (longest + 5)), *line] for line in story[1:2]]
        return [*lines, []]
