"""A game with its two front ends: all that an app hands to the command line and to the club."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from .plain.start import run_plain
from .plain.voice import Voice
from .session.game_info import GameInfo
from .session.launcher import Launcher
from .session.seat import Seat
from .storage.settings import SettingsFile

if TYPE_CHECKING:
    from .tui.app import TabletopApp

SCREEN_READER_HINT = "Using a screen reader? Start with --plain, or over ssh with the word plain."
"""A screen reader speaks this line, and could make nothing of the full screen that follows."""


class Plugin(GameInfo, frozen=True, kw_only=True):
    package: str
    """The club imports all of it ahead of its guests."""
    about: str
    """A sentence, for a list of games."""

    # Loaded on demand, so that plain mode and --help never wait for Textual.
    app: Callable[[], "type[TabletopApp]"]
    voice: Callable[[], Voice]

    def play(self, settings: SettingsFile, launcher: Launcher | None, seat: Seat | None, plain: bool) -> None:
        """Runs a front end. Without a seat it opens the start screen; without a launcher it touches no file."""
        if not plain:
            from .tui.run import run_app

            app = self.app()(self, settings, launcher, seat)
            gc.freeze()  # What is imported lives to the end. Looking through it would pause a key for 50 ms.
            print(SCREEN_READER_HINT, flush=True)
            if run_app(app) != "plain":
                return
            seat = app.seat
            settings.apply("plain", True)
        run_plain(self, self.voice(), settings, launcher, seat)
