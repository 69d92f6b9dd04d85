"""Puzzles: the week and its run of days, the list, and the position of the one under the cursor."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import partial
from typing import Any, TypeAlias

from textual.containers import Container, Vertical
from textual.widget import Widget
from textual.widgets import OptionList

from tabletop_tui.session.puzzle_book import Listed, PuzzleBook
from tabletop_tui.session.seat import Seat
from tabletop_tui.session.secrecy import public_view
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, PLAIN, Span
from tabletop_tui.tui.widgets.game_table import GameTable, Position
from tabletop_tui.tui.widgets.menu import Drawing, draw_row

from .full_page import FullDialog, Illustration
from .page import Page

OpenGame: TypeAlias = Callable[[Callable[[], Seat]], object]
"""It is handed the way to open the puzzle that was chosen."""


def _draw_puzzle(row: Listed, canvas: Canvas) -> None:
    mark = Span("✓ ", "green", BOLD) if row.solved else Span("· ", "dim")
    title = Span(row.label, "text", PLAIN if row.group else BOLD)
    draw_row(canvas, [mark, title], [Span(row.note, "dim")], [Span(f"  {row.puzzle.task}", "dim")])


class PuzzlesPage(FullDialog[None]):
    def __init__(self, book: PuzzleBook, rows: list[Listed], table: GameTable, open_game: OpenGame) -> None:
        super().__init__("Puzzles", [Span(f"{len(book.solved.puzzles)} solved", "dim")])
        self._book, self._rows, self._table, self._open_game = book, rows, table, open_game
        self._list = OptionList(classes="pane")

    def panes(self) -> Iterable[Widget]:
        for row in self._rows:
            self._list.add_option(Drawing(partial(_draw_puzzle, row), rows=partial(self._height, row)))
        choosing = Vertical(Illustration(self._draw_week), self._list, id="list-and-uses")
        yield Container(choosing, Container(self._table, id="position"), classes="panes")

    def _height(self, row: Listed, columns: int) -> int:
        """Two rows, with the task, for the first puzzles, and in a large window for all."""
        return 2 if (not row.group and not self.app.narrow) or self.app.size.height >= 44 else 1

    def on_mount(self) -> None:
        self._list.highlighted = next(place for place, row in enumerate(self._rows) if not row.solved)
        self.set_focus(self._list)
        self.app.tell(self._book.trouble)

    @property
    def _row(self) -> Listed:
        return self._rows[self._list.highlighted or 0]

    def present(self) -> None:
        super().present()
        puzzle = self._row.puzzle
        self.put(self._table, Position(public_view(self._book.info.game, puzzle.position), puzzle.setup.players))

    def wanted(self) -> str:
        row = self._row
        if self.focused is not self._list:
            return super().wanted()
        return f"{row.puzzle.task} You have solved it." if row.solved else row.puzzle.task

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._open_game(self._rows[event.option_index].open)

    def _draw_week(self, canvas: Canvas) -> None:
        """A tile for each day, with a check where its puzzle was solved on the day."""
        today, width = date.today(), canvas.width // 7
        for weekday in range(7):
            day = today + timedelta(weekday - today.weekday())
            solved, x = day in self._book.solved.days, canvas.width % 7 // 2 + weekday * width
            ink = "green" if solved else "accent" if day == today else "line"
            canvas.frame(x, 0, width, 3, ink, heavy=day == today)
            canvas.center(0, [Span(f"{day:%a}"[: width - 2], "dim" if day > today else "text")], x, width)
            number = Span(str(day.day), "text" if day == today else "dim", BOLD if day == today else PLAIN)
            canvas.center(1, [Span("✓", "green", BOLD) if solved else number], x, width)
        canvas.center(3, [Span(self._book.run_in_words(), "accent")])


def open_puzzles(page: Page[Any], book: PuzzleBook, table: Callable[[], GameTable], open_game: OpenGame) -> None:
    book.reopen = False
    page.app.in_background(book.contents, lambda rows: page.ask(PuzzlesPage(book, rows, table(), open_game)))
