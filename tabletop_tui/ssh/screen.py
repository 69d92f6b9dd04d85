"""The program that the host starts for each connection: `python -m tabletop_tui.ssh.screen PACKAGE LINK WISHES`."""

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

from .. import cli
from ..box import Box
from ..files.settings import Settings, SettingsFile
from ..survival import survive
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


def _play(box: Box, link: socket.socket, settings: SettingsFile) -> None:
    if os.isatty(0):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # For resizes, Ctrl+C and the hangup.
    os.dup2(1, 2)  # So that a last message reaches the guest.
    try:
        if not settings.now.plain:
            box.app()  # Loaded first, so that the others see a guest arrive only when the guest can play.
        cli.play(box, settings, None, RemoteSeat(box.game, link, _host_has_gone), settings.now.plain)
    except (Refusal, ConnectionError):
        raise
    except Exception as error:
        _report(link, error)


def main(package: str, link: str, wishes: str) -> int:
    _confine()
    box: Box = import_module(f"{package}.__main__").BOX
    settings = SettingsFile(box)
    settings.now = msgspec.json.decode(wishes, type=Settings)
    to_host = socket.socket(fileno=int(link))
    return survive(box.command, lambda: _play(box, to_host, settings), lambda: "")


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
