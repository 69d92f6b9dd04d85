"""Lends the host's own terminal to a member's screen, so that the host can play without ssh."""

import asyncio
import os
import signal
import termios
from contextlib import suppress
from io import FileIO

from msgspec.structs import asdict, replace

from engine.game import Refusal
from tabletop_tui.storage.settings import Settings

from ..server.members import Member
from ..server.visitor import Visitor
from ..ssh import preferences
from ..ssh.visits import RESTORE_TERMINAL, Visits
from .console import HostConsole


class LocalScreen:
    def __init__(self, visits: Visits, console: HostConsole, own: Settings) -> None:
        """`own` are the host's settings, which hold in this terminal."""
        usual = asdict(Settings())
        self._own = {name: value for name, value in asdict(own).items() if value != usual[name]}
        self._visits, self._console = visits, console
        self._visitor: Visitor | None = None

    def pass_on(self, number: int) -> bool:
        """Returns whether there is a screen to take the signal."""
        if child := self._visitor and self._visits.processes.get(self._visitor):
            child.send_signal(number)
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
            terminal = [FileIO(os.dup(0), "r"), FileIO(os.dup(1), "w")]
            await self._visits.run_screen(visitor, preferred, terminal, lambda: None)
        finally:
            with suppress(OSError, termios.error):
                if visitor.left_full_screen_on:
                    os.write(1, RESTORE_TERMINAL)
                termios.tcsetattr(0, termios.TCSANOW, modes)
            signal.signal(signal.SIGTSTP, on_stop)
            self._visitor = None
            self._console.lent.release()
        self._console.say(visitor.farewell or "You are back at the host's prompt. The others play on.")
