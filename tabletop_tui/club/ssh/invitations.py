"""The host key and each table's invitations, in files for their owner alone."""

import hashlib
import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self, TypeAlias

import asyncssh
import filelock
import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine import record
from engine.chance import derive
from engine.game import AnyGame, Refusal, SeatNumber
from engine.match import AnyMatch
from tabletop_tui.storage.folders import cause, data_folder, make_folder, read_file, shown, write_privately

# 20 of 32 signs are 100 bits. Those that are misread for each other are left out.
_SIGNS = "abcdefghijkmnpqrstuvwxyz23456789"
_LENGTH = 20

Code: TypeAlias = Annotated[str, Meta(pattern=rf"\A[a-z0-9]{{{_LENGTH},}}\Z")]
Place: TypeAlias = tuple[int, ...]
"""The seats that an invitation plays: one, or for spectators none."""


def _code() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(_LENGTH))


class Invitations(Struct, frozen=True):
    seats: dict[SeatNumber, Code]
    spectators: Code
    listen: str | None = None
    port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    address: str | None = None
    save: bytes = b""
    """The game's file. As bytes, since a path need not be UTF-8."""
    mark: str = ""
    """Tells this game from another that is later saved under the same name."""

    @classmethod
    def new(cls, humans: tuple[int, ...]) -> Self:
        return cls({seat: _code() for seat in humans}, _code())

    @property
    def codes(self) -> dict[Place, str]:
        return {**{(seat,): code for seat, code in self.seats.items()}, (): self.spectators}

    def place_of(self, offered: str) -> Place | None:
        # Every code is compared, in full, so that the time taken tells nothing.
        found = [place for place, code in self.codes.items() if hmac.compare_digest(code.encode(), offered.encode())]
        return found[0] if found else None


def _folder() -> Path:
    return data_folder() / "hosting"


def _file(game: AnyGame, save: Path) -> Path:
    return _folder() / f"{game.key}-{hashlib.sha256(os.fsencode(os.path.realpath(save))).hexdigest()[:24]}.json"


def _mark(match: AnyMatch) -> str:
    return f"{derive(match.setup.seed, 'hosting', match.setup.names):x}"


def _decode(data: bytes) -> Invitations:
    try:
        return msgspec.json.decode(data, type=Invitations)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("The invitations in it are damaged. Delete it, and new ones are made.") from None


def store(invitations: Invitations, match: AnyMatch, save: Path) -> str:
    """Returns why they could not be stored, if so."""
    file = _file(match.game, save)
    try:
        write_privately(file, msgspec.json.encode(replace(invitations, save=os.fsencode(save), mark=_mark(match))))
    except OSError as error:
        return f"The invitations will not outlast this run: {cause(error)} ({shown(file)})."
    return ""


def stored(match: AnyMatch, save: Path) -> Invitations | None:
    file = _file(match.game, save)
    found = read_file(file, _decode) if os.path.exists(file) else None
    return found if found and found.mark == _mark(match) else None


def latest_hosted(game: AnyGame) -> Path:
    """For a bare --resume. It never passes silently over a newer game that is damaged."""
    dated = []
    for file in _folder().glob(f"{game.key}-*.json"):
        save = Path(os.fsdecode(read_file(file, _decode).save))
        with suppress(OSError, ValueError):
            dated.append((save.stat().st_mtime, save))
    for _, save in sorted(dated, reverse=True):
        if game.deciders(read_file(save, lambda data: record.glance(game, data)).position):
            return save
    raise Refusal(f"No hosted game of {game.title} is unfinished. To host another saved game, name its file.")


def host_key() -> asyncssh.SSHKey:
    """One key for all tables of both games, so that ssh never sees it change."""
    file = _folder() / "host_key"
    try:
        make_folder(file.parent)
        file.parent.chmod(0o700)
        with filelock.FileLock(file.with_suffix(".lock"), mode=0o600):
            if not file.exists():
                write_privately(file, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(file)
    except OSError as error:
        raise Refusal(f"Cannot keep the host key in {shown(file)}: {cause(error)}.") from None
    except ValueError:
        raise Refusal(
            f"The host key in {shown(file)} is damaged. Delete it for a new one, of which ssh will warn earlier guests."
        ) from None
