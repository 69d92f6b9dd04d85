"""Computer players and hints. Each works from its seat's view alone.

The search is imported on first use, so that a game between humans starts without it.
"""

from collections.abc import Callable, Sequence
from random import Random

from ...game import Bot, Hint
from ..moves import Move, ProposeFinish, Vote
from ..view import View

LEVELS = ("random", "beginner", "easy", "normal", "hard")


def bot(level: str, seed: int) -> Bot[View, Move]:
    """Only random and beginner need the seed: the others always answer a position alike."""
    if level == "random":
        return _random_bot(Random(seed).random)
    if level == "beginner":
        from .beginner import beginner

        return beginner(seed)
    from .levels import STYLES, Planner

    return Planner(STYLES[level])


def _random_bot(random: Callable[[], float]) -> Bot[View, Move]:
    def choose(look: Callable[[], View], moves: Sequence[Move]) -> Move:
        # Finishing early is for the humans to settle: a bot never proposes it, and always agrees.
        if type(moves[0]) is Vote:
            return Vote(True)
        return moves[int(random() * (len(moves) - (type(moves[-1]) is ProposeFinish)))]

    return choose


def hint(view: View, moves: Sequence[Move]) -> Hint[Move]:
    from .hints import advise

    return advise(view, moves)
