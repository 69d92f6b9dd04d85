"""The pseudo-terminal, or the pair of pipes, that a guest's screen runs on."""

import os
import termios
from contextlib import ExitStack
from io import FileIO
from typing import NamedTuple

from .. import limits

_IUTF8 = 0x4000  # On Linux and macOS. Python names it from 3.13 on.


class Pty(NamedTuple):
    columns: int
    rows: int
    erase: int | None
    """What the guest's backspace key sends."""


class Ends(NamedTuple):
    keys: FileIO
    output: FileIO


def resize(terminal: int, columns: int, rows: int) -> None:
    termios.tcsetwinsize(terminal, (min(rows or 24, limits.ROWS), min(columns or 80, limits.COLUMNS)))


def _prepare(terminal: int, pty: Pty) -> None:
    resize(terminal, pty.columns, pty.rows)
    modes = termios.tcgetattr(terminal)
    modes[0] |= _IUTF8
    # There is no shell to come back to from Ctrl+Z.
    modes[6][termios.VSUSP] = os.fpathconf(terminal, "PC_VDISABLE")
    if pty.erase in (0x08, 0x7F):
        modes[6][termios.VERASE] = pty.erase
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


def open_ends(pty: Pty | None) -> tuple[Ends, Ends]:
    """The server's, and the screen's."""
    with ExitStack() as opened:

        def file(number: int, mode: str) -> FileIO:
            return opened.enter_context(FileIO(number, mode))

        their_keys, keys = reversed(os.openpty()) if pty else os.pipe()
        to_screen, from_server = file(keys, "w"), file(their_keys, "r")
        if pty:
            _prepare(their_keys, pty)
        output = (os.dup(keys), os.dup(their_keys)) if pty else os.pipe()
        ends = Ends(to_screen, file(output[0], "r")), Ends(from_server, file(output[1], "w"))
        opened.pop_all()
    return ends
