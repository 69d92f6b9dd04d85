"""A newcomer: it wants what the easy bot wants, but each turn it overlooks some bugs and some of its cards."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ...chance import Dice, derive
from ...game import Bot
from ..board import distance
from ..moves import Move
from ..view import View
from .levels import STYLES, Planner

OVERLOOKED_BUGS = (0, 45, 75, 75, 75)
"""Times in a hundred, by how many steps away the bugs are."""
OVERLOOKED_CARDS = 50


def beginner(seed: int) -> Bot[View, Move]:
    planner = Planner(STYLES["easy"])

    def choose(look: Callable[[], View], moves: Sequence[Move]) -> Move:
        return planner(lambda: noticed(look(), seed), moves)

    return choose


def noticed(view: View, seed: int) -> View:
    """The view without what is overlooked. That stays the same through a turn, so the bot keeps to its aim."""

    def overlooks(thing: object, times: int) -> bool:
        return Dice(derive(seed, view.turn, thing)).pick(range(100)) < times

    if view.ending:
        return view
    bugs = view.bugs.copy()
    for space in bugs:
        if space != view.scare and overlooks(space, OVERLOOKED_BUGS[distance(view.me.space, space)]):
            bugs[space] = ()
    return replace(view, bugs=bugs, hand=tuple(card for card in view.hand if not overlooks(card, OVERLOOKED_CARDS)))
