"""Each player's chance to win a position. benchmarks/bots/fit.py fits the weights on games between bots."""

from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import pairwise, product
from math import comb, exp, prod
from operator import mul
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ...game import pause
from ...review import Chances
from ..board import CENTER
from ..bots.candidates import MOST_OF_A_KIND
from ..bots.feeding import last_chance
from ..bots.judge import HELD_WILDS
from ..bots.weights import HARD
from ..bots.worth import Prospects, bugs_to_come, holdings
from ..cards import COLORS, WILD, Achievement, Claim, Color, Components
from ..rules import after
from ..state import Chameleon, State
from ..view import FACE_DOWN

FIT_FILE = Path(__file__).with_name("win_chance.json")
STAGES = (0.3, 2.0, 8.0)
"""Steps left on the track, for each player. Every term has a weight at each of these, and a blend in between."""
HIDDEN_WILDS = 2
"""The most Wilds that a hidden hand is taken to hold."""
_ORDINARY = Achievement("gather", COLORS[:3], 3)
"""Stands for any other hidden card. The better ones are soon played, so what stays in a hand is worth about this."""
_PROSPECTS = Prospects(HARD)

Hand = tuple[Achievement, ...]


class Worth(NamedTuple):
    """What one player's position is worth, in points."""

    holdings: float
    """What their objectives, stash and hand are likely to score by the end."""
    banked: float
    """What those would score if the game ended now."""
    prospects: float
    """What the bugs within reach promise."""


class WinTerms(NamedTuple):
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
    """The weights of each term, by stage."""


@cache
def fitted() -> Fit:
    return msgspec.json.decode(FIT_FILE.read_bytes(), type=Fit)


def fingerprint(components: Components) -> str:
    """A hash of the decks, which is alike for the same cards in any order."""
    decks = [sorted(components.colors), sorted(components.objectives), sorted(components.achievements)]
    return blake2b(msgspec.json.encode(decks), digest_size=8).hexdigest()


def blend(state: State) -> list[float]:
    """How much each stage counts in the position."""
    left = min(max((state.goal - state.track) / len(state.chameleons), STAGES[0]), STAGES[-1])
    reached = [1.0, *(min(max((left - low) / (high - low), 0), 1) for low, high in pairwise(STAGES)), 0.0]
    return [this - next_one for this, next_one in pairwise(reached)]


def weights(state: State) -> WinTerms:
    shares = blend(state)
    by_stage = (fitted().weights[term] for term in WinTerms._fields)
    return WinTerms(*(sum(map(mul, each, shares)) for each in by_stage))


def worth_of(state: State, seat: int) -> Worth:
    me, to_move = state.chameleons[seat], seat == state.active
    to_come = bugs_to_come(state, seat, 0, HARD)
    held = holdings(me, state.objective_offers, to_come, HARD)
    likely = banked = 0.0
    for hand, chance in _likely_hands(me.hand):
        dealt = replace(me, hand=hand)
        likely += chance * (held if hand == me.hand else holdings(dealt, state.objective_offers, to_come, HARD)).points
        banked += chance * holdings(dealt, (), 0, HARD).points
    prospects = _PROSPECTS.meals(state, me, held, None if to_move else state.chameleons[state.active])
    prospects += held.time * sum(
        _PROSPECTS.gathering(state, me, card.colors) for card in me.hand if card.kind == "gather"
    )
    return Worth(likely, banked, prospects)


def terms(state: State, seat: int) -> WinTerms:
    held, banked, prospects = worth_of(state, seat)
    if seat == state.active:
        return WinTerms(held + prospects, banked, prospects, 1, 0)
    players = len(state.chameleons)
    return WinTerms(held + prospects, banked, 0, 0, (seat - state.active) % players / players)


def chances(state: State) -> Chances:
    """Each seat's chance as a turn begins. They add up to 1, since a shared win is split."""
    pause.get()()
    if state.ending:
        return _final_chances(state)
    now = weights(state)
    seats = range(len(state.chameleons))
    strengths = [sum(map(mul, now, terms(state, seat))) for seat in seats]
    return _shares([exp(strength - max(strengths)) for strength in strengths])


def with_points(before: Chances, state: State, points: float) -> Chances:
    """The chances if the active player stood so many points better."""
    # Capped, since a deck of one's own can make a bug worth hundreds of points.
    factor = exp(max(-20, min(20, weights(state).worth * points)))
    return _shares([chance * factor if seat == state.active else chance for seat, chance in enumerate(before)])


def average(each: Sequence[Chances]) -> Chances:
    return tuple(sum(column) / len(each) for column in zip(*each, strict=True))


def _likely_hands(hand: Hand) -> list[tuple[Hand, float]]:
    """The hand with none, one or two of its face-down cards turned out to be Wilds, and the chance of each."""
    hidden = hand.count(FACE_DOWN)
    if not hidden:
        return [(hand, 1.0)]
    seen = tuple(card for card in hand if card != FACE_DOWN)
    odds = [
        comb(hidden, wilds) * HELD_WILDS**wilds * (1 - HELD_WILDS) ** (hidden - wilds)
        for wilds in range(min(hidden, HIDDEN_WILDS))
    ]
    return [
        ((*seen, *[WILD] * wilds, *[_ORDINARY] * (hidden - wilds)), chance)
        for wilds, chance in enumerate([*odds, 1 - sum(odds)])
    ]


def final_score(state: State, seat: int, hand: Hand | None = None) -> int:
    """The seat's score after a last chance played for the most points, with its own hand or that one."""
    me = state.chameleons[seat]
    supply = tuple(min(state.supply[color], MOST_OF_A_KIND) for color in COLORS)
    claims, wilds = tuple(claim for claim in me.tableau if claim.needs), (hand or me.hand).count(WILD)
    return me.score + _last_chance_points(claims, me.stash, wilds, supply)


def _final_chances(state: State) -> Chances:
    """Once the end has come, only hidden Wilds are in doubt, so the chances are counted and not fitted."""
    players = len(state.chameleons)
    finals = []
    for seat, me in enumerate(state.chameleons):
        if (seat - state.active) % players < state.last_chances:
            finals.append([(final_score(state, seat, hand), chance) for hand, chance in _likely_hands(me.hand)])
        else:
            finals.append([(me.score, 1.0)])
    shares = [0.0] * players
    for outcome in product(*finals):
        scores = [score for score, _ in outcome]
        for seat, score in enumerate(scores):
            if score == max(scores):
                shares[seat] += prod(chance for _, chance in outcome) / scores.count(score)
    return tuple(shares)


@lru_cache(maxsize=1024)
def _last_chance_points(
    claims: tuple[Claim, ...], stash: tuple[Color, ...], wilds: int, supply: tuple[int, ...]
) -> int:
    """The points that a last chance can add. Most lines of a turn leave a rival's the same, so the answer is cached."""
    me = Chameleon(CENTER, (), stash=stash, tableau=claims, hand=(WILD,) * wilds)
    alone = State(
        chameleons=[me], bugs={CENTER: ()}, snakes={}, supply=dict(zip(COLORS, supply, strict=True)),
        color_deck=(), objective_deck=(), achievement_deck=(), active=0, ending="track", last_chances=1,
    )  # fmt: skip
    return after(alone, *last_chance(alone)).chameleons[0].score - me.score


def _shares(odds: list[float]) -> Chances:
    return tuple(each / sum(odds) for each in odds)
