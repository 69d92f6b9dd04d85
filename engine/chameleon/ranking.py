"""Orders moves for a menu, the most useful first, by rules of thumb that cost next to nothing.

Only the view counts, so on a shared screen no order depends on a hand.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TypeVar

from ..chance import D4
from . import moves as m
from .board import NEIGHBORS, distance
from .cards import WILD, Color, ColorCard
from .food_chain import snake_against
from .moves import Move
from .preview import moved_bugs
from .reach import Way, still_wants, ways
from .state import ACTIONS
from .view import ChameleonView, View

T = TypeVar("T", bound=Move)

_TRACK_ROLL = sum(D4) / len(D4)
# The pace of a game, roughly as self-play shows it.
_TRACK_PER_TURN = 1.0
_BUGS_PER_TURN = 1.5

_COMPLETES, _FILLS, _FINISHABLE_OFFER, _KEEPS, _ONLY_OFFER, _SPARE, _ANOTHER_OFFER, _TOO_LATE = range(7, -1, -1)


@lru_cache(maxsize=256)
def _appetite(me: ChameleonView, color: Color) -> float:
    """How much a player would like a bug, whatever their color."""
    if color in me.needs:
        return 3 if color == me.needs[0] else 2.5
    return 1.5 if still_wants(me, color) else 0.5


class MoveRanking:
    def __init__(self, view: View) -> None:
        self._view, self._me = view, view.me
        self._feedings: dict[m.Feeding, tuple[float, float]] = {}

    @cached_property
    def ways(self) -> dict[int, Way]:
        return ways(self._view)

    def best_first(self, moves: Iterable[T]) -> list[T]:
        return sorted(moves, key=self.merit, reverse=True)

    def merit(self, move: Move) -> tuple[float, float]:
        """Compares moves of one kind, and the ways to feed with each other."""
        view, me = self._view, self._me
        match move:
            case m.Eat() | m.Place() | m.Trade() | m.Wild():
                return self._feeding(move)
            case m.Hide(goal) | m.Gather(goal):
                return _COMPLETES, goal.points
            case m.Walk(to) | m.Sneak(to):
                steps = self.ways[to].cost if to in self.ways else 1
                return self._meal(me, me.colors, to) / steps, -steps
            case m.MoveSnake(snake, to):
                return self._nuisance(snake, view.snakes[snake]) - self._nuisance(snake, to), 0
            case m.ChangeColor(card):
                return sum(self._meal(me, card, space) / (1 + distance(me.space, space)) for space in view.bugs), 0
            case m.Keep():
                return self.merit(m.ChangeColor(view.peeked or ()))
            case m.Discard():
                return self.merit(m.ChangeColor(me.colors))
            case m.Wait(color):
                return _appetite(me, color) + (2 if color in me.colors else 0), 0
            case m.MoveBug(color, start, to):
                return self._gathers(color, to) + self._placed(color, to) - self._placed(color, start), 0
            case m.Flee() | m.FleeAll():
                next_to_it = move.to in NEIGHBORS[view.scare or 0]
                return next_to_it, sum(self._placed(bug, move.to) for bug in moved_bugs(view, move))
        return 0, 0

    def completes(self, move: Move | None) -> bool:
        """Whether the move scores: it completes an objective or plays a goal."""
        return isinstance(move, m.Hide | m.Gather) or (
            isinstance(move, m.Feeding) and self._feeding(move)[0] == _COMPLETES
        )

    def is_sound(self, move: m.Feeding) -> bool:
        """Whether it is no gamble: it takes no offer beside an open objective that could go unfinished."""
        return self._feeding(move)[0] >= _SPARE

    def too_late(self, move: Move | None) -> bool:
        """Whether the move takes an offer that the game will most likely not leave time to finish."""
        return isinstance(move, m.Feeding) and self._feeding(move)[0] == _TOO_LATE

    def _feeding(self, move: m.Feeding) -> tuple[float, float]:
        """Kept, since a menu asks about each way to feed several times."""
        if move not in self._feedings:
            self._feedings[move] = self._merit_of_feeding(move)
        return self._feedings[move]

    def _merit_of_feeding(self, move: m.Feeding) -> tuple[float, float]:
        view, me, onto = self._view, self._me, move.onto
        # A bug that is at hand is better used than a pair or a card.
        thrift = -0.1 if isinstance(move, m.Trade | m.Wild) else 0
        if onto.place == "stash":
            return _KEEPS if still_wants(me, move.color) else _SPARE, _appetite(me, move.color)
        if onto.place == "tableau":
            claim = me.tableau[onto.index]
            if len(claim.left) == 1:
                return _COMPLETES, claim.card.points + thrift
            if self._missing(claim.left[1:], move) > self._time_for():
                return _SPARE, thrift
            return _FILLS, claim.card.points / 100 - len(claim.left) + thrift
        card = view.objective_offers[onto.index]
        rest = (card.bugs[::-1] if onto.backward else card.bugs)[1:]
        missing = self._missing(rest, move)
        owed = sum(len(claim.left) for claim in me.tableau)
        if missing and missing + owed > self._time_for() and not view.no_chance:
            return _TOO_LATE, -missing
        ease = card.points / (1 + missing) + (0.5 if rest[0] in me.colors else 0) + thrift
        return _FINISHABLE_OFFER if not missing else _ANOTHER_OFFER if owed else _ONLY_OFFER, ease

    def _missing(self, bugs: tuple[Color, ...], move: m.Feeding) -> int:
        """How many of the bugs are not at hand after the move."""
        view, me = self._view, self._me
        held = Counter(me.stash + view.bugs[me.space])
        wilds = view.hand.count(WILD)
        if isinstance(move, m.Trade):
            held[move.pair] -= 2
        elif isinstance(move, m.Wild):
            wilds -= 1
        else:
            held[move.color] -= 1
        trades = sum(spare // 2 for spare in (held - Counter(bugs)).values())
        return max(0, (Counter(bugs) - +held).total() - wilds - trades)

    def _time_for(self) -> float:
        """How many more bugs the player may expect to catch."""
        view = self._view
        if view.ending:
            return 0
        left = view.goal - view.track - (_TRACK_ROLL if view.completed else 0)
        turns = left / _TRACK_PER_TURN // len(view.chameleons)
        return _BUGS_PER_TURN * (max(0, turns) + view.actions / ACTIONS)

    def _meal(self, me: ChameleonView, colors: ColorCard, space: int) -> float:
        return sum(_appetite(me, bug) for bug in self._view.bugs[space] if bug in colors)

    def _weights(self) -> Iterable[tuple[ChameleonView, float]]:
        view = self._view
        return ((me, 1 if seat == view.active else -0.4) for seat, me in enumerate(view.chameleons))

    def _placed(self, bug: Color, space: int) -> float:
        """How good it is for the player that a bug lies on a space."""
        worth = 0.0
        for me, weight in self._weights():
            if bug in me.colors or space != me.space:
                share = 1 if bug in me.colors else 0.3
                detour = 1 if snake_against(self._view, space, me.colors, me.sneak) else 0
                worth += weight * _appetite(me, bug) * share / (1 + distance(me.space, space) + detour)
        return worth

    def _gathers(self, bug: Color, space: int) -> float:
        """The points of a Gather in the open hand that the bug would make ready."""
        if space not in NEIGHBORS[self._me.space]:
            return 0
        there = set(self._view.bugs[space])
        return sum(card.points for card in self._view.hand if card.kind == "gather" and {*card.colors} - there == {bug})

    def _nuisance(self, snake: Color, space: int) -> float:
        """How much a snake on a space is in the player's way, less how much it is in the rivals'."""
        return sum(
            weight * (0.3 + self._meal(me, me.colors, space)) / distance(me.space, space) ** 2
            for me, weight in self._weights()
            if snake not in me.colors and space != me.space
        )


def could_finish(view: View) -> bool:
    """Whether any one unfinished objective can be filled. In the public view any card may be a Wild."""
    return any(claim.left and could_fill(view, claim.left) for claim in view.me.tableau)


def could_fill(view: View, bugs: tuple[Color, ...]) -> bool:
    """Whether the active player could place these bugs in a row, from the stash, by trades and with Wilds."""
    wilds = view.hand.count(WILD) if view.seat == view.active else view.me.cards
    return _can_fill(bugs, Counter(view.me.stash), Counter(view.supply), wilds)


def _can_fill(bugs: tuple[Color, ...], stash: Counter[Color], supply: Counter[Color], wilds: int) -> bool:
    if not bugs:
        return True
    bug, rest = Counter(bugs[:1]), bugs[1:]
    if stash >= bug and _can_fill(rest, stash - bug, supply, wilds):
        return True
    if not supply >= bug:
        return False
    pairs = [Counter({color: 2}) for color, held in stash.items() if held >= 2 and color not in bug]
    traded = any(_can_fill(rest, stash - pair, supply + pair - bug, wilds) for pair in pairs)
    return traded or (wilds > 0 and _can_fill(rest, stash, supply - bug, wilds - 1))
