"""Lines in and lines out."""

import errno
import os
import re
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.shutdown import Stopped

MAX_LINE = 1000
PAGE = 12

_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # The screen and its scrollback: the one escape sequence of plain mode.
_SCROLL_AWAY = "\n" * 200
_KEY_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")


@contextmanager
def _terminal() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EIO:
            raise Stopped(signal.SIGHUP) from None
        raise


def _set_modes(modes: list[Any]) -> None:
    import termios

    try:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
    except termios.error:
        raise Stopped(signal.SIGHUP) from None


class Console:
    def __init__(self) -> None:
        self._hidden = False
        self._modes: list[Any] = []
        """The terminal's own, while its echo is off."""
        if sys.platform != "win32" and sys.stdin.isatty():
            signal.signal(signal.SIGTSTP, self._suspend)

    def _suspend(self, number: int, frame: object) -> None:
        """Ctrl+Z. Afterward the shell hands the terminal back with its echo on."""
        if self._hidden:
            _set_modes(self._modes)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        signal.signal(number, self._suspend)
        if self._hidden:
            self._silence()

    def _silence(self) -> None:
        import termios

        _set_modes([*self._modes[:3], self._modes[3] & ~termios.ECHO, *self._modes[4:]])

    def write(self, text: str) -> None:
        with _terminal():
            sys.stdout.write(text)
            sys.stdout.flush()

    def say(self, *lines: str) -> None:
        self.write("".join(f"{line}\n" for line in lines))

    def wipe(self) -> None:
        capable = sys.stdout.isatty() and os.environ.get("TERM", "dumb").lower() != "dumb"
        self.write(_WIPE if capable else _SCROLL_AWAY)

    def hide_typing(self, hidden: bool) -> None:
        """It stays hidden between prompts too, so that a quick pick is hidden as well."""
        if hidden == self._hidden or (hidden and not sys.stdin.isatty()):
            return
        if sys.platform == "win32":  # Where `read` does the hiding.
            self._hidden = hidden
        elif hidden:
            import termios

            self._modes, self._hidden = termios.tcgetattr(sys.stdin), True
            self._silence()
        else:
            self._hidden = False
            _set_modes(self._modes)

    def read(self) -> str:
        """The next line, tidied. Raises EOFError at the end of input."""
        with _terminal():
            if self._hidden and sys.platform == "win32":
                from getpass import getpass

                return getpass("")
            line = rest = sys.stdin.readline(MAX_LINE)
            while len(rest) == MAX_LINE and not rest.endswith("\n"):
                rest = sys.stdin.readline(MAX_LINE)
        if self._hidden or not (line.endswith("\n") and sys.stdin.isatty()):
            self.say("")  # No echo has ended the prompt's line.
        if not line:
            raise EOFError
        if rest is not line:
            raise Refusal(f"That line is longer than {MAX_LINE} characters.")
        return _KEY_SEQUENCE.sub("", line).replace("\ufeff", "").strip()

    def ask(self, prompt: str) -> str:
        while True:
            self.write(f"{prompt}> ")
            try:
                return self.read()
            except Refusal as refusal:
                self.say(str(refusal))

    def choose(self, question: str, entries: Iterable[Entry]) -> Entry | None:
        """Asks until an entry is named, by its number or its first letters. None is for going back."""
        shown = paged(list(entries))
        self.say(*numbered(shown))
        while (answer := self.ask(question).lower().rstrip(".")) not in ("back", "quit", "exit"):
            named = [entry for entry in shown if answer and entry.label.lower().startswith(answer)]
            chosen = picked(shown, answer) or (named[0] if len(named) == 1 else None)
            if chosen and not chosen.children:
                return chosen
            if chosen and (inner := self.choose(chosen.question or question, chosen.children)):
                return inner
            if chosen or answer in ("", "?", "help", "list", "moves"):
                self.say(*numbered(shown))
            else:
                self.say(f"Type a number from 1 to {len(shown)}, or back. An empty line repeats the list.")
        return None


def paged(entries: Sequence[Entry]) -> Sequence[Entry]:
    if len(entries) <= PAGE:
        return entries
    rest = entries[PAGE - 1 :]
    return [*entries[: PAGE - 1], Entry(f"{len(rest)} more", children=rest)]


def numbered(entries: Sequence[Entry]) -> list[str]:
    return [f"{number}. {entry.label}" for number, entry in enumerate(entries, 1)]


def picked(entries: Sequence[Entry], number: str) -> Entry | None:
    return entries[int(number) - 1] if number.isdecimal() and 1 <= int(number) <= len(entries) else None
