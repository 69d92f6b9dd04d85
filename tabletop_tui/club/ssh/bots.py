"""The processes in which bots think, since on a thread of the server they would delay every guest's keys.

They are shared out among the members, so that one member's bots cannot starve another's.
"""

import asyncio
import os
import pickle
import signal
import socket
import time
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tabletop_tui.session.table import BotQuestion, answerer

from .. import limits
from ..games import installed_games
from ..messages import framed, frames, next_frame
from .forks import Child, Forks, Program


@lru_cache(64)
def _answerer(game: str, table: int) -> Callable[[BotQuestion], Any]:
    """One for each table, since a bot keeps its plan from one move to the next."""
    return answerer(installed_games()[game].game)


def work(link: int) -> int:
    limits.lower_priority(limits.BOT_NICENESS)
    server = socket.socket(fileno=link)
    for asked in frames(server):
        began = time.process_time()
        game, table, question = pickle.loads(asked)
        move = _answerer(game, table)(question)
        server.sendall(framed(pickle.dumps((move, time.process_time() - began))))
    return 0


_MOST_WORKERS = 4


class _Worker:
    """One process, started when it is first needed and again if it is lost."""

    def __init__(self, forks: Forks) -> None:
        self._forks = forks
        self._queue = asyncio.Lock()
        self._child: Child | None = None

    async def ask(self, question: bytes) -> tuple[Any, float]:
        """The move, and the seconds that it took."""
        async with self._queue:
            try:
                return await self._ask(question)
            except (ConnectionError, EOFError):
                return await self._ask(question)  # Once more. A fault of the bot's own comes again, and is raised.

    async def _ask(self, question: bytes) -> tuple[Any, float]:
        child = self._child = self._child or await self._forks.start(Program.BOTS)
        try:
            async with asyncio.timeout(limits.BOT_MOVE_SECONDS):
                child.writer.write(framed(question))
                move, seconds = pickle.loads(await next_frame(child.reader, limits.MIB))
        except BaseException:
            self._child = None
            child.send_signal(signal.SIGKILL)
            child.writer.close()
            await child.status()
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
