"""Chooses the prompt that suits a seat, and leads from a finished game to its review."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.replay import Reviewed
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.settings import SettingsFile

from .console import Console
from .game import PlainGame
from .grammar import Answer, Command, Exit, Typed
from .narrator import Narrator
from .review import PlainReview
from .voice import Voice


class PlainSession(Struct, frozen=True):
    console: Console
    info: GameInfo
    voice: Voice
    settings: SettingsFile
    launcher: Launcher | None = None

    def run(
        self, seat: Seat, extra: Sequence[Command[Typed]] = (), epilogue: Callable[[], Sequence[str]] = list
    ) -> Exit:
        if isinstance(seat, Reviewed):
            narrator = Narrator(self.console, self.voice, self.settings, seat)
            return PlainReview(seat, narrator, self.launcher, self.run, extra).run()
        game = PlainGame(self.console, self.voice, self.settings, seat, [*self.review_command(seat), *extra])
        game.narrator.epilogue = epilogue
        return game.run()

    def review_command(self, seat: Seat) -> list[Command[Typed]]:
        """Empty where there is no review."""
        meaning = "where the game turned and what was better, after the end"
        return (
            [Command("review", meaning, partial(self._review, seat))]
            if self.info.review and not seat.only_follows
            else []
        )

    def _review(self, seat: Seat, typed: Typed) -> Answer:
        table = self.launcher and self.launcher.table
        leave = self.run(Reviewed.of(self.info, seat))
        # Trying a turn puts this game's table away.
        table_is_gone = self.launcher and self.launcher.table is not table
        return leave if leave.to == "quit" or table_is_gone else ["The review is closed."]
