"""Chooses the free actions that need no planning: eating, placing, trading, Wilds and goals."""

from msgspec import Struct

from .. import legal
from .. import moves as m
from ..cards import Color
from ..moves import Move, Target
from ..rules import NO_DICE, after, apply
from ..state import State, copy
from .judge import Judge
from .worth import Holdings

LAST_CHANCE_POSITIONS = 1500
CHOICES = 4
"""How many ways to feed are compared by their prospects."""


class _Feeding(Struct, frozen=True):
    moves: tuple[Move, ...]
    held: Holdings
    uneaten: tuple[Color, ...]


class Feeder:
    """Takes the best step while one helps. A search meets the same choice on many paths, so it remembers."""

    def __init__(self, judge: Judge, choosy: bool) -> None:
        """A choosy feeder also weighs the prospects that each step leaves."""
        self._choosy = choosy
        self._judge = judge
        self._steps: dict[object, list[_Feeding]] = {}
        self.positions = 0

    def feed(self, state: State) -> tuple[Move, ...]:
        """Makes the moves, and returns them."""
        made: tuple[Move, ...] = ()
        while step := self.step(state):
            for move in step:
                apply(state, state.active, move, NO_DICE)
            made += step
        return made

    def step(self, state: State) -> tuple[Move, ...]:
        me = state.chameleons[state.active]
        if goal := ready_goal(state):
            return (goal,)
        return (state.bugs[me.space] and self._best(state, eating=True)) or self._best(state, eating=False)

    def _best(self, state: State, eating: bool) -> tuple[Move, ...]:
        steps = self._helpful(state, eating)
        if len(steps) < 2 or not self._choosy:
            return steps[0].moves if steps else ()
        # Which objective to feed depends on the bugs that are near, so this part is not remembered.
        board = copy(state)
        space = state.chameleons[state.active].space

        def score(step: _Feeding) -> float:
            board.bugs[space] = step.uneaten if eating else state.bugs[space]
            return self._judge.own_score(board, step.held)

        return max(steps[:CHOICES], key=score).moves

    def _helpful(self, state: State, eating: bool) -> list[_Feeding]:
        """The steps that add to what the player holds, the best first."""
        me = state.chameleons[state.active]
        source = state.bugs[me.space] if eating else tuple(state.supply.values())
        key = (source, me.tableau, me.stash, me.hand, me.goals, state.completed, state.objective_offers)
        if (steps := self._steps.get(key)) is None:
            steps = self._steps[key] = []
            now = self._judge.holdings(state).points
            for move in legal.useful_feedings(state, me):
                if isinstance(move, m.Eat) == eating:
                    self.positions += 1
                    fed = after(state, move)
                    moves = (move, *_follow_up(fed, move.onto))
                    if (held := self._judge.holdings(fed)).points > now:
                        steps.append(_Feeding(moves, held, fed.bugs[me.space]))
            steps.sort(key=lambda step: -step.held.points)
        return steps


def ready_goal(state: State) -> Move | None:
    me = state.chameleons[state.active]
    for card in me.hand:
        if card.colors:
            for move in legal.card_plays(state, me, card):
                return move
    return None


def _follow_up(state: State, onto: Target) -> list[Move]:
    """Places the stashed bugs that the objective just fed takes next."""
    me = state.chameleons[state.active]
    made: list[Move] = []
    if onto.place != "stash":
        index = onto.index if onto.place == "tableau" else len(me.tableau) - 1
        while (bug := me.tableau[index].needs) and bug in me.stash:
            made.append(m.Place(bug, Target("tableau", index)))
            apply(state, state.active, made[-1], NO_DICE)
    return made


def last_chance(state: State) -> tuple[Move, ...]:
    """The moves that score most. Order does not matter, so each objective is finished or left in turn."""
    seat = state.active
    best: tuple[Move, ...] = ()
    most = state.chameleons[seat].score
    seen: set[object] = set()
    lines: list[tuple[State, tuple[Move, ...], int, bool]] = [(state, (), 0, False)]
    while lines and len(seen) < LAST_CHANCE_POSITIONS:
        position, made, index, begun = lines.pop()
        if position.chameleons[seat].score > most:
            best, most = made, position.chameleons[seat].score
        for move in reversed(legal.useful_feedings(position, position.chameleons[seat])):
            if move.onto.index == index or (move.onto.index > index and not begun):
                fed = after(position, move)
                me = fed.chameleons[seat]
                if (key := (me.tableau, me.stash, me.hand)) not in seen:
                    seen.add(key)
                    lines.append((fed, (*made, move), move.onto.index, bool(me.tableau[move.onto.index].needs)))
    return (*best, m.EndTurn())
