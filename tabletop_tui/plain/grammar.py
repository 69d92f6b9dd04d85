"""How a typed line finds its command, and why talk never changes anything.

A command that `acts` runs only if the line is no question, holds no denial, and has no word but those that the command
`takes` and a few that join them. Any other command only tells something, so it may be asked for loosely.
"""

import re
from collections.abc import Callable, Mapping, Sequence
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
    # `the red one` holds no number.
    r"(\b(the|that|this|which)( \w+)?|\ban? \w+)(?<!offer)(?<!objective)(?<!space)(?<!to) one\b": r"\1",
}
_POLITE = re.compile(
    r"^((please|ok|okay|now|then|and|lets|let me|ill|id like to|i( will| want to| would like to)?) (?=\S))+"
    r"|( (please|now|thanks|thank you))+$"
)
_REQUEST = re.compile(r"^(((can|could) you|show|list|read|tell|me|my|the|about) (?=\S))+")
_QUESTION = re.compile(
    r"(what|where|when|who|whose|which|why|how|is|are|am|was|do|does|did|have|has|can|could|may|shall|should|will|would)"
    r"\b"
)
_QUESTION_MARKS = frozenset("?\uff1f\u00bf\u061f\u037e\u203d\u2047\u2048\u2049\u2753\u2754")
_DENIAL = re.compile(r"\b(not|never)\b|\bno (?=\S)|(?<=\S )no\b")
_JOINING = {"a", "an", "and", "at", "for", "from", "in", "into", "of", "on", "onto", "space", "the", "to", "with"}
_NEVER_SHORT_FOR = {*_JOINING, "be", "but", "do", "hi", "i", "me", "or", "red", "so"}

YES, NO = ("yes", "y", "yeah", "yep"), ("no", "n", "nope")

_SAYINGS: Sayings = {
    r"^((what|which) (can|could|may) i (do|play|pick)|what do i do|what are my (moves|options))\b.*": "moves",
    r"^what (next|moves\b.*)$": "moves",
    r"^(what should i|(which|what) is (the )?(best|better))\b.*|^(give me|get|need) a hint$": "hint",
    r"^what (just )?happened\b.*|^what did .* (do|pick|play)\b.*": "recap",
    r"^how (to|do (i|you|we)) play$|^what are the rules$|^what is an?\b": "rules",
    r"^how (to|do (i|you|we)) (win|score)\b.*": "rules win",
    r"^(say (that |it )?again|repeat (that|it)|what did you say|what|pardon|sorry)$": "again",
    r"^who (won|is (winning|ahead|leading|in the lead))\b.*": "score",
    r"^(what is (the|my) score|am i winning|did i win)$": "score",
    r"^(whose|who is) (turn|move|go)\b.*|^(is it |it is )?(my|your) (turn|move|go)$": "status",
    r"^who is (here|there|connected)$": "who",
    r"^(am lost|am stuck|do not (understand|know)( what to do)?|need help|what can i (say|type))$": "help",
    r"^((can|could|may) i|why do not i|am i able to|what( happens| would happen)? (if|when) i) ": "can ",
    r"^take (it |that )?back\b": "undo",
    r"^play again$": "rematch",
}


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
    words = [word for word in topic.split() if word not in (*_JOINING, "me", "about")] or topic.split()
    if len(words) > 1 or not (words and find(commands, words[0])):
        words = _rewritten(" ".join(words), sayings).split()
    return find(commands, words[0]) if words else None


def understand(line: str, commands: Sequence[Command[T]], sayings: Sayings) -> tuple[Command[T], Typed] | None:
    """The command that a line asks for, or None for an empty line. A question about an act goes to `can`."""
    if verbatim := re.fullmatch(r"(?:please\W+)?([a-z]{2,})[,:]?(?:\s+(.*))?", line, re.IGNORECASE):
        name, text = verbatim[1].lower(), verbatim[2] or ""
        for command in commands:
            if TEXT in command.takes and command.name.startswith(name) and find(commands, name, bool(text)) is command:
                return command, Typed(words_in(text), text)

    marked = bool(_QUESTION_MARKS & set(line))
    said = " ".join(words_in(line)) or "help" * marked
    asks = marked or bool(_QUESTION.match(said))
    said = _rewritten(said, _SAYINGS, sayings)
    if request := _REQUEST.match(said):
        asks, said = True, _rewritten(said[request.end() :], _SAYINGS, sayings)
    if not (words := said.split()):
        return None
    found = find(commands, words[0], len(words) > 1)
    if found and not found.acts:
        return found, Typed(words[1:])
    if _DENIAL.search(said):
        raise NotUnderstoodError("Nothing was done. Type help for the commands.")
    if not found:
        raise NotUnderstoodError(_unknown(words, [each for each in commands if not (asks and each.acts)], asks))
    if not asks:
        return found, Typed(_taken(found, words[1:]))
    if whether := next((command for command in commands if command.name == "can"), None):
        return whether, Typed(words)
    raise NotUnderstoodError("A question changes nothing. Type help for the commands.")


def in_full(word: str, known: Sequence[str]) -> str | None:
    """The known word itself, or the first that it is short for."""
    if word in known:
        return word
    return None if word in _NEVER_SHORT_FOR else next((each for each in known if each.startswith(word)), None)


def _taken(command: Command[Any], words: list[str]) -> list[str]:
    """Each word in full, if all of them belong to the command."""
    advice = f"Nothing was done. Type it like this: {command.usage}."
    if words and words[-1] in _JOINING and words[-1] not in command.takes:
        raise NotUnderstoodError(f"That line stops short. {advice}")
    taken = []
    for word in words:
        if word in _JOINING or (word.isdecimal() and NUMBER in command.takes):
            taken.append(word)
        elif whole := in_full(word, command.takes):
            taken.append(whole)
        else:
            raise NotUnderstoodError(f"{quoted(word)} does not go with {command.name}. {advice}")
    return taken


def _unknown(words: list[str], commands: Sequence[Command[Any]], asks: bool) -> str:
    from difflib import get_close_matches

    names = {name: command.name for command in commands for name in (*command.also, command.name)}
    alike = [name for name in names if name[0] in words[0][:2]]
    if nearest := get_close_matches(words[0], alike, n=1, cutoff=0.7):
        meant = " ".join([names[nearest[0]], *words[1:]])
        try:
            if not _QUESTION.match(words[0]) and understand(meant, commands, {}):
                return f"{quoted(words[0])} is not a command. Did you mean {printable(meant)}?"
        except NotUnderstoodError:
            pass  # It was talk, and no slip of the fingers.
    if asks:
        return "That question has no answer here. Type help questions."
    return f"{quoted(words[0])} is not a command. Type help{', or moves' * ('moves' in names)}."
