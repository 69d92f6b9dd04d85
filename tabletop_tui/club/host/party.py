"""`GAME host`: a club for one party, in a folder of its own and with one table open."""

import os
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from engine import record
from engine.game import AnyGame, Refusal
from engine.match import AnyMatch
from engine.players import comparable
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage import saves
from tabletop_tui.storage.autosave import Autosave
from tabletop_tui.storage.folders import as_argument, read_file
from tabletop_tui.storage.settings import Settings

from ..games import installed_games
from ..server.club import Club
from ..server.database import Database
from ..server.folders import DATABASE, only_server, parties_folder
from ..server.rows import SeatRow, TableRow, mark_of
from ..server.table import ClubTable
from ..ssh import network
from ..ssh.server import host_key
from ..terms import Terms
from . import roster
from .old_parties import import_old_parties
from .serve import NOT_ALL_SAVED, Host, last_served


def _holds(row: TableRow, match: AnyMatch, save: Path | None) -> bool:
    """Invitations belong to one game in one file, and not to a copy or to another game under the same name."""
    same_game = row.mark == mark_of(match.setup.seed) and row.players == match.setup.players
    return save is not None and same_game and os.path.realpath(row.path) == os.path.realpath(save)


def _rematch_was_cut_short(row: TableRow) -> bool:
    return bool(row.rematch_mark) and row.rematch is None


@dataclass
class Party(Host):
    saved: Autosave
    """The game that the host opens."""
    resumed: Path | None
    """Where that was found, if it is not new."""
    _first: ClubTable = field(init=False)

    async def _table(self, club: Club) -> ClubTable:
        match = self.saved.match
        for table in club.tables.values():
            if table.row.state != "abandoned" and _holds(table.row, match, self.resumed):
                return table
        known = {comparable(member.name) for member in club.members}
        for player in match.setup.players:
            if not player.bot and comparable(player.name) not in known:
                self.database.add_member(player.name, roster.new_invitation())
        await club.reload_members()
        seats = [
            SeatRow(player) if player.bot else SeatRow(player, club.members.named(player.name).id, accepted=True)
            for player in match.setup.players
        ]
        return club.add_table(match.game.key, seats, None, Terms())

    async def open(self, club: Club) -> list[str]:
        for row in (table.row for table in club.tables.values()):
            row.rematch_mark = ""
            for seat in row.seats:
                seat.stand_in = None
            self.database.store_table(row)
        self._first = first = await self._table(club)
        first.stays_awake = True
        await first.begin(self.saved)
        for member in club.members:
            elsewhere = club.tables.get(member.table or 0)
            if first.row.seat_of(member.id) is not None and not (elsewhere and elsewhere.is_listed):
                member.table = first.number
        return [
            f"{first.game.title}. Send each player their own line. To play yourself, type play and your name.",
            "",
            *roster.invitations(self.database),
        ]

    def _unfinished(self, club: Club) -> ClubTable | None:
        return next((table for table in club.fullest_first() if table.row.state == "playing"), None)

    def farewell(self, club: Club, all_saved: bool) -> str:
        afterward = "The same command works when it is resumed." if self._unfinished(club) else "Thank you for playing."
        return f"The host has closed the table. {afterward if all_saved else NOT_ALL_SAVED}"

    def closed(self, club: Club) -> None:
        unfinished = self._unfinished(club)
        row = (unfinished or self._first).row
        if os.path.exists(row.path):
            purpose = "To open it again" if unfinished else "To play on with the same invitations"
            command = f"{installed_games()[row.game].command} host --resume {as_argument(row.path)}"
            club.report(f"The table is closed. {purpose}: {command}")


class EarlierParties:
    """The tables of every party that has been hosted here, which lead from a save back to its invitations."""

    def __init__(self) -> None:
        self._unreadable = import_old_parties()
        found = []
        for file in parties_folder().glob(f"[!.]*/{DATABASE}"):
            try:
                with closing(Database(file)) as database:
                    found.append((database.options().get("opened", 0), file.parent, database.tables()[0]))
            except Refusal as refusal:
                self._unreadable.append(f"{refusal} Mend it, or delete its folder and new invitations are made.")
        self._tables = {folder: rows for _, folder, rows in sorted(found, reverse=True)}

    def _check_all_were_read(self) -> None:
        """Before saying that a game has no party, since it may belong to the one that is damaged."""
        if self._unreadable:
            raise Refusal(self._unreadable[0])

    def folder_of(self, match: AnyMatch, save: Path) -> Path | None:
        for folder, rows in self._tables.items():
            rematches = [row.rematch_mark for row in rows if _rematch_was_cut_short(row)]
            if mark_of(match.setup.seed) in rematches or any(_holds(row, match, save) for row in rows):
                return folder
        self._check_all_were_read()
        return None

    def latest_unfinished(self, game: AnyGame) -> tuple[AnyGame, Path]:
        """For a bare --resume. It may be of the other game, if a party went on to that.

        It never passes silently over a newer game that is damaged.
        """
        candidates = [
            row
            for rows in self._tables.values()
            if any(row.game == game.key for row in rows)
            for row in rows
            if row.state != "abandoned" and os.path.exists(row.path)
        ]
        # The list of saves is in the order of play even where the clock has been set back, which dates are not.
        order = {os.path.realpath(save.path): place for place, save in enumerate(saves.each(game))}
        candidates.sort(key=lambda row: (order.get(os.path.realpath(row.path), len(order)), -row.path.stat().st_mtime))
        for row in candidates:
            played = installed_games()[row.game].game
            saved = read_file(row.path, partial(record.glance, played))
            if not saved.result(played) or _rematch_was_cut_short(row):
                for trouble in self._unreadable:
                    print(trouble, flush=True)
                return played, row.path
        self._check_all_were_read()
        raise Refusal(f"No hosted game of {game.title} is unfinished. To host another saved game, name its file.")


def _open_database(folder: Path, held: ExitStack) -> Database:
    held.enter_context(only_server(folder, "This party is being hosted in another window."))
    return held.enter_context(closing(Database(folder / DATABASE)))


def _new_database(game: AnyGame, held: ExitStack) -> Database:
    try:
        database = _open_database(parties_folder() / f"{game.key}-{Path(saves.new_name()).stem}", held)
        database.set_options(spectators=roster.new_invitation())
    except Refusal as refusal:
        # A full disk must not keep a game from being played.
        print(f"{refusal} The invitations, further tables and talk will not outlast this run.", flush=True)
        database = Database(None)
        database.set_options(spectators=roster.new_invitation())
    return database


def host_party(launcher: Launcher, resume: Path | None, asked: network.Where, settings: Settings) -> None:
    """It deals the launcher's draft or, if that has no players, resumes a game. The settings are the host's own."""
    host_key()  # Trouble with it is told before a game is dealt.
    game, players, saved, database = launcher.game, launcher.draft.players, None, None
    with ExitStack() as held:
        if not players:
            parties = EarlierParties()
            game, resume = (game, resume) if resume else parties.latest_unfinished(game)
            saved = (launcher if game.key == launcher.game.key else Launcher(installed_games()[game.key])).load(resume)
            held.callback(saved.close)
            players = saved.match.setup.players
            if folder := parties.folder_of(saved.match, resume):
                database = _open_database(folder, held)
        if all(player.bot for player in players):
            raise Refusal("Hosting needs a human player. To watch bots, leave out host.")
        before = last_served(database) if database else network.Where()
        listener = network.Listener(asked, before, network.PARTY_PORT)
        held.enter_context(listener.socket)
        if not saved:  # Only now, so that a port in use leaves no save behind.
            saved = launcher.deal()
            held.callback(saved.close)
        database, components = database or _new_database(game, held), {launcher.game.key: launcher.draft.components}
        Party(database, listener, components, settings, launcher.troubles, None, saved, resume).serve()
