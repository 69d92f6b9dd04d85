"""Starts a guest's screen in a process of its own, on a pseudo-terminal or on pipes."""

import asyncio
import os
import socket
import sys
import termios
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from . import limits
from .wishes import Wishes

_IUTF8 = 0x4000  # On Linux and macOS. Python names it from 3.13 on.
_SPECTATOR_NICENESS = 4


class Pty(NamedTuple):
    columns: int
    rows: int
    erase: int | None
    """What the guest's backspace key sends."""


class Child(NamedTuple):
    process: asyncio.subprocess.Process
    link: socket.socket
    keys: int
    output: int


def resize(terminal: int, columns: int, rows: int) -> None:
    termios.tcsetwinsize(terminal, (min(rows or 24, limits.ROWS), min(columns or 80, limits.COLUMNS)))


def _open_terminal(pty: Pty) -> tuple[int, int]:
    master, slave = os.openpty()
    resize(master, pty.columns, pty.rows)
    modes = termios.tcgetattr(slave)
    modes[0] |= _IUTF8
    # There is no shell to come back to from Ctrl+Z.
    modes[6][termios.VSUSP] = os.fpathconf(slave, "PC_VDISABLE")
    if pty.erase in (0x08, 0x7F):
        modes[6][termios.VERASE] = pty.erase
    termios.tcsetattr(slave, termios.TCSANOW, modes)
    return master, slave


def python_command(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", f"{__package__}.{module}"]


def python_environment() -> dict[str, str]:
    """Of the host's own, only what Python needs to find itself and us."""
    return {
        **{name: os.environ[name] for name in ("PYTHONHOME", "LD_LIBRARY_PATH") if name in os.environ},
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PYTHONWARNINGS": "ignore",
        "PYTHONUTF8": "1",
        # No folder can be found or made under it: no settings, no saves and no crash log.
        "HOME": os.devnull,
    }


def _give_way(pid: int) -> None:
    """Every move repaints every screen at once, and the players' must come first."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + _SPECTATOR_NICENESS)
        # Linux may share the processor out by session, and then only this niceness counts.
        Path(f"/proc/{pid}/autogroup").write_text(str(_SPECTATOR_NICENESS))


async def start(package: str, wishes: Wishes, pty: Pty | None, spectator: bool) -> Child:
    with ExitStack() as theirs, ExitStack() as ours:
        link, their_link = socket.socketpair()
        ours.enter_context(link)
        theirs.enter_context(their_link)
        if pty:
            keys, their_keys = _open_terminal(pty)
        else:
            their_keys, keys = os.pipe()
        ours.callback(os.close, keys)
        theirs.callback(os.close, their_keys)
        output, their_output = (os.dup(keys), os.dup(their_keys)) if pty else os.pipe()
        ours.callback(os.close, output)
        theirs.callback(os.close, their_output)

        process = await asyncio.create_subprocess_exec(
            *python_command("screen"),
            *(package, str(their_link.fileno()), msgspec.json.encode(wishes.settings)),
            stdin=their_keys,
            stdout=their_output,
            stderr=asyncio.subprocess.DEVNULL,  # Until it has loaded: a traceback would name the host's files.
            pass_fds=[their_link.fileno()],
            env=python_environment() | wishes.environment,
            cwd="/",
            start_new_session=True,
        )
        ours.pop_all()
    if spectator:
        _give_way(process.pid)
    return Child(process, link, keys, output)
