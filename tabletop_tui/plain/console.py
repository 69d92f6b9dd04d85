"""Lines in and lines out."""

import errno
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from engine.game import Refusal
from tabletop_tui.session.shutdown import Stopped

MAX_LINE = 1000

_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # The screen and its scrollback: the one escape sequence of plain mode.
_SCROLL_AWAY = "\n" * 200
_KEY_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?|\ufeff")
_HANGUP = 1  # SIGHUP, which Windows does not name.


@contextmanager
def _terminal() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EIO:
            raise Stopped(_HANGUP) from None
        raise


def _set_modes(modes: list[Any], echo: bool) -> None:
    if sys.platform != "win32":
        import termios

        with suppress(OSError):
            if os.tcgetpgrp(0) != os.getpgrp():
                return  # The shell has the terminal, and would stop us for touching it.
        local = modes[3] if echo else modes[3] & ~termios.ECHO
        try:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, [*modes[:3], local, *modes[4:]])
        except termios.error:
            raise Stopped(_HANGUP) from None


def _wipe_text() -> str:
    """Only a terminal that calls itself dumb is taken to be: on Windows TERM is not set at all."""
    if not sys.stdout.isatty() or os.environ.get("TERM", "").lower() == "dumb":
        return _SCROLL_AWAY
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # Processed output, wrapping and escape sequences, of which the classic console starts without the last.
        ctypes.windll.kernel32.SetConsoleMode(ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno())), 0b111)
    return _WIPE


class Console:
    def __init__(self) -> None:
        self.hidden = False
        """Whether typing is hidden. Without a terminal of our own it cannot be."""
        self.shows_secret = False
        self.last_said: list[str] = []
        """What was said before the line that was read last."""
        self.speaking = threading.RLock()
        self._said: list[str] = []
        self._announcements: list[str] = []
        self._prompt: Callable[[], str] | None = None
        """Set while a line is awaited."""
        self._after_return = False
        self._modes: list[Any] = []
        """The terminal's own, while its echo is off."""
        if sys.platform != "win32" and sys.stdin.isatty():
            signal.signal(signal.SIGTSTP, self._suspend)
            signal.signal(signal.SIGCONT, self._resume)

    def _suspend(self, number: int, frame: object) -> None:
        """Ctrl+Z. The shell gets a screen with no secret."""
        if self.shows_secret:
            self._interject(_wipe_text())
        if self.hidden:
            _set_modes(self._modes, echo=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        signal.signal(number, self._suspend)
        if self._prompt:
            self._interject(self._prompt())

    def _resume(self, number: int, frame: object) -> None:
        """However we were stopped, the shell hands the terminal back with its echo on."""
        if self.hidden:
            _set_modes(self._modes, echo=False)

    def _interject(self, text: str) -> None:
        """Goes round `sys.stdout`, in whose own code a signal may have arrived."""
        with suppress(OSError):
            os.write(sys.stdout.fileno(), text.encode(sys.stdout.encoding, "replace"))

    def write(self, text: str) -> None:
        with _terminal():
            sys.stdout.write(text)
            sys.stdout.flush()

    def say(self, *lines: str) -> None:
        self._said += lines
        self.write("".join(f"{line}\n" for line in lines))

    @property
    def waiting(self) -> bool:
        """Whether a prompt is waiting for its line. It stays so while `speaking` is held."""
        return self._prompt is not None

    def announce(self, *lines: str) -> None:
        """From any thread. A prompt that is waiting is repeated after the lines; otherwise they precede the next."""
        with self.speaking:
            if not self._prompt:
                self._announcements += lines
            else:
                self.write("\n")
                self.say(*lines)
                self.write(self._prompt())

    def wipe(self) -> None:
        """Takes a secret off the screen, if one is on it."""
        if self.shows_secret:
            self.shows_secret, self._said, self.last_said = False, [], []
            self.write(_wipe_text())

    def hide_typing(self, hidden: bool) -> None:
        """It stays hidden between prompts too, so that a quick pick is hidden as well."""
        if hidden == self.hidden or (hidden and not sys.stdin.isatty()):
            return
        if hidden and sys.platform != "win32":  # On Windows `_line` does the hiding.
            import termios

            with suppress(termios.error):
                termios.tcdrain(sys.stdin)  # In the background this waits for `fg`, and so for modes that are ours.
            self._modes = termios.tcgetattr(sys.stdin)
        self.hidden = hidden
        _set_modes(self._modes, echo=not hidden)

    def _line(self) -> str:
        """Up to a line feed, a carriage return or both. `readline` would wait to see which."""
        if self.hidden and sys.platform == "win32":
            from getpass import getpass

            return getpass("")
        line = ""
        while (letter := sys.stdin.read(1)) and (letter not in "\r\n" or (letter == "\n" and self._after_return)):
            self._after_return = False
            if len(line) <= MAX_LINE and letter != "\n":
                line += letter
        self._after_return = letter == "\r"
        if self.hidden or not (letter == "\n" and sys.stdin.isatty()):
            self.write("\n")  # No echo has ended the prompt's line.
        if not line and not letter:
            raise EOFError
        return line

    def read(self, prompt: Callable[[], str], ready: Callable[[], object] = lambda: None) -> str:
        """The next line, tidied. `ready` is called once the prompt is up. Raises EOFError at the end of input."""
        with self.speaking:
            self.say(*self._announcements)
            self.write(prompt())
            self._announcements, self._prompt = [], prompt
        try:
            ready()
            with _terminal():
                line = self._line()
        finally:
            with self.speaking:
                self._prompt, self.last_said, self._said = None, self._said or self.last_said, []
        if len(line) > MAX_LINE:
            raise Refusal(f"That line is longer than {MAX_LINE} characters.")
        return _KEY_SEQUENCE.sub("", line).strip()
