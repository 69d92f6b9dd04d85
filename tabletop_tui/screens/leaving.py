"""Leaving a game, which never loses it unasked."""

from collections.abc import Callable
from pathlib import Path

from engine.game import Refusal

from ..files.folders import typed_path
from ..menu import Entry
from ..seats.seat import Seat
from ..widgets.choice import Choice
from ..widgets.text_field import TextField
from .page import Page


class Unsaved(Choice):
    columns = 66


def leave(page: Page, seat: Seat, then: Callable[[Path | None], None]) -> None:
    """Makes sure of the save, offering another place if need be. `then` is told where it is."""
    try:
        path = seat.save()
    except Refusal as refusal:
        field = TextField(
            "Save in this file", f"{seat.game.key}-game.json", lambda name: then(seat.save(typed_path(name)))
        )
        entries = [
            Entry("Save somewhere else", does=lambda: page.open(field)),
            Entry("Try again", does=lambda: leave(page, seat, then)),
            Entry("Keep playing"),
            Entry("Leave, and lose what is not saved", does=lambda: then(None)),
        ]
        page.open(Unsaved("The game is not saved", entries, str(refusal)))
    else:
        then(path)
