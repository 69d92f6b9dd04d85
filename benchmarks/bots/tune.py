"""Tunes the bots' weights by self-play, and prints them for engine/chameleon/bots/weights.py.

In each game every weight is nudged up for one side and down for the other, at random. The weights then move
toward the winner's (simultaneous perturbation). A narrow search keeps the games cheap.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import exp, tanh
from random import Random

from msgspec.structs import asdict, replace

from engine import arena
from engine.chameleon.bots.levels import STYLES, Planner
from engine.chameleon.bots.weights import Weights
from engine.chameleon.game import CHAMELEON

NUDGE = 0.3
BATCH = 40
WIDTH = 3
COMPONENTS = CHAMELEON.components()


def trial(weights: dict[str, float], level: str, seed: int, number: int) -> dict[str, float]:
    """Which way one game pulls each weight."""
    random = Random(f"{seed} {number}")
    signs = {name: random.choice((-1, 1)) for name in weights}
    styles = {
        side: replace(
            STYLES[level],
            width=min(WIDTH, STYLES[level].width),
            weights=Weights(**{name: weights[name] * exp(way * NUDGE * signs[name]) for name in weights}),
        )
        for side, way in (("up", 1), ("down", -1))
    }
    game = replace(CHAMELEON, bot=lambda side, _: Planner(styles[side]))
    pairs = 2 if number % 5 == 0 else 1
    totals = arena.Totals()
    arena.play(game, arena.Lineup(game.key, ("up", "down") * pairs, COMPONENTS, seed), number, totals)
    lead = sum(-points if player % 2 else points for player, points in totals.points.items()) / pairs
    return {name: sign * tanh(lead / 8) for name, sign in signs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=STYLES, default="hard")
    parser.add_argument("--games", type=int, default=6000)
    parser.add_argument("--rate", type=float, default=0.01, help="the first step; it shrinks to a fifth")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()

    weights = asdict(STYLES[options.level].weights)
    with ProcessPoolExecutor(options.jobs) as pool:
        for done in range(0, options.games, BATCH):
            rate = options.rate * (1 - 0.8 * done / options.games)
            play = partial(trial, dict(weights), options.level, options.seed)
            for pulls in pool.map(play, range(done, done + BATCH), chunksize=2):
                for name, pull in pulls.items():
                    weights[name] *= exp(rate * pull)
            if (done + BATCH) % (10 * BATCH) == 0 or done + BATCH >= options.games:
                print(done + BATCH, *(f"{name}={value:.3g}" for name, value in weights.items()), flush=True)


if __name__ == "__main__":
    main()
