"""The start screen."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.containers import Container, Vertical
from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.draft import last_players
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage import records, saves
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.game_table import GameTable

from .full_page import EntryButton, FullPage, Illustration
from .puzzles import open_puzzles
from .reader import help_reader, rules_reader
from .records import RecordsPage
from .saved_games import SavedGames, described, first_saves
from .settings import SettingsDialog, change_setting
from .setup import LocalSetup


class StartPage(FullPage[None]):
    BINDINGS = bind("back")

    def __init__(self, info: GameInfo, launcher: Launcher, table: Callable[[], GameTable]) -> None:
        super().__init__("")
        self.info, self.launcher, self._table = info, launcher, table
        self._find_latest = partial(saves.latest_unfinished, launcher.game)
        self._buttons = [EntryButton(entry) for entry in (self._continue(None), *self._entries())]
        self.numbered = self._buttons

    def _continue(self, latest: saves.Save | None) -> Entry:
        if not latest:
            return Entry("Continue", unavailable="There is no unfinished game.")
        resume = partial(self.open_game, partial(self.launcher.resume, latest.path))
        return Entry("Continue", does=resume, detail=f"{described(latest)}.")

    def _entries(self) -> list[Entry]:
        daily = "One for every day, and as many more as you like."
        learn = partial(self.open_game, self.launcher.tutorial)
        return [
            Entry("New game", does=self._set_up, detail="For 2 to 4 people or bots."),
            Entry("Tutorial", does=learn, detail="Learn by playing, in a few minutes."),
            *([Entry("Puzzles", does=self._open_puzzles, detail=daily)] if self.info.puzzles else []),
            Entry("Saved games", does=self._open_saves, detail="Continue, replay or delete."),
            Entry("Records", does=self._open_records, detail="Wins and trophies, head to head and against the bots."),
            Entry("Rules", does=self._read_rules, detail="How the game is played, with pictures."),
            Entry("Settings", does=lambda: self.ask(SettingsDialog()), detail="Theme, animation, keys, plain mode."),
            Entry("Quit", does=self.action_quit),
        ]

    def panes(self) -> Iterable[Widget]:
        for number, button in zip(DIGITS, self._buttons, strict=False):
            button.border_title = self.app.keymap.label(number)
        rows = self._buttons[:-6], self._buttons[-6:-3], self._buttons[-3:]
        yield Illustration(self.app.ARTWORK.cover)
        yield Vertical(*(Container(*row, classes="buttons") for row in rows), id="start-buttons")

    def on_mount(self) -> None:
        # Continue is there from the first frame, unless the disk is slow or thousands of finished games come before it.
        self.app.for_first_frame(self._find_latest, self._offer)
        self.set_focus(next(button for button in self._buttons if not button.entry.unavailable))
        if self.launcher.book.reopen:
            self._open_puzzles()

    def _offer(self, latest: saves.Save | None) -> None:
        self._buttons[0].show(self._continue(latest))

    def key_hints(self) -> Sequence[KeyHint]:
        return [*super().key_hints(), *([("back", "games")] if self.launcher.back_to_chooser else [])]

    def action_back(self) -> None:
        if go_back := self.launcher.back_to_chooser:
            go_back()
            self.app.exit()

    def action_help(self) -> None:
        self.ask(help_reader(self.app, self.info.game))

    # The screens that it leads to

    def _set_up(self) -> None:
        def is_first_game() -> bool:
            self.launcher.begin_setup()
            return not (last_players(self.launcher.game) or saves.each(self.launcher.game))

        def show(first_game: bool) -> None:
            for name in self.app.settings.suggested_ways() if first_game else ():
                change_setting(self.app, name, True)
            self.ask(LocalSetup(self.launcher, self.app.ARTWORK, self.info.setup_note))

        self.app.in_background(is_first_game, show)

    def _open_puzzles(self) -> None:
        open_puzzles(self, self.launcher.book, self._table, self.open_game)

    def _open_saves(self) -> None:
        def deleted() -> None:  # It may have been the latest game.
            self.app.in_background(self._find_latest, self._offer)

        def show(found: list[saves.Save]) -> None:
            self.ask(SavedGames(self.launcher, found, self._table(), deleted))

        self.app.in_background(partial(first_saves, self.launcher), show)

    def _open_records(self) -> None:
        game = self.launcher.game

        def show(read: records.Records) -> None:
            self.app.notice = ""
            self.ask(RecordsPage(game, self.app.ARTWORK, read.standings, read.left_out))

        self.app.tell("Reading the saved games…", "dim")  # Thousands that were copied in take seconds, once.
        self.app.in_background(partial(records.read_records, game), show)

    def _read_rules(self) -> None:
        self.ask(rules_reader(self.app, self.info.game, self.app.ARTWORK))
