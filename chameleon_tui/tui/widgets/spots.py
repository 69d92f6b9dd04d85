"""What lies under the mouse."""

from dataclasses import dataclass

from engine.chameleon.cards import Achievement, Color, ColorCard


@dataclass(frozen=True)
class Space:
    number: int


@dataclass(frozen=True)
class SnakeOn(Space):
    color: Color


@dataclass(frozen=True)
class BugOn(Space):
    color: Color


@dataclass(frozen=True)
class ColorOnOffer:
    card: ColorCard


@dataclass(frozen=True)
class ObjectiveOnOffer:
    index: int


@dataclass(frozen=True)
class OwnObjective:
    index: int


@dataclass(frozen=True)
class Card:
    card: Achievement | None
    """None while it lies face down."""


@dataclass(frozen=True)
class Player:
    seat: int


@dataclass(frozen=True)
class Supply:
    color: Color
