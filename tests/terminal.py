"""A real pseudo-terminal with an emulated screen."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

PATIENCE = 60  # Seconds before a wait fails. No passing test takes anything like it.
UP, DOWN, RIGHT, LEFT, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r", "\x1b"
HOME, END = "\x1b[H", "\x1b[F"

# pyte prints the tail of the keyboard protocol's sequences, which real terminals pass over.
_KEYBOARD_PROTOCOL = re.compile(rb"\x1b\[[<>][0-9]*u|\x1b\[\?[0-9]+\$p")
# A frame begins with a place and a style. It ends by putting the cursor back, or else where its program was cut short.
_FRAME_START = re.compile(rb"\x1b\[\d+;\d+H\x1b\[0[;m]")
_FRAME_END = re.compile(rb"\x1b\[0m\x1b\[\d+;\d+H|\x1b\[\?1049l|\n")

_open_terminals = []


def read_terminals(timeout=0.0):
    """Takes in what any terminal has been sent, since an ssh whose output is not read passes on no keys."""
    while ready := select.select(_open_terminals, [], [], timeout)[0]:
        for terminal in ready:
            terminal.read()
        timeout = 0


def until(condition, shown=lambda: ""):
    """`shown` says what there was instead, if the wait is in vain."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"Waited in vain.\n{shown()}"
        read_terminals(0.02)


def _end_of_whole_frames(output, start):
    while frame := _FRAME_START.search(output, start):
        if not (end := _FRAME_END.search(output, frame.end())):
            return frame.start()
        start = end.end()
    return len(output)


def _as_from_a_shell():
    """Tests that a shell has put in the background would hand their deafness to Ctrl+C on to the game."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def game_command(game, *arguments):
    """`game` is "lizard" or "chameleon"."""
    return [sys.executable, "-m", f"{game}_tui", *map(str, arguments)]


class Terminal:
    """Runs a command on its own controlling terminal. An `env` value of None removes that variable."""

    def __init__(self, command, size=(80, 24), env=None, cwd=None):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._fed, self._text = 0, ""
        self.output = bytearray()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=cwd,
            env={name: str(value) for name, value in {**os.environ, **(env or {})}.items() if value is not None},
            start_new_session=True,
            preexec_fn=_as_from_a_shell,
        )
        _open_terminals.append(self)

    def fileno(self):
        return self.master

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """Closes the terminal under the program, as a dropped connection does."""
        if self.master is not None:
            _open_terminals.remove(self)
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, *keys):
        for key in keys:
            os.write(self.master, key if isinstance(key, bytes) else key.encode())

    def read(self, timeout=0.0):
        """Takes in what has been written, waiting so long for it. Returns the new bytes."""
        if self.master is None or not select.select([self.master], [], [], timeout)[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        self.output += data
        return data

    @property
    def text(self):
        """What the screen shows now. A frame is drawn only once all of it has come."""
        start, self._fed = self._fed, _end_of_whole_frames(self.output, self._fed)
        self._stream.feed(_KEYBOARD_PROTOCOL.sub(b"", bytes(self.output[start : self._fed])))
        if self.screen.dirty:  # pyte is slow to put its rows together.
            self._text = "\n".join(self.screen.display)
            self.screen.dirty.clear()
        return self._text

    def wait_until(self, condition):
        until(condition, lambda: self.text)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        while self.read():
            pass
        return self.process.returncode

    @property
    def restored(self):
        """Whether echo, the cursor, the mouse and the main screen are as they were."""
        last = self.output.rfind
        switched_off = all(last(b"\x1b[?%dh" % mode) <= last(b"\x1b[?%dl" % mode) for mode in (1049, 1000, 1003, 2004))
        cursor_shown = last(b"\x1b[?25l") <= last(b"\x1b[?25h")
        return switched_off and cursor_shown and termios.tcgetattr(self.master) == self.modes_before
