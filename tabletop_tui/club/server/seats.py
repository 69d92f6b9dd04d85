"""Who holds a table's seats: taking an open one, declining one, and handing one to a bot."""

from contextlib import suppress

from msgspec.structs import replace

from engine.game import Refusal
from engine.players import Player

from ..messages import Moved, Question, TalkLine
from .members import Member
from .rows import SeatRow
from .running_game import RunningGame
from .seat_names import OPEN_SEAT, free_name
from .table import ClubTable
from .visitor import Visitor


async def _reseat(table: ClubTable, running: RunningGame, number: int, seat: SeatRow) -> None:
    row = table.row
    seat.player = replace(seat.player, piece=row.seats[number].player.piece)
    running.table.reseat(tuple(seat.player if at == number else old for at, old in enumerate(row.players)))
    row.seats[number] = seat
    if running.table.stand_ins.get(number):
        running.table.stand_in(number, None)
    await table.store()


async def sit(table: ClubTable, visitor: Visitor, talk: list[TalkLine], take_open_seat: bool) -> None:
    """At the visitor's own seat if there is one, and otherwise at an open one or to watch."""
    row, member = table.row, visitor.member
    async with table.awake() as running:
        if take_open_seat and row.seat_of(member.id) is None:
            await _reseat(table, running, open_seat(table), SeatRow(Player(member.name), member.id, accepted=True))
        number = row.seat_of(member.id)
        table.visitors.append(visitor)
        visitor.table, visitor.lobby_shown, visitor.question = table.number, None, Question()
        visitor.send(Moved(table.number, row.game, talk))
        if number is not None and row.seats[number].stand_in:
            await stand_in(table, running, number, None)
        running.sit(visitor, number)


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


def check_declinable(table: ClubTable, member: Member) -> int:
    if (number := table.row.seat_of(member.id)) is None or table.row.state != "playing":
        raise Refusal(f"You have no seat to decline at table {table.number}.")
    if table.row.seats[number].accepted and not table.damaged:
        raise Refusal(f"You are playing at table {table.number} already. There you can propose to abandon the game.")
    return number


async def decline(table: ClubTable, member: Member) -> None:
    row, number = table.row, check_declinable(table, member)
    if table.damaged:
        row.seats[number].member = None
        await table.store()
        return
    async with table.awake() as running:
        name = free_name(OPEN_SEAT, (player.name for player in row.players))
        await _reseat(table, running, number, SeatRow(Player(name), open=True))
    text = f"{member.name} has declined the seat at table {table.number}, which is open now."
    table.tell_all(text)
    table.context.tell(row.opener, text, unless_at=table.number)


async def stand_in(table: ClubTable, running: RunningGame, number: int, level: str | None) -> None:
    """Hands a seat to a bot, or with None back. An open seat is the bot's for good."""
    seat = table.row.seats[number]
    if seat.open and level:
        name = free_name("Bot", (player.name for player in table.row.players))
        await _reseat(table, running, number, SeatRow(Player(name, level)))
    else:
        seat.stand_in = level
        running.table.stand_in(number, level)
        await table.store()
        if level:
            text = f"A bot plays for you at table {table.number}, until you come to it."
            table.context.tell(seat.member, text, unless_at=table.number)
