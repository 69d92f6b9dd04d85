"""A party's file, whose deletion withdraws its invitations, and how a save leads back to it."""

import hashlib
import os
import secrets
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

from engine import record
from engine.chance import derive
from engine.game import AnyGame, Refusal, SeatNumber
from engine.match import AnyMatch
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import cause, read_file, shown, write_privately

from ..games import installed_games
from ..server.database import Database
from ..server.folders import hosting_folder
from ..server.members import INVITATION_LENGTH
from ..server.rows import TableRow, mark_of, real_path
from ..ssh.network import Where

Code: TypeAlias = Annotated[str, Meta(pattern=rf"\A[a-z0-9]{{{INVITATION_LENGTH},}}\Z")]


class PartyFile(Struct, frozen=True):
    """It is whole without the database beside it, which adds late friends, further tables and talk."""

    seats: dict[SeatNumber, Code]
    """The invitations to the table that the host opened."""
    spectators: Code
    listen: str | None = None
    port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    address: str | None = None
    save: bytes = b""
    """That table's file. As bytes, since a path need not be UTF-8."""
    mark: str = ""
    """Tells its game from another that is later saved under the same name."""

    @property
    def where(self) -> Where:
        return Where(self.listen, self.port, self.address)


def file_mark(match: AnyMatch) -> str:
    """As release 1.0 worked it out."""
    return f"{derive(match.setup.seed, 'hosting', match.setup.names):x}"


def new_path(game: AnyGame) -> Path:
    return hosting_folder() / f"{game.key}-{secrets.token_hex(12)}.json"


def database_path(file: Path) -> Path:
    return file.with_suffix(".db")


def read(file: Path) -> PartyFile:
    def decode(data: bytes) -> PartyFile:
        try:
            return msgspec.json.decode(data, type=PartyFile)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise Refusal("The invitations in it are damaged. Delete it, and new ones are made.") from None

    return read_file(file, decode)


def write(file: Path, party: PartyFile) -> None:
    try:
        write_privately(file, msgspec.json.encode(party))
    except OSError as error:
        raise Refusal(f"Cannot write {shown(file)}: {cause(error)}.") from None


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    dated = []
    for path in paths:
        with suppress(OSError, ValueError):
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def _games_of(file: Path) -> tuple[list[TableRow], list[tuple[bytes, str]]]:
    """The party's tables, and the file and mark of each game that it has finished."""
    with suppress(Refusal):  # If this is the party that is wanted, opening it reports the damage.
        if database_path(file).exists():
            with closing(Database(database_path(file))) as database:
                return database.tables()[0], database.finished_saves()
    return [], []


def _files() -> list[Path]:
    return _newest_first(hosting_folder().glob("[!.]*-*.json"))


def same_file(stored: bytes, save: Path) -> bool:
    return os.path.realpath(real_path(stored)) == os.path.realpath(save)


def party_of(match: AnyMatch, save: Path) -> Path | None:
    """The file of the party that has played this game."""
    # Release 1.0 named the file after the save.
    first_name = f"{match.game.key}-{hashlib.sha256(os.fsencode(os.path.realpath(save))).hexdigest()[:24]}.json"
    for file in _files():
        tables, finished = _games_of(file)
        games = [*((row.save, row.mark) for row in tables if row.players == match.setup.players), *finished]
        if any(mark == mark_of(match.setup.seed) and same_file(stored, save) for stored, mark in games):
            return file
        try:
            party = read(file)
        except Refusal:
            if file.name == first_name:
                raise
        else:
            if party.mark == file_mark(match) and (file.name == first_name or same_file(party.save, save)):
                return file
    return None


def latest_hosted(game: AnyGame) -> tuple[AnyGame, Path]:
    """For a bare --resume. With none of this game unfinished, it may be the other, if a party went on to that.

    It never passes silently over a newer game that is damaged.
    """
    keys: dict[Path, str] = {}
    for file in _files():
        tables, first = _games_of(file)[0], file.name.partition("-")[0]
        if game.key in (first, *(row.game for row in tables)):
            keys |= {row.path: row.game for row in tables if row.state != "abandoned"}
            if not tables:
                keys[real_path(read(file).save)] = first
    # The list of saves is in the order of play even where the clock has been set back, which dates are not.
    order = {os.path.realpath(save.path): place for place, save in enumerate(saves.each(game))}
    for save in sorted(_newest_first(keys), key=lambda save: order.get(os.path.realpath(save), len(order))):
        played = installed_games()[keys[save]].game
        if played.deciders(read_file(save, lambda data: record.glance(played, data)).position):  # noqa: B023
            return played, save
    raise Refusal(f"No hosted game of {game.title} is unfinished. To host another saved game, name its file.")
