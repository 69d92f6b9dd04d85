"""What a seat may see."""

from msgspec import Struct

from .components import Creature
from .state import State


class View(Struct, frozen=True):
    round: int
    shaker: int
    positions: tuple[int, ...]
    picked: tuple[bool, ...]
    pick: Creature | None
    """The viewer's own card, once picked."""
    winner: int | None


def view(state: State, seat: int | None) -> View:
    picked = tuple(pick is not None for pick in state.picks)
    own = None if seat is None else state.picks[seat]
    return View(state.round, state.shaker, tuple(state.positions), picked, own, state.winner)
