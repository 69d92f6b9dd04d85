"""A position. Its parts are tuples wherever that makes a copy cheaper."""

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from ..game import SeatNumber
from .board import Space
from .cards import Achievement, Claim, Color, ColorCard, Objective

BUGS_PER_COLOR = 15
ACTIONS = 3
STASH_LIMIT = 5
WAIT_LIMIT = 3
PENALTY = 2
STALL_ROUNDS = 15
STALL_WARNING_ROUNDS = 12

Ending: TypeAlias = Literal["track", "all complete", "stalled", "early"]
Decision: TypeAlias = Literal["turn", "scare", "peek", "wait", "vote", "last chance", "over"]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**31)]


class Chameleon(Struct, forbid_unknown_fields=True):
    """A player's piece and all that they hold."""

    space: Space
    colors: ColorCard
    sneak: Color | None = None
    """The snake that a Sneak is hiding them from."""
    stash: tuple[Color, ...] = ()
    tableau: tuple[Claim, ...] = ()
    hand: tuple[Achievement, ...] = ()
    goals: tuple[Achievement, ...] = ()

    @property
    def score(self) -> int:
        objectives = sum(-PENALTY if claim.needs else claim.card.points for claim in self.tableau)
        return objectives + sum(goal.points for goal in self.goals)


class State(Struct, kw_only=True, forbid_unknown_fields=True):
    chameleons: list[Chameleon]
    bugs: dict[Space, tuple[Color, ...]]
    snakes: dict[Color, Space]
    supply: dict[Color, Count]

    # Decks are piles in no order: a card is chosen when it is drawn, so there is no order to leak.
    color_deck: tuple[ColorCard, ...]
    color_discards: tuple[ColorCard, ...] = ()
    color_offers: tuple[ColorCard, ...] = ()
    objective_deck: tuple[Objective, ...]
    objective_offers: tuple[Objective, ...] = ()
    achievement_deck: tuple[Achievement, ...]
    achievement_discards: tuple[Achievement, ...] = ()

    track: Count = 0
    turn: Count = 1
    active: SeatNumber
    actions: Count = ACTIONS
    completed: bool = False
    """Whether an objective was completed this turn."""
    last_placed: Count = 0
    """The last turn in which a bug was put on an objective."""

    scare: Space | None = None
    peeked: ColorCard | None = None
    waits_left: Count = 0
    voters: tuple[SeatNumber, ...] = ()
    """Who has yet to answer a proposal to finish early."""
    proposed: bool = False
    ending: Ending | None = None
    last_chances: Count = 0

    # A field that is unset stays out of a save, which older releases can then still open.
    last_seat: SeatNumber | UnsetType = UNSET
    """With equal turns, the seat whose turn ends each round."""
    no_chance: bool | UnsetType = UNSET
    """In a puzzle: nobody may lie in wait, look at the color deck or propose to finish."""

    @property
    def decision(self) -> Decision:
        if self.scare:
            return "scare"
        if self.peeked:
            return "peek"
        if self.waits_left:
            return "wait"
        if self.voters:
            return "vote"
        if self.ending:
            return "last chance" if self.last_chances else "over"
        return "turn"

    @property
    def goal(self) -> int:
        """Where the track ends."""
        return 16 if len(self.chameleons) == 2 else 20

    @property
    def last_round(self) -> bool:
        """Whether the track is at its end, and the round is being played out."""
        return self.track >= self.goal and not self.ending

    @property
    def owed_turns(self) -> list[int]:
        """The seats that get one more turn after this one, even if the track is at its end."""
        if self.last_seat is UNSET:
            return []
        players = len(self.chameleons)
        return [(self.active + 1 + later) % players for later in range((self.last_seat - self.active) % players)]


def copy(state: State) -> State:
    twin = replace(state)
    twin.chameleons = list(map(replace, state.chameleons))
    twin.bugs, twin.snakes, twin.supply = state.bugs.copy(), state.snakes.copy(), state.supply.copy()
    return twin
