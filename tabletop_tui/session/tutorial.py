"""Lessons and puzzles, played on the real engine from set positions with set dice."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.chance import Dice, LoadedDice, Outcome, Script
from engine.game import AnyGame, BaseMove, Hint, Refusal
from engine.match import Match, Setup

from .seat import AnyUpdate, Coach, Secrets
from .table import Place, Table


class Lesson(Struct, frozen=True):
    title: str
    say: str
    task: str
    moves: tuple[Any, ...]
    """Any of these passes the lesson. The first is the one suggested."""
    dice: tuple[Outcome | None, ...] = ()
    reply: tuple[tuple[Any, tuple[Outcome | None, ...]], ...] = ()
    """The rival's moves afterward, each with its dice."""
    instead: str = ""
    """What to say to a legal move that is not the lesson's."""
    points: str = ""
    """A name for what the screen points at."""


class Puzzle(Struct, frozen=True):
    """One turn, played freely. Ending it leads on if the puzzle is solved, and starts it again if not."""

    title: str
    say: str
    task: str
    nudge: str
    setup: Setup[Any]
    position: Any
    solved: Callable[[Any], bool]
    solution: tuple[Any, ...]
    """Its last move ends the turn."""
    roll: int = 0
    """What the die always shows, where it has that face."""


class Course(Struct, frozen=True):
    setup: Setup[Any]
    """The learner has the first seat, and the rival the second."""
    position: Any
    lessons: tuple[Lesson, ...]
    farewell: str
    puzzles: tuple[Puzzle, ...] = ()
    """They follow the lessons, and the last one ends the game."""


class GoToPuzzle(BaseMove, frozen=True):
    """A request that is submitted like a move."""

    number: int


class Tutorial(Table):
    def __init__(self, game: AnyGame, course: Course) -> None:
        super().__init__(Match(game, course.setup, course.position, Dice(course.setup.seed)))
        self._course = course
        self._passed = 0
        """How many lessons and puzzles lie behind."""
        self._notes: tuple[str, ...] = ()
        self._log_before: list[Any] = []

    @property
    def _puzzle(self) -> Puzzle | None:
        place = self._passed - len(self._course.lessons)
        return self._course.puzzles[place] if 0 <= place < len(self._course.puzzles) else None

    @property
    def coach(self) -> Coach[Any]:
        lessons, puzzles = self._course.lessons, tuple(puzzle.title for puzzle in self._course.puzzles)
        if puzzle := self._puzzle:
            title = f"Puzzle {self._passed - len(lessons) + 1} of {len(puzzles)}: {puzzle.title}"
            if puzzle.solved(self.match.state):
                return Coach(title, "Solved!", "End your turn to go on.", puzzle.solution[-1], puzzles=puzzles)
            return Coach(title, puzzle.say, puzzle.task, puzzles=puzzles)
        if self._passed >= len(lessons):
            return Coach("Well done", self._course.farewell)
        lesson = lessons[self._passed]
        title = f"Lesson {self._passed + 1} of {len(lessons)}: {lesson.title}"
        return Coach(title, lesson.say, lesson.task, lesson.moves[0], lesson.points, puzzles)

    @property
    def humans(self) -> tuple[int, ...]:
        return (0,)

    def update(self, place: Place, mover: int | None = None) -> AnyUpdate:
        update, can_undo = super().update(place, mover), bool(self._puzzle and self.match.steps)
        return replace(update, coach=self.coach, notes=self._notes, can_undo=can_undo, can_redo=False)

    def play(self, seat: int, move: Any) -> None:
        if isinstance(move, GoToPuzzle):
            if not 1 <= move.number <= len(self._course.puzzles):
                raise Refusal(f"The puzzles go from 1 to {len(self._course.puzzles)}.")
            self._begin(len(self._course.lessons) + move.number - 1)
        elif reason := self.match.refusal(seat, move):
            raise Refusal(reason)
        elif puzzle := self._puzzle:
            self._try(puzzle, move)
        else:
            self._learn(self._course.lessons[self._passed], move)

    def _learn(self, lesson: Lesson, move: Any) -> None:
        if move not in lesson.moves:
            raise Refusal(lesson.instead or f"Not yet: this lesson comes first. {lesson.task}")
        if lesson is self._course.lessons[-1] and self._course.puzzles:
            self._begin(self._passed + 1)
            return
        steps = [(0, move, lesson.dice), *((1, reply, dice) for reply, dice in lesson.reply)]
        for number, (mover, step, dice) in enumerate(steps, 1):
            self.match.play(mover, step, Script(dice, otherwise=Dice(self._passed)))
            self._passed += number == len(steps)
            self.publish(mover)

    def _try(self, puzzle: Puzzle, move: Any) -> None:
        ends = move == puzzle.solution[-1]
        if ends and not puzzle.solved(self.match.state):
            self._begin(self._passed, f"Not solved, so it starts again. {puzzle.nudge}")
        elif ends and puzzle is not self._course.puzzles[-1]:
            self._begin(self._passed + 1)
        else:
            self.match.play(0, move, LoadedDice(puzzle.roll))
            if self.match.deciders not in ((0,), ()):
                self._take_back()
                raise Refusal("Only your own moves count in a puzzle.")
            self._passed += ends
            self.publish(0)

    def _begin(self, passed: int, note: str = "") -> None:
        self._passed = passed
        self._set_up((), self.match.log)
        self._notes = (note,) if note else ()
        self.publish()
        self._notes = ()

    def _set_up(self, moves: Sequence[Any], log: list[Any]) -> None:
        """The puzzle after those moves. The log runs on, so that nobody is told that the last puzzle was undone."""
        assert self._puzzle
        puzzle, self._log_before = self._puzzle, log[:]
        self.match = Match(self.game, puzzle.setup, puzzle.position, Dice(0))
        self.match.log = log[:]
        for move in moves:
            self.match.play(0, move, LoadedDice(puzzle.roll))

    def hint(self, basis: Secrets[Any, Any]) -> Hint[Any]:
        coach, puzzle = self.coach, self._puzzle
        if not puzzle or coach.move:
            return Hint(coach.move, coach.task)
        made = tuple(step.move for step in self.match.steps)
        if puzzle.solution[: len(made)] == made:
            return Hint(puzzle.solution[len(made)], puzzle.nudge)
        return Hint(puzzle.solution[-1], f"{puzzle.nudge} End your turn to start again.")

    def undo(self, screen: Hashable) -> None:
        """In a puzzle the dice are known, so any move can be taken back."""
        if not self._puzzle:
            raise Refusal("There is no undo in a lesson. In a game it takes back your last move.")
        if not self.match.steps:
            raise Refusal("Nothing to undo: the puzzle is at its start.")
        self._take_back()
        self.publish()

    def _take_back(self) -> None:
        self._set_up([step.move for step in self.match.steps[:-1]], self._log_before)

    def rematch(self, screen: Hashable) -> None:
        raise Refusal("The tutorial is over: start a real game from the start screen.")

    def record(self, screen: Hashable) -> bytes:
        raise Refusal("The tutorial has no replay.")

    def bot_to_move(self) -> None:
        """The rival follows the lessons."""
