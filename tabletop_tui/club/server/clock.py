"""The tables' clocks. They count the server's uptime, so nobody loses time while it is down."""

import asyncio
from time import monotonic

from .database import Database
from .rows import TableRow

_LONGEST_BEAT = 60.0
_BEATS_IN_A_TURN = 30
"""A kill gives back the time since the last beat, which is at most this part of a turn."""


class Uptime:
    def __init__(self, database: Database, rows: list[TableRow]) -> None:
        starts = [seat.since or 0.0 for row in rows for seat in row.seats]
        starts += [row.proposal.since for row in rows if row.proposal]
        self._before = max([database.options().get("uptime", 0.0), *starts])
        self._database, self._began = database, monotonic()
        self._turns: dict[int, int] = {}
        """The seconds for a turn at each table whose clock is running."""
        self._beat: asyncio.TimerHandle | None = None

    def __call__(self) -> float:
        return float(self._before + monotonic() - self._began)

    def follow(self, row: TableRow) -> None:
        """Has the time written down often enough for this table, for as long as its game lasts."""
        if row.state != "playing" or not row.terms.seconds:
            self._turns.pop(row.number, None)
        elif row.number not in self._turns:
            self._turns[row.number] = row.terms.seconds
            loop, wait = asyncio.get_running_loop(), _between_beats(row.terms.seconds)
            if not self._beat or self._beat.when() > loop.time() + wait:
                self._schedule(wait)

    def _schedule(self, wait: float | None) -> None:
        if self._beat:
            self._beat.cancel()
        self._beat = None if wait is None else asyncio.get_running_loop().call_later(wait, self._write)

    def _write(self) -> None:
        self._database.store_option("uptime", self())
        self._schedule(_between_beats(min(self._turns.values())) if self._turns else None)

    async def stop(self) -> None:
        self._schedule(None)
        await self._database.store_option("uptime", self())


def _between_beats(turn: int) -> float:
    return min(_LONGEST_BEAT, turn / _BEATS_IN_A_TURN)


def run_clocks(row: TableRow, turn: int, now: float) -> None:
    """Runs the clock of each member who is awaited, and stops the others.

    Only a new turn gives time back. A clock that stops within a turn, as for a vote, goes on from where it stood.
    """
    for number, seat in enumerate(row.seats):
        if turn != row.turn:
            seat.used, seat.since = 0.0, None
        if number in row.awaited and seat.member is not None and not seat.stand_in:
            seat.since = now if seat.since is None else seat.since
        else:
            seat.used, seat.since = seat.time_used(now), None
    if turn != row.turn:
        row.turn, row.time_spent = turn, {}
