"""A game's saves, in its folder and elsewhere, the latest first."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import cached_property, partial
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from engine import record
from engine.game import AnyGame, Refusal, Result
from engine.players import Player
from engine.words import listed
from tabletop_tui import __version__

from .folders import as_argument, data_folder, read_file, shown, trying_to, write_privately
from .save_file import SaveFile
from .waiting import bounded

MAX_ELSEWHERE = 1000
_IN_ORDER = 100
"""The order of play is noted for so many of the latest saves."""
_WORTH_STORING = 20
"""The cache of summaries is written once so many saves have had to be read."""


class Summary(Struct, frozen=True, array_like=True, gc=False):
    """What a list of saves and the records need of each save."""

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
    """A cache, since thousands of saves are slow to read. Each is found by the `stamp` of its file."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._unstored = 0

    @cached_property
    def _known(self) -> dict[bytes, Summary]:
        with suppress(OSError, Refusal, ValueError, msgspec.DecodeError):
            stored = game_file(self._game, "summaries").read_bytes()
            version, known = msgspec.msgpack.decode(stored, type=tuple[str, dict[bytes, Summary]])
            if version == __version__:
                return known
        return {}

    def of(self, name: str, stamp: bytes) -> Summary:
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
        if self._unstored >= _WORTH_STORING:
            self._unstored = 0
            with suppress(OSError, Refusal):
                kept = {stamp: self._known[stamp] for stamp in stamps if stamp in self._known}
                write_privately(game_file(self._game, "summaries"), msgspec.msgpack.encode((__version__, kept)))


def stamp(status: os.stat_result) -> bytes:
    """It changes whenever the file does."""
    return b"%d %d %d %d" % (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


class Save:
    """Its file is read when something other than its path or date is first asked for."""

    def __init__(self, name: str, status: os.stat_result, summaries: Summaries) -> None:
        self.name, self.modified = name, status.st_mtime_ns
        self.stamp = stamp(status)
        self._summaries = summaries

    @property
    def path(self) -> Path:
        return Path(self.name)

    @property
    def when(self) -> str:
        try:
            return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.modified // 10**9))
        except (OSError, OverflowError, ValueError):
            return "date unknown"

    @cached_property
    def summary(self) -> Summary:
        return self._summaries.of(self.name, self.stamp)

    @property
    def players(self) -> str:
        return ", ".join(player.name for player in self.summary.players)

    @property
    def progress(self) -> str:
        return self.summary.progress

    @property
    def finished(self) -> bool:
        return self.summary.result is not None

    @property
    def problem(self) -> str:
        return self.summary.problem

    def __str__(self) -> str:
        if self.problem:
            return f"Unreadable: {shown(Path(self.path.name))}; {self.when}"
        return f"{self.players}; {self.progress}; {self.when}"


def folder(game: AnyGame) -> Path:
    return data_folder() / game.key


def new_name() -> str:
    return f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}.json"


def new_path(game: AnyGame) -> Path:
    return folder(game) / new_name()


def _is_listed(name: str) -> bool:
    """Not the `._NAME.json` that macOS leaves beside a file, nor any other hidden one."""
    return name.endswith(".json") and not name.startswith(".")


def in_folder(game: AnyGame, path: Path) -> bool:
    with suppress(Refusal):
        return _is_listed(path.name) and os.path.realpath(path.parent) == os.path.realpath(folder(game))
    return False


def game_file(game: AnyGame, kind: str) -> Path:
    """One of those beside the folder of saves."""
    return data_folder() / f"{game.key}-{kind}"


def signs_of_change(game: AnyGame) -> list[Path]:
    """One of these changes whenever a game is saved in the folder, or opened anywhere."""
    with suppress(Refusal):
        return [folder(game), game_file(game, "order")]
    return []


def _read_list(game: AnyGame, kind: str) -> list[str]:
    try:
        return os.fsdecode(game_file(game, kind).read_bytes()).split("\0")
    except (OSError, ValueError, Refusal):
        return []


def _write_list(game: AnyGame, kind: str, entries: Iterable[str]) -> None:
    with suppress(OSError, Refusal):
        write_privately(game_file(game, kind), os.fsencode("\0".join(entries)))


def _found(names: Iterable[str], summaries: Summaries) -> Iterator[Save]:
    for name in names:
        with suppress(OSError, ValueError):
            if stat.S_ISREG((status := os.stat(name)).st_mode):
                yield Save(name, status, summaries)


def _in_order(game: AnyGame, saves: list[Save]) -> list[Save]:
    """Dates mislead once a clock has been set back, so the order is noted whenever a game is begun or resumed.

    Only a file that has been written since then, as by a sync tool or in another window, goes ahead by its date.
    """
    by_date = {save.name: save for save in sorted(saves, key=lambda save: (save.modified, save.name), reverse=True)}
    noted = {name: date for date, _, name in (entry.partition(" ") for entry in _read_list(game, "order"))}
    known = [by_date[name] for name in noted if name in by_date]
    since, now = known[0].modified if known else 0, time.time_ns()
    newer = [
        save for save in by_date.values() if since < save.modified <= now and noted.get(save.name) != str(save.modified)
    ]
    return list(dict.fromkeys([*newer, *known, *by_date.values()]))


def each(game: AnyGame, summaries: Summaries | None = None) -> list[Save]:
    summaries, names = summaries or Summaries(game), []
    with suppress(OSError, Refusal), os.scandir(folder(game)) as entries:
        names = [entry.path for entry in entries if _is_listed(entry.name)]
    # A name that was used for one game may since have been used for the other.
    elsewhere = [save for save in _found(_read_list(game, "elsewhere"), summaries) if not save.summary.foreign]
    return _in_order(game, [*_found(names, summaries), *elsewhere])


def each_read(game: AnyGame) -> Iterator[Save]:
    """For going through many. What had to be read is kept for the next time."""
    summaries = Summaries(game)
    saves = each(game, summaries)
    try:
        yield from saves
    finally:
        summaries.store([save.stamp for save in saves])


def note_place(game: AnyGame, path: Path) -> str:
    """Makes sure that a save is listed, wherever it is. Returns the name under which it is."""
    if in_folder(game, path):
        return str(folder(game) / path.name)
    name = os.path.realpath(path)
    _write_list(game, "elsewhere", [*dict.fromkeys([name, *_read_list(game, "elsewhere")])][:MAX_ELSEWHERE])
    return name


def _note_order(game: AnyGame, latest_first: list[Save]) -> None:
    _write_list(game, "order", (f"{save.modified} {save.name}" for save in latest_first[:_IN_ORDER]))


def remember(game: AnyGame, path: Path) -> None:
    """Notes that this game is the latest, and where it is."""
    name = note_place(game, path)
    _note_order(game, sorted(each_read(game), key=lambda save: save.name != name))


def note_move(game: AnyGame, old: Path, new: Path) -> None:
    """Gives a finished game's new file the old one's date and place in the order of play."""
    with suppress(OSError):
        status = os.stat(old)
        os.utime(new, ns=(status.st_atime_ns, status.st_mtime_ns))
    old_name, name = note_place(game, old), note_place(game, new)
    found = each(game)
    places = {save.name: place for place, save in enumerate(found)}
    places[name] = places.get(old_name, 0)
    _note_order(game, sorted(found, key=lambda save: places[save.name]))


def latest_unfinished(game: AnyGame) -> Save | None:
    return next((save for save in each_read(game) if not save.finished and not save.problem), None)


def latest(game: AnyGame, finished: bool | None = False) -> Path:
    """For a command that names no file. It never passes silently over a newer game that is damaged."""
    folder(game)  # Without a home, that is the cause to name.
    for save in each_read(game):
        if save.problem:
            raise Refusal(f"{save.problem} Other games are on the start screen.")
        if finished in (None, save.finished):
            return save.path
    kind = {None: "saved", True: "finished", False: "unfinished"}[finished]
    raise Refusal(f"There is no {kind} game of {game.title} to open.")


def resume_option(game: AnyGame, path: Path) -> str:
    """`--resume`, with the file unless a bare one opens that game."""
    with suppress(Refusal, OSError):
        if bounded(lambda: latest(game).samefile(path)):
            return "--resume"
    return f"--resume {as_argument(path)}"


def delete(path: Path) -> None:
    """Unless another process is playing it. Of a symbolic link, only the link goes."""
    with trying_to("delete", path), closing(SaveFile.taking_over(path)):
        path.unlink(missing_ok=True)
