"""A seat at a table in this process."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.game import Hint, Refusal
from engine.words import listed

from .seat import Seat, Secrets

if TYPE_CHECKING:
    from .table import Table


def open_moves(moves: list[Any]) -> list[Any]:
    """Those that a shared screen may show."""
    return [move for move in moves if not move.from_hand]


class TableSeat(Seat):
    """A screen in this process. It acts only for its own seats."""

    def __init__(self, table: "Table", mine: tuple[int, ...]) -> None:
        super().__init__(table.game)
        self.mine = mine
        self.told = 0
        """How many of the match's events this screen has been sent."""
        self._table = table

    def _own(self, seat: int | None) -> int:
        """That seat if this screen plays it, or else one that it does play."""
        playing = [number for number in self.mine if number not in self._table.stand_ins]
        if not playing:
            self._only_watching()
        return seat if seat in playing else playing[0]

    def _actor(self) -> int:
        return self._own(next((seat for seat in self._table.match.deciders if seat in self.mine), None))

    def submit(self, move: Any) -> None:
        with self._table.lock:
            self._table.play(self._actor(), move)

    def why_not(self, move: Any) -> str | None:
        with self._table.lock:
            return self._table.match.refusal(self._actor(), move)

    def secrets(self) -> Secrets[Any, Any]:
        with self._table.lock:
            match, actor = self._table.match, self._actor()
            if len(self.mine) > 1 and actor not in match.deciders:
                raise Refusal("On a shared screen, a hand opens only on its owner's turn.")
            return Secrets(match.view(actor), match.moves(actor))

    def hint(self, with_hand: bool) -> Hint[Any]:
        with self._table.lock:
            match, actor = self._table.match, self._actor()
            view, moves = match.view(actor), match.moves(actor)
            if not moves:
                awaited = listed(match.setup.names[seat] for seat in match.deciders)
                why = f"it is up to {awaited}" if awaited else "the game is over"
                raise Refusal(f"There is nothing to decide: {why}.")
            if len(self.mine) > 1 and not with_hand:
                view, moves = match.view(None), open_moves(moves)
        return self._table.hint(view, moves)

    def undo(self) -> None:
        with self._table.lock:
            self._table.undo(self._own(self._table.match.undoer))

    def redo(self) -> None:
        with self._table.lock:
            self._table.redo(self._own(self._table.match.redoer))

    def rematch(self) -> None:
        with self._table.lock:
            if self._table.humans:
                self._own(None)
            self._table.rematch(self.mine)

    def record(self) -> bytes:
        with self._table.lock:
            return self._table.record()

    def save(self, path: Path | None = None) -> Path | None:
        with self._table.lock:
            return self._table.save(path)

    def leave(self) -> None:
        self._table.leave(self)
