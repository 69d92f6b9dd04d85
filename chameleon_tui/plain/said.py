"""Picks the colors and the numbers out of a command's words."""

from collections.abc import Sequence
from itertools import pairwise, permutations

from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLOR_NAMES, COLORS, Color
from engine.game import Refusal
from engine.words import printable
from tabletop_tui.plain.grammar import in_full
from tabletop_tui.session.choices import Entry

COLOR_WORDS = (*COLOR_NAMES,)
# `gr` is short for green, and `or` is a word of its own.
COLOR_PAIRS = {one[0] + other[0]: (one, other) for one, other in permutations(COLORS, 2)}
del COLOR_PAIRS["gr"], COLOR_PAIRS["or"]


class Said:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = [word for word in words if word not in ("space", "the")]
        self.numbers = [int(word) for word in words if word.isdecimal()]
        self.colors: list[Color] = []
        for word in words:
            name = in_full(word, COLOR_WORDS)
            self.colors += [COLOR_NAMES[name]] if name else COLOR_PAIRS.get(word, ())

    @property
    def spaces(self) -> list[int]:
        for number in self.numbers:
            if number not in SPACES:
                raise Refusal(f"There is no space {printable(number)}: they go from 1 to 19.")
        return self.numbers

    def start_and_end(self, lone_is_start: bool = False) -> tuple[int | None, int | None]:
        """Of `from 4 to 3`, `4 3`, `to 3 from 4`, `on 4` or `3`."""
        spaces = self.spaces
        before = [word for word, number in pairwise(["", *self.words]) if number.isdecimal()]
        if len(spaces) == 2:
            return (spaces[1], spaces[0]) if before[1] in ("from", "on", "at") else (spaces[0], spaces[1])
        if not spaces:
            return None, None
        starts = before[0] in ("from", "on", "at") or (lone_is_start and before[0] not in ("to", "onto", "into"))
        return (spaces[0], None) if starts else (None, spaces[0])

    def at_most(self, colors: int, numbers: int, usage: str) -> "Said":
        if len(self.colors) > colors or len(self.numbers) > numbers:
            raise Refusal(f"That says too much. Type it like this: {usage}.")
        return self


def by_color(words: Sequence[str], entries: Sequence[Entry]) -> list[Entry]:
    """The entries that a bare color chooses, in a list of colors. Its last entry may be another choice."""
    colors = [word for word in words if word not in ("a", "an", "the", "and")]
    if not colors or not all(len(word) > 1 and word in COLOR_NAMES for word in colors):
        return []
    wanted = {COLOR_NAMES[word][0] for word in colors}
    fitting = [entry for entry in entries if wanted <= set(entry.letters)]
    if len(fitting) == len(entries) or not all(entry.letters for entry in entries[:-1]):
        return []
    return [entry for entry in fitting if wanted == set(entry.letters)] or fitting
