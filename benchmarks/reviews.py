"""How soon a review shows, how soon it is whole, and what a key costs meanwhile."""

import subprocess
import time
from itertools import takewhile

from benchmarks.bots import selfplay
from engine import record
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review.report import reviews
from tests.terminal import HOME, RIGHT, Terminal

from . import games
from .long_games import row
from .probe import TRUE_COLOR, summary

SEEDS = range(901, 906)


def _save(levels, seed):
    path = games.scratch()
    path.write_bytes(record.dump(selfplay.play(levels, seed)))
    return path


def _whole(game, save):
    started = time.perf_counter()
    printed = subprocess.check_output([game, "review", save, "--json"])
    return time.perf_counter() - started, len(printed)


def _until_shown(terminal, text, started):
    """Seconds and bytes. The progress keeps the screen busy, so silence cannot mark the end."""
    before = len(terminal.output)
    while True:
        while terminal.read(0.002):
            arrived = time.perf_counter()
        if len(terminal.output) > before and text in terminal.text:
            return arrived - started, len(terminal.output) - before
        if terminal.process.poll() is not None or time.perf_counter() - started > 20:
            raise RuntimeError(terminal.text)


def _first(game, save, marker, *options):
    started = time.perf_counter()
    with Terminal([game, "review", save, *options], env=TRUE_COLOR) as terminal:
        return _until_shown(terminal, marker, started)


def _cursor(game, save, marker):
    with Terminal([game, "review", save], env=TRUE_COLOR) as terminal:
        terminal.wait_for(marker)
        samples = []
        for number in range(16):  # Four bots take turns, for at least four rounds.
            terminal.wait_until(lambda: not terminal.read() and terminal.text)
            started = time.perf_counter()
            terminal.send(RIGHT if number else HOME)
            title = f"Round {number // 4 + 1}, Bot {number % 4 + 1}"
            samples.append(_until_shown(terminal, title, started))
        return summary(samples)


def _exercise(game, save):
    """From the key to the first exercise."""
    with Terminal([game, "review", save], env=TRUE_COLOR) as terminal:
        terminal.wait_for("r learn")
        started = time.perf_counter()
        terminal.send("r")
        return _until_shown(terminal, "Exercise 1", started)


def _verdicts(save):
    """The work that follows the end of an exercise's turn, for each turn as it was played."""
    *_, review = reviews(save.read_bytes())
    moves = record.read(CHAMELEON, save.read_bytes()).moves
    for turn in review.costliest:
        started = time.perf_counter()
        review.judge_again(turn.at, list(takewhile(lambda step, seat=turn.seat: step.seat == seat, moves[turn.at :])))
        yield time.perf_counter() - started, 0


def run(commands):
    game = commands / "chameleon-tui"
    saves = [_save(["beginner", "easy", "beginner", "normal"], seed) for seed in SEEDS]
    longest = _save(["random"] * 4, SEEDS[0])
    print("| What | Median | p95 | Bytes |\n| --- | --- | --- | --- |")
    row("From the launch to the graph", summary([_first(game, save, "Chance to win") for save in saves]))
    row("To the first lines in plain mode", summary([_first(game, save, "Judging", "--plain") for save in saves]))
    row("A whole review of four players, by `--json`", summary([_whole(game, save) for save in saves]))
    row("The same of four random bots, who take hundreds of turns", summary([_whole(game, longest)]))
    row("The graph's cursor while the turns are judged", _cursor(game, longest, "Judging"))
    row("The graph's cursor afterward", _cursor(game, saves[0], "Costliest"))
    row("From the key to an exercise", summary([_exercise(game, save) for save in saves]))
    row("An exercise's verdict, in the engine", summary([each for save in saves for each in _verdicts(save)]))
