"""The levels: how each makes a plan, and the bot that follows it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import itemgetter
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ...chance import Dice, derive
from ...game import Bot
from .. import legal
from .. import moves as m
from ..board import distance
from ..moves import Move
from ..rules import after
from ..state import ACTIONS, WAIT_LIMIT, State
from ..view import View, imagine
from . import candidates, gambles
from .candidates import trimmed
from .feeding import Feeder, last_chance
from .judge import Judge
from .search import Foresight, Search, by_score, shortlist
from .solver import MAX_UNFINISHED, Solver, TooDeep, better_scores
from .weights import EASY, HARD, NORMAL, Weights

LEVELS = ("random", "beginner", "easy", "normal", "hard")

_score = itemgetter(0)

Plan = tuple[Move, ...]
"""Moves up to the end of the turn, or up to a roll or a turned card that calls for a new plan."""


class Style(Struct, frozen=True, kw_only=True):
    width: int
    """How many lines are followed past each action. With none, the bot looks one move ahead."""
    positions: int = 0
    """The budget for one plan."""
    wary: bool = False
    """Whether it minds its rivals and the ending."""
    foresight: int = 0
    """How many of the best lines are played on through the next player's turn and its own."""
    weights: Weights


STYLES = {
    "easy": Style(width=0, weights=EASY),
    "normal": Style(width=8, positions=1500, weights=NORMAL),
    "hard": Style(width=16, positions=5000, wary=True, foresight=6, weights=HARD),
}


def bot(level: str, seed: int) -> Bot[View, Move]:
    """Only random and beginner need the seed: the others always answer a position alike."""
    if level == "random":
        return _random_bot(Random(seed).random)
    if level == "beginner":
        # It wants what the easy bot wants, but each turn it overlooks some bugs and some of its cards.
        planner = Planner(STYLES["easy"])
        return lambda look, moves: planner(lambda: noticed(look(), seed), moves)
    return Planner(STYLES[level])


def _random_bot(random: Callable[[], float]) -> Bot[View, Move]:
    def choose(look: Callable[[], View], moves: Sequence[Move]) -> Move:
        # Finishing early is for the humans to settle: a bot never proposes it, and always agrees.
        if type(moves[0]) is m.Vote:
            return m.Vote(True)
        choices = len(moves) - 1 if type(moves[-1]) is m.ProposeFinish else len(moves)
        return moves[int(random() * choices)]

    return choose


def quick(style: Style) -> Style:
    return replace(style, width=min(style.width, 10), positions=min(style.positions, 1500), foresight=0)


class Planner:
    """Follows its plan for as long as the position is the one that it foresaw."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._plan: Plan = ()
        self._planned_actions = 0
        self._foreseen: State | None = None

    def __call__(self, look: Callable[[], View], moves: Sequence[Move]) -> Move:
        if m.Vote(True) in moves[:2]:
            return m.Vote(True)
        state = imagine(look())
        # Gambles are weighed only at the start of a plan, so each main action gets a new one.
        next_action = state.decision == "turn" and 0 < state.actions < self._planned_actions
        cards_left_out = trimmed(state) != state
        if not self._plan or state != self._foreseen or next_action or cards_left_out:
            self._plan, self._planned_actions = plan(state, self._style), state.actions
        move, self._plan = self._plan[0], self._plan[1:]
        if self._plan:
            self._foreseen = after(state, move)
            self._foreseen.achievement_discards = ()  # A view leaves them out.
        return move


def plan(state: State, style: Style) -> Plan:
    if state.ending:
        return last_chance(state)
    if (smaller := trimmed(state)) != state:
        # Such a turn can take a hundred plans, so each must be quick.
        state, style = smaller, quick(style)
    if state.last_round and style.width and (line := _last_turn(state, style)):
        return line
    judge = Judge(state, style.weights, style.wary)
    if not style.width:
        return _best_step(state, judge)
    search = Search(judge, style.width, style.positions)
    if not state.waits_left:
        return _whole_turn(state, search, style)
    lines = search.lines(after(state, m.StopWaiting()))
    best = max(lines, key=by_score)
    if state.scare:
        return best.moves[:1]  # The scare is settled as if the wait stopped here.
    options = [(best.score, m.StopWaiting()), *gambles.ambushes(lines[0], lines, state.waits_left, search)]
    return (max(options, key=_score)[1],)


def _last_turn(state: State, style: Style) -> Plan | None:
    """The line that scores most without a gamble, if any scores. Nothing counts now that the judge values for later."""
    me = state.chameleons[state.active]
    if state.waits_left or state.peeked or sum(bool(claim.needs) for claim in me.tableau) > MAX_UNFINISHED:
        return None
    state = replace(state, no_chance=True)
    best = me.score
    with suppress(TooDeep):
        for score in better_scores(state, best + 1, style.positions):
            best = score
    with suppress(TooDeep):
        return Solver(best, budget=style.positions).solution(state)
    return Solver(best).any_solution(state)


def _best_step(state: State, judge: Judge) -> Plan:
    """The easy bot's plan: the one move that leaves the best position."""

    def score(move: Move) -> float:
        moved = after(state, move)
        return judge.score(moved, judge.holdings(moved))

    if state.scare or state.peeked:
        return (max(legal.moves(state, state.active), key=score),)
    if state.waits_left:
        wait = gambles.best_wait(state, judge)
        return (wait[1] if wait else m.StopWaiting(),)
    if step := Feeder(judge, choosy=False).step(state):
        return step
    now = judge.score(state, judge.holdings(state))
    options: list[gambles.ScoredMove] = [(now, m.EndTurn())]
    options += [(score(move), move) for move in candidates.bug_moves(state)]
    if state.actions:
        options += [(score(move), move) for move in candidates.actions(state, blocking=False)]
        if wait := gambles.best_wait(state, judge):
            options.append((now + wait[0], wait[1]))
    elif candidates.can_go_on(state):
        return (m.ExtraAction(),)
    return (max(options, key=_score)[1],)


def _whole_turn(state: State, search: Search, style: Style) -> Plan:
    judge = search.judge
    lines = search.lines(state)
    start, best = lines[0], max(lines, key=by_score)
    options: list[tuple[float, Plan]] = [(best.score, (*best.moves, m.EndTurn()))]

    if spare := [line for line in lines if line.state.actions]:
        if state.decision == "turn" and not state.no_chance:
            weighed = gambles.ambushes(start, spare, WAIT_LIMIT, search)
            # A look at the deck with the whole turn ahead takes the longest to weigh.
            if style.wary or state.actions < ACTIONS:
                weighed += gambles.peek(start, spare, search, max([best.score, *map(_score, weighed)]))
            options += [(score, (*start.moves, move)) for score, move in weighed]
        else:
            # The gambles come up once the scare or the card is settled, so such a plan goes no further.
            top = max(spare, key=by_score)
            if wait := gambles.best_wait(top.state, judge):
                options.append((top.score + wait[0], top.moves[:1]))

    score, moves = max(options, key=_score)
    if style.foresight and score == best.score:
        close = shortlist(lines, style.foresight)
        if len(close) > 1:
            return (*max(close, key=Foresight(state, judge.weights).score).moves, m.EndTurn())
    return moves


OVERLOOKED_BUGS = (0, 45, 75, 75, 75)
"""Times in a hundred, by how many steps away the bugs are."""
OVERLOOKED_CARDS = 50


def noticed(view: View, seed: int) -> View:
    """The view without what is overlooked. That stays the same through a turn, so the bot keeps to its aim."""

    def overlooks(thing: object, times: int) -> bool:
        return Dice(derive(seed, view.turn, thing)).pick(range(100)) < times

    if view.ending:
        return view
    bugs = view.bugs.copy()
    for space in bugs:
        if space != view.scare and overlooks(space, OVERLOOKED_BUGS[distance(view.me.space, space)]):
            bugs[space] = ()
    return replace(view, bugs=bugs, hand=tuple(card for card in view.hand if not overlooks(card, OVERLOOKED_CARDS)))
