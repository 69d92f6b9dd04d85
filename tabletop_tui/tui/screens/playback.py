"""Plays a seat's updates back at a pace that can be followed, or skipped. The rules never wait for it."""

from collections.abc import Callable

from textual.timer import Timer

from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.tui.widgets.game_table import Animation

_READING_SECONDS = 0.55  # After each step of a bot's turn.


class Playback:
    def __init__(
        self,
        seat: Seat,
        arrived: Callable[[AnyUpdate, AnyUpdate], None],
        animate: Callable[[AnyUpdate, AnyUpdate], Animation],
        later: Callable[[float, Callable[[], None]], Timer],
        pace: Callable[[], float],
    ) -> None:
        """`arrived` and `animate` are given each update, after the one before it."""
        self._seat, self._arrived, self._animate, self._later, self._pace = seat, arrived, animate, later, pace
        self._frames: Animation | None = None
        self._timer: Timer | None = None
        self._hurried = False

    @property
    def busy(self) -> bool:
        return self._frames is not None

    @property
    def waiting(self) -> bool:
        """Whether the frame in view lasts until `resume`."""
        return self.busy and not self._timer

    def advance(self) -> None:
        """Takes updates until one has something to play."""
        seat = self._seat
        while seat.behind and not self.busy:
            before, now = seat.now, seat.take()
            self._arrived(before, now)
            if now.mover is not None and not self._hurried:
                frames = self._frames_of(before, now)
                self.play(frames if self._pace() else (seconds for seconds in frames if seconds is None))
            self._hurried = self._hurried and (now.bots_to_move or seat.behind)

    def play(self, frames: Animation) -> None:
        self.stop()
        self._frames = frames
        self._next_frame()

    def _frames_of(self, before: AnyUpdate, now: AnyUpdate) -> Animation:
        yield from self._animate(before, now)
        by_a_bot = now.mover is not None and now.players[now.mover].bot
        # Where several decide at once, one bot's choice is nothing to read.
        if by_a_bot and now.bots_to_move and before.deciders == (now.mover,):
            yield _READING_SECONDS

    def _next_frame(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None
        for seconds in self._frames or ():
            if seconds is not None:
                self._timer = self._later(max(0.01, seconds * (self._pace() or 1)), self.resume)
            return
        self._frames = None

    def resume(self) -> None:
        """Goes on to the next frame."""
        self._next_frame()
        self.advance()

    def stop(self) -> None:
        """Runs the current animation to its end at once."""
        if self._timer:
            self._timer.stop()
        for _ in self._frames or ():
            pass
        self._frames = self._timer = None

    def skip(self) -> None:
        """Ends the animation, and passes over what is queued and the rest of the bots' turns."""
        self.stop()
        self._hurried = self._seat.behind or (self._seat.now.bots_to_move and bool(self._seat.now.mine))
        self.advance()
