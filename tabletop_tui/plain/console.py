"""Lines in and lines out."""

import errno
import os
import re
import sys
import textwrap
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from engine.game import Refusal
from tabletop_tui.session.shutdown import Stopped

if sys.platform != "win32":
    from .keyboard import Keyboard

MAX_LINE = 1000

_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # The screen and its scrollback.
_SCROLL_AWAY = "\n" * 200
_KEY_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?|\ufeff")
_HANGUP = 1  # SIGHUP, which Windows does not name.
_TO_TYPE = re.compile(r" (?=Type: )")


@contextmanager
def _terminal() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EIO:
            raise Stopped(_HANGUP) from None
        raise


def _has_cursor() -> bool:
    """Only a terminal that calls itself dumb is taken to be: on Windows TERM is not set at all."""
    return sys.stdout.isatty() and os.environ.get("TERM", "").lower() != "dumb"


def _wipe_text() -> str:
    if not _has_cursor():
        return _SCROLL_AWAY
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # Processed output, wrapping and escape sequences, of which the classic console starts without the last.
        ctypes.windll.kernel32.SetConsoleMode(ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno())), 0b111)
    return _WIPE


def _wrapped(text: str) -> str:
    """Broken between words at the edge of the window. A line to type is kept in one piece, where it fits."""
    columns = os.get_terminal_size(sys.stdout.fileno()).columns - 1 if sys.stdout.isatty() else 0
    rows = []
    for line in text.split("\n"):
        if len(line) <= columns or columns < 1:
            rows.append(line)
        else:
            for part in _TO_TYPE.split(line):
                rows += textwrap.wrap(part, columns, break_on_hyphens=False, break_long_words=False)
            rows[-1] += " " if line.endswith(" ") else ""
    return "\n".join(rows)


class Console:
    """Close it, to give the terminal back."""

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
        self._prompt_shown = False
        self._recallable = ""
        """The line that is being answered, which Up recalls afterward unless it proves to be a secret."""
        self._after_return = False
        self._keyboard = None
        if sys.platform != "win32" and sys.stdin.isatty():
            self._keyboard = Keyboard(_has_cursor(), self._before_stopping)

    def close(self) -> None:
        if self._keyboard:
            self._keyboard.release()

    def _before_stopping(self) -> None:
        """The shell gets a screen with no secret. It goes round `sys.stdout`, in which the signal may have arrived."""
        if self.shows_secret:
            with suppress(OSError):
                os.write(sys.stdout.fileno(), _wipe_text().encode())

    # Out

    def write(self, text: str) -> None:
        with _terminal():
            sys.stdout.write(text)
            sys.stdout.flush()

    def say(self, *lines: str) -> None:
        self._said += lines
        with _terminal():
            self.write("".join(f"{_wrapped(line)}\n" for line in lines))

    def say_again(self) -> None:
        """It says that it repeats, or `Ana ate a red bug` would sound like a second bite."""
        self.say("To repeat:", *self.last_said) if self.last_said else self.say("Nothing was said.")
        self._said = self.last_said[:]

    @property
    def waiting(self) -> bool:
        """Whether a prompt is waiting for its line. It stays so while `speaking` is held."""
        return self._prompt is not None

    def announce(self, *lines: str) -> None:
        """From any thread. A prompt that is waiting is repeated after the lines; otherwise they precede the next."""
        with self.speaking:
            self._announcements += lines
            if self._prompt_shown and self._keyboard:
                self._keyboard.interrupt()
            elif self._prompt_shown:
                self.write("\n")
                self.write(self._news_before_prompt())

    def _news_before_prompt(self) -> str:
        """Says what has been announced, and returns the row on which the line is typed."""
        assert self._prompt
        self._say_announcements()
        self._prompt_shown = True
        rows, newline, last = _wrapped(self._prompt()).rpartition("\n")
        self.write(rows + newline)
        return last

    def _say_announcements(self) -> None:
        lines, self._announcements = self._announcements, []
        self.say(*lines)

    # Secrets

    def hand_over(self) -> None:
        """Leaves the next player no secret on the screen, and no line to recall."""
        self._recallable = ""
        if self._keyboard:
            self._keyboard.forget()
        if self.shows_secret:
            self.shows_secret, self._said, self.last_said = False, [], []
            self.write(_wipe_text())

    def keep_line_secret(self) -> None:
        """The line that is being answered cannot be recalled."""
        self._recallable = ""

    def hide_typing(self, hidden: bool) -> None:
        """A prompt that is waiting heeds this at the next announcement."""
        self.hidden = hidden and sys.stdin.isatty()
        if self.hidden and self._keyboard and not self.waiting:
            self._keyboard.take()  # At once, so that a quick pick is hidden as well.

    # In

    def read(self, prompt: Callable[[], str], ready: Callable[[], object] = lambda: None) -> str:
        """The next line, tidied. `ready` is called once news can be announced. Raises EOFError at the end of input."""
        if self._keyboard and self._recallable:
            self._keyboard.remember(self._recallable)
        try:
            with self.speaking:
                self._prompt = prompt
                ready()
            with _terminal():
                line = self._typed_line() if self._keyboard else self._streamed_line()
        finally:
            with self.speaking:
                self._prompt, self._prompt_shown = None, False
                self.last_said, self._said, self._recallable = self._said or self.last_said, [], ""
        with self.speaking:
            self._say_announcements()  # Those that came with the Enter.
        if len(line) > MAX_LINE:
            raise Refusal(f"That line is longer than {MAX_LINE} characters.")
        line = _KEY_SEQUENCE.sub("", line).strip()
        self._recallable = "" if self.hidden else line
        return line

    def _typed_line(self) -> str:
        assert self._keyboard
        while True:
            with self.speaking:
                prompt, hidden = self._news_before_prompt(), self.hidden
                self._keyboard.listen()
            try:
                if (line := self._keyboard.read(prompt, hidden)) is not None:
                    return line
            except EOFError:
                self.write("\n")
                raise
            self.write("\n")

    def _streamed_line(self) -> str:
        """Up to a line feed, a carriage return or both. The stream's own `readline` would wait to see which."""
        with self.speaking:
            self.write(self._news_before_prompt())
        if self.hidden:  # On Windows.
            from getpass import getpass

            return getpass("")
        line = ""
        while (letter := sys.stdin.read(1)) and (letter not in "\r\n" or (letter == "\n" and self._after_return)):
            self._after_return = False
            if len(line) <= MAX_LINE and letter != "\n":
                line += letter
        self._after_return = letter == "\r"
        if not (letter == "\n" and sys.stdin.isatty()):
            self.write("\n")  # No echo has ended the prompt's line.
        if not line and not letter:
            raise EOFError
        return line
