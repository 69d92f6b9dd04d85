"""Tests the review's advice: plays flagged turns on, with the same dice, as they were played and by the better line.

The turns are the three costliest of games that the win chance was not fitted on, at 2, 3 and 4 players. Where the
better line stops at a gamble, the hard bot finishes that one turn, as the review assumes. The
chance to win two rounds later is measured too, since it varies far less than the result.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice, product
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import TypeVar

import msgspec

from benchmarks.bots import selfplay
from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import Move
from engine.chameleon.review.history import PastMove, turns_of
from engine.chameleon.review.report import reviews
from engine.chameleon.review.win_chance import chances
from engine.chameleon.state import State
from engine.chance import Dice, derive
from engine.review import Turn

T = TypeVar("T")

SEED = 2


class SameDice:
    """Each turn has a stream for each die and pile, so that one roll more on one side does not shift the rest."""

    def __init__(self, state: State, seed: int) -> None:
        self._state, self._seed = state, seed
        self._used = Counter[object]()

    def pick(self, options: Sequence[T]) -> T:
        stream = (self._state.turn, options if isinstance(options, range) else type(options[0]).__name__)
        self._used[stream] += 1
        return Dice(derive(self._seed, stream), self._used[stream]).pick(options)


def flagged(cache: Path) -> Iterator[tuple[Turn, list[PastMove]]]:
    for number in count():
        for level, players in product(("easy", "normal"), (2, 3, 4)):
            saved = selfplay.game([level] * players, SEED, number, cache)
            *_, review = reviews(msgspec.json.encode(saved))
            history = turns_of(saved)
            yield from ((turn, history[review.turns.index(turn)]) for turn in review.costliest)


def played_on(start: State, moves: Sequence[Move], level: str, seed: int) -> tuple[float, float]:
    """The share that was won, and the chance two rounds after the turn."""
    state, seat = CHAMELEON.copy(start), start.active
    dice = SameDice(state, seed)
    for move in moves:
        CHAMELEON.apply(state, seat, move, dice)
    finisher, bots = CHAMELEON.bot("hard", seed), [CHAMELEON.bot(level, seed) for _ in state.chameleons]
    later = None
    while CHAMELEON.deciders(state):
        if later is None and state.turn > start.turn + 2 * len(bots):
            later = chances(state)[seat]
        bot = finisher if state.turn == start.turn else bots[state.active]
        move = bot(partial(CHAMELEON.view, state, state.active), CHAMELEON.moves(state, state.active))
        CHAMELEON.apply(state, state.active, move, dice)
    result = CHAMELEON.result(state)
    assert result
    won = (seat in result.winners) / len(result.winners)
    return won, won if later is None else later


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the games for the next run")
    parser.add_argument("--turns", type=int, default=360)
    parser.add_argument("--level", choices=CHAMELEON.levels, default="normal", help="who plays on")
    parser.add_argument("--times", type=int, default=1, help="how many sets of dice for each turn")
    options = parser.parse_args()

    rows = []
    for number, (turn, played) in enumerate(islice(flagged(options.cache or Path(tempfile.mkdtemp())), options.turns)):
        assert turn.better
        lines = (played[-1].before, [played[-1].move]), (played[turn.better.at - turn.at].before, turn.better.moves)
        for time in range(options.times):
            old, new = (played_on(*line, options.level, derive(SEED, number, time)) for line in lines)
            rows.append((turn.loss, old[0], new[0], new[0] - old[0], new[1] - old[1]))

    losses, as_played, better, gains, early_gains = zip(*rows, strict=True)
    print(f"{options.turns} turns, {options.times} sets of dice each, played on by {options.level}")
    print(f"the review put the loss at {fmean(losses):.1%}")
    print(f"as played wins {fmean(as_played):.1%}, the better line {fmean(better):.1%}")
    for what, each in ("in wins", gains), ("in the chance two rounds later", early_gains):
        print(f"gain {what}: {fmean(each):.1%}, give or take {1.96 * stdev(each) / sqrt(len(each)):.1%} at 95%")


if __name__ == "__main__":
    main()
