"""The seat that a guest's screen holds. The table is at the other end of a socket."""

from collections.abc import Callable
from typing import Any

import msgspec

from engine.game import AnyGame, Hint, Refusal
from tabletop_tui.session.seat import Seat, Secrets, Update

from ..messages import SeatCall, SeatMethod, raw


def update_type(game: AnyGame) -> Any:
    typed: Any = Update
    return typed[game.view_type, game.move_type, game.event_type]


class RemoteSeat(Seat):
    remote = True

    def __init__(self, game: AnyGame, ask: Callable[[SeatCall, Any], Any]) -> None:
        super().__init__(game)
        self._ask = ask
        self._decoder = msgspec.msgpack.Decoder(update_type(game))

    def receive(self, updates: list[msgspec.Raw]) -> None:
        for update in [*map(self._decoder.decode, updates)]:  # All are decoded first, so that they are drawn as one.
            self.queue(update)
        self.wake()

    def _call(self, method: SeatMethod, move: Any = None, answer_type: Any = None) -> Any:
        return self._ask(SeatCall(method, raw(move)), answer_type)

    def submit(self, move: Any) -> None:
        self._call("submit", move)

    def why_not(self, move: Any) -> str | None:
        reason: str | None = self._call("why_not", move, str | None)
        return reason

    def secrets(self) -> Secrets[Any, Any]:
        typed: Any = Secrets
        secrets: Secrets[Any, Any] = self._call("secrets", None, typed[self.game.view_type, self.game.move_type])
        return secrets

    def hint(self, with_hand: bool) -> Hint[Any]:
        if self.game.hint and not self.now.hints:
            raise Refusal("Hints are off at this table.")
        secrets = self.secrets()
        if self.game.hint and secrets.moves and self.now.actor is not None:
            # A hint needs only this seat's view. Worked out here, it takes no time from the other guests.
            return self.game.hint(secrets.view, secrets.moves)
        typed: Any = Hint
        hint: Hint[Any] = self._call("hint", None, typed[self.game.move_type])
        return hint

    def undo(self) -> None:
        self._call("undo")

    def redo(self) -> None:
        self._call("redo")

    def rematch(self) -> None:
        self._call("rematch")

    def record(self) -> bytes:
        return bytes(self._call("record", None, bytes))
