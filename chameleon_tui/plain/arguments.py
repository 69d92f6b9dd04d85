"""Picks the colors, the numbers and the players out of a command's words, and what a question supposes."""

import re
from collections.abc import Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from msgspec.structs import replace

from chameleon_tui.recap import with_chameleon
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLOR_NAMES, COLORS, Color, in_rainbow_order
from engine.chameleon.view import ChameleonView, View
from engine.chameleon.words import color_name
from engine.game import Refusal
from engine.words import count, printable, upper_first
from tabletop_tui.plain.grammar import PLAYER, NotUnderstoodError, in_full
from tabletop_tui.plain.voice import Asked
from tabletop_tui.session.seat import AnyUpdate

COLOR_WORDS = (*COLOR_NAMES,)
ANY_COLOR = f"(?:{'|'.join(COLORS)})"
# `gr` is short for green, and `or` is a word of its own.
COLOR_PAIRS = {one[0] + other[0]: (one, other) for one, other in permutations(COLORS, 2)}
del COLOR_PAIRS["gr"], COLOR_PAIRS["or"]
OFF_THE_BOARD = 0
_NUMBERED = ("offer", "objective", "space", "on", "at", "from", "to")
_COUNTED = (*COLOR_NAMES, "bug", "bugs", "more", "last", "of")
_MOST_COUNTED = 9


class Arguments:
    def __init__(self, words: Sequence[str], pairs: bool = False) -> None:
        """`pairs` reads `rb` as two colors. In a question, `go` and `by` are words."""
        self.words = [word for word in words if word not in ("space", "the")]
        self.numbers = [int(word) for word in words if word.isdecimal()]
        self.colors: list[Color] = []
        for word in words:
            name = in_full(word, COLOR_WORDS)
            self.colors += [COLOR_NAMES[name]] if name else COLOR_PAIRS.get(word, ()) if pairs else ()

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
        if before[0] in ("back", "forward", "ahead", "up", "down", "along", "away"):
            raise Refusal(f"Nothing was done. Say which space, and not how far, as in: to {spaces[0]}.")
        starts = before[0] in ("from", "on", "at", "in", "off") or (
            lone_is_start and before[0] not in ("to", "onto", "into")
        )
        return (spaces[0], None) if starts else (None, spaces[0])

    def at_most(self, colors: int, numbers: int, usage: str) -> "Arguments":
        if len(self.colors) > colors or len(self.numbers) > numbers:
            raise NotUnderstoodError(f"That says too much. Type it like this: {usage}.")
        return self


def counted(words: Sequence[str], at_hand: Sequence[Color], numbers: bool = True) -> tuple[list[Color], list[str]]:
    """The bugs that the words name, one for each bug, and the words without the numbers that count them.

    `both`, `all` and a plural mean those `at_hand`. Without `numbers`, a number counts only before a plural.
    """
    bugs: list[Color] = []
    rest, many = [], ""
    for at, (before, word, after) in enumerate(zip(["", *words], words, [*words[1:], ""], strict=False)):
        counts = after in _COUNTED if numbers else after == "of" or "bugs" in words[at + 1 : at + 3]
        is_a_count = word.isdecimal() and before not in _NUMBERED and counts
        if is_a_count or word in ("both", "all", "them", "bugs"):
            many = many or ("" if word == "bugs" and before in COLOR_NAMES else word)
        if color := COLOR_NAMES.get(word):
            there = at_hand.count(color) if many not in ("", "both") or after == "bugs" else 1
            bugs += [color] * _how_many("" if many == "both" and after == "and" else many, there)
            many = ""
        if not is_a_count:
            rest.append(word)
    return bugs or (list(at_hand[: _how_many(many, len(at_hand))]) if many else []), rest


def _how_many(word: str, there: int) -> int:
    if word.isdecimal() and not 1 <= int(word) <= _MOST_COUNTED:
        raise Refusal(f"Nothing was done. Name from 1 to {_MOST_COUNTED} bugs of a color at once.")
    return int(word) if word.isdecimal() else 2 if word == "both" else max(1, there)


def own_seat(now: AnyUpdate) -> int:
    return now.mine[0] if len(now.mine) == 1 else int(now.view.active if now.actor is None else now.actor)


class Standpoint(NamedTuple):
    """Whom a question is answered for, as they are or as the question supposes them."""

    view: View
    seat: int
    intro: str
    """`As red, from 7`, or nothing for the one who asks, as they are."""
    limit: int | None
    """The most steps that the question allows."""

    @property
    def me(self) -> ChameleonView:
        return self.view.chameleons[self.seat]

    def introduce(self, lines: list[str]) -> list[str]:
        return [f"{self.intro}:", *lines] if self.intro else lines


class Query(Arguments):
    """A question. Its `colors`, `numbers` and `seats` leave out what it supposes, as in `as red` and `from 7`."""

    def __init__(self, asked: Asked) -> None:
        self.now, self.own = asked.now, own_seat(asked.now)
        self._rest = " ".join(word for word in asked.words if word not in ("a", "an", "and", "the", "space"))
        self.origin = _seats_in(self._take(rf"(?:as|from)((?: {PLAYER}\d)+)"))
        """The players in whose place it is asked."""
        cards = self._take(rf"as((?: {ANY_COLOR}(?: or(?: as)?(?= {ANY_COLOR}))?)+)")
        self.worn = [Arguments(card.split()).colors for card in cards.split(" or ") if card]
        """The color cards that it supposes, each to be answered for."""
        self.start = next(iter(Arguments(self._take(r"from (\d+)").split()).spaces), None)
        self.via = Arguments(self._take(r"via (\d+(?: \d+)*)").split()).spaces
        self.limit = int(self._take(r"within (\d+)") or 0) or None
        self.pushed = Arguments(self._take(rf"pushing ({ANY_COLOR}(?: to \d+)?)").split())
        """A snake that it supposes to be elsewhere."""
        self.seats = _seats_in(self._rest)
        super().__init__(self._rest.split())
        if "as" in self.words:
            raise Refusal("After as, name a color or a player, such as: food as red.")
        if "via" in self.words:
            raise Refusal("Say which one space to go through, such as: route 7 via 19.")
        if "who" in self.words and not self.seats:
            self.seats = list(range(len(self.now.names)))

    def _take(self, pattern: str) -> str:
        """Takes the pattern's first match out of the question, and returns its group."""
        found = re.search(rf"\b{pattern}\b", self._rest)
        if found:
            self._rest = self._rest.replace(found[0], "", 1)
        return found[1] if found else ""

    def namesakes(self) -> list[int]:
        """The players whose name is a word that was understood otherwise, as Violet's is."""
        return [seat for seat, name in enumerate(self.now.names) if name.lower() in set(self.words) & set(COLORS)]

    def whose(self) -> list[int]:
        everyone = list(range(len(self.now.names))) if "all" in self.words else []
        return self.seats or self.namesakes() or everyone or [self.own]

    def standpoints(self, seats: Sequence[int] = ()) -> list[Standpoint]:
        """One for each player in whose place it is asked, or else of the `seats`, or else for the one who asks."""
        asked_for = self.origin or seats or [self.own]
        return [self.standpoint(seat, card) for seat in asked_for for card in self.worn or [[]]]

    def standpoint(self, seat: int, colors: Sequence[Color]) -> Standpoint:
        if len(set(colors)) > 2:
            raise Refusal("A chameleon has one color or two.")
        view, intro = self.now.view, [] if seat == self.own else [f"for {self.now.names[seat]}"]
        if card := in_rainbow_order(tuple(set(colors))):
            view = with_chameleon(view, seat, colors=card)
            intro.append(f"as {color_name(card)}")
        if self.start:
            view = with_chameleon(view, seat, space=self.start)
            intro.append(f"from {self.start}")
        for snake in self.pushed.colors:
            space = next(iter(self.pushed.spaces), OFF_THE_BOARD)
            view = replace(view, snakes={**view.snakes, snake: space})
            intro.append(f"with the {snake} snake {f'on {space}' if space else 'out of the way'}")
        if "later" in self.words and seat == self.own and view.active == seat:
            intro.append("next turn")
        if self.limit:
            intro.append(f"within {count(self.limit, 'step')}")
        return Standpoint(view, seat, upper_first(", ".join(intro)), self.limit)


def _seats_in(text: str) -> list[int]:
    return [int(seat) for seat in dict.fromkeys(re.findall(rf"{PLAYER}(\d)", text))]
