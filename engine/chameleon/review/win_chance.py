"""Each player's chance to win a position. benchmarks/bots/fit.py fits the weights on games between bots."""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from math import exp
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ...pausing import pause
from ...review import Chances
from ..bots.holdings import bugs_to_come, holdings
from ..bots.prospects import Prospects
from ..bots.weights import HARD
from ..components import Components
from ..state import State
from .endgame import final_chances, likely_hands

FIT_FILE = Path(__file__).with_name("win_chance.json")
STAGES = (0.3, 2.0, 8.0)
"""Steps left on the track, for each player. Every term has a weight at each of these, and a blend in between."""

_PROSPECTS = Prospects(HARD)


class Worth(NamedTuple):
    """One player's, in points."""

    holdings: float
    """What their objectives, stash and hand are likely to score by the end."""
    banked: float
    """What those would score if the game ended now."""
    prospects: float
    """What the bugs within reach promise."""


class Terms(NamedTuple):
    """What is weighed for one player."""

    worth: float
    """Holdings and prospects. With a weight each, a bug left on the board can come out above a bug eaten."""
    banked: float
    prospects_now: float
    """The prospects again, if it is their turn."""
    to_move: float
    waiting: float
    """The share of a round that passes before their turn."""


class Fit(msgspec.Struct, frozen=True):
    deck: str
    weights: dict[str, list[float]]
    """By term and stage."""


@cache
def fitted() -> Fit:
    return msgspec.json.decode(FIT_FILE.read_bytes(), type=Fit)


def fingerprint(components: Components) -> str:
    """Alike for the same cards in any order."""
    decks = [sorted(components.colors), sorted(components.objectives), sorted(components.achievements)]
    return blake2b(msgspec.json.encode(decks), digest_size=8).hexdigest()


def blend(state: State) -> list[float]:
    """How much each stage counts in the position."""
    left = min(max((state.goal - state.track) / len(state.chameleons), STAGES[0]), STAGES[-1])
    reached = [1.0, *(min(max((left - low) / (high - low), 0), 1) for low, high in pairwise(STAGES)), 0.0]
    return [this - next_one for this, next_one in pairwise(reached)]


def weights(state: State) -> Terms:
    shares = blend(state)
    by_term = fitted().weights
    return Terms(*(sum(w * share for w, share in zip(by_term[term], shares, strict=True)) for term in Terms._fields))


def worth_of(state: State, seat: int) -> Worth:
    me, to_move = state.chameleons[seat], seat == state.active
    to_come = bugs_to_come(state, seat, 0, HARD)
    held = holdings(me, state.objective_offers, to_come, HARD)
    likely = banked = 0.0
    for hand, chance in likely_hands(me.hand):
        dealt = replace(me, hand=hand)
        likely += chance * (held if hand == me.hand else holdings(dealt, state.objective_offers, to_come, HARD)).points
        banked += chance * holdings(dealt, (), 0, HARD).points
    prospects = _PROSPECTS.meals(state, me, held, None if to_move else state.chameleons[state.active])
    prospects += held.time * sum(
        _PROSPECTS.gathering(state, me, card.colors) for card in me.hand if card.kind == "gather"
    )
    return Worth(likely, banked, prospects)


def terms(state: State, seat: int) -> Terms:
    held, banked, prospects = worth_of(state, seat)
    players, to_move = len(state.chameleons), seat == state.active
    return Terms(held + prospects, banked, prospects * to_move, to_move, (seat - state.active) % players / players)


def chances(state: State) -> Chances:
    """As a turn begins. They add up to 1, since a shared win is split."""
    pause.get()()
    if state.ending:
        return final_chances(state)
    now = weights(state)
    seats = range(len(state.chameleons))
    strengths = [sum(w * term for w, term in zip(now, terms(state, seat), strict=True)) for seat in seats]
    return _shares([exp(strength - max(strengths)) for strength in strengths])


def with_points(before: Chances, state: State, points: float) -> Chances:
    """The chances if the active player stood so many points better."""
    # Capped, since a deck of one's own can make a bug worth hundreds of points.
    factor = exp(max(-20, min(20, weights(state).worth * points)))
    return _shares([chance * factor if seat == state.active else chance for seat, chance in enumerate(before)])


def average(each: Sequence[Chances]) -> Chances:
    return tuple(sum(column) / len(each) for column in zip(*each, strict=True))


def _shares(odds: list[float]) -> Chances:
    return tuple(each / sum(odds) for each in odds)
