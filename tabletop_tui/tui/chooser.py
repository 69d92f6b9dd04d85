"""The app that offers the games."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.storage.settings import SettingsFile

from .base_app import BaseApp
from .look.canvas import Canvas
from .screens.page import Page
from .widgets.emblems import Emblem, draw_emblems
from .widgets.menu import Choices
from .widgets.panel import Group, Panel


class Games(Panel[Sequence[Emblem]]):
    def draw(self, canvas: Canvas, subject: Sequence[Emblem]) -> None:
        draw_emblems(canvas, "REPTILE GAMES", subject)


class ChooserPage(Page[None]):
    def __init__(self, games: Sequence[tuple[Emblem, str]]) -> None:
        super().__init__()
        self.chosen: int | None = None
        self._emblems, self._games = [emblem for emblem, _ in games], Games()
        entries = [
            Entry(emblem.title, does=partial(self.clicked, at), detail=about)
            for at, (emblem, about) in enumerate(games)
        ]
        self.menu.stack = [Choices("", [*entries, Entry("Quit", does=self.action_quit)], closable=False)]

    def body(self) -> Iterable[Widget]:
        yield self._games
        yield Group(self.menu, id="start-menu")

    def present(self) -> None:
        at = self.menu.stack[0].index
        self.put(self._games, [emblem._replace(chosen=place == at) for place, emblem in enumerate(self._emblems)])

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, int):
            self.chosen = meaning
            self.app.exit("menu")

    def action_help(self) -> None:
        self.app.tell("Each game has its own tutorial and rules. To play with friends: reptile-games club --help")

    def action_menu(self) -> None:
        self.action_quit()


class Chooser(BaseApp):
    def __init__(self, settings: SettingsFile, games: Sequence[tuple[Emblem, str]]) -> None:
        """Each game comes with a sentence about it."""
        super().__init__(settings)
        self.choice = ChooserPage(games)

    def get_default_screen(self) -> ChooserPage:
        return self.choice
