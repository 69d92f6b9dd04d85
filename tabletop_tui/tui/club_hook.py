"""What a club adds to the pages of an app that runs in it."""

from collections.abc import Sequence
from typing import Protocol

from tabletop_tui.session.choices import Entry

from .look.text import Line


class ClubHook(Protocol):
    def start(self) -> None:
        """The app is running."""

    def talk(self) -> None: ...
    def key_hints(self) -> Sequence[tuple[str, str]]: ...
    def badges(self) -> Line: ...
    def menu_entries(self) -> list[Entry]: ...
