"""What dice and draws did to the chances: those after a roll, less their average over all that it could have brought.

So luck averages nothing, however well or badly a player chooses.
"""

from collections.abc import Sequence
from typing import TypeVar

from ...chance import Dice
from ...review import Chances
from .. import legal
from ..imagine import after
from ..rules import apply
from ..state import State, copy
from .history import PastMove
from .win_chance import average, chances

T = TypeVar("T")

TRIES, FEW_TRIES = 20, 4
"""With twenty, each face of both dice comes up as often as another."""
_STRIDES = (1, 3, 7, 9, 11, 13, 17, 19)


class _Evenly:
    """One try of several, which between them spread evenly over the options of each roll and draw."""

    def __init__(self, number: int, tries: int, seed: int) -> None:
        self._number, self._tries, self._starts = number, tries, Dice(seed)

    def pick(self, options: Sequence[T]) -> T:
        start = self._starts.pick(range(len(options) * self._tries))
        stride = _STRIDES[self._starts.used % len(_STRIDES)]
        return options[(start + self._number * stride * len(options)) // self._tries % len(options)]


def _once_seen(state: State) -> Chances:
    """A card from the deck counts only if it is worth keeping."""
    ways = [after(state, move) for move in legal.moves(state, state.active)] if state.peeked else [state]
    return max(map(chances, ways), key=lambda each: each[state.active])


def _tried(played: PastMove, number: int, tries: int) -> Chances:
    state = copy(played.before)
    apply(state, state.active, played.move, _Evenly(number, tries, played.at))
    return _once_seen(state)


def luck(turn: list[PastMove], thorough: bool) -> Chances:
    """With the rolls that end the turn and bring the next one's bug."""
    tries = TRIES if thorough else FEW_TRIES
    total = [0.0] * len(turn[0].before.chameleons)
    for played in turn:
        if played.rolled:
            expected = average([_tried(played, number, tries) for number in range(tries)])
            for seat, chance in enumerate(_once_seen(played.after)):
                total[seat] += chance - expected[seat]
    return tuple(total)
