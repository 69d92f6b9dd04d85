"""Judges a turn, from what its player could see and before each roll was known."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...game import Hint
from ...review import NOTABLE, Better, Judgment, Verdict
from .. import moves as m
from ..bots.levels import Style
from ..rules import after
from ..state import State
from ..view import imagine, view
from . import reasons, words
from .alternatives import Alternative, Alternatives, ending_turn, finishing_early, if_legal
from .history import PastMove, ends_early, luck
from .win_chance import chances

LOSS_SCALE = 0.6
"""The best of many estimated lines tends to be overrated. benchmarks/bots/play_on.py measures by how much."""
_HARMLESS = 0.008
"""How much the moves before the first real difference may have cost."""


class _Stretch(Struct, frozen=True):
    """The moves from one piece of news to the next: what was played, and the best that was found."""

    moves: Sequence[PastMove]
    start: State
    """The position before the moves, as their player imagines it."""
    played: Alternative
    best: Alternative

    @property
    def loss(self) -> float:
        counted = self.start.ending or self.moves[-1].move == m.ProposeFinish()
        return max(0.0, self.best.chance - self.played.chance) * (1 if counted else LOSS_SCALE)


def judge(turn: Sequence[PastMove], style: Style) -> Verdict:
    seat, lucky = turn[0].before.active, luck(turn, thorough=style.wary)
    choices = judge_choices(turn, style)
    # The chance to win is an estimate of its own, and a loss must not be more than it leaves room for.
    began, left = chances(turn[0].before)[seat], chances(turn[-1].after)[seat] - lucky[seat]
    return Verdict(lucky, max(0.0, min(choices.loss, began, 1 - left)), choices)


def judge_choices(turn: Sequence[PastMove], style: Style) -> Judgment:
    stretches = [_compare(stretch, style) for stretch in _cut(turn)]
    while True:
        # Choices cannot give away more than the whole game, even where the dice hand some back in between.
        loss = min(1.0, sum(stretch.loss for stretch in stretches))
        if loss < NOTABLE:
            return Judgment(loss)
        worst = max(stretches, key=lambda stretch: stretch.loss)
        if (better := _better(worst, turn)).reason:
            break
        # A line that only its rating speaks for is as likely a slip of the fit, so it counts as no better.
        stretches[stretches.index(worst)] = replace(worst, best=worst.played)
    # An exercise begins at the first real fault: after new dice, a later one might never come up.
    first = next(at for at, stretch in enumerate(stretches) if stretch.loss >= worst.loss / 2)
    retry_at = stretches[first - 1].moves[-1].at + 1 if first else turn[0].at
    return Judgment(loss, better, retry_at, min(1.0, sum(stretch.loss for stretch in stretches[first:])))


def best_move(state: State, style: Style) -> Hint[m.Move]:
    start = _as_seen(state)
    best = Alternatives(start, style).best()
    return Hint(best.moves[0], f"The best line found from here: {words.opening(start, best)}.")


def _as_seen(state: State) -> State:
    return imagine(view(state, state.active))


def _cut(turn: Sequence[PastMove]) -> Iterator[list[PastMove]]:
    """A stretch ends with each roll and each card drawn. A proposal to finish early counts only if it was accepted."""
    stretch: list[PastMove] = []
    for played in turn:
        if played.before.decision != "vote" and played.move != m.ProposeFinish():
            stretch.append(played)
            if played.rolled:
                yield stretch
                stretch = []
    if stretch:
        yield stretch
    if ends_early(turn):
        yield [played for played in turn if played.move == m.ProposeFinish()][-1:]


def _compare(stretch: list[PastMove], style: Style) -> _Stretch:
    start = _as_seen(stretch[0].before)
    moves = tuple(played.move for played in stretch)
    alternatives = Alternatives(start, style)
    *first, last = moves
    if isinstance(last, m.EndTurn):
        played = ending_turn(after(start, *first)).following(first)
    elif isinstance(last, m.ProposeFinish):
        played = finishing_early(start)
    elif isinstance(last, m.Wait | m.Peek):
        played = (Alternatives(after(start, *first), style) if first else alternatives).gamble(last).following(first)
    else:
        # The player then saw a new card, and what they did with it is judged in the next stretch.
        played = Alternatives(after(start, *moves), style).best().following(moves)
    best = alternatives.best()
    if best.moves[: len(moves)] == moves or best.chance <= played.chance:
        return _Stretch(stretch, start, played, played)
    return _from_first_difference(_Stretch(stretch, start, played, best))


def _from_first_difference(stretch: _Stretch) -> _Stretch:
    """Leaves out the first moves for as long as the best line can still be had after them, in any order."""
    enough = stretch.best.chance - min(_HARMLESS, stretch.loss / 4)
    while not isinstance(move := stretch.moves[0].move, m.EndTurn | m.Wait | m.Peek | m.ProposeFinish):
        start = after(stretch.start, move)
        rest = _rest_of(stretch.best, move, start)
        if not rest or rest.chance < enough:
            break
        if len(stretch.moves) == 1:
            return replace(stretch, best=stretch.played)
        stretch = _Stretch(stretch.moves[1:], start, replace(stretch.played, moves=stretch.played.moves[1:]), rest)
    return stretch


def _rest_of(line: Alternative, made: m.Move, state: State) -> Alternative | None:
    """The best that remains of a line in the position after a move, which need not be the line's own first."""
    if made == line.moves[0]:
        return replace(line, moves=line.moves[1:])
    *moves, last = line.moves
    if not isinstance(last, m.EndTurn):
        return None
    remainders = [moves[at:] for at in range(len(moves) + 1)]
    if made in moves:
        remainders.append(moves[: moves.index(made)] + moves[moves.index(made) + 1 :])
    found = [rest for remainder in remainders if (rest := if_legal(state, remainder))]
    return max(found, key=lambda rest: rest.chance, default=None)


def _better(stretch: _Stretch, turn: Sequence[PastMove]) -> Better:
    start, best, at = stretch.start, stretch.best, stretch.moves[0].at
    played = [each for each in turn if each.at >= at and each.before.decision != "vote"]
    ended = played[-1].before if isinstance(played[-1].move, m.EndTurn | m.ProposeFinish) else played[-1].after
    steps = [(each.before, each.move) for each in played]
    return Better(
        at=at,
        moves=best.moves,
        then=best.then,
        change=words.change(start, best, steps),
        line=words.line(start, best.moves, best.then),
        reason=reasons.reason(start, best, stretch.played, ended),
        instead_of=words.told(steps),
    )
