"""Who holds a table's seats: taking an open one, declining one, and the players' votes."""

import itertools
from collections.abc import Iterable

from msgspec.structs import replace

from engine.game import Refusal
from engine.players import Player, comparable
from engine.words import listed

from . import votes
from .members import Member
from .messages import Moved, Question, TalkLine
from .rows import Proposal, SeatRow
from .running import RunningGame
from .table import ClubTable
from .visitor import Visitor

OPEN_SEAT = "Open seat"
"""A game is dealt at once, and this name holds a place in its save until someone joins."""


def free_name(stem: str, taken: Iterable[str]) -> str:
    used = set(map(comparable, taken))
    names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
    return next(name for name in names if comparable(name) not in used)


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
        if row.proposal and number is not None and row.proposal.seat == number:
            await _drop_proposal(table, f"{member.name} is back, so no bot is needed.")
    await settle(table)


def open_seat(table: ClubTable) -> int:
    number = next((number for number, seat in enumerate(table.row.seats) if seat.open), None)
    if number is None or table.row.state != "playing":
        raise Refusal(f"Table {table.number} has no open seat, but you can watch.")
    return number


async def stand(table: ClubTable, visitor: Visitor) -> None:
    visitor.table = None
    if visitor in table.visitors and table.running:
        async with table.awake() as running:
            if visitor in table.visitors:
                table.visitors.remove(visitor)
            running.stand(visitor)
        await settle(table)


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
    await settle(table)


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


# Votes


def _check_voter(table: ClubTable, member: Member, abandoning: bool) -> None:
    row = table.row
    if row.state != "playing":
        raise Refusal("The game is over.")
    # Or whoever opens a table for others, or for bots, could never be rid of it.
    unclaimed = abandoning and table.counts_against(member.id)
    if row.seat_of(member.id) is None and not unclaimed:
        raise Refusal("You are watching this game, not playing it.")


async def propose_bot(table: ClubTable, member: Member, words: list[str]) -> None:
    _check_voter(table, member, abandoning=False)
    row = table.row
    away = [
        number
        for number, seat in enumerate(row.seats)
        if not seat.player.bot and not seat.stand_in and seat.member not in table.present
    ]
    if not away:
        raise Refusal("Nobody is away from this table.")
    if len(away) == 1 and " ".join(words).lower() in ("", *table.game.levels):
        words = [str(away[0] + 1), *words]
    number, level = votes.seat_and_level(table.game, row, words)
    if number not in away:
        raise Refusal(f"{row.players[number].name} is not away, or has a bot already.")
    await _propose(table, member, Proposal([member.id], number, level))


async def propose_abandon(table: ClubTable, member: Member) -> None:
    _check_voter(table, member, abandoning=True)
    await _propose(table, member, Proposal([member.id]))


async def _propose(table: ClubTable, member: Member, proposal: Proposal) -> None:
    """To propose what is proposed already is to agree. Anything else takes its place."""
    row = table.row
    if row.proposal and row.proposal.seat == proposal.seat:
        await vote(table, member, True)
        return
    row.proposal = proposal
    await table.store()
    if missing := _missing(table, proposal):
        names = listed(seat.player.name for seat in row.seats if seat.member in missing)
        text = f"{member.name} proposes {votes.wording(row, proposal)}. It is up to {names}."
        if set(missing) - table.present:
            text += " If a player will not be back, first hand that seat to a bot."
        for visitor in table.visitors:
            if visitor.member.id not in missing:  # They are about to be asked.
                visitor.tell(text)
        for voter in missing:
            table.context.tell(voter, f"{member.name} proposes to abandon table {table.number}.", table.number)
    await settle(table)


async def vote(table: ClubTable, member: Member, agree: bool) -> None:
    if not (proposal := table.row.proposal):
        raise Refusal("Nothing is proposed at this table.")
    _check_voter(table, member, abandoning=proposal.seat is None)
    if not agree:
        verb = "withdraws the proposal" if proposal.agreed[0] == member.id else "does not agree"
        await _drop_proposal(table, f"{member.name} {verb} {votes.wording(table.row, proposal)}.")
    elif member.id not in proposal.agreed:
        proposal.agreed.append(member.id)
        table.tell_all(f"{member.name} agrees {votes.wording(table.row, proposal)}.")
        await table.store()
    await settle(table)


async def after_a_move(table: ClubTable, mover: Member) -> None:
    """Whoever plays on no longer wants to abandon the game. Or a rival could agree days later, when losing."""
    if (proposal := table.row.proposal) and proposal.seat is None and mover.id in proposal.agreed:
        await _drop_proposal(table, f"{mover.name} plays on, so the game is not abandoned.")
    await settle(table)


async def _drop_proposal(table: ClubTable, text: str) -> None:
    table.row.proposal = None
    table.tell_all(text)
    await table.store()


def _missing(table: ClubTable, proposal: Proposal) -> list[int]:
    voters = votes.voters(table.row, proposal, table.present, table.context.members)
    return [voter for voter in voters if voter not in proposal.agreed]


async def settle(table: ClubTable) -> None:
    """Carries out a proposal to which all have agreed, and puts one that is still open to those who have not."""
    row = table.row
    proposal = row.proposal
    missing = _missing(table, proposal) if proposal else []
    for visitor in table.visitors:
        question = Question()
        if proposal and missing and visitor.member.id in (*missing, *proposal.agreed):
            proposer = table.context.members.get(proposal.agreed[0])
            text = f"{proposer.name if proposer else 'A player'} proposes {votes.wording(row, proposal)}."
            question = Question(text, visitor.member.id in proposal.agreed)
        if question != visitor.question:
            visitor.question = question
            visitor.send(question)
    if not proposal or missing:
        return
    row.proposal = None
    if proposal.seat is None:
        row.state = "abandoned"
        table.report("The players have abandoned the game.")
        if trouble := await table.close(f"The game at table {table.number} has been abandoned."):
            table.report(trouble)
    elif table.present & set(proposal.agreed):
        async with table.awake() as running:
            await stand_in(table, running, proposal.seat, proposal.level)
    await table.store()
