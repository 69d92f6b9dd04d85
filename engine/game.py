"""The interface that every game implements."""

import pkgutil
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar

from msgspec import Meta, Struct

from .chance import Chance
from .words import listed

MIN_PLAYERS = 2
MAX_PLAYERS = 4

SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Names: TypeAlias = Sequence[str]
Forfeit: TypeAlias = Literal["resigned", "timed out"]

S = TypeVar("S")  # state
V = TypeVar("V")  # view
M = TypeVar("M")  # move
E = TypeVar("E")  # event
C = TypeVar("C")  # components


class Refusal(Exception):
    """Why a move, name or file is not accepted, as a sentence for the players."""


def _tag(name: str) -> str:
    return "".join(f" {letter.lower()}" if letter.isupper() else letter for letter in name).strip()


class BaseMove(Struct, frozen=True, tag_field="do", tag=_tag, forbid_unknown_fields=True):
    """A decision. Its class name, in lowercase words, stands in saves."""

    from_hand: ClassVar[bool] = False
    """Offering this move tells what the hand holds."""


class BaseEvent(Struct, frozen=True, tag_field="event", tag=_tag):
    """Something that happened."""

    final: ClassVar[str] = ""
    """Why no undo reaches back past it, if none does, although no die was rolled and no card drawn."""

    def seen_by(self, seat: int | None) -> Self:
        """The event as that seat, or with None the public, may know it."""
        return self


class Result(Struct, frozen=True, omit_defaults=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    stalled: bool = False
    early: bool = False
    """Whether the players agreed to finish before the end."""
    forfeits: tuple[tuple[int, Forfeit], ...] = ()
    """The seats that gave up or ran out of time. They rank last, whatever their scores."""
    awarded: bool = False
    """Whether the game was stopped before its end, since its winners had no rival left."""

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Seats that tie share one."""
        out = dict(self.forfeits)
        ranks = [
            (0, 0) if seat in self.winners else (2, 0) if seat in out else (1, -score)
            for seat, score in enumerate(self.scores)
        ]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)

    def who_won(self, names: Names) -> str:
        """`Ana won 21 to 17`: the score of the next best. Scores are left out if anyone forfeited."""
        best, second, *_ = sorted(self.scores, reverse=True)
        winners = listed(names[seat] for seat in self.winners)
        if self.forfeits:
            return f"{winners} won; {self.who_forfeited(names)}"
        return f"{winners} won {best} to {second}" if len(self.winners) == 1 else f"{winners} tied at {best}"

    def who_forfeited(self, names: Names) -> str:
        """`Ben resigned and Cy timed out`, or nothing."""
        return listed(f"{names[seat]} {how}" for seat, how in self.forfeits)


class Hint(Struct, Generic[M], frozen=True):
    move: M
    reason: str
    then: tuple[M, ...] = ()
    """The further moves that the reason tells of."""


class Option(Struct, frozen=True):
    """A choice that is made as a game is set up, and is off unless it is chosen. Every setup offers it."""

    key: str
    """Its name in saves and, after two dashes, on the command line."""
    title: str
    meaning: str


RANDOM_FIRST = Option("random-first", "First player by lot", "Lots decide who begins the first game.")
"""In a game that offers it, beginning is an advantage, so a rematch is begun by the next seat."""

Bot: TypeAlias = Callable[[Callable[[], V], Sequence[M]], M]
"""Given a way to look at its seat's view, and the legal moves, a bot returns one of them."""

pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)
"""A search calls this between steps. On a thread it can so stand still, where it would halve the speed of a key."""


class Game(Struct, Generic[S, V, M, E, C], frozen=True, kw_only=True):
    """One game's rules, as plain functions. `apply` trusts its caller; a match checks first."""

    key: str
    title: str
    rules_file: Path
    components_file: Path
    levels: tuple[str, ...]
    """Bot levels, weakest first. A game of luck has one."""
    default_level: str
    pieces: tuple[str, ...] = ()
    """The playing pieces to choose from, where players choose one."""
    options: tuple[Option, ...] = ()

    # For decoding saves and messages.
    state_type: Any
    view_type: Any
    move_type: Any
    event_type: Any
    components_type: Any

    read_components: Callable[[bytes], C]
    setup: Callable[[C, int, int, Collection[str], Chance], tuple[S, list[E]]]
    """Takes the components, the number of players, the first seat and the keys of the chosen options."""
    copy: Callable[[S], S]
    deciders: Callable[[S], tuple[int, ...]]
    turn: Callable[[S], int]
    moves: Callable[[S, int], list[M]]
    """The legal moves of a seat that is among the deciders."""
    idle_moves: Callable[[S, int], list[M]] = lambda state, seat: []
    """What a seat that is not awaited may still do. No bot is asked to."""
    no_vote: M | None = None
    """The move that turns a proposal down, in a game that has votes."""
    refusal: Callable[[S, int, M, Names], str | None]
    """Why the move is illegal, or None if it is legal."""
    apply: Callable[[S, int, M, Chance], list[E]]
    is_final: Callable[[V, M], bool]
    """Whether undo might not take this legal move back. It needs no more than the public view."""
    view: Callable[[S, int | None], V]
    result: Callable[[S], Result | None]
    scores: Callable[[S], tuple[int, ...]]
    """As they stand, in a game that is over or not."""
    fault: Callable[[S, C, int], str | None]
    """The first invariant that a position for so many players breaks, if any."""

    describe: Callable[[E, Names], str]
    progress: Callable[[V], str]
    scoring: Callable[[V], list[str]]
    """How each seat's score came about, in words that follow the player's name."""
    ending: Callable[[V], str]
    """A sentence on how a finished game came to its end."""

    bot: Callable[[str, int], Bot[V, M]]
    """Takes a level and a seed."""
    cards_played: Callable[[Iterable[E]], Iterable[str]]
    """The kind of each card that the events play, for simulations to count."""
    hint: Callable[[V, Sequence[M]], Hint[M]] | None = None

    def components(self) -> C:
        """The built-in cards or tiles."""
        return self.read_components(self.components_file.read_bytes())

    def chosen(self, keys: Collection[str]) -> list[Option]:
        return [option for option in self.options if option.key in keys]

    def rule_sections(self) -> dict[str, list[str]]:
        """The paragraphs under each heading of the rules, unwrapped. A bullet is one that starts with a dash."""
        found = {}
        for section in re.split(r"^#+ ", self.rules_file.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            title, _, body = section.partition("\n")
            found[title] = [" ".join(text.split()) for text in re.split(r"\n\n|\n(?=- )", body) if text.strip()]
        return found


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]


def game_keys() -> list[str]:
    """Those of all the games, none of which need be loaded: each is a folder beside this file."""
    return [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.ispkg]
