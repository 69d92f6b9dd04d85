"""What the bugs on the board promise a player, by the actions that it takes to reach them."""

from functools import lru_cache

from msgspec import Struct

from ...chance import D20
from ..board import CENTER, NEIGHBORS, SPACES, Spaces, distance
from ..cards import COLORS, Color, ColorCard
from ..food_chain import barred
from ..state import WAIT_LIMIT, Chameleon, State
from .holdings import Holdings
from .weights import Weights

FAR = 4
LANDINGS = tuple(min(roll, CENTER) for roll in D20)
"""Where a new bug lands, for each face of the die."""

_NONE_NEAR = dict.fromkeys(COLORS, 0.0)


@lru_cache(maxsize=8192)
def _actions_away(start: int, blocked: Spaces) -> tuple[int, ...]:
    """By space. A snake in the way costs one more action, to move it."""
    away = [FAR] * (len(SPACES) + 1)
    away[start] = 0
    reached = [start]
    for space in reached:
        for to in NEIGHBORS[space]:
            cost = away[space] + 1 + (blocked >> to & 1)
            if cost < away[to]:
                away[to] = cost
                reached.append(to)
    return tuple(away)


@lru_cache(maxsize=256)
def _left_by(rival_space: int, contested: float) -> tuple[float, ...]:
    """By space, the share of a bug that is left by a rival who matches it and moves first."""
    steps = [max(1, distance(rival_space, space)) for space in SPACES]
    return (0, *(max(0, 1 - contested / apart) if apart < 3 else 1 for apart in steps))


class _Reach(Struct, frozen=True):
    away: tuple[int, ...]
    matched: list[float]
    """By space, the share of its worth that a bug of the player's colors counts for."""
    unmatched: list[float]
    mean: float
    """The share on a space rolled at random."""


class Prospects:
    """Where a `rival` is given, that player moves first, and may get to a bug sooner."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._reaches: dict[tuple[int, Spaces], _Reach] = {}

    def _reach(self, state: State, me: Chameleon) -> _Reach:
        blocked = barred(state, me.colors)
        if (known := self._reaches.get((me.space, blocked))) is None:
            w = self._weights
            away = _actions_away(me.space, blocked)
            near, far = (1.5, w.one_away, w.two_away), (w.three_away, w.far_away)
            matched = [*map((*near, *far).__getitem__, away)]
            # A change of color costs an action too, which puts the far bugs out of one turn's reach.
            unmatched = [*map((*near, far[0] * w.far_change, far[1] * w.far_change).__getitem__, away)]
            mean = (sum(matched) - matched[0] + matched[CENTER] - matched[me.space] / 2) / len(LANDINGS)
            known = self._reaches[me.space, blocked] = _Reach(away, matched, unmatched, mean)
        return known

    def _nearby(self, state: State, me: Chameleon, reach: _Reach, rival: Chameleon | None) -> dict[Color, float]:
        near, mine, pile = _NONE_NEAR.copy(), me.colors, 1 + self._weights.pile
        matched, unmatched = reach.matched, reach.unmatched
        theirs, left = (rival.colors, _left_by(rival.space, self._weights.contested)) if rival else ((), ())
        for space, bugs in state.bugs.items():
            if not bugs:
                continue
            piled = len(bugs) > 1
            both_mine = piled and len(mine) > 1 and mine[0] in bugs and mine[1] in bugs
            for bug in bugs:
                share = matched[space] if bug in mine else unmatched[space]
                if piled and (bugs.count(bug) > 1 or (both_mine and bug in mine)):
                    share *= pile
                near[bug] += share * left[space] if bug in theirs else share
        return near

    def meals(self, state: State, me: Chameleon, held: Holdings, rival: Chameleon | None = None) -> float:
        w, wants, gluts = self._weights, held.wants, held.gluts
        reach = self._reach(state, me)
        food = self._nearby(state, me, reach, rival)
        for bug, near in food.items():
            food[bug] = wants[bug] * near / (1 + gluts[bug] * near)
        total = w.any_color * sum(food.values())
        for bug in me.colors:
            total += food[bug] + (w.wanted_color + w.lure * reach.mean) * wants[bug]
            food[bug] = 0.0
        best_offer = 0.0
        for card in state.color_offers:
            offer = food[card[0]] + food[card[1]] if len(card) > 1 else food[card[0]]
            if offer > best_offer:
                best_offer = offer
        total += w.on_offer * best_offer
        if w.best_meal:
            total += w.best_meal * _best_meal(state, me, held, reach.away)
        ease = w.freedom * reach.mean + w.second_color * (len(me.colors) - 1)
        return total * (1 - w.too_late * (1 - held.time)) + held.time * ease

    def gathering(self, state: State, me: Chameleon, colors: tuple[Color, ...]) -> float:
        """What the space that is nearest to a Gather of these colors promises."""
        w = self._weights
        first, second, third = colors
        shares, best = self._reach(state, me).matched, 0.0
        for space, bugs in state.bugs.items():
            if len(bugs) > 1 and (found := (first in bugs) + (second in bugs) + (third in bugs)) > 1:
                worth = w.nearly_gathered * (found - 1)
                if found == 2:
                    last = first if first not in bugs else second if second not in bugs else third
                    if any(last in state.bugs[beside] for beside in NEIGHBORS[space]):
                        worth += w.herding
                best = max(best, worth * (0.6 + min(shares[space], 0.4)))
        return best

    def new_bugs(
        self, state: State, me: Chameleon, held: Holdings, rival: Chameleon | None = None
    ) -> dict[Color, float]:
        """What a wait for each color in the supply adds to the player's prospects."""
        w = self._weights
        reach = self._reach(state, me)
        gains = {}
        for bug, near in self._nearby(state, me, reach, rival).items():
            if left := state.supply[bug]:
                counts = w.any_color
                if bug in me.colors:
                    counts += 1
                elif any(bug in card for card in state.color_offers):
                    counts += w.on_offer
                more = near + reach.mean * min(left, WAIT_LIMIT)
                growth = more / (1 + w.glut * more) - near / (1 + w.glut * near)
                gains[bug] = w.wait * counts * held.wants[bug] * growth
        return gains


def _best_meal(state: State, me: Chameleon, held: Holdings, away: tuple[int, ...]) -> float:
    """The most that one space offers within a turn, in the player's colors or some on offer, less the actions."""
    wants, best = held.wants, 0.0
    worn: tuple[ColorCard, ...] = (me.colors,)
    any_card = (*worn, *state.color_offers)
    for space, bugs in state.bugs.items():
        if bugs and (steps := away[space]) < FAR:
            cost, most = steps * held.time, 0.0
            for bug in bugs:
                most += wants[bug]
            if most - cost > best:
                for card in any_card if steps < FAR - 1 else worn:
                    meal = -cost if card is me.colors else -cost - held.time
                    for bug in bugs:
                        if bug in card:
                            meal += wants[bug]
                    if meal > best:
                        best = meal
    return best
