"""The lobby, the tables, the tutorials and the reviews in the full screen, one app after another."""

import gc
from pathlib import Path

from msgspec.structs import replace
from textual.pilot import Pilot

from engine.players import Player
from tabletop_tui.session.draft import Draft
from tabletop_tui.session.seat import Seat
from tabletop_tui.session.table import Table
from tabletop_tui.storage.settings import Settings, SettingsFile
from tabletop_tui.tui.base_app import BaseApp, Exit
from tabletop_tui.tui.run import run_app

from ... import limits
from ... import messages as m
from ...games import any_game, installed_games
from ..connection import Connection, Heard
from .hook import Hook, TableHook
from .lobby import LobbyPage
from .standings import StandingsPage
from .talk import TalkDialog


class _LobbyHook(Hook):
    app: "LobbyApp"

    def start(self) -> None:
        super().start()
        self.app.lobby.follow_lobby()
        if self.connection.was_talking:
            self.connection.was_talking = False
            self.talk()

    def talk_dialog(self) -> TalkDialog:
        return TalkDialog(self.connection, self.app.lobby.talk_place)

    def answered(self) -> None:
        if self.connection.seat:
            self.app.exit("menu")

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, m.Lobby):
            self.app.lobby.follow_lobby()
        super().hear(heard)


class LobbyApp(BaseApp):
    ARTWORK = any_game().app().ARTWORK  # For the settings' sample.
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


_WAY_BACK = "Back to the lobby"


def run_full_screen(connection: Connection) -> Exit:
    """Until the guest quits, or asks for plain mode."""
    ending: Exit = "menu"
    while ending == "menu":
        ending = _at_table(connection, connection.seat) if connection.seat else _in_lobby(connection)
        gc.collect()  # An app is full of cycles, and the next is about to be built.
    return ending


def _game_app(connection: Connection, seat: Seat) -> BaseApp:
    plugin = installed_games()[seat.game.key]
    return plugin.app()(plugin, connection.settings_for(plugin), None, seat, _WAY_BACK)


def _run(connection: Connection, app: BaseApp) -> Exit:
    try:
        return run_app(app)
    finally:
        connection.listen(None)


def _at_table(connection: Connection, seat: Seat) -> Exit:
    app = _game_app(connection, seat)
    app.club = TableHook(app, connection, seat)
    only_watches = not (seat.now.mine or connection.welcome.spectator)  # A spectator's priority is low for good.
    if only_watches:
        limits.set_session_niceness(limits.WATCHER_NICENESS)
    ending = _run(connection, app)
    if only_watches:
        limits.set_session_niceness(0)
    if ending == "menu" and connection.seat is seat:
        connection.ask(m.Leave())
    return ending


def _in_lobby(connection: Connection) -> Exit:
    connection.ask(m.FollowLobby(True))
    lobby = LobbyApp(connection)
    ending = _run(connection, lobby)
    connection.ask(m.FollowLobby(False))
    if own_game := lobby.lobby.own_game:
        app = _game_app(connection, own_game)
        app.club = Hook(app, connection)
        ending = _run(connection, app)
        own_game.leave()
    return ending


def warm_up() -> None:
    """Draws each game once, with no terminal. Guests then share what a first frame imports, parses and caches."""

    async def leave(pilot: Pilot[object]) -> None:
        await pilot.app.push_screen(StandingsPage(dict.fromkeys(installed_games(), ())))  # For its style sheet.
        await pilot.pause()
        pilot.app.exit()

    for plugin in installed_games().values():
        draft, seat = Draft(plugin.game), Seat(plugin.game)
        draft.reseat([Player("Ana"), Player("Ben")])
        table = Table(draft.deal(seed=0))  # A passive table starts no thread, which a fork would not carry over.
        table.join(seat, (0,))
        seat.queue(*table.take_updates()[seat])
        app = plugin.app()(plugin, SettingsFile(plugin, Settings(), lambda *_: None), None, seat)
        app.run(headless=True, auto_pilot=leave)
