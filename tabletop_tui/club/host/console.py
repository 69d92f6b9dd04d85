"""The host's own terminal. It may be stopped, closed or in the background, and the table plays on."""

import asyncio
import errno
import os
import queue
import signal
import sys
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO

from msgspec.structs import asdict, replace

from engine.game import Refusal
from tabletop_tui.storage.settings import Settings

from ..server.members import Member
from ..server.visitor import Visitor
from ..ssh import preferences
from ..ssh.visits import RESTORE_TERMINAL, Visits
from .roster import local_time

_UNPRINTED_LINES = 1000
_LONGEST_LINE = 1000


class HostConsole:
    """Its threads use the descriptors, not `sys.stdin` and `sys.stdout`, whose locks they would hold at exit."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_UNPRINTED_LINES)
        self.lent = threading.Lock()
        """Held while the host plays in this terminal. What is said meanwhile is printed afterward."""
        self._printer = threading.Thread(target=self._print, name="printer", daemon=True)
        self._printer.start()

    def say(self, *lines: str) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait("".join(f"{line}\n" for line in lines))

    def report(self, event: str) -> None:
        self.say(f"{local_time(time.time())} {event}")

    def _print(self) -> None:
        with suppress(OSError), open(1, "wb", closefd=False) as output:
            while sys.stdout and (text := self._lines.get()) is not None:
                with self.lent:
                    output.write(text.encode(sys.stdout.encoding, "replace"))
                    output.flush()

    def listen(self, hear: Callable[[str], object]) -> None:
        """Calls `hear` with each typed line, on a thread of its own."""
        if sys.stdin:
            # Reading in the background would otherwise stop the whole process.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            threading.Thread(target=self._read, args=(hear,), name="keyboard", daemon=True).start()

    def _read(self, hear: Callable[[str], object]) -> None:
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
            while True:
                try:
                    line = keyboard.readline(_LONGEST_LINE)
                except OSError as error:
                    if error.errno != errno.EIO or not os.isatty(0):
                        raise
                    time.sleep(0.5)  # In the background, until `fg`.
                    continue
                if not line:
                    return
                hear(line.decode(sys.stdin.encoding, "replace"))

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._printer.join(timeout=1)


class LocalScreen:
    """Lends the terminal to a member's screen, so that the host can play without ssh."""

    def __init__(self, visits: Visits, console: HostConsole, own: Settings) -> None:
        """`own` are the host's settings, which hold in this terminal."""
        usual = asdict(Settings())
        self._own = {name: value for name, value in asdict(own).items() if value != usual[name]}
        self._visits, self._console = visits, console
        self._visitor: Visitor | None = None

    def pass_on(self, number: int) -> bool:
        """Returns whether there is a screen to take the signal."""
        if self._visitor:
            self._visitor.send_signal(number)
        return self._visitor is not None

    async def play(self, member: Member, words: str) -> None:
        """`words` are those that may follow an ssh command."""
        if not (os.isatty(0) and os.isatty(1)):
            raise Refusal("Playing here needs a terminal. Run your own ssh command instead.")
        preferred = preferences.read(words, os.environ.get("TERM", ""), os.environ)
        preferred = replace(preferred, settings=self._own | preferred.settings)
        visitor = Visitor(member)
        visitor.origin = "this terminal"
        await self._visits.start(visitor, self._run(visitor, preferred))

    async def _run(self, visitor: Visitor, preferred: preferences.Preferences) -> None:
        await asyncio.to_thread(self._console.lent.acquire)
        self._visitor, modes = visitor, termios.tcgetattr(0)
        on_stop = signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # Ctrl+Z would stop everyone's game.
        try:
            await self._visits.run_screen(visitor, preferred, [FileIO(os.dup(0), "r"), FileIO(os.dup(1), "w")])
        finally:
            with suppress(OSError, termios.error):
                if visitor.left_full_screen_on:
                    os.write(1, RESTORE_TERMINAL)
                termios.tcsetattr(0, termios.TCSANOW, modes)
            signal.signal(signal.SIGTSTP, on_stop)
            self._visitor = None
            self._console.lent.release()
        self._console.say(visitor.farewell or "You are back at the host's prompt. The others play on.")
