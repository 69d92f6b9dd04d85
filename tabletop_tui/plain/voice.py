"""What a game adds to plain mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Seat, Secrets
from tabletop_tui.storage.settings import Settings, SettingsFile

from .console import Console
from .grammar import Command, Sayings, Typed


class Asked(Typed, frozen=True, kw_only=True):
    """A typed command's words, and what may be used in answering it."""

    seat: Seat
    console: Console
    settings: SettingsFile
    secrets: Callable[[], Secrets[Any, Any]]
    """Asking for these has the screen wiped at the hand-over."""
    hand_open: bool
    """Whether they are on the screen already, or the screen is nobody else's."""

    @property
    def now(self) -> AnyUpdate:
        return self.seat.now

    @property
    def in_full(self) -> bool:
        return self.settings.now.verbose or "all" in self.words


class Pause(str):
    """Among the lines of a telling, a prompt that waits for Enter before the rest is told."""


def why_no_move(now: AnyUpdate) -> str:
    if now.result:
        return "The game is over."
    return f"It is not your move: the game is waiting for {now.awaited}." if now.mine else "You are only watching."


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

    def hides_typing(self, settings: Settings) -> bool:
        """Whether what is typed is kept from the others in the room."""
        return self.secret_moves

    @abstractmethod
    def prompt(self, now: AnyUpdate) -> str:
        """Who is asked for what, as a whole phrase."""

    @abstractmethod
    def menu(self, seat: Seat) -> Sequence[Entry]:
        """Leads to every one of the moves that it has now."""

    @abstractmethod
    def phrase(self, move: Any) -> str:
        """The command that makes the move."""

    @abstractmethod
    def sayings(self, now: AnyUpdate) -> Sayings:
        """The game's other ways to say a command, and to answer the prompt that is open."""

    @abstractmethod
    def tell(self, now: AnyUpdate, log: Sequence[Any], settings: Settings) -> Sequence[str]:
        """The update's events, with which the log ends."""

    @abstractmethod
    def recap(self, now: AnyUpdate, log: Sequence[Any], with_own: bool) -> Sequence[str]:
        """What has happened since the listener's last turn, and perhaps in the one that they are taking."""

    def briefing(self, now: AnyUpdate) -> Sequence[str]:
        """What a player who has moves must hear before this decision, besides the events."""
        return []

    def named(self, words: Sequence[str], entries: Sequence[Entry]) -> Sequence[Entry]:
        """Those of an open list that the words choose, in place of a number."""
        return ()

    def position(self, now: AnyUpdate) -> Sequence[str]:
        """What a puzzle begins with."""
        return []

    def outlook(self, now: AnyUpdate, move: Any) -> str:
        """What a legal move would cost and bring, for a player who asks whether they can make it."""
        return ""
