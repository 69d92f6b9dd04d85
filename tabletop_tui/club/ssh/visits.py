"""Runs each visitor's screen in a process of its own, and carries its requests to the club."""

import asyncio
import gc
from collections import defaultdict
from collections.abc import Coroutine, Sequence
from contextlib import ExitStack
from io import FileIO
from typing import Any

from msgspec.structs import replace

from engine.words import printable

from ..messages import Answer, Ready, Welcome, as_answer
from ..server.club import Club
from ..server.requests import answer
from ..server.visitor import Link, Visitor
from .forks import Forks, Program
from .preferences import Preferences

# The mouse in each of its forms, focus, pasting, synchronized output, size reports and the second screen.
_MODES = (1000, 1003, 1004, 1006, 1015, 1016, 2004, 2026, 2048, 1049)
RESTORE_TERMINAL = b"".join(b"\x1b[?%dl" % mode for mode in _MODES) + b"\x1b[?7h\x1b[?25h\x1b[0m"
"""What a full screen switches off as it ends, for one that was killed before it could."""
WENT_SILENT = "the connection went silent"


class Visits:
    def __init__(self, club: Club, forks: Forks) -> None:
        self.club, self._forks = club, forks
        self.tasks: dict[Visitor, asyncio.Task[None]] = {}
        # One launch at a time for each invitation, so that no crowd of them takes the processor.
        self._launching: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def start(self, visitor: Visitor, visit: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self.tasks[visitor] = task = asyncio.create_task(visit)
        task.add_done_callback(lambda _: self._forget(visitor))
        return task

    def _forget(self, visitor: Visitor) -> None:
        task = self.tasks.pop(visitor)
        if not self.tasks:
            gc.collect()  # A connection leaves cycles. With nobody here, no key waits while they are cleared.
        if not task.cancelled() and (error := task.exception()):
            self.club.report(f"{visitor.member.name} was dropped by a fault of ours ({type(error).__name__}).")

    async def run_screen(self, visitor: Visitor, preferred: Preferences, terminal: Sequence[FileIO]) -> int:
        """Takes over the terminal's input and output, and returns the status for the guest."""
        with ExitStack() as theirs:
            for end in terminal:
                theirs.enter_context(end)
            async with self._launching[visitor.member.id]:
                if visitor.farewell is not None:
                    return 1
                child = await self._forks.start(Program.SCREEN, *terminal)
                theirs.close()
                visitor.link = link = Link(child.reader, child.writer)
                visitor.send_signal = child.send_signal
                self._welcome(visitor, preferred)
                ready = isinstance(await link.receive(), Ready)
                if not ready and visitor.farewell is None:
                    link.fault = link.fault or "it did not start"
        try:
            if ready and visitor.farewell is None:
                await self.club.arrive(visitor)
                link.send(Answer())
                while (request := await link.receive()) and not isinstance(request, Ready):
                    link.send(await as_answer(answer(self.club, visitor, request)))
        finally:
            visitor.end_screen()
            await self.club.depart(visitor, f"the screen failed: {printable(link.fault, 300)}" if link.fault else "")
            if visitor.reason == WENT_SILENT:
                self.club.notices.note_dead_link(visitor.member)
            status = await child.status()
        visitor.left_full_screen_on = status is None and preferred.has_screen and not visitor.settings.plain
        if visitor.farewell is None and (status is None or link.fault):
            visitor.farewell = "This screen was stopped by a fault of ours. The game is safe: connect again."
        return 1 if status is None or visitor.farewell is not None else status

    def _welcome(self, visitor: Visitor, preferred: Preferences) -> None:
        member, title = visitor.member, "Game night" if self.club.context.is_party else "Reptile Games Club"
        self.club.remember(visitor, replace(member.settings, **preferred.settings))
        visitor.send(Welcome(title, member.name, member.is_spectator, visitor.settings, preferred.environment))
        if visitor.farewell is not None:  # It was dismissed before it had a link to cut.
            visitor.end_screen()

    async def close(self, farewell: str) -> None:
        while self.tasks:
            for visitor in self.tasks:
                visitor.dismiss(farewell)
            await asyncio.wait(self.tasks.values())
