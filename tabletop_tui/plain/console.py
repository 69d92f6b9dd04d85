"""Lines in and lines out."""

import errno
import os
import re
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from engine.game import Refusal

from ..menu import Entry
from ..survival import Stopped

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


class Console:
    def write(self, text: str) -> None:
        with _terminal():
            sys.stdout.write(text)
            sys.stdout.flush()

    def say(self, *lines: str) -> None:
        self.write("".join(f"{line}\n" for line in lines))

    def wipe(self) -> None:
        capable = sys.stdout.isatty() and os.environ.get("TERM", "dumb").lower() != "dumb"
        self.write(_WIPE if capable else _SCROLL_AWAY)

    @contextmanager
    def unechoed(self) -> Iterator[None]:
        """Hides all typing, between prompts too, so that a quick pick is hidden as well."""
        if not sys.stdin.isatty() or sys.platform == "win32":
            yield
            return
        import termios

        before = termios.tcgetattr(sys.stdin)
        termios.tcsetattr(sys.stdin, termios.TCSANOW, [*before[:3], before[3] & ~termios.ECHO, *before[4:]])
        try:
            yield
        finally:
            try:
                termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
            except termios.error:
                raise Stopped(signal.SIGHUP) from None

    def read(self, secret: bool = False) -> str:
        """The next line, tidied. Raises EOFError at the end of input."""
        with _terminal():
            if secret and sys.platform == "win32" and sys.stdin.isatty():
                from getpass import getpass

                return getpass("")
            line = rest = sys.stdin.readline(MAX_LINE)
            while len(rest) == MAX_LINE and not rest.endswith("\n"):
                rest = sys.stdin.readline(MAX_LINE)
        if secret or not (line.endswith("\n") and sys.stdin.isatty()):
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
            if chosen:
                return self.choose(question, chosen.children) if chosen.children else chosen
            self.say(f"Type a number from 1 to {len(shown)}, or back.", *numbered(shown))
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
