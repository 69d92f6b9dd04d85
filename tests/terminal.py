"""A real pseudo-terminal with an emulated screen."""

import fcntl
import os
import re
import select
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


def game_command(game, *arguments):
    """`game` is "lizard" or "chameleon"."""
    return [sys.executable, "-m", f"{game}_tui", *map(str, arguments)]


class Terminal:
    """Runs a command on its own controlling terminal. An `env` value of None removes that variable."""

    def __init__(self, command, size=(80, 24), env=None, cwd=None):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._fed = 0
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
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """Closes the terminal under the program, as a dropped connection does."""
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, *keys):
        for key in keys:
            os.write(self.master, key if isinstance(key, bytes) else key.encode())

    def type_at(self, *timed):
        """Sends each (seconds, keys) so long after the first, as a hand would."""
        start = time.monotonic()
        for seconds, keys in timed:
            while (left := start + seconds - time.monotonic()) > 0:
                self.read(left)
            self.send(keys)

    def read(self, timeout=0.0):
        """Takes in what has been written, waiting so long for it. Returns the new bytes."""
        if self.master is None or not select.select([self.master], [], [], timeout)[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        self.output += data
        return data

    @property
    def text(self):
        """What the screen shows now."""
        self._stream.feed(_KEYBOARD_PROTOCOL.sub(b"", bytes(self.output[self._fed :])))
        self._fed = len(self.output)
        return "\n".join(self.screen.display)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"Waited in vain. The screen shows:\n{self.text}"
            while self.read(0.02) and self.read():
                pass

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
