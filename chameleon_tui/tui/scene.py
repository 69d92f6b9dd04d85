"""What the board is asked to show: a position, and the marks on it."""

from collections.abc import Iterable
from typing import NamedTuple

from chameleon_tui.recap import Bug, Recap
from engine.chameleon import moves as m
from engine.chameleon.board import SPACES, as_set, route
from engine.chameleon.cards import Color
from engine.chameleon.preview import Step, moved_bugs, path, steps
from engine.chameleon.reach import Way
from engine.chameleon.view import View
from tabletop_tui.tui.look.text import Line, tags


class Mark(NamedTuple):
    """A space that can be chosen now."""

    cost: int = 0
    food: bool = False
    wanted: bool = False


class Arrow(NamedTuple):
    path: tuple[int, ...]
    ink: str = "cursor"
    label: str = ""
    faint: bool = False


class Ghost(NamedTuple):
    """A piece on its way between two spaces."""

    piece: Line
    start: int
    end: int
    progress: float


class Scene(NamedTuple):
    view: View
    names: tuple[str, ...]
    dice: tuple[Color, int] | None = None
    marks: tuple[tuple[int, Mark], ...] = ()
    cursor: int | None = None
    arrows: tuple[Arrow, ...] = ()
    """What is about to be done."""
    ghost: Ghost | None = None
    # What has happened since the player's last turn.
    trails: tuple[Arrow, ...] = ()
    new: tuple[Bug, ...] = ()
    eaten: tuple[Bug, ...] = ()

    def with_recap(self, recap: Recap) -> "Scene":
        """Once the turn is under way only the new bugs stay marked, to leave the board clear for previews."""
        if recap.begun:
            return self._replace(new=tuple(recap.arrivals))
        view, initials = self.view, tags(self.names, 1)
        walks = [
            Arrow(tuple(turn.way), view.chameleons[turn.seat].colors[0], initials[turn.seat], True)
            for turn in recap.turns
        ]
        slithers = [
            Arrow(route(start, view.snakes[color], as_set(SPACES)), color, "~", True)
            for color, start in recap.snakes.items()
        ]
        eaten = tuple(bug for turn in recap.turns for bug in turn.eaten)
        return self._replace(trails=(*walks, *slithers), new=tuple(recap.arrivals), eaten=eaten)

    def with_hint(self, view: View, moves: Iterable[m.Move]) -> "Scene":
        """Arrows for its moves, and a mark wherever it eats or plays a goal."""
        line = list(steps(view, moves))
        places = [way[0] for before, move, _ in line if len(way := path(before, move)) == 1]
        marks = tuple((space, Mark(food=True)) for space in places)
        return self._replace(marks=marks, arrows=arrows_of(line), cursor=None, trails=())


def reach_marks(ways: dict[int, Way]) -> tuple[tuple[int, Mark], ...]:
    return tuple((space, Mark(way.cost, bool(way.food), bool(way.wanted))) for space, way in ways.items())


def target_marks(spaces: Iterable[int]) -> tuple[tuple[int, Mark], ...]:
    return tuple((space, Mark()) for space in spaces)


def arrow_of(view: View, move: m.Move) -> Arrow:
    """In the color of the snake or the bug that moves, if one does."""
    colors = (move.color,) if isinstance(move, m.MoveSnake) else moved_bugs(view, move)
    return Arrow(path(view, move), colors[0] if colors else "cursor")


def arrows_of(line: Iterable[Step]) -> tuple[Arrow, ...]:
    """For those moves that move a piece, numbered if there are several."""
    arrows = [arrow for before, move, _ in line if len((arrow := arrow_of(before, move)).path) > 1]
    return tuple(arrow._replace(label=str(number) * (len(arrows) > 1)) for number, arrow in enumerate(arrows, 1))
