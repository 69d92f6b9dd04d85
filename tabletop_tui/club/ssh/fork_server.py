"""Imports everything once, and forks each screen and bot from that. It is only ever sent file descriptors.

The standard library's fork server would hand each child the host's environment and its arguments, --seed included.
"""

import gc
import os
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NoReturn

from ..guest import main as screen
from . import bots
from .forks import Program

_PROGRAMS: Mapping[int, Callable[..., int]] = {Program.SCREEN: screen.main, Program.BOTS: bots.work}


def _become(program: Callable[..., int], reports: int, *descriptors: int) -> NoReturn:
    """The server's `Child` reads the reports."""
    status = 1
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup the server hands it down ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A server in the background hands it down ignored.
        os.setsid()
        os.write(reports, b"%d\n" % os.getpid())
        status = program(*descriptors)
    finally:
        with suppress(OSError):  # The server may have gone.
            os.write(reports, bytes([status]))
        os._exit(status)


def serve(control: socket.socket) -> None:
    screen.preload()
    gc.collect()
    gc.freeze()  # A collection in a child would otherwise write to every shared page.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # So the system clears away each child that has ended.
    while True:
        program, descriptors, _, _ = socket.recv_fds(control, 1, maxfds=4)
        if not program:
            return
        with suppress(OSError):  # If no process can be made, the server sees the descriptors close.
            if not os.fork():
                control.close()
                _become(_PROGRAMS[program[0]], *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)


if __name__ == "__main__":
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(sys.argv[1])))
