"""Leaving a game, which never loses it unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.folders import typed_path
from tabletop_tui.tui.widgets.menu import Choices

from .dialog import MenuDialog
from .page import Page
from .text_dialog import TextDialog


class Unsaved(MenuDialog):
    """Offers ways out when the save fails."""


def save_then(page: Page[Any], seat: Seat, leave: Callable[[], object], path: Path | None = None) -> None:
    """Makes sure of the save, offering another place if need be."""

    def elsewhere() -> None:
        dialog = TextDialog("Save in this file", f"{seat.game.key}-game.json", typed_path)
        page.ask(dialog, lambda name: save_then(page, seat, leave, typed_path(name)))

    def offer(refusal: Refusal) -> None:
        entries = [
            Entry("Save somewhere else", does=elsewhere),
            Entry("Try again", does=partial(save_then, page, seat, leave)),
            Entry("Keep playing"),
            Entry("Leave, and lose what is not saved", does=leave),
        ]
        page.ask(
            Unsaved(Choices("The game is not saved", entries, str(refusal))), lambda entry: entry.does and entry.does()
        )

    page.app.in_background(partial(seat.save, path), lambda _: leave(), offer)
