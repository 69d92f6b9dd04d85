"""`reptile-games club`: the server, for members who come and go over weeks."""

import os
from pathlib import Path

from engine.game import AnyGame
from engine.words import count
from tabletop_tui.storage import saves
from tabletop_tui.storage.settings import Settings

from ..server.club import Club
from ..server.database import Database
from ..server.folders import club_database, club_folder, only_server
from ..ssh import network
from .host import Host
from .serve import serve


class ClubHost(Host):
    title = "Reptile Games Club"

    def new_path(self, game: AnyGame) -> Path:
        return club_folder() / game.key / saves.new_name()

    async def open(self, club: Club) -> list[str]:
        self.database.set_options(port=self.port, address=self.where.address, reached_at=self.address)
        tables = sum(table.is_listed for table in club.tables.values())
        return [
            f"The club is open at {self.address}, port {self.port}, "
            f"with {count(len([*club.members]), 'member')} and {count(tables, 'table')}.",
            self.fingerprint,
            "To invite someone: reptile-games club invite NAME",
        ]

    def farewell(self, club: Club) -> str:
        return "The club has closed for now. Your games are saved, and the same command works when it opens again."

    def closed(self, club: Club) -> None:
        club.report("The club is closed.")


def host_club(asked: network.Where, settings: Settings, troubles: list[str]) -> None:
    with only_server(club_database(), "The club is running already."):
        database = Database(club_database())
        database.set_options(process=os.getpid())
        options = database.options()
        # Not where it listened: a club is open to the network only when it is told so.
        before = network.Where(None, options.get("port"), options.get("address"))
        where, listener = network.open_listener(asked, before, network.CLUB_PORT)
        serve(ClubHost(database, listener, asked, where), settings, troubles)
