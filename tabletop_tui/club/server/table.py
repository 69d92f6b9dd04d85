"""One table of the club. It wakes when someone comes to it, and sleeps on the disk once nobody needs it."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any

from engine.game import Refusal
from engine.match import AnyMatch
from tabletop_tui.session.table import Table
from tabletop_tui.storage.autosave import Autosave
from tabletop_tui.storage.save_file import SaveFile, take_over

from ..games import installed_games
from ..messages import FinishedGame, Moved
from . import talk
from .announcer import Announcer
from .context import Context
from .database import LOBBY
from .rows import TableRow, mark_of, stored_path
from .running_game import RunningGame, Snapshot
from .visitor import Visitor


class ClubTable:
    def __init__(self, context: Context, row: TableRow) -> None:
        self.context, self.row, self.number = context, row, row.number
        self.game = installed_games()[row.game].game
        self.visitors: list[Visitor] = []
        self.running: RunningGame | None = None
        self.stays_awake = False
        """As the one does that a party's host has opened."""
        self.damaged = False
        self._announcer = Announcer(context, row)
        self.report = self._announcer.report
        self._lock = asyncio.Lock()
        self._expected = 0
        self._latest: Snapshot | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def present(self) -> set[int]:
        return {visitor.member.id for visitor in self.visitors}

    @property
    def is_listed(self) -> bool:
        """While it is unfinished and some member's, or is open for a rematch."""
        if self.visitors or self.stays_awake:
            return self.row.state != "abandoned"
        owners = [*(seat.member for seat in self.row.seats), None if self.damaged else self.row.opener]
        return self.row.state == "playing" and any(map(self.context.members.get, owners))

    def awaits(self, member: int) -> bool:
        seats = [self.row.seats[number] for number in self.row.awaited]
        return self.row.state == "playing" and any(seat.member == member and not seat.stand_in for seat in seats)

    def has_stand_in_for(self, member: int) -> bool:
        return self.row.state == "playing" and any(seat.member == member and seat.stand_in for seat in self.row.seats)

    def counts_against(self, member: int) -> bool:
        """For the limit on tables. Its opener answers for it until a member is playing there."""
        playing = [seat.member for seat in self.row.seats if seat.accepted and self.context.members.get(seat.member)]
        return self.row.state == "playing" and not self.damaged and member in (playing or [self.row.opener])

    def tell_all(self, text: str) -> None:
        for visitor in self.visitors:
            visitor.tell(text)

    async def store(self) -> None:
        self.context.on_listing_change()
        await self.context.database.store_table(self.row)

    def soon(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    # Waking and sleeping

    def saving(self, match: AnyMatch, file: SaveFile) -> Autosave:
        """A party's games are the host's own too, so they are listed on the start screen."""
        return Autosave(match, file, self.context.new_path, listed=self.context.is_party)

    def _load(self) -> Autosave:
        match, file = take_over(self.game, self.row.path)
        if mark_of(match.setup.seed) != self.row.mark or len(match.setup.players) != len(self.row.seats):
            file.close()
            raise Refusal("Its file now holds another game.")
        return self.saving(match, file)

    async def begin(self, autosave: Autosave) -> None:
        async with self._lock:
            await self._run(autosave)

    async def _run(self, autosave: Autosave) -> RunningGame:
        row, table = self.row, Table(autosave.match)
        table.stand_ins = {number: seat.stand_in for number, seat in enumerate(row.seats) if seat.stand_in}
        if table.match.setup.players != row.players:  # A kill came between the database's write and the save's.
            table.reseat(row.players)
        choose = partial(self.context.ask_bot, row.game, self.number, row.opener)
        self._latest, self.damaged = None, False
        self.running = running = RunningGame(
            table, autosave, choose, self._after_saving, lambda error: self.soon(self._fail(error))
        )
        await running.flush()
        return running

    @asynccontextmanager
    async def awake(self) -> AsyncIterator[RunningGame]:
        async with self._lock:
            if self.row.state == "abandoned":
                raise Refusal(f"The game at table {self.number} was abandoned.")
            running = self.running or await self._wake()
            try:
                yield running
                await running.flush()
            finally:
                self.soon(self._sleep_if_idle())

    @contextmanager
    def expecting(self) -> Iterator[None]:
        """Someone is on the way, so it does not go back to sleep meanwhile."""
        self._expected += 1
        try:
            yield
        finally:
            self._expected -= 1
            self.soon(self._sleep_if_idle())

    async def _wake(self) -> RunningGame:
        try:
            autosave = await asyncio.to_thread(self._load)
        except Exception as error:
            self.report(str(error) if isinstance(error, Refusal) else f"A fault of ours ({type(error).__name__}).")
            self.damaged = True
            self.context.on_listing_change()
            raise Refusal(f"The save of table {self.number} cannot be opened. The host has been told why.") from None
        return await self._run(autosave)

    async def catch_up(self) -> None:
        """After a kill: reads what the save holds, and lets the bots finish their turns."""
        with suppress(Refusal):
            async with self.awake():
                pass

    @property
    def _bots_must_play_on(self) -> bool:
        """To a member's turn, which would otherwise never come."""
        awaits_bot = any(self.row.seats[seat].player.bot or self.row.seats[seat].stand_in for seat in self.row.awaited)
        return awaits_bot and any(seat.member and not seat.stand_in for seat in self.row.seats)

    async def _sleep_if_idle(self) -> None:
        async with self._lock:
            needed = self.visitors or self._expected or self.stays_awake or self._bots_must_play_on
            if self.running and not needed and not self.running.autosave.trouble and (trouble := await self._sleep()):
                self.report(trouble)

    async def _sleep(self) -> str:
        if not (running := self.running):
            return ""
        self.running = None
        trouble = await running.close()
        self._announcer.cancel_reminder()
        self.row.save, self.row.awake = stored_path(running.autosave.path), self._bots_must_play_on
        await self.store()
        await self._record_result()
        self._latest = None
        return trouble

    async def close(self) -> str:
        """As the server stops. Returns why the game could not be saved, if it could not."""
        async with self._lock:
            self.visitors = []
            return await self._sleep()

    async def send_everyone_away(self, why: str) -> None:
        async with self._lock:
            for visitor in self.visitors[:]:
                lines = await talk.recent(self.context, visitor, LOBBY)
                if visitor.table == self.number:
                    visitor.table = None
                    visitor.send(Moved(None, "", lines, why))
            self.visitors = []
            if trouble := await self._sleep():
                self.report(trouble)

    async def _fail(self, error: Exception) -> None:
        self.report(f"The game was stopped by a fault of ours ({type(error).__name__}). It is saved.")
        await self.send_everyone_away(f"Table {self.number} was stopped by a fault of ours. The game is safe.")

    # What follows from each change

    async def _after_saving(self, now: Snapshot) -> None:
        """It runs before any screen hears of the change, so what was acknowledged is found again after a kill."""
        row, before, public = self.row, self._latest, now.public
        self._latest = now
        stored = row.save, row.state, row.awake
        if now.mark != row.mark and before:  # A rematch, which those who are away may decline.
            for seat in row.seats:
                seat.accepted = seat.member in self.present
        for mover in now.movers:
            row.seats[mover].accepted |= not row.seats[mover].stand_in
        row.save, row.mark, row.awake = stored_path(now.path), now.mark, True
        row.awaited, row.progress = public.deciders, "" if public.result else self.game.progress(public.view)
        if row.state != "abandoned":
            row.state = "over" if public.result else "playing"
        if public.result:
            row.proposal = None
        if (row.save, row.state, row.awake) != stored:
            await self._record_result()
            await self.store()
        await self.context.database.flush()
        self.context.on_listing_change()
        self._announcer.announce(before, now)
        if public.result and self.stays_awake and not before:
            self._announcer.report_result(public)
        if not self.visitors:
            self.soon(self._sleep_if_idle())

    async def _record_result(self) -> None:
        if self._latest and (result := self._latest.public.result):
            row, database = self.row, self.context.database
            game = FinishedGame(0, row.game, row.players, result, int(time.time()))
            await database.write(None, database.add_finished, self.number, game, row.save, row.mark)
