"""What a list of saves and the records need of each save. It is cached, since thousands are slow to read."""

from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from engine import record
from engine.game import AnyGame, Refusal, Result
from engine.players import Player
from engine.words import listed
from tabletop_tui import __version__

from .folders import data_folder, read_file, write_privately

_WORTH_STORING = 20


class Summary(Struct, frozen=True, array_like=True, gc=False):
    players: tuple[Player, ...] = ()
    progress: str = ""
    """How far it has come, or who won and by what."""
    result: Result | None = None
    practice: bool = False
    digest: bytes = b""
    """The same for each copy of one game."""
    problem: str = ""
    """Why it cannot be opened, if so."""
    foreign: bool = False
    """Whether it is another game's save, or another program's file."""
    stood_in: bool = False
    """Whether a bot made moves for a person, so that the records leave it out."""


def _summarize(game: AnyGame, data: bytes) -> Summary:
    saved = record.glance(game, data)
    result = None if saved.unshown else saved.result(game)
    progress = result.who_won(saved.setup.names) if result else game.progress(game.view(saved.position, None))
    if saved.unshown:  # The position would give the round away.
        progress = "in the middle of a round"
    stand_ins = sorted(saved.absences.stand_ins) if saved.absences else []
    if stand_ins:
        progress += f"; a bot stood in for {listed(saved.players[seat].name for seat in stand_ins)}"
    digest = blake2b(msgspec.json.encode([saved.players, saved.dice, saved.position]), digest_size=12).digest()
    return Summary(saved.players, progress, result, saved.practice, digest, stood_in=bool(stand_ins))


class Summaries:
    """Each is found by a stamp that changes whenever its file does."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._known: dict[bytes, Summary] | None = None
        self._unstored = 0

    def _file(self) -> Path:
        return data_folder() / f"{self._game.key}-summaries"

    def _stored(self) -> dict[bytes, Summary]:
        with suppress(OSError, Refusal, ValueError, msgspec.DecodeError):
            version, known = msgspec.msgpack.decode(self._file().read_bytes(), type=tuple[str, dict[bytes, Summary]])
            if version == __version__:
                return known
        return {}

    def of(self, name: str, stamp: bytes) -> Summary:
        if self._known is None:
            self._known = self._stored()
        if summary := self._known.get(stamp):
            return summary
        try:
            summary = read_file(Path(name), partial(_summarize, self._game))
        except Refusal as refusal:
            return Summary(problem=str(refusal), foreign=isinstance(refusal, record.Foreign))
        self._known[stamp] = summary
        self._unstored += 1
        return summary

    def store(self, stamps: list[bytes]) -> None:
        """Keeps those of the files that are still there, if that would spare much reading."""
        if (known := self._known) and self._unstored >= _WORTH_STORING:
            self._unstored = 0
            with suppress(OSError, Refusal):
                kept = {stamp: known[stamp] for stamp in stamps if stamp in known}
                write_privately(self._file(), msgspec.msgpack.encode((__version__, kept)))
