"""Dice and draws. Chance is passed in, never global."""

import os
from collections import deque
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Protocol, TypeAlias, TypeVar

T = TypeVar("T")

Outcome: TypeAlias = int | str
"""A roll or a draw as a save records it: `7`, `"red"`, `"hide blue 1"`."""

D4 = range(1, 5)
D20 = range(1, 21)


class Chance(Protocol):
    def pick(self, options: Sequence[T]) -> T:
        """One of the options, each as likely as another."""


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(16))


def derive(seed: int, *purpose: object) -> int:
    """The seed of a separate stream, from which the original cannot be worked out."""
    return int.from_bytes(blake2b(repr((seed, *purpose)).encode(), digest_size=16).digest())


def outcome(option: object) -> Outcome:
    if isinstance(option, int):
        return option
    return " ".join(option) if isinstance(option, tuple) else str(option)


class Dice:
    """A hash of a seed and a counter: the whole state is two numbers, alike on every Python version."""

    def __init__(self, seed: int, used: int = 0) -> None:
        self.seed = seed
        self.used = used

    def pick(self, options: Sequence[T]) -> T:
        self.used += 1
        digest = blake2b(b"%d %d" % (self.seed, self.used), digest_size=8).digest()
        return options[int.from_bytes(digest) % len(options)]


class LoadedDice:
    """Shows that face wherever a die has it, and else picks the first option."""

    def __init__(self, face: int) -> None:
        self._face = face

    def pick(self, options: Sequence[T]) -> T:
        return options[options.index(self._face) if self._face in options else 0]


class Recorder:
    """Notes each outcome of another source of chance."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.outcomes: list[Outcome] = []

    def pick(self, options: Sequence[T]) -> T:
        picked = self._chance.pick(options)
        self.outcomes.append(outcome(picked))
        return picked


class OffScript(Exception):
    """The rules asked for a roll or a draw that the script does not hold."""


class Script:
    """Set outcomes, for replays, tutorials and tests. A None, and the end, is left to `otherwise`."""

    def __init__(self, outcomes: Iterable[Outcome | None], otherwise: Chance | None = None) -> None:
        self.outcomes = deque(outcomes)
        self._otherwise = otherwise

    def pick(self, options: Sequence[T]) -> T:
        wanted = self.outcomes.popleft() if self.outcomes else None
        if wanted is None and self._otherwise:
            return self._otherwise.pick(options)
        for option in options:
            if outcome(option) == wanted:
                return option
        raise OffScript(f"{wanted!r} cannot come up here")
