"""A game that is in memory, with its screens and its bots. No screen hears of a move before the disk has it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from engine import record
from engine.game import Refusal
from tabletop_tui.session.bots import BotQuestion
from tabletop_tui.session.seat import CLOSED, AnyUpdate, Seat
from tabletop_tui.session.table import Table

from .. import limits
from ..messages import News, SeatCall, raw
from .rows import mark_of
from .visitor import Visitor

CHANGES = ("submit", "undo", "redo", "rematch")
_NOT_SAVED = "The host could not save the game."  # The real trouble names a file of the host's.


class Snapshot(NamedTuple):
    public: AnyUpdate
    path: Path
    mark: str
    moves: int
    movers: set[int]


class RunningGame:
    """It is used on the event loop alone, and its table never waits for the disk."""

    def __init__(
        self,
        table: Table,
        choose: Callable[[BotQuestion], Awaitable[tuple[Any, float]]],
        on_saved: Callable[[Snapshot], Awaitable[None]],
        on_fault: Callable[[Exception], object],
    ) -> None:
        assert table.autosave
        self.table, self.autosave = table, table.autosave
        self._choose, self._on_saved, self._on_fault = choose, on_saved, on_fault
        self._seats: dict[Visitor, Seat] = {}
        self._flushing = asyncio.Lock()
        self._player_here = asyncio.Event()
        self._closed = self._behind = self._unsaved = False
        changed, bots_asked, loop = asyncio.Event(), asyncio.Event(), asyncio.get_running_loop()

        def note_change() -> None:
            self._behind = True
            if not self._closed:  # The saver's thread may outlast the loop.
                loop.call_soon_threadsafe(changed.set)
                loop.call_soon_threadsafe(bots_asked.set)

        table.listeners.append(note_change)
        self._showing = asyncio.create_task(self._whenever(changed, self._show_changes))
        self._bots = asyncio.create_task(self._whenever(bots_asked, self._move_bots))
        note_change()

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
            self.table.bot_answer(question, move, save=False)
            self._unsaved = True
            if not self._player_here.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._player_here.wait(), seconds * limits.BOT_REST)
            if self._player_here.is_set():
                await self.flush()
        await self.flush()

    async def flush(self) -> None:
        """Returns once every change so far is on the disk, and has been sent."""
        async with self._flushing:
            if self._closed or not self._behind:
                return
            self._behind = False
            table, match = self.table, self.table.match
            if self._unsaved:
                self._unsaved = False
                self.autosave.save(record.dump(match))
            updates = [(visitor, seat, _waiting(seat)) for visitor, seat in self._seats.items()]
            movers = {step.seat for step in match.steps}
            snapshot = Snapshot(table.public(), self.autosave.path, mark_of(match.setup.seed), len(match.steps), movers)
            await asyncio.to_thread(self.autosave.wait)
            trouble = self.autosave.trouble
            await self._on_saved(snapshot._replace(public=replace(snapshot.public, trouble=trouble)))
            for visitor, seat, waiting in updates:
                if waiting and self._seats.get(visitor) is seat:
                    visitor.send(News([raw(replace(each, trouble=trouble and _NOT_SAVED)) for each in waiting]))

    def sit(self, visitor: Visitor, seat: int | None) -> None:
        self._seats[visitor] = self.table.join(() if seat is None else (seat,))
        if seat is not None:
            self._player_here.set()

    def get_up(self, visitor: Visitor) -> None:
        if seat := self._seats.pop(visitor, None):
            seat.leave()
        if not any(self.table.seating.screens.values()):
            self._player_here.clear()

    async def call(self, visitor: Visitor, call: SeatCall) -> object:
        if call.method == "rematch":
            await self.flush()  # So that the finished game is on record.
        if not (seat := self._seats.get(visitor)):
            raise Refusal(CLOSED)
        arguments: list[Any] = [True] if call.method == "hint" else []
        try:
            if call.method in ("submit", "why_not"):
                arguments = [msgspec.msgpack.decode(call.argument, type=seat.game.move_type)]
        except msgspec.DecodeError:
            raise Refusal("That is not a move in this game.") from None
        if call.method == "hint" and seat.game.hint and self._decides(seat):
            raise Refusal("A screen works out its own hints.")  # Here they would take everyone's time.
        try:
            answer = getattr(seat, call.method)(*arguments)
        except Refusal:
            raise
        except Exception as error:
            self._on_fault(error)
            raise Refusal(CLOSED) from None
        await self.flush()
        return answer

    def _decides(self, seat: Seat) -> bool:
        return bool(set(self.table.seating.screens[seat]) & set(self.table.match.deciders))

    async def close(self) -> str:
        """Returns why the game could not be saved, if it could not."""
        self._seats.clear()
        self._bots.cancel()
        self._behind = True
        with suppress(Exception):  # The fault for which it is being closed may come again.
            await self.flush()
        self._closed = True
        self._showing.cancel()
        return await asyncio.to_thread(self.table.close)


def _waiting(seat: Seat) -> list[AnyUpdate]:
    updates = []
    while seat.behind:
        updates.append(seat.take())
    return updates
