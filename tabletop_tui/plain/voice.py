"""What a game adds to plain mode, and how a typed word finds its command."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from engine.game import Refusal
from engine.words import listed, quoted
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Secrets


class Asked(Struct, frozen=True):
    """A typed command's words, and what may be known in answering it."""

    words: list[str]
    line: str
    now: AnyUpdate
    secrets: Callable[[], Secrets[Any, Any]]
    """Asking for these has the screen wiped at the hand-over."""


Answer: TypeAlias = Sequence[str] | Entry | None
"""Lines to print, or an entry to follow: a move to make, or choices to list."""


class Command(Struct, frozen=True):
    usage: str
    """Its first word is the command's name."""
    meaning: str
    run: Callable[[Asked], Answer]
    also: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.usage.split()[0]


class Voice(ABC):
    secret_moves = False
    """Whether a move, as typed, is a secret."""
    questions: Sequence[Command]
    actions: Mapping[str, Sequence[Command]]
    """By their page of help."""
    welcome: str

    @abstractmethod
    def prompt(self, now: AnyUpdate) -> str:
        """Who is asked for what."""

    @abstractmethod
    def menu(self, now: AnyUpdate) -> Sequence[Entry]:
        """Leads to every one of `now.moves`."""

    @abstractmethod
    def phrase(self, move: Any) -> str:
        """The command that makes the move."""

    def briefing(self, now: AnyUpdate) -> Sequence[str]:
        """What the actor must hear before this decision, besides the events."""
        return []

    def reword(self, words: list[str], now: AnyUpdate) -> list[str]:
        """Puts the command's name first, where people say it otherwise or only answer the prompt."""
        return words


_POLITE = {"please", "i", "show", "list", "read", "me", "my", "the"}
_SAYINGS = {"what can i do": "moves", "what now": "moves", "what happened": "last", "how to play": "rules"}


def typed_words(line: str) -> list[str]:
    """A line's numbers and lowercase words, without those that only lead up to the command."""
    words = re.findall(r"\d+|[^\W\d_]+", "help" if line == "?" else line.lower())
    while len(words) > 1 and words[0] in _POLITE:
        del words[0]
    return _SAYINGS.get(" ".join(words), " ".join(words).removesuffix(" please")).split()


def find(commands: Sequence[Command], word: str, has_more: bool) -> Command:
    """By its name, or any start of it that is not another's too."""
    names = {name: command for command in commands for name in (*command.also, command.name)}
    if word in names:
        return names[word]
    begun = [command for command in commands if command.name.startswith(word)]
    if has_more:
        begun = [command for command in begun if " " in command.usage] or begun
    begun = begun or list({command.name: command for name, command in names.items() if name.startswith(word)}.values())
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise Refusal(f"{quoted(word)} could be {listed((command.name for command in begun), 'or')}.")
    from difflib import get_close_matches

    nearest = get_close_matches(word, names, n=1, cutoff=0.7)
    advice = f"Did you mean {names[nearest[0]].usage}?" if nearest else "Type help, or moves."
    raise Refusal(f"{quoted(word)} is not a command. {advice}")
