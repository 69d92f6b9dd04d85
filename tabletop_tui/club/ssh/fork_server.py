"""Imports everything once, and forks each screen and bot from that. It is only ever sent file descriptors.

The standard library's fork server would hand each child the host's environment and its arguments, --seed included.
"""

import gc
import os
import select
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NoReturn

from ..guest import main as screen
from . import bots
from .forks import ORDER, RECEIVED, REPORT, Program

_PROGRAMS: Mapping[int, Callable[..., int]] = {Program.SCREEN: screen.main, Program.BOTS: bots.work}


def _become(program: Callable[..., int], descriptors: list[int], inherited: list[int]) -> NoReturn:
    status = 1
    try:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup the server hands it down ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A server in the background hands it down ignored.
        for descriptor in inherited:
            os.close(descriptor)
        os.setsid()
        status = program(*descriptors)
    finally:
        os._exit(status)


def serve(control: socket.socket) -> None:
    screen.preload()
    gc.collect()
    gc.freeze()  # A collection in a child would otherwise write to every shared page.
    children: dict[int, int] = {}
    """The server's number for each process."""
    woken, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        ready, _, _ = select.select([control.fileno(), woken], [], [])
        if woken in ready:
            os.read(woken, 4096)
            while children and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                control.sendall(REPORT.pack(children.pop(ended[0]), os.waitstatus_to_exitcode(ended[1])))
        if control.fileno() in ready:
            order, descriptors, _, _ = socket.recv_fds(control, ORDER.size, 3)
            if not order:
                return
            number, what = ORDER.unpack(order)
            if descriptors:
                control.sendall(REPORT.pack(number, RECEIVED))
                try:
                    if not (pid := os.fork()):
                        _become(_PROGRAMS[what], descriptors, [control.fileno(), woken, waker])
                    children[pid] = number
                except OSError:
                    control.sendall(REPORT.pack(number, 1))
                for descriptor in descriptors:
                    os.close(descriptor)
            else:
                for pid in [pid for pid in children if children[pid] == number]:
                    os.kill(pid, what)


if __name__ == "__main__":
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(sys.argv[1])))
