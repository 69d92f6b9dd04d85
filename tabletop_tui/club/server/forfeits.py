"""Resigning, and claiming against a rival whose time has run out. Nothing here happens by itself.

Each request is first answered with a question that says what it would do. It is carried out only when that same
question comes back, so nobody agrees to one thing and gets another.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.game import Forfeit, Refusal
from engine.words import listed
from tabletop_tui.session.seat import NOT_PLAYING

from ..messages import MakeClaim, Resign
from ..terms import rough_time
from . import seats, votes
from .members import Member
from .running_game import RunningGame
from .table import ClubTable


class _Effect(NamedTuple):
    question: str
    do: Callable[[], object]


async def ask_first(table: ClubTable, member: Member, request: Resign | MakeClaim) -> str:
    """Returns the question, or nothing once the action is done."""
    async with table.awake() as running:
        await running.flush()
        while running.table.changed:  # A move that has come in meanwhile must be seen too.
            await running.flush()
        if (seat := table.row.seat_of(member.id)) is None:
            raise Refusal(NOT_PLAYING)
        if table.row.state != "playing":
            raise Refusal("The game is over.")
        if table.row.seats[seat].forfeit == "resigned":
            raise Refusal("You have resigned from this game.")
        action = (_resignation if isinstance(request, Resign) else _claim)(table, running, seat)
        if action.question != request.agreed:
            return action.question
        votes.withdraw_consent(table, member)
        action.do()
        running.table.publish()
    await table.store()
    await votes.settle(table)
    return ""


def _rivals_left(table: ClubTable, seat: int) -> list[int]:
    """The other members' seats that have not forfeited."""
    others = enumerate(table.row.seats)
    return [number for number, other in others if number != seat and other.member is not None and not other.forfeit]


# Resigning


def _resignation(table: ClubTable, running: RunningGame, seat: int) -> _Effect:
    row, name = table.row, table.row.players[seat].name
    has_rivals = bool(_rivals_left(table, seat))
    if not has_rivals and (row.open_seat is not None or not row.seats[seat].moved):
        return _Effect("Nobody is playing against you. Close the table, with no result?", partial(votes.abandon, table))
    if not row.seats[seat].moved:
        text = f"{name} has given up the seat at table {row.number}, which is open now."
        question = "You have not moved yet. Give up your seat, with no result?"
        return _Effect(question, partial(seats.reopen, table, running, seat, text))
    if not has_rivals or sum(each.forfeit != "resigned" for each in row.seats) == 2:
        question = f"Resign? The game ends, and {'it counts for nobody' if row.void else 'you lose it'}."
        return _Effect(question, partial(_resign_and_end, running, seat))
    question = "Resign? You rank last, and a bot plays your seat to the end."
    if not row.terms.seconds:
        question += " With no clock, the game then counts for nobody."
    return _Effect(question, partial(forfeit, table, running, seat, "resigned"))


def _resign_and_end(running: RunningGame, seat: int) -> None:
    match = running.table.match
    match.absences.forfeits[seat] = "resigned"
    match.award(match.absences.leaders(match.game.scores(match.state)))


def forfeit(table: ClubTable, running: RunningGame, number: int, how: Forfeit) -> None:
    """The default bot plays on for that seat, which ranks last."""
    row, seat = table.row, table.row.seats[number]
    running.table.match.absences.forfeits[number] = seat.forfeit = how
    seats.set_stand_in(table, running, number, table.game.default_level)
    if not row.terms.seconds:
        seats.make_void(table)
    votes.drop_proposal(table)  # Whoever agreed to it did not know of this.
    table.report(f"{seat.player.name} {how}.")
    if how == "timed out":
        text = f"Your time ran out at table {row.number}. A bot plays for you, and you rank last until you move again."
        table.tell_now_or_later(seat.member, text)
    for visitor in table.visitors:
        own = row.seat_of(visitor.member.id)
        alone = own is not None and not row.seats[own].forfeit and not _rivals_left(table, own)
        if own != number:
            advice = " No other member is left: play on, or claim the win." if alone else ""
            visitor.tell(f"{seat.player.name} {how}, and ranks last.{advice}", urgent=alone)


# Claiming


def _claim(table: ClubTable, running: RunningGame, seat: int) -> _Effect:
    row, me = table.row, table.row.seats[seat].member
    if row.seats[seat].forfeit:
        raise Refusal("Your own time has run out. Take your seat back with a move first.")
    if any(each.forfeit for each in row.seats) and not _rivals_left(table, seat):
        question = "No other member is left in the game. Take the win now?"
        return _Effect(question, partial(running.table.match.award, (seat,)))
    waits = [wait for wait in table.waits() if wait.member != me and wait.left is not None]
    # A member who has been removed cannot come back, so nobody waits for that clock.
    gone = [number for number in row.awaited if table.is_deserted(number) and row.terms.seconds]
    late = [*gone, *(wait.seat for wait in waits if wait.left == 0 and not wait.on_proposal)]
    if late:
        return _against(table, running, seat, late)
    if voters := [wait.seat for wait in waits if wait.left == 0]:
        names = listed(row.players[voter].name for voter in voters)
        text = f"{names} did not vote in time, which counts as a no."
        return _Effect(f"Time has run out for {names}. Count it as a no?", partial(votes.drop_proposal, table, text))
    if not row.terms.seconds:
        raise Refusal("This table has no clock, so there is nothing to claim.")
    left = listed(dict.fromkeys(f"{row.players[wait.seat].name} has {rough_time(wait.left or 0)}" for wait in waits))
    raise Refusal(f"There is nothing to claim: {f'{left} left' if left else 'no clock is running for a rival'}.")


def _against(table: ClubTable, running: RunningGame, seat: int, late: list[int]) -> _Effect:
    """One claim settles with every member whose time has run out."""
    row, actions = table.row, []
    for number in late:
        name = row.players[number].name
        if not row.seats[number].moved:
            actions.append(_Effect(f"open {name}'s seat", partial(_reopen, table, running, number)))
        elif not row.voting:
            actions.append(_Effect(f"let a bot play for {name}", partial(forfeit, table, running, number, "timed out")))
        else:
            actions.append(_Effect(f"count {name}'s vote as a no", partial(_vote_no, table, running, number)))

    def do_all() -> None:
        for action in actions:
            action.do()

    names = listed(row.players[number].name for number in late)
    question = f"Time has run out for {names}. Claim, and {listed(action.question for action in actions)}?"
    times_out = not row.voting and any(row.seats[number].moved for number in late)
    if times_out and set(_rivals_left(table, seat)) <= set(late):
        question += " You can then play on, or claim a second time to take the win at once."
    return _Effect(question, do_all)


def _reopen(table: ClubTable, running: RunningGame, number: int) -> None:
    seat = table.row.seats[number]
    text = f"{seat.player.name} made no move in time at table {table.number}, so the seat is open now."
    if seat.member not in table.present:
        table.tell_now_or_later(seat.member, text)
    seats.reopen(table, running, number, text)


def _vote_no(table: ClubTable, running: RunningGame, number: int) -> None:
    match, seat = running.table.match, table.row.seats[number]
    if number in match.deciders and table.game.no_vote in match.moves(number):  # One no ends the vote.
        # A vote that is cast for a timed-out member must not take the seat back.
        match.play(number, table.game.no_vote, by_stand_in=bool(seat.forfeit))
        running.table.publish(number)
    table.tell_now_or_later(seat.member, f"You did not vote in time at table {table.number}, which counted as a no.")
