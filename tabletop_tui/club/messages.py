"""What passes between the server and a guest's screen, as MessagePack.

No request names a member or a seat to act for: the server knows whose connection it came by.
"""

import asyncio
import socket
import struct
from collections.abc import Awaitable, Iterator
from contextlib import suppress
from typing import Any, ClassVar, TypeAlias

import msgspec
from msgspec import Raw, Struct

from engine.game import Forfeit, Refusal
from engine.players import Player
from tabletop_tui.session.seat import TableMethod
from tabletop_tui.storage.records import Tally
from tabletop_tui.storage.settings import Settings
from tabletop_tui.storage.solved import Solved

from .terms import Terms

LENGTH = struct.Struct("!I")


def raw(value: object) -> Raw:
    return Raw(msgspec.msgpack.encode(value))


def framed(body: bytes) -> bytes:
    return LENGTH.pack(len(body)) + body


def packed(message: object) -> bytes:
    return framed(msgspec.msgpack.encode(message))


def frames(link: socket.socket) -> Iterator[bytes]:
    """Until the other end has gone."""
    with suppress(OSError), link.makefile("rb") as stream:
        while len(head := stream.read(LENGTH.size)) == LENGTH.size:
            (length,) = LENGTH.unpack(head)
            if len(body := stream.read(length)) == length:
                yield body


async def next_frame(reader: asyncio.StreamReader, longest: int) -> bytes:
    """Raises EOFError once the other end has gone, or has sent too much."""
    (length,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
    if length > longest:
        raise EOFError
    return await reader.readexactly(length)


ONLY_WATCHES = "The spectators' invitation only watches: it has no seat and no talk."


class Message(Struct, tag=True):
    answer_type: ClassVar[object] = None
    """Of a request. Where it depends on the game, whoever asks gives it."""


# What the lobby shows


class TalkLine(Struct, frozen=True):
    speaker: str
    text: str
    time: int
    """Seconds since 1970."""


class SeatListing(Struct, frozen=True):
    player: Player
    open: bool = False
    member: bool = False
    """Whether the member of that name holds it."""
    given: bool = False
    """Whether it may still be declined."""
    awaited: bool = False
    stand_in: bool = False
    """Whether a bot plays it now."""
    forfeit: Forfeit | None = None
    deadline: int | None = None
    """While its clock runs, when the time is up, in seconds since 1970."""


class TableListing(Struct, frozen=True):
    number: int
    game: str
    seats: tuple[SeatListing, ...]
    progress: str
    over: bool = False
    damaged: bool = False
    watchers: int = 0
    terms: Terms = Terms()
    rated: bool = False
    options: tuple[str, ...] = ()
    void: bool = False
    """Whether the game counts for nobody."""
    time: int = 0
    """Of the last move or the end, in seconds since 1970, or 0 if there is none."""
    vote_deadline: int | None = None
    """For a proposal at a table with a clock, when the time to answer it is up."""
    outcome: str = ""
    """Once it is over, who won and where a bot stood in, in sentences."""


class Presence(Struct, frozen=True):
    name: str
    table: int | None


class Lobby(Message):
    here: list[Presence]
    tables: list[TableListing]
    """This member's own first."""
    more: int = 0
    """How many are left out."""
    at_a_party: bool = False


class Standing(Struct):
    name: str
    rating: int | None = None
    games: Tally = msgspec.field(default_factory=Tally)
    """With other members."""
    against_bots: Tally = msgspec.field(default_factory=Tally)
    """With bots alone. These do not rank, since nobody else has a say in them."""


class Motion(Struct, frozen=True):
    """To hand that seat to a bot of that level, or with no seat to abandon the game."""

    seat: int | None = None
    level: str = ""


# From a screen


class Ready(Message):
    """The screen has loaded."""


class Fault(Message):
    """The screen has crashed. The exception's message could hold a hand, so only its kind and place are told."""

    where: str


class SeatCall(Message):
    method: TableMethod
    argument: Raw = raw(None)


class NewTable(Message):
    game: str
    seats: str
    """As typed, with commas: a member's name, `me`, `bot`, `bot:LEVEL` or `open`, and perhaps `as` and a piece."""
    terms: str = ""
    """As typed, with the game's options: `1 day, hints, equal turns`."""


class Join(Message):
    table: int


class Watch(Message):
    table: int


class Decline(Message):
    table: int


class Leave(Message):
    """Back to the lobby."""


class Say(Message):
    text: str


class ProposeBot(Message):
    words: list[str]
    """A name or a seat's number, and perhaps a level. With none, the one player who is away."""


class ProposeAbandon(Message):
    pass


class CastVote(Message):
    agree: bool
    motion: Motion | None = None
    """The one that a menu showed. Another may have taken its place since."""


class AsksFirst(Message):
    """Its answer is a question to put to the player, or nothing once it is done."""

    answer_type = str
    agreed: str = ""
    """The question to which the player has said yes."""


class Resign(AsksFirst):
    pass


class MakeClaim(AsksFirst):
    """Against a rival whose time has run out, or of the win."""


class GetLobby(Message):
    answer_type = Lobby
    everything: bool = False


class FollowLobby(Message):
    """Has the lobby sent now and whenever it changes, until this screen goes to a table."""

    wanted: bool


class GetMembers(Message):
    answer_type = list[str]


class GetStandings(Message):
    answer_type = dict[str, list[Standing]]


class GetFinished(Message):
    answer_type = list[TableListing]


class GetPosition(Message):
    """Its answer is the view of one who watches that table."""

    table: int


class GetRecord(Message):
    answer_type = tuple[str, bytes]
    number: int | None
    """With None, the member's own latest game, or else anyone's."""


class Remember(Message):
    settings: Settings


class GetSolved(Message):
    answer_type = Solved


class AddSolved(Message):
    solved: Solved


Request: TypeAlias = (
    SeatCall | NewTable | Join | Watch | Decline | Leave | Say | ProposeBot | ProposeAbandon | CastVote
    | Resign | MakeClaim | GetLobby | FollowLobby | GetMembers | GetPosition
    | GetStandings | GetFinished | GetRecord | Remember | GetSolved | AddSolved
)  # fmt: skip
FromScreen: TypeAlias = Ready | Fault | Request


# From the server


class Welcome(Message):
    title: str
    name: str
    spectator: bool
    settings: Settings
    environment: dict[str, str]


class Moved(Message):
    """The screen is now at that table, or with None in the lobby."""

    table: int | None
    game: str
    talk: list[TalkLine]
    why: str = ""
    """If it did not ask to go."""


class AtTable(Message):
    """How the screen's own table stands. A rematch is a new table, so its number may have changed."""

    table: TableListing


class Report(Message):
    """What happened while the member was away."""

    title: str
    lines: list[str]


class Updates(Message):
    updates: list[Raw]


class Said(Message):
    line: TalkLine


class RecentTalk(Message):
    """In place of the talk that the screen has, since some of that has been erased."""

    lines: list[TalkLine]


class Notice(Message):
    text: str
    urgent: bool = False
    """Whether it rings the bell."""


class Question(Message):
    """A proposal on which this player has a vote. It is empty once there is none."""

    motion: Motion | None = None
    text: str = ""
    agreed: bool = False
    late: str = ""
    """Whose time to vote is up, in a sentence. All at the table are told that, even if they have no vote."""
    may_claim: bool = False
    """Whether this player can have that counted as a no."""

    @property
    def is_open(self) -> bool:
        return self.motion is not None and not self.agreed


class Answer(Message):
    """To a screen's request, or to a shell's command."""

    value: Raw = raw(None)
    refusal: str | None = None

    def decoded(self, kind: Any) -> Any:
        if self.refusal is not None:
            raise Refusal(self.refusal)
        return msgspec.msgpack.decode(self.value, type=kind)


async def as_answer(work: Awaitable[object]) -> Answer:
    try:
        return Answer(raw(await work))
    except Refusal as refusal:
        return Answer(refusal=str(refusal))


FromServer: TypeAlias = Lobby | Moved | AtTable | Report | Updates | Said | RecentTalk | Notice | Question | Answer
