"""Tells the host, and members wherever they are, what has come about at one table."""

import asyncio

from engine.words import listed
from tabletop_tui.session.seat import AnyUpdate, stand_in_news

from .. import limits
from .context import Context
from .rows import TableRow
from .running_game import Snapshot


class Announcer:
    def __init__(self, context: Context, row: TableRow) -> None:
        self._context, self.row = context, row
        self._reminder: asyncio.TimerHandle | None = None

    def report(self, text: str) -> None:
        """Tells the host. A party's first table needs no number."""
        self._context.report(text if self.row.opener is None else f"Table {self.row.number}: {text}")

    def announce(self, before: Snapshot | None, now: Snapshot) -> None:
        """With nothing `before`, the table has just woken."""
        if now.public.trouble != (before.public.trouble if before else ""):
            self.report(now.public.save_news)
        if before:
            self._report_changes(before.public, now.public)
            wanted = "Your vote is wanted" if now.voting else "It is your turn"
            for awaited in set(now.public.deciders) - set(before.public.deciders):
                if not (seat := self.row.seats[awaited]).stand_in:
                    self._context.tell(seat.member, f"{wanted} at table {self.row.number}.", self.row.number)
        if not before or before.moves != now.moves or before.public.away != now.public.away:
            self.cancel_reminder()
            self._reminder = asyncio.get_running_loop().call_later(limits.REMINDER_SECONDS, self._remind)

    def report_result(self, now: AnyUpdate) -> None:
        self.report(f"Game over: {now.verdict}. The table stays open for a rematch.")

    def _report_changes(self, before: AnyUpdate, now: AnyUpdate) -> None:
        if now.result and not before.result:
            self.report_result(now)
        if before.result and not now.result:
            self.report("A rematch has begun.")
        for was, player in zip(before.players, now.players, strict=True):
            if was.bot != player.bot and not now.result:
                self.report(stand_in_news(was, player))

    def cancel_reminder(self) -> None:
        if self._reminder:
            self._reminder.cancel()

    def _remind(self) -> None:
        row, context = self.row, self._context
        present = {visitor.member.id for visitor in context.visitors if visitor.table == row.number}
        seats = [(number in row.awaited, seat) for number, seat in enumerate(row.seats) if not seat.stand_in]
        waiting = [seat.player.name for awaited, seat in seats if not awaited and seat.member in present]
        verb = "is" if len(waiting) == 1 else "are"
        for awaited, seat in seats:
            if awaited and waiting:
                context.tell(seat.member, f"{listed(waiting)} {verb} waiting for you at table {row.number}.")
