"""Saves and launchers for the tests of storage."""

import errno
import os
from contextlib import closing

from engine.chance import Dice
from engine.lizard.components import BEADS
from engine.lizard.game import LIZARD
from engine.match import Match, Setup
from engine.players import parse_players
from engine.record import dump, load
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage import saves
from tests.plain.talk import PLUGINS

PLAYERS = parse_players(LIZARD, ["Ana", "Ben"])


class WaitingLauncher(Launcher):
    """Its seats wait for the disk after each change, as plain mode does before a prompt."""

    def _sit(self, *arguments):
        seat = super()._sit(*arguments)
        seat.wake = seat.wait_until_saved
        seat.wait_until_saved()
        return seat


def launcher(game="lizard", waits=True, **options):
    return closing((WaitingLauncher if waits else Launcher)(PLUGINS[game], **options))


def moves_in(path):
    return len(load(LIZARD, path.read_bytes()).steps)


def full():
    return OSError(errno.ENOSPC, "No space left on device")


def race(*positions, players="Ana,Ben", seed=1, **setup):
    """A game of Lizards with the lizards so far along. With none it is Ana's win."""
    setup = Setup(parse_players(LIZARD, players.split(",")), LIZARD.components(), seed, **setup)
    state = Match.begin(LIZARD, setup).state
    state.positions = list(positions or (BEADS, 3))
    return Match(LIZARD, setup, state, Dice(seed))


def put(match, name, date=None):
    """Saves it in the game's folder, or at a whole path."""
    path = saves.folder(match.game) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(dump(match))
    if date is not None:
        os.utime(path, (date, date))
    return path


def play_out(seat):
    """Picks until the race is won."""
    while True:
        while seat.behind:
            seat.take()
        if seat.now.result:
            return
        seat.submit(seat.now.moves[0])
