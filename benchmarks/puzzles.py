"""Checks a year of daily puzzles, and times how soon one shows and how long its hints take."""

import time
from collections import Counter
from datetime import date, timedelta
from random import Random

from engine.chameleon import legal
from engine.chameleon.bots.solver import Solver
from engine.chameleon.moves import EndTurn
from engine.chameleon.puzzles import easy_gain, of_the_day
from engine.chameleon.rules import after

from .long_games import row
from .probe import Probe, summary
from .puzzle_book import is_fair

YEAR = [date(2027, 1, 1) + timedelta(days) for days in range(365)]


def _hint(state, target):
    started = time.process_time()
    return Solver(target).next_move(state), time.process_time() - started


def check_the_year():
    """Returns the CPU time of each hint: along the solution, and after one and two random moves."""
    hints, strays, faults = [], [], Counter()
    for day in YEAR:
        found, random = of_the_day(day), Random(day.toordinal())
        state = stray = found.position
        target = state.chameleons[0].score + found.gain
        faults["solved by the easy bot"] += easy_gain(state) >= found.gain
        faults["solved by Enter alone"] += not is_fair(found)
        while (hint := _hint(state, target))[0]:
            hints.append((hint[1], 0))
            state = after(state, hint[0])
        faults["not solved by its hints"] += state.chameleons[0].score < target
        for _ in range(2):
            stray = after(stray, random.choice([move for move in legal.moves(stray, 0) if move != EndTurn()]))
            strays.append((_hint(stray, target)[1], 0))
    print(f"Of {len(YEAR)} days: {', '.join(f'{number} {fault}' for fault, number in faults.items())}.")
    print("Their main ideas:", dict(Counter(of_the_day(day).ideas[0] for day in YEAR)), end="\n\n")
    return hints, strays


def _launch(game, day, *options):
    with Probe([game, "puzzle", "--date", day, *options], "turn.") as probe:
        return probe.launch, len(probe.output)


def run(commands):
    hints, strays = check_the_year()
    game = commands / "chameleon-tui"
    print("| What | Median | p95 | Bytes |\n| --- | --- | --- | --- |")
    row("From the launch to the day's puzzle", summary([_launch(game, day) for day in YEAR[:21]]))
    row("The same in plain mode", summary([_launch(game, day, "--plain") for day in YEAR[:21]]))
    row("Working out a hint along the solution", summary(hints))
    row("The same after a random move or two", summary(strays))
    print(f"\nThe slowest hint took {max(hints + strays)[0]:.2f} s.")
