"""Fits the review's win chance on games between bots, and tests it on other games. It needs NumPy: the `fit` extra.

Each player's strength is a weighted sum of their terms, and the chances are the softmax of the strengths. The same
fit on the score alone, weighted by the track, is the baseline.

The chances must also agree with themselves: on average a normal bot's turn should leave its chance where it was, or
its "own choices" would grow with every turn. An easy bot makes less of being to move, so its games, which are cheap,
get weights of their own for that. The weight of being to move is then shifted until no drift is left.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.bots import selfplay
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review import win_chance
from engine.chameleon.review.history import luck, turns_of
from engine.game import MAX_PLAYERS
from engine.record import AnyRecord

Array = NDArray[np.float64]

PLAYERS = (2, 3, 4)
FIT_SEED, FIT_GAMES = 1, {"easy": 300, "normal": 200}
TEST_SEED, TEST_GAMES = 2, {"easy": 400, "normal": 300}
RIDGE = 3
BINS = 10
DIGITS = 3
TERM_OF_COLUMN = np.repeat(win_chance.WinTerms._fields, len(win_chance.STAGES))
TEMPO = np.isin(TERM_OF_COLUMN, ["prospects_now", "to_move", "waiting"])


class Turns(NamedTuple):
    """By turn and seat. A seat that nobody sits in is all zeros."""

    terms: Array
    scores: Array
    won: Array
    seated: Array
    mover: Array
    ends: Array
    """The counted chances once the end has come, in a game's last turn. In its other turns, all zeros."""


def games(level: str, players: int, seed: int, number: int, cache: Path) -> Iterator[AnyRecord]:
    return (selfplay.game([level] * players, seed, each, cache) for each in range(number))


def turns(saves: Iterator[AnyRecord]) -> Turns:
    """The start of every turn, but for the last chances, where nothing is left to guess."""
    rows = []
    for saved in saves:
        result, players = saved.result(CHAMELEON), len(saved.players)
        assert result
        won = [(seat in result.winners) / len(result.winners) for seat in range(players)]
        for state, later in ((turn[0].before, turn[-1].after) for turn in turns_of(saved) if not turn[0].before.ending):
            blend = win_chance.blend(state)
            terms = [np.outer(win_chance.terms(state, seat), blend).ravel() for seat in range(players)]
            scores = np.outer([me.score for me in state.chameleons], blend)
            ends = win_chance.chances(later) if later.ending else np.zeros(players)
            rows.append((terms, scores, won, np.ones(players), np.eye(players)[state.active], ends))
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
    return weights


def drift(weights: Array, data: Turns) -> float:
    """How far the movers' chances rise over their own turns, in all."""
    chances = predict(data.terms, data.seated, weights)
    later = np.where(data.ends.any(axis=1, keepdims=True), data.ends, np.roll(chances, -1, axis=0))
    return float(((later - chances) * data.mover).sum())


def steady_fit(easy: Turns, normal: Turns) -> Array:
    both = joined([easy, normal])
    easy_tempo = np.concatenate([easy.terms, np.zeros_like(normal.terms)])[..., TEMPO]
    weights = fit(np.concatenate([both.terms, easy_tempo], axis=2), both)[: len(TEMPO)]
    step = np.where(TERM_OF_COLUMN == "to_move", 0.01, 0)
    for _ in range(3):
        left = drift(weights, normal)
        weights += step * left / (left - drift(weights + step, normal))
    return weights.round(DIGITS)


def own_choices(saved: AnyRecord) -> Array:
    """By seat, as a review with the committed weights gives them."""
    own = np.zeros(len(saved.players))
    for turn in turns_of(saved):
        seat = turn[0].before.active
        before, after = win_chance.chances(turn[0].before), win_chance.chances(turn[-1].after)
        own[seat] += after[seat] - before[seat] - luck(turn, thorough=True)[seat]
    return own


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

    easy, normal = (
        joined([turns(games(level, players, FIT_SEED, number, cache)) for players in PLAYERS])
        for level, number in FIT_GAMES.items()
    )
    data = joined([easy, normal])
    weights, baseline = steady_fit(easy, normal), fit(data.scores, data)
    by_term = dict(zip(win_chance.WinTerms._fields, weights.reshape(-1, len(win_chance.STAGES)).tolist(), strict=True))
    found = win_chance.Fit(win_chance.fingerprint(CHAMELEON.components()), by_term)
    if options.write:
        win_chance.FIT_FILE.write_text(json.dumps({"deck": found.deck, "weights": by_term}, indent=2) + "\n")
        win_chance.fitted.cache_clear()
    same = found == win_chance.fitted()
    print(
        f"{len(data.won):,} turns give {'the committed weights' if same else f'other weights: {by_term}'}", flush=True
    )

    for level, number in TEST_GAMES.items():
        for players in PLAYERS:
            test = turns(games(level, players, TEST_SEED, number, cache))
            ours, theirs = predict(test.terms, test.seated, weights), predict(test.scores, test.seated, baseline)
            print(
                f"{players} {level} bots, {number} games: off by {calibration(ours, test) * 100:.1f} points, "
                f"Brier {brier(ours, test):.3f}, baseline {brier(theirs, test):.3f}",
                flush=True,
            )
    for players in PLAYERS:
        own = 100 * np.array([*map(own_choices, games("normal", players, TEST_SEED, TEST_GAMES["normal"], cache))])
        error = 1.96 * own.mean(axis=1).std() / len(own) ** 0.5
        print(
            f"{players} normal bots: own choices average {own.mean():+.1f} points, give or take {error:.1f} at 95%; "
            f"by seat {own.mean(axis=0).round(1)}",
            flush=True,
        )
    raise SystemExit(not same)


if __name__ == "__main__":
    main()
