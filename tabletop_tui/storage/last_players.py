"""Who played last, for the next setup to begin with."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.game import AnyGame, Refusal
from engine.players import Player, check_players

from .folders import data_folder, write_privately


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
    with suppress(OSError, Refusal):
        write_privately(_players_file(game), msgspec.json.encode(players))
