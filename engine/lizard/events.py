"""What can happen. A pick is never in an event until the cards are revealed."""

from typing import Literal, TypeAlias

from ..game import BaseEvent
from .components import Creature, Mood

Leap: TypeAlias = Literal["plain", "happy", "bonus", "sad"]


class RoundBegan(BaseEvent, frozen=True):
    round: int
    shaker: int


class Picked(BaseEvent, frozen=True):
    seat: int


class Poured(BaseEvent, frozen=True):
    shaker: int
    faces: tuple[Creature, ...]
    mood: Mood
    leads: tuple[int, ...]
    picks: tuple[Creature, ...]


class Leaped(BaseEvent, frozen=True):
    seat: int
    kind: Leap
    creature: Creature
    count: int
    start: int
    to: int


class Won(BaseEvent, frozen=True):
    seat: int


Event: TypeAlias = RoundBegan | Picked | Poured | Leaped | Won
