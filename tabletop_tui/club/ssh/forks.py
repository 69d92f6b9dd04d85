"""The server's handle on the fork server and on each of its children."""

import asyncio
import itertools
import os
import socket
import struct
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from enum import IntEnum
from functools import partial
from typing import NamedTuple

ORDER = struct.Struct("!QB")
"""A child's number and, with file descriptors, the program to start; without any, the signal to send it."""
REPORT = struct.Struct("!Qi")
"""A child's number and its exit status, which is negative for a signal. Before that comes one with RECEIVED."""
RECEIVED = 256
"""The fork server has the child's file descriptors."""


class Program(IntEnum):
    SCREEN = 0
    BOTS = 1


FORK_SERVER = [sys.executable, "-P", "-m", f"{__package__}.fork_server"]


def _environment() -> dict[str, str]:
    """Of the host's own, only what Python needs to find itself and us."""
    return {
        **{name: os.environ[name] for name in ("PYTHONHOME", "LD_LIBRARY_PATH") if name in os.environ},
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PYTHONWARNINGS": "ignore",
        "PYTHONUTF8": "1",
        # No folder can be found or made under it: no settings, no saves and no crash log.
        "HOME": os.devnull,
    }


class Child(NamedTuple):
    status: asyncio.Future[int]
    send_signal: Callable[[int], None]


class Forks:
    def __init__(self) -> None:
        """The fork server begins to load at once, beside the rest of the launch."""
        self._numbers = itertools.count()
        self._running: dict[int, asyncio.Future[int]] = {}
        self._in_flight: dict[int, ExitStack] = {}
        self._launch()

    def _launch(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            # It ends when the socket closes, so it never outlives the server. In its own session it is spared Ctrl+C.
            self._process = subprocess.Popen(
                [*FORK_SERVER, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=_environment(),
                cwd="/",
                start_new_session=True,
            )

    def start(self, program: Program, descriptors: Sequence[int]) -> Child:
        if self._process.poll() is not None:
            self._lose()
            self._launch()
        loop, number = asyncio.get_running_loop(), next(self._numbers)
        # On macOS a socket can arrive dead if its sender closes it first, so a copy is held until it has arrived.
        with ExitStack() as copies:
            for descriptor in descriptors:
                copies.callback(os.close, os.dup(descriptor))
            socket.send_fds(self._control, [ORDER.pack(number, program)], descriptors)
            self._in_flight[number] = copies.pop_all()
        loop.add_reader(self._control, self._hear)
        self._running[number] = loop.create_future()
        return Child(self._running[number], partial(self._signal, number))

    def _signal(self, number: int, sent: int) -> None:
        if number in self._running:
            with suppress(OSError):
                self._control.sendall(ORDER.pack(number, sent))

    def _hear(self) -> None:
        try:
            number, status = REPORT.unpack(self._control.recv(REPORT.size, socket.MSG_WAITALL))
        except (OSError, struct.error):
            self._lose()
        else:
            if status == RECEIVED:
                self._in_flight.pop(number).close()
            else:
                self._running.pop(number).set_result(status)

    def _lose(self) -> None:
        """Its children play on, but how they end is no longer known."""
        if self._control.fileno() >= 0:
            asyncio.get_running_loop().remove_reader(self._control)
        self.close()
        while self._running:
            self._running.popitem()[1].set_result(0)

    def close(self) -> None:
        while self._in_flight:
            self._in_flight.popitem()[1].close()
        self._control.close()
        self._process.kill()
        self._process.wait()
