"""A real host on a free loopback port, and OpenSSH's client to visit it."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import Queue

from chameleon_tui.menus import Menus
from chameleon_tui.plain.actions import phrase
from engine import record
from engine.lizard.rules import Pick
from tabletop_tui.club.host import roster
from tabletop_tui.club.server.database import Database
from tabletop_tui.club.server.folders import club_database, club_folder
from tests.terminal import PATIENCE, Terminal, read_terminals

SSH = shutil.which("ssh")

_LAUNCH = """
import ctypes.util
find_library, ctypes.util.find_library = ctypes.util.find_library, lambda _: None  # For asyncssh, it runs gcc twice.
from tabletop_tui.club import limits
from tabletop_tui.club.limits import Rate
from {module} import main
from tabletop_tui.storage import waiting
limits.RESERVE = 4096  # A server that is killed leaves it behind.
waiting.HUNG_SECONDS = {patience}
{prelude}
raise SystemExit(main())
"""

_FORK_SERVER = """
import runpy
from tabletop_tui.club.guest import main
{prelude}
runpy.run_module("tabletop_tui.club.ssh.fork_server", run_name="__main__")
"""
SKIP_PRELOADING = "main.preload = lambda: None"
"""Most tests use plain mode alone, and importing the full screen would be most of their time."""


class Piped:
    """A process on pipes, with its standard error in its output."""

    def __init__(self, command, **options):
        options = {"stdin": subprocess.PIPE, **options}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        self.output = b""
        self._seen = 0
        self._ended = False
        self._grown = threading.Condition()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def _read(self):
        with self.process.stdout as stream:
            while not self._ended:
                data = stream.read1()
                with self._grown:
                    self.output += data
                    self._ended = not data
                    self._grown.notify_all()

    @property
    def text(self):
        return self.output.decode(errors="replace")

    def _wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        with self._grown:
            while not self._grown.wait_for(condition, 0.02) and time.monotonic() < deadline:
                read_terminals()

    def expect(self, pattern):
        """Waits for a match in what has come since the last one."""
        search = re.compile(pattern.encode()).search
        self._wait_until(lambda: self._ended or search(self.output, self._seen))
        found = search(self.output, self._seen)
        assert found, f"No {pattern!r} after byte {self._seen} of:\n{self.text[-3000:]}"
        self._seen = found.end()
        return found[0].decode()

    def hear(self, text):
        return self.expect(re.escape(text))

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def ask(self, line, pattern):
        self.type(line)
        return self.expect(pattern)

    def wait_for_exit(self):
        self._wait_until(lambda: self._ended)
        assert self._ended, self.text[-3000:]
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()
        with suppress(BrokenPipeError):
            if self.process.stdin:
                self.process.stdin.close()


def launch(game, *arguments, prelude="", screen_prelude=SKIP_PRELOADING, **limits):
    """The command that hosts a game, or "club", with limits made small enough to reach."""
    lines = [prelude, *(f"limits.{name} = {value!r}" for name, value in limits.items())]
    if screen_prelude:
        fork_server = [sys.executable, "-c", _FORK_SERVER.format(prelude=screen_prelude)]
        lines.insert(0, f"from tabletop_tui.club.ssh import forks; forks.FORK_SERVER = {fork_server!r}")
    module, command = ("tabletop_tui.cli.reptile_games", game) if game == "club" else (f"{game}_tui.__main__", "host")
    return [
        sys.executable,
        "-c",
        _LAUNCH.format(module=module, patience=PATIENCE, prelude="\n".join(lines)),
        command,
        *map(str, arguments),
    ]


def invite(*names):
    """The club's invitations by name, made as the command line makes them."""
    with closing(Database(club_database())) as database:
        return {name: roster.invite(database, name).invitation for name in names}


def stored_member(name):
    """As a server that started now would find them."""
    with closing(Database(club_database())) as database:
        return next(member for member in database.members() if member.name == name)


class Host(Piped):
    def __init__(self, folder, command, **options):
        super().__init__(command, **options)
        self.folder = folder
        self._clients = ExitStack()

    def wait_until_open(self):
        self.expect("Type who")
        lines = re.findall(r"^(.+): ssh -p (\d+) (\w+)@(\S+)$", self.text, re.MULTILINE)
        self.codes = {name: code for name, _, code, _ in lines}
        self.port = int(re.search(r"Listening on \S+, port (\d+)", self.text)[1])
        return self

    def __exit__(self, *_):
        self._clients.close()
        self.kill()

    def options(self):
        return [
            *("-F", os.devnull, "-o", f"UserKnownHostsFile={self.folder / 'known_hosts'}"),
            *("-o", f"GlobalKnownHostsFile={os.devnull}", "-o", "StrictHostKeyChecking=accept-new"),
            *("-o", "BatchMode=yes", "-o", "IdentityAgent=none", "-o", "PubkeyAuthentication=no"),
            *("-o", "KexAlgorithms=curve25519-sha256", "-o", "LogLevel=ERROR", "-o", f"Port={self.port}"),
        ]

    def command(self, name, *words, flags=()):
        """`name` is a name in the host's output, or else is used as the invitation."""
        return [SSH, *flags, *self.options(), f"{self.codes.get(name, name)}@127.0.0.1", *words]

    def connect(self, name, *words, flags=(), **options):
        return self._clients.enter_context(Piped(self.command(name, *words, flags=("-T", *flags)), **options))

    def join(self, name, *words, **options):
        """In plain mode, at its first prompt. It is told every event."""
        client = self.connect(name, "verbose", *words, **options)
        client.expect("> ")
        return client

    def terminal(self, name, *words, flags=(), **options):
        return self._clients.enter_context(Terminal(self.command(name, *words, flags=("-t", *flags)), **options))

    def children(self):
        """The ids of the screens' processes, and of the bots' once one has had to think."""
        return [pid for fork_server in children(self.process.pid) for pid in children(fork_server)]


class Inbox(HTTPServer):
    """It takes Apprise's json:// notices, after refusing as many as it is told to."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.address = f"json://127.0.0.1:{self.server_port}/"
        self.messages, self.refusals = Queue(), 0

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            notice = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            refused, self.server.refusals = self.server.refusals > 0, self.server.refusals - 1
            self.send_response(500 if refused else 200)
            self.end_headers()
            if not refused:
                self.server.messages.put(notice["message"])

        def log_message(self, *_):
            pass

    def next(self):
        return self.messages.get(timeout=PATIENCE)


def children(parent):
    found = subprocess.run(["pgrep", "-P", str(parent)], capture_output=True, text=True, check=False)
    return [int(pid) for pid in found.stdout.split()]


def described(pid, field):
    command = ["ps", "-ww", "-o", f"{field}=", "-p", str(pid)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def running(pid):
    return described(pid, "stat")[:1] not in ("", "Z")


def memory_of(pid):
    """Everything that the process has written, or None where this system does not show it."""
    held = bytearray()
    try:
        with open(f"/proc/{pid}/maps") as maps, open(f"/proc/{pid}/mem", "rb", 0) as memory:
            for span, rights, *_ in map(str.split, maps):
                start, end = (int(address, 16) for address in span.split("-"))
                if rights.startswith("rw"):
                    memory.seek(start)
                    held += memory.read(end - start)
    except OSError:
        return None
    return held


def saved(folder, match, name="game.json"):
    (folder / name).write_bytes(record.dump(match))
    return folder / name


def files(game):
    return sorted((club_folder() / game.key).glob("*.json"), key=lambda path: path.stat().st_mtime_ns)


def latest(game):
    return record.load(game, files(game)[-1].read_bytes())


def make(clients, match, seat, move):
    """Types a move and makes it in a copy of the match. Waits until each client, in seat order, has heard it all."""
    clients[seat].type(move.creature if isinstance(move, Pick) else phrase(move))
    if (
        not isinstance(move, Pick)
        and Menus(match.view(seat), match.moves(seat), match.setup.names).entry(move).children
    ):
        clients[seat].type("yes")
    events = match.play(seat, move)
    for number, client in enumerate(clients):
        for event in events:
            client.hear(match.game.describe(event.seen_by(number), match.setup.names))
