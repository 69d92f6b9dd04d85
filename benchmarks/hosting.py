"""Measures hosting against its speed targets, with OpenSSH's client on loopback: `python -m benchmarks.hosting`.

It needs Linux, for /proc, and the test extra. It takes about five minutes. docs/hosting.md gives the method.
"""

import itertools
import os
import random
import re
import select
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pyte

from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import Walk
from engine.match import AnyMatch
from tests.club.hosting import Host, Piped, launch, saved, until
from tests.engine.positions import NAMES, new_match
from tests.terminal import LEFT, PATIENCE, RIGHT, Terminal, game_command

SIZE = (100, 30)
KEYS = 300
MOVES = 60
SPECTATORS = 20
CROWD_SECONDS = 30
RECONNECTIONS = 200
IDLE_SECONDS = 20

QUIET = 0.04
"""A repaint is over when nothing has followed it for so long."""
FRAME_END = b"\x1b[1;1H"
"""Textual parks the terminal's cursor after each frame."""

Row = tuple[str, str, str, bool]


def p95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def spread(times: Sequence[float]) -> str:
    return f"median {statistics.median(times):.1f} ms, p95 {p95(times):.1f} ms"


def readable(screens: Sequence[Terminal], timeout: float) -> list[Terminal]:
    """Those that have drawn something, which is taken in."""
    ready = select.select([screen.master for screen in screens], [], [], max(0, timeout))[0]
    return [screen for screen in screens if screen.master in ready and screen.read()]


def settle(screens: Sequence[Terminal], quiet: float = 0.5) -> None:
    deadline = time.monotonic() + PATIENCE
    while readable(screens, quiet):
        assert time.monotonic() < deadline, "The screens never came to rest."


def repaints(typist: Terminal, key: str, screens: Sequence[Terminal]) -> list[float]:
    """For each screen, the milliseconds from the key to the last byte of its repaint."""
    last: dict[Terminal, float] = {}
    start = time.perf_counter()
    typist.send(key)
    while (ready := readable(screens, QUIET)) or len(last) < len(screens):
        last |= dict.fromkeys(ready, time.perf_counter())
        assert time.perf_counter() < start + PATIENCE, f"No repaint followed {key!r}."
    return [(last[screen] - start) * 1000 for screen in screens]


def memory(pid: int, field: str = "Rss") -> float:
    found = re.search(rf"^{field}:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)
    assert found
    return int(found[1]) / 1024


def holdings(pid: int) -> tuple[int, int]:
    """Open files and threads."""
    return len(os.listdir(f"/proc/{pid}/fd")), len(os.listdir(f"/proc/{pid}/task"))


def after_a_step(players: int) -> AnyMatch:
    """A game in which Ana can undo and redo a step for ever."""
    for seed in range(100):
        match = new_match(CHAMELEON, players, seed)
        if walks := [move for move in match.moves(0) if isinstance(move, Walk)]:
            match.play(0, walks[0])
            if match.undoer == 0 and match.state.decision == "turn":
                return match
    raise AssertionError("No seed gives a quiet first step.")


@contextmanager
def hosted(players: int) -> Iterator[Host]:
    with tempfile.TemporaryDirectory() as name:
        save = saved(Path(name), after_a_step(players))
        with Host(Path(name), launch("chameleon", "--resume", save, "--port", 0)) as table:
            yield table.wait_until_open()


def seated(table: Host, names: Sequence[str], *words: str) -> list[Terminal]:
    screens: list[Terminal] = []
    for name in names:
        screens.append(table.terminal(name, *words, size=SIZE))
        until(lambda: readable(screens, 0.05) and b"Supply" in screens[-1].output)
    settle(screens)
    return screens


def one_key() -> Iterator[Row]:
    with hosted(2) as table:
        save = saved(table.folder, after_a_step(2), "local.json")
        with Terminal(game_command("chameleon", "--resume", save), size=SIZE) as local:
            local.wait_for("Supply")
            settle([local])
            [remote] = seated(table, ["Ana"])
            times: dict[Terminal, list[float]] = {local: [], remote: []}
            for number in range(KEYS):
                for screen, taken in times.items():
                    taken += repaints(screen, (LEFT, RIGHT)[number % 2], [screen])
    here, there = (statistics.median(taken) for taken in times.values())
    measured = f"{there - here:+.1f} ms: {spread(times[remote])} over ssh; {spread(times[local])} locally"
    yield "A key, against local play", "within 2 ms", measured, there - here <= 2


def beside_a_flood() -> Iterator[Row]:
    with hosted(2) as table:
        [ana] = seated(table, ["Ana"])
        (table.folder / "keys").write_text((LEFT + RIGHT) * 10**6)
        with (table.folder / "keys").open() as keys, Piped(table.command("Spectators", flags=["-tt"]), stdin=keys):
            table.expect("A spectator is here")
            settle([ana])
            times = [repaints(ana, (LEFT, RIGHT)[number % 2], [ana])[0] for number in range(KEYS)]
            assert "has left" not in table.text
    yield "A key while a spectator floods the table with keys", "p95 under 25 ms", spread(times), p95(times) < 25


def while_bots_think() -> Iterator[Row]:
    """A terminal's own echo takes the same way through the host as a repaint, and has no drawing in it."""

    def echoes(screen: Terminal, count: int) -> list[float]:
        times = []
        while len(times) < count and "Game over" not in table.text:
            seen, start = len(screen.output), time.perf_counter()
            screen.send("#")
            while b"#" not in screen.output[seen:]:
                assert screen.read(PATIENCE)
            times.append((time.perf_counter() - start) * 1000)
            time.sleep(0.01)
        return times

    with hosted(4) as table:
        watcher = table.terminal("Spectators", "plain")
        watcher.wait_for("Waiting for")
        calm = echoes(watcher, KEYS)
        for name in NAMES:
            table.type(f"bot {name} hard")
        table.expect(f"plays for {NAMES[-1]}")
        busy = echoes(watcher, KEYS)
    measured = f"{spread(busy)}; with no bot, {spread(calm)}"
    yield "A byte there and back while hard bots think", "within 2 ms", measured, statistics.median(busy) <= 2


def one_move() -> Iterator[Row]:
    with hosted(4) as table:
        screens = seated(table, NAMES, "no-animation")
        times = []
        for _ in range(MOVES):
            repaints(screens[0], "u", screens)
            times.append(max(repaints(screens[0], "r", screens)[1:]))
        yield "A move, until all three other seats show it", "within 50 ms", spread(times), p95(times) <= 50

        settle(screens)
        sent = sum(len(screen.output) for screen in screens)
        readable(screens, IDLE_SECONDS)
        sent = sum(len(screen.output) for screen in screens) - sent
        yield f"Output to four idle screens in {IDLE_SECONDS} s", "none", f"{sent} bytes", not sent


def busy_table(screens: Sequence[Terminal]) -> list[list[float]]:
    """Everyone presses about two keys a second, and Ana undoes or redoes a move every two seconds."""
    dice, began = random.Random(1), time.perf_counter()
    due = {screen: began + dice.random() / 2 for screen in screens}
    keys: dict[Terminal, list[float]] = {screen: [] for screen in screens}
    arrivals = {screen: [(began, len(screen.output))] for screen in screens}
    moves = 0
    while (now := time.perf_counter()) < began + CROWD_SECONDS:
        for screen in [screen for screen, at in due.items() if at <= now < began + CROWD_SECONDS - 2]:
            due[screen] = now + dice.uniform(0.3, 0.7)
            if screen is screens[0] and now - began > 2 * moves and not len(keys[screen]) % 2:
                screen.send("ur"[moves % 2])
                moves += 1
            else:
                keys[screen].append(time.perf_counter())
                screen.send((RIGHT, LEFT)[len(keys[screen]) % 2])
        for screen in readable(screens, 0.005):
            arrivals[screen].append((time.perf_counter(), len(screen.output)))

    return [list(answers(keys[screen], list(frames(screen.output, arrivals[screen])))) for screen in screens]


def frames(output: bytearray, arrivals: Sequence[tuple[float, int]]) -> Iterator[tuple[float, bool]]:
    """When each frame was whole, and whether it moved the board's cursor."""
    screen = pyte.Screen(*SIZE)
    stream, fed, cursor = pyte.ByteStream(screen), 0, None
    for at, length in arrivals:
        if (end := output.rfind(FRAME_END, fed, length)) >= 0:
            stream.feed(bytes(output[fed : end + len(FRAME_END)]))
            fed = end + len(FRAME_END)
            before, cursor = cursor, re.findall(r"\[ ?\d+ ?\]", "".join(screen.display)) or cursor
            yield at, cursor != before


def answers(keys: Sequence[float], drawn: Sequence[tuple[float, bool]]) -> Iterator[float]:
    """A key is answered by the frame that moves the cursor. One that only skips an animation, by the next frame."""
    for key, next_key in itertools.pairwise(keys):
        later = [(at, moved) for at, moved in drawn if at > key]
        yield (next((at for at, moved in later if moved and at < next_key), later[0][0]) - key) * 1000


def crowd() -> Iterator[Row]:
    with hosted(4) as table:
        empty = memory(table.process.pid)
        screens = seated(table, [*NAMES, *["Spectators"] * SPECTATORS])
        times = busy_table(screens)
        for who, group in (("players", times[:4]), ("spectators", times[4:])):
            keys = [taken for one in group for taken in one]
            measure = f"A key with 4 players and {SPECTATORS} spectators: {who}"
            yield measure, "p95 under 25 ms", f"{spread(keys)} ({len(keys)} keys)", p95(keys) < 25

        share = (memory(table.process.pid) - empty) / len(screens)
        resident, own = (max(memory(pid, field) for pid in table.children()) + share for field in ("Rss", "Pss"))
        measured = f"{resident:.0f} MiB resident; {own:.0f} MiB with shared pages divided"
        yield "Memory of the largest connection", "at most 50 MiB", measured, resident <= 50


def reconnections() -> Iterator[Row]:
    def reconnect(count: int) -> tuple[float, tuple[int, int]]:
        """By turns a dropped connection and a takeover."""
        for _ in range(count // 2):
            with Terminal(table.command("Ana", flags=["-t"]), size=SIZE) as older:
                older.wait_until(lambda: b"Supply" in older.output)
                with Terminal(table.command("Ana", flags=["-t"]), size=SIZE) as newer:
                    newer.wait_until(lambda: b"Supply" in newer.output)
                    older.wait_for_exit()
        until(lambda: not table.children())
        time.sleep(1)
        return memory(table.process.pid), holdings(table.process.pid)

    with hosted(2) as table:
        before, held_before = reconnect(20)
        after, held = reconnect(RECONNECTIONS)
        left = len(table.children())
    files, threads = (now - then for now, then in zip(held, held_before, strict=True))
    measured = f"{left} processes, {files} files, {threads} threads; host from {before:.1f} to {after:.1f} MiB"
    met = not (left or files or threads) and after - before < 1
    yield f"Left after {RECONNECTIONS} reconnections", "nothing", measured, met


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"], home))
        os.environ.update(TERM="xterm-256color", LC_ALL="C.UTF-8")
        for name in ("COLORTERM", "NO_COLOR"):
            os.environ.pop(name, None)
        print("| Measure | Target | Measured | Met |\n| --- | --- | --- | --- |")
        for part in (one_key, beside_a_flood, while_bots_think, one_move, crowd, reconnections):
            for *cells, met in part():
                print(f"| {' | '.join(cells)} | {'yes' if met else 'no'} |", flush=True)


if __name__ == "__main__":
    main()
