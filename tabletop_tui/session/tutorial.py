"""Tables with a coach: puzzles and exercises of one turn each, and the lessons that lead up to the first puzzles."""

from collections.abc import Callable, Hashable, Sequence
from datetime import date
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.chance import Chance, Dice, Outcome, Script, fresh_seed
from engine.game import AnyGame, BaseMove, Hint, Refusal
from engine.match import AnyMatch, Match, Setup, Step

from .seat import AnyUpdate, Coach, Secrets
from .table import ScreenPlace, Table


class Puzzle(Struct, frozen=True, kw_only=True):
    """One turn, played freely by the seat that is to move. It has a goal that is `solved`, or else a `judge`."""

    title: str
    say: str
    task: str
    setup: Setup[Any]
    position: Any
    end: Any
    """The move that ends a turn. It leads on once the puzzle is done, and starts an unsolved one again."""
    solved: Callable[[Any], bool] = lambda state: False
    judge: Callable[[Sequence[Step[Any]]], str] | None = None
    """Given the turn's moves as the player ends it, says how good they were. It may be slow."""
    hint: Callable[[Any], Hint[Any]] | None = None
    """For a position. A hint with no move means undo. Without this, the game's own hints are given."""
    dice: Chance | None = None
    """Set dice, which let undo reach past a roll. Without them, each try has new ones."""
    nudge: str = ""
    """A clue, which comes with the first hint and when the puzzle starts again."""
    key: str = ""
    """The name by which it is remembered as solved."""


class PuzzleSource(Struct, frozen=True):
    """A game's endless puzzles. Whoever asks gives them their titles and keys."""

    levels: tuple[str, ...]
    of_the_day: Callable[[date], Puzzle]
    of_level: Callable[[str, int], Puzzle]
    """Takes a level, and a number from 1 on."""


class Lesson(Struct, frozen=True):
    title: str
    say: str
    task: str
    move: Any
    dice: tuple[Outcome, ...] = ()
    reply: Any = None
    """The rival's move afterward, if there is one."""
    instead: str = ""
    """What to say to a legal move that is not the lesson's."""
    points_at: str = ""
    """The name of a thing on the screen."""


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


class PuzzleTable(Table):
    """A run of puzzles. After the last, the coach says that it is `over`, and the front end leaves."""

    def __init__(
        self, game: AnyGame, puzzles: Sequence[Puzzle], kind: str = "Puzzle", first: AnyMatch | None = None
    ) -> None:
        """It opens on the match `first`, or else on the first puzzle."""
        self.puzzles, self._kind = puzzles, kind
        self.on_solved: Callable[[Puzzle], str] = lambda puzzle: ""
        """It returns what more there is to say."""
        self._number = 1
        self._tries = 0
        self._verdict = ""
        """What was said of the puzzle when it was done."""
        self._over = False
        self._notes: tuple[str, ...] = ()
        self._log_before: list[Any] = []
        self.game = game
        super().__init__(first or self._set_up(()))

    @property
    def _puzzle(self) -> Puzzle:
        return self.puzzles[self._number - 1]

    @property
    def humans(self) -> tuple[int, ...]:
        return self.game.deciders(self._puzzle.position)

    @property
    def _titles(self) -> tuple[str, ...]:
        return tuple(puzzle.title for puzzle in self.puzzles) if len(self.puzzles) > 1 else ()

    @property
    def coach(self) -> Coach[Any]:
        puzzle, title = self._puzzle, self._puzzle.title
        if self._titles:
            title = f"{self._kind} {self._number} of {len(self.puzzles)}: {title}"
        coach: Coach[Any] = Coach(title, puzzle.say, puzzle.task, puzzles=self._titles)
        coach = replace(coach, number=self._number, tries=self._tries)
        if not self._verdict:
            return replace(coach, slow_move=puzzle.end if puzzle.judge else None)
        task = "End your turn to go on."
        return replace(coach, say=self._verdict, task=task, move=puzzle.end, done=True, over=self._over)

    def update(self, place: ScreenPlace, mover: int | None = None) -> AnyUpdate:
        place.seats = self.humans  # Each puzzle may be another seat's turn.
        update = replace(super().update(place, mover), coach=self.coach, notes=self._notes, can_redo=False, away=())
        if self._verdict and not update.result:
            return replace(update, moves=[self._puzzle.end], can_undo=False)
        return replace(update, can_undo=self._can_undo)

    @property
    def _can_undo(self) -> bool:
        return bool(self.match.steps) if self._puzzle.dice else self.match.undoer is not None

    def _refusal(self, seat: int, move: Any) -> str | None:
        if self._verdict and move != self._puzzle.end and self.match.deciders:
            return "This one is done. End your turn to go on."
        return self.match.refusal(seat, move)

    def why_not(self, screen: Hashable, move: Any) -> str | None:
        return self._refusal(self.humans[0], move)

    def play(self, seat: int, move: Any) -> None:
        if isinstance(move, GoToPuzzle):
            self.begin(move.number)
        elif reason := self._refusal(seat, move):
            raise Refusal(reason)
        elif move == self._puzzle.end:
            self._end_turn()
        else:
            self._try(seat, move)

    def _try(self, seat: int, move: Any) -> None:
        puzzle, game = self._puzzle, self.game
        tried = game.copy(self.match.state)
        game.apply(tried, seat, move, Dice(0))
        if game.deciders(tried) != (seat,):
            raise Refusal("Only your own moves count here.")
        self.match.play(seat, move, puzzle.dice)
        if puzzle.solved(self.match.state):
            self._verdict = f"Solved! {self.on_solved(puzzle)}".strip()
        self.publish(seat)

    def _end_turn(self) -> None:
        puzzle = self._puzzle
        if self._verdict and self._number == len(self.puzzles):
            self.finish()
        elif self._verdict:
            self.begin(self._number + 1)
        elif puzzle.judge:
            self._verdict = puzzle.judge(self.match.steps)
            self.publish()
        else:
            self.begin(self._number, f"Not solved, so it starts again. {puzzle.nudge}".strip())

    def finish(self) -> None:
        self._over = True
        self.publish()

    def begin(self, number: int, note: str = "") -> None:
        if not 1 <= number <= len(self.puzzles):
            raise Refusal(f"The {self._kind.lower()}s go from 1 to {len(self.puzzles)}.")
        # The log runs on, so that nobody is told that the last puzzle was undone.
        self._number, self._verdict, self._over, self._log_before = number, "", False, self.match.log[:]
        self.match = self._set_up(())
        self._tries += 1
        self._notes = (note,) if note else ()
        self.publish()
        self._notes = ()

    def _set_up(self, steps: Sequence[Step[Any]]) -> AnyMatch:
        match = Match(self.game, self._puzzle.setup, self._puzzle.position, Dice(fresh_seed()))
        match.log = self._log_before[:]
        for step in steps:
            match.play(step.seat, step.move, self._puzzle.dice)
        return match

    def hint(self, basis: Secrets[Any, Any]) -> Hint[Any]:
        coach = self.coach
        if coach.move:
            return Hint(coach.move, coach.task)
        puzzle, match = self._puzzle, self.match
        hint = puzzle.hint(match.state) if puzzle.hint else super().hint(basis)
        return hint if match.steps else replace(hint, reason=f"{puzzle.nudge} {hint.reason}".strip())

    def undo(self, screen: Hashable) -> None:
        if self._verdict:
            raise Refusal("This one is done, so there is nothing to undo. You can try it again.")
        if not self.match.steps:
            raise Refusal(f"Nothing to undo: the {self._kind.lower()} is at its start.")
        if self._puzzle.dice:
            self.match = self._set_up(self.match.steps[:-1])
        else:
            self.match.undo(self.humans[0])
        self.publish()

    def redo(self, screen: Hashable) -> None:
        raise Refusal("There is no redo here: make the move again.")

    def rematch(self, screen: Hashable) -> None:
        raise Refusal("This is not a whole game, so it has no rematch.")

    def record(self, screen: Hashable) -> bytes:
        raise Refusal("This is not a whole game, so it has no replay.")

    def bot_to_move(self) -> None:
        """The rivals stand still, or follow the lessons."""


class Tutorial(PuzzleTable):
    """Lessons, in which each move is given, and then puzzles. It ends as a game does, with the learner's win."""

    def __init__(self, game: AnyGame, course: Course) -> None:
        self._course = course
        self._lessons = list(course.lessons)
        """Those that are still to come."""
        first = Match(game, course.setup, course.position, Dice(course.setup.seed))
        super().__init__(game, course.puzzles, first=first)

    @property
    def humans(self) -> tuple[int, ...]:
        return (0,)

    @property
    def coach(self) -> Coach[Any]:
        if self.match.result:
            return Coach("Well done", self._course.farewell)
        if not self._lessons:
            return super().coach
        lesson, lessons = self._lessons[0], len(self._course.lessons)
        title = f"Lesson {lessons - len(self._lessons) + 1} of {lessons}: {lesson.title}"
        return Coach(title, lesson.say, lesson.task, lesson.move, lesson.points_at, self._titles)

    @property
    def _can_undo(self) -> bool:
        return not self._lessons and not self.match.result and super()._can_undo

    def play(self, seat: int, move: Any) -> None:
        if isinstance(move, GoToPuzzle) or not self._lessons:
            super().play(seat, move)
        elif reason := self.match.refusal(seat, move):
            raise Refusal(reason)
        else:
            self._learn(self._lessons[0], move)

    def _learn(self, lesson: Lesson, move: Any) -> None:
        if move != lesson.move:
            raise Refusal(lesson.instead or f"Not yet: this lesson comes first. {lesson.task}")
        if len(self._lessons) == 1 and self.puzzles:
            self.begin(1)
            return
        self.match.play(0, move, Script(lesson.dice, otherwise=self.match.dice))
        if lesson.reply:
            self.publish(0)
            self.match.play(1, lesson.reply)
        del self._lessons[0]
        self.publish(1 if lesson.reply else 0)

    def begin(self, number: int, note: str = "") -> None:
        if 1 <= number <= len(self.puzzles):
            self._lessons.clear()
        super().begin(number, note)

    def finish(self) -> None:
        self.match.play(0, self._puzzle.end)
        self.publish(0)

    def undo(self, screen: Hashable) -> None:
        if self._lessons or self.match.result:
            raise Refusal("There is no undo in a lesson. In a game it takes back your last move.")
        super().undo(screen)
