"""Judges a turn, from what its player could see and before each roll was known."""

from collections.abc import Iterator

from msgspec import Struct

from ...review import NOTABLE, Better, Verdict
from .. import moves as m
from ..bots.levels import Style
from ..imagine import after, imagine
from ..state import State
from ..view import view
from . import words
from .alternatives import Alternative, Alternatives, ending_turn
from .history import PastMove, luck
from .win_chance import chances


class _Stretch(Struct, frozen=True):
    """The moves from one piece of news to the next: what was played, and the best that was found."""

    at: int
    start: State
    moves: tuple[m.Move, ...]
    played: Alternative
    best: Alternative

    @property
    def loss(self) -> float:
        return self.best.chance - self.played.chance


def _as_seen(state: State) -> State:
    return imagine(view(state, state.active))


def _cut(turn: list[PastMove]) -> Iterator[list[PastMove]]:
    """A stretch ends with each roll and each card drawn. Talk of finishing early is no part of one."""
    stretch: list[PastMove] = []
    for played in turn:
        if played.before.decision != "vote" and played.move != m.ProposeFinish():
            stretch.append(played)
            if played.rolled:
                yield stretch
                stretch = []
    if stretch:
        yield stretch


def _compare(stretch: list[PastMove], style: Style) -> _Stretch:
    start, moves = _as_seen(stretch[0].before), tuple(played.move for played in stretch)
    alternatives = Alternatives(start, style)
    *first, last = moves
    if isinstance(last, m.EndTurn):
        played = ending_turn(after(start, *first)).following(first)
    elif isinstance(last, m.Wait | m.Peek):
        played = (Alternatives(after(start, *first), style) if first else alternatives).gamble(last).following(first)
    else:
        # The player then saw a new card, and what they did with it is judged in the next stretch.
        played = Alternatives(after(start, *moves), style).best().following(moves)
    best = alternatives.best()
    found_it = best.moves[: len(moves)] == moves or best.chance <= played.chance
    return _Stretch(stretch[0].at, start, moves, played, played if found_it else best)


def judge(turn: list[PastMove], style: Style) -> Verdict:
    stretches = [_compare(stretch, style) for stretch in _cut(turn)]
    lucky = luck(turn, thorough=style.wary)
    if not stretches:
        return Verdict(lucky, 0.0, 0.0, None)

    # Choices cannot give away more than the whole game, even where the dice hand some back in between.
    loss = min(1.0, sum(stretch.loss for stretch in stretches))
    gain = stretches[0].best.chance - chances(stretches[0].start)[turn[0].before.active] - loss
    worst = max(stretches, key=lambda stretch: stretch.loss)
    if loss < NOTABLE:
        return Verdict(lucky, loss, gain, None)
    best = worst.best
    better = Better(
        at=worst.at,
        moves=best.moves,
        then=best.then,
        line=words.line(worst.start, best.moves, best.then),
        reason=words.reason(worst.start, best, worst.played),
        instead_of=words.line(worst.start, worst.moves),
    )
    return Verdict(lucky, loss, gain, better)
