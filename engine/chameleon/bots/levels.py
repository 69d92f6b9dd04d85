"""The thinking levels: how each makes a plan, and the bot that follows it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from .. import legal
from .. import moves as m
from ..moves import Move
from ..state import State
from ..view import View
from . import candidates, dice
from .feeding import Feeder, last_chance
from .foresight import Foresight, shortlist
from .imagine import after, imagine
from .judge import Judge
from .search import Search, by_score
from .weights import Weights

Plan = tuple[Move, ...]
"""Moves up to the end of the turn, or up to a roll or a turned card that calls for a new plan."""


class Style(Struct, frozen=True, kw_only=True):
    width: int
    """How many lines are followed past each action. With none, the bot looks one move ahead."""
    positions: int = 0
    """The budget for one plan."""
    wary: bool = False
    """Whether it minds its rivals, the dice and the ending."""
    foresight: int = 0
    """How many of the best lines are played on through the next player's turn and its own."""
    weights: Weights = Weights()


STYLES = {
    "easy": Style(width=0),
    "normal": Style(width=8, positions=1200),
    "hard": Style(width=24, positions=5000, wary=True),
}


class Thinker:
    """Follows its plan for as long as the position is the one that it foresaw."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._plan: Plan = ()
        self._foreseen: State | None = None

    def __call__(self, look: Callable[[], View], moves: Sequence[Move]) -> Move:
        if m.Vote(True) in moves[:2]:
            return m.Vote(True)
        state = imagine(look())
        if not self._plan or state != self._foreseen:
            self._plan = plan(state, self._style)
        move, self._plan = self._plan[0], self._plan[1:]
        if self._plan:
            self._foreseen = after(state, move)
            self._foreseen.achievement_discards = ()  # A view leaves them out.
        return move


def plan(state: State, style: Style) -> Plan:
    if state.ending:
        return last_chance(state)
    judge = Judge(state, style.weights, style.wary)
    if state.decision == "wait":
        wait = dice.best_wait(state, judge)
        return (wait[1] if wait else m.StopWaiting(),)
    if not style.width:
        return _greedy(state, judge)
    search = Search(judge, style.width, style.positions)
    if state.waits_left:
        # The scare comes first, and is settled as if the wait stopped here.
        return _whole_turn(after(state, m.StopWaiting()), search, 0)[:1]
    return _whole_turn(state, search, style.foresight)


def _greedy(state: State, judge: Judge) -> Plan:
    def score(move: Move) -> float:
        moved = after(state, move)
        return judge.score(moved, judge.holdings(moved))

    if state.scare or state.peeked:
        return (max(legal.moves(state, state.active), key=score),)
    if step := Feeder(judge).step(state):
        return step
    now = judge.score(state, judge.holdings(state))
    options: list[dice.Option] = [(now, m.EndTurn())]
    options += [(score(move), move) for move in candidates.bug_moves(state)]
    if state.actions:
        options += [(score(move), move) for move in candidates.actions(state, blocking=False)]
        if wait := dice.best_wait(state, judge):
            options.append((now + wait[0], wait[1]))
    elif candidates.can_go_on(state):
        return (m.ExtraAction(),)
    return (max(options, key=lambda option: option[0])[1],)


def _whole_turn(state: State, search: Search, foresight: int) -> Plan:
    judge = search.judge
    lines = search.lines(state)
    start, best = lines[0], max(lines, key=by_score)
    options: list[tuple[float, Plan]] = [(best.score, (*best.moves, m.EndTurn()))]

    # An action left over can go on a wait. Which gamble is best is decided when the plan gets there.
    spare = sorted([line for line in lines if line.state.actions], key=by_score, reverse=True)
    for line in spare[:3]:
        if wait := dice.best_wait(line.state, judge):
            acted = line.state.actions < state.actions
            options.append((line.score + wait[0], line.moves if acted else (*line.moves, wait[1])))

    if state.actions and state.decision == "turn":
        gambles = dice.ambushes(start, lines, judge) if judge.wary else []
        if judge.wary or state.actions == 1:
            gambles += dice.peek(start, lines, search, max(option[0] for option in [*options, *gambles]))
        options += [(score, (*start.moves, move)) for score, move in gambles]
    score, moves = max(options, key=lambda option: option[0])
    if foresight and score == best.score:
        close = [line for line in shortlist(lines, foresight) if line.score > best.score - 1.5]
        if len(close) > 1:
            return (*max(close, key=Foresight(state, judge.weights).score).moves, m.EndTurn())
    return moves
