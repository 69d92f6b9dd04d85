"""The crowded, the long and the many, and what bots, hints and animations cost."""

import os
import statistics
import time
from pathlib import Path

from engine import record
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from screenshots.positions import saved_game
from tests.terminal import DOWN, END, ENTER, HOME, UP

from . import games
from .probe import Probe, summary
from .targets import TOUR, centered, committed_moves


def row(what, timing):
    print(
        f"| {what} | {timing.ms:,.{2 if timing.ms < 1 else 1}f} ms | {timing.p95:,.1f} ms | {timing.bytes:,.0f} |",
        flush=True,
    )


def _launch(what, command, marker):
    samples = []
    for _ in range(5):
        with Probe(command(), marker, quiet=0.01) as probe:
            samples.append((probe.launch, len(probe.output)))
    row(what, summary(samples))


def _in_process(what, work):
    samples = []
    for _ in range(15):
        started = time.perf_counter()
        size = work()
        samples.append((time.perf_counter() - started, size))
    row(what, summary(samples))


def _lengths(game):
    usual = games.usual_length()
    for length in (usual, 10 * usual):
        save = games.crowded(length)
        data = save.read_bytes()
        match = record.load(CHAMELEON, data)
        name = f"{len(match.steps):,} moves"
        _in_process(f"Encoding a save, {name}", lambda match=match: len(record.dump(match)))
        _in_process(f"Loading a save, {name}", lambda data=data: record.load(CHAMELEON, data) and len(data))
        _launch(f"Launch with `--resume`, {name}", lambda save=save: [game, "--resume", games.copy(save)], "menu")
        with Probe([game, "--no-animation", "--resume", games.copy(save)], "menu") as probe:
            row(f"Committed move, {name}", committed_moves(centered(probe)))
            row(f"Opening and closing the log, {name}", probe.keys("l", 20))
        with Probe([game, "--no-animation", "replay", save], "menu") as probe:
            row(f"Replay, a turn on or back, {name}", probe.keys([DOWN] * 10 + [UP] * 10))
            row(f"Replay, from end to end, {name}", probe.keys([END, HOME], 8))
        with Probe([game, "--plain", "--resume", games.copy(save)], "> ") as probe:
            questions = ["board", "moves", "what can I eat", "how do I get to 10", "what did the bot do"]
            row(f"Plain `board`, `moves` and questions, {name}", probe.keys([f"{each}\n" for each in questions], 6))
    bugs = sum(map(len, match.state.bugs.values()))
    for size in ((80, 24), (160, 48)):
        with Probe([game, "--no-animation", "--resume", games.copy(save)], "menu", size) as probe:
            row(f"Cursor key, {bugs} bugs on the board, {size[0]}x{size[1]}", centered(probe).keys(TOUR, 5))


def _many_saves(game):
    with games.many_saves(2000):
        _launch("Launch to the start screen, 2,000 saves", lambda: [game], "menu")
        _launch("`records`, 2,000 saves", lambda: [game, "records"], "\n")


def _answer(probe, line):
    """What plain mode says up to its next prompt, and how long that takes."""
    started, seen = time.perf_counter(), len(probe.output)
    probe.send(f"{line}\n")
    while not (probe.read(5) and probe.output.endswith(b"> ")):
        pass
    return probe.output[seen:], time.perf_counter() - started


def _bots(game):
    for level in CHAMELEON.levels:
        with Probe([game, "--plain", "--players", f"Ana,bot:{level}", "--seed", 77], "> ") as probe:
            said, _ = _answer(probe, "verbose on")  # Which announces the bot's turn.
            samples = []
            while len(samples) < 20 and b"Game over" not in said:
                # Ending a turn asks first, and a scare's list can lead to another.
                line = "1" if b"\n1. " in said else "flee" if b"flee" in said[-40:] else "end"
                said, seconds = _answer(probe, line)
                if b"Bot's turn" in said:
                    samples.append((seconds, len(said)))
        row(f"Plain, from ending a turn to the next prompt, against `bot:{level}`", summary(samples))
    samples = []
    for turn in range(1, 13):
        with Probe([game, "--no-animation", "--resume", games.at_turn(turn, seed=turn)], "menu") as probe:
            samples.append(centered(probe).key("h"))
    row("Hint", summary(samples))


def _while_bots_think(game):
    """To the frame in which the menu's pointer has moved, since the bots' moves are drawn in between."""
    samples = []
    for seed in range(8):
        save = games.at_turn(1, "Ana,bot:hard,bot:hard,bot:hard", seed)
        with Probe([game, "--no-animation", "--resume", save], "menu", quiet=0.002) as probe:
            probe.send("e1q")
            probe.wait_for("Back to the game")
            for _ in range(6):
                seen, started = len(probe.output), time.perf_counter()
                probe.send(DOWN)
                while "►".encode() not in probe.output[seen:]:
                    probe.read(1)
                seconds, size = time.perf_counter() - started, len(probe.output) - seen
                if "Ana to play" not in probe.text:
                    samples.append((seconds, size))
                probe.listen(0.03)
    row("Menu key while hard bots think", summary(samples))


def _hop_by_hop(commands):
    settings = Path(os.environ["XDG_CONFIG_HOME"], "reptile-games", "settings.toml")
    settings.parent.mkdir(exist_ok=True)
    settings.write_text("hands_on = true")
    save = saved_game(LIZARD, games.scratch(), "Ana,bot", 3, lambda match: True)
    with Probe([commands / "lizard-tui", "--no-animation", "--resume", save], "menu", (120, 36)) as probe:
        samples = []
        for _ in range(25):
            probe.listen(1.3)  # Longer than a held key takes to repeat, so that no press waits for a third.
            samples.append(probe.key(ENTER))
    settings.unlink()
    row("A press in Lizards' hop by hop, 120x36", summary(samples))


def _animations(commands):
    print("\n| Animation | 80x24 | 160x48 |\n| --- | --- | --- |")
    plays = {
        "A round of Lizards": ([commands / "lizard-tui", "--players", "Ana,bot,bot,bot"], "1"),
        "Chameleon bots' turns": ([commands / "chameleon-tui", "--players", "Ana,bot,bot,bot"], "e1"),
    }
    for name, (command, keys) in plays.items():
        rates = []
        for size in ((80, 24), (160, 48)):
            with Probe([*command, "--seed", 3], "menu", size) as probe:
                probe.send(keys)
                rates.append(statistics.mean(probe.listen(1) for _ in range(6)))
        print(f"| {name} | {' | '.join(f'{rate / 1000:.0f} KB/s' for rate in rates)} |", flush=True)


def run(commands):
    game = commands / "chameleon-tui"
    print("| What | Median | p95 | Bytes |\n| --- | --- | --- | --- |")
    for measure in (_lengths, _many_saves, _bots, _while_bots_think):
        measure(game)
    _hop_by_hop(commands)
    _animations(commands)
