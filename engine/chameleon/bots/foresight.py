"""Looks past the end of the turn: what the next player would do with a position, and the bot after them."""

from ...chance import D4
from ..state import ACTIONS, State, copy
from .judge import Judge
from .search import Search, Variation, by_score
from .weights import Weights

WIDTH = 2
POSITIONS = 2000
"""The budget for each of the two players, over all the lines."""
CONTENDER = 1.5
"""Points behind the best line, past which a line is not worth playing on."""


def shortlist(lines: list[Variation], size: int) -> list[Variation]:
    """The best lines, with no more than two that end alike."""
    found: list[Variation] = []
    alike: dict[object, list[object]] = {}
    for line in sorted(lines, key=by_score, reverse=True):
        if found and line.score < found[0].score - CONTENDER:
            break
        state = line.state
        me = state.chameleons[state.active]
        boards = alike.setdefault((me.space, me.colors, line.held.points), [])
        if len(boards) < 2 and (board := (state.bugs, state.snakes)) not in boards:
            boards.append(board)
            found.append(line)
            if len(found) == size:
                break
    return found


class Foresight:
    """Plays out two more turns with no dice and no new cards, so every line is measured alike."""

    def __init__(self, state: State, weights: Weights) -> None:
        self._weights = weights
        self._seat = state.active
        self._rival = (state.active + 1) % len(state.chameleons)
        self._searches = {
            seat: Search(Judge(_turn_of(state, seat), weights, wary=False), WIDTH, POSITIONS)
            for seat in (self._seat, self._rival)
        }

    def score(self, line: Variation) -> float:
        w, players = self._weights, len(line.state.chameleons)
        left = line.state.goal - line.state.track
        goes_on = sum(roll < left for roll in D4) / len(D4) if line.state.completed else 1
        theirs, state = self._best_turn(line.state, self._rival)
        mine, _ = self._best_turn(state, self._seat)
        return line.score + goes_on * (w.next_turn * mine - w.reply * theirs / (players - 1))

    def _best_turn(self, state: State, seat: int) -> tuple[float, State]:
        """By how much a seat's best turn beats its prospects, and the position that it leaves."""
        state = _turn_of(state, seat)
        search = self._searches[seat]
        held = search.judge.holdings(state)
        best = max(search.lines(state), key=by_score)
        return best.score - search.judge.score(state, held), best.state


def _turn_of(state: State, seat: int) -> State:
    state = copy(state)
    state.active, state.actions, state.completed = seat, ACTIONS, False
    return state
