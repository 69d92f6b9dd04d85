"""Goes on from a point in a saved game, as a new game with new dice that the records leave out."""

from itertools import islice

from msgspec.structs import replace

from engine import record
from engine.chance import Dice, fresh_seed
from engine.game import Refusal

from .launcher import Launcher
from .local import LocalGame
from .replay import Replay
from .seat import Seat
from .table import Table


def go_on(replay: Replay, launcher: Launcher | None) -> Seat:
    """From the position that the replay shows. Without a launcher, as over ssh, the game is not saved."""
    *_, match = islice(record.retrace(replay.game, replay.saved), replay.at + 1)
    if not match.deciders:
        raise Refusal("The game is over here. Go back to one of its turns first.")
    players = list(match.setup.players)
    if all(player.bot for player in players):
        players[match.deciders[0]] = replace(players[match.deciders[0]], bot=None)
    match.setup = replace(match.setup, players=tuple(players), seed=fresh_seed(), practice=True, series=())
    match.dice = Dice(match.setup.seed)
    if launcher:
        return launcher.start(match)
    return LocalGame(Table(match)).join()
