"""What a member hears on arrival, or from `status`: what has ended, and what waits for them."""

from collections.abc import Collection, Iterable

from engine.words import count, listed

from ..messages import Report
from ..terms import rough_time
from .context import Context
from .table import WANTED, ClubTable
from .visitor import Visitor

_ENDINGS_TOLD = 20


async def tell_on_arrival(context: Context, tables: Collection[ClubTable], visitor: Visitor) -> None:
    member = visitor.member.id
    if untold := _untold(tables, member):
        visitor.send(Report("Since your last visit", untold))
    # It is one notice, since on the full screen each replaces the last.
    if awaited := _what_awaits((table for table in tables if table.number != visitor.table), member):
        visitor.tell(" ".join(awaited))
    for table in tables:
        if table.row.untold.pop(member, None):
            context.database.store_table(table.row)
    await context.database.flush()


def status(tables: Collection[ClubTable], member: int) -> list[str]:
    offers = [
        f"A seat is offered to you at table {table.number}, {table.game.title}."
        for table in tables
        if table.row.state == "playing"
        and any(seat.member == member and not (seat.accepted or seat.set_aside) for seat in table.row.seats)
    ]
    return [*_untold(tables, member), *_what_awaits(tables, member), *offers] or ["Nothing waits for you."]


def _untold(tables: Iterable[ClubTable], member: int) -> list[str]:
    rows = [table.row for table in tables if member in table.row.untold]
    lines = [row.untold[member] for row in sorted(rows, key=lambda row: row.time)]
    if (more := len(lines) - _ENDINGS_TOLD) > 0:
        return [*lines[more:], f"There is earlier news of {count(more, 'more table')}."]
    return lines


def _what_awaits(tables: Iterable[ClubTable], member: int) -> list[str]:
    own = [table for table in tables if table.row.state == "playing" and table.row.seat_of(member) is not None]
    waits = [(table.number, wait) for table in own for wait in table.waits() if wait.member == member]
    news = {
        WANTED["turn"]: [number for number, wait in waits if wait.kind == "turn"],
        WANTED["vote"]: [*dict.fromkeys(number for number, wait in waits if wait.kind == "vote")],
        "A rival's time has run out, so you can claim": [table.number for table in own if table.can_claim(member)],
        "A bot plays for you": [table.number for table in own if table.has_stand_in_for(member)],
    }
    lines = [f"{what} at table{'s' if len(at) > 1 else ''} {listed(at)}." for what, at in news.items() if at]
    if clocks := sorted((wait.left, number) for number, wait in waits if wait.left is not None):
        left = dict.fromkeys(f"{rough_time(left) if left else 'none'} at table {number}" for left, number in clocks)
        lines.append(f"Time left: {listed(left)}.")
    return lines
