"""Who holds a table's seats: naming one, taking an open one, giving one up, and handing one to a bot and back."""

import asyncio
import itertools
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine import record
from engine.game import AnyGame, Refusal
from engine.players import Player, comparable
from engine.words import count, listed, quoted
from tabletop_tui.session.secrecy import open_events

from ..messages import Moved, Question, Report, TalkLine
from .members import Member
from .rows import SeatRow, TableRow
from .running_game import RunningGame
from .table import ClubTable
from .visitor import Visitor

OPEN_SEAT = "Open seat"
"""A game is dealt at once, and this name holds a place in its save until someone joins."""

_OPEN = re.compile(r"(an |the )?open( seat)?( ?\d+)?", re.IGNORECASE)
_EVENTS_TOLD = 12


# Naming a seat


def means_open_seat(words: str) -> bool:
    return bool(_OPEN.fullmatch(words))


def free_name(stem: str, taken: Iterable[str]) -> str:
    used = set(map(comparable, taken))
    names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
    return next(name for name in names if comparable(name) not in used)


def _find(row: TableRow, words: Sequence[str]) -> int | None:
    humans, said = [seat for seat, player in enumerate(row.players) if not player.bot], comparable(" ".join(words))
    known = {str(seat + 1): seat for seat in humans}
    known |= {" ".join(comparable(row.players[seat].name).split()): seat for seat in humans}
    return known.get(said, row.open_seat if means_open_seat(said) else None)


def seat_and_level(game: AnyGame, row: TableRow, words: Sequence[str]) -> tuple[int, str]:
    """From `NAME [LEVEL]`. A seat's number does for its name."""
    level = game.default_level
    if _find(row, words) is None and _find(row, words[:-1]) is not None:
        *words, level = words
        if level.lower() not in game.levels:
            raise Refusal(f"There is no bot level {quoted(level)}: choose {listed(game.levels, 'or')}.")
    if (seat := _find(row, words)) is None:
        raise Refusal(f"Name the player: {listed((player.name for player in row.players if not player.bot), 'or')}.")
    return seat, level.lower()


# Coming and going


def _reseat(table: ClubTable, running: RunningGame, number: int, seat: SeatRow) -> None:
    """The newcomer gets the piece, and none of the wins in the series."""
    row, match = table.row, running.table.match
    seat.player = replace(seat.player, piece=row.seats[number].player.piece)
    running.table.reseat(tuple(seat.player if at == number else old for at, old in enumerate(row.players)))
    series = tuple(0 if at == number else wins for at, wins in enumerate(match.setup.series))
    match.setup = replace(match.setup, series=series)
    row.seats[number] = seat
    running.table.stand_in(number, None)


async def sit(table: ClubTable, visitor: Visitor, talk: list[TalkLine], take_open_seat: bool) -> None:
    """At the visitor's own seat if there is one, and otherwise at an open one or to watch."""
    member = visitor.member
    async with table.awake() as running:
        row = table.row
        if take_open_seat and row.seat_of(member.id) is None:
            taken = SeatRow(Player(member.name), member.id, accepted=True, used=row.time_spent.get(member.id, 0.0))
            _reseat(table, running, open_seat(table), taken)
            await table.store()
        table.visitors.append(visitor)
        visitor.table, visitor.lobby_shown, visitor.table_shown, visitor.question = row.number, None, None, Question()
        visitor.send(Moved(row.number, row.game, talk))
        await stop_stand_in(table, running, visitor)
        running.sit(visitor, row.seat_of(member.id))


def open_seat(table: ClubTable) -> int:
    if table.row.state != "playing":
        raise Refusal(f"The game at table {table.number} has ended.")
    if table.row.open_seat is None:
        raise Refusal(f"Table {table.number} has no open seat, but you can watch.")
    return table.row.open_seat


async def get_up(table: ClubTable, visitor: Visitor) -> None:
    visitor.table = None
    if visitor in table.visitors and table.running:
        with suppress(Refusal):  # It was abandoned at that moment.
            async with table.awake() as running:
                if visitor in table.visitors:
                    table.visitors.remove(visitor)
                running.get_up(visitor)


# Giving a seat up


def check_declinable(table: ClubTable, member: Member) -> int:
    if (number := table.row.seat_of(member.id)) is None or table.row.state != "playing":
        raise Refusal(f"You have no seat to decline at table {table.number}.")
    if table.row.seats[number].accepted and not table.damaged:
        raise Refusal(f"You are playing at table {table.number} already. There you can resign, or propose to abandon.")
    return number


async def decline(table: ClubTable, member: Member) -> None:
    """The seat at a damaged table is only set aside, so that it is still the member's once the save is repaired."""
    number = check_declinable(table, member)
    if table.damaged:
        table.row.seats[number].set_aside = True
    else:
        async with table.awake() as running:
            text = f"{member.name} has declined the seat at table {table.number}, which is open now."
            reopen(table, running, check_declinable(table, member), text)
    await table.store()


def reopen(table: ClubTable, running: RunningGame, number: int, text: str) -> None:
    """Opens a seat in which its member has never moved. If they are at the table, they stay on to watch."""
    row, old = table.row, table.row.seats[number]
    for place in running.table.places.values():
        if number in place.seats:
            place.seats = ()
    player = Player(free_name(OPEN_SEAT, (player.name for player in row.players)))
    _reseat(table, running, number, SeatRow(player, open=True))
    if old.member is not None:
        row.time_spent[old.member] = old.time_used(table.uptime())
    table.tell_all(text)
    if row.opener != old.member:
        table.context.tell(row.opener, text, unless_at=row.number)


# Bots


def set_stand_in(table: ClubTable, running: RunningGame, number: int, level: str | None) -> None:
    table.row.seats[number].stand_in = level
    running.table.stand_in(number, level)


def make_void(table: ClubTable) -> None:
    if not table.row.void:
        table.tell_all("With a bot in a member's seat, this game counts for nobody.")
    table.row.void = True


async def give_to_bot(table: ClubTable, number: int, level: str | None, by_vote: bool = False) -> None:
    """By the players' vote or the host's command. None takes the bot off. An open seat is the bot's for good."""
    async with table.awake() as running:
        row, seat = table.row, table.row.seats[number]
        if by_vote and row.terms.seconds and not seat.open:
            return  # A member has taken the open seat meanwhile.
        if seat.forfeit == "resigned":
            raise Refusal(f"{seat.player.name} has resigned, so a bot plays that seat to the end.")
        if seat.open:
            name = free_name("Bot", (player.name for player in row.players))
            _reseat(table, running, number, SeatRow(Player(name, level)))
        else:
            set_stand_in(table, running, number, level)
        if level and not seat.open and row.state == "playing":
            text = f"A bot plays for you at table {row.number}, until you come to it."
            table.context.tell(seat.member, text, unless_at=row.number)
            make_void(table)
        await table.store()


async def stop_stand_in(table: ClubTable, running: RunningGame, visitor: Visitor) -> None:
    """The seat waits for its member again, who hears what the bot did. Only a move ends a time-out."""
    number = table.row.seat_of(visitor.member.id)
    if number is None or not (seat := table.row.seats[number]).stand_in or seat.forfeit == "resigned":
        return
    set_stand_in(table, running, number, None)
    lines = await asyncio.to_thread(_what_the_bot_did, table.game, record.dump(running.table.match), number)
    if seat.forfeit:
        lines.append("Your next move takes the seat back. Until then you rank last.")
    if lines:
        visitor.send(Report("While you were away", lines))


def _what_the_bot_did(game: AnyGame, save: bytes, seat: int) -> list[str]:
    """What has happened to that seat since a bot began to play it."""
    saved = record.read(game, save)
    by_bot = set(saved.absences.stand_ins.get(seat, ())) if saved.absences else set()
    last_own = max((at for at, step in enumerate(saved.moves) if step.seat == seat and at not in by_bot), default=-1)
    if not (moves := sorted(at for at in by_bot if at > last_own)):
        return []
    logged = 0
    for match in record.retrace(game, saved):
        logged = len(match.log) if len(match.steps) <= moves[0] else logged
    events = [event for event in match.log[logged:] if getattr(event, "seat", None) == seat]
    told = [game.describe(event, saved.setup.names) for event in open_events(events[-_EVENTS_TOLD:], (seat,))]
    rest = " The last of it:" if len(events) > _EVENTS_TOLD else ""
    return [f"A bot made {count(len(moves), 'move')} for you.{rest}", *told]
