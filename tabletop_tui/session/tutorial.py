"""Lessons played on the real engine, from a set position with set dice."""

from typing import Any

from msgspec import Struct

from engine.chance import Dice, Outcome, Script
from engine.game import AnyGame, Hint, Refusal
from engine.match import Match, Setup

from .seat import Coach
from .table import Table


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


class Course(Struct, frozen=True):
    setup: Setup[Any]
    """The learner has the first seat, and the rival the second."""
    position: Any
    lessons: tuple[Lesson, ...]
    farewell: str


class Tutorial(Table):
    def __init__(self, game: AnyGame, course: Course) -> None:
        super().__init__(Match(game, course.setup, course.position, Dice(course.setup.seed)))
        self._course = course
        self._passed = 0

    @property
    def coach(self) -> Coach[Any]:
        lessons = self._course.lessons
        if self._passed == len(lessons):
            return Coach("Well done", self._course.farewell)
        lesson = lessons[self._passed]
        return Coach(
            f"{self._passed + 1}/{len(lessons)} {lesson.title}", lesson.say, lesson.task, lesson.moves[0], lesson.points
        )

    def play(self, seat: int, move: Any) -> None:
        if reason := self.match.refusal(seat, move):
            raise Refusal(reason)
        lesson = self._course.lessons[self._passed]
        if move not in lesson.moves:
            raise Refusal(lesson.instead or f"That is legal, but not this lesson. {lesson.task}")
        steps = [(seat, move, lesson.dice), *((1, reply, dice) for reply, dice in lesson.reply)]
        for number, (mover, step, dice) in enumerate(steps, 1):
            self.match.play(mover, step, Script(dice, otherwise=Dice(self._passed)))
            self._passed += number == len(steps)
            self.publish(mover)

    def hint(self, view: Any, moves: list[Any]) -> Hint[Any]:
        return Hint(self.coach.move, self.coach.task)

    def undo(self, seat: int) -> None:
        raise Refusal("There is no undo in the tutorial. In a game it takes back your last move.")

    def rematch(self, seats: tuple[int, ...]) -> None:
        raise Refusal("The tutorial is over: start a real game from the start screen.")

    def record(self) -> bytes:
        raise Refusal("The tutorial has no replay.")

    def _bot_to_move(self) -> None:
        """The rival follows the lessons."""
