"""Computer players and hints. Each works from its seat's view alone."""

from collections.abc import Callable, Sequence
from random import Random

from ...game import Bot, Hint
from ..moves import Move, ProposeFinish, Vote
from ..view import View

LEVELS = ("random", "easy", "normal", "hard")


def bot(level: str, seed: int) -> Bot[View, Move]:
    random = Random(seed)

    def choose(look: Callable[[], View], moves: Sequence[Move]) -> Move:
        # Finishing early is for the humans to settle: a bot never proposes it, and always agrees.
        if isinstance(moves[0], Vote):
            return Vote(True)
        return moves[int(random.random() * (len(moves) - isinstance(moves[-1], ProposeFinish)))]

    return choose


def hint(view: View, moves: Sequence[Move], seed: int) -> Hint[Move]:
    return Hint(bot("random", seed)(lambda: view, moves), "Any move will do.")
