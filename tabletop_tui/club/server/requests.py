"""Answers a screen's requests, each for the member whose connection it came by."""

import asyncio

from engine import record
from engine.game import Refusal
from engine.match import AnyMatch
from tabletop_tui.session.seat import CLOSED, NOT_PLAYING
from tabletop_tui.session.secrecy import finished_record, open_view
from tabletop_tui.storage.folders import read_file
from tabletop_tui.storage.records import NONE_YET

from .. import messages as m
from . import forfeits, talk, votes
from .club import Club
from .listings import listing
from .new_tables import open_table
from .rows import mark_of
from .running_game import CHANGES
from .table import ClubTable
from .visitor import Visitor

_FINISHED_LISTED = 100
_FOR_SPECTATORS = (
    m.SeatCall | m.Watch | m.Leave | m.Remember
    | m.GetLobby | m.FollowLobby | m.GetStandings | m.GetFinished | m.GetRecord | m.GetPosition
)  # fmt: skip


async def answer(club: Club, visitor: Visitor, request: m.Request) -> object:
    if not isinstance(request, m.SeatCall) or request.method in (*CHANGES, "record"):
        await asyncio.sleep(visitor.member.moves.spend(1))
    if visitor.farewell is not None:
        raise Refusal(CLOSED)
    if visitor.member.is_spectator and not isinstance(request, _FOR_SPECTATORS):
        raise Refusal(m.ONLY_WATCHES)
    match request:
        case m.SeatCall():
            return await _seat_call(club, visitor, request)
        case m.GetLobby(everything):
            return club.feed.lobby(visitor.member, everything)
        case m.GetMembers():
            return [member.name for member in club.members]
        case m.GetSolved():
            return visitor.member.solved
        case m.GetStandings():
            return await club.standings.by_game()
        case m.GetFinished():
            return _finished_games(club, visitor)
        case m.GetPosition(number):
            return await _position(club, number)
        case m.GetRecord(number):
            return await _finished_record(club, _latest(club, visitor) if number is None else number)
        case m.Resign() | m.MakeClaim():
            return await forfeits.ask_first(club.table_of(visitor), visitor.member, request)
        case m.NewTable():
            await open_table(club, visitor, request)
        case m.Join(number) | m.Watch(number):
            await club.go_to_table(visitor, club.table(number), to_play=isinstance(request, m.Join))
        case m.Decline(number):
            await club.decline(visitor, club.table(number))
        case m.Leave():
            await club.go_to_lobby(visitor)
        case m.Say(text):
            await talk.say(club.context, visitor, text)
        case m.ProposeBot(words):
            await votes.propose_bot(club.table_of(visitor), visitor.member, words)
        case m.ProposeAbandon():
            await votes.propose_abandon(club.table_of(visitor), visitor.member)
        case m.CastVote(agree, motion):
            if motion not in (None, visitor.question.motion):
                raise Refusal("That is no longer proposed, so your vote was not counted.")
            await votes.vote(club.table_of(visitor), visitor.member, agree)
        case m.FollowLobby(wanted):
            club.feed.follow(visitor, wanted)
        case m.Remember(settings):
            club.remember(visitor, settings)
        case m.AddSolved(solved):
            member = visitor.member
            member.solved |= solved
            club.database.store_member(member.id, "puzzles", member.solved.to_json().decode())
    return None


async def _seat_call(club: Club, visitor: Visitor, call: m.SeatCall) -> object:
    table = club.table_of(visitor)
    if not table.running:
        raise Refusal(CLOSED)
    if call.method == "rematch" and table.row.state == "over":
        if table.row.seat_of(visitor.member.id) is None:
            raise Refusal(NOT_PLAYING)
        club.check_table_limit(visitor.member)
    result = await table.running.call(visitor, call)
    if call.method in ("submit", "redo"):
        await votes.after_a_move(table, visitor.member)
    return result


def _finished_games(club: Club, visitor: Visitor) -> list[m.TableListing]:
    """The club's latest, and the member's own latest however old they are."""
    finished, own = club.finished(), club.finished(visitor.member)
    return [*map(listing, dict.fromkeys([*finished[:_FINISHED_LISTED], *own[:_FINISHED_LISTED]]))]


def _latest(club: Club, visitor: Visitor) -> int:
    """The member's own latest finished game, or else anyone's."""
    if not (finished := club.finished(visitor.member) or club.finished()):
        raise Refusal(NONE_YET)
    return finished[0].number


def _saved_match(table: ClubTable) -> AnyMatch:
    """It reads the file, and wakes no table."""

    def load(data: bytes) -> AnyMatch:
        match = record.load(table.game, data)
        if mark_of(match.setup.seed) != table.row.mark:
            raise Refusal("It now holds another game.")
        return match

    return read_file(table.row.path, load)


async def _position(club: Club, number: int) -> object:
    table = club.table(number)
    try:
        match = table.running.table.match if table.running else await asyncio.to_thread(_saved_match, table)
    except Refusal:  # The reason names a file of the host's.
        raise Refusal(f"The save of table {number} cannot be opened.") from None
    return open_view(match, ())


async def _finished_record(club: Club, number: int) -> tuple[str, bytes]:
    if not (table := club.tables.get(number)) or not table.row.result:
        raise Refusal(f"There is no finished game {number}.")
    try:
        return table.row.game, await asyncio.to_thread(lambda: finished_record(_saved_match(table)))
    except Refusal as refusal:
        club.report(str(refusal))
        raise Refusal(f"The save of game {number} cannot be opened. The host has been told why.") from None
