"""A replay with the game's review beside it."""

import threading
from bisect import bisect_right
from collections.abc import Callable

from engine.game import Refusal
from engine.review import Review, Turn

from .game_info import GameInfo
from .replay import Replay


class Reviewed(Replay):
    """It needs only the save's bytes, so a guest with no files can review too."""

    def __init__(self, info: GameInfo, data: bytes) -> None:
        if info.review is None:
            raise Refusal(f"{info.game.title} has no review.")
        self._later = info.review(data)
        self.review: Review = next(self._later)
        """So far. At first it has every chance to win, and no verdicts."""
        self._left = threading.Event()
        super().__init__(info.game, data)

    def judge(self, on_progress: Callable[[], object] = lambda: None) -> None:
        """Judges the turns, which takes seconds, until all are done or the seat is left. Any one thread may call it."""
        for review in self._later:
            self.review = review
            if self._left.is_set():
                return
            on_progress()

    def leave(self) -> None:
        self._left.set()

    @property
    def turn_shown(self) -> Turn | None:
        """The turn that the position is in. The final position is in none."""
        turns = self.review.turns
        return turns[bisect_right(turns, self.at, key=lambda turn: turn.at) - 1] if self.at < self.length else None
