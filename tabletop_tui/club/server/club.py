"""The club as it runs: its tables, and who is where."""

import asyncio
import time
from collections.abc import Collection
from operator import attrgetter

import msgspec

from engine.game import Refusal
from engine.words import count
from tabletop_tui.storage.settings import Settings

from .. import limits
from ..games import installed_games
from ..messages import Moved
from ..terms import Terms
from . import notices, seats, talk, votes
from .clock import Uptime
from .context import Context
from .database import LOBBY
from .listings import LobbyFeed, show_table
from .members import SPECTATOR, Member
from .results import Rankings
from .rows import SeatRow, TableRow
from .table import ClubTable
from .visitor import Visitor


class Club:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.database, self.members, self.visitors = context.database, context.members, context.visitors
        self.report = self.database.report = context.report
        self._closing = False
        rows, damaged = self.database.tables()
        self._last_number = max([0, *damaged, *(row.number for row in rows)])
        rows = [row for row in rows if row.game in installed_games()]
        self._uptime = Uptime(self.database, rows)
        self.standings = Rankings(self.members, lambda: (table.row for table in self.tables.values()))
        self.tables = {row.number: self._table_for(row) for row in rows}
        self.feed = LobbyFeed(self.tables, context)
        self.notices = notices.Notices(self.tables, context)
        for number in damaged:
            self.report(f"Table {number} is damaged in the database, and is left out.")

    def _table_for(self, row: TableRow) -> ClubTable:
        return ClubTable(self.context, row, self._uptime, self._table_changed, self._renumber)

    def _table_changed(self, table: ClubTable) -> None:
        show_table(table)
        self.feed.note_change()
        self.notices.check(table)
        if table.running and not table.running.autosave.trouble:
            for other in self.tables.values():
                if other.running and (autosave := other.running.autosave).trouble:
                    autosave.save(autosave.match)  # The disk has taken one save, so the others need not wait to retry.

    def catch_up(self) -> None:
        for table in self.tables.values():
            self._uptime.follow(table.row)
            if table.row.awake:
                table.soon(table.catch_up())

    async def close(self) -> list[str]:
        """Returns why any game could not be saved. Nobody's leaving counts any more, so no rematch can follow."""
        self._closing = True
        troubles = await asyncio.gather(*(table.close() for table in self.tables.values() if table.running))
        await self._uptime.stop()
        return [trouble for trouble in troubles if trouble]

    def table(self, number: int) -> ClubTable:
        if number not in self.tables:
            raise Refusal(f"There is no table {number}.")
        return self.tables[number]

    def table_of(self, visitor: Visitor) -> ClubTable:
        if visitor.table is None:
            raise Refusal("You are not at a table.")
        return self.tables[visitor.table]

    def fullest_first(self) -> list[ClubTable]:
        """The tables in the lobby's list: first the one with the most members at it, or else the host's own."""
        tables = [table for table in self.tables.values() if table.is_listed]
        return sorted(
            tables, key=lambda table: (-len(table.present - {SPECTATOR}), not table.stays_awake, -table.number)
        )

    # Coming and going

    async def arrive(self, visitor: Visitor) -> None:
        member = visitor.member
        older = [other for other in self.visitors if other.member is member and not member.is_spectator]
        self.visitors[:] = [*(other for other in self.visitors if other not in older), visitor]
        visitor.arrived.set()
        table = self.tables.get(member.table or LOBBY)
        if member.is_spectator:
            table = next(iter(self.fullest_first()), None)
        try:
            if table and table.is_listed:
                await self.go_to_table(visitor, table)
            else:
                await self.go_to_lobby(visitor)
        except Refusal as refusal:
            await self.go_to_lobby(visitor, str(refusal))
        for other in older:  # Only now, so that the table never sees the seat empty.
            other.dismiss("A newer connection has taken this seat over.")
        self.report(f"{member.name} {'has reconnected' if older else 'is here'}, from {visitor.origin}.")
        if not older:
            self._announce(member, "is here")
        await notices.tell_on_arrival(self.context, self.tables.values(), visitor)
        self.note_seen(member)

    async def depart(self, visitor: Visitor, fault: str) -> None:
        if visitor.arrived.is_set():
            self.note_seen(visitor.member)
        if self._closing:
            return
        was_here = visitor in self.visitors
        if was_here:
            self.visitors.remove(visitor)
            self._announce(visitor.member, "has left")
        await self._get_up(visitor)
        if was_here or fault:  # Only now, so that whoever reads it finds the seat empty.
            reason = fault or visitor.reason
            self.report(f"{visitor.member.name} has left{f' ({reason})' if reason else ''}.")

    def _announce(self, member: Member, what: str) -> None:
        self.feed.note_change()
        if not member.is_spectator:
            self.tell_lobby(f"{member.name} {what}.", but=[member.id])

    def tell_lobby(self, text: str, but: Collection[int | None]) -> None:
        """Only in plain mode. The full screen shows it."""
        for visitor in self.visitors:
            if visitor.table is None and visitor.member.id not in but and not visitor.lobby_shown:
                visitor.tell(text)

    async def _get_up(self, visitor: Visitor) -> None:
        if visitor.table is not None:
            await seats.get_up(table := self.table_of(visitor), visitor)
            await votes.settle(table)
        self.feed.note_change()

    async def _note_place(self, visitor: Visitor) -> None:
        if (member := visitor.member).table != visitor.table and not member.is_spectator:
            member.table = visitor.table
            await self.database.store_member(member.id, "at_table", member.table)

    async def go_to_lobby(self, visitor: Visitor, why: str = "") -> None:
        await self._get_up(visitor)
        visitor.send(Moved(None, "", await talk.recent(self.context, visitor, None), why))
        await self._note_place(visitor)

    async def go_to_table(self, visitor: Visitor, table: ClubTable, to_play: bool = False) -> None:
        member = visitor.member
        if takes_seat := to_play and table.row.seat_of(member.id) is None:
            seats.open_seat(table)
            self.check_table_limit(member)
        if visitor.table == table.number and table.has_stand_in_for(member.id):
            async with table.awake() as running:  # The member was here all along while the bot took over.
                await seats.stop_stand_in(table, running, visitor)
            return
        if visitor.table == table.number and not takes_seat:
            raise Refusal(f"You are at table {table.number} already.")
        with table.expecting():
            async with table.awake():  # So that one that will not open costs nobody the place that they have.
                pass
            left = visitor.table
            await self._get_up(visitor)
            try:
                await seats.sit(table, visitor, await talk.recent(self.context, visitor, table.number), takes_seat)
            except Refusal as refusal:
                if left is not None:
                    await self.go_to_lobby(visitor, str(refusal))
                raise
        await votes.settle(table)
        await self._note_place(visitor)

    async def decline(self, visitor: Visitor, table: ClubTable) -> None:
        if visitor.table == table.number:
            seats.check_declinable(table, visitor.member)
            await self.go_to_lobby(visitor)
        await seats.decline(table, visitor.member)
        await votes.settle(table)

    # Members

    async def reload_members(self) -> list[Member]:
        """Takes in the operator's changes to the database. Returns those whose invitation has been withdrawn."""
        addresses = {member: member.notify for member in self.members}
        options = await self.database.call(self.database.options)
        withdrawn = self.members.reload(await self.database.call(self.database.everyone), options.get("spectators"))
        self.feed.note_change()
        for table in self.tables.values():
            if table.row.proposal:  # It may have been waiting only for a member who is now removed.
                table.soon(votes.settle(table))
        for member in self.members:
            if member.notify and member.notify != addresses.get(member):
                self.notices.note_new_address(member)
        return withdrawn

    def note_seen(self, member: Member) -> None:
        if not member.is_spectator:
            self.database.store_member(member.id, "last_seen", int(time.time()))

    def remember(self, visitor: Visitor, settings: Settings) -> None:
        visitor.settings = settings
        if not (member := visitor.member).is_spectator and member.settings != settings:
            member.settings = settings
            self.database.store_member(member.id, "settings", msgspec.json.encode(settings).decode())

    # New tables

    def check_table_limit(self, member: Member) -> None:
        if sum(table.counts_against(member.id) for table in self.tables.values()) >= limits.TABLES_PER_MEMBER:
            games = count(limits.TABLES_PER_MEMBER, "unfinished game")
            raise Refusal(f"You have {games}, which is the limit. Finish or abandon one first.")

    def add_table(self, game: str, seated: list[SeatRow], opener: int | None, terms: Terms) -> ClubTable:
        """With no opener, it is the table that a party's host has opened."""
        row = self._new_row(game, seated, opener, terms)
        self.tables[row.number] = table = self._table_for(row)
        return table

    def _new_row(self, game: str, seated: list[SeatRow], opener: int | None, terms: Terms) -> TableRow:
        self._last_number += 1
        rated = terms.are_rated(installed_games()[game].game, [seat.player for seat in seated])
        return TableRow(number=self._last_number, game=game, opener=opener, seats=seated, terms=terms, rated=rated)

    def _renumber(self, table: ClubTable) -> None:
        """A rematch goes on with the same screens and talk under a new number, and the finished game keeps its own.

        Those who are away may decline their seats.
        """
        old = table.row
        seated = [
            SeatRow(seat.player, seat.member, seat.open, accepted=seat.member in table.present, stand_in=seat.stand_in)
            for seat in old.seats
        ]
        table.row = row = self._new_row(old.game, seated, old.opener, old.terms)
        row.void, old.rematch, old.awake = any(seat.stand_in for seat in seated), row.number, False
        self.tables |= {old.number: self._table_for(old), row.number: table}
        self.database.store_table(old)
        self.database.write(None, self.database.move_talk, old.number, row.number)
        for visitor in table.visitors:
            if visitor.table == old.number:
                visitor.table = row.number
        for member in self.members:
            if member.table == old.number:
                member.table = row.number
                self.database.store_member(member.id, "at_table", row.number)
        table.tell_all(f"The rematch is table {row.number}.")

    def finished(self, of: Member | None = None) -> list[ClubTable]:
        """That member's games or everyone's, newest first."""
        tables = [table for table in self.tables.values() if table.row.result]
        if of:
            tables = [table for table in tables if table.row.seat_of(of.id) is not None]
        return sorted(tables, key=attrgetter("row.time", "number"), reverse=True)
