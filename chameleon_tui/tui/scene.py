"""What the board is asked to show, a position with marks on it, and what is worked out from each update."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from chameleon_tui.menus import Menus
from chameleon_tui.recap import Bug, Recap, last_wait, recap
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import Color
from engine.chameleon.events import Event
from engine.chameleon.preview import ShownMove, moved_bugs, path, steps, view_after
from engine.chameleon.reach import Way
from engine.chameleon.view import View
from tabletop_tui.session.seat import AnyUpdate, Coach
from tabletop_tui.tui.look.text import Line, tags

from . import art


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
    marks: Mapping[int, Mark] = {}
    cursor: int | None = None
    arrows: tuple[Arrow, ...] = ()
    """What is about to be done."""
    ghost: Ghost | None = None
    house_rules: str = ""
    # What has happened since the player's last turn.
    trails: tuple[Arrow, ...] = ()
    new: tuple[Bug, ...] = ()
    eaten: tuple[Bug, ...] = ()

    def with_recap(self, recap: Recap) -> "Scene":
        """Once the turn is under way only the new bugs stay marked, to leave the board clear for previews."""
        if recap.begun:
            return self._replace(new=tuple(recap.arrivals))
        view, initials = self.view, art.initials(self.names)
        walks = [
            Arrow(tuple(turn.way), view.chameleons[turn.seat].colors[0], initials[turn.seat], True)
            for turn in recap.turns
        ]
        slides = [Arrow(way, color, "~", True) for color, way in recap.slides]
        flights = [Arrow(way, color, color[0], True) for color, way in recap.shifts]
        eaten = tuple(bug for turn in recap.turns for bug in turn.eaten)
        return self._replace(trails=(*walks, *slides, *flights), new=tuple(recap.arrivals), eaten=eaten)

    def with_hint(self, view: View, moves: Sequence[m.Move]) -> "Scene":
        """Arrows for its moves, a mark wherever it eats or plays a goal, and the color that it begins by taking."""
        line = list(steps(view, moves))
        marks = {way[0]: Mark(food=True) for before, move, _ in line if len(way := path(before, move)) == 1}
        scene = self._replace(marks=marks, arrows=arrows_of(line), cursor=None, trails=())
        return scene.with_color(view_after(view, moves[0])) if isinstance(moves[0], m.ChangeColor | m.Keep) else scene

    def with_color(self, then: View) -> "Scene":
        """The preview of a change of color that leads to that view, with the bugs that it scares."""
        return self._replace(view=replace(self.view, chameleons=then.chameleons, scare=then.scare))


def reach_marks(ways: Iterable[Way]) -> dict[int, Mark]:
    return {way.steps[-1]: Mark(way.cost, bool(way.food), bool(way.wanted)) for way in ways}


def target_marks(spaces: Iterable[int]) -> dict[int, Mark]:
    return dict.fromkeys(spaces, Mark())


def arrow_of(view: View, move: m.Move) -> Arrow:
    """In the color of the snake or the bug that moves, if one does."""
    colors = (move.color,) if isinstance(move, m.MoveSnake) else moved_bugs(view, move)
    return Arrow(path(view, move), colors[0] if colors else "cursor")


def arrows_of(line: Iterable[ShownMove]) -> tuple[Arrow, ...]:
    """For those moves that move a piece, numbered if there are several."""
    arrows = [arrow for before, move, _ in line if len((arrow := arrow_of(before, move)).path) > 1]
    if len(arrows) == 1:
        return tuple(arrows)
    return tuple(arrow._replace(label=str(number)) for number, arrow in enumerate(arrows, 1))


class Situation:
    """What the screens work out from one update, each thing once and only if it is asked for."""

    def __init__(self, now: AnyUpdate, log: Sequence[Event]) -> None:
        self.now, self.log = now, log[:]  # The seat's log moves on with the next update.
        self.view: View = now.view

    @cached_property
    def short_names(self) -> list[str]:
        """For the panels' headings."""
        return tags(self.now.names, 11)

    @cached_property
    def menus(self) -> Menus:
        return Menus(self.view, self.now.moves, self.now.names, last_wait(self.log, self.view.active))

    @property
    def coach(self) -> Coach[m.Move] | None:
        """The lesson or the puzzle, until the results take over."""
        return None if self.now.result else self.now.coach

    @property
    def ways(self) -> dict[int, Way]:
        return self.menus.ranking.ways if self.now.actor is not None else {}

    @cached_property
    def recap(self) -> Recap | None:
        """For the player whose turn it is, if they are at this screen."""
        now, view = self.now, self.view
        if view.active not in now.mine or now.result or now.coach:
            return None
        return recap(self.log, view, view.active)

    @cached_property
    def snack(self) -> m.Move | None:
        return self.menus.snack()

    @cached_property
    def position(self) -> Scene:
        rolled = next((event for event in reversed(self.log) if isinstance(event, e.BugRolled)), None)
        return Scene(self.view, self.now.names, (rolled.color, rolled.roll) if rolled and not self.now.coach else None)

    @cached_property
    def scene(self) -> Scene:
        """With the reach, and what has changed."""
        scene = self.position._replace(marks=reach_marks(self.ways.values()))
        return scene.with_recap(self.recap) if self.recap else scene
