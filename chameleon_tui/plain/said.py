"""Picks the colors, numbers and other words that matter out of a typed command."""

from collections.abc import Sequence

from engine.chameleon.board import CENTER, SPACES
from engine.chameleon.cards import COLOR_NAMES, Color
from engine.game import Refusal
from engine.words import listed, quoted

_FILLERS = {
    "a", "an", "and", "at", "bug", "bugs", "by", "card", "chameleon", "color", "for", "from", "in", "into", "is",
    "it", "me", "my", "of", "on", "onto", "snake", "space", "the", "them", "to", "turn", "two", "wait", "with",
}  # fmt: skip


class Said:
    def __init__(self, words: Sequence[str], keywords: Sequence[str] = ()) -> None:
        self.colors: list[Color] = []
        self.numbers: list[int] = []
        self.keywords: list[str] = []
        for word in words:
            colors = [color for name, color in COLOR_NAMES.items() if name.startswith(word.removesuffix("s") or word)]
            begun = [keyword for keyword in keywords if keyword.startswith(word)]
            if word.isdecimal():
                self.numbers.append(int(word))
            elif word in ("center", "centre"):
                self.numbers.append(CENTER)
            elif word in _FILLERS and word not in keywords:
                continue
            elif colors:
                self.colors.append(colors[0])
            elif len(begun) == 1:
                self.keywords.append(begun[0])
            elif len(word) == 2 and all(letter in COLOR_NAMES for letter in word):
                self.colors += [COLOR_NAMES[letter] for letter in word]
            else:
                raise Refusal(f"{quoted(word)} is not {listed(['a color', 'a number', *keywords], 'or')}.")

    @property
    def spaces(self) -> list[int]:
        for number in self.numbers:
            if number not in SPACES:
                raise Refusal(f"There is no space {quoted(number)[1:-1]}: they go from 1 to 19.")
        return self.numbers

    def at_most(self, colors: int, numbers: int, usage: str) -> "Said":
        if len(self.colors) > colors or len(self.numbers) > numbers:
            raise Refusal(f"That says too much. Type it like this: {usage}.")
        return self
