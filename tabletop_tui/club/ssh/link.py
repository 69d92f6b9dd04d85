"""The host's end of the socket to one guest's screen: its seat's updates go out, and its requests come in."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from engine.game import Refusal
from tabletop_tui.session.seat import Seat
from tabletop_tui.session.table import Table

from . import limits, wire
from .invitations import Place

T = TypeVar("T")

_LONGEST_REQUEST = 64 * limits.KIB
_CHANGES = ("submit", "undo", "redo", "rematch")
_NOT_SAVED = "The host could not save the game."


class Link:
    def __init__(self, table: Table, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.fault = ""
        """How the screen crashed, if it did."""
        self._table = table
        self._reader, self._writer = reader, writer
        self._loop = asyncio.get_running_loop()
        self._seat: Seat | None = None
        self._moves = limits.Allowance(limits.MOVES)
        # The table may wait for its lock or the disk. On a thread of this guest's own, nobody else waits too.
        self._thread = ThreadPoolExecutor(1, "guest")

    async def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        return await self._loop.run_in_executor(self._thread, function, *arguments)

    async def receive(self) -> wire.Ready | wire.Request | None:
        """None once the screen has gone, or makes no sense."""
        with suppress(EOFError, OSError, msgspec.DecodeError):
            (length,) = wire.LENGTH.unpack(await self._reader.readexactly(wire.LENGTH.size))
            if length <= _LONGEST_REQUEST:
                body = await self._reader.readexactly(length)
                message: wire.FromScreen = msgspec.msgpack.decode(body, type=wire.FromScreen)
                if not isinstance(message, wire.Fault):
                    return message
                self.fault = message.where
        return None

    async def sit(self, place: Place) -> None:
        def join() -> Seat:
            with self._table.lock:
                self._seat = seat = self._table.join(place)
                seat.wake = lambda: self._loop.call_soon_threadsafe(self._pass_on, seat)
                for number in self._table.stand_ins.keys() & set(place):
                    self._table.stand_in(number, None)
            return seat

        self._pass_on(await self._call(join))

    async def serve(self) -> None:
        while isinstance(request := await self.receive(), wire.Request) and (seat := self._seat):
            if request.ask in _CHANGES and (delay := self._moves.spend(1)):
                await asyncio.sleep(delay)
            if self._writer.is_closing():
                return
            answer = await self._call(self._answer, seat, request)
            self._pass_on(seat)
            self._send(answer)

    def _answer(self, seat: Seat, request: wire.Request) -> wire.Answer | wire.Refused:
        try:
            arguments: list[Any] = [True] if request.ask == "hint" else []
            if request.ask in ("submit", "why_not"):
                arguments = [msgspec.msgpack.decode(request.move, type=seat.game.move_type)]
            return wire.Answer(wire.raw(getattr(seat, request.ask)(*arguments)))
        except msgspec.DecodeError:
            return wire.Refused("That is not a move in this game.")
        except Refusal as refusal:
            return wire.Refused(str(refusal))

    def _pass_on(self, seat: Seat) -> None:
        while seat.behind:
            try:
                update = seat.take()
            except Exception:
                return  # A bot's fault. The host's own seat gets it too, and closes the table.
            # The host's own seat is not a spectator, and the real trouble names a file of the host's.
            self._send(wire.News(replace(update, watchers=update.watchers - 1, trouble=update.trouble and _NOT_SAVED)))

    def _send(self, message: msgspec.Struct) -> None:
        if self._writer.transport.get_write_buffer_size() > limits.UNREAD_UPDATES:
            self.fault = "it stopped reading"
            self.cut()
        if not self._writer.is_closing():
            self._writer.write(wire.framed(message))

    def cut(self) -> None:
        """No further request is obeyed."""
        self._writer.transport.abort()

    async def close(self) -> None:
        self.cut()
        if self._seat:
            await self._call(self._seat.leave)
        self._thread.shutdown(wait=False)
