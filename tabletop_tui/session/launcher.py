"""Starts, resumes and replays games, for whichever front end asks."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine import record
from engine.chance import fresh_seed
from engine.game import AnyGame, Refusal
from engine.match import AnyMatch, Match, Setup, random_first_seat
from engine.players import Player, parse_players
from tabletop_tui.storage import saves
from tabletop_tui.storage.autosave import Autosave, check_free
from tabletop_tui.storage.folders import read_file

from .game_info import GameInfo
from .seat import Seat
from .table import Table

# The full screen waits this long for the disk before it shows a move; a slower save finishes behind it.
_SCREEN_PATIENCE = 0.02


def players_in(game: AnyGame, line: str) -> tuple[Player, ...]:
    """From names with commas between them: Latin, Chinese, Japanese or Arabic ones."""
    entries = re.split("[,\uff0c\u3001\u060c]", line.strip().removesuffix(","))
    if len(entries) < 2:
        raise Refusal(f"{game.title} takes 2 to 4 players. Put commas between their names: Ana,Ben,bot.")
    return parse_players(game, entries)


class Launcher:
    def __init__(
        self, info: GameInfo, components: Any = None, seed: int | None = None, save: Path | None = None
    ) -> None:
        self.game = info.game
        self.table: Table | None = None
        self.random_first = False
        self.patient = False
        """Whether a prompt waits until its position is on the disk, however long that takes."""
        self._info = info
        self._components = components
        self._seed = seed
        self._save = save

    def _open(self, match: AnyMatch, autosave: Autosave) -> Seat:
        self.table = Table(match, autosave, None if self.patient else _SCREEN_PATIENCE)
        return self.table.join(self.table.humans)

    def _named_save(self) -> Autosave | None:
        """The file that --save names, for the first game only."""
        path, self._save = self._save, None
        return Autosave(check_free(path)) if path else None

    def new_game(self, players: Sequence[Player]) -> Seat:
        self.close()
        seed = fresh_seed() if self._seed is None else self._seed
        first = random_first_seat(seed, len(players)) if self.random_first else 0
        match = Match.begin(self.game, Setup(tuple(players), self._components or self.game.components(), seed, first))
        return self._open(match, self._named_save() or Autosave(saves.new_path(self.game)))

    def resume(self, path: Path | None) -> Seat:
        self.close()
        path = path or saves.latest(self.game)
        autosave = Autosave.taking_over(path)
        elsewhere, self._save = self._save, None
        try:
            seat = self._open(read_file(path, lambda data: record.load(self.game, data)), autosave)
            if elsewhere:
                seat.save(elsewhere)
        except Refusal:
            self.close()
            autosave.close()
            raise
        return seat

    def replay(self, path: Path) -> Seat:
        from .replay import Replay

        return read_file(path, lambda data: Replay(self.game, data))

    def tutorial(self) -> Seat:
        from .tutorial import Tutorial

        self.close()
        self.table = Tutorial(self.game, self._info.course())
        return self.table.join((0,))

    def close(self) -> str:
        """Puts the table away. Returns why its game could not be saved, if it could not."""
        table, self.table = self.table, None
        return table.close() if table else ""
