"""Every decision that a player can make."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct

from ..game import BaseMove
from .board import Space
from .cards import EXTRA_ACTION, MOVE_BUG, SNEAK, WILD, Achievement, Color, ColorCard


class Target(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where a bug goes: the stash, an objective on offer, or one in the player's tableau."""

    place: Literal["stash", "offer", "tableau"]
    index: Annotated[int, Meta(ge=0)] = 0
    backward: bool = False
    """For an offer: whether it is begun from its right end."""


STASH = Target("stash")


class Walk(BaseMove, frozen=True, omit_defaults=True):
    to: Space
    via: tuple[Space, ...] = ()
    """Steps on the way. Such a walk is legal when each step is, and is not listed; one undo takes it back."""


class MoveSnake(BaseMove, frozen=True):
    color: Color
    to: Space


class ChangeColor(BaseMove, frozen=True):
    card: ColorCard


class Peek(BaseMove, frozen=True):
    """Look at the top of the color deck."""


class Keep(BaseMove, frozen=True):
    pass


class Discard(BaseMove, frozen=True):
    pass


class Wait(BaseMove, frozen=True):
    """Lie in wait for a bug, or for one more."""

    color: Color


class StopWaiting(BaseMove, frozen=True):
    pass


class Flee(BaseMove, frozen=True):
    color: Color
    to: Space


class FleeAll(BaseMove, frozen=True):
    """Send all the scared bugs to one resting place."""

    to: Space


class Eat(BaseMove, frozen=True):
    color: Color
    onto: Target


class Place(BaseMove, frozen=True):
    color: Color
    onto: Target


class Trade(BaseMove, frozen=True):
    pair: Color
    color: Color
    onto: Target


class CardPlay(BaseMove, frozen=True):
    from_hand: ClassVar[bool] = True


class Hide(CardPlay, frozen=True):
    card: Achievement


class Gather(CardPlay, frozen=True):
    card: Achievement
    space: Space


class Wild(CardPlay, frozen=True):
    color: Color
    onto: Target


class MoveBug(CardPlay, frozen=True):
    color: Color
    start: Space
    to: Space


class ExtraAction(CardPlay, frozen=True):
    pass


class Sneak(CardPlay, frozen=True):
    to: Space


class EndTurn(BaseMove, frozen=True):
    """End a turn, or a last chance."""


class ProposeFinish(BaseMove, frozen=True):
    pass


class Withdraw(BaseMove, frozen=True):
    """Take back a proposal to finish early."""


class Vote(BaseMove, frozen=True):
    yes: bool


Feeding: TypeAlias = Eat | Place | Trade | Wild
Move: TypeAlias = (
    Walk | MoveSnake | ChangeColor | Peek | Keep | Discard | Wait | StopWaiting | Flee | FleeAll
    | Eat | Place | Trade | Hide | Gather | Wild | MoveBug | ExtraAction | Sneak
    | EndTurn | ProposeFinish | Withdraw | Vote
)  # fmt: skip


_CARDS = {Wild: WILD, MoveBug: MOVE_BUG, ExtraAction: EXTRA_ACTION, Sneak: SNEAK}


def card_of(move: Move) -> Achievement | None:
    """The achievement that a move plays."""
    return move.card if isinstance(move, Hide | Gather) else _CARDS.get(type(move))
