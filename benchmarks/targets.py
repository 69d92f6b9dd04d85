"""Our figures beside the peers', against each target."""

import json
import re
import statistics
import subprocess
import time
from itertools import pairwise

from tests.terminal import DOWN, END, ENTER, ESCAPE, LEFT, RIGHT, UP

from . import games, peers
from .probe import Probe, summary

SIZES = ((80, 24), (120, 36), (160, 48))
PHONE = (44, 30)
TOUR = (UP, RIGHT, DOWN, DOWN, LEFT, LEFT, UP, RIGHT)
LAUNCHES = 9
_KEYS_INSIDE = {
    "New game": (UP, LEFT, UP),
    "Saved games": (DOWN, DOWN, END),
    "Records": (DOWN, DOWN, RIGHT),
    "Rules": (RIGHT, DOWN, RIGHT, RIGHT),
    "Settings": (DOWN, RIGHT, DOWN),
}


def _figure(figure, unit):
    return f"{figure:,.{1 if figure < 100 else 0}f} {unit}".strip()


def row(what, ours, theirs, unit, times, higher=False):
    ratio = ours / theirs if higher else theirs / ours
    verdict = "" if not times else "met" if ratio > times else "MISSED"
    print(
        f"| {what} | {_figure(ours, unit)} | {_figure(theirs, unit)} | {ratio:.1f} | {times} | {verdict} |", flush=True
    )


def centered(probe):
    """Puts the cursor in the middle, from where the tour stays on the board."""
    for key in "19":
        probe.key(key)
    return probe


def committed_moves(probe, rounds=20):
    """Changes color from the menu, and takes it back. Only the key that commits is timed."""
    samples = []
    for _ in range(rounds):
        probe.key("v")
        samples.append(probe.key(ENTER))
        probe.key("u")
    return summary(samples)


def opened_menus(probe, rounds=15):
    samples = []
    for _ in range(rounds):
        samples.append(probe.key(ENTER))
        probe.key(ESCAPE)
    return summary(samples)


def _scares(chameleon, size, rounds=12):
    """The step that scares a bug, and the cursor among the spaces that it may flee to."""
    save, space = games.before_a_scare(9)
    steps, cursors = [], []
    with Probe([chameleon, "--no-animation", "--resume", save], "menu", size) as probe:
        for _ in range(rounds):
            for digit in str(space):
                probe.key(digit)
            steps.append(probe.key("m"))
            assert "Scare" in probe.text, probe.text
            cursors += [probe.key("\t") for _ in range(3)]
            probe.key("u")
    return summary(steps), summary(cursors)


def _ended_turns(chameleon, size, rounds=16):
    """The question, and the yes."""
    questions, answers = [], []
    with Probe([chameleon, "--no-animation", "--resume", games.at_turn(9)], "menu", size, quiet=0.15) as probe:
        for _ in range(rounds):
            questions.append(probe.key("e"))
            assert "anyway?" in probe.text, probe.text
            answers.append(probe.key("1"))
            while "Scare!" in probe.text:
                probe.key("m")
    return summary(questions), summary(answers)


def _in_a_list(probe):
    probe.key(ENTER)
    timing = probe.keys([DOWN, DOWN, UP, UP], 8)
    probe.key(ESCAPE)
    return timing


def _other_keys(probe):
    """The help with its pages of rules, the log, the tableaus and the game's menu, each opened and closed."""
    return probe.keys(["?", RIGHT, RIGHT, RIGHT, "?", "l", ESCAPE, "t", ENTER, "q", ESCAPE], 4)


def _screens(command, size, rounds=7):
    """Each screen of the start screen's: its opening, and then keys inside it."""
    openings, inside = {}, []
    with Probe([command], "menu", size, quiet=0.15) as probe:
        for label in ("New game", "Saved games", "Records", "Rules", "Settings"):
            digit, samples = _number_of(probe, label), []
            for _ in range(rounds):
                samples.append(_opened(probe, digit))
                inside += filter(None, map(probe.key, _KEYS_INSIDE[label]))
                probe.key(ESCAPE)
            openings[label] = summary(samples)
    return openings, summary(inside)


def _opened(probe, digit):
    """A screen that waits for the disk comes after a silence, which is timed too."""
    started = time.perf_counter()
    seconds, size = probe.key(digit)
    if "Back" not in probe.text:
        probe.wait_for("Back")
        seconds = time.perf_counter() - started
        probe.listen(probe.quiet)
    return seconds, size


def _number_of(probe, label):
    """A button's number stands at the left of its upper edge."""
    above, line = next(pair for pair in pairwise(probe.text.splitlines()) if label in pair[1])
    return re.findall(r"\d", above[: line.index(label) + 3])[-1]


def _phone(chameleon, peer):
    """Against the peer's cursor key at 80x24, since it needs a wider window. A long list also shrinks the board."""
    with Probe([chameleon, "--no-animation", "--resume", games.at_turn(9)], "menu", PHONE) as probe:
        cursor, menu, move = centered(probe).keys(TOUR, 8), opened_menus(centered(probe)), committed_moves(probe)
        panel = probe.keys(["n"], 18)
    row("Cursor key on Chameleon's board, 44x30", cursor.ms, peer.ms, "ms", 20)
    row("Cursor key on Chameleon's board, bytes, 44x30", cursor.bytes, peer.bytes, "B", 15)
    row("Opening a turn's menu, 44x30", menu.ms, peer.ms, "ms", 6)
    row("Committed move, 44x30", move.ms, peer.ms, "ms", 6)
    row("Switching the panel, 44x30", panel.ms, peer.ms, "ms", 6)


def _keys(commands, peer_commands):
    save, chameleon = games.at_turn(9), commands / "chameleon-tui"
    for size in SIZES:
        at = "{}x{}".format(*size)
        with Probe([peer_commands / "usolitaire"], "╬", size, quiet=0.25) as probe:
            # Along the seven piles, where every key moves the cursor.
            probe.key(DOWN)
            peer = probe.keys([RIGHT] * 6 + [LEFT] * 6, 3)
            peer_memory = probe.mebibytes
        if size == SIZES[0]:
            _phone(chameleon, peer)
        with Probe([peer_commands / "python", "-c", peers.BARE_BOARD], "hex 18", size) as probe:
            floor = probe.keys([RIGHT], 40)
        with Probe([chameleon, "--no-animation", "--resume", games.copy(save)], "menu", size) as probe:
            cursors = {"Chameleon's board": centered(probe).keys(TOUR, 8), "a list": _in_a_list(centered(probe))}
            menu, move, others = opened_menus(probe), committed_moves(probe), _other_keys(probe)
            probe.listen(0.5)  # For the last key to be done with.
            memory, cpu = probe.mebibytes, probe.cpu_ms
            idle = probe.listen(3), probe.cpu_ms - cpu
        with Probe([commands / "lizard-tui", "--players", "Ana,bot"], "Ladybug", size) as probe:
            cursors["Lizards' cards"] = probe.keys([RIGHT], 40)
        scaring, cursors["a scare"] = _scares(chameleon, size)
        question, ending = _ended_turns(chameleon, size)
        row(f"Cursor key on a bare Textual board, {at}", floor.ms, peer.ms, "ms", "")
        for where, cursor in cursors.items():
            row(f"Cursor key on {where}, {at}", cursor.ms, peer.ms, "ms", 20)
            row(f"Cursor key on {where}, bytes, {at}", cursor.bytes, peer.bytes, "B", 15)
        row(f"Opening a turn's menu, {at}", menu.ms, peer.ms, "ms", 6)
        row(f"Opening a turn's menu, bytes against 6 KB, {at}", menu.bytes, 6000, "B", 1)
        row(f"Committed move, {at}", move.ms, peer.ms, "ms", 6)
        row(f"A step that scares, and opens a modal prompt, {at}", scaring.ms, peer.ms, "ms", 2)
        row(f"The question before ending a turn, p95, {at}", question.p95, peer.ms, "ms", 2)
        row(f"Ending a turn, {at}", ending.ms, peer.ms, "ms", 6)
        row(f"Dialogs and the rules, p95, {at}", others.p95, peer.ms, "ms", 2)
        with games.many_saves(2000):
            openings, inside = _screens(chameleon, size)
        for label, opening in openings.items():
            row(f"Opening {label}, with 2,000 saves, {at}", opening.ms, peer.ms, "ms", round(1 / 1.5, 2))
        row(f"A key inside those screens, p95, {at}", inside.p95, peer.ms, "ms", 2)
        row(f"Memory, {at}", memory, peer_memory, "MiB", 1)
        met = "met" if not idle[0] and idle[1] < 0.05 else "MISSED"
        print(f"| Idle for 3 s, {at} | {idle[0]:.0f} B, {idle[1]:.1f} ms of CPU | | | none | {met} |", flush=True)


def _launches(commands, peer):
    chameleon, lizard = commands / "chameleon-tui", commands / "lizard-tui"
    programs = {
        "usolitaire": ([peer / "usolitaire"], "╬"),
        "empty": ([peer / "python", "-c", peers.EMPTY_APP], "empty app"),
        "Launch to a drawn Chameleon game": ([chameleon, "--players", games.FOUR], "menu"),
        "Launch to a drawn Lizards game": ([lizard, "--players", games.FOUR], "menu"),
        "Plain mode's first prompt": ([chameleon, "--plain", "--players", games.FOUR], "> "),
        "`--help`": ([chameleon, "--help"], "example"),
    }
    seconds = {name: [] for name in programs}
    # In turns, so that a busy moment of the machine falls on all alike.
    for _ in range(LAUNCHES):
        for name, (command, marker) in programs.items():
            with Probe(command, marker, quiet=0.01) as probe:
                seconds[name].append(probe.launch)
    ms = {name: 1000 * statistics.median(times) for name, times in seconds.items()}
    for name in list(programs)[2:]:
        full_screen = name.startswith("Launch")
        row(name, ms[name], ms["usolitaire" if full_screen else "empty"], "ms", 1.1 if full_screen else 1)


def _rules(commands):
    simulate = [
        commands / "chameleon-tui",
        "simulate",
        "--players",
        ",".join(["bot:random"] * 4),
        "--jobs",
        "1",
        "--json",
    ]
    catanatron = [peers.catanatron() / "python", "-c", peers.CATANATRON]
    ours, theirs = [], []
    for _ in range(3):
        report = json.loads(subprocess.check_output([*simulate, "--games", "100", "--seed", str(time.time_ns())]))
        ours.append(report["moves"] / report["seconds"])
        theirs.append(float(subprocess.check_output(catanatron)))
    row("Random play, decisions a second", statistics.median(ours), statistics.median(theirs), "", 2, higher=True)


def run(commands):
    peer = peers.usolitaire()
    print("| What | Ours | Peer | Times better | Target | |\n| --- | --- | --- | --- | --- | --- |")
    _keys(commands, peer)
    _launches(commands, peer)
    _rules(commands)
