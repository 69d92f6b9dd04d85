"""Hands the app its keys and clicks one at a time, each past the guard and after the last has had its whole effect.

Textual passes a key on at once, so one that is typed ahead could reach a menu that the key before is closing.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from time import monotonic
from typing import Protocol

from textual import events
from textual.message import Message

from .guard import Guard, Press

_LOOKING = {"up", "down", "left", "right", "page_up", "page_down", "home", "end", "help", "log", "back"}
_PAINTING_SECONDS = 0.04


class Receiver(Protocol):
    @property
    def unsettled(self) -> bool: ...
    @property
    def takes_quick_clicks(self) -> bool: ...
    def action_of(self, event: events.Event) -> str | None: ...
    async def deliver(self, event: events.Event) -> None: ...
    def carry_out(self, act: Callable[[], object]) -> None: ...
    def redraw(self) -> None: ...
    def batch_update(self) -> AbstractContextManager[None]: ...


class InputQueue:
    def __init__(self, app: Receiver, guard: Guard) -> None:
        self._app, self._guard = app, guard
        self._events: deque[events.Event] = deque()
        self._changed = asyncio.Event()
        self._handling = False
        self.will_redraw = False
        """Whether the key that is being handled has its redrawing still to come."""
        self._painted_by = 0.0
        self._awaited: list[float] = []
        """For each request that is under way, when it stops holding back the keys that only look."""

    @property
    def idle(self) -> bool:
        return not (self._events or self._handling or self._awaited)

    def busy(self) -> bool:
        """Whether a key is being handled, or its answer may still be being painted. Any thread may ask."""
        return bool(self._events) or self._handling or monotonic() < self._painted_by

    def put(self, event: events.Event) -> None:
        if self._events and type(event) is type(self._events[-1]) is events.MouseMove:
            self._events.pop()
        self._events.append(event)
        self._changed.set()

    def await_answer(self, patience: float) -> Callable[[], None]:
        """A key could depend on the answer, and so keeps its place until the function that is returned is called."""
        loop = asyncio.get_running_loop()
        self._awaited.append(until := loop.time() + patience)
        timer = loop.call_at(until + 0.001, self._changed.set)

        def answered() -> None:
            timer.cancel()
            self._awaited.remove(until)
            self._changed.set()

        return answered

    def _ready(self) -> bool:
        if not (self._awaited and self._events):
            return bool(self._events)
        if asyncio.get_running_loop().time() < max(self._awaited):
            return False
        actions = [self._app.action_of(event) for event in self._events if not isinstance(event, events.MouseMove)]
        return "menu" in actions or _LOOKING.issuperset(actions)

    def _following_key(self) -> events.Key | None:
        return next((event for event in self._events if isinstance(event, events.Key)), None)

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def settle(self) -> None:
        while self._app.unsettled:
            await asyncio.sleep(0)

    def _admit(self, event: events.Event) -> bool:
        guard = self._guard
        if isinstance(event, events.Key):
            selects = self._app.action_of(event) == "select"
            guard.see_key(event.key, event.time, selects or event.key == "ctrl+c")
            return not (guard.press.surely_held and selects)
        if isinstance(event, events.MouseDown | events.MouseUp):
            guard.see_mouse(event)
            # The first half may have put something else under the mouse.
            return not guard.press.doubled or self._app.takes_quick_clicks
        return True

    async def _handle(self, event: events.Event) -> None:
        app, guard = self._app, self._guard
        self.will_redraw = True
        await app.deliver(event)
        await self.settle()
        if guard.deferred:
            waited = Message().time - guard.press.time  # By the clock that stamps the keys.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._until(self._following_key), guard.deferred.seconds - waited)
            if act := guard.confirm(self._following_key()):
                app.carry_out(act)
                await self.settle()
        self.will_redraw = False
        app.redraw()
        await self.settle()

    async def run(self) -> None:
        while True:
            await self._until(self._ready)
            self._handling = True
            await self.settle()
            if self._admit(event := self._events.popleft()):
                with self._app.batch_update():
                    await self._handle(event)
            self._painted_by = monotonic() + _PAINTING_SECONDS
            self._guard.press, self._handling = Press(), False
