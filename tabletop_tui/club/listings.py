"""What the lobby shows each member. All of it is public."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from .members import Member
from .messages import Lobby, Presence, TableListing
from .table import ClubTable
from .visitor import Visitor

OTHERS_LISTED = 50
"""Tables besides a member's own, unless all are asked for."""


class Listings:
    """Worked out once for all who are shown it."""

    def __init__(self, tables: Iterable[ClubTable], visitors: Sequence[Visitor]) -> None:
        self._here = [Presence(each.member.name, each.table) for each in visitors if not each.member.is_spectator]
        self._own: defaultdict[int | None, list[ClubTable]] = defaultdict(list)
        self._listed: dict[ClubTable, TableListing] = {}
        self._tables = [table for table in tables if table.is_listed]
        self._tables.sort(key=lambda table: (not (table.visitors or _has_open_seat(table)), table.number))
        for table in self._tables:
            for seat in table.row.seats:
                self._own[seat.member].append(table)

    def _listing(self, table: ClubTable) -> TableListing:
        if table not in self._listed:
            self._listed[table] = table.listing()
        return self._listed[table]

    def lobby(self, member: Member, everything: bool = False) -> Lobby:
        own = sorted(self._own[member.id], key=lambda table: (not table.awaits(member.id), table.number))
        most = len(self._tables) if everything else OTHERS_LISTED
        others = [table for table in self._tables[: most + len(own)] if table.row.seat_of(member.id) is None][:most]
        shown = [self._listing(table) for table in (*own, *others)]
        return Lobby(self._here, shown, len(self._tables) - len(shown))


def _has_open_seat(table: ClubTable) -> bool:
    return any(seat.open for seat in table.row.seats)
