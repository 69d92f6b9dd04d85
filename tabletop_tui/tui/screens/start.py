"""The start screen."""

from collections.abc import Callable, Iterable
from concurrent import futures
from functools import partial

from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage import saves
from tabletop_tui.storage.waiting import in_daemon
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Group, Panel

from .help import help_reader, keys_chapter, rules_chapters
from .page import Page
from .reader import Reader
from .records import records_chapter
from .saved_games import SavedGames, first_saves
from .settings import SettingsDialog
from .setup import SetupMenu

_LOOK_SECONDS = 0.15


class Cover(Panel[Callable[[Canvas], None]]):
    def draw(self, canvas: Canvas, subject: Callable[[Canvas], None]) -> None:
        subject(canvas)


class StartPage(Page[None]):
    def __init__(self, info: GameInfo, launcher: Launcher, draw_cover: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.info, self.launcher, self._draw_cover = info, launcher, draw_cover
        self.cover = Cover()
        self._looking = in_daemon(partial(saves.latest_unfinished, launcher.game))
        self._latest: saves.Save | None = None
        self.menu.stack = [Choices("", self._entries, closable=False)]

    def setup_entries(self) -> list[Entry]:
        """What a game adds to its setup."""
        return []

    def body(self) -> Iterable[Widget]:
        yield self.cover
        yield Group(self.menu, id="start-menu")

    def on_mount(self) -> None:
        # Continue is there from the first frame, unless the disk is slow or thousands of finished games come before it.
        if futures.wait([self._looking], _LOOK_SECONDS).done:
            self._latest = self._looking.result()
        else:
            self.app.in_background(self._looking.result, self._offer, awaited=False)

    def on_screen_suspend(self) -> None:
        self.menu.display = False  # A dialog's menu would lie across it.

    def on_screen_resume(self) -> None:
        self.menu.reload()

    def present(self) -> None:
        self.put(self.cover, self._draw_cover)

    def _open_saves(self) -> None:
        def deleted() -> None:  # It may have been the latest game.
            self.app.in_background(partial(saves.latest_unfinished, self.launcher.game), self._offer)

        read = partial(first_saves, self.launcher)
        self.app.in_background(read, lambda found: self.ask(SavedGames(self.launcher, found, deleted)))

    def _offer(self, latest: saves.Save | None) -> None:
        if latest != self._latest and not self.ended:
            first = self.menu.stack[0]
            first.index = max(0, (first.index or 0) + bool(latest) - bool(self._latest))  # It stays on its entry.
            self._latest = latest
            if self.is_active:
                self.menu.reload()

    def _set_up(self) -> None:
        def show(draft: object) -> None:
            self.menu.open(SetupMenu(self, self.launcher, self.info.setup_note, self.setup_entries))

        self.app.in_background(self.launcher.begin_setup, show)

    def _open_records(self) -> None:
        game = self.launcher.game
        self.app.in_background(
            partial(saves.read_records, game),
            lambda found: self.ask(Reader([records_chapter(game, found.standings, found.left_out)])),
        )

    def _read_rules(self) -> None:
        self.ask(Reader([*rules_chapters(self.info.game), keys_chapter(self.app.keymap)]))

    def _entries(self) -> list[Entry]:
        launcher = self.launcher
        entries = [
            Entry("New game", does=self._set_up, detail="For 2 to 4 people or bots."),
            Entry("Tutorial", does=partial(self.sit, launcher.tutorial), detail="Learn by playing, in a few minutes."),
            Entry("Saved games", does=self._open_saves, detail="Continue, replay or delete."),
            Entry("Records", does=self._open_records, detail="Wins by name, head to head and against the bots."),
            Entry("Rules", does=self._read_rules),
            Entry("Settings", does=lambda: self.ask(SettingsDialog()), detail="Theme, animation, keys, plain mode."),
            Entry("Quit", does=self.action_quit),
        ]
        if self._latest:
            resume = partial(self.sit, partial(launcher.resume, self._latest.path))
            entries.insert(0, Entry("Continue", does=resume, detail=f"{self._latest}."))
        return entries

    def action_help(self) -> None:
        self.ask(help_reader(self.info.game, self.app.keymap))
