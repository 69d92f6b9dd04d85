"""Watches a game that another process plays, through its save. It takes no lock and writes nothing."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from operator import eq
from pathlib import Path

from msgspec.structs import replace

from engine import record
from engine.chance import OffScript, Script
from engine.game import AnyGame, Refusal
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import read_file
from tabletop_tui.storage.waiting import start_daemon

from .seat import Seat
from .table import ScreenPlace, Table

POLL_SECONDS = 0.1
_LATEST = 5
"""A game's next file is looked for among so many of the latest saves."""


def _stamp(path: Path) -> bytes | None:
    try:
        return saves.stamp(os.stat(path))
    except OSError:
        return None


class Follower:
    """Follows a game from save to save: into a new file, and into its rematch."""

    def __init__(self, game: AnyGame, path: Path) -> None:
        self._game, self._path = game, path
        self._signs = saves.signs_of_change(game)
        self._stamps = self._look()
        self._seen = {save.stamp for save in saves.each(game)}
        self.saved = self._read(path)

    def _look(self) -> list[bytes | None]:
        return [_stamp(path) for path in (self._path, *self._signs)]

    def _read(self, path: Path) -> record.AnyRecord:
        return read_file(path, partial(record.read, self._game))

    def _goes_on_in(self, other: record.AnyRecord) -> bool:
        saved = self.saved
        if other.players != saved.players:
            return False
        if other.setup.seed == saved.setup.seed:
            return other.moves[: len(saved.moves)] == saved.moves or not self._path.exists()
        # A rematch is known by all of its setup but the seed.
        result = saved.result(self._game)
        return result is not None and other.setup == saved.setup.for_rematch(self._game, result, other.setup.seed)

    def changes(self) -> Iterator[record.AnyRecord]:
        """Each new state of the game since the last call. While nothing is saved it costs three stats."""
        before, self._stamps = self._stamps, self._look()
        if self._stamps == before:
            return
        if self._stamps[0] != before[0]:
            try:
                self.saved = self._read(self._path)
            except Refusal as refusal:  # It has moved, or a sync tool is halfway through it.
                if isinstance(refusal.__context__, PermissionError):  # On Windows, while it is being replaced.
                    self._stamps[0] = before[0]
            else:
                yield self.saved
        for save in saves.each(self._game)[:_LATEST]:
            if save.stamp in self._seen or save.stamp == _stamp(self._path):
                continue
            with suppress(Refusal):
                if self._goes_on_in(other := self._read(save.path)):
                    self._seen.add(_stamp(self._path) or b"")  # A copy that is left behind is not gone back to.
                    self._path, self.saved = save.path, other
                    yield other
            self._seen.add(save.stamp)


class WatchingSeat(Seat):
    """It shows the game as the public would see it."""

    remote = only_follows = True

    def __init__(self, game: AnyGame, path: Path) -> None:
        super().__init__(game)
        self._follower = Follower(game, path)
        self._match = record.resumed(game, self._follower.saved)
        self._tell(0)
        start_daemon(self._follow, "watch")

    def _tell(self, kept: int, mover: int | None = None) -> None:
        self.deliver(replace(Table(self._match).update(ScreenPlace((), kept), mover), away=()))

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
