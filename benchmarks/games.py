"""Saved games to measure on."""

import os
import shutil
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from engine import record
from engine.chameleon import moves
from engine.chameleon.game import CHAMELEON
from engine.chameleon.rules import after
from screenshots.positions import saved_game

FOUR = "Ana,Ben,Cy,Dee"
_numbers = count()


def scratch():
    return Path(os.environ["XDG_DATA_HOME"]) / f"game-{next(_numbers)}.json"


def copy(path):
    return shutil.copy(path, scratch())


def at_turn(turn, players=FOUR, seed=41):
    """At the start of a turn, with no scare open."""

    def reached(match):
        return match.state.turn >= turn and match.state.decision == "turn" and match.state.actions == 3

    return saved_game(CHAMELEON, scratch(), players, seed, reached)


def before_a_scare(turn):
    """A game, and the space next door on which a step would scare a lone bug."""

    def space(match):
        state = match.state
        walks = [move for move in match.moves(state.active) if isinstance(move, moves.Walk)]
        scaring = (walk.to for walk in walks if len(state.bugs[walk.to]) == 1 and after(state, walk).scare)
        return next(scaring, None) if state.turn >= turn and state.decision == "turn" else None

    path = saved_game(CHAMELEON, scratch(), FOUR, 41, space)
    return path, space(record.load(CHAMELEON, path.read_bytes()))


@contextmanager
def many_saves(number):
    """Every other one is finished."""
    folder = Path(os.environ["XDG_DATA_HOME"], "reptile-games", "chameleon")
    saves = at_turn(13), saved_game(CHAMELEON, scratch(), FOUR, 41, lambda _: False)
    folder.mkdir(parents=True, exist_ok=True)
    for name in range(number):
        shutil.copy(saves[name % 2], folder / f"{name}.json")
    yield
    shutil.rmtree(folder.parent)


def usual_length(seed=41):
    return len(record.load(CHAMELEON, saved_game(CHAMELEON, scratch(), FOUR, seed, lambda _: False).read_bytes()).steps)


def crowded(length):
    """A game of so many moves in which every bug is lured onto the board, and no objective is completed."""
    path = at_turn(1)
    match = record.load(CHAMELEON, path.read_bytes())
    seeds = count()
    while True:
        bot = CHAMELEON.bot("random", next(seeds))
        while match.deciders and not (
            len(match.steps) >= length and match.state.actions == 3 and match.state.decision == "turn"
        ):
            seat, state = match.deciders[0], match.state
            legal = match.moves(seat)
            # A placed bug now and then keeps the game from stalling.
            hungry = state.turn - state.last_placed > 24
            feeds = [move for move in legal if isinstance(move, moves.Feeding) and move.onto.place != "stash"]
            others = [move for move in legal if not isinstance(move, moves.Feeding)]
            match.play(seat, bot(None, feeds if hungry and feeds else others))
        if match.deciders and not match.state.ending:
            path.write_bytes(record.dump(match))
            return path
        match = record.load(CHAMELEON, path.read_bytes())
