"""A game's saves, in its folder and elsewhere, the latest first."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from engine.game import AnyGame, Refusal
from engine.words import listed

from . import records
from .folders import as_argument, cause, data_folder, shown, write_privately
from .save_file import SaveFile
from .summaries import Summaries, Summary
from .waiting import bounded

MAX_ELSEWHERE = 1000
_IN_ORDER = 100
_NAMED = 3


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


def _list_file(game: AnyGame, kind: str) -> Path:
    return data_folder() / f"{game.key}-{kind}"


def signs_of_change(game: AnyGame) -> list[Path]:
    """One of these changes whenever a game is saved in the folder, or opened anywhere."""
    with suppress(Refusal):
        return [folder(game), _list_file(game, "order")]
    return []


def _read_list(game: AnyGame, kind: str) -> list[str]:
    try:
        return os.fsdecode(_list_file(game, kind).read_bytes()).split("\0")
    except (OSError, ValueError, Refusal):
        return []


def _write_list(game: AnyGame, kind: str, entries: Iterable[str]) -> None:
    with suppress(OSError, Refusal):
        write_privately(_list_file(game, kind), os.fsencode("\0".join(entries)))


def _found(names: Iterable[str], summaries: Summaries) -> Iterator[Save]:
    for name in names:
        try:
            status = os.stat(name)
        except (OSError, ValueError):
            continue
        if stat.S_ISREG(status.st_mode):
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


def _listing(game: AnyGame, summaries: Summaries) -> list[Save]:
    names = []
    with suppress(OSError, Refusal), os.scandir(folder(game)) as entries:
        names = [entry.path for entry in entries if _is_listed(entry.name)]
    # A name that was used for one game may since have been used for the other.
    elsewhere = [save for save in _found(_read_list(game, "elsewhere"), summaries) if not save.summary.foreign]
    return _in_order(game, [*_found(names, summaries), *elsewhere])


def each(game: AnyGame) -> list[Save]:
    return _listing(game, Summaries(game))


def _each_read(game: AnyGame) -> Iterator[Save]:
    """For going through many. What had to be read is kept for the next time."""
    summaries = Summaries(game)
    saves = _listing(game, summaries)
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
    _note_order(game, sorted(_each_read(game), key=lambda save: save.name != name))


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
    return next((save for save in _each_read(game) if not save.finished and not save.problem), None)


def latest(game: AnyGame, finished: bool | None = False) -> Path:
    """For a command that names no file. It never passes silently over a newer game that is damaged."""
    folder(game)  # Without a home, that is the cause to name.
    for save in _each_read(game):
        if save.problem:
            raise Refusal(f"{save.problem} Other games are on the start screen.")
        if finished in (None, save.finished):
            return save.path
    kind = {None: "saved", True: "finished", False: "unfinished"}[finished]
    raise Refusal(f"There is no {kind} game of {game.title} to open.")


class Records(NamedTuple):
    standings: list[records.PlayerRecord]
    unreadable: list[Path]

    @property
    def left_out(self) -> str:
        """A sentence on the saves that could not be counted, or nothing."""
        if not self.unreadable:
            return ""
        names = [shown(Path(path.name)) for path in self.unreadable[:_NAMED]]
        if more := len(self.unreadable) - len(names):
            names.append(f"{more} more")
        return f"Not counted, since {'it' if len(names) == 1 else 'they'} cannot be read: {listed(names)}."


def read_records(game: AnyGame) -> Records:
    """From the finished saves. Copies of one game count once, in the place of the oldest."""
    oldest_first = [(save, save.summary) for save in _each_read(game)][::-1]
    summaries = {summary.digest: summary for _, summary in oldest_first}.values()
    finished = [
        (each.players, each.result) for each in summaries if each.result and not (each.practice or each.stood_in)
    ]
    unreadable = [save.path for save, summary in oldest_first if summary.problem and not summary.foreign]
    return Records(records.standings(game, finished), unreadable)


def resume_option(game: AnyGame, path: Path) -> str:
    """`--resume`, with the file unless a bare one opens that game."""
    with suppress(Refusal, OSError):
        if bounded(lambda: latest(game).samefile(path)):
            return "--resume"
    return f"--resume {as_argument(path)}"


def delete(path: Path) -> None:
    """Unless another process is playing it. Of a symbolic link, only the link goes."""
    try:
        with closing(SaveFile.taking_over(path)):
            path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot delete {shown(path)}: {cause(error)}.") from None
