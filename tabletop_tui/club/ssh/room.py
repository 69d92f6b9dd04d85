"""Who is at the hosted table. A seat has one guest, and the newer takes it over."""

import asyncio
import gc
from collections import defaultdict
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from engine.words import quoted
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.table import Table

from .invitations import Place

if TYPE_CHECKING:
    from .guest import Guest


class Room:
    def __init__(self, plugin: Plugin, table: Table, say: Callable[[str], object]) -> None:
        self.plugin, self.table, self.say = plugin, table, say
        self.secret_moves = plugin.voice().secret_moves
        self.turnstiles: defaultdict[Place, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.seated: list[Guest] = []
        self._visits: dict[Guest, asyncio.Task[None]] = {}

    def name(self, place: Place) -> str:
        return self.table.match.setup.names[place[0]] if place else "A spectator"

    def attend(self, guest: "Guest", visit: Coroutine[Any, Any, None]) -> None:
        self._visits[guest] = asyncio.create_task(visit)
        self._visits[guest].add_done_callback(lambda _: self._forget(guest))

    def _forget(self, guest: "Guest") -> None:
        visit = self._visits.pop(guest)
        gc.collect()  # A connection leaves cycles, which would otherwise pile up for megabytes.
        if not visit.cancelled() and (error := visit.exception()):
            self.say(f"{self.name(guest.place)} was dropped by a fault of ours ({type(error).__name__}).")

    def seat(self, guest: "Guest") -> None:
        older = [other for other in self.seated if guest.place and other.place == guest.place]
        for other in older:
            self.seated.remove(other)
            other.dismiss("A newer connection has taken this seat over.")
        self.seated.append(guest)
        self.say(f"{self.name(guest.place)} {'has reconnected' if older else 'is here'}, from {guest.peer}.")

    def unseat(self, guest: "Guest", fault: str) -> None:
        reason = f"the screen failed: {quoted(fault, 300)[1:-1]}" if fault else guest.reason
        if guest in self.seated:
            self.seated.remove(guest)
        elif not fault:
            return
        self.say(f"{self.name(guest.place)} has left{f' ({reason})' if reason else ''}.")

    async def close(self) -> None:
        self.seated.clear()
        while self._visits:
            for guest in self._visits:
                guest.dismiss("The host has closed the table. The same command works when it is resumed.")
            await asyncio.wait(self._visits.values())
