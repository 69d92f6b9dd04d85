"""One player's puzzles: that of the day, more by level, those that teach, and which of them are solved."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import date, timedelta
from functools import cached_property, partial
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine import words
from engine.game import BaseMove, Refusal
from tabletop_tui.storage.solved import Solved
from tabletop_tui.storage.waiting import bounded, in_daemon

from .game_info import GameInfo
from .local import LocalGame
from .seat import Coach, Seat
from .tutorial import Puzzle, PuzzleSource, PuzzleTable, Tutorial

EARLIER, TEACHING = "Earlier this week", "Teaching puzzles"


class AnotherPuzzle(BaseMove, frozen=True):
    """A request that is submitted like a move."""

    level: str


class Listed(NamedTuple):
    label: str
    note: str
    group: str
    puzzle: Puzzle
    solved: bool
    open: Callable[[], Seat]


class PuzzleBook:
    def __init__(
        self, info: GameInfo, read: Callable[[], Solved] = Solved, add: Callable[[Solved], object] = lambda solved: None
    ) -> None:
        """`read` and `add` reach where the solved puzzles are kept. They may be slow, and may refuse."""
        self.info, self._read, self._add = info, read, add
        self.solved = Solved()
        self.reopen = False
        """Whether the player has asked to go back to the list of puzzles."""
        self.trouble = ""
        """Why what is solved could not be read or kept, when that was last tried."""
        self._new = Solved()
        """All that was solved in this run of the program, so that one write makes up for an earlier that failed."""
        self._keeping: Future[object] | None = None
        self._last_opened: dict[str, int] = {}

    # What is solved

    def _refresh(self) -> None:
        """Catches up with where the solved puzzles are kept."""
        try:
            self.solved |= bounded(self._read)
            self.trouble = self.flush()
        except Refusal as refusal:
            self.trouble = str(refusal)

    def flush(self) -> str:
        """Waits until all that was solved is kept, and tries once more if it is not. Returns why that failed."""
        try:
            if (keeping := self._keeping) and bounded(keeping.exception):
                bounded(partial(self._add, self._new))
        except Refusal as refusal:
            return f"What you have solved is not saved. {refusal}"
        self._keeping = None
        return ""

    def mark_solved(self, opened_on: date, puzzle: Puzzle) -> str:
        """A day's puzzle that was opened before midnight still counts for its day."""
        days = frozenset(day for day in (opened_on, date.today()) if day.isoformat() == puzzle.key)
        new = Solved(frozenset([puzzle.key]), days)
        self.solved, self._new = self.solved | new, self._new | new
        self._keeping = in_daemon(partial(self._add, self._new))
        if self.trouble:
            return "That cannot be saved just now: the list of puzzles says why."
        return self.run_in_words() if days else ""

    def run_in_words(self) -> str:
        run, longest = self.solved.run(date.today()), self.solved.longest_run
        record = f" Longest: {longest}." if longest > run else ""
        return (f"Your run is {words.count(run, 'day')}." if run else "No run of days now.") + record

    # The puzzles

    @cached_property
    def _source(self) -> PuzzleSource:
        assert self.info.puzzles
        return self.info.puzzles()

    @property
    def levels(self) -> tuple[str, ...]:
        return self._source.levels

    def _of_the_day(self, day: date) -> Puzzle:
        title = f"{day:%A}'s puzzle, {day:%b} {day.day}, {day.year}"
        return replace(self._source.of_the_day(day), title=title, key=day.isoformat())

    def _next_number(self, level: str) -> int:
        """The first that is unsolved. One that was given up comes again only in a later run of the program."""
        numbers = count(self._last_opened.get(level, 0) + 1)
        return next(number for number in numbers if f"{level} {number}" not in self.solved.puzzles)

    def _next_of(self, level: str) -> Puzzle:
        """It can take seconds, once the puzzles that were found ahead have run out."""
        number = self._next_number(level)
        puzzle = self._source.of_level(level, number)
        return replace(puzzle, title=f"{level.capitalize()} puzzle {number}", key=f"{level} {number}")

    def take_next_of(self, level: str) -> Puzzle:
        puzzle, self._last_opened[level] = self._next_of(level), self._next_number(level)
        return puzzle

    def contents(self) -> list[Listed]:
        """Today's puzzle, the next of each level, the week's earlier days, and the teaching puzzles. It waits."""
        self._refresh()
        today, keys = date.today(), self.solved.puzzles
        daily = partial(self.open_day, today)
        found = [Listed("Today's puzzle", f"{today:%A}", "", self._of_the_day(today), today in self.solved.days, daily)]
        for level in self.levels:
            note = f"{sum(key.startswith(f'{level} ') for key in keys)} solved"
            puzzle = self._next_of(level)
            found.append(Listed(puzzle.title, note, "", puzzle, False, partial(self.open_level, level)))
        for day in (today - timedelta(back) for back in range(1, today.weekday() + 1)):
            puzzle, opening = self._of_the_day(day), partial(self.open_day, day)
            found.append(Listed(f"{day:%A}", f"{day:%b} {day.day}", EARLIER, puzzle, puzzle.key in keys, opening))
        for number, puzzle in enumerate(self.info.course().puzzles, 1):
            opening = partial(self.open_tutorial, number)
            found.append(Listed(puzzle.title, f"teaching {number}", TEACHING, puzzle, puzzle.key in keys, opening))
        return found

    # Seats. Opening one waits for the disk, or for the host.

    def open_day(self, day: date) -> Seat:
        self._refresh()
        return LocalGame(_BookTable(self, self._of_the_day(day))).join()

    def open_level(self, level: str) -> Seat:
        self._refresh()
        return LocalGame(_BookTable(self, self.take_next_of(level))).join()

    def open_tutorial(self, puzzle: int = 0) -> Seat:
        """At its first lesson, or at the teaching puzzle of that number."""
        tutorial = self.tutorial()
        if puzzle:
            tutorial.begin(puzzle)
        return LocalGame(tutorial).join()

    def tutorial(self) -> Tutorial:
        tutorial = Tutorial(self.info.game, self.info.course())
        tutorial.on_solved = partial(self.mark_solved, date.today())
        return tutorial


class _BookTable(PuzzleTable):
    """One puzzle, and then as many more as are asked for."""

    def __init__(self, book: PuzzleBook, puzzle: Puzzle) -> None:
        self._book = book
        super().__init__(book.info.game, [puzzle])
        self.on_solved = partial(book.mark_solved, date.today())

    @property
    def coach(self) -> Coach[Any]:
        coach = replace(super().coach, levels=self._book.levels)
        return replace(coach, task="Would you like another?") if coach.done else coach

    def play(self, seat: int, move: Any) -> None:
        if isinstance(move, AnotherPuzzle):
            self.puzzles = [self._book.take_next_of(move.level)]
            self.begin(1)
        else:
            super().play(seat, move)

    def finish(self) -> None:
        self._book.reopen = True
        super().finish()
