"""What the players of a table may agree on: to hand an absent player's seat to a bot, or to abandon the game."""

import asyncio

from engine.game import Refusal
from engine.words import a, listed
from tabletop_tui.session.seat import NOT_PLAYING

from ..messages import Question
from . import seats
from .members import Member
from .rows import Proposal
from .table import ClubTable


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
    if any(seat.member == member.id and seat.forfeit == "resigned" for seat in row.seats):
        raise Refusal("You have resigned from this game.")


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
    number, level = seats.seat_and_level(table.game, row, words)
    if number not in away:
        raise Refusal(f"{row.players[number].name} is not away, or has a bot already.")
    if row.terms.seconds and not row.seats[number].open:
        name = row.players[number].name
        when = "on that seat's turn" if table.is_deserted(number) else "once the time for a turn has run out"
        raise Refusal(f"This table has a clock, so {name}'s seat cannot be given away. You can claim {when}.")
    await _propose(table, member, Proposal([member.id], number, level))


async def propose_abandon(table: ClubTable, member: Member) -> None:
    _check_voter(table, member, abandoning=True)
    under_way = all(seat.moved or seat.player.bot for seat in table.row.seats)
    if table.row.terms.seconds and under_way and table.voters(abandoning=True) == [member.id] and not table.row.void:
        raise Refusal("This table has a clock, so you cannot abandon its game alone. Play on, or resign.")
    await _propose(table, member, Proposal([member.id]))


async def _propose(table: ClubTable, member: Member, proposal: Proposal) -> None:
    """To propose what is proposed already is to agree. Anything else takes its place."""
    row = table.row
    if row.proposal and row.proposal.motion == proposal.motion:
        await vote(table, member, True)
        return
    row.proposal, proposal.since = proposal, table.uptime()
    await table.store()
    if missing := table.missing_votes():
        names = listed(seat.player.name for seat in row.seats if seat.member in missing)
        text = f"{member.name} proposes {_wording(table, proposal)}. It is up to {names}."
        if set(missing) - table.present and not row.terms.seconds:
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
        drop_proposal(table, f"{member.name} {verb} {_wording(table, proposal)}.")
    elif member.id not in proposal.agreed:
        proposal.agreed.append(member.id)
        table.tell_all(f"{member.name} agrees {_wording(table, proposal)}.")
    await table.store()
    await settle(table)


def withdraw_consent(table: ClubTable, member: Member) -> bool:
    """Whoever plays on no longer wants to abandon the game, or a rival could agree days later, when losing.

    Returns whether there was any consent to withdraw.
    """
    if (proposal := table.row.proposal) and proposal.seat is None and member.id in proposal.agreed:
        drop_proposal(table, f"{member.name} plays on, so the game is not abandoned.")
    return table.row.proposal is not proposal


async def after_a_move(table: ClubTable, mover: Member) -> None:
    if withdraw_consent(table, mover):
        await table.store()
    await settle(table)


def drop_proposal(table: ClubTable, text: str = "") -> None:
    """The caller stores the row."""
    if proposal := table.row.proposal:
        table.tell_all(text or f"The proposal {_wording(table, proposal)} has lapsed.")
    table.row.proposal = None


def abandon(table: ClubTable) -> None:
    """The caller goes on to `settle`, which clears the table."""
    table.row.state = "abandoned"
    table.report("The players have abandoned the game.")
    table.announce_the_end()


def _put_to_the_players(table: ClubTable) -> None:
    """Shows those at the table how the vote stands, now and again when the time for it is up."""
    proposal, missing = table.row.proposal, table.missing_votes()
    waits = [wait for wait in table.waits() if wait.on_proposal]
    if table.vote_timer:
        table.vote_timer.cancel()
    if waits and waits[0].left:
        table.vote_timer = asyncio.get_running_loop().call_later(waits[0].left, _put_to_the_players, table)
    names = listed(table.row.players[wait.seat].name for wait in waits if wait.left == 0)
    late = f"Time is up for {names} to vote." if names else ""
    for visitor in table.visitors:
        member = visitor.member.id
        question = Question(late=late, may_claim=bool(late) and table.can_claim(member))
        if proposal and missing and member in (*missing, *proposal.agreed):
            proposer = table.context.members.get(proposal.agreed[0])
            question.motion, question.agreed = proposal.motion, member in proposal.agreed
            question.text = f"{proposer.name if proposer else 'A player'} proposes {_wording(table, proposal)}."
            if proposal.seat is not None and not (table.row.seats[proposal.seat].open or table.row.void):
                question.text += " The game would count for nobody."
        if question != visitor.question:
            visitor.question = question
            visitor.send(question)


async def settle(table: ClubTable) -> None:
    """Carries out a proposal to which all have agreed, or else puts it to the others. It follows each change."""
    row = table.row
    wanted = row.proposal.seat if row.proposal else None
    if wanted is not None and row.seats[wanted].member in table.present:
        drop_proposal(table, f"{row.players[wanted].name} is here, so no bot is needed.")
        await table.store()
    _put_to_the_players(table)
    if (proposal := row.proposal) and not table.missing_votes():
        row.proposal = None
        if proposal.seat is None:
            abandon(table)
        elif table.present & set(proposal.agreed):
            await seats.give_to_bot(table, proposal.seat, proposal.level, by_vote=True)
        await table.store()
    if row.state == "abandoned":
        await table.send_everyone_away(f"The game at table {table.number} has been abandoned.")
