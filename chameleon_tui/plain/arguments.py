"""Picks the colors, the numbers and the players out of a command's words."""

import re
from collections.abc import Sequence
from itertools import pairwise, permutations

from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLOR_NAMES, COLORS, Color
from engine.game import Refusal
from engine.words import listed, printable
from tabletop_tui.plain.grammar import in_full, words_in
from tabletop_tui.plain.voice import Asked
from tabletop_tui.session.choices import Entry

COLOR_WORDS = (*COLOR_NAMES,)
# `gr` is short for green, and `or` is a word of its own.
COLOR_PAIRS = {one[0] + other[0]: (one, other) for one, other in permutations(COLORS, 2)}
del COLOR_PAIRS["gr"], COLOR_PAIRS["or"]


class Arguments:
    def __init__(self, words: Sequence[str], pairs: bool = False) -> None:
        """`pairs` reads `rb` as two colors. In a question, `go` and `by` are words."""
        self.words = [word for word in words if word not in ("space", "the")]
        self.numbers = [int(word) for word in words if word.isdecimal()]
        self.colors: list[Color] = []
        for word in words:
            name = in_full(word, COLOR_WORDS)
            self.colors += [COLOR_NAMES[name]] if name else COLOR_PAIRS.get(word, ()) * pairs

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

    def at_most(self, colors: int, numbers: int, usage: str) -> "Arguments":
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


def own_seat(asked: Asked) -> int:
    now = asked.now
    return now.mine[0] if len(now.mine) == 1 else int(now.view.active if now.actor is None else now.actor)


def seats_by_name(asked: Asked) -> list[int]:
    """The players whose whole name is among the words. The longest wins, so that Bot 2 is not Bot as well."""
    patterns = [" ?".join(words_in(name)) for name in asked.now.names]
    said = [pattern for pattern in patterns if pattern and re.search(rf"\b{pattern}s?\b", " ".join(asked.words))]
    return [seat for seat, pattern in enumerate(patterns) if pattern == max(said, key=len, default=None)]


def seats_meant(asked: Asked) -> list[int]:
    """By a name, a word such as `me` or `everyone`, or the start of a name."""
    now, own = asked.now, own_seat(asked)
    seats = range(len(now.names))
    by_word = {
        ("bot", "bots", "computer"): [seat for seat in seats if now.players[seat].bot],
        ("they", "others", "opponent", "rival", "he", "she"): [seat for seat in seats if seat != own],
        ("all", "everyone", "we"): list(seats),
        ("i", "me", "my", "mine"): [own],
    }
    meant = seats_by_name(asked) or next((by_word[words] for words in by_word if set(words) & set(asked.words)), [])
    start = "".join(word for word in asked.words if word not in ("is", "of", "for", "the", "to"))
    return meant or [seat for seat in seats if start and "".join(words_in(now.names[seat])).startswith(start)]


def whose(asked: Asked) -> list[int]:
    """The players that are meant, or else the one who asks. A lone word is taken to be a name."""
    seats = seats_meant(asked)
    if not seats and len(asked.words) == 1 and not asked.numbers:
        raise Refusal(f"Say whose: {listed([*asked.now.names, 'all'], 'or')}.")
    return seats or [own_seat(asked)]
