"""A review's lines of moves in words, with the place that each bug goes to, and what a turn earned."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, takewhile

from ...words import count, listed
from .. import moves as m
from ..cards import Objective
from ..move_words import orders
from ..moves import Move
from ..rules import after
from ..state import Chameleon, State
from .alternatives import Alternative

LONGEST_LINE = 20
_LONGEST_LEAD = 4
_PAYOFF = m.Feeding | m.Hide | m.Gather
_SCARE = m.Flee | m.FleeAll
_DOING = {"move": "moving", "place": "placing", "trade": "trading", "stop": "stopping"}
"""The verbs of orders that do not just add `ing`."""


def line(start: State, moves: Sequence[Move], then: Sequence[Move] = ()) -> str:
    """Only the last of the moves may roll. `then` is what follows if that brings nothing."""
    *sure, last = moves
    positions = [*accumulate([*sure, *then], after, initial=start)]
    said = told([*zip(positions, sure, strict=False), (positions[len(sure)], last)])
    later = [step for step in zip(positions[len(sure) :], then, strict=False) if step[1] != m.StopWaiting()]
    return f"{said}; then, if nothing better turns up, {told(later)}" if later else said


def told(steps: Sequence[tuple[State, Move]]) -> str:
    """Each move with the position before it. That the turn ends is said only if that is all, or wastes an action."""
    last, ends = steps[-1][0], steps[-1][1] == m.EndTurn()
    said: list[str] = []
    for place, alike in groupby(steps[:-1] if ends and len(steps) > 1 and not last.actions else steps, key=_place):
        said += [order + place for order in orders(list(alike))]
    if ends and last.actions:
        said[-1] += f" with {count(last.actions, 'action')} unspent"
    if len(said) > LONGEST_LINE:
        said[LONGEST_LINE - 1 :] = [f"{len(said) - LONGEST_LINE + 1} more moves"]
    return listed(said)


def _place(step: tuple[State, Move]) -> str:
    """Where the move puts a bug, as the end of its order."""
    state, move = step
    if not isinstance(move, m.Feeding):
        return ""
    onto = move.onto
    if onto.place == "stash":
        return " into the stash"
    if onto.place == "offer":
        bugs = state.objective_offers[onto.index].bugs
        return f" to take offer {onto.index + 1} ({' '.join(reversed(bugs) if onto.backward else bugs)})"
    completes = len(state.chameleons[state.active].tableau[onto.index].left) == 1
    return f" {'to complete' if completes else 'onto'} objective {onto.index + 1}"


def opening(start: State, best: Alternative) -> str:
    """How a line begins, as far as the bug or goal that it goes for."""
    first, *rest = zip(accumulate(best.moves[:-1], after, initial=start), best.moves, strict=True)
    lead = [first]
    if isinstance(first[1], _SCARE):
        lead += takewhile(lambda step: isinstance(step[1], _SCARE), rest)
    elif not isinstance(first[1], _PAYOFF):
        # Scares on the way would bury the point.
        ahead = [step for step in rest if not isinstance(step[1], _SCARE | m.EndTurn)][: _LONGEST_LEAD - 1]
        lead += ahead[: next((at for at, (_, move) in enumerate(ahead, 1) if isinstance(move, _PAYOFF)), len(ahead))]
    return told(lead)


def change(start: State, best: Alternative, played: Sequence[tuple[State, Move]]) -> str:
    """The first difference. All the bugs of a scare are one choice, and so are told together."""
    first = played[0][1]
    instead = [*takewhile(lambda step: isinstance(step[1], _SCARE), played)] or played[:1]
    verb, space, done = told(instead).partition(" ")
    doing = _DOING.get(verb, f"{verb}ing") + space + done.replace(" send ", " ")
    only_put_off = best.then[:1] == (first,) and first != m.StopWaiting()
    sentence = f"{'Before' if only_put_off else 'Instead of'} {doing}, {opening(start, best)}."
    return re.sub(r"\b(end|ending) (turn|last chance)", r"\1 the \2", sentence)


def completed(me: Chameleon) -> Counter[Objective]:
    return Counter(claim.card for claim in me.tableau if not claim.needs)


def objectives(cards: Counter[Objective]) -> str:
    points = [card.points for card in cards.elements()]
    if len(points) > 1:
        return f"{len(points)} objectives for {sum(points)} points"
    return f"the {points[0]}-point objective"


def earned(before: Chameleon, now: Chameleon, eaten: int) -> str:
    gains = [f"ate {count(eaten, 'bug')}"] if eaten else []
    if done := completed(now) - completed(before):
        gains.append(f"completed {objectives(done)}")
    if goals := now.goals[len(before.goals) :]:
        gains.append(f"scored {count(sum(goal.points for goal in goals), 'point')} with {count(len(goals), 'goal')}")
    return listed(gains)
