"""The results: who won, how each score came about, and what next."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeAlias

from textual.geometry import Size
from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, labeled, paragraph
from tabletop_tui.tui.look.themes import PIECES
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Group, Panel

from .dialog import MenuDialog

_PORTRAIT = Size(19, 4)
_WIDE_COLUMNS = 34

Portrait: TypeAlias = Callable[[int, Canvas, int, int], None]


class Podium(Panel[tuple[AnyUpdate, Portrait]]):
    """Takes the last update, and what draws a player's piece."""

    ground = "panel"

    def draw(self, canvas: Canvas, subject: tuple[AnyUpdate, Portrait]) -> None:
        (now, portrait), scatter = subject, Random(1)
        for _ in range(canvas.width * canvas.height // 12):
            x, y = scatter.randrange(1, canvas.width - 1), scatter.randrange(canvas.height)
            canvas.put(x, y, scatter.choice("*•+·"), scatter.choice(PIECES), ART)
        verdict = paragraph(f"{now.verdict}!", canvas.width - 2, "accent", BOLD)
        winners = now.result.winners if now.result else ()
        fits = len(winners) * _PORTRAIT.width <= canvas.width and _PORTRAIT.height + len(verdict) <= canvas.height
        top = max(0, canvas.height - len(verdict) - _PORTRAIT.height * fits) // 2
        for place, seat in enumerate(winners if fits else ()):
            left = (canvas.width - _PORTRAIT.width * len(winners)) // 2 + _PORTRAIT.width * place
            canvas.fill(left, top, *_PORTRAIT, self.ground)
            portrait(seat, canvas, left + _PORTRAIT.width // 2, top)
        for y, line in enumerate(verdict, top + _PORTRAIT.height * fits):
            canvas.fill(0, y, canvas.width, 1, self.ground)
            canvas.center(y, line)


class Results(MenuDialog):
    def __init__(
        self, seat: Seat, entries: Callable[[], Sequence[Entry]], portrait: Portrait, width: Callable[[], int]
    ) -> None:
        super().__init__(Choices("Game over", entries, self._scores, guarded=True))
        self._game, self._now, self._portrait = seat.game, seat.now, portrait
        self._ending = seat.ending
        self._podium, self._width = Podium(), width
        self._box = Group(self._podium, self.menu, id="results")

    def body(self) -> Iterable[Widget]:
        yield self._box

    def present(self) -> None:
        self._box.styles.width = self._width()
        self.put(self._podium, (self._now, self._portrait))

    def action_back(self) -> None:
        self.guarded(self.answer)

    def _scores(self, columns: int) -> list[Line]:
        now, game = self._now, self._game
        assert now.result
        places, names, scoring = now.result.places, now.names, game.scoring(now.view)
        lines = paragraph(now.coach.say if now.coach else self._ending, columns, "dim")
        for seat in sorted(range(len(names)), key=places.__getitem__):
            won, place = seat in now.result.winners, places[seat]
            head, ink = f"{place}. {names[seat]}", "text" if won else "dim"
            if columns >= _WIDE_COLUMNS:
                lines.append([Span(head, "accent" if won else "text", BOLD)])
                lines += [[Span("   "), *line] for line in paragraph(scoring[seat], columns - 3, ink)]
            else:
                lines += labeled(head, scoring[seat], columns, ink, "accent" if won else "text")
        lines += paragraph(now.series_score, columns, "accent") if now.series_score else []
        return [*lines, *[[]] * (columns >= _WIDE_COLUMNS)]
