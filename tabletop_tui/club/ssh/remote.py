"""The seat that a guest's screen holds. The table is at the other end of a socket."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import msgspec

from engine.game import AnyGame, Hint, Refusal
from tabletop_tui.session.seat import Seat, Secrets

from . import wire


class RemoteSeat(Seat):
    remote = True

    def __init__(self, game: AnyGame, link: socket.socket, on_lost: Callable[[], object]) -> None:
        """`on_lost` is called, on another thread, when the host has gone."""
        super().__init__(game)
        self._link = link
        self._on_lost = on_lost
        self._asking = threading.Lock()
        self._answers: SimpleQueue[wire.Answer | wire.Refused] = SimpleQueue()
        link.sendall(wire.framed(wire.Ready()))
        threading.Thread(target=self._listen, name="link", daemon=True).start()

    def _listen(self) -> None:
        decoder = wire.from_host(self.game)
        try:
            with suppress(OSError, msgspec.DecodeError), self._link.makefile("rb") as stream:
                while len(head := stream.read(wire.LENGTH.size)) == wire.LENGTH.size:
                    message = decoder.decode(stream.read(*wire.LENGTH.unpack(head)))
                    if isinstance(message, wire.News):
                        self.deliver(message.update)
                    else:
                        self._answers.put(message)
        finally:
            self._answers.put(wire.Refused("The table has closed."))
            self._on_lost()

    def _ask(self, ask: wire.Ask, move: Any = None, answer_type: Any = None) -> Any:
        with self._asking:
            self._link.sendall(wire.framed(wire.Request(ask, wire.raw(move))))
            answer = self._answers.get()
        if isinstance(answer, wire.Refused):
            raise Refusal(answer.reason)
        return msgspec.msgpack.decode(answer.value, type=answer_type)

    def submit(self, move: Any) -> None:
        self._ask("submit", move)

    def why_not(self, move: Any) -> str | None:
        reason: str | None = self._ask("why_not", move, str | None)
        return reason

    def secrets(self) -> Secrets[Any, Any]:
        typed: Any = Secrets
        secrets: Secrets[Any, Any] = self._ask("secrets", None, typed[self.game.view_type, self.game.move_type])
        return secrets

    def hint(self, with_hand: bool) -> Hint[Any]:
        secrets = self.secrets()
        if self.game.hint and secrets.moves:
            # A hint needs only this seat's view. Worked out here, it takes no time from the other guests.
            return self.game.hint(secrets.view, secrets.moves)
        typed: Any = Hint
        hint: Hint[Any] = self._ask("hint", None, typed[self.game.move_type])
        return hint

    def undo(self) -> None:
        self._ask("undo")

    def redo(self) -> None:
        self._ask("redo")

    def rematch(self) -> None:
        self._ask("rematch")

    def record(self) -> bytes:
        return bytes(self._ask("record", None, bytes))
