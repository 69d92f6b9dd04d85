"""Shares the bots' processes out among the members, so that one member's bots cannot starve another's."""

import asyncio
import os
import pickle
import socket
from collections import defaultdict
from typing import Any

from tabletop_tui.session.bots import BotQuestion

from .. import limits
from ..framing import framed, next_frame
from .forks import Child, Forks
from .protocol import Program

_MOST_WORKERS = 4


class _Worker:
    """One process, started when it is first needed and again if it is lost."""

    def __init__(self, forks: Forks) -> None:
        self._forks = forks
        self._queue = asyncio.Lock()
        self._process: tuple[Child, asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, question: bytes) -> tuple[Any, float]:
        """The move, and the seconds that it took."""
        async with self._queue:
            try:
                return await self._ask(question)
            except (ConnectionError, EOFError):
                return await self._ask(question)  # Once more. A fault of the bot's own comes again, and is raised.

    async def _ask(self, question: bytes) -> tuple[Any, float]:
        if not self._process:
            ours, theirs = socket.socketpair()
            with theirs:
                child = self._forks.start(Program.BOTS, [theirs.fileno()])
            self._process = child, *await asyncio.open_unix_connection(sock=ours)
        child, reader, writer = self._process
        try:
            async with asyncio.timeout(limits.BOT_MOVE_SECONDS):
                writer.write(framed(question))
                move, seconds = pickle.loads(await next_frame(reader, limits.MIB))
        except BaseException:
            self._process = None
            child.kill()
            writer.close()
            raise
        return move, seconds


class Bots:
    def __init__(self, forks: Forks) -> None:
        self._workers = [_Worker(forks) for _ in range(max(1, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1)))]
        # One question at a time from each member, so that the workers' queues go round the members.
        self._turns: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._time: defaultdict[int | None, limits.Allowance] = defaultdict(lambda: limits.Allowance(limits.BOT_TIME))

    async def choose(self, game: str, table: int, opener: int | None, question: BotQuestion) -> tuple[Any, float]:
        """A move and its seconds, on the time of the member who opened the table."""
        async with self._turns[opener]:
            await asyncio.sleep(self._time[opener].spend(0))
            move, seconds = await self._workers[table % len(self._workers)].ask(pickle.dumps((game, table, question)))
            self._time[opener].spend(seconds)
        return move, seconds
