"""What a game adds to plain mode."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from engine.game import Refusal
from engine.words import listed
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Seat, Secrets
from tabletop_tui.storage.settings import Settings, SettingsFile

from .console import Console
from .grammar import PLAYER, Command, Typed, Wording
from .grammar.english import Sayings, words_in


class Sequel:
    """What an answer leaves for the lines that follow."""

    def __init__(self) -> None:
        self.steps: deque[str] = deque()
        """The moves of one line that are yet to be made."""
        self.after_choice = ""
        """The order that follows once the choice that the last one left open is made."""
        self.orders: list[str] = []
        """The lines that the answer proposes, for `do that`."""
        self.spaces: list[int] = []
        """Those that it is about, for `go there`."""
        self.there: int | None = None
        """The one space that the answer before was about."""

    def then(self, step: str) -> None:
        self.steps.appendleft(step)

    def turn_over(self) -> None:
        """For each new line, and for each change of the position."""
        self.there = self.spaces[0] if len(set(self.spaces)) == 1 else None
        self.orders, self.spaces = [], []


class Asked(Typed, frozen=True, kw_only=True):
    """A typed command's words, and what may be used in answering it."""

    seat: Seat
    now: AnyUpdate
    """The seat's, unless the question supposes some moves."""
    console: Console
    settings: SettingsFile
    secrets: Callable[[], Secrets[Any, Any]]
    """Asking for these has the screen wiped at the hand-over."""
    hand_open: bool
    """Whether they are on the screen already, or the screen is nobody else's."""
    sequel: Sequel

    @property
    def in_full(self) -> bool:
        return self.settings.now.verbose or "all" in self.words

    def mentions(self, pattern: str) -> bool:
        """Whether the words hold the pattern, with any ending that the grammar would pass."""
        return bool(re.search(rf"\b(?:{pattern})((?<=\w{{3}})(e?s|e?d|ing))?\b", " ".join(self.words)))


class FirstError(Refusal):
    """Refuses an order that could be carried out after another, which a plan may then suppose."""

    def __init__(self, message: str, order: str) -> None:
        super().__init__(message)
        self.order = order


class Pause(str):
    """Among the lines of a telling, a prompt that waits for Enter before the rest is told."""


LAST_MOVE = ("it", "that", "this", "my", "last", "move", "pick", "step", "moves", "steps", "color", "change")
IN_PRIVATE = "with headphones on, or once nobody else can hear or see it"
HAND_FIRST = f"The answer would tell what you hold. Type hand first, {IN_PRIVATE}."


def why_no_move(now: AnyUpdate) -> str:
    if now.result:
        return "The game is over."
    return f"It is not your move: the game is waiting for {now.awaited}." if now.mine else "You are only watching."


def options_words(seat: Seat) -> list[str]:
    titles = [option.title.lower() for option in seat.game.chosen(seat.now.options)]
    return [f"Options: {listed(titles)}."] if titles else []


def player_words(now: AnyUpdate, own: int | None) -> Sayings:
    """For `Wording.names`. `own` is the seat of whoever is asking."""

    def signs(seats: Iterable[int]) -> str:
        return " ".join(f"{PLAYER}{seat}" for seat in seats)

    seats = range(len(now.players))
    bots, others = [seat for seat in seats if now.players[seat].bot], [seat for seat in seats if seat != own]
    names = {tuple(words_in(name)): seat for seat, name in enumerate(now.names)}
    found = {"bots|computers": signs(bots)} if len(bots) > 1 else {}
    # The longest first, so that Bot 2 is not Bot as well.
    found |= {f"{' ?'.join(name)}s?": signs([names[name]]) for name in sorted(names, key=len, reverse=True) if name}
    if bots:
        found["(bot|computer|ai)s?"] = signs(bots)
    found[rf"(?P<named>{PLAYER}\d( \S+)*?) (its|his|her|their)"] = r"\g<named>"
    found["it(?= (hold|ha[sv]|got|need|want|finish|complete|score))|its|he|she|they|him|his|her|their"] = signs(others)
    found["(other player|opponent|rival|enemy)s?|others"] = signs(others)
    found["everyone( else)?s?|everybodys?|anyone( else)?|anybody|each player|our"] = signs(seats)
    whole = {rf"(?<!\S)(the )?({pattern})(?!\S)": meant for pattern, meant in found.items()}
    # After a command alone, the start of a name is enough.
    for name, seat in names.items():
        starts = "|".join(name[0][:length] for length in range(2, len(name[0]))) if name else ""
        whole |= {rf"^(\w+) ({starts})$": rf"\1 {signs([seat])}"} if starts else {}
    return whole


class Voice(ABC):
    secret_moves = False
    """Whether a move, as typed, is a secret."""
    not_a_move = ""
    """Refuses a line that may be a mistyped secret move, without quoting it."""
    at_a_pause: Sequence[str] = ()
    """The words that go on from a `Pause`, as Enter and counting aloud do."""
    questions: Mapping[str, Sequence[Command[Asked]]]
    actions: Mapping[str, Sequence[Command[Asked]]]
    """Both by their page of help. An action answers with an entry, and leaves it to the caller to make the move."""
    welcome: str

    @property
    def moves(self) -> list[Command[Asked]]:
        return [command for commands in self.actions.values() for command in commands]

    def hides_typing(self, settings: Settings) -> bool:
        """Whether what is typed is kept from the others in the room."""
        return self.secret_moves

    @abstractmethod
    def prompt(self, now: AnyUpdate, heard: Sequence[AnyUpdate]) -> str:
        """Who is asked for what. What the same player has `heard` at earlier prompts need not be repeated."""

    @abstractmethod
    def menu(self, now: AnyUpdate, log: Sequence[Any]) -> Sequence[Entry]:
        """Leads to every one of its moves."""

    @abstractmethod
    def phrase(self, move: Any) -> str:
        """The command that makes the move."""

    @abstractmethod
    def wording(self, now: AnyUpdate) -> Wording:
        """The game's other ways to say a command, to ask a question, and to answer the prompt that is open."""

    @abstractmethod
    def tell(self, now: AnyUpdate, log: Sequence[Any], settings: Settings) -> Sequence[str]:
        """The update's events, with which the log ends."""

    @abstractmethod
    def recap(self, now: AnyUpdate, log: Sequence[Any], with_own: bool) -> Sequence[str]:
        """What has happened since the listener's last turn, and perhaps in the one that they are taking."""

    def briefing(self, before: AnyUpdate | None, now: AnyUpdate) -> Sequence[str]:
        """What a player who has moves must hear before this decision, besides the events."""
        return []

    def choices(self, now: AnyUpdate) -> Sequence[str]:
        """The moves that the position calls for, such as the spaces to flee to."""
        return []

    def named(self, now: AnyUpdate, words: Sequence[str], entries: Sequence[Entry]) -> Entry | None:
        """What the words choose from an open list, in place of a number."""
        return None

    def outdates(self, now: AnyUpdate, step: str) -> bool:
        """Whether the last move has changed the meaning of a step that was typed before it."""
        return False

    def position(self, now: AnyUpdate) -> Sequence[str]:
        """What a puzzle begins with."""
        return []

    def outlook(self, now: AnyUpdate, move: Any) -> str:
        """What a legal move would cost and bring, for a player who asks whether they can make it."""
        return ""

    def after(self, now: AnyUpdate, move: Any) -> AnyUpdate:
        """The position that a move would bring, or where chance decides that, `now` itself. It may refuse the move."""
        raise Refusal("Ask about one move at a time.")

    def interrupted(self, now: AnyUpdate) -> bool:
        """Whether a move has brought a decision that must be made before the turn goes on."""
        return False
