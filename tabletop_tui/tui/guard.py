"""Tells a press that was meant from a held key, a doubled Enter and the second half of a double click.

A terminal reports no release, so a hold shows only in its rhythm: a press, a pause, and then a run of quick repeats.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from textual import events

from engine.game import Refusal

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
    """Sees every key and click, and is asked before anything that cannot be taken back."""

    def __init__(self) -> None:
        self.press = Press()
        """The one that is being handled. Between presses nothing is guarded."""
        self.deferred: Deferred | None = None
        self._last = Press()
        self._click = self._last, 0, 0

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
