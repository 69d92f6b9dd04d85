"""Looks after where a table's game is saved: when it is moved, at a rematch, and when all else has failed."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engine.game import AnyGame, Refusal

from . import saves
from .autosave import Autosave, check_free
from .folders import shown, write_privately


class Keeper:
    def __init__(self, game: AnyGame, autosave: Autosave, data: bytes, on_change: Callable[[], None]) -> None:
        """`on_change` is called, on the saver's thread, when saving starts or stops failing."""
        self._game, self._on_change = game, on_change
        self._adopt(autosave, data)

    def _adopt(self, autosave: Autosave, data: bytes) -> None:
        self.autosave = autosave
        autosave.on_change = self._on_change
        autosave.save(data)
        saves.remember(self._game, autosave.path)

    def start_anew(self, finished: bytes, data: bytes) -> None:
        """A rematch has a file of its own."""
        self.close(finished)
        self._adopt(Autosave(saves.new_path(self._game)), data)

    def move_to(self, path: Path, data: bytes) -> None:
        old = self.autosave
        if Path(os.path.realpath(path)) == old.path:
            return
        moved = Autosave(check_free(path))
        moved.save(data)
        if trouble := moved.flush():
            moved.close()
            raise Refusal(trouble)
        old.close()
        self._adopt(moved, data)
        if saves.in_folder(self._game, old.path):
            with suppress(Refusal):
                saves.delete(old.path)  # Or Continue would offer this game again, at a position long past.

    def close(self, data: bytes) -> str:
        """Returns any trouble. There may be nobody left to ask for another place, so it tries one itself."""
        self.autosave.save(data)
        if trouble := self.autosave.close():
            with suppress(OSError):
                write_privately(spare := saves.new_path(self._game), data)
                return f"{trouble} It is kept in {shown(spare)} instead."
        return trouble
