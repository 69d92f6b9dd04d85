"""A seat from which a game in another terminal is watched, as the public would see it."""

import threading
from itertools import takewhile
from operator import eq
from pathlib import Path

from msgspec.structs import replace

from engine import record
from engine.chance import OffScript, Script
from engine.game import AnyGame, Refusal
from tabletop_tui.storage.follower import Follower
from tabletop_tui.storage.waiting import start_daemon

from .seat import Seat
from .table import Place, Table

POLL_SECONDS = 0.1


class Watch(Seat):
    remote = only_follows = True

    def __init__(self, game: AnyGame, path: Path) -> None:
        super().__init__(game)
        self._follower = Follower(game, path)
        self._match = record.resumed(game, self._follower.saved)
        self._left = threading.Event()
        self._tell(0)
        start_daemon(self._follow, "watch")

    def _tell(self, kept: int, mover: int | None = None) -> None:
        self.deliver(replace(Table(self._match).update(Place((), kept), mover), away=()))

    def _follow(self) -> None:
        try:
            while not self._left.wait(POLL_SECONDS):
                for saved in self._follower.changes():
                    if not self._play_on(saved):
                        self._jump(saved)
        except Exception as error:
            self.deliver(error)

    def _play_on(self, saved: record.AnyRecord) -> bool:
        """Tells the new moves one by one. Returns whether they lead to the saved position."""
        match, played = self._match, len(self._match.steps)
        if saved.setup != match.setup or saved.moves[:played] != match.steps:
            return False
        for step in saved.moves[played:]:
            told = len(match.log)
            try:
                match.play(step.seat, step.move, Script(step.chance))
            except (Refusal, OffScript):
                return False
            self._tell(told, step.seat)
        return bool(match.state == saved.position and match.result == saved.result(self.game))

    def _jump(self, saved: record.AnyRecord) -> None:
        """After an undo, or to a rematch."""
        old, new = self._match, record.resumed(self.game, saved)
        if len(new.setup.players) != len(old.setup.players):
            raise Refusal("The file that you were watching now holds another game.")
        alike = takewhile(bool, map(eq, old.log, new.log)) if new.setup.seed == old.setup.seed else ()
        self._match = new
        self._tell(sum(alike))

    def leave(self) -> None:
        self._left.set()
