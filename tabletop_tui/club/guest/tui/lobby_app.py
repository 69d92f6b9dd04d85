"""The app that shows the lobby."""

from pathlib import Path

from msgspec.structs import replace

from tabletop_tui.tui.base_app import BaseApp

from ... import messages as m
from ...games import any_game
from ..connection import Connection, Heard
from .hook import Hook
from .lobby import LobbyPage


class _LobbyHook(Hook):
    app: "LobbyApp"

    def start(self) -> None:
        super().start()
        self.app.lobby.follow_lobby()
        if self.connection.was_talking:
            self.connection.was_talking = False
            self.talk()

    def answered(self) -> None:
        if self.connection.seat:
            self.app.exit("menu")

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, m.Lobby):
            self.app.lobby.follow_lobby()
        super().hear(heard)


class LobbyApp(BaseApp):
    STYLES = (Path(__file__).with_name("lobby.tcss"),)

    def __init__(self, connection: Connection) -> None:
        # The lobby's keys are remapped apart from either game's, as if it were one more.
        first = any_game()
        super().__init__(connection.settings_for(replace(first, game=replace(first.game, key="lobby"), keys={})))
        self.club = hook = _LobbyHook(self, connection)
        self.lobby = LobbyPage(hook)
        self.tell(connection.place.why)
        connection.place.why = ""

    def get_default_screen(self) -> LobbyPage:
        return self.lobby
