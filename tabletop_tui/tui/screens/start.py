"""The start screen, and the list of saved games."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.geometry import Region

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage import saves
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import Line, Span, glyphs, shorten
from tabletop_tui.tui.widgets.choice import Choice
from tabletop_tui.tui.widgets.panel import Panel

from .help import help_reader
from .page import Page
from .settings import SettingsMenu
from .setup import Setup

if TYPE_CHECKING:
    from tabletop_tui.tui.app import TabletopApp

_MENU_ROWS = 10


class _Cover(Panel[Callable[[Canvas], None]]):
    def draw(self, canvas: Canvas, subject: Callable[[Canvas], None]) -> None:
        subject(canvas)


class _StartMenu(Choice):
    def fit(self, window: Region, dock: Region) -> Region:
        return Region(dock.x + 5, dock.bottom - _MENU_ROWS + 1, dock.width - 10, len(self.entries) + 2)


class _SavedGames(Choice):
    columns = 78

    def __init__(self, page: "StartPage") -> None:
        self.page, self._start = page, page
        self._saves = list(saves.each(page.launcher.game))
        super().__init__("Saved games", self._entries, "" if self._saves else "There are none yet.")

    def _entries(self) -> list[Entry]:
        return [*map(self._entry, self._saves), Entry("Back")]

    def _entry(self, save: saves.Save) -> Entry:
        launcher, sit = self._start.launcher, self._start.opener
        confirm = [Entry("No, keep it"), Entry("Yes, delete it", does=partial(self._delete, save))]
        uses = [
            Entry("Results" if save.finished else "Continue", does=sit(partial(launcher.resume, save.path))),
            Entry("Replay", does=sit(partial(launcher.replay, save.path))),
        ]
        delete = Entry("Delete", children=confirm, question="A deleted game cannot be brought back.")
        players = shorten(save.players or "Unreadable", 26)
        label = f"{players}{' ' * (27 - len(glyphs(players)))}{save.progress:<28} {save.when[5:]}"
        children = [*([] if save.problem else uses), delete, Entry("Back")]
        return Entry(label, children=children, detail=save.problem or f"{save}.")

    def caption(self, entry: Entry) -> Line:
        return [Span(entry.label)]

    def _delete(self, save: saves.Save) -> None:
        saves.delete(save.path)
        self._saves.remove(save)
        self._start.look_for_latest()


class StartPage(Page):
    def __init__(self, app: "TabletopApp", launcher: Launcher) -> None:
        super().__init__(app)
        self.launcher = launcher
        self._front = _Cover()
        self.look_for_latest()

    def look_for_latest(self) -> None:
        self._latest = saves.latest_unfinished(self.launcher.game)

    def opener(self, seat: Callable[[], Seat]) -> Callable[[], None]:
        return lambda: self.tabletop.sit(seat())

    def begin(self) -> None:
        self.open(_StartMenu("", self._entries, docked=True, closable=False))

    def _entries(self) -> list[Entry]:
        launcher, app = self.launcher, self.tabletop
        entries = [
            Entry("New game", does=lambda: self.open(Setup(self, launcher)), detail="For 2 to 4 people or bots."),
            Entry("Tutorial", does=self.opener(launcher.tutorial), detail="Learn by playing, in a few minutes."),
            Entry("Saved games", does=lambda: self.open(_SavedGames(self)), detail="Continue, replay or delete."),
            Entry("Rules", does=lambda: self.open(help_reader(app, self.legend, rules_first=True))),
            Entry("Settings", does=lambda: self.open(SettingsMenu(self)), detail="Theme, animation, keys, plain mode."),
            Entry("Quit", does=self.quit),
        ]
        if self._latest:
            resume = self.opener(partial(launcher.resume, self._latest.path))
            entries.insert(0, Entry("Continue", does=resume, detail=f"{self._latest}."))
        return entries

    def open_menu(self) -> None:
        while len(self.modals) > 1:
            self.close(self.modals[-1])
        self.open(Choice("Menu", [Entry("Stay"), Entry("Quit", does=self.quit, shortcut="menu")], docked=True))

    def panels(self) -> Iterable[Panel[Any]]:
        return [self._front]

    def present(self, room: Region) -> None:
        menu_top = room.bottom - _MENU_ROWS - max(0, room.height - 22) // 6
        self.put(self._front, Region(room.x, room.y, room.width, menu_top - room.y + 1), self.tabletop.draw_cover)
        self.dock = Region(room.x + room.width // 2 - 21, room.y, 42, menu_top + _MENU_ROWS - room.y)
