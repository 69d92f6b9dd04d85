"""The ways to go on with a turn, and each player's chance to win after them.

Hard's search proposes the lines, and the win chance ranks them. No roll is known beforehand: a wait and a look at the
deck count for what hard expects them to bring, beyond the best line without them.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from math import inf
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from ...chance import D4, LoadedDice
from ...review import Chances
from .. import moves as m
from ..bots import gambles
from ..bots.candidates import trimmed
from ..bots.feeding import last_chance
from ..bots.judge import Judge
from ..bots.levels import Style, quick
from ..bots.search import Search, Variation, by_score, shortlist
from ..moves import Move
from ..refusals import refusal
from ..rules import after, end_game, end_turn
from ..state import WAIT_LIMIT, State, copy
from .win_chance import average, chances, with_points


class Alternative(Struct, frozen=True):
    moves: tuple[Move, ...]
    """As far as the end of the turn, or a wait or a look at the deck."""
    end: State
    """Where the turn would end if the dice brought nothing."""
    chances: Chances
    then: tuple[Move, ...] = ()
    """What follows the wait or the look if it brings nothing."""

    @property
    def chance(self) -> float:
        return self.chances[self.end.active]

    def following(self, moves: Sequence[Move]) -> "Alternative":
        return replace(self, moves=(*moves, *self.moves))


def next_turns(state: State) -> list[State]:
    """The positions, each as likely, if the turn ends now. They have no new bug and no new cards on offer."""
    found = []
    for roll in D4 if state.completed and not state.ending else D4[:1]:
        ended = copy(state)
        end_turn(ended, LoadedDice(roll), [])
        ended.bugs, ended.supply, ended.scare = state.bugs, state.supply, None
        ended.color_offers, ended.objective_offers = state.color_offers, state.objective_offers
        found.append(ended)
    return found


def ending_turn(state: State) -> Alternative:
    return Alternative((m.EndTurn(),), state, average([chances(position) for position in next_turns(state)]))


def finishing_early(state: State) -> Alternative:
    ended = copy(state)
    end_game(ended, "early", [])
    return Alternative((m.ProposeFinish(),), state, chances(ended))


def if_legal(state: State, moves: Sequence[Move]) -> Alternative | None:
    """The line that makes those moves and then ends the turn, if the rules allow all that."""
    names = [""] * len(state.chameleons)
    for move in moves:
        if refusal(state, state.active, move, names):
            return None
        state = after(state, move)
    return None if refusal(state, state.active, m.EndTurn(), names) else ending_turn(state).following(moves)


class Alternatives:
    """The ways to go on from one position, as its active player imagines it."""

    def __init__(self, state: State, style: Style) -> None:
        self._state = state
        self._small = trimmed(state)
        self._style = style if self._small == state else quick(style)
        self._judge = Judge(self._small, style.weights, style.wary)
        self._search = self._new_search()
        self._stop: tuple[Move, ...] = (m.StopWaiting(),) if state.waits_left else ()
        self._lines = [] if state.ending else self._search.lines(after(self._small, *self._stop))

    def _new_search(self) -> Search:
        return Search(self._judge, self._style.width, self._style.positions)

    def best(self) -> Alternative:
        state = self._state
        if state.ending:
            *moves, _ = last_chance(state)
            return ending_turn(after(state, *moves)).following(moves)
        if state.scare or state.peeked:
            # A wait or a look can only begin once this is settled.
            kinds = m.Flee | m.FleeAll | m.Keep | m.Discard
            settling = [*takewhile(lambda move: isinstance(move, kinds), self._sure.moves[len(self._stop) :])]
            return Alternatives(after(state, *settling), self._style).best().following(settling)
        # A look at the deck takes the longest to weigh, so the narrowest search never proposes one.
        score, move = max(
            self._gambles(self._top if self._style.wary else inf), key=itemgetter(0), default=(-inf, None)
        )
        if not move or score <= self._top:
            return self._sure
        # Free actions that the search takes at once come before a gamble, unless a wait is under way.
        first, gamble = () if self._stop else self._lines[0].moves, self._gamble(move, score)
        return replace(gamble, then=gamble.then[len(first) :]).following(first)

    def gamble(self, move: m.Wait | m.Peek) -> Alternative:
        """The worth of that wait or look, from here."""
        scores = {each: score for score, each in self._gambles(-inf if move == m.Peek() else inf)}
        return self._gamble(move, scores.get(move, max(self._spare, key=by_score).score))

    @cached_property
    def _sure(self) -> Alternative:
        """The best line that gambles on nothing."""
        # On the whole position again, in case the search had a trimmed one.
        ways = [(*self._stop, *line.moves) for line in shortlist(self._lines, self._style.width // 2)]
        alternatives = [ending_turn(after(self._state, *moves)).following(moves) for moves in ways]
        return max(alternatives, key=lambda alternative: (alternative.chance, -len(alternative.moves)))

    @cached_property
    def _top(self) -> float:
        return max(self._lines, key=by_score).score

    @cached_property
    def _spare(self) -> list[Variation]:
        """The lines that can follow a wait or a look."""
        return [line for line in self._lines if line.state.actions or self._stop]

    def _gambles(self, to_beat: float) -> list[gambles.ScoredMove]:
        """Hard's score for every wait, and for the look at the deck if that may be more than `to_beat`."""
        if not self._spare:
            return []
        scored = gambles.ambushes(self._lines[0], self._spare, self._state.waits_left or WAIT_LIMIT, self._search)
        if not self._stop and to_beat < inf:
            scored += gambles.peek(self._lines[0], self._spare, self._new_search(), to_beat)
        return scored

    def _gamble(self, move: Move, score: float) -> Alternative:
        then = (*self._stop, *max(self._spare, key=by_score).moves)
        odds = with_points(self._sure.chances, self._state, score - self._top)
        return Alternative((move,), after(self._state, *then), odds, then)
