"""Chooses the free actions that need no planning: eating, placing, trading, Wilds and goals."""

from .. import legal
from .. import moves as m
from ..moves import Feeding, Move, Target
from ..rules import apply
from ..state import State
from .imagine import NO_DICE, after
from .judge import Judge

LAST_CHANCE_POSITIONS = 1500


class Feeder:
    """Takes the best step while one helps. A search meets the same choice on many paths, so it remembers."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._steps: dict[object, tuple[Move, ...]] = {}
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
        me = state.chameleons[state.active]
        source = state.bugs[me.space] if eating else tuple(state.supply.values())
        key = (source, me.tableau, me.stash, me.hand, state.completed, state.objective_offers)
        if (best := self._steps.get(key)) is None:
            best, most = (), self._judge.holdings(state).points
            for move in _feedings(state):
                if isinstance(move, m.Eat) == eating:
                    self.positions += 1
                    fed = after(state, move)
                    step = (move, *_follow_up(fed, move.onto))
                    if (points := self._judge.holdings(fed).points) > most:
                        best, most = step, points
            self._steps[key] = best
        return best


def ready_goal(state: State) -> Move | None:
    me = state.chameleons[state.active]
    for card in me.hand:
        if card.colors:
            for move in legal.card_plays(state, me, card):
                return move
    return None


def _feedings(state: State) -> list[Feeding]:
    """A Wild is never worth stashing, since in the hand it is every color."""
    return [
        move
        for move in legal.free_actions(state, state.chameleons[state.active])
        if type(move) is not m.MoveBug
        and isinstance(move, Feeding)
        and not (isinstance(move, m.Wild) and move.onto == m.STASH)
    ]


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
        for move in reversed(_feedings(position)):
            if move.onto.index == index or (move.onto.index > index and not begun):
                fed = after(position, move)
                me = fed.chameleons[seat]
                if (key := (me.tableau, me.stash, me.hand)) not in seen:
                    seen.add(key)
                    lines.append((fed, (*made, move), move.onto.index, bool(me.tableau[move.onto.index].needs)))
    return (*best, m.EndTurn())
