"""A seat at a table in this process."""

from pathlib import Path
from typing import Any, Protocol

from engine.game import Hint, Refusal
from engine.match import AnyMatch
from engine.words import listed

from .deferring_lock import DeferringLock
from .seat import Seat, Secrets
from .seating import Seating
from .secrecy import acting_seat, open_moves


class Requests(Protocol):
    """What a seat may ask of its table."""

    match: AnyMatch
    seating: Seating
    lock: DeferringLock

    def play(self, seat: int, move: Any) -> None: ...
    def undo(self, seat: int) -> None: ...
    def redo(self, seat: int) -> None: ...
    def hint(self, view: Any, moves: list[Any]) -> Hint[Any]: ...
    def rematch(self, seats: tuple[int, ...]) -> None: ...
    def record(self) -> bytes: ...
    def save(self, path: Path | None) -> Path | None: ...
    def leave(self, seat: Seat) -> None: ...


class TableSeat(Seat):
    """A screen in this process. It acts only for its own seats."""

    def __init__(self, table: Requests, mine: tuple[int, ...]) -> None:
        super().__init__(table.match.game)
        self.mine = mine
        self._table = table

    def _playing(self) -> tuple[int, ...]:
        return self._table.seating.played_by(self.mine) or self._only_watching()

    def _own(self, seat: int | None) -> int:
        """That seat if this screen plays it, or else one that it does play."""
        playing = self._playing()
        return seat if seat in playing else playing[0]

    def _actor(self) -> int:
        return acting_seat(self._table.match, self._playing())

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
            if actor not in match.deciders:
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
            if self._table.seating.humans:
                self._playing()
            self._table.rematch(self.mine)

    def record(self) -> bytes:
        return self._table.record()

    def save(self, path: Path | None = None) -> Path | None:
        return self._table.save(path)

    def leave(self) -> None:
        self._table.leave(self)
