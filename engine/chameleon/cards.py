"""Colors and the three kinds of card."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

Color: TypeAlias = Literal["red", "orange", "yellow", "green", "blue", "violet"]
Kind: TypeAlias = Literal["hide", "gather", "wild", "move bug", "extra action", "sneak"]

COLORS: tuple[Color, ...] = get_args(Color)
KINDS: tuple[Kind, ...] = get_args(Kind)
COLOR_NAMES: dict[str, Color] = {
    **{color: color for color in COLORS},
    **{color[0]: color for color in COLORS},
    "purple": "violet",
    "p": "violet",
}
GOAL_COLORS: dict[Kind, int] = {"hide": 1, "gather": 3}
"""How many colors each kind of goal shows. The other achievements show none."""

MIN_BUGS, MAX_BUGS = 2, 7
MAX_POINTS = 99

ColorCard: TypeAlias = Annotated[tuple[Color, ...], Meta(min_length=1, max_length=2)]
Points: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_POINTS)]


class Objective(Struct, frozen=True, cache_hash=True, order=True, forbid_unknown_fields=True):
    bugs: Annotated[tuple[Color, ...], Meta(min_length=MIN_BUGS, max_length=MAX_BUGS)]
    points: Points

    def __str__(self) -> str:
        return " ".join((*self.bugs, str(self.points)))


class Claim(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """An objective in a tableau, and how far it is filled."""

    card: Objective
    backward: bool
    filled: Annotated[int, Meta(ge=1, le=MAX_BUGS)]

    @property
    def order(self) -> tuple[Color, ...]:
        return self.card.bugs[::-1] if self.backward else self.card.bugs

    @property
    def left(self) -> tuple[Color, ...]:
        """The bugs still needed, the next one first."""
        return self.order[self.filled :]

    @property
    def needs(self) -> Color | None:
        bugs = self.card.bugs
        if self.filled == len(bugs):
            return None
        return bugs[~self.filled] if self.backward else bugs[self.filled]


class Achievement(Struct, frozen=True, cache_hash=True, order=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: Kind
    colors: tuple[Color, ...] = ()
    points: Points = 0

    def __str__(self) -> str:
        return " ".join((self.kind, *self.colors, str(self.points))) if self.colors else self.kind


WILD = Achievement("wild")
MOVE_BUG = Achievement("move bug")
EXTRA_ACTION = Achievement("extra action")
SNEAK = Achievement("sneak")


def in_rainbow_order(colors: tuple[Color, ...]) -> tuple[Color, ...]:
    return tuple(sorted(colors, key=COLORS.index))
