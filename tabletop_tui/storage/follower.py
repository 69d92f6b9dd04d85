"""Follows a game that another process saves, into its rematch or a new file. It takes no lock and writes nothing."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine import record
from engine.game import AnyGame, Refusal

from . import saves
from .folders import read_file

_LATEST = 5
"""A game's next file is looked for among so many of the latest saves."""


def _stamp(path: Path) -> bytes | None:
    try:
        return saves.stamp(os.stat(path))
    except OSError:
        return None


class Follower:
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
        match = record.resumed(self._game, saved)
        return bool(match.result) and other.setup == replace(match.rematch().setup, seed=other.setup.seed)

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
