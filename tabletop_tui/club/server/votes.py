"""What the players of a table may agree on: to hand an absent player's seat to a bot, or to abandon the game."""

from engine.game import Refusal
from engine.words import a, listed
from tabletop_tui.session.seat import NOT_PLAYING

from ..messages import Question
from . import seats
from .members import Member
from .rows import Proposal
from .seat_names import seat_and_level
from .table import ClubTable


def missing_votes(table: ClubTable) -> list[int]:
    """A bot takes a seat if those at the table agree. To abandon takes everyone who has played, wherever they are."""
    if not (proposal := table.row.proposal):
        return []
    abandoning, present = proposal.seat is None, table.present
    held = [seat for seat in table.row.seats if table.context.members.get(seat.member) and not seat.stand_in]
    voters = [seat.member for seat in held if seat.member in present or (abandoning and seat.accepted)]
    return [voter for voter in voters if voter and voter not in proposal.agreed]


def _wording(table: ClubTable, proposal: Proposal) -> str:
    if proposal.seat is None:
        return "to abandon this game"
    seat, bot = table.row.seats[proposal.seat], a(f"{proposal.level} bot" if len(table.game.levels) > 1 else "bot")
    return f"to give an open seat to {bot}" if seat.open else f"to let {bot} play for {seat.player.name}"


def _check_voter(table: ClubTable, member: Member, abandoning: bool) -> None:
    row = table.row
    if row.state != "playing":
        raise Refusal("The game is over.")
    # Or whoever opens a table for others, or for bots, could never be rid of it.
    unclaimed = abandoning and table.counts_against(member.id)
    if row.seat_of(member.id) is None and not unclaimed:
        raise Refusal(NOT_PLAYING)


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
    number, level = seat_and_level(table.game, row, words)
    if number not in away:
        raise Refusal(f"{row.players[number].name} is not away, or has a bot already.")
    await _propose(table, member, Proposal([member.id], number, level))


async def propose_abandon(table: ClubTable, member: Member) -> None:
    _check_voter(table, member, abandoning=True)
    await _propose(table, member, Proposal([member.id]))


async def _propose(table: ClubTable, member: Member, proposal: Proposal) -> None:
    """To propose what is proposed already is to agree. Anything else takes its place."""
    row = table.row
    if row.proposal and row.proposal.motion == proposal.motion:
        await vote(table, member, True)
        return
    row.proposal = proposal
    await table.store()
    if missing := missing_votes(table):
        names = listed(seat.player.name for seat in row.seats if seat.member in missing)
        text = f"{member.name} proposes {_wording(table, proposal)}. It is up to {names}."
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
        await _drop_proposal(table, f"{member.name} {verb} {_wording(table, proposal)}.")
    elif member.id not in proposal.agreed:
        proposal.agreed.append(member.id)
        table.tell_all(f"{member.name} agrees {_wording(table, proposal)}.")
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


def _put_to_the_players(table: ClubTable, missing: list[int]) -> None:
    proposal = table.row.proposal
    for visitor in table.visitors:
        question = Question()
        if proposal and missing and visitor.member.id in (*missing, *proposal.agreed):
            proposer = table.context.members.get(proposal.agreed[0])
            text = f"{proposer.name if proposer else 'A player'} proposes {_wording(table, proposal)}."
            question = Question(proposal.motion, text, visitor.member.id in proposal.agreed)
        if question != visitor.question:
            visitor.question = question
            visitor.send(question)


async def settle(table: ClubTable) -> None:
    """Carries out a proposal to which all have agreed, or else puts it to the others. It follows each change."""
    row = table.row
    wanted = row.proposal.seat if row.proposal else None
    if wanted is not None and row.seats[wanted].member in table.present:
        await _drop_proposal(table, f"{row.players[wanted].name} is here, so no bot is needed.")
    _put_to_the_players(table, missing := missing_votes(table))
    if not (proposal := row.proposal) or missing:
        return
    row.proposal = None
    if proposal.seat is None:
        row.state = "abandoned"
        table.report("The players have abandoned the game.")
        await table.send_everyone_away(f"The game at table {table.number} has been abandoned.")
    elif table.present & set(proposal.agreed):
        async with table.awake() as running:
            await seats.stand_in(table, running, proposal.seat, proposal.level)
    await table.store()
