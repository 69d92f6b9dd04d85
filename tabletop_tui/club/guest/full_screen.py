"""The lobby and the tables in the full screen, one app after another."""

from ..games import installed_games
from .connection import Connection
from .seat import TableClosed


class FullScreenClub:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def run(self) -> bool:
        if not (seat := self._connection.seat):
            return True
        plugin = installed_games()[seat.game.key]
        try:
            plugin.play(self._connection.settings_for(plugin), None, seat, False)
        except TableClosed:
            return True
        return False
