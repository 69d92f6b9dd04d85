"""`GAME host`: the server, for one party with members of its own and one table open."""

import os
import socket
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.game import AnyGame, Refusal
from engine.players import Player, comparable
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage import saves
from tabletop_tui.storage.autosave import Autosave
from tabletop_tui.storage.folders import as_argument
from tabletop_tui.storage.settings import Settings

from ..games import installed_games
from ..server import members
from ..server.club import Club
from ..server.database import Database
from ..server.folders import only_server
from ..server.rows import SeatRow, mark_of
from ..server.table import ClubTable
from ..ssh import network
from ..ssh.server import host_key
from . import party_file
from .host import Host
from .party_file import PartyFile
from .serve import serve


class Party(Host):
    title = "Game night"

    def __init__(
        self,
        saved: Autosave,
        resumed: Path | None,
        file: Path,
        stored: PartyFile,
        database: Database,
        listener: socket.socket,
        asked: network.Where,
    ) -> None:
        """`resumed` is where the table's game was found, if it is not new."""
        super().__init__(database, listener, asked, stored.where)
        self.spectators = stored.spectators
        self._saved, self._resumed, self._file, self._stored = saved, resumed, file, stored
        self._first: ClubTable | None = None

    def new_path(self, game: AnyGame) -> Path:
        return saves.new_path(game)

    def _known_table(self, club: Club) -> ClubTable | None:
        setup, resumed = self._saved.match.setup, self._resumed
        for table in club.tables.values():
            row = table.row
            if resumed and row.mark == mark_of(setup.seed) and party_file.same_file(row.save, resumed):
                return table if row.state != "abandoned" else None
        return None

    async def _add_table(self, club: Club) -> ClubTable:
        players, known = self._saved.match.setup.players, {comparable(member.name) for member in club.members}
        for seat, player in enumerate(players):
            if not player.bot and comparable(player.name) not in known:
                kept = None if club.tables else self._stored.seats.get(seat)
                self.database.add_member(players[seat].name, kept or members.new_invitation())
        await club.reload_members()
        seats = [
            SeatRow(player) if player.bot else SeatRow(player, club.members.named(player.name).id, accepted=True)
            for player in players
        ]
        return club.add_table(self._saved.match.game.key, seats)

    async def open(self, club: Club) -> list[str]:
        for table in club.tables.values():
            for seat in table.row.seats:
                seat.stand_in = None
        self._first = first = self._known_table(club) or await self._add_table(club)
        first.stays_awake = True
        await first.begin(self._saved)
        for member in club.members:
            elsewhere = club.tables.get(member.table or 0)
            if first.row.seat_of(member.id) is not None and not (elsewhere and elsewhere.is_listed):
                member.table = first.number
        self.store_invitations(club)
        return [
            f"{first.game.title}. Send each player their own line. To play yourself, type play and your name.",
            "",
            *self.invitations(club),
        ]

    def store_invitations(self, club: Club) -> None:
        assert self._first
        row = self._first.row
        seats = {
            at: member.invitation for at, seat in enumerate(row.seats) if (member := club.members.get(seat.member))
        }
        try:
            party = replace(
                self._stored, seats=seats, save=os.fsencode(row.path), mark=party_file.file_mark(self._saved.match)
            )
            party_file.write(self._file, party)
        except Refusal as refusal:
            club.report(f"{refusal} The invitations will not outlast this run.")

    def _unfinished(self, club: Club) -> ClubTable | None:
        return next((table for table in club.fullest_first() if table.row.state == "playing"), None)

    def farewell(self, club: Club) -> str:
        afterward = "The same command works when it is resumed." if self._unfinished(club) else "Thank you for playing."
        return f"The host has closed the table. {afterward}"

    def closed(self, club: Club) -> None:
        self.store_invitations(club)
        unfinished = self._unfinished(club)
        if (table := unfinished or self._first) and os.path.exists(table.row.path):
            purpose = "To open it again" if unfinished else "To play on with the same invitations"
            command = f"{installed_games()[table.row.game].command} host --resume {as_argument(table.row.path)}"
            club.report(f"The table is closed. {purpose}: {command}")


def host_party(
    plugin: Plugin, launcher: Launcher, players: Sequence[Player], resume: Path | None, asked: network.Where,
    components: Any, settings: Settings,
) -> None:  # fmt: skip
    """With no players it resumes a game. The components, if any, and the settings are the host's own."""
    host_key()  # Trouble with it is told before a game is dealt.
    dealer, saved, file = launcher, None, None
    with ExitStack() as held:
        if not players:
            game, resume = (plugin.game, resume) if resume else party_file.latest_hosted(plugin.game)
            dealer = launcher if game.key == plugin.game.key else Launcher(installed_games()[game.key])
            saved = dealer.load(resume)
            held.callback(saved.close)
            file, players = party_file.party_of(saved.match, resume), saved.match.setup.players
        if all(player.bot for player in players):
            raise Refusal("Hosting needs a human player. To watch bots, leave out host.")
        stored = party_file.read(file) if file else PartyFile({}, members.new_invitation())
        where, listener = network.open_listener(asked, stored.where, network.PARTY_PORT)
        held.enter_context(listener)
        if not saved:  # Only now, so that a port in use leaves no save behind.
            saved = dealer.deal()
            held.callback(saved.close)

        file = file or party_file.new_path(dealer.game)
        database = _open_database(party_file.database_path(file), held)
        party = Party(saved, resume, file, replace(stored, **where._asdict()), database, listener, asked)
        party.components[plugin.game.key] = components
        serve(party, settings, launcher.troubles)


def _open_database(path: Path, held: ExitStack) -> Database:
    is_new = not path.exists()
    try:
        held.enter_context(only_server(path, "This party is being hosted in another window."))
        return Database(path)
    except Refusal as refusal:
        if not is_new:
            raise
        # A full disk must not keep a game from being played.
        print(f"{refusal} Late friends, further tables and talk will not outlast this run.", flush=True)
        return Database(None)
