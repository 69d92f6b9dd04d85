"""How the club opens and closes. A party is a club too, and overrides what it does otherwise."""

import socket
import time
from pathlib import Path
from typing import Any

from engine.game import AnyGame
from engine.words import count
from tabletop_tui.storage import saves

from ..server.club import Club
from ..server.database import Database
from ..server.folders import club_folder
from ..ssh import network
from ..ssh.server import host_key
from .roster import fingerprint_line

NOT_ALL_SAVED = "The host could not save everything, so the latest moves may be lost."


def last_served(database: Database) -> network.Where:
    options = database.options()
    return network.Where(*map(options.get, network.Where._fields))


class Host:
    title = "Reptile Games Club"

    def __init__(self, database: Database, listener: socket.socket, asked: network.Where, where: network.Where) -> None:
        self.database, self.asked, self.where = database, asked, where
        self.bound, self.port = listener.getsockname()[:2]
        self.address = where.address or network.reachable(self.bound)
        self.listener, self.key = listener, host_key()
        self.components: dict[str, Any] = {}
        """The host's own cards or tiles, by game."""

    def new_path(self, game: AnyGame) -> Path:
        """For the save of a new table."""
        return club_folder() / game.key / saves.new_name()

    async def remember_where(self) -> None:
        """For the next start, and for the lines that a shell prints."""
        more = {"reached_at": self.address, "fingerprint": self.key.get_fingerprint(), "opened": time.time()}
        for name, value in (self.where._asdict() | more).items():
            self.database.store_option(name, value)
        await self.database.flush()

    async def open(self, club: Club) -> list[str]:
        """Returns what to announce."""
        tables = sum(table.is_listed for table in club.tables.values())
        return [
            f"The club is open at {self.address}, port {self.port}, "
            f"with {count(len([*club.members]), 'member')} and {count(tables, 'table')}.",
            fingerprint_line(self.key.get_fingerprint()),
            "To invite someone: reptile-games club invite NAME",
        ]

    def farewell(self, club: Club, all_saved: bool) -> str:
        """For the guests."""
        games = "Your games are saved, and the" if all_saved else f"{NOT_ALL_SAVED} The"
        return f"The club has closed for now. {games} same command works when it opens again."

    def closed(self, club: Club) -> None:
        """Every game has been put away."""
        club.report("The club is closed.")
