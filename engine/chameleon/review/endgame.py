"""The chances once the end has come. Only hidden Wilds are left in doubt, so these are counted, not fitted."""

from functools import lru_cache
from itertools import product
from math import comb, prod

from ...review import Chances
from ..board import CENTER
from ..bots.feeding import last_chance
from ..bots.judge import HELD_WILDS
from ..bots.trimming import OF_A_KIND
from ..cards import COLORS, WILD, Achievement, Claim, Color
from ..imagine import FACE_DOWN, after
from ..state import Chameleon, State

Hand = tuple[Achievement, ...]

HIDDEN_WILDS = 2
"""The most Wilds that a hidden hand is taken to hold."""
_ORDINARY = Achievement("gather", COLORS[:3], 3)
"""Stands for any other hidden card. The better ones are soon played, so what stays in a hand is worth about this."""


def likely_hands(hand: Hand) -> list[tuple[Hand, float]]:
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


def final_chances(state: State) -> Chances:
    """If every last chance that is still to come is played for the most points."""
    players = len(state.chameleons)
    supply = tuple(min(state.supply[color], OF_A_KIND) for color in COLORS)
    finals = []
    for seat, me in enumerate(state.chameleons):
        if (seat - state.active) % players < state.last_chances:
            claims = tuple(claim for claim in me.tableau if claim.needs)
            hands = likely_hands(me.hand)
            finals.append([(me.score + _gain(claims, me.stash, hand.count(WILD), supply), p) for hand, p in hands])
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
def _gain(claims: tuple[Claim, ...], stash: tuple[Color, ...], wilds: int, supply: tuple[int, ...]) -> int:
    """The points that a last chance can add. Most lines of a turn leave a rival's the same, so it is remembered."""
    me = Chameleon(CENTER, (), stash=stash, tableau=claims, hand=(WILD,) * wilds)
    alone = State(
        chameleons=[me], bugs={CENTER: ()}, snakes={}, supply=dict(zip(COLORS, supply, strict=True)),
        color_deck=(), objective_deck=(), achievement_deck=(), active=0, ending="track", last_chances=1,
    )  # fmt: skip
    return after(alone, *last_chance(alone)).chameleons[0].score - me.score
