"""Tells a press that was meant from a held key, a doubled Enter and the second half of a double click."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events

DOUBLE_SECONDS = 0.3
# A held key first repeats after 0.25 to 0.7 s, and then at least every 0.1 s. These leave room for an uneven link.
FIRST_REPEAT_SECONDS = (0.2, 0.8)
REPEAT_SECONDS = 0.14
_QUICK_REPEAT_SECONDS = 0.115  # Less room, where quick presses are meant.
_STEADY_HAND = 2  # The cells that a mouse may stray between the halves of a double click.


class Press(NamedTuple):
    key: str = ""
    time: float = float("-inf")
    again: bool = False
    """Whether the key before was the same one, however long ago."""
    doubled: bool = False
    held: bool = False
    doubtful: bool = False
    """Whether it came when a held key's first repeat would. Only a third press can tell."""
    since: float = float("inf")
    """When the run of doubled presses began that it belongs to."""


class Guard:
    """Sees every key and click, and is asked before anything that cannot be taken back."""

    def __init__(self) -> None:
        self.press = Press()
        """The one that is being handled. Between presses nothing is guarded."""
        self.deferred: Callable[[], object] | None = None
        """An act that waits to see whether a third press follows."""
        self._last = Press()
        self._quick = False
        self._click = self._last, 0, 0

    def see_key(self, key: str, time: float, may_double: bool) -> None:
        last, gap = self._last, time - self._last.time
        again = key == last.key
        soonest, latest = FIRST_REPEAT_SECONDS
        held = again and (gap < soonest if last.held else last.doubtful and gap <= REPEAT_SECONDS)
        doubled = again and may_double and gap < DOUBLE_SECONDS
        since = min(last.since, last.time) if doubled else float("inf")
        self.press = self._last = Press(key, time, again, doubled, held, again and soonest <= gap <= latest, since)

    def see_mouse(self, event: events.MouseDown | events.MouseUp) -> None:
        click, x, y = self._click
        if isinstance(event, events.MouseDown):
            near = abs(event.x - x) <= _STEADY_HAND and abs(event.y - y) < _STEADY_HAND
            click = Press("click", event.time, doubled=near and event.time - click.time < DOUBLE_SECONDS)
            self._click = click, event.x, event.y
        self.press = click

    def protect(self, act: Callable[[], object], quick: bool = False) -> None:
        """Does it now, in a moment or never. `quick` is for an act that people repeat with quick Enters."""
        press = self.press
        if press.held or (press.doubled and not quick):
            return
        if press.doubtful:
            self.deferred, self._quick = act, quick
        else:
            act()

    def confirm(self, following: events.Key | None) -> Callable[[], object] | None:
        """The deferred act, unless the key that followed shows that this one is held."""
        press, act, self.deferred = self.press, self.deferred, None
        self.press = press._replace(doubtful=False)
        slowest = _QUICK_REPEAT_SECONDS if self._quick else REPEAT_SECONDS
        if following and following.key == press.key and following.time - press.time <= slowest:
            return None
        self._last = self._last._replace(doubtful=False)
        return act
