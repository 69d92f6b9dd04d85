"""The club as it runs: its tables, and who is where."""

import asyncio
from collections.abc import Collection

import msgspec

from engine.game import Refusal
from engine.words import count, listed
from tabletop_tui.storage.settings import Settings

from .. import limits
from ..games import installed_games
from ..messages import Moved
from . import seats, talk, votes
from .context import Context
from .database import LOBBY
from .listings import LobbyFeed
from .members import SPECTATOR, Member
from .rows import SeatRow, TableRow
from .table import ClubTable
from .visitor import Visitor


class Club:
    def __init__(self, context: Context, title: str) -> None:
        self.context, self.title = context, title
        self.database, self.members, self.visitors = context.database, context.members, context.visitors
        self.report = self.database.report = context.report
        self._closing = False
        rows, damaged = self.database.tables()
        self.tables = {row.number: ClubTable(context, row) for row in rows if row.game in installed_games()}
        self.feed = LobbyFeed(self.tables, self.visitors)
        context.on_listing_change = self.feed.note_change
        self._last_number = max([0, *damaged, *(row.number for row in rows)])
        for number in damaged:
            self.report(f"Table {number} is damaged in the database, and is left out.")

    def catch_up(self) -> None:
        for table in self.tables.values():
            if table.row.awake:
                table.soon(table.catch_up())

    async def close(self) -> list[str]:
        """Returns why any game could not be saved. Nobody's leaving counts any more, so no rematch can follow."""
        self._closing = True
        troubles = await asyncio.gather(*(table.close() for table in self.tables.values() if table.running))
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
        visitor.arrived = True
        table = (
            next(iter(self.fullest_first()), None) if member.is_spectator else self.tables.get(member.table or LOBBY)
        )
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
        if awaited := self._what_awaits(visitor):
            visitor.tell(awaited)

    def _what_awaits(self, visitor: Visitor) -> str:
        """At the member's other tables. It is one notice, since on the full screen each replaces the last."""
        member = visitor.member.id
        others = [table for table in self.tables.values() if table.number != visitor.table]
        news = {
            "It is your turn": [table.number for table in others if table.awaits(member)],
            "Your vote is wanted": [table.number for table in others if member in votes.missing_votes(table)],
            "A bot plays for you": [table.number for table in others if table.has_stand_in_for(member)],
        }
        return " ".join(f"{what} at table{'s' * (len(at) > 1)} {listed(at)}." for what, at in news.items() if at)

    async def depart(self, visitor: Visitor, fault: str) -> None:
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
        visitor.send(Moved(None, "", await talk.recent(self.context, visitor, LOBBY), why))
        await self._note_place(visitor)

    async def go_to_table(self, visitor: Visitor, table: ClubTable, to_play: bool = False) -> None:
        member = visitor.member
        if takes_seat := to_play and table.row.seat_of(member.id) is None:
            seats.open_seat(table)
            self.check_table_limit(member)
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
        """Returns those whose invitation has been withdrawn."""
        withdrawn = self.members.reload(await self.database.call(self.database.everyone))
        self.feed.note_change()
        return withdrawn

    def settle_votes(self) -> None:
        """A proposal may have been waiting only for a member who is now removed."""
        for table in self.tables.values():
            if table.row.proposal:
                table.soon(votes.settle(table))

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

    def add_table(self, game: str, seated: list[SeatRow], opener: Member | None = None) -> ClubTable:
        """With no opener, it is the one that a party's host has opened."""
        self._last_number += 1
        row = TableRow(number=self._last_number, game=game, opener=opener.id if opener else None, seats=seated)
        self.tables[row.number] = table = ClubTable(self.context, row)
        return table
