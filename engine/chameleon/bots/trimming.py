"""Keeps a search quick with a deck of one's own, which can put 200 cards in a hand."""

from collections import Counter

from .. import legal
from ..cards import KINDS
from ..imagine import FACE_DOWN
from ..state import ACTIONS, State, copy

OF_A_KIND = 6
"""The most cards of one kind that a plan counts on. The built-in deck has no more."""


def trimmed(state: State) -> State:
    """The position with no more cards or actions than the built-in deck allows."""
    state = copy(state)
    state.actions = min(state.actions, ACTIONS + OF_A_KIND)
    me = state.chameleons[state.active]
    seen = [card for card in me.hand if card != FACE_DOWN]
    if any(held > OF_A_KIND for held in Counter(card.kind for card in seen).values()):
        # Goals that can be played at once come first, and then those worth most.
        seen.sort(key=lambda card: (not (card.colors and any(legal.card_plays(state, me, card))), -card.points))
        me.hand = tuple(card for kind in KINDS for card in [card for card in seen if card.kind == kind][:OF_A_KIND])
    return state
