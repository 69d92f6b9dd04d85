"""Scores positions for the active player: what they hold, and what is within their reach."""

from math import sqrt, tanh

from msgspec.structs import replace

from ...chance import D4
from ..cards import COLORS, WILD, Color
from ..state import Chameleon, State
from .weights import Weights
from .worth import Holdings, Prospects, bugs_to_come, holdings, impatience, overdue

HELD_WILDS = 0.25
"""The share of a rival's cards taken to be Wilds: more than in the deck, since they are saved up."""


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
        self._prospects = Prospects(weights)
        self._next = (seat + 1) % len(state.chameleons)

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
            lead = tanh((mine.points - best_rival) / swing)
            self._points_a_win = swing / (1.3 - lead**2)
            self._theirs = self._rival(state, self._next, 0, state.chameleons[self._next])
            self._rivalry = weights.rival / (len(state.chameleons) - 1) / max(mine.time, 0.01)
            self._rivalry *= 1 - weights.spite * lead

    def _future(self, state: State, advance: float) -> tuple[float, float]:
        """The bugs to come, and the best rival's likely score."""
        rivals = [seat for seat in range(len(state.chameleons)) if seat != self.seat and self.wary]
        best = max([self._rival_points(state, seat, advance) for seat in rivals], default=0.0)
        to_come = bugs_to_come(state, self.seat, advance, self.weights)
        return to_come, best + (self.weights.initiative if to_come else 0)

    def _rival_points(self, state: State, seat: int, advance: float) -> float:
        """A hidden hand may hold a Wild, which can complete an objective in the last chance."""
        rival = state.chameleons[seat]
        plain = self._rival(state, seat, advance, rival)
        lucky = self._rival(state, seat, advance, replace(rival, hand=(WILD, *rival.hand[1:]))).points
        cards = self.weights.rival_cards * len(rival.hand) * plain.time
        return lucky + (plain.points - lucky) * (1 - HELD_WILDS) ** len(rival.hand) + cards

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
            bonus = self._tempo if state.completed else 0
            if state.last_placed == state.turn:
                bonus += self._impatience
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

    def prospects(self, state: State, held: Holdings) -> float:
        return self._prospects.meals(state, state.chameleons[self.seat], held, state.chameleons[self._next])

    def own_score(self, state: State, held: Holdings) -> float:
        """The score, leaving out what is left to the next player."""
        me = state.chameleons[self.seat]
        score = held.points + self.prospects(state, held)
        for card in me.hand:
            if card.kind == "gather":
                score += held.time * self._prospects.gathering(state, me, card.colors)
        return score

    def score(self, state: State, held: Holdings) -> float:
        score = self.own_score(state, held)
        if self.wary:
            theirs = self._prospects.meals(state, state.chameleons[self._next], self._theirs)
            score -= self._rivalry * held.time * theirs
        return score

    def wait_gains(self, state: State, held: Holdings) -> dict[Color, float]:
        """What lying in wait for each color in the supply is expected to add to the score."""
        if state.no_chance:
            return {}
        rival = state.chameleons[self._next]
        gains = self._prospects.new_bugs(state, state.chameleons[self.seat], held, rival)
        if self.wary:
            for bug, gain in self._prospects.new_bugs(state, rival, self._theirs).items():
                gains[bug] -= self.weights.gift * self._rivalry * held.time * gain
        return gains
