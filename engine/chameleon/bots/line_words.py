"""Several moves in words, for hints and reviews."""

from collections.abc import Sequence
from itertools import groupby

from ...words import spoken
from .. import moves as m
from ..move_words import action
from ..state import State
from ..view import view

_COUNTED = m.Feeding | m.Flee | m.MoveBug | m.Wait


def orders(steps: Sequence[tuple[State, m.Move]]) -> list[str]:
    """Takes each move with the position before it. Moves in a row that read alike are said once, with their number."""

    def order(step: tuple[State, m.Move], times: int = 1) -> str:
        return spoken(action(view(step[0], None), step[1], times))

    said = []
    for once, alike in groupby(steps, key=order):
        first, *more = alike
        if not more or isinstance(first[1], _COUNTED):
            said.append(order(first, 1 + len(more)))
        else:
            said.append(f"{once} {1 + len(more)} times")
    return said
