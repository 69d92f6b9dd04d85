"""The app that offers the games."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual.containers import Container
from textual.geometry import clamp
from textual.widget import Widget

from engine.game import AnyGame
from tabletop_tui.session.choices import Entry
from tabletop_tui.storage import saves
from tabletop_tui.storage.settings import SettingsFile

from .base_app import BaseApp
from .look.artwork import Painter, captioned, draw_title
from .screens.full_page import EntryButton, FullPage, Illustration, PictureButton
from .screens.saved_games import described


class Offer(NamedTuple):
    game: AnyGame
    mascot: Painter
    about: str

    def picture(self, unfinished: saves.Save | None = None) -> Painter:
        news = f"Unfinished: {described(unfinished)}" if unfinished else ""
        return captioned(self.mascot, (self.about, "text"), (news, "accent"))


class ChooserPage(FullPage[None]):
    def __init__(self, offers: Sequence[Offer], start_on: int | None, choose: Callable[[int], None]) -> None:
        super().__init__("")
        self._offers, self._start_on, self._latest = offers, start_on, 0
        self._cards = [
            PictureButton(Entry(offer.game.title, does=partial(choose, at)), offer.picture())
            for at, offer in enumerate(offers)
        ]
        self._quit = EntryButton(Entry("Quit", does=self.action_quit), compact=True, id="quit")
        self.numbered = [*self._cards, self._quit]

    def panes(self) -> Iterable[Widget]:
        yield Illustration(lambda canvas: draw_title(canvas, "REPTILE GAMES", "royguv"), id="name")
        yield Container(*self._cards, classes="panes", id="games")
        yield self._quit

    def on_mount(self) -> None:
        self.app.for_first_frame(lambda: [saves.latest_unfinished(offer.game) for offer in self._offers], self._show)
        # If the saves come later, the cursor stays where it began, so that Enter does what was meant.
        self.set_focus(self._cards[self._latest if self._start_on is None else self._start_on])

    def _show(self, unfinished: Sequence[saves.Save | None]) -> None:
        self._latest = max(range(len(unfinished)), key=lambda at: save.modified if (save := unfinished[at]) else -1)
        for card, offer, save in zip(self._cards, self._offers, unfinished, strict=True):
            card.painter = offer.picture(save)

    def neighbor(self, widget: Widget, arrow: str) -> Widget:
        """Every arrow goes on to the next game or back, whether they stand side by side or one above the other."""
        step = 1 if arrow in ("right", "down") else -1
        return self.numbered[clamp(self.numbered.index(widget) + step, 0, len(self.numbered) - 1)]

    def action_help(self) -> None:
        self.app.tell("Each game has its own tutorial and rules. To play with friends: reptile-games club --help")

    def action_menu(self) -> None:
        self.action_quit()


class Chooser(BaseApp):
    def __init__(self, settings: SettingsFile, offers: Sequence[Offer], start_on: int | None = None) -> None:
        """Unless it is told where, the cursor starts on the game that was left unfinished last."""
        super().__init__(settings)
        self.chosen: int | None = None
        self._offers, self._start_on = offers, start_on

    def get_default_screen(self) -> ChooserPage:
        return ChooserPage(self._offers, self._start_on, self._choose)

    def _choose(self, at: int) -> None:
        self.chosen = at
        self.exit("menu")
