"""A replay with the game's review beside it."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Sequence
from time import monotonic, sleep
from typing import Any, Self

from engine.game import Refusal, pause
from engine.review import Review, Turn
from tabletop_tui.storage.waiting import start_daemon

from .game_info import GameInfo
from .replay import Replay
from .seat import Seat

_WAKE_SECONDS = 0.2
_PAUSE_SECONDS = 0.02


class Reviewed(Replay):
    """It opens on the result. It needs only the save's bytes, so a guest with no files can review too."""

    def __init__(self, info: GameInfo, data: bytes, readers: Collection[str] = ()) -> None:
        """`readers` are the names of the players at this screen, where others played from elsewhere."""
        assert info.review
        self._later = info.review(data)
        self.review: Review = next(self._later)
        """So far. At first it has every chance to win, and no verdicts."""
        self._own_seats = [seat for seat, name in enumerate(self.review.names) if name in readers]
        self.from_results = False
        """Whether closing it leads back to the results of a game that was just played."""
        self._judging = self._left = False
        super().__init__(info.game, data, at_the_end=True)

    @classmethod
    def of(cls, info: GameInfo, seat: Seat) -> Self:
        """Of the game that a seat has just played, watched or replayed."""
        if not (seat.now.result or (isinstance(seat, Replay) and seat.finished)):
            raise Refusal("Only a finished game can be reviewed.")
        reviewed = cls(info, seat.record(), [seat.now.names[mine] for mine in seat.now.mine])
        reviewed.from_results = not isinstance(seat, Replay)
        return reviewed

    def judge(self) -> None:
        """Judges the turns, which takes seconds, and calls `wake` now and then. Leaving the seat ends it."""
        due = 0.0
        for review in self._later:
            if self._left:
                return
            self.review = review
            if review.done or monotonic() >= due:
                due = monotonic() + _WAKE_SECONDS
                self.wake()

    def judge_meanwhile(self, busy: Callable[[], bool] = lambda: False) -> None:
        """On a thread, which stands still while the front end is `busy`."""

        def wait() -> None:
            while busy() and not self._left:
                sleep(_PAUSE_SECONDS)

        def run() -> None:
            pause.set(wait)
            try:
                self.judge()
            except Exception as error:
                self.deliver(error)

        if not self._judging:
            self._judging = True
            start_daemon(run, "review")

    def leave(self) -> None:
        self._left = True

    @property
    def mistakes(self) -> list[Turn]:
        """The readers' own costliest turns, once all are judged. Whoever did not play gets everyone's."""
        if not self.review.done:
            return []
        return self.review.costliest_of(self._own_seats) if self._own_seats else self.review.costliest

    @property
    def turn_shown(self) -> Turn | None:
        """The turn that the position is in. The result is in none."""
        turns = self.review.turns
        return turns[bisect_right(turns, self.at, key=lambda turn: turn.at) - 1] if self.at < self.length else None

    def go_to_turn(self, number: int, as_played: bool = False) -> None:
        """To where its better line begins, or `as_played` to its start. Past the last turn is the result."""
        turns = self.review.turns
        turn = turns[max(1, number) - 1] if number <= len(turns) else None
        at = self.length if not turn else turn.better.at if turn.better and not as_played else turn.at
        if at != self.at:
            self.go_to(at, animated=False)

    def rest_of_turn(self) -> Sequence[tuple[Any, Any, Any]]:
        """The moves that were played from here, each between the views before and after it."""
        end = self.turn_starts[bisect_right(self.turn_starts, self.at)] if self.at < self.length else self.at
        return [(self.view_at(at), self.saved.moves[at].move, self.view_at(at + 1)) for at in range(self.at, end)]
