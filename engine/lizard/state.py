"""A position, what a seat may see of it, and what is always true of one."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..game import SeatNumber
from .components import BEADS, Creature, LizardComponents, Tiles

BeadsPassed: TypeAlias = Annotated[int, Meta(ge=0, le=BEADS)]


class LizardState(Struct, forbid_unknown_fields=True):
    tiles: Tiles
    positions: list[BeadsPassed]
    picks: list[Creature | None]
    shaker: SeatNumber
    round: Annotated[int, Meta(ge=1, le=2**31)] = 1

    @property
    def winner(self) -> int | None:
        return self.positions.index(BEADS) if BEADS in self.positions else None


class LizardView(Struct, frozen=True):
    round: int
    shaker: int
    positions: tuple[int, ...]
    picked: tuple[bool, ...]
    pick: Creature | None
    """The viewer's own card, once picked."""
    winner: int | None


def view(state: LizardState, seat: int | None) -> LizardView:
    picked = tuple(pick is not None for pick in state.picks)
    own = None if seat is None else state.picks[seat]
    return LizardView(state.round, state.shaker, tuple(state.positions), picked, own, state.winner)


def copy(state: LizardState) -> LizardState:
    return replace(state, positions=state.positions[:], picks=state.picks[:])


def fault(state: LizardState, components: LizardComponents, players: int) -> str | None:
    if len(state.positions) != players or len(state.picks) != players or state.shaker >= players:
        return "the lizards do not match the players"
    if state.tiles != components.tiles:
        return "the tiles in the cup are not the game's tiles"
    if state.positions.count(BEADS) > 1:
        return "two lizards have won"
    if None not in state.picks:
        return "every card is picked, yet the tiles are not poured"
    return None
