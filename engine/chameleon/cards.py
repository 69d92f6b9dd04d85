"""Colors, the three kinds of card, and how their decks are read from a file that an owner can edit."""

import re
from typing import Annotated, Any, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from .. import parsing
from ..game import MAX_PLAYERS, Refusal
from ..words import count, listed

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

    @property
    def ends(self) -> tuple[Color, ...]:
        """The colors that it can be begun with."""
        return tuple(dict.fromkeys((self.bugs[0], self.bugs[-1])))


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


# The decks, and their file

COLORS_ON_OFFER = 3
OBJECTIVES_ON_OFFER = 4
MAX_DECK = 200
MIN_COLOR_CARDS = MAX_PLAYERS + COLORS_ON_OFFER + 1  # The last one is for looking at the deck.


class Components(Struct, frozen=True, forbid_unknown_fields=True):
    colors: tuple[ColorCard, ...]
    objectives: tuple[Objective, ...]
    achievements: tuple[Achievement, ...]


def read_components(data: bytes) -> Components:
    decks = parsing.fields(parsing.read_toml(data), ["colors", "objectives", "achievements"])
    objectives = parsing.each(decks["objectives"], "objective", _read_objective)
    achievements = parsing.each(decks["achievements"], "achievement", _read_achievement)
    components = Components(
        tuple(parsing.each(decks["colors"], "color card", _read_color_card)),
        tuple(card for copies in objectives for card in copies),
        tuple(card for copies in achievements for card in copies),
    )
    if problem := deck_fault(components):
        raise Refusal(f"It cannot be played: {problem}.")
    return components


def deck_fault(components: Components) -> str | None:
    decks = (
        ("color", len(components.colors), MIN_COLOR_CARDS),
        ("objective", len(components.objectives), OBJECTIVES_ON_OFFER),
        ("achievement", len(components.achievements), 0),
    )
    for name, size, minimum in decks:
        if size < minimum:
            return f"the {name} deck has {count(size, 'card')}, and the minimum is {minimum}"
        if size > MAX_DECK:
            return f"the {name} deck has {size} cards, and the limit is {MAX_DECK}"
    for card in components.achievements:
        if not len(card.colors) == len(set(card.colors)) == GOAL_COLORS.get(card.kind, 0):
            return f"a {card.kind} card shows the wrong colors"
        if card.points and card.kind not in GOAL_COLORS:
            return f"a {card.kind} card carries points"
    return None


def _colors(words: list[str]) -> tuple[Color, ...]:
    return parsing.named(words, COLOR_NAMES, "color")


def _copies(entry: dict[str, Any]) -> int:
    return parsing.whole_number(entry.get("copies", 1), "copies", 0, MAX_DECK)


def _read_color_card(entry: object) -> ColorCard:
    colors = _colors(parsing.words_of(entry))
    if len(colors) not in (1, 2) or len(set(colors)) < len(colors):
        raise Refusal("a color card shows one color, or two different ones.")
    return in_rainbow_order(colors)


def _read_objective(entry: object) -> list[Objective]:
    table = parsing.fields(entry, ["bugs", "points"], ["copies"])
    bugs = _colors(parsing.words_of(table["bugs"]))
    between_slashes = re.split("[/|]", str(table["bugs"]))
    if 1 < len(between_slashes) < len(bugs):
        raise Refusal("a slash between some of its bugs looks like a choice, and each bug has one color.")
    if not MIN_BUGS <= len(bugs) <= MAX_BUGS:
        raise Refusal(f"an objective shows {MIN_BUGS} to {MAX_BUGS} bugs, not {len(bugs)}.")
    return [Objective(bugs, parsing.whole_number(table["points"], "points", 0, MAX_POINTS))] * _copies(table)


def _read_achievement(entry: object) -> list[Achievement]:
    table = parsing.fields({"card": entry} if isinstance(entry, str) else entry, ["card"], ["points", "copies"])
    words = parsing.words_of(table["card"])
    kind = next((kind for kind in KINDS if words[: len(kind.split())] == kind.split()), None)
    if kind is None:
        raise Refusal(f"a card's name starts with {listed(KINDS, 'or')}.")
    colors, shown = _colors(words[len(kind.split()) :]), GOAL_COLORS.get(kind, 0)
    if len(colors) != shown or len(set(colors)) != shown:
        wanted = {0: "no color", 1: "one color"}.get(shown, f"{shown} different colors")
        raise Refusal(f"{kind} takes {wanted}.")
    if shown and "points" not in table:
        raise Refusal('a goal needs its "points".')
    points = parsing.whole_number(table.get("points", 0), "points", 0, MAX_POINTS)
    if points and not shown:
        raise Refusal("only hide and gather cards carry points.")
    return [Achievement(kind, in_rainbow_order(colors), points)] * _copies(table)
