"""Tells members what has ended and what waits for them: on arrival, for `status`, and through Apprise while away."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from engine.game import Refusal
from engine.words import count, listed
from tabletop_tui.storage.waiting import in_daemon

from .. import limits
from ..messages import Report
from ..terms import rough_time
from .context import Context
from .members import Member
from .table import WANTED, ClubTable
from .visitor import Visitor

if TYPE_CHECKING:
    from apprise import NotifyBase

_ENDINGS_TOLD = 20
_VERBATIM = ("JSON", "Form", "XML", "E-Mail", "ntfy")
"""The services that show text as it is. The rest are taken for chats, where a name such as @everyone calls people."""


# On arrival, and for `status`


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


# While away


def service_at(address: str) -> "NotifyBase":
    """No refusal repeats the address, since it may hold a password."""
    from apprise import Apprise, AppriseAsset  # It takes 26 MiB, so a club with no address never loads it.

    # With a deadline of its own, Apprise would send on threads that Python waits for as it exits.
    asset = AppriseAsset(app_id="Reptile Games", async_mode=False, service_timeout=0, interpret_emojis=False)
    if not address.isprintable() or (service := Apprise.instantiate(address, asset)) is None:
        raise Refusal("Apprise cannot use that address. Give one such as ntfys://TOPIC or mailtos://..., or off.")
    return service


def deliver(address: str, title: str, text: str) -> bool:
    """It waits for the network, and returns whether the notice was taken."""
    from apprise import Apprise

    service = service_at(address)
    if service.service_name not in _VERBATIM:
        text = text.replace("@", "@\N{ZERO WIDTH SPACE}")
    if service.service_name == "Discord" and "format=markdown" not in address:
        text = re.sub(r"[\\*_~`|<>\[\]]", r"\\\g<0>", text)  # Discord reads as Markdown what Apprise sends as text.
    return bool(Apprise(service).notify(text, title, body_format="text"))


def _due(table: ClubTable, member: Member) -> dict[str, tuple[str, str]]:
    """The title and text of each notice that is true now, by its cause, such as `3 turn` for a turn at table 3."""
    row, number, due = table.row, table.number, {}
    if member.id in row.unsent and member.id in row.untold:
        due[f"{number} end"] = f"Table {number}: the game has ended", table.ending()
    for wait in (wait for wait in table.waits() if wait.member == member.id):
        rivals = listed(player.name for seat, player in enumerate(row.players) if seat != wait.seat)
        text = f"{WANTED[wait.kind]} at table {number}, {table.game.title}, with {rivals}."
        if wait.left:
            text += f" You have {rough_time(wait.left)} left."
        due[f"{number} {wait.kind}"] = f"Table {number}: your {wait.kind}", text
        if wait.left and wait.left <= _last_part(table):
            title = f"Table {number}: your time is running out"
            due[f"{number} reminder of {wait.kind}"] = title, f"Your time is running out. {text}"
    return due


def _last_part(table: ClubTable) -> float:
    return (table.row.terms.seconds or 0) * limits.REMINDER_PART


class Notices:
    """A cause stays among the member's `noticed` for as long as it lasts, so that it is told of once."""

    def __init__(self, tables: Mapping[int, ClubTable], context: Context) -> None:
        self._tables, self._context = tables, context
        self._reminders: dict[int, asyncio.TimerHandle] = {}
        self._sending: dict[tuple[Member, str], asyncio.Task[None]] = {}
        self._queues: defaultdict[Member, asyncio.Lock] = defaultdict(asyncio.Lock)
        """One for each member, so that a dead address holds up no other."""
        self._only_shown: defaultdict[Member, set[str]] = defaultdict(set)
        """What was left to a connected member's own screen."""

    def check_all(self) -> None:
        for table in self._tables.values():
            if table.row.state == "playing" or table.row.unsent:
                self.check(table)

    def check(self, table: ClubTable) -> None:
        """It follows each change at the table."""
        if timer := self._reminders.pop(table.number, None):
            timer.cancel()
        last_part = _last_part(table)
        if delays := [wait.left - last_part for wait in table.waits() if wait.left and wait.left > last_part]:
            self._reminders[table.number] = asyncio.get_running_loop().call_later(min(delays), self.check, table)
        for seat in table.row.seats:
            if member := self._context.members.get(seat.member):
                self._bring_up_to_date(member, table)

    def _bring_up_to_date(self, member: Member, table: ClubTable) -> None:
        due, context = _due(table, member), self._context
        new = [cause for cause in due if cause not in member.noticed]
        past = {cause for cause in member.noticed if cause.startswith(f"{table.number} ") and cause not in due}
        member.noticed = (member.noticed - past).union(new)
        self._only_shown[member] -= past
        for cause in past:
            self._cancel(member, cause)
        for cause in new:
            if "reminder" in cause:
                context.tell(member.id, due[cause][1])
                # Whoever has not moved for hours is away, even with a screen left open at the table.
                is_away = member.id not in table.present or (table.row.terms.seconds or 0) >= limits.LONG_TURN_SECONDS
                if is_away and (len(new) == 1 or context.is_connected(member.id)):  # A first notice has the time in it.
                    self._send(member, cause)
            elif context.is_connected(member.id):
                self._only_shown[member].add(cause)
            else:
                self._send(member, cause)
        if new or past:
            self._store(member)

    def note_new_address(self, member: Member) -> None:
        member.noticed = set()
        self.check_all()

    def note_dead_link(self, member: Member) -> None:
        """What was shown to it may never have been seen."""
        if self._context.is_connected(member.id):
            return
        member.noticed -= self._only_shown.pop(member, set())
        last_heard = time.time() - limits.KEEPALIVE_SECONDS * (limits.MISSED_KEEPALIVES + 2)
        for table in self._tables.values():
            row = table.row
            if row.state != "playing" and row.time > last_heard and row.seat_of(member.id) is not None:
                table.tell_of_the_end(member)
                self._context.database.store_table(row)
        self.check_all()

    def _store(self, member: Member) -> None:
        """A notice that is still on its way is left out, so that it is sent again after a restart."""
        if member.notify:
            sent = [cause for cause in member.noticed if (member, cause) not in self._sending]
            self._context.database.store_member(member.id, "noticed", msgspec.json.encode(sorted(sent)).decode())

    def _table_of(self, cause: str) -> ClubTable:
        return self._tables[int(cause.split()[0])]

    def _cancel(self, member: Member, cause: str) -> None:
        if task := self._sending.pop((member, cause), None):
            task.cancel()

    def _send(self, member: Member, cause: str) -> None:
        self._cancel(member, cause)
        if member.notify:
            self._sending[member, cause] = asyncio.create_task(self._keep_trying(member, cause))

    async def _keep_trying(self, member: Member, cause: str) -> None:
        for pause in (*limits.NOTICE_RETRY_SECONDS, None):
            if not (trouble := await self._try(member, cause)):
                break
            then = f"It is tried again in {rough_time(pause)}." if pause else "It is given up."
            self._context.report(f"{trouble} {then}")
            await asyncio.sleep(pause or 0)
        del self._sending[member, cause]
        self._store(member)
        if cause.endswith("end"):
            (row := self._table_of(cause).row).unsent.discard(member.id)
            self._context.database.store_table(row)

    async def _try(self, member: Member, cause: str) -> str:
        """Returns why it failed, if it did. The words are chosen only now, so that the time left in them is true."""
        async with self._queues[member]:
            while not member.notices.take():
                await asyncio.sleep(1)
            notice = _due(self._table_of(cause), member).get(cause)
            if not (notice and (address := member.notify) and self._context.members.get(member.id)):
                return ""
            try:
                if await asyncio.wrap_future(in_daemon(partial(deliver, address, *notice))):
                    return ""
                why = "The address did not answer, or refused it."
            except Exception as error:
                why = str(error) if isinstance(error, Refusal) else f"Apprise failed ({type(error).__name__})."
        return f"Cannot send {member.name} a notice by {address.partition(':')[0]}. {why}"

    async def close(self) -> None:
        for timer in self._reminders.values():
            timer.cancel()
        if self._sending:
            await asyncio.wait(self._sending.values(), timeout=1)
        for task in self._sending.values():
            task.cancel()
