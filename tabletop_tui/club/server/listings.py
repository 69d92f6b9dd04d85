"""What the lobby shows each member. All of it is public."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from msgspec.structs import replace

from ..messages import AtTable, Lobby, Presence, SeatListing, TableListing
from .context import Context
from .members import Member
from .results import outcome
from .table import ClubTable
from .visitor import Visitor

_OTHERS_LISTED = 50
"""Tables besides a member's own, unless all are asked for."""
_DELAY = 0.2
"""Changes within so many seconds reach the lobby's screens together."""


def listing(table: ClubTable) -> TableListing:
    row, now = table.row, time.time()
    # A clock that has run out has the deadline 0, which does not move on with the time.
    deadlines = {
        "vote" if wait.on_proposal else wait.seat: round(now + wait.left) if wait.left else 0
        for wait in table.waits()
        if wait.left is not None
    }
    seats = tuple(
        SeatListing(
            seat.player,
            open=seat.open,
            member=(held := bool(table.context.members.get(seat.member))),
            given=held and not seat.accepted,
            awaited=number in row.awaited,
            stand_in=bool(seat.stand_in),
            forfeit=seat.forfeit,
            deadline=deadlines.get(number),
        )
        for number, seat in enumerate(row.seats)
    )
    return TableListing(
        row.number,
        row.game,
        seats,
        row.progress,
        over=row.state != "playing",
        damaged=table.damaged,
        watchers=sum(row.seat_of(visitor.member.id) is None for visitor in table.visitors),
        terms=row.terms,
        rated=row.rated and not row.void,
        options=row.options,
        void=row.void,
        time=int(row.time),
        vote_deadline=deadlines.get("vote"),
        outcome=outcome(row),
    )


def show_table(table: ClubTable) -> None:
    """Tells those at a table how it stands, leaving out what changes with every move."""
    if table.visitors:
        shown = replace(listing(table), time=0, progress="")
        for visitor in table.visitors:
            if visitor.table_shown != shown:
                visitor.table_shown = shown
                visitor.send(AtTable(shown))


class LobbyFeed:
    """Keeps the full screens that show the lobby up to date."""

    def __init__(self, tables: Mapping[int, ClubTable], context: Context) -> None:
        self._tables, self._context = tables, context
        self._due: asyncio.TimerHandle | None = None

    def _lobbies(self, members: Iterable[Member], everything: bool = False) -> Iterator[Lobby]:
        """What they have in common is worked out once."""
        context, listing_of = self._context, cache(listing)
        here = [Presence(each.member.name, each.table) for each in context.visitors if not each.member.is_spectator]
        tables = [table for table in self._tables.values() if table.is_listed]
        tables.sort(key=lambda table: (table.row.open_seat is None, not table.visitors, table.number))
        most = len(tables) if everything else _OTHERS_LISTED
        seated: defaultdict[int | None, list[ClubTable]] = defaultdict(list)
        for table in tables:
            for seat in table.row.seats:
                if not seat.set_aside:
                    seated[seat.member].append(table)
        for member in members:
            own = sorted(seated[member.id], key=lambda table: (not table.awaits(member.id), table.number))
            others = [table for table in tables[: most + len(own)] if table.row.seat_of(member.id) is None][:most]
            shown = [listing_of(table) for table in (*own, *others)]
            yield Lobby(here, shown, len(tables) - len(shown), context.is_party)

    def lobby(self, member: Member, everything: bool = False) -> Lobby:
        return next(self._lobbies([member], everything))

    def follow(self, visitor: Visitor, wanted: bool) -> None:
        visitor.lobby_shown = self.lobby(visitor.member) if wanted else None
        if visitor.lobby_shown:
            visitor.send(visitor.lobby_shown)

    def note_change(self) -> None:
        if not self._due and any(visitor.lobby_shown for visitor in self._context.visitors):
            self._due = asyncio.get_running_loop().call_later(_DELAY, self._send_changes)

    def _send_changes(self) -> None:
        self._due = None
        followers = [visitor for visitor in self._context.visitors if visitor.lobby_shown]
        for visitor, lobby in zip(followers, self._lobbies(each.member for each in followers), strict=True):
            if lobby != visitor.lobby_shown:
                visitor.lobby_shown = lobby
                visitor.send(lobby)
