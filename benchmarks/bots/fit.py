"""Fits the review's win chance on games between bots, and tests it on other games. It needs NumPy: the `fit` extra.

Each player's strength is a weighted sum of their terms, and the chances are the softmax of the strengths. The same
fit on the score alone, weighted by the track, is the baseline.
"""

import argparse
import json
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.bots import selfplay
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review import win_chance
from engine.chameleon.review.history import turns_of
from engine.game import MAX_PLAYERS

Array = NDArray[np.float64]

PLAYERS = (2, 3, 4)
FIT_SEED, FIT_GAMES = 1, {"easy": 600, "normal": 150}
TEST_SEED, TEST_GAMES = 2, {"easy": 400, "normal": 150}
RIDGE = 3
BINS = 10
DIGITS = 3


class Turns(NamedTuple):
    """By turn and seat. A seat that nobody sits in is all zeros."""

    terms: Array
    scores: Array
    won: Array
    seated: Array


def turns(level: str, players: int, seed: int, games: int, cache: Path) -> Turns:
    """The start of every turn, but for the last chances, where nothing is left to guess."""
    rows = []
    for number in range(games):
        saved = selfplay.game([level] * players, seed, number, cache)
        result = CHAMELEON.result(saved.position)
        assert result
        won = [(seat in result.winners) / len(result.winners) for seat in range(players)]
        for state in (turn[0].before for turn in turns_of(saved) if not turn[0].before.ending):
            blend = win_chance.blend(state)
            terms = [np.outer(win_chance.terms(state, seat), blend).ravel() for seat in range(players)]
            rows.append((terms, np.outer([me.score for me in state.chameleons], blend), won, [1.0] * players))
    columns = [np.array(column) for column in zip(*rows, strict=True)]
    return Turns(*(np.pad(a, [(0, 0), (0, MAX_PLAYERS - players), (0, 0)][: a.ndim]) for a in columns))


def joined(parts: list[Turns]) -> Turns:
    return Turns(*map(np.concatenate, zip(*parts, strict=True)))


def predict(inputs: Array, seated: Array, weights: Array) -> Array:
    odds: Array = np.exp(inputs @ weights) * seated
    return odds / odds.sum(axis=1, keepdims=True)


def fit(inputs: Array, data: Turns) -> Array:
    """Newton's method, which has long settled by its last step."""
    weights = np.zeros(inputs.shape[2])
    for _ in range(12):
        chances = predict(inputs, data.seated, weights)
        centered = (inputs - (chances[..., None] * inputs).sum(axis=1, keepdims=True)).reshape(-1, len(weights))
        curvature = (centered * chances.reshape(-1, 1)).T @ centered + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, centered.T @ (data.won - chances).ravel() - RIDGE * weights)
    return weights.round(DIGITS)


def brier(chances: Array, data: Turns) -> float:
    return float(((chances - data.won) ** 2).sum() / data.seated.sum())


def calibration(chances: Array, data: Turns) -> float:
    """The gap between the chance given and the share that won, averaged over the bins, each counting alike."""
    said, won = chances[data.seated > 0], data.won[data.seated > 0]
    bins = np.minimum(said * BINS, BINS - 1).astype(int)
    return float(np.mean([abs((said - won)[bins == number].mean()) for number in np.unique(bins)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the games for the next run")
    parser.add_argument("--write", action="store_true", help="replace the committed weights")
    options = parser.parse_args()
    cache = options.cache or Path(tempfile.mkdtemp())

    data = joined([turns(level, n, FIT_SEED, games, cache) for level, games in FIT_GAMES.items() for n in PLAYERS])
    weights, baseline = fit(data.terms, data), fit(data.scores, data)
    by_term = dict(zip(win_chance.Terms._fields, weights.reshape(-1, len(win_chance.STAGES)).tolist(), strict=True))
    found = win_chance.Fit(win_chance.fingerprint(CHAMELEON.components()), by_term)
    if options.write:
        win_chance.FIT_FILE.write_text(json.dumps({"deck": found.deck, "weights": by_term}, indent=2) + "\n")
    same = found == win_chance.fitted()
    print(
        f"{len(data.won):,} turns give {'the committed weights' if same else f'other weights: {by_term}'}", flush=True
    )

    for level, games in TEST_GAMES.items():
        for players in PLAYERS:
            test = turns(level, players, TEST_SEED, games, cache)
            ours, theirs = predict(test.terms, test.seated, weights), predict(test.scores, test.seated, baseline)
            print(
                f"{players} {level} bots, {games} games: off by {calibration(ours, test) * 100:.1f} points, "
                f"Brier {brier(ours, test):.3f}, baseline {brier(theirs, test):.3f}",
                flush=True,
            )
    raise SystemExit(not same)


if __name__ == "__main__":
    main()
