"""The program that the fork server starts for each connection."""

import fcntl
import os
import pkgutil
import resource
import signal
import socket
import sys
import termios
import threading
import traceback
from contextlib import suppress
from importlib import import_module

import msgspec

from engine.game import Refusal
from tabletop_tui.plugin import SCREEN_READER_HINT
from tabletop_tui.session.shutdown import run_safely

from .. import limits
from ..games import installed_games
from ..messages import Fault, packed
from .connection import Connection, update_type
from .plain import FULL_SCREEN, PlainClub


def preload() -> None:
    """In the fork server, so that no screen has anything left to import."""
    from .tui.apps import warm_up  # It loads Textual.

    games = installed_games().values()
    for name in ("engine", "tabletop_tui.tui", "tabletop_tui.session", __package__, *(each.package for each in games)):
        for module in pkgutil.walk_packages(import_module(name).__path__, f"{name}."):
            import_module(module.name)
    for plugin in games:
        msgspec.msgpack.Decoder(update_type(plugin.game))
    warm_up()


def _confine() -> None:
    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, limits.SCREEN_MEMORY)):
        with suppress(ValueError, OSError):  # Not every system has both.
            resource.setrlimit(limit, (most, most))
    # A traceback would show the guest the host's paths.
    sys.excepthook = lambda *_: None
    threading.excepthook = lambda _: None
    sys.unraisablehook = lambda _: None


def _take_terminal(keys: int, output: int, environment: dict[str, str]) -> None:
    for number, descriptor in enumerate((keys, output, output)):
        os.dup2(descriptor, number)
    os.close(keys)
    os.close(output)
    with suppress(OSError):  # Pipes are no terminal, and the host's own is taken: the server passes its signals on.
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    os.environ.update(environment)
    encoding, errors = environment["PYTHONIOENCODING"].split(":")
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        # With translated line ends, a lone carriage return would be held back to see what follows it.
        stream = open(number, "w" if number else "r", -1, encoding, errors, newline="\n", closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _server_has_gone() -> None:
    os.kill(os.getpid(), signal.SIGTERM)
    # Nobody may be left to kill this process if it hangs on its way out.
    signal.alarm(int(limits.GRACE_SECONDS) + 1)


def _run_mode(connection: Connection, plain: bool) -> bool:
    """Runs plain mode or the full screen, and returns whether the guest wants to go on in the other."""
    if plain:
        return PlainClub(connection).run() == FULL_SCREEN
    from .tui.apps import run_full_screen  # It loads Textual.

    return run_full_screen(connection) == "plain"


def _visit(link: socket.socket, connection: Connection) -> None:
    plain = connection.settings.plain or not connection.has_screen
    try:
        connection.arrive(_server_has_gone)
        if not plain:
            print(SCREEN_READER_HINT, flush=True)
        while _run_mode(connection, plain):
            plain = not plain
    except (Refusal, ConnectionError):
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        link.sendall(packed(Fault(f"{type(error).__name__} at {frame.filename}:{frame.lineno}")))


def main(link: int, keys: int, output: int) -> int:
    _confine()
    to_server = socket.socket(fileno=link)
    connection = Connection(to_server)
    _take_terminal(keys, output, connection.welcome.environment)
    if connection.welcome.spectator:
        limits.lower_priority(limits.WATCHER_NICENESS)
    return run_safely("reptile-games", lambda: _visit(to_server, connection), lambda: "")
