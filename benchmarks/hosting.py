"""Measures the club and a hosted table, with OpenSSH's client on loopback: `python -m benchmarks.hosting [PART ...]`.

It needs Linux, for /proc, and the test extra. It takes about five minutes. docs/performance.md gives the method.
"""

import os
import random
import re
import select
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from random import Random
from unittest.mock import patch

import msgspec

from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import Walk
from engine.game import Result
from engine.match import AnyMatch
from engine.players import Player
from tabletop_tui.club.host.roster import invite
from tabletop_tui.club.server.database import Database
from tabletop_tui.club.server.folders import club_database, club_folder
from tabletop_tui.club.server.rows import SeatRow, TableRow, mark_of, stored_path
from tests.club.hosting import Host, Inbox, Piped, children, launch, saved
from tests.engine.positions import NAMES, new_match
from tests.terminal import DOWN, LEFT, PATIENCE, RIGHT, Terminal, game_command, until

SIZE = (100, 30)
KEYS = 300
MOVES = 60
LAUNCHES = 15
TABLES, BOT_TABLES = 25, 5
CROWD_SECONDS = 20
"""The shortest of the bots' games must outlast it."""
SLEEPING_TABLES = 1000
FINISHED_GAMES = 5000
RECONNECTIONS = 200
IDLE_SECONDS = 20
PHONE_ROUND_TRIP, PHONE_BYTES_A_SECOND = 0.150, 256_000 / 8
PHONE_KEYS = 40
PACKET, HEADERS = 1400, 52

TICKS = os.sysconf("SC_CLK_TCK")
QUIET = 0.04
"""A repaint is over when nothing has followed it for so long."""
DRAWN = b"help"
"""On the last line of a game's screen."""

Row = tuple[str, str]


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


def repaints(typist: Terminal, key: str, screens: Sequence[Terminal], quiet: float = QUIET) -> list[float]:
    """For each screen, the milliseconds from the key to the last byte of its repaint."""
    last: dict[Terminal, float] = {}
    start = time.perf_counter()
    typist.send(key)
    while (ready := readable(screens, quiet)) or len(last) < len(screens):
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
        with Host(Path(name), launch("chameleon", "--resume", save, "--port", 0, screen_prelude="")) as table:
            yield table.wait_until_open()


def seated(table: Host, names: Sequence[str], *words: str) -> list[Terminal]:
    screens: list[Terminal] = []
    for name in names:
        screens.append(table.terminal(name, *words, size=SIZE))
        until(lambda: DRAWN in screens[-1].output)
    settle(screens)
    return screens


def one_key() -> Iterator[Row]:
    with hosted(2) as table:
        save = saved(table.folder, after_a_step(2), "local.json")
        with Terminal(game_command("chameleon", "--resume", save), size=SIZE) as local:
            local.wait_until(lambda: DRAWN in local.output)
            settle([local])
            [remote] = seated(table, ["Ana"])
            times: dict[Terminal, list[float]] = {local: [], remote: []}
            for number in range(KEYS):
                for screen, taken in times.items():
                    taken += repaints(screen, (LEFT, RIGHT)[number % 2], [screen])
    here, there = (statistics.median(taken) for taken in times.values())
    measured = f"{there - here:+.1f} ms: {spread(times[remote])} over ssh; {spread(times[local])} locally"
    yield "A key, against local play", measured


def carry_slowly(source: socket.socket, target: socket.socket) -> None:
    """One direction of a phone's link. Each packet waits for the one before it, and then for half the round trip."""
    on_the_way: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def deliver() -> None:
        with suppress(OSError):
            while (packet := on_the_way.get())[1]:
                time.sleep(max(0, packet[0] - time.perf_counter()))
                target.sendall(packet[1])
            target.shutdown(socket.SHUT_WR)

    threading.Thread(target=deliver, daemon=True).start()
    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    free = 0.0
    with suppress(OSError):
        while data := source.recv(PACKET):
            free = max(free, time.perf_counter()) + (len(data) + HEADERS) / PHONE_BYTES_A_SECOND
            on_the_way.put((free + PHONE_ROUND_TRIP / 2, data))
    on_the_way.put((0, b""))


@contextmanager
def phone(table: Host, name: str, size: tuple[int, int]) -> Iterator[Terminal]:
    """That member's full screen, behind a relay on loopback that is as slow as a phone's link."""
    with socket.create_server(("127.0.0.1", 0)) as relay:
        screen = table.terminal(name, flags=["-p", str(relay.getsockname()[1])], size=size)
        with screen, relay.accept()[0] as client, socket.create_connection(("127.0.0.1", table.port)) as server:
            for ends in ((client, server), (server, client)):
                threading.Thread(target=carry_slowly, args=ends, daemon=True).start()
            screen.wait_until(lambda: b"\x1b[?1049h" in screen.output)
            settle([screen], 2)
            yield screen


def phone_link() -> Iterator[Row]:
    with hosted(2) as table:
        for size in ((44, 30), (80, 24)):
            with phone(table, "Ana", size) as screen:
                before = len(screen.output)
                keys = [(LEFT, RIGHT)[number % 2] for number in range(PHONE_KEYS)]
                times = [repaints(screen, key, [screen], PHONE_ROUND_TRIP)[0] for key in keys]
                sent = (len(screen.output) - before) / PHONE_KEYS
            over = p95(times) - PHONE_ROUND_TRIP * 1000
            measured = f"{spread(times)}, which is {over:.0f} ms over the round trip; {sent:.0f} bytes a key"
            yield f"A cursor key at {size[0]}x{size[1]} over 150 ms and 256 kbit/s", measured


def beside_a_flood() -> Iterator[Row]:
    with hosted(2) as table:
        [ana] = seated(table, ["Ana"])
        (table.folder / "keys").write_text((LEFT + RIGHT) * 10**6)
        with (table.folder / "keys").open() as keys, Piped(table.command("Spectators", flags=["-tt"]), stdin=keys):
            table.expect("A spectator is here")
            settle([ana])
            times = [repaints(ana, (LEFT, RIGHT)[number % 2], [ana])[0] for number in range(KEYS)]
            assert "has left" not in table.text
    yield "A key while a spectator floods the table with keys", spread(times)


def one_move() -> Iterator[Row]:
    with hosted(4) as table:
        screens = seated(table, NAMES, "no-animation")
        times = []
        for _ in range(MOVES):
            repaints(screens[0], "u", screens)
            times.append(max(repaints(screens[0], "r", screens)[1:]))
        yield "A move, until all three other seats show it", spread(times)

        settle(screens)
        sent = sum(len(screen.output) for screen in screens)
        readable(screens, IDLE_SECONDS)
        sent = sum(len(screen.output) for screen in screens) - sent
        yield f"Output to four idle screens in {IDLE_SECONDS} s", f"{sent} bytes"


def reconnections() -> Iterator[Row]:
    def reconnect(count: int) -> tuple[float, tuple[int, int]]:
        """By turns a dropped connection and a takeover."""
        for _ in range(count // 2):
            with Terminal(table.command("Ana", flags=["-t"]), size=SIZE) as older:
                older.wait_until(lambda: DRAWN in older.output)
                with Terminal(table.command("Ana", flags=["-t"]), size=SIZE) as newer:
                    newer.wait_until(lambda: DRAWN in newer.output)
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
    yield f"Left after {RECONNECTIONS} reconnections", measured


def arrival() -> Iterator[Row]:
    def until_drawn(screen: Terminal, start: bytes) -> float:
        began = time.perf_counter()
        while start not in screen.output:
            assert screen.read(PATIENCE)
            began = time.perf_counter()
        while DRAWN not in screen.output:
            assert screen.read(PATIENCE)
        return (time.perf_counter() - began) * 1000

    here, there = [], []
    with hosted(2) as table:
        seated(table, ["Ben"])
        save = saved(table.folder, after_a_step(2), "local.json")
        for _ in range(LAUNCHES):
            with Terminal(game_command("chameleon", "--resume", save), size=SIZE) as local:
                here.append(until_drawn(local, b""))
            with Terminal(table.command("Ana", flags=["-t", "-o", "LogLevel=VERBOSE"]), size=SIZE) as remote:
                there.append(until_drawn(remote, b"Authenticated"))
            table.expect("Ana has left")
    over_ssh, locally = statistics.median(there), statistics.median(here)
    measured = f"{over_ssh:.0f} ms, {over_ssh / locally:.0%} of a local launch's {locally:.0f} ms"
    yield "From the end of the handshake to a drawn game", measured


def stock_club(tables: int, bot_tables: int = 0, members: int = 4 * TABLES) -> dict[str, str]:
    """Four members to a table. At the last `bot_tables` they watch four hard bots. Returns the invitations."""
    (folder := club_folder() / CHAMELEON.key).mkdir(parents=True)
    with closing(Database(club_database())) as database:
        everyone = [invite(database, f"Member {number}") for number in range(members)]
        for number in range(1, tables + 1):
            four = [everyone[(4 * (number - 1) + seat) % members] for seat in range(4)]
            if number > tables - bot_tables:
                match = new_match(CHAMELEON, 4, number)
                seats = [SeatRow(Player(f"Bot {seat + 1}", "hard")) for seat in range(4)]
            else:
                match = after_a_step(4)
                seats = [SeatRow(Player(member.name), member.id, accepted=True) for member in four]
            match.setup = msgspec.structs.replace(match.setup, players=tuple(seat.player for seat in seats))
            row = TableRow(
                number=number, game=CHAMELEON.key, opener=four[0].id, seats=seats, awaited=match.deciders,
                save=stored_path(saved(folder, match, f"{number}.json")), mark=mark_of(match.setup.seed),
            )  # fmt: skip
            database.set_table(number, msgspec.json.encode(row))
            for member in four if tables <= TABLES else ():
                database.set_member(member.id, at_table=number)
    return {member.name: member.invitation for member in everyone}


@contextmanager
def club(tables: int, bot_tables: int = 0, members: int = 4 * TABLES) -> Iterator[tuple[Host, float]]:
    """With the seconds that it took to be ready."""
    with tempfile.TemporaryDirectory() as name, patch.dict(os.environ, XDG_DATA_HOME=name):
        codes, began = stock_club(tables, bot_tables, members), time.perf_counter()
        with Host(Path(name), launch("club", "--port", 0, screen_prelude="")) as server:
            server.wait_until_open().codes = codes
            yield server, time.perf_counter() - began


def all_memory(server: Host) -> float:
    """Of the server and every process of its, with each shared page counted once."""
    return sum(memory(pid, "Pss") for pid in (server.process.pid, *children(server.process.pid), *server.children()))


def processor_time(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13])) / TICKS


def stolen_time() -> float:
    """What a virtual machine's host has given to others. More than a few percent of a core spoils a p95."""
    return int(Path("/proc/stat").read_text().split()[8]) / TICKS


def one_more_guest() -> Iterator[Row]:
    with club(5, members=20) as (server, _):
        names = list(server.codes)
        screens = seated(server, names[:4])
        before = all_memory(server)
        screens += seated(server, names[4:])
        for screen in screens:
            for key in (RIGHT, LEFT) * 3:
                repaints(screen, key, [screen])
        for table in range(4, len(screens), 4):
            for key in "urur":
                repaints(screens[table], key, screens[table : table + 4])
        yield "Memory that one more guest adds", f"{(all_memory(server) - before) / len(names[4:]):.1f} MiB"


def evening(tables: Sequence[Sequence[Terminal]], playing: int) -> tuple[list[float], list[float], list[float]]:
    """The milliseconds for each key and each move at the first `playing` tables, and for each key at the others.

    A table's members take a quarter of each second in turn, so that what is drawn in that time is that key's doing.
    Where bots play, screens are drawn unasked too, so the time is to the first byte and not the last.
    """
    dice, began = random.Random(1), time.perf_counter()
    plan = sorted(
        (began + phase + quarter / 4, table, quarter)
        for table, phase in enumerate(dice.random() for _ in tables)
        for quarter in range(4 * CROWD_SECONDS)
    )
    by_file = {screen.master: screen for screens in tables for screen in screens}
    drawn: dict[Terminal, float] = {}
    awaited: dict[int, tuple[float, Sequence[Terminal], list[float]]] = {}
    keys: list[float] = []
    moves: list[float] = []
    watching: list[float] = []
    watchers = {screen for screens in tables[playing:] for screen in screens}
    with select.epoll() as poll:
        for file in by_file:
            poll.register(file, select.EPOLLIN)
        for due, table, quarter in plan:
            while (events := poll.poll(max(0, due - time.perf_counter()))) or time.perf_counter() < due:
                for file, _ in events:
                    os.read(file, 1 << 16)
                    if (screen := by_file[file]) not in watchers or screen not in drawn:
                        drawn[screen] = time.perf_counter()
                if time.perf_counter() >= due:
                    break
            now, screens, (second, member) = time.perf_counter(), tables[table], divmod(quarter, 4)
            if table in awaited:
                sent, watched, times = awaited[table]
                times.append((max(drawn.get(screen, now) for screen in watched) - sent) * 1000)
            is_move = table < playing and not member and (second + table) % 5 == 0
            screens[member].send("ur"[second // 5 % 2] if is_move else (RIGHT, LEFT)[second % 2])
            watched = screens[1:] if is_move else [screens[member]]
            awaited[table] = now, watched, moves if is_move else keys if table < playing else watching
            for screen in watched:
                drawn.pop(screen, None)
    return keys, moves, watching


def crowd() -> Iterator[Row]:
    with club(TABLES, BOT_TABLES) as (server, _):
        names, playing = list(server.codes), TABLES - BOT_TABLES
        screens = seated(server, names[: 4 * playing], "no-animation")
        screens += [server.terminal(name, size=SIZE) for name in names[4 * playing :]]  # Their coming starts the bots.
        until(lambda: all(DRAWN in screen.output for screen in screens))
        used, stolen = processor_time(server.process.pid), stolen_time()
        keys, moves, watching = evening([screens[at : at + 4] for at in range(0, len(screens), 4)], playing)
        used = (processor_time(server.process.pid) - used) / CROWD_SECONDS
        print(f"Stolen: {(stolen_time() - stolen) / CROWD_SECONDS:.0%} of a core.", file=sys.stderr)
        assert not re.search("has left|fault|Game over", server.text), "The load did not last."
        where = f"{len(screens)} members at {TABLES} tables, {BOT_TABLES} with hard bots"
        yield f"{where}: a player's key", f"{spread(keys)} ({len(keys)} keys)"
        yield f"{where}: a watcher's key", f"{spread(watching)} ({len(watching)} keys)"
        yield f"{where}: a move, until the other screens show it", f"{spread(moves)} ({len(moves)} moves)"
        yield f"{where}: in all", f"{all_memory(server):,.0f} MiB; the server uses {used:.0%} of a core"


def sleeping_tables() -> Iterator[Row]:
    figures = []
    for tables in (0, SLEEPING_TABLES):
        with club(tables) as (server, seconds):
            server.join("Member 0").ask("tables", "> ")
            figures.append((seconds, memory(server.process.pid)))
    (_, empty), (seconds, full) = figures
    yield f"{SLEEPING_TABLES:,} sleeping tables", f"ready in {seconds:.1f} s, with {full - empty:.1f} MiB more"


def lobby() -> Iterator[Row]:
    with club(SLEEPING_TABLES) as (server, _):
        screen = server.terminal("Member 0", size=SIZE)
        screen.wait_for("Tables")
        settle([screen])
        times = [repaints(screen, DOWN, [screen], quiet=0.3)[0] for _ in range(30)]
    yield "In the lobby, from Down to the next sleeping table's position", spread(times)


def puzzle() -> Iterator[Row]:
    with club(0, members=2) as (server, _):
        times = []
        for _ in range(LAUNCHES):
            member = server.join("Member 0")
            began = time.perf_counter()
            member.ask("puzzle", "this turn")
            times.append((time.perf_counter() - began) * 1000)
    yield "In a newly joined lobby, from `puzzle` to the day's puzzle", spread(times)


def seconds_for(command: Sequence[object]) -> float:
    began = time.perf_counter()
    subprocess.run([*map(str, command)], check=True, capture_output=True, stdin=subprocess.DEVNULL)
    return time.perf_counter() - began


def operating() -> Iterator[Row]:
    where = f"with {SLEEPING_TABLES:,} tables"
    with club(SLEEPING_TABLES) as (server, _):
        commands = {"ssh ... status": server.command("Member 0", "status"), "club who": launch("club", "who")}
        for name, command in commands.items():
            yield f"`{name}` {where}", spread([seconds_for(command) * 1000 for _ in range(LAUNCHES)])
        copy = server.folder / "copy"
        yield f"`club backup` {where}", f"{seconds_for(launch('club', 'backup', copy)):.1f} s"
        seconds_for(launch("club", "quit"))
        yield f"`club restore` {where}", f"{seconds_for(launch('club', 'restore', copy)):.1f} s"


def notices() -> Iterator[Row]:
    with club(0, members=2) as (server, _), Inbox() as inbox:
        threading.Thread(target=inbox.serve_forever, daemon=True).start()
        seconds_for(launch("club", "notify", "Member 1", inbox.address))
        opener, times = server.join("Member 0"), []
        for _ in range(LAUNCHES):
            began = time.perf_counter()
            opener.type("new lizards me, Member 1")
            inbox.next()
            times.append((time.perf_counter() - began) * 1000)
            opener.expect("pick a card> ")
        inbox.shutdown()
    yield "From opening a table to its notice, on loopback", f"the first {times[0]:.0f} ms; then {spread(times[1:])}"


def long_season() -> Iterator[Row]:
    """A club with many rated results. Each time runs from a typed line to the next prompt."""
    with tempfile.TemporaryDirectory() as name, patch.dict(os.environ, XDG_DATA_HOME=name):
        codes = stock_club(0)
        with closing(Database(club_database())) as database, database.transaction():
            everyone = database.members()
            for number in range(1, FINISHED_GAMES + 1):
                four = Random(number).sample(everyone, 4)
                seats = [SeatRow(Player(each.name), each.id, accepted=True, moved=True) for each in four]
                row = TableRow(
                    number=number, game=CHAMELEON.key, opener=four[0].id, seats=seats, state="over", rated=True,
                    result=Result((0,), (30, 20, 10, 0)), time=number,
                )  # fmt: skip
                database.set_table(number, msgspec.json.encode(row))
        began = time.perf_counter()
        with Host(Path(name), launch("club", "--port", 0, screen_prelude="")) as server:
            server.wait_until_open().codes = codes
            figures = [f"ready in {time.perf_counter() - began:.1f} s"]
            member = server.join("Member 0")
            for label, line in (
                ("the first standings", "standings"),
                ("standings again", "standings"),
                ("finished games", "finished"),
                ("a new table", "new lizards me, Member 1"),
                ("tables", "tables"),
                ("a claim's answer", "claim"),
            ):
                began = time.perf_counter()
                member.ask(line, "> ")
                figures.append(f"{label} {1000 * (time.perf_counter() - began):.0f} ms")
    yield f"{FINISHED_GAMES:,} rated games", "; ".join(figures)


PARTS = (
    arrival,
    one_more_guest,
    crowd,
    sleeping_tables,
    lobby,
    puzzle,
    long_season,
    one_key,
    phone_link,
    beside_a_flood,
    one_move,
    reconnections,
    operating,
    notices,
)


def main(wanted: Sequence[str] = ()) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"], home))
        os.environ.update(TERM="xterm-256color", LC_ALL="C.UTF-8")
        for name in ("COLORTERM", "NO_COLOR"):
            os.environ.pop(name, None)
        print("| Measure | Measured |\n| --- | --- |")
        for part in PARTS:
            for row in part() if not wanted or part.__name__ in wanted else ():
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
