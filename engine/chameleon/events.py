"""What can happen. Only `Drew` holds a secret."""

from typing import ClassVar, Literal, Self, TypeAlias

from msgspec.structs import replace

from ..game import BaseEvent
from .cards import Achievement, Claim, Color, ColorCard, Objective
from .state import Ending

Source: TypeAlias = Literal["eat", "stash", "trade", "wild"]


class TurnBegan(BaseEvent, frozen=True):
    seat: int
    last_chance: bool = False


class BugRolled(BaseEvent, frozen=True):
    seat: int
    color: Color
    roll: int
    space: int | None
    """None if the supply had no such bug."""
    waited: bool


class Walked(BaseEvent, frozen=True):
    seat: int
    start: int
    to: int


class SnakeMoved(BaseEvent, frozen=True):
    seat: int
    color: Color
    start: int
    to: int


class ColorChanged(BaseEvent, frozen=True):
    seat: int
    card: ColorCard
    old: ColorCard


class Peeked(BaseEvent, frozen=True):
    seat: int
    card: ColorCard


class Discarded(BaseEvent, frozen=True):
    seat: int
    card: ColorCard


class Reshuffled(BaseEvent, frozen=True):
    pass


class StoppedWaiting(BaseEvent, frozen=True):
    seat: int


class Scared(BaseEvent, frozen=True):
    space: int
    bugs: tuple[Color, ...]
    by: tuple[int, ...]


class Fled(BaseEvent, frozen=True):
    bugs: tuple[Color, ...]
    start: int
    to: int


class Fed(BaseEvent, frozen=True):
    """A bug went onto an objective, or with no claim into the stash."""

    seat: int
    color: Color
    source: Source
    claim: Claim | None
    pair: Color | None = None
    number: int = 0
    """The objective's number in the tableau."""


class Drew(BaseEvent, frozen=True):
    seat: int
    card: Achievement | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, card=None)


class Played(BaseEvent, frozen=True):
    seat: int
    card: Achievement


class BugMoved(BaseEvent, frozen=True):
    color: Color
    start: int
    to: int


class Gathered(BaseEvent, frozen=True):
    bugs: tuple[Color, ...]
    space: int


class ColorOffered(BaseEvent, frozen=True):
    card: ColorCard


class ObjectiveOffered(BaseEvent, frozen=True):
    card: Objective


class TrackAdvanced(BaseEvent, frozen=True):
    roll: int
    track: int
    goal: int


class LastRound(BaseEvent, frozen=True):
    """With equal turns, the track has reached its end, and these seats have yet to play."""

    seats: tuple[int, ...]


class StallNear(BaseEvent, frozen=True):
    rounds_left: int


class FinishProposed(BaseEvent, frozen=True):
    seat: int


class Withdrew(BaseEvent, frozen=True):
    final: ClassVar[str] = "the proposal was withdrawn"
    seat: int


class Voted(BaseEvent, frozen=True):
    final: ClassVar[str] = "a vote was cast"
    seat: int
    yes: bool


class EndCame(BaseEvent, frozen=True):
    ending: Ending


Event: TypeAlias = (
    TurnBegan | BugRolled | Walked | SnakeMoved | ColorChanged | Peeked | Discarded | Reshuffled
    | StoppedWaiting | Scared | Fled | Fed | Drew | Played | BugMoved | Gathered | ColorOffered
    | ObjectiveOffered | TrackAdvanced | LastRound | StallNear | FinishProposed | Withdrew | Voted | EndCame
)  # fmt: skip
