"""The computer player. The race is luck, so it picks at random."""

from random import Random

from ..game import Bot
from .moves import Pick
from .view import View


def bot(level: str, seed: int) -> Bot[View, Pick]:
    random = Random(seed)
    return lambda look, moves: random.choice(moves)
