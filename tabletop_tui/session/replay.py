"""A seat from which a saved game is watched, forward and back."""

from bisect import bisect_left, bisect_right
from typing import Any

from engine import record
from engine.chance import Dice
from engine.game import AnyGame, Hint, Refusal
from engine.match import AnyMatch, Match

from . import secrecy
from .seat import Seat, Update


class Replay(Seat):
    def __init__(self, game: AnyGame, data: bytes, at_the_end: bool = False) -> None:
        super().__init__(game)
        self.saved = saved = record.read(game, data)
        self._data = data
        self._frames: list[tuple[Any, int, int | None]] = []  # State, length of the log, mover.
        for match in record.retrace(game, saved):
            self._frames.append((match.state, len(match.log), match.steps[-1].seat if match.steps else None))
        self._log = secrecy.open_events(match.log, ())
        self._result = saved.result(game)
        self.finished = self._result is not None
        turns = [game.turn(state) for state, _, _ in self._frames]
        self.turn_starts = [
            0,
            *(at for at in range(1, len(turns)) if turns[at] != turns[at - 1]),
            self.length,
        ]
        self._told = 0
        self.at = -1
        self.skipped = False
        """Whether the last step went forward over more than a turn."""
        self.go_to(self.length if at_the_end else 0)

    @property
    def length(self) -> int:
        return len(self._frames) - 1

    def go_to(self, move: int, animated: bool = True) -> None:
        """To the position after so many moves."""
        move = max(0, min(move, self.length))
        state, logged, mover = self._frames[move]
        result = self._result if move == self.length else None
        kept, self._told = min(self._told, logged), logged
        update: Update[Any, Any, Any] = Update(
            players=self.saved.players,
            deciders=() if result else self.game.deciders(state),
            view=self.view_at(move),
            kept=kept,
            events=self._log[kept:logged],
            mover=mover if animated and move == self.at + 1 else None,
            options=self.saved.options,
            result=result,
        )
        self.skipped = sum(self.at < start <= move for start in set(self.turn_starts)) > 1
        self.at = move
        self.deliver(update)

    def _match_at(self, move: int) -> tuple[AnyMatch, tuple[int, ...]]:
        """With the seats through whose eyes it is shown."""
        match = Match(self.game, self.saved.setup, self._frames[move][0], Dice(0))
        return match, secrecy.replay_seats(match, self.finished)

    def view_at(self, move: int) -> Any:
        return secrecy.open_view(*self._match_at(move))

    def hint(self, with_hand: bool) -> Hint[Any]:
        """For the player to move, from what the replay shows."""
        match, seats = self._match_at(self.at)
        if not (self.game.hint and match.deciders) or (self.finished and self.at == self.length):
            raise Refusal("There is no hint here: the game is over." if self.game.hint else "This game has no hints.")
        return self.game.hint(secrecy.open_view(match, seats), secrecy.open_moves(match, seats))

    def record(self) -> bytes:
        return self._data if self.finished else super().record()

    def step(self, moves: int) -> None:
        self.go_to(self.at + moves)

    def turn(self, direction: int) -> None:
        """To the start of the next turn, or back to the start of this one or the one before."""
        starts = self.turn_starts
        index = bisect_right(starts, self.at) if direction > 0 else bisect_left(starts, self.at) - 1
        self.go_to(starts[max(0, min(index, len(starts) - 1))])
