"""Bots against bots, in bulk. Bots only choose among legal moves, so the games skip a match's checks."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from math import sqrt
from time import perf_counter
from typing import Any

from msgspec import Struct, field

from .chance import Dice, derive
from .game import AnyGame, Refusal
from .match import MAX_MOVES

SHARES = 12
"""A win is counted in twelfths, which 2, 3 or 4 winners split exactly, so sums are alike in any order."""

_Z95 = 1.959964
_BATCH_SECONDS = 0.1


class Lineup(Struct, frozen=True):
    """All that fixes a run of games. It names its game, since a game's functions cannot go to a worker."""

    key: str
    levels: tuple[str, ...]
    components: Any
    seed: int
    options: tuple[str, ...] = ()


class Totals(Struct):
    """In whole numbers. Wins, scores and turns are those of finished games."""

    games: int = 0
    unfinished: int = 0
    moves: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    """Shares by player, in the order of the lineup's levels."""
    seat_wins: Counter[int] = field(default_factory=Counter)
    points: Counter[int] = field(default_factory=Counter)
    winning_scores: Counter[int] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    cards: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Totals") -> None:
        for name in self.__struct_fields__:
            mine, theirs = getattr(self, name), getattr(other, name)
            if isinstance(mine, Counter):
                mine.update(theirs)  # Unlike +, this keeps totals below zero.
            else:
                setattr(self, name, mine + theirs)


def play(game: AnyGame, lineup: Lineup, number: int, totals: Totals) -> None:
    """Plays one game of a run. With each game, every player sits one seat earlier. The first seat always begins."""
    players = len(lineup.levels)
    seated = [(seat + number) % players for seat in range(players)]
    seed = derive(lineup.seed, "game", number)
    dice = Dice(seed)
    state, _ = game.setup(lineup.components, players, 0, lineup.options, dice)
    bots = [game.bot(lineup.levels[player], derive(seed, "bot", seat)) for seat, player in enumerate(seated)]
    looks = [partial(game.view, state, seat) for seat in range(players)]
    deciders, moves, apply = game.deciders, game.moves, game.apply
    events: list[Any] = []
    made = 0
    while seats := deciders(state):
        seat = seats[0]
        events += apply(state, seat, bots[seat](looks[seat], moves(state, seat)), dice)
        made += 1
        if made >= MAX_MOVES:
            break

    totals.games += 1
    totals.moves += made
    totals.cards.update(game.cards_played(events))
    result = game.result(state)
    if result is None or result.stalled:
        totals.unfinished += 1
        return
    for seat in result.winners:
        totals.wins[seated[seat]] += SHARES // len(result.winners)
        totals.seat_wins[seat] += SHARES // len(result.winners)
    totals.points.update(dict(zip(seated, result.scores, strict=True)))
    totals.winning_scores[result.scores[result.winners[0]]] += 1
    totals.turns[game.turn(state)] += 1


def run(
    game: AnyGame, lineup: Lineup, games: int, jobs: int | None, report: Callable[[int], None] | None = None
) -> Totals:
    """Plays the games on so many processes, or on every core. `report` is told how many are done."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs or cores, games)
    whole = Totals()
    with closing(_in_workers(lineup, games, jobs) if jobs > 1 else _here(game, lineup, games)) as batches:
        for totals in batches:
            whole.add(totals)
            if report:
                report(whole.games)
    return whole


def _here(game: AnyGame, lineup: Lineup, games: int, first: int = 0, step: int = 1) -> Generator[Totals, None, None]:
    """Plays every `step`th game, and hands over the totals a few times a second."""
    totals, due = Totals(), perf_counter() + _BATCH_SECONDS
    for number in range(first, games, step):
        play(game, lineup, number, totals)
        if perf_counter() >= due:
            yield totals
            totals, due = Totals(), perf_counter() + _BATCH_SECONDS
    yield totals


def _in_workers(lineup: Lineup, games: int, jobs: int) -> Generator[Totals, None, None]:
    # multiprocessing is slow to load, and every launch of a game imports this file.
    from multiprocessing import get_context
    from multiprocessing.connection import wait

    context = get_context("spawn")
    workers = []
    pipes: list[Any] = []
    try:
        with _interrupts_held():
            for first in range(jobs):
                ours, theirs = context.Pipe(duplex=False)
                worker = context.Process(target=_work, args=(theirs, lineup, games, first, jobs), daemon=True)
                worker.start()
                workers.append(worker)
                theirs.close()
                pipes.append(ours)
        while pipes:
            ready: Any
            for ready in wait(pipes):
                try:
                    totals = ready.recv()
                except EOFError:
                    raise Refusal("A worker process stopped before its games were played.") from None
                if totals is None:
                    pipes.remove(ready)
                else:
                    yield totals
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so a Ctrl+C while they are still starting up prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it lets interrupts through again, so that comes first.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Any, lineup: Lineup, games: int, first: int, step: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends its workers.
    game = getattr(import_module(f".{lineup.key}.game", __package__), lineup.key.upper())
    with suppress(BrokenPipeError):  # The parent was killed.
        for totals in _here(game, lineup, games, first, step):
            pipe.send(totals)
        pipe.send(None)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of games, which stays sound near none and all."""
    share, pull = wins / games, _Z95**2 / games
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, middle - margin), min(1.0, middle + margin)
