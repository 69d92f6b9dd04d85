"""Scores positions for the active player: what they hold, and what is within their reach."""

from functools import lru_cache
from math import sqrt, tanh

from msgspec.structs import replace

from ...chance import D4, D20
from ..board import CENTER, NEIGHBORS, SPACES, Spaces
from ..cards import COLORS, WILD, Color
from ..food_chain import barred
from ..state import WAIT_LIMIT, Chameleon, State
from .holdings import Holdings, bugs_to_come, holdings, impatience, overdue
from .weights import Weights

FAR = 4
HELD_WILDS = 0.25
"""The share of a rival's cards taken to be Wilds: more than in the deck, since they are saved up."""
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


class Judge:
    """Made for one turn, during which the time left and the rivals' holdings stand still."""

    def __init__(self, state: State, weights: Weights, wary: bool) -> None:
        """A wary judge also counts what is left to the rivals, and whether an ending would be a win."""
        if not state.achievement_deck:
            weights = replace(weights, face_down=0)
        self.weights = weights
        self.wary = wary
        self.seat = seat = state.active
        self._known: dict[object, Holdings] = {}
        self._shares: dict[tuple[int, Spaces], tuple[list[float], float]] = {}

        # A completion advances the track: by the average roll, or by each roll if one may end the game.
        near_end = state.goal - state.track <= max(D4)
        rolls = D4 if near_end else [sum(D4) / len(D4)]
        self._futures = {
            False: [self._future(state, 0)],
            True: [self._future(state, roll) for roll in rolls],
        }
        self._impatience = impatience(state)
        self._tempo = weights.tempo + overdue(state)
        me, (to_come, best_rival) = state.chameleons[seat], self._futures[False][0]
        mine = holdings(me, state.objective_offers, to_come, weights)
        if not wary:
            # The time that a completion takes off the game is taken to cost the rivals as much.
            self._tempo += max(0, mine.points - self._appraise(me, state, completed=True).points)
        else:
            swing = self._swing(to_come)
            self._points_a_win = swing / (1.3 - tanh((mine.points - best_rival) / swing) ** 2)
            self._next = (seat + 1) % len(state.chameleons)
            self._theirs = self._rival(state, self._next, 0, state.chameleons[self._next])
            self._rivalry = weights.rival / (len(state.chameleons) - 1) / max(mine.time, 0.01)

    def _future(self, state: State, advance: float) -> tuple[float, float]:
        """The bugs to come, and the best rival's likely score."""
        rivals = [seat for seat in range(len(state.chameleons)) if seat != self.seat and self.wary]
        best = max([self._rival_points(state, seat, advance) for seat in rivals], default=0.0)
        to_come = bugs_to_come(state, self.seat, advance, self.weights)
        return to_come, best + (self.weights.initiative if to_come else 0)

    def _rival_points(self, state: State, seat: int, advance: float) -> float:
        """A hidden hand may hold a Wild, which can complete an objective in the last chance."""
        rival = state.chameleons[seat]
        plain = self._rival(state, seat, advance, rival).points
        lucky = self._rival(state, seat, advance, replace(rival, hand=(WILD, *rival.hand[1:]))).points
        return lucky + (plain - lucky) * (1 - HELD_WILDS) ** len(rival.hand)

    def _rival(self, state: State, seat: int, advance: float, rival: Chameleon) -> Holdings:
        to_come = bugs_to_come(state, seat, advance, self.weights)
        # Every rival moves before this player does again.
        to_come += self.weights.catch / 2 if to_come else 0
        return holdings(rival, state.objective_offers, to_come, self.weights)

    def _swing(self, to_come: float) -> float:
        return 0.5 + self.weights.swing * sqrt(to_come)

    def holdings(self, state: State) -> Holdings:
        me = state.chameleons[self.seat]
        key = (me.tableau, me.stash, me.hand, me.goals, state.completed, state.objective_offers)
        if (known := self._known.get(key)) is None:
            bonus = self._tempo * state.completed + self._impatience * (state.last_placed == state.turn)
            known = self._known[key] = self._appraise(me, state, state.completed, bonus)
        return known

    def _appraise(self, me: Chameleon, state: State, completed: bool, bonus: float = 0) -> Holdings:
        futures = self._futures[completed]
        each = [holdings(me, state.objective_offers, to_come, self.weights) for to_come, _ in futures]
        points = 0.0
        for held, (to_come, best_rival) in zip(each, futures, strict=True):
            if self.wary:
                # A lead counts by how safe it is. The straight part keeps points worth having in a rout.
                lead = (held.points - best_rival) / self._swing(to_come)
                points += self._points_a_win * (tanh(lead) + 0.3 * max(-2, min(2, lead)) + 0.03 * lead)
            else:
                points += held.points
        if len(each) == 1:
            return Holdings(points + bonus, each[0].wants, each[0].gluts, each[0].time)
        wants = {bug: sum([held.wants[bug] for held in each]) / len(each) for bug in COLORS}
        return Holdings(points / len(each) + bonus, wants, each[0].gluts, sum(held.time for held in each) / len(each))

    def score(self, state: State, held: Holdings) -> float:
        me = state.chameleons[self.seat]
        score = held.points + self.prospects(state, me, held)
        for card in me.hand:
            if card.kind == "gather":
                score += held.time * self._gathering(state, me, card.colors)
        if self.wary:
            score -= self._rivalry * held.time * self.prospects(state, state.chameleons[self._next], self._theirs)
        return score

    def _reach(self, state: State, me: Chameleon) -> tuple[list[float], float]:
        """The share of a bug's worth that counts on each space, and on a space rolled at random."""
        blocked = barred(state, me.colors)
        if (known := self._shares.get((me.space, blocked))) is None:
            w = self.weights
            by_actions = (1.5, w.one_away, w.two_away, w.three_away, w.far_away)
            shares = [by_actions[away] for away in _actions_away(me.space, blocked)]
            mean = (sum(shares) - shares[0] + shares[CENTER] - shares[me.space] / 2) / len(LANDINGS)
            known = self._shares[me.space, blocked] = shares, mean
        return known

    def _nearby(self, state: State, shares: list[float]) -> dict[Color, float]:
        near = _NONE_NEAR.copy()
        for space, bugs in state.bugs.items():
            for bug in bugs:
                near[bug] += shares[space]
        return near

    def prospects(self, state: State, me: Chameleon, held: Holdings) -> float:
        """What the bugs around a player promise for their next actions."""
        w, wants = self.weights, held.wants
        shares, mean = self._reach(state, me)
        food, gluts = self._nearby(state, shares), held.gluts
        for bug, near in food.items():
            food[bug] = wants[bug] * near / (1 + gluts[bug] * near)
        total = w.any_color * sum(food.values())
        for bug in me.colors:
            total += food[bug] + (w.wanted_color + w.lure * mean) * wants[bug]
            food[bug] = 0.0
        best_offer = 0.0
        for card in state.color_offers:
            offer = food[card[0]] + food[card[1]] if len(card) > 1 else food[card[0]]
            if offer > best_offer:
                best_offer = offer
        ease = w.freedom * mean + w.second_color * (len(me.colors) - 1)
        return total + w.on_offer * best_offer + held.time * ease

    def _gathering(self, state: State, me: Chameleon, colors: tuple[Color, ...]) -> float:
        first, second, third = colors
        shares, best = self._reach(state, me)[0], 0.0
        for space, bugs in state.bugs.items():
            if len(bugs) > 1 and (found := (first in bugs) + (second in bugs) + (third in bugs)) > 1:
                best = max(best, (found - 1) * (0.6 + min(shares[space], 0.4)))
        return self.weights.nearly_gathered * best

    def wait_gains(self, state: State, held: Holdings) -> dict[Color, float]:
        """What lying in wait for each color in the supply is expected to add to the score."""
        gains = self._new_bugs(state, state.chameleons[self.seat], held)
        if self.wary:
            for bug, gain in self._new_bugs(state, state.chameleons[self._next], self._theirs).items():
                gains[bug] -= self._rivalry * held.time * gain
        return gains

    def _new_bugs(self, state: State, me: Chameleon, held: Holdings) -> dict[Color, float]:
        w = self.weights
        shares, mean = self._reach(state, me)
        gains = {}
        for bug, near in self._nearby(state, shares).items():
            if left := state.supply[bug]:
                offered = any(bug in card for card in state.color_offers)
                counts = w.any_color + (1 if bug in me.colors else w.on_offer * offered)
                more = near + mean * min(left, WAIT_LIMIT)
                growth = more / (1 + w.glut * more) - near / (1 + w.glut * near)
                gains[bug] = w.wait * counts * held.wants[bug] * growth
        return gains
