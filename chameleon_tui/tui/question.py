"""Asks for a yes or a no before a move, in the corner where the menus lie."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType

from chameleon_tui.keys import KEYS
from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.screens.curtain import Prompt
from tabletop_tui.tui.screens.dialog import MenuDialog
from tabletop_tui.tui.widgets.menu import Choices

from .layout import side_width


class Question(Prompt[Entry], MenuDialog):
    """Answers with the entry for yes."""

    BINDINGS: ClassVar[list[BindingType]] = [bind(action, f"key('{action}')", KEYS) for action in KEYS]
    closable = True

    def __init__(self, choices: Choices, explain: Callable[[Entry], str]) -> None:
        """`explain` gives the status line for the answer under the cursor."""
        super().__init__(choices)
        self._explain = explain

    def present(self) -> None:
        self.menu.styles.width = side_width(self.app.size)

    def wanted(self) -> str:
        return self._explain(self.menu.entry) if self.menu.entry else ""

    async def action_key(self, action: str) -> None:
        if action in ("hint", "again"):  # The page shows these itself.
            self.answer()
        elif action != "tableaus":
            raise Refusal(f"Answer first, or go back with {self.app.keymap.label('back')}.")
        await self.action_page(f"key('{action}')")
