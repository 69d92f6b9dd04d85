"""How a typed line finds its command, and why talk never changes anything.

A command that `acts` runs only if the line is no question, holds no denial, and has no word but those that the command
`takes` and a few that join them. Any other command only tells something, so it may be asked for loosely.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from engine.game import Refusal
from engine.words import listed, printable, quoted
from tabletop_tui.session.choices import Entry


class Typed(Struct, frozen=True):
    """What follows a command's name."""

    words: list[str]
    """In lowercase, with numbers as digits. For a command that acts, spelled as it `takes` them."""
    text: str = ""
    """As it was typed, for a command that takes `TEXT`."""

    @property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.words if word.isdecimal()]


class Leave(Struct, frozen=True):
    """Ends a prompt's loop."""

    to: str
    """`menu`, `quit`, or any word that the loop's caller knows."""


Answer: TypeAlias = Sequence[str] | Entry | Leave | None
"""Lines to print; an entry to follow, which is a move to make or choices to list; or the way out."""

T = TypeVar("T", bound=Typed)

NUMBER = "#"
TEXT = "*"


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
    yields: bool = False
    """Whether a short form that would fit another command too is left to that one. If it acts, it has none."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


Sayings: TypeAlias = Mapping[str, str]
"""Patterns, and what to put in their place, so that the command's name comes first.

One that leads to an act must name every word that it drops.
"""


class NotUnderstoodError(Refusal):
    """Its message may repeat what was typed."""


_NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_SPELLINGS: Sayings = {
    r"['\u2019]": "",
    r"\b(do|does|did|is|are|was|ca|wo|would|should|could|have|has)nt\b|\bcannot\b": "do not",
    r"\b(what|where|who|how|it|that)s\b": r"\1 is",
    r"\bim\b": "i am",
    r"^i am (done|finished)\b": "done",
    r"\b(what now|now what)\b": "what next",  # Or `now` would be dropped as a polite word.
    r"\bcolour": "color",
    r"^(wat|waht|wht)\b": "what",
    # `the red one` holds no number.
    r"(\b(the|that|this|which)( \w+)?|\ban? \w+)(?<!offer)(?<!objective)(?<!space)(?<!to) one\b": r"\1",
}
_POLITE = re.compile(
    r"^((please|ok|okay|now|then|and|lets|let me|ill|id like to|i( will| want to| would like to)?) (?=\S))+"
    r"|( (please|now|thanks|thank you))+$"
)
_REQUEST = re.compile(r"^(((can|could) you|can (see|hear)|show|list|read|describe|tell|me|my|the|about) (?=\S))+")
_WONDERING = "what|where|when|who|whose|which|why|how|is|are|am|was|do|does|did|have|has|any|anything"
_QUESTION = re.compile(rf"({_WONDERING}|can|could|may|shall|should|will|would)\b")
_QUESTION_MARKS = frozenset("?\uff1f\u00bf\u061f\u037e\u203d\u2047\u2048\u2049\u2753\u2754")
_DENIAL = re.compile(r"\b(not|never)\b|\bno (?=\S)|(?<=\S )no\b")
JOINING = {"a", "an", "and", "at", "for", "from", "in", "into", "of", "on", "onto", "space", "the", "to", "with"}
_NEVER_SHORT_FOR = {*JOINING, "be", "but", "do", "hi", "i", "me", "or", "red", "so"}

YES, NO = ("yes", "y", "yeah", "yep"), ("no", "n", "nope")


def topics(commands: Mapping[str, str]) -> Sayings:
    """Sayings that hand a question, however it is put, to the first command whose words it mentions."""
    return {
        rf"^(?=({_WONDERING})\b(?! not\b))(?=.*\b({words})\b)": f"{command} " for command, words in commands.items()
    }


_SAYINGS: Sayings = {
    r"^((what|which) (can|could|may) i (do|play|pick)|what do i do|what are my (moves|options))\b.*": "moves",
    r"^what (next|moves\b.*)$": "moves",
    r"^(what should i|(which|what) is (the )?(best|better))\b.*|^(give me|(can i )?(get|have)|need) a hint$": "hint",
    r"^how (to|do (i|you|we)) play$|^what are the rules$|^what is an?\b|^explain\b": "rules",
    r"^how (to|do (i|you|we)) (win|score)\b.*": "rules win",
    r"^how (does|do) (?!i\b)(.+) work$": r"rules \2",
    r"^how does (it|the game) end$": "rules the end",
    r"^(say (that |it )?again|repeat (that|it)|what did you say|what|pardon|sorry|huh|come again)$": "again",
    r"^(it is )?(my|your) (turn|move|go)$": "status",
    r"^who is (here|there|connected)$": "who",
    r"^(am lost|am stuck|do not (understand|know)( what to do)?|need help|what can i (say|type))$": "help",
    r"^((can|could|may) i|why do not i|am i able to|is it possible to) ": "can ",
    r"^what( happens| would happen)? (if|when) i ": "can ",
    r"^can (?=(undo|redo|save|quit)\b)": "help ",
    r"^take (it |that )?back\b": "undo",
    r"^go back$": "back",
    r"^play again$": "rematch",
    **topics({
        "recap": "happened|changed|is new|last move|(what|where) did|has .* done",
        "score": "won|did i win|winning|losing|ahead|lead(s|ing)?|scores?|points|am i doing",
        "status": r"(whose|who is|is it \w+) (turn|move|go)|who (is|goes) (next|up)$|going on|round",
    }),
}  # fmt: skip


def words_in(line: str) -> list[str]:
    """A line's numbers and lowercase words, without those that are only polite."""
    words = re.findall(r"\d+|[^\W\d_]+", _rewritten(line.lower(), _SPELLINGS))
    digits = (str(_NUMBERS.index(word) + 1) if word in _NUMBERS else word for word in words)
    return _POLITE.sub("", " ".join(digits)).split()


def _rewritten(line: str, *tables: Sayings) -> str:
    for table in tables:
        for pattern, replacement in table.items():
            line = re.sub(pattern, replacement, line)
    return line


def as_answer(line: str) -> str:
    """The line's words, with `y` and its like as `yes` or `no`. A question is no answer."""
    said = "" if _QUESTION_MARKS & set(line) else " ".join(words_in(line))
    return "yes" if said in YES else "no" if said in NO else said


def sounds_like_an_answer(line: str) -> bool:
    return bool({*words_in(line)[:1]} & {*YES, *NO, "agree"})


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


def command_about(topic: str, commands: Sequence[Command[T]], sayings: Sayings) -> Command[T] | None:
    """The command that a topic of help names, in any of the ways that it can be said."""
    words = [word for word in topic.split() if word not in (*JOINING, "me", "about")] or topic.split()
    if len(words) > 1 or not (words and find(commands, words[0])):
        words = _rewritten(" ".join(words), sayings).split()
    return find(commands, words[0]) if words else None


def is_talk(line: str) -> bool:
    """Whether it is a question or a denial."""
    return _asks(line) or bool(_DENIAL.search(" ".join(words_in(line))))


def _asks(line: str) -> bool:
    return bool(_QUESTION_MARKS & set(line) or _QUESTION.match(" ".join(words_in(line))))


def understand(line: str, commands: Sequence[Command[T]], sayings: Sayings) -> tuple[Command[T], Typed] | None:
    """The command that a line asks for, or None for an empty line. A question about an act goes to `can`."""
    try:
        return _parse(line, commands, sayings)
    except NotUnderstoodError:
        for meant in _corrections(words_in(line), commands):
            with suppress(NotUnderstoodError):  # Then it was talk, and no slip of the fingers.
                if (understood := _parse(meant, commands, sayings)) and not (understood[0].acts and _asks(line)):
                    break
        else:
            raise
    raise NotUnderstoodError(f"Nothing was done. Did you mean {printable(meant)}?")


def _parse(line: str, commands: Sequence[Command[T]], sayings: Sayings) -> tuple[Command[T], Typed] | None:
    if verbatim := re.fullmatch(r"(?:please\W+)?([a-z]{2,})[,:]?(?:\s+(.*))?", line, re.IGNORECASE):
        name, text = verbatim[1].lower(), verbatim[2] or ""
        for command in commands:
            if TEXT in command.takes and command.name.startswith(name) and find(commands, name, bool(text)) is command:
                return command, Typed(words_in(text), text)

    asks = _asks(line)
    said = _rewritten(" ".join(words_in(line)) or "help" * asks, _SAYINGS, sayings)
    if request := _REQUEST.match(said):
        asks, said = True, _rewritten(said[request.end() :], _SAYINGS, sayings)
    if not (words := said.split()):
        return None
    found, by_name = find(commands, words[0], len(words) > 1), {command.name: command for command in commands}
    if found and not found.acts:
        return found, Typed(words[1:])
    if _DENIAL.search(said):
        raise NotUnderstoodError("Nothing was done. Type help for the commands.")
    if found and not asks:
        return found, Typed(_taken(found, words[1:], commands))
    if found and "can" in by_name:
        return by_name["can"], Typed(words)
    if asks:
        raise NotUnderstoodError(f"That question has no answer here. Type help{' questions' * ('status' in by_name)}.")
    raise NotUnderstoodError(f"{quoted(words[0])} is not a command. Type help{', or moves' * ('moves' in by_name)}.")


def in_full(word: str, known: Sequence[str]) -> str | None:
    """The known word itself, or the first that it is short for."""
    if word in known:
        return word
    return None if word in _NEVER_SHORT_FOR else next((each for each in known if each.startswith(word)), None)


def _taken(command: Command[Any], words: list[str], commands: Sequence[Command[Any]]) -> list[str]:
    """Each word in full, if all of them belong to the command."""
    advice = f"Nothing was done. Type it like this: {command.usage}."
    if words and words[-1] in JOINING and words[-1] not in command.takes:
        raise NotUnderstoodError(f"That line stops short. {advice}")
    taken: list[str] = []
    for word in words:
        if word in JOINING or (word.isdecimal() and NUMBER in command.takes):
            taken.append(word)
        elif whole := in_full(word, command.takes):
            taken.append(whole)
        elif word == "then" or (taken[-1:] == ["and"] and any(word in (each.name, *each.also) for each in commands)):
            raise NotUnderstoodError("Nothing was done. Type one command to a line.")
        else:
            raise NotUnderstoodError(f"{quoted(word)} does not go with {command.name}. {advice}")
    return taken


def _corrections(words: list[str], commands: Sequence[Command[Any]]) -> Iterator[str]:
    """The line with one word put right, in each way that one slip of the fingers would explain."""
    names = [name for command in commands for name in (command.name, *command.also)]
    known = dict.fromkeys([*names, *(word for command in commands for word in command.takes)])
    for at, word in enumerate(words):
        if len(word) > 2 and word not in known and word not in JOINING and not _QUESTION.fullmatch(word):
            for meant in (*known, *_NUMBERS * bool(at)):
                if meant[0] in word[:2] and _one_slip_apart(word, meant):
                    yield " ".join([*words[:at], meant, *words[at + 1 :]])


def _one_slip_apart(one: str, other: str) -> bool:
    """By a letter that is added, dropped or wrong, or by two that have changed places."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one[1:] in (other, other[1:]) or other[1:] == one or swapped == other
