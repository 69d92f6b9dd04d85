"""A game with its two front ends: all that an app hands to the command line and to the club."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from .session.game_info import GameInfo

if TYPE_CHECKING:
    from .plain.voice import Voice
    from .session.launcher import Launcher
    from .session.seat import Seat
    from .storage.settings import SettingsFile
    from .tui.app import TabletopApp


class Plugin(GameInfo, frozen=True, kw_only=True):
    package: str
    """Its `__main__` module holds this as `PLUGIN`, for processes that are started later."""

    # Loaded on demand, so that plain mode and --help never wait for Textual.
    app: Callable[[], "type[TabletopApp]"]
    voice: Callable[[], "Voice"]

    def play(self, settings: "SettingsFile", launcher: "Launcher | None", seat: "Seat | None", plain: bool) -> None:
        """Runs a front end. Without a seat it opens the start screen; without a launcher it touches no file."""
        if plain:
            from .plain.start import run_plain

            gc.enable()
            run_plain(self, self.voice(), settings, launcher, seat)
        else:
            from .tui.app import run_app

            run_app(self.app()(self, settings, launcher, seat))
