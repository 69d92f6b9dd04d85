"""The screen of a replay of Life of a Chameleon, with the tableaus and a hint at any move."""

from functools import partial

from chameleon_tui import KEYS
from engine.chameleon.moves import Move
from engine.game import Hint
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.screens.replay import ReplayPage

from .page import ChameleonPage
from .prompts import HintList
from .table import ChameleonTable
from .widgets.spots import PlayerSpot


class ChameleonReplay(ChameleonPage, ReplayPage[ChameleonTable]):
    BINDINGS = bind("hint", "tableaus", "panel", own=KEYS)

    def present(self) -> None:
        super().present()
        scene, hint = self.situation.position, self.menu.top
        if isinstance(hint, HintList):
            scene = scene.with_hint(self.view, hint.line)
        self.table.show_game(self.table_view(), self.situation, scene)

    def own_entries(self) -> list[Entry]:
        return [*super().own_entries(), Entry("Hint", does=self.action_hint, shortcut="hint")]

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, PlayerSpot):
            self.action_tableaus(meaning.seat)
        else:
            super().clicked(meaning)

    def action_panel(self) -> None:
        self.table.next_tab()

    def action_hint(self) -> None:
        def show(hint: Hint[Move]) -> None:
            self.menu.close()
            self.menu.open(HintList(hint, [Entry("Back")]))

        self.consult(partial(self.seat.hint, False), show)
