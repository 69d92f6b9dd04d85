"""The club as it runs: who is where, the tables, and the talk."""

import asyncio
import time

from engine.game import Refusal
from engine.words import count, listed
from tabletop_tui.storage.settings import Settings

from . import limits, seats, talk, votes
from .context import Context
from .database import LOBBY
from .games import installed_games
from .listings import Listings
from .members import SPECTATOR, Member
from .messages import Lobby, Moved, Said, TalkLine
from .rows import SeatRow, TableRow
from .table import ClubTable
from .visitor import Visitor

_LOBBY_DELAY = 0.2
"""Changes within so many seconds reach the lobby's screens together."""


class Club:
    def __init__(self, context: Context, title: str) -> None:
        self.context, self.title = context, title
        self.database, self.members, self.visitors = context.database, context.members, context.visitors
        self.report = self.database.on_trouble = context.report
        self._closing = False
        self._lobby_due: asyncio.TimerHandle | None = None
        context.on_listing_change = self._show_lobby_soon
        rows, damaged = self.database.tables()
        self.tables = {row.number: ClubTable(context, row) for row in rows if row.game in installed_games()}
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

    def by_liveliness(self) -> list[ClubTable]:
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
            next(iter(self.by_liveliness()), None) if member.is_spectator else self.tables.get(member.table or LOBBY)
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
            self.tell_lobby(visitor, f"{member.name} is here.")
        turns = [
            each.number for each in self.tables.values() if each.awaits(member.id) and each.number != visitor.table
        ]
        if turns:
            visitor.tell(f"It is your turn at table{'s' * (len(turns) > 1)} {listed(turns)}.")

    async def depart(self, visitor: Visitor, fault: str) -> None:
        if self._closing:
            return
        was_here = visitor in self.visitors
        if was_here:
            self.visitors.remove(visitor)
            self.tell_lobby(visitor, f"{visitor.member.name} has left.")
        await self._stand(visitor)
        if was_here or fault:  # Only now, so that whoever reads it finds the seat empty.
            reason = fault or visitor.reason
            self.report(f"{visitor.member.name} has left{f' ({reason})' if reason else ''}.")

    def tell_lobby(self, about: Visitor, text: str) -> None:
        self._show_lobby_soon()
        for visitor in self.visitors if not about.member.is_spectator else ():
            if visitor.table is None and visitor is not about and not visitor.lobby_shown:
                visitor.tell(text)

    async def _stand(self, visitor: Visitor) -> None:
        if visitor.table is not None:
            await seats.stand(table := self.table_of(visitor), visitor)
            await votes.settle(table)
        self._show_lobby_soon()

    async def _talk_for(self, visitor: Visitor, table: int) -> list[TalkLine]:
        return [] if visitor.member.is_spectator else await self.database.call(self.database.talk, table)

    async def _note_place(self, visitor: Visitor) -> None:
        if (member := visitor.member).table != visitor.table and not member.is_spectator:
            member.table = visitor.table
            await self.database.later(self.database.set_place, member.id, member.table)

    async def go_to_lobby(self, visitor: Visitor, why: str = "") -> None:
        await self._stand(visitor)
        visitor.send(Moved(None, "", await self._talk_for(visitor, LOBBY), why))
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
            await self._stand(visitor)
            try:
                await seats.sit(table, visitor, await self._talk_for(visitor, table.number), takes_seat)
            except Refusal as refusal:
                if left is not None:
                    await self.go_to_lobby(visitor, str(refusal))
                raise
        await votes.settle(table)
        await self._note_place(visitor)

    async def reload_members(self) -> list[Member]:
        """Returns those whose invitation has been withdrawn, whose screens it ends."""
        withdrawn = self.members.reload(await self.database.call(self.database.members))
        for visitor in self.visitors:
            if visitor.member in withdrawn:
                visitor.dismiss("Your invitation has been withdrawn.")
        self._show_lobby_soon()
        return withdrawn

    def remember(self, visitor: Visitor, settings: Settings) -> None:
        visitor.settings = settings
        if not (member := visitor.member).is_spectator and member.settings != settings:
            member.settings = settings
            self.database.later(self.database.set_settings, member.id, settings)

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

    # Talk, and the lobby

    async def say(self, visitor: Visitor, text: str) -> None:
        line, place = TalkLine(visitor.member.name, talk.checked(text), int(time.time())), visitor.table
        if not visitor.member.talk.take():
            raise Refusal("That is too much talk at once. Wait a moment, and say it again.")
        await self.database.later(self.database.add_talk, place or LOBBY, line)
        for listener in self.visitors:
            if listener.table == place and not listener.member.is_spectator:
                listener.send(Said(line))

    def lobby(self, visitor: Visitor, everything: bool = False) -> Lobby:
        return Listings(self.tables.values(), self.visitors).lobby(visitor.member, everything)

    def follow_lobby(self, visitor: Visitor, wanted: bool) -> None:
        visitor.lobby_shown = self.lobby(visitor) if wanted else None
        if visitor.lobby_shown:
            visitor.send(visitor.lobby_shown)

    def _show_lobby_soon(self) -> None:
        if not self._lobby_due and any(visitor.lobby_shown for visitor in self.visitors):
            self._lobby_due = asyncio.get_running_loop().call_later(_LOBBY_DELAY, self._show_lobby)

    def _show_lobby(self) -> None:
        self._lobby_due = None
        listings = Listings(self.tables.values(), self.visitors)
        for visitor in self.visitors:
            if visitor.lobby_shown and (lobby := listings.lobby(visitor.member)) != visitor.lobby_shown:
                visitor.lobby_shown = lobby
                visitor.send(lobby)
