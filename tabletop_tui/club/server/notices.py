"""Tells members who are away, through Apprise, of their turn, a vote, a game's end and time that is running out."""

import asyncio
import re
import time
from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from engine.game import Refusal
from engine.words import listed
from tabletop_tui.storage.waiting import in_daemon

from .. import limits
from ..terms import rough_time
from .club import Club
from .members import Member
from .table import ClubTable, Wait

if TYPE_CHECKING:
    from apprise import NotifyBase

_VERBATIM = ("JSON", "Form", "XML", "E-Mail", "ntfy")
"""The services that show text as it is. The rest are taken for chats, where a name such as @everyone calls people."""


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


def _wanted(table: ClubTable, wait: Wait) -> str:
    rivals = [player.name for seat, player in enumerate(table.row.players) if seat != wait.seat]
    what = "It is your turn" if wait.kind == "turn" else "Your vote is wanted"
    return f"{what} at table {table.number}, {table.game.title}, with {listed(rivals)}."


class Notices:
    """A notice has a key, `TABLE KIND`. It is among the member's `noticed` for as long as its cause lasts."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._playing: set[int] = set()
        self._reminders: dict[int, asyncio.TimerHandle] = {}
        self._sending: dict[asyncio.Task[None], tuple[Member, str]] = {}
        self._queues: defaultdict[Member, asyncio.Lock] = defaultdict(asyncio.Lock)
        """One for each member, so that a dead address holds up no other."""
        self._shown: defaultdict[Member, dict[str, float]] = defaultdict(dict)
        """When each notice was left to a connected member's own screen."""

    def check_all(self) -> None:
        for table in self._club.tables.values():
            if table.row.state == "playing":
                self.check(table)

    def check(self, table: ClubTable) -> None:
        """It follows each change at the table."""
        if timer := self._reminders.pop(table.number, None):
            timer.cancel()
        waits = table.waits()
        has_ended = table.row.state != "playing" and table.number in self._playing
        if table.row.state == "playing":
            self._playing.add(table.number)
        else:
            self._playing.discard(table.number)
        for seat in table.row.seats:
            if member := self._club.members.get(seat.member):
                self._tell_of_waits(member, table, [wait for wait in waits if wait.member == member.id])
                if has_ended and not self._is_connected(member):
                    self._send(member, "", f"Table {table.number}: the game has ended", table.ending())
        last_part = (table.row.terms.seconds or 0) * limits.REMINDER_PART
        if delays := [wait.left - last_part for wait in waits if wait.left and wait.left > last_part]:
            self._reminders[table.number] = asyncio.get_running_loop().call_later(min(delays), self.check, table)

    def _is_connected(self, member: Member) -> bool:
        return any(visitor.member is member for visitor in self._club.visitors)

    def _tell_of_waits(self, member: Member, table: ClubTable, waits: list[Wait]) -> None:
        before, whole = member.noticed, table.row.terms.seconds or 0
        noticed = {key for key in before if not key.startswith(f"{table.number} ")}
        for wait in waits:
            key, reminder = f"{table.number} {wait.kind}", f"{table.number} reminder of {wait.kind}"
            title = f"Table {table.number}: your {wait.kind}"
            text = _wanted(table, wait) + (f" You have {rough_time(wait.left)} left." if wait.left else "")
            is_new = key not in before | noticed
            if is_new and self._is_connected(member):
                self._shown[member][key] = time.monotonic()
            elif is_new:
                self._send(member, key, title, text)
            noticed.add(key)
            if wait.left is not None and wait.left <= whole * limits.REMINDER_PART:
                if wait.left and reminder not in before | noticed and not (is_new and not self._is_connected(member)):
                    self._remind(member, table, reminder, text)
                noticed.add(reminder)
        member.noticed = noticed
        if noticed != before:
            self._shown[member] = {key: when for key, when in self._shown[member].items() if key in noticed}
            self._store(member)

    def _remind(self, member: Member, table: ClubTable, key: str, text: str) -> None:
        text = f"Your time is running out. {text}"
        self._club.context.tell(member.id, text)
        # Whoever has not moved for hours is away, even with a screen left open at the table.
        if member.id not in table.present or (table.row.terms.seconds or 0) >= limits.LONG_TURN_SECONDS:
            self._send(member, key, f"Table {table.number}: your time is running out", text)

    def tell_again(self, member: Member, within: float | None = None) -> None:
        """For a new address or, with seconds, a link that has been dead for so long while it seemed connected."""
        if within is None:
            member.noticed = set()
        else:
            member.noticed -= {key for key, when in self._shown[member].items() if when > time.monotonic() - within}
        self.check_all()

    def _store(self, member: Member) -> None:
        """A notice that is still on its way is left out, so that it is sent again after a restart."""
        if member.notify:
            sent = member.noticed - {key for whose, key in self._sending.values() if whose is member}
            self._club.database.store_member(member.id, "noticed", msgspec.json.encode(sorted(sent)).decode())

    def _send(self, member: Member, key: str, title: str, text: str) -> None:
        """With no key, the notice never ceases to be true."""
        if member.notify:
            task = asyncio.create_task(self._try_sending(member, key, title, text))
            self._sending[task] = member, key
            task.add_done_callback(self._note_sent)

    def _note_sent(self, task: asyncio.Task[None]) -> None:
        member, _ = self._sending.pop(task)
        if not task.cancelled():
            self._store(member)

    async def _try_sending(self, member: Member, key: str, title: str, text: str) -> None:
        address = member.notify
        for pause in (*limits.NOTICE_RETRY_SECONDS, None):
            async with self._queues[member]:
                if member.notify != address or (key and key not in member.noticed):
                    return
                try:
                    if await asyncio.wrap_future(in_daemon(partial(deliver, address, title, text))):
                        return
                    why = "The address did not answer, or refused it."
                except Exception as error:
                    why = str(error) if isinstance(error, Refusal) else f"Apprise failed ({type(error).__name__})."
            then = f"It is tried again in {rough_time(pause)}." if pause else "It is given up."
            self._club.report(f"Cannot send {member.name} a notice by {address.partition(':')[0]}. {why} {then}")
            await asyncio.sleep(pause or 0)

    async def close(self) -> None:
        for timer in self._reminders.values():
            timer.cancel()
        if self._sending:
            await asyncio.wait(self._sending, timeout=1)
        for task in self._sending:
            task.cancel()
