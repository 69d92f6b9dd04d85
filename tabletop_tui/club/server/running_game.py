"""A game that is in memory, with its screens and its bots. No screen hears of a move before the disk has it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.game import Refusal
from tabletop_tui.session.seat import CLOSED
from tabletop_tui.session.table import BotQuestion, Table
from tabletop_tui.storage.autosave import Autosave

from .. import limits
from ..messages import SeatCall, Updates, raw
from .rows import TableRow, mark_of, stored_path
from .visitor import Visitor

CHANGES = ("submit", "undo", "redo", "rematch")
_NOT_SAVED = "The host could not save the game."  # The real trouble names a file of the host's.


class Snapshot:
    """A game as it was handed to the disk. The game itself may move on while that is written."""

    def __init__(self, table: Table, path: Path) -> None:
        match, game, stand_ins = table.match, table.game, table.match.absences.stand_ins
        self.public, self.mark = table.public(), mark_of(match.setup.seed)
        self.moves, self.turn = len(match.steps), game.turn(match.state)
        self._game, self._path = game, path
        self._voting = any(game.no_vote in match.moves(seat) for seat in match.deciders)
        self._stood_in, self._forfeits = set(stand_ins), dict(match.absences.forfeits)
        by_bots = {at for moves in stand_ins.values() for at in moves}
        own_steps = (step for at, step in enumerate(match.steps) if at not in by_bots)
        # To turn down a proposal is not yet to play.
        self._moved = {step.seat for step in own_steps if step.move != game.no_vote}

    def copy_to(self, row: TableRow) -> None:
        public = self.public
        row.save, row.mark, row.awake = stored_path(self._path), self.mark, True
        row.awaited, row.voting, row.options = public.deciders, self._voting, public.options
        row.progress = "" if public.result else self._game.progress(public.view)
        for number, seat in enumerate(row.seats):
            # Release 1.1 did not mark a stand-in's moves in the save.
            seat.moved |= number in self._moved and not seat.stand_in
            seat.accepted |= seat.moved
            seat.stood_in, seat.forfeit = number in self._stood_in, self._forfeits.get(number)


class RunningGame:
    """It drives a table from the event loop. Whoever else changes the table calls `flush` afterward."""

    def __init__(
        self,
        table: Table,
        autosave: Autosave,
        choose: Callable[[BotQuestion], Awaitable[tuple[Any, float]]],
        before_rematch: Callable[[str], Awaitable[None]],
        on_saved: Callable[[Snapshot], Awaitable[None]],
        on_fault: Callable[[Exception], object],
    ) -> None:
        """`before_rematch` is given the new game's mark before that game has a file."""
        self.table, self.autosave, self._before_rematch = table, autosave, before_rematch
        self._choose, self._on_saved, self._on_fault = choose, on_saved, on_fault
        self._flushing = asyncio.Lock()
        self._player_here, self._to_show, self._to_move = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._closed = False
        loop = asyncio.get_running_loop()
        autosave.on_change = lambda: loop.call_soon_threadsafe(self._tell_of_the_save)
        self._showing = asyncio.create_task(self._whenever(self._to_show, self._show_changes))
        self._bots = asyncio.create_task(self._whenever(self._to_move, self._move_bots))

    def _tell_of_the_save(self) -> None:
        self.table.publish()
        self._to_show.set()

    async def _whenever(self, event: asyncio.Event, work: Callable[[], Awaitable[None]]) -> None:
        try:
            while await event.wait():
                event.clear()
                await work()
        except Exception as error:
            self._on_fault(error)

    async def _show_changes(self) -> None:
        await self.flush()
        if not self._player_here.is_set():
            await asyncio.sleep(limits.WATCHING_SECONDS)

    async def _move_bots(self) -> None:
        while question := self.table.bot_question():
            move, seconds = await self._choose(question)
            self.table.bot_answer(question, move)
            self._to_show.set()
            if not self._player_here.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._player_here.wait(), seconds * limits.BOT_REST)
            if self._player_here.is_set():
                await self.flush()
        await self.flush()

    async def flush(self) -> None:
        """Returns once every change so far is on the disk, and has been sent."""
        async with self._flushing:
            if self.table.match is not self.autosave.match:
                await self._before_rematch(mark_of(self.table.match.setup.seed))
            table, match = self.table, self.table.match
            if self._closed or not table.changed:
                return
            self._to_move.set()
            self.autosave.save(match)
            updates, places = table.take_updates(), dict(table.places)
            snapshot = Snapshot(table, self.autosave.path)
            await asyncio.to_thread(self.autosave.wait)
            trouble = self.autosave.trouble
            snapshot.public = replace(snapshot.public, trouble=trouble)
            await self._on_saved(snapshot)
            for visitor, waiting in updates.items():
                if table.places.get(visitor) is places[visitor]:  # It may have left meanwhile.
                    visitor.send(Updates([raw(replace(each, trouble=trouble and _NOT_SAVED)) for each in waiting]))

    def sit(self, visitor: Visitor, seat: int | None) -> None:
        self.table.join(visitor, () if seat is None else (seat,))
        if seat is not None:
            self._player_here.set()

    def get_up(self, visitor: Visitor) -> None:
        self.table.leave(visitor)
        if not any(place.seats for place in self.table.places.values()):
            self._player_here.clear()

    async def call(self, visitor: Visitor, call: SeatCall) -> object:
        if call.method == "rematch":
            await self.flush()  # So that the finished game is on record.
        if visitor not in self.table.places:
            raise Refusal(CLOSED)
        try:
            answer = self._ask(visitor, call)
        except Refusal:
            raise
        except Exception as error:
            self._on_fault(error)
            raise Refusal(CLOSED) from None
        await self.flush()
        return answer

    def _ask(self, visitor: Visitor, call: SeatCall) -> object:
        request = getattr(self.table, call.method)
        if call.method not in ("submit", "why_not"):
            return request(visitor)
        try:
            move = msgspec.msgpack.decode(call.argument, type=self.table.game.move_type)
        except msgspec.DecodeError:
            raise Refusal("That is not a move in this game.") from None
        return request(visitor, move)

    async def close(self) -> str:
        """Returns why the game could not be saved, if it could not."""
        self.table.places.clear()
        self._bots.cancel()
        self.table.publish()
        with suppress(Exception):  # The fault for which it is being closed may come again.
            await self.flush()
        self._closed = True
        self._showing.cancel()
        return await asyncio.to_thread(self.autosave.close, self.table.match)
