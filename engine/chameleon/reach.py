"""Where a chameleon can walk, by which way, and what it would find there."""

from enum import IntEnum
from typing import NamedTuple

from .board import NEIGHBORS, SPACES
from .cards import Color
from .food_chain import barred
from .legal import targets
from .moves import Walk
from .state import Chameleon
from .view import ChameleonView, View, imagine


class Use(IntEnum):
    """What a bug is good for, the best first."""

    NEXT = 0
    """One of the player's objectives takes it now."""
    LATER = 1
    """One of them asks for it further on."""
    OFFER = 2
    STASH = 3


class Way(NamedTuple):
    steps: tuple[int, ...]
    """Every space that is entered, the goal last."""
    stop: int
    """Where the walk halts: the goal, or sooner for a scare or a meal."""
    food: tuple[Color, ...]
    """The bugs on the goal that could be eaten, the most useful first."""
    wanted: tuple[Color, ...]
    """Those among them that the player's objectives ask for."""
    scares: tuple[Color, ...]
    """The bugs on the goal that would flee."""

    @property
    def cost(self) -> int:
        return len(self.steps)

    @property
    def move(self) -> Walk:
        return Walk(self.stop, self.steps[: self.steps.index(self.stop)])


def uses(view: View, seat: int) -> dict[Color, Use]:
    """The colors that a seat could eat as it is, the most useful first."""
    state = imagine(view)
    me, found = state.chameleons[seat], {}
    for color in me.colors:
        places = {target.place for target in targets(state, me, color, stash=True)}
        if "tableau" in places:
            found[color] = Use.NEXT
        elif "stash" in places and still_wants(me, color):
            found[color] = Use.LATER
        elif places:
            found[color] = Use.OFFER if "offer" in places else Use.STASH
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def still_wants(me: Chameleon | ChameleonView, color: Color) -> bool:
    """Whether the objectives ask for more of a color than the stash holds."""
    return sum(claim.left.count(color) for claim in me.tableau) > me.stash.count(color)


def food_on(view: View, space: int, edible: dict[Color, Use]) -> tuple[Color, ...]:
    return tuple(color for color in edible for bug in view.bugs[space] if bug == color)


def ways(view: View, seat: int | None = None, limit: int | None = 0) -> dict[int, Way]:
    """The best way to each space, the nearest first.

    By default for the active player, with the actions that are left. `limit` is another number of steps, or None for
    any. Of the shortest ways, the best passes the most wanted bugs, and then has the fewest stops.
    """
    seat = view.active if seat is None else seat
    if limit == 0:
        limit = view.actions if view.decision == "turn" else 0
    me, edible = view.chameleons[seat], uses(view, seat)
    blocked = barred(view, me.colors)
    found = {me.space: Way((), me.space, (), (), ())}

    def merit(way: Way) -> tuple[int, int, int]:
        passed = [found[space] for space in way.steps]
        scares, meals = sum(bool(on.scares) for on in passed), sum(bool(on.food) for on in passed)
        return -sum(len(on.wanted) for on in passed), scares, meals

    edge = [me.space]
    for _ in SPACES[:limit]:
        ahead: dict[int, Way] = {}
        for start in sorted(edge, key=lambda space: merit(found[space])):
            before = found[start]
            halts = before.stop != start or before.food or before.scares
            for space in NEIGHBORS[start]:
                if space not in found and space not in ahead and not blocked >> space & 1:
                    food = food_on(view, space, edible)
                    wanted = tuple(bug for bug in food if edible[bug] <= Use.LATER)
                    scares = tuple(bug for bug in view.bugs[space] if bug not in me.colors)
                    ahead[space] = Way((*before.steps, space), before.stop if halts else space, food, wanted, scares)
        found |= ahead
        edge = list(ahead)
    del found[me.space]
    return found
