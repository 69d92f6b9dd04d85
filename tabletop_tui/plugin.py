"""A game with its two front ends: all that an app hands to the command line and to the club."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from .session.game_info import GameInfo
from .session.launcher import Launcher
from .session.seat import Seat
from .storage.settings import SettingsFile

if TYPE_CHECKING:
    from .plain.voice import Voice
    from .tui.app import TabletopApp

SCREEN_READER_HINT = "Using a screen reader? Start with --plain, or over ssh with the word plain."
"""A screen reader speaks this line, and could make nothing of the full screen that follows."""


class Plugin(GameInfo, frozen=True, kw_only=True):
    package: str
    """The club imports all of it ahead of its guests."""
    about: str
    """A sentence, for a list of games."""

    # Loaded on demand, so that neither front end waits for the other, and --help for neither.
    app: Callable[[], "type[TabletopApp]"]
    voice: Callable[[], "Voice"]

    def play(self, settings: SettingsFile, launcher: Launcher | None, seat: Seat | None, plain: bool) -> None:
        """Runs a front end. Without a seat it opens the start screen; without a launcher it touches no file."""
        if not plain:
            # Textual makes many objects that last. Python would look through them for garbage after every 700.
            # With the zeros every third look is a whole one, so closed screens are still let go of soon.
            gc.set_threshold(50_000, 0, 0)
            from .tui.run import run_app

            gc.freeze()  # Textual lives to the end, and each look through it for garbage would pause a key.
            app = self.app()(self, settings, launcher, seat)
            print(SCREEN_READER_HINT, flush=True)
            if run_app(app) != "plain":
                return
            seat = app.seat
            settings.apply("plain", True)
        from .plain.start import run_plain

        run_plain(self, self.voice(), settings, launcher, seat)
