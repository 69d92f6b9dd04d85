"""Starts, resumes and replays games, for whichever front end asks."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from engine.chance import fresh_seed
from engine.game import Refusal
from engine.match import AnyMatch
from engine.players import Player, comparable
from tabletop_tui.storage import records, saves, solved
from tabletop_tui.storage.autosave import Autosave
from tabletop_tui.storage.folders import read_file, shown
from tabletop_tui.storage.save_file import SaveFile, check_free, take_over
from tabletop_tui.storage.waiting import bounded

from .draft import Draft, usual_players
from .game_info import GameInfo
from .local import LocalGame
from .puzzle_book import PuzzleBook
from .replay import Replay, Reviewed
from .seat import Seat
from .table import Table


class StepUp(Struct, frozen=True):
    """An offer to play the next bot level."""

    advice: str
    level: str
    players: tuple[Player, ...]


class Launcher:
    def __init__(self, info: GameInfo, seed: int | None = None, save: Path | None = None) -> None:
        self.game, self.has_review = info.game, bool(info.review)
        self.draft = Draft(info.game)
        """The next game. Its options and components last for as long as the program runs."""
        self.table: LocalGame | None = None
        self.back_to_chooser: Callable[[], None] | None = None
        """Asks for the choice of games once this one has ended, if that is where it was started."""
        self.book = PuzzleBook(info, solved.read, solved.add)
        self.troubles: list[str] = []
        self._info, self._seed, self._save = info, seed, save

    # Games with their files, for a table here or a host's

    def _saving(self, match: AnyMatch) -> Autosave:
        """The file that --save names is for the first game only."""
        named, self._save = self._save, None
        return Autosave(match, SaveFile(check_free(named) if named else saves.new_path(self.game)))

    def _dealt(self) -> AnyMatch:
        return self.draft.deal(fresh_seed() if self._seed is None else self._seed)

    def deal(self) -> Autosave:
        return self._saving(self._dealt())

    def load(self, path: Path) -> Autosave:
        autosave = Autosave(*take_over(self.game, path))
        elsewhere, self._save = self._save, None
        try:
            if elsewhere:
                autosave.move_to(elsewhere)
        except Refusal:
            autosave.close()
            raise
        return autosave

    # Seats

    def _sit(self, table: Table, autosave: Autosave | None = None) -> Seat:
        self.table = LocalGame(table, autosave)
        return self.table.join()

    def start(self, match: AnyMatch) -> Seat:
        """Plays on in a match that has no file yet."""
        self.close()
        return self._sit(Table(match), self._saving(match))

    def begin_setup(self) -> Draft:
        """The draft, with the players of the last game. It reads a file."""
        self.draft.players = usual_players(self.game)
        return self.draft

    def new_game(self, players: Sequence[Player] = ()) -> Seat:
        """Deals the draft, to those players if any are given."""
        self.draft.players = tuple(players) or self.draft.players
        return self.start(self._dealt())

    def resume(self, path: Path | None) -> Seat:
        self.close()
        autosave = self.load(path or saves.latest(self.game))
        return self._sit(Table(autosave.match), autosave)

    def replay(self, path: Path) -> Seat:
        return read_file(path, lambda data: Replay(self.game, data))

    def review(self, path: Path) -> Reviewed:
        return read_file(path, partial(Reviewed, self._info))

    def tutorial(self) -> Seat:
        self.close()
        return self._sit(self.book.tutorial())

    def step_up(self) -> StepUp | None:
        """After a game that has made a run of wins. It reads the records, so it may wait for the disk."""
        if not (table := self.table) or not table.autosave or not (result := table.match.result):
            return None
        table.autosave.wait()
        players = table.match.setup.players
        winner = players[result.winners[0]]
        if winner.bot or result.early or table.match.setup.practice:
            return None
        for mine in records.read_records(self.game).standings:
            if comparable(mine.name) == comparable(winner.name) and (level := mine.next_level):
                stronger = tuple(replace(each, bot=level) if each.bot == mine.run_level else each for each in players)
                return StepUp(mine.advice, level, stronger) if stronger != players else None
        return None

    def close(self) -> str:
        """Puts the table away, with a bounded wait for the disk. Returns what has gone unsaved in this run, if any."""
        table, self.table = self.table, None
        if table and (trouble := table.close()):
            self.troubles.append(trouble)
        for path in table.autosave.rescued if table and table.autosave else ():
            with suppress(Refusal):
                bounded(partial(saves.remember, self.game, path))
        return " ".join([*self.troubles, self.book.flush()]).strip()

    def farewell(self, plain: bool = False) -> str:
        """Closes the table, and says how to go on with its game, if that is unfinished and saved."""
        table = self.table
        self.close()
        if not (table and (autosave := table.autosave)):
            return ""
        said = [f"The game before is in {shown(path)}." for path in autosave.rescued]
        if (table.match.deciders or table.match.unshown) and not autosave.trouble:
            command = self._info.command + (" --plain" if plain else "")
            said.append(f"Saved. To continue: {command} {saves.resume_option(self.game, autosave.path)}")
        return "\n".join(said)
