"""The folder of saved games, and who played last."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from engine import record
from engine.game import AnyGame, Refusal
from engine.players import Player, check_players

from .folders import as_argument, data_folder, read_file, shown, write_privately
from .save_file import SaveFile

MAX_ELSEWHERE = 100


class Save(Struct, frozen=True):
    path: Path
    when: str
    players: str = ""
    progress: str = ""
    finished: bool = False
    problem: str = ""
    """Why it cannot be opened, if so."""

    def __str__(self) -> str:
        if self.problem:
            return f"Unreadable: {shown(Path(self.path.name))}; {self.when}"
        return f"{self.players}; {self.progress}; {self.when}"


def folder(game: AnyGame) -> Path:
    return data_folder() / game.key


def new_path(game: AnyGame) -> Path:
    return folder(game) / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}.json"


def in_folder(game: AnyGame, path: Path) -> bool:
    return path.suffix == ".json" and os.path.realpath(path.parent) == os.path.realpath(folder(game))


def _elsewhere_file(game: AnyGame) -> Path:
    """Names the games that were saved outside the folder, so that they are listed too."""
    return data_folder() / f"{game.key}-elsewhere"


def _elsewhere(game: AnyGame) -> list[Path]:
    try:
        return [Path(os.fsdecode(name)) for name in _elsewhere_file(game).read_bytes().split(b"\0")]
    except OSError:
        return []


def remember(game: AnyGame, path: Path) -> None:
    if not in_folder(game, path):
        paths = [*dict.fromkeys([path, *_elsewhere(game)])][:MAX_ELSEWHERE]
        with suppress(OSError):
            write_privately(_elsewhere_file(game), b"\0".join(map(os.fsencode, paths)))


def each(game: AnyGame) -> Iterator[Save]:
    """Newest first, and read only as they are asked for."""
    paths = _elsewhere(game)
    with suppress(OSError):
        paths += folder(game).glob("*.json")
    dated = []
    for path in paths:
        with suppress(OSError, ValueError):
            if path.is_file():
                dated.append((path.stat().st_mtime, path))
    for modified, path in sorted(dated, reverse=True):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(modified))
        try:
            saved = read_file(path, lambda data: record.glance(game, data))
        except Refusal as refusal:
            yield Save(path, when, problem=str(refusal))
            continue
        finished = not game.deciders(saved.position)
        progress = "finished" if finished else game.progress(game.view(saved.position, None))
        yield Save(path, when, ", ".join(saved.setup.names), progress, finished)


def latest_unfinished(game: AnyGame) -> Save | None:
    return next((save for save in each(game) if not save.finished and not save.problem), None)


def latest(game: AnyGame) -> Path:
    """For a bare --resume. It never passes silently over a newer game that is damaged."""
    for save in each(game):
        if save.problem:
            raise Refusal(f"{save.problem} Other games are on the start screen.")
        if not save.finished:
            return save.path
    raise Refusal(f"There is no unfinished game of {game.title} to resume.")


def resume_option(game: AnyGame, path: Path) -> str:
    """`--resume`, with the file unless a bare one opens that game."""
    with suppress(Refusal, OSError):
        if latest(game).samefile(path):
            return "--resume"
    return f"--resume {as_argument(path)}"


def delete(path: Path) -> None:
    with closing(SaveFile.taking_over(path)) as file:
        file.delete()


def _players_file(game: AnyGame) -> Path:
    return data_folder() / f"{game.key}-players.json"


def last_players(game: AnyGame) -> tuple[Player, ...]:
    try:
        players = msgspec.json.decode(_players_file(game).read_bytes(), type=tuple[Player, ...])
        check_players(game, players)
    except (OSError, ValueError, msgspec.DecodeError, RecursionError, Refusal):
        return ()
    return players


def remember_players(game: AnyGame, players: Sequence[Player]) -> None:
    with suppress(OSError):
        write_privately(_players_file(game), msgspec.json.encode(players))
