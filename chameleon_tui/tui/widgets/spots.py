"""What lies under the mouse."""

from msgspec import Struct

from engine.chameleon.cards import Achievement, Color, ColorCard


class Space(Struct, frozen=True):
    number: int


class SnakeOn(Space, frozen=True):
    color: Color


class BugOn(Space, frozen=True):
    color: Color


class ColorOnOffer(Struct, frozen=True):
    card: ColorCard


class ObjectiveOnOffer(Struct, frozen=True):
    index: int


class OwnObjective(Struct, frozen=True):
    index: int


class Card(Struct, frozen=True):
    card: Achievement | None
    """None while it lies face down."""


class PlayerSpot(Struct, frozen=True):
    seat: int


class Tab(Struct, frozen=True):
    name: str


class Supply(Struct, frozen=True):
    color: Color
