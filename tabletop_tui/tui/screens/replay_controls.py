"""What a game's page adds for a replay: its keys, its timeline and playing by itself."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from textual.timer import Timer

from tabletop_tui.session.replay import Replay
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.timeline import Progress, Timeline

from .playback import Playback

_BETWEEN_MOVES = 0.6
_DURING_A_MOVE = 0.1


class ReplayPage(Protocol):
    playback: Playback

    @property
    def is_active(self) -> bool: ...
    def request(self, request: Callable[[], object]) -> None: ...
    def later(self, seconds: float, callback: Callable[[], None]) -> Timer: ...


class ReplayControls:
    def __init__(self, replay: Replay, page: ReplayPage, pace: Callable[[], float]) -> None:
        self.timeline = Timeline()
        self._replay, self._page, self._pace = replay, page, pace
        self._timer: Timer | None = None
        self._steps: dict[str, Callable[[], None]] = {
            "right": partial(replay.step, 1),
            "left": partial(replay.step, -1),
            "down": partial(replay.turn, 1),
            "up": partial(replay.turn, -1),
            "home": partial(replay.go_to, 0),
            "end": partial(replay.go_to, replay.length),
        }

    def key(self, action: str) -> None:
        if action in self._steps:
            self._page.request(self._steps[action])

    def go_to(self, move: int) -> None:
        self.pause()
        self._page.request(partial(self._replay.go_to, move, animated=False))

    def play(self) -> None:
        """From here, or from the start if this is the end."""
        if self._replay.at == self._replay.length:
            self.go_to(0)
        self.pause()
        self._timer = self._page.later(_DURING_A_MOVE, self._tick)

    def pause(self) -> bool:
        """Returns whether it was playing."""
        timer, self._timer = self._timer, None
        if timer:
            timer.stop()
        return bool(timer)

    def _tick(self) -> None:
        replay, page = self._replay, self._page
        if not self._timer or replay.at == replay.length or not page.is_active:
            self._timer = None
        elif page.playback.busy:
            self._timer = page.later(_DURING_A_MOVE, self._tick)
        else:
            page.request(self._steps["right"])
            self._timer = page.later(_BETWEEN_MOVES * (self._pace() or 1), self._tick)

    def progress(self) -> Progress:
        return Progress(self._replay.at, self._replay.length, self._replay.turn_starts)

    def key_hints(self) -> Sequence[KeyHint]:
        if self._timer:
            return [("Any key", "pause")]
        hint = [("hint", "hint")] if self._replay.game.hint else []
        return [("sideways", "move"), ("up or down", "turn"), ("redo", "run"), *hint, ("back", "close")]
