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

    def play(
        self,
        settings: "SettingsFile",
        launcher: "Launcher | None",
        seat: "Seat | None",
        plain: bool,
        way_back: str = "",
    ) -> str | None:
        """Runs a front end. Without a seat it opens the start screen; without a launcher it touches no file.

        With a `way_back`, such as "Back to the lobby", it returns "menu" if the player chose that and not to quit.
        """
        if not plain:
            from .tui.terminal.launch import skip_command_palette

            skip_command_palette()
            from .tui.run import run_app

            app = self.app()(self, settings, launcher, seat, way_back)
            # A screen reader speaks this line, and could make nothing of what follows.
            print("Using a screen reader? Start again with --plain, or over ssh with the word plain.", flush=True)
            if (ending := run_app(app)) != "plain":
                return ending
            seat = app.seat
            settings.apply("plain", True)
        from .plain.start import run_plain

        gc.enable()
        run_plain(self, self.voice(), settings, launcher, seat)
        return None
