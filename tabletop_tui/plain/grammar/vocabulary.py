"""What a prompt gives the grammar: its commands, and the other ways to say them."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Refusal
from engine.words import listed, quoted
from tabletop_tui.session.choices import Entry

from .english import (
    JOINING,
    Sayings,
    rewritten,
    words_in,
)

_NEVER_SHORT_FOR = {*JOINING, "be", "but", "do", "he", "hi", "i", "me", "or", "red", "so"}


class Typed(Struct, frozen=True):
    """What follows a command's name."""

    words: list[str]
    """In lowercase, with numbers as digits. For a command that acts, spelled as it `takes` them."""
    text: str = ""
    """As it was typed, for a command that takes `TEXT`. For `can`, what is asked of the position after the steps."""
    steps: Sequence[str] = ()
    """For `can`, the moves that it supposes."""
    in_part: bool = False
    """Whether some of the line's words were left out."""

    @property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.words if word.isdecimal()]


class Exit(Struct, frozen=True):
    """Ends a prompt's loop."""

    to: str
    """`menu`, `quit`, or any word that the loop's caller knows."""


Answer: TypeAlias = Sequence[str] | Entry | Exit | None
"""Lines to print; an entry to follow, which is a move to make or choices to list; or the way out."""

T = TypeVar("T", bound=Typed)

NUMBER = "#"
TEXT = "*"
PLAYER = "@"
"""In a question, each player who is named stands as this sign and a seat, such as `@0`."""


class Command(Struct, Generic[T], frozen=True):
    usage: str
    """Its first word is the command's name."""
    meaning: str
    run: Callable[[T], Answer]
    also: Sequence[str] = ()
    """Other names, which cannot be cut short."""
    acts: bool = False
    takes: Sequence[str] = ()
    """The words that may follow, if it acts, with `NUMBER` for any number. With `TEXT` the rest is not looked at."""
    allows: Collection[str] = ()
    """More words that may follow, as whole sentences have them. These cannot be cut short."""
    yields: bool = False
    """Whether a short form that would fit another command too is left to that one. If it acts, it has none."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


Understood: TypeAlias = tuple[Command[T], Typed]


class Topic(NamedTuple):
    """One kind of question, however it is put."""

    command: str
    """With any words that it is given first, as in `score all`."""
    cues: str
    """A pattern for the words that bring the topic up. What it matches counts as understood, so it has no wildcard."""
    words: str = ""
    """The others that its answer takes into account, in the singular, and perhaps `NUMBER`, `PLAYER` or `TEXT`."""
    about: str = ""
    """A pattern that the question must hold besides a cue."""


class Wording(Struct, frozen=True):
    """What a game, or one prompt, adds to the ways of saying things. The sayings are applied in this order."""

    spellings: Sayings = {}
    """These apply even before a line is taken for a question about a move."""
    answers: Sayings = {}
    """For the bare answer to the decision that is open."""
    sayings: Sayings = {}
    """These put the command's name first."""
    topics: Sequence[Topic] = ()
    names: Sayings = {}
    """For a question that is not understood without them: `PLAYER` signs for the players, and short forms."""
    expects: str = ""
    """The command that answers the open decision. A line that it takes whole need not begin with its name."""
    joins: Sequence[str] = ()
    """Patterns for `one clause | the next`, where a comma or `and` begins nothing new. `||` stands for `then`."""
    doubts: Sayings = {}
    """Lines that may or may not be orders, and what to ask whether they mean. After `oh,` a line ends with `!`."""
    verbs: Collection[str] = ()
    """A line that begins with one of these is an order, however strange, and is never answered as a question."""
    hunches: Callable[[], Mapping[str, str]] = dict
    """For an order that is not understood: patterns for what it names, and the order to ask about."""
    terms: Mapping[str, str] = {}
    """For a question that has no answer: patterns for what it names, and the command that tells of that."""
    outcomes: str = "(?!)"
    """A pattern for the questions after `if I` that are answered by telling what the moves would do."""
    weighty: Collection[str] = ()
    """The words of the game that a question is never answered without."""

    def spelled(self, line: str) -> str:
        return rewritten(" ".join(words_in(line)), self.spellings)


class NotUnderstoodError(Refusal):
    """Its message may repeat what was typed."""

    def __init__(self, message: str, meant: str = "") -> None:
        """`meant` is a line that the message asks about, for a yes to carry out."""
        super().__init__(message)
        self.meant = meant


def find(commands: Sequence[Command[T]], word: str, has_more: bool = False) -> Command[T] | None:
    """By a name, or any start of its own name that is not another's too."""
    named = [command for command in commands if word == command.name]
    named += [command for command in commands if word in command.also]
    if named or word in _NEVER_SHORT_FOR:
        return next(iter(named), None)
    begun = [command for command in commands if command.name.startswith(word) and not (command.yields and command.acts)]
    begun = [command for command in begun if not command.yields] or begun
    if has_more:
        begun = [command for command in begun if " " in command.usage] or begun
    if len(begun) > 1:
        raise NotUnderstoodError(f"{quoted(word)} could be {listed((command.name for command in begun), 'or')}.")
    return next(iter(begun), None)


def in_full(word: str, known: Sequence[str]) -> str | None:
    """The known word itself, or the first that it is short for."""
    if word in known:
        return word
    return None if word in _NEVER_SHORT_FOR else next((each for each in known if each.startswith(word)), None)


def is_among(word: str, known: Collection[str]) -> bool:
    """In any of its forms."""
    if word.isdecimal():
        return NUMBER in known
    if word.startswith(PLAYER):
        return PLAYER in known
    stem = re.sub(r"(?<=\w{3})(e?s|ed|ing|e?st|er)$", "", word)
    return not {word, word.removesuffix("s"), stem, f"{stem}e", stem[:-1]}.isdisjoint(known)


def together(questions: Sequence[Understood[T]]) -> Command[T]:
    """One command for them all. Only the last may open a list."""

    def run(_: T) -> Answer:
        lines: list[str] = []
        for command, typed in questions:
            try:
                answer = command.run(typed)  # type: ignore[arg-type]
            except Refusal as refusal:
                answer = [str(refusal)]
            if isinstance(answer, Entry) and (command, typed) == questions[-1]:
                return _after(lines, answer)
            told = answer.question.splitlines() if isinstance(answer, Entry) else answer
            lines += [each for each in told if each not in lines] if isinstance(told, list) else []
        return lines

    return replace(questions[-1][0], run=run)


def or_else(first: Understood[T], second: Understood[T]) -> Understood[T]:
    """One command that gives the second's answer if the first is refused."""

    def run(typed: T) -> Answer:
        with suppress(Refusal):
            return first[0].run(typed)
        return second[0].run(second[1])  # type: ignore[arg-type]

    return replace(first[0], run=run), first[1]


def _after(lines: Sequence[str], answer: Answer) -> Answer:
    if isinstance(answer, Entry) and answer.children:
        return replace(answer, question="\n".join([*lines, answer.question]).strip())
    return [*lines, *answer] if isinstance(answer, list) else answer


def prefaced(command: Command[T], preface: str) -> Command[T]:
    return replace(command, run=lambda typed: _after([preface], command.run(typed)))
