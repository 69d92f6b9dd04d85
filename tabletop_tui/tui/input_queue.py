"""Holds keys and clicks, so that the app can take each after the one before has had its whole effect.

Textual passes a key on at once, so one that is typed ahead could reach a menu that the key before is closing.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from textual import events
from textual.message import Message

from .terminal.patches import PatchedApp

_ONLY_LOOK = {"up", "down", "left", "right", "page_up", "page_down", "home", "end", "help", "log", "back"}
_PAINTING_SECONDS = 0.04


class InputQueue:
    def __init__(self, app: PatchedApp[Any], action_of: Callable[[events.Event], str | None]) -> None:
        self._app, self._action_of = app, action_of
        self._events: deque[events.Event] = deque()
        self._changed = asyncio.Event()
        self._handling = False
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
        actions = [self._action_of(event) for event in self._events if not isinstance(event, events.MouseMove)]
        return "menu" in actions or _ONLY_LOOK.issuperset(actions)

    def _following_key(self) -> events.Key | None:
        return next((event for event in self._events if isinstance(event, events.Key)), None)

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def settle(self) -> None:
        """Waits until every message has been handled."""
        while self._app.unsettled:
            await asyncio.sleep(0)

    async def key_within(self, seconds: float, since: float) -> events.Key | None:
        """The next key, which stays in the queue. It is waited for until so long after that time."""
        waited = Message().time - since  # By the clock that stamps the keys.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until(self._following_key), seconds - waited)
        return self._following_key()

    async def each(self) -> AsyncIterator[events.Event]:
        while True:
            await self._until(self._ready)
            self._handling = True
            await self.settle()
            yield self._events.popleft()
            self._painted_by = monotonic() + _PAINTING_SECONDS
            self._handling = False
