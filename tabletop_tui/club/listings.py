"""What the lobby shows each member. All of it is public."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from .members import Member
from .messages import Lobby, Presence, SeatListing, TableListing
from .table import ClubTable
from .visitor import Visitor

OTHERS_LISTED = 50
"""Tables besides a member's own, unless all are asked for."""


def _listing(table: ClubTable) -> TableListing:
    row, present = table.row, table.present
    seats = tuple(
        SeatListing(
            seat.player,
            open=seat.open,
            member=(held := bool(table.context.members.get(seat.member))),
            given=held and not seat.accepted,
            awaited=number in row.awaited,
            here=seat.member in present,
            stand_in=bool(seat.stand_in),
        )
        for number, seat in enumerate(row.seats)
    )
    watchers = sum(row.seat_of(visitor.member.id) is None for visitor in table.visitors)
    return TableListing(table.number, row.game, seats, row.progress, row.state != "playing", table.damaged, watchers)


class Listings:
    """Worked out once for all who are shown it."""

    def __init__(self, tables: Iterable[ClubTable], visitors: Sequence[Visitor]) -> None:
        self._here = [Presence(each.member.name, each.table) for each in visitors if not each.member.is_spectator]
        self._own: defaultdict[int | None, list[ClubTable]] = defaultdict(list)
        self._listing = cache(_listing)
        self._tables = [table for table in tables if table.is_listed]
        self._tables.sort(key=lambda table: (not (table.visitors or table.row.has_open_seat), table.number))
        for table in self._tables:
            for seat in table.row.seats:
                self._own[seat.member].append(table)

    def lobby(self, member: Member, everything: bool = False) -> Lobby:
        own = sorted(self._own[member.id], key=lambda table: (not table.awaits(member.id), table.number))
        most = len(self._tables) if everything else OTHERS_LISTED
        others = [table for table in self._tables[: most + len(own)] if table.row.seat_of(member.id) is None][:most]
        shown = [self._listing(table) for table in (*own, *others)]
        return Lobby(self._here, shown, len(self._tables) - len(shown))
