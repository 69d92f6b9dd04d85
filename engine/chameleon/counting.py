"""What a player who counts cards knows: the color deck, the odds of a look or a roll, and the achievements played."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..words import count, listed
from .board import CENTER, LANDINGS, NEIGHBORS
from .cards import COLORS, Color, ColorCard
from .events import Event, Played
from .food_chain import snake_against
from .view import View
from .words import color_name


class Odds(NamedTuple):
    """Of a look at the color deck."""

    cards: int
    """How many cards it could turn up."""
    keepable: dict[Color, int]
    """How many of those have each color, and would not have to be discarded for a snake on the player's space."""


class Achievements(NamedTuple):
    """The cards of one kind."""

    kind: str
    played: int
    unseen: int
    """Those in the deck or in a hand that this view does not show."""


def keepable_cards(view: View) -> list[ColorCard]:
    """Of those that a look can draw, for the viewer where they stand. An empty deck is made anew from the discards."""
    me, cards = view.chameleons[view.own_seat], view.color_deck or view.color_discards
    return [card for card in cards if not snake_against(view, me.space, card, me.sneak)]


def look_odds(view: View) -> Odds:
    drawn, keepable = len(view.color_deck or view.color_discards), keepable_cards(view)
    return Odds(drawn, {color: sum(color in card for card in keepable) for color in COLORS})


def achievements(view: View, log: Iterable[Event]) -> list[Achievements]:
    played = Counter(event.card.kind for event in log if isinstance(event, Played))
    unseen = Counter(card.kind for card in view.unseen)
    kinds = sorted({*played, *unseen, *(card.kind for card in view.hand)})
    return [Achievements(kind.title(), played[kind], unseen[kind]) for kind in kinds]


def color_deck_words(view: View) -> str:
    discards = listed(map(color_name, sorted(view.color_discards))) or "none"
    return f"The color deck has {count(len(view.color_deck), 'card')}. Discarded: {discards}."


def odds_words(view: View) -> str:
    cards, keepable = look_odds(view)
    colors = listed(f"{number} with {color}" for color, number in keepable.items() if number) or "none"
    source = count(cards, "card") if view.color_deck else count(cards, "shuffled discard")
    return f"A look draws from {source}, of which you could keep {colors}."


def achievements_words(view: View, log: Iterable[Event]) -> str:
    played = listed(f"{each.played} {each.kind}" for each in achievements(view, log) if each.played) or "none"
    return f"Achievements played: {played}. Their deck has {count(view.cards_to_draw, 'card')}."


def landing_words(view: View) -> str:
    """The odds of where the die puts a new bug."""
    here = view.chameleons[view.own_seat].space
    near = sum(space in (here, *NEIGHBORS[here]) for space in LANDINGS)
    return (
        f"A new bug lands on a given space 1 time in {len(LANDINGS)}, on the center {LANDINGS.count(CENTER)} times, "
        f"and on or next to your space {near} times."
    )
