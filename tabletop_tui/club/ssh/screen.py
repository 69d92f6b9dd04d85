"""The program that the host starts for each connection. Its arguments are PACKAGE LINK WISHES."""

import gc

if __name__ == "__main__":
    gc.disable()  # For a quicker launch, as in `cli.main`. The front ends turn it back on.

import fcntl
import os
import resource
import signal
import socket
import sys
import termios
import threading
from contextlib import suppress
from importlib import import_module

import msgspec

from engine.game import Refusal
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.shutdown import run_safely
from tabletop_tui.storage.settings import Settings, SettingsFile

from . import limits, wire
from .remote import RemoteSeat


def _confine() -> None:
    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, limits.SCREEN_MEMORY)):
        with suppress(ValueError, OSError):  # Not every system has both.
            resource.setrlimit(limit, (most, most))
    # A traceback would show the guest the host's paths.
    sys.excepthook = lambda *_: None
    threading.excepthook = lambda _: None
    sys.unraisablehook = lambda _: None


def _host_has_gone() -> None:
    os.kill(os.getpid(), signal.SIGTERM)
    # Nobody is left to kill this process if it hangs on its way out.
    signal.alarm(int(limits.GRACE_SECONDS) + 1)


def _report(link: socket.socket, error: Exception) -> None:
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    link.sendall(wire.framed(wire.Fault(f"{type(error).__name__} at {frame.filename}:{frame.lineno}")))


def _play(plugin: Plugin, link: socket.socket, settings: SettingsFile) -> None:
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # For resizes, Ctrl+C and the hangup.
    os.dup2(1, 2)  # So that a last message reaches the guest.
    try:
        if not settings.now.plain:
            plugin.app()  # Loaded first, so that the others see a guest arrive only when the guest can play.
        plugin.play(settings, None, RemoteSeat(plugin.game, link, _host_has_gone), settings.now.plain)
    except (Refusal, ConnectionError):
        raise
    except Exception as error:
        _report(link, error)


def main(package: str, link: str, wishes: str) -> int:
    _confine()
    plugin: Plugin = import_module(f"{package}.__main__").PLUGIN
    settings = SettingsFile(plugin)
    settings.now = msgspec.json.decode(wishes, type=Settings)
    to_host = socket.socket(fileno=int(link))
    return run_safely(plugin.command, lambda: _play(plugin, to_host, settings), lambda: "")


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
