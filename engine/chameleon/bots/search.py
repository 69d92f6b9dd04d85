"""A beam search through the rest of a turn, one main action to a layer, and a look at the two turns after it."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from ...chance import D4
from .. import legal
from .. import moves as m
from ..moves import Move
from ..rules import after
from ..state import ACTIONS, State, copy
from . import candidates
from .feeding import Feeder, ready_goal
from .judge import Judge
from .weights import Weights
from .worth import Holdings

by_score = attrgetter("score")


class Variation(Struct, gc=False):
    """Some moves, and the position that they lead to."""

    state: State
    moves: tuple[Move, ...]
    held: Holdings
    score: float


class Search:
    def __init__(self, judge: Judge, width: int, positions: int) -> None:
        """`width` lines go on from each layer. Once `positions` are judged, only the best one does."""
        self.judge = judge
        self.feeder = Feeder(judge, choosy=True)
        self._width = width
        self._budget = positions
        self._judged = 0

    @property
    def spent(self) -> bool:
        return self._judged + self.feeder.positions >= self._budget

    def lines(self, state: State, width: int | None = None) -> list[Variation]:
        """Every line looked at after which the turn could end."""
        width = width or self._width
        root = Variation(state, (), self.judge.holdings(state), 0)
        if state.peeked:
            layer = self._extend(root, legal.moves(state, state.active))
        else:
            layer = self._settle(copy(state), (), None)
        found: list[Variation] = []
        seen: set[object] = set()
        while layer:
            found += layer
            beam = self._narrow(layer, width, seen)
            pulled = beam
            while pulled := [new for line in pulled for new in self._move_bugs(line)]:
                found += pulled
                pulled = self._narrow(pulled, 1 + width // 4, seen)
                beam = sorted(beam + pulled, key=by_score, reverse=True)
            layer = []
            for line in beam:
                if layer and self.spent:
                    break
                layer += self._act(line)
        return found

    def _move_bugs(self, line: Variation) -> list[Variation]:
        return [] if self.spent else self._extend(line, candidates.bug_moves(line.state))

    def _act(self, line: Variation) -> list[Variation]:
        if not candidates.can_go_on(line.state):
            return []
        if not line.state.actions:
            # An Extra Action loses nothing by being played last.
            state = after(line.state, m.ExtraAction())
            line = Variation(state, (*line.moves, m.ExtraAction()), self.judge.holdings(state), 0)
        # A block is as good at the end of the turn as before it, so only then is it tried.
        blocking = self.judge.wary and line.state.actions == 1
        return self._extend(line, candidates.actions(line.state, blocking))

    def _extend(self, line: Variation, moves: Iterable[Move]) -> list[Variation]:
        found: list[Variation] = []
        for move in moves:
            held = None if move.from_hand or not line.moves else line.held
            found += self._settle(after(line.state, move), (*line.moves, move), held)
        return found

    def _settle(self, state: State, moves: tuple[Move, ...], held: Holdings | None) -> list[Variation]:
        """Settles any scare, and feeds. `held` is passed on while nothing that the player holds changes."""
        judge = self.judge
        self._judged += 1
        if state.scare:
            ways = [(after(state, move), (*moves, move)) for move in candidates.flights(state)]
            if ways[0][0].scare:
                # Bugs of several colors would multiply the lines, so only the last is tried every way.
                self._judged += len(ways)
                now = judge.holdings(state)
                ways.sort(key=lambda way: -judge.score(way[0], now))
                ways = ways[: 2 if len(state.bugs[state.scare]) == 2 and not self.spent else 1]
            return [line for way in ways for line in self._settle(*way, held)]
        if held is None or state.bugs[state.chameleons[state.active].space] or ready_goal(state):
            moves += self.feeder.feed(state)
            held = judge.holdings(state)
        return [Variation(state, moves, held, judge.score(state, held))]

    def _narrow(self, layer: list[Variation], width: int, seen: set[object]) -> list[Variation]:
        """The best lines, without repeats, and without too many that differ only in where bugs fled."""
        beam: list[Variation] = []
        alike: dict[object, int] = {}
        for line in sorted(layer, key=by_score, reverse=True):
            state = line.state
            me = state.chameleons[state.active]
            kind = (me.space, me.colors, line.held.points, *state.snakes.values())
            if alike.get(kind, 0) > width // 8:
                continue
            if (position := (kind, *state.bugs.values())) not in seen:
                seen.add(position)
                alike[kind] = alike.get(kind, 0) + 1
                beam.append(line)
                if len(beam) == width:
                    break
        return beam


FORESIGHT_WIDTH = 2
FORESIGHT_POSITIONS = 2000
"""Foresight's budget for each of the two players, over all the lines."""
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
            seat: Search(Judge(_turn_of(state, seat), weights, wary=False), FORESIGHT_WIDTH, FORESIGHT_POSITIONS)
            for seat in (self._seat, self._rival)
        }

    def score(self, line: Variation) -> float:
        w, players = self._weights, len(line.state.chameleons)
        left = line.state.goal - line.state.track
        goes_on = sum(roll < left for roll in D4) / len(D4) if line.state.completed else 1
        if line.state.last_round:
            goes_on = 0
        theirs, state = self._best_turn(line.state, self._rival)
        mine, _ = self._best_turn(state, self._seat)
        reply = w.reply * theirs / (players - 1)
        if self._rival in line.state.owed_turns:
            return line.score + goes_on * w.next_turn * mine - reply
        return line.score + goes_on * (w.next_turn * mine - reply)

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
