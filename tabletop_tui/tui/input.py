"""Keys and clicks on their way to a page: the queue that keeps them in order, and the guard against slips."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from textual import events
from textual.message import Message

from engine.game import Refusal

from .terminal.patches import PatchedApp

_ONLY_LOOK = {"up", "down", "left", "right", "page_up", "page_down", "home", "end", "help", "log", "back"}
_WHEEL: dict[type, str] = {events.MouseScrollUp: "up", events.MouseScrollDown: "down"}
_PAINTING_SECONDS = 0.04

_DOUBLE_SECONDS = 0.3
_STEADY_HAND = 2  # The cells that a mouse may stray between the halves of a double click.

# Any keyboard repeats within 1.1 s and then within 0.2 s, and a link may stall for 1 s. These leave a little room.
_PAUSE_SECONDS = 1.25
_REPEAT_SECONDS = 0.25

# Where people mean their quick presses, only a keyboard's usual settings count as a hold.
_USUAL_PAUSE_SECONDS = (0.2, 0.8)
_USUAL_REPEAT_SECONDS = 0.14
_FASTER_THAN_FINGERS = 0.115


class Press(NamedTuple):
    key: str = ""
    time: float = -inf
    gap: float = inf
    """The seconds since the key before, if that was the same key."""
    doubled: bool = False
    held: bool = False
    """Whether it may be a repeat, on any keyboard and link."""
    surely_held: bool = False
    """Whether it has the rhythm of a usual keyboard's repeats, which fingers do not."""
    since: float = inf
    """When the run of doubled presses began that it belongs to."""

    @property
    def again(self) -> bool:
        return self.gap < inf

    @property
    def after_usual_pause(self) -> bool:
        soonest, latest = _USUAL_PAUSE_SECONDS
        return soonest <= self.gap <= latest


class Deferred(NamedTuple):
    """An act that waits to see whether its key comes again within so many seconds."""

    act: Callable[[], object]
    seconds: float


class Guard:
    """Tells a press that was meant from a held key, a doubled Enter and the second half of a double click.

    It sees every key and click, and is asked before anything that cannot be taken back. A terminal reports no release,
    so a hold shows only in its rhythm: a press, a pause, and then a run of quick repeats.
    """

    def __init__(self) -> None:
        self.press = Press()
        """The one that is being handled. Between presses nothing is guarded."""
        self.deferred: Deferred | None = None
        self._last = Press()
        self._click = self._last, 0, 0

    def admits(self, event: events.Event, selects: bool, takes_quick_clicks: bool) -> bool:
        """Sees an event, and returns whether the page is to get it at all. `selects` is for a key such as Enter."""
        if isinstance(event, events.Key):
            self.see_key(event.key, event.time, may_double=selects or event.key == "ctrl+c")
            return not (self.press.surely_held and selects)
        if isinstance(event, events.MouseDown | events.MouseUp):
            self.see_mouse(event)
            # The first half of a double click may have put something else under the mouse.
            return takes_quick_clicks or not self.press.doubled
        return True

    def see_key(self, key: str, time: float, may_double: bool) -> None:
        last = self._last
        gap = time - last.time if key == last.key else inf
        repeats = gap <= _REPEAT_SECONDS and last.gap <= _PAUSE_SECONDS
        after_a_stall = gap <= _PAUSE_SECONDS and last.held and last.gap <= _REPEAT_SECONDS
        if last.surely_held:
            surely_held = gap < min(_USUAL_PAUSE_SECONDS)
        else:
            surely_held = last.after_usual_pause and gap <= _USUAL_REPEAT_SECONDS
        doubled = may_double and gap < _DOUBLE_SECONDS
        since = min(last.since, last.time) if doubled else inf
        self.press = self._last = Press(key, time, gap, doubled, repeats or after_a_stall, surely_held, since)

    def see_mouse(self, event: events.MouseDown | events.MouseUp) -> None:
        click, x, y = self._click
        if isinstance(event, events.MouseDown):
            near = abs(event.x - x) <= _STEADY_HAND and abs(event.y - y) < _STEADY_HAND
            click = Press("click", event.time, doubled=near and event.time - click.time < _DOUBLE_SECONDS)
            self._click = click, event.x, event.y
        self.press = click

    def protect(self, act: Callable[[], object], quick: bool = False) -> None:
        """Does it now, in a moment or never. `quick` is for an act that people repeat with quick presses."""
        press = self.press
        if quick:
            self._protect_quick(act)
        elif press.doubled or (press.held and press.gap <= _REPEAT_SECONDS):
            return
        elif press.held:
            self.deferred = Deferred(_ask_again, _REPEAT_SECONDS)
        elif press.gap <= _PAUSE_SECONDS:
            self.deferred = Deferred(act, _REPEAT_SECONDS)
        else:
            act()

    def _protect_quick(self, act: Callable[[], object]) -> None:
        if self.press.surely_held:
            return
        self._last = self._last._replace(held=False)  # A pause after presses that were meant is no stall.
        if self.press.after_usual_pause:
            self.deferred = Deferred(act, _FASTER_THAN_FINGERS)
        else:
            act()

    def confirm(self, following: events.Key | None) -> Callable[[], object] | None:
        """The deferred act, unless the key that followed shows that this one is held."""
        press, deferred, self.deferred = self.press, self.deferred, None
        if not deferred or (
            following and following.key == press.key and following.time - press.time <= deferred.seconds
        ):
            return None
        # The press was meant, so the next one starts afresh, and the act is not deferred twice.
        self.press = press._replace(gap=inf, held=False)
        self._last = self._last._replace(gap=inf)
        return deferred.act


def _ask_again() -> None:
    """A lone press soon after a hold may be its last repeat, which a stalled link has brought late."""
    raise Refusal("That key was still being held down. Press it again.")


def _tidied(event: events.Event) -> events.Event | None:
    """Caps Lock changes nothing, a line feed is Enter, the wheel is two arrows, and one button clicks."""
    if isinstance(event, events.Key):
        lower = event.key.lower() if len(event.key) == 1 else event.key
        event.key = "enter" if lower == "ctrl+j" else lower
    elif type(event) in _WHEEL:
        return events.Key(_WHEEL[type(event)], None)
    elif isinstance(event, events.MouseDown | events.MouseUp) and event.button != 1:
        return None
    return event


class InputQueue:
    """Holds keys and clicks, so that the app can take each after the one before has had its whole effect.

    Textual passes a key on at once, so one that is typed ahead could reach a menu that the key before is closing.
    """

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
        if tidied := _tidied(event):
            self._events.append(tidied)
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
