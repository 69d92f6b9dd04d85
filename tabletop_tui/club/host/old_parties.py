"""Moves the parties of releases 1.0 and 1.1 into folders of their own, once.

Each was a file `hosting/GAME-*.json` with the invitations to its first table. Release 1.1 kept a database beside it,
which counted for nothing once that file had been deleted.
"""

import os
import shutil
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from engine import record
from engine.chance import derive
from engine.game import Refusal
from tabletop_tui.storage.folders import cause, make_folder, read_file, shown

from ..games import installed_games
from ..server.database import Database, copy_database
from ..server.folders import DATABASE, hosting_folder, only_server, parties_folder
from ..server.rows import SeatRow, TableRow, mark_of, real_path, stored_path

_Invitation: TypeAlias = Annotated[str, Meta(pattern=r"\A[a-z0-9]{20,}\Z")]


class _PartyFile(Struct):
    seats: dict[int, _Invitation]
    spectators: _Invitation
    listen: str | None = None
    port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    address: str | None = None
    save: bytes = b""
    mark: str = ""


def _decode(data: bytes) -> _PartyFile:
    try:
        return msgspec.json.decode(data, type=_PartyFile)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("The invitations in it are damaged. Delete it, and new ones are made.") from None


def _add_first_table(database: Database, game: str, party: _PartyFile) -> bool:
    """Only the save has the players' names. Returns whether it is still there and holds that game."""
    save = real_path(party.save)
    if game not in installed_games() or not save.is_file():
        return False
    match = read_file(save, partial(record.load, installed_games()[game].game))
    if party.mark != f"{derive(match.setup.seed, 'hosting', match.setup.names):x}":
        return False
    members = {member.invitation: member for member in database.members()}
    seats = []
    for number, player in enumerate(match.setup.players):
        invitation = party.seats.get(number)
        member = invitation and (members.get(invitation) or database.add_member(player.name, invitation))
        seats.append(SeatRow(player, member.id, accepted=True) if member else SeatRow(player))
    row = TableRow(
        number=1, game=game, opener=None, seats=seats, save=stored_path(save), mark=mark_of(match.setup.seed)
    )
    database.set_table(row.number, msgspec.json.encode(row))
    return True


def _build(file: Path, folder: Path) -> bool:
    """Returns whether the party has a table to come back to."""
    party = read_file(file, _decode)
    make_folder(parties_folder())
    make_folder(folder)
    if file.with_suffix(".db").exists():
        copy_database(file.with_suffix(".db"), folder / DATABASE)
    with closing(Database(folder / DATABASE)) as database, database.transaction():
        database.set_options(listen=party.listen, port=party.port, address=party.address)
        database.set_options(spectators=party.spectators, opened=file.stat().st_mtime)
        return bool(database.tables()[0]) or _add_first_table(database, file.name.partition("-")[0], party)


def _import(file: Path) -> None:
    """The new folder appears whole before an old file goes, so a kill at any point loses nothing."""
    folder, unfinished = parties_folder() / file.stem, parties_folder() / f".{file.stem}"
    busy = f"The party of {shown(file)} is being hosted in another window."
    with only_server(file.parent, busy, name=f"{file.stem}.lock"):
        shutil.rmtree(unfinished, ignore_errors=True)
        try:
            if not folder.exists():
                if not _build(file, unfinished):
                    return  # Its save may be on a drive that is not plugged in now.
                os.rename(unfinished, folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
        for suffix in (".json", ".db", ".db-wal", ".db-shm", ".lock"):
            file.with_suffix(suffix).unlink(missing_ok=True)


def import_old_parties() -> list[str]:
    """Returns why any could not be imported. Those are left as they were."""
    troubles = []
    for file in sorted(hosting_folder().glob("[!.]*-*.json")):
        try:
            _import(file)
        except Refusal as refusal:
            troubles.append(str(refusal))
        except OSError as error:
            troubles.append(f"Cannot move the party of {shown(file)} to {shown(parties_folder())}: {cause(error)}.")
    return troubles
