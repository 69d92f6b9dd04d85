"""Runs the server until its host stops it. The club and a party differ only in how they open and close."""

import asyncio
import gc
import resource
import signal
import socket
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from engine.game import AnyGame
from tabletop_tui.session.shutdown import STOP_SIGNALS, Stopped
from tabletop_tui.storage.settings import Settings

from . import preferences, roster
from .club import Club
from .commands import HostCommands
from .console import HostConsole
from .context import Context
from .database import Database
from .local_screen import LocalScreen
from .members import Members
from .processes.bots import Bots
from .processes.forks import Forks
from .ssh import network
from .ssh.host_key import host_key
from .ssh.server import Server
from .visits import Visits


class Host(ABC):
    title: str
    spectators: str | None = None
    """A party's invitation to watch."""

    def __init__(self, database: Database, listener: socket.socket, asked: network.Where, where: network.Where) -> None:
        self.database, self.asked, self.where = database, asked, where
        self.bound, self.port = listener.getsockname()[:2]
        self.address = where.address or network.reachable(self.bound)
        self._listener = listener
        self._key = host_key()

    @abstractmethod
    def new_path(self, game: AnyGame) -> Path:
        """For the save of a new table."""

    @abstractmethod
    async def open(self, club: Club) -> list[str]:
        """Returns what to announce."""

    @abstractmethod
    def farewell(self, club: Club) -> str:
        """For the guests."""

    def after_change(self, club: Club) -> None:  # noqa: B027
        """The members have changed."""

    def closed(self, club: Club) -> None:  # noqa: B027
        """Every game has been put away."""

    def invitations(self, club: Club) -> list[str]:
        invited = [(member.name, member.invitation) for member in club.members]
        invited += [("Spectators", self.spectators)] if self.spectators else []
        return [*(roster.command(*each, self.port, self.address) for each in invited), self.fingerprint]

    @property
    def fingerprint(self) -> str:
        return f"Host key fingerprint (ED25519): {self._key.get_fingerprint()}"

    def serve(self, settings: Settings, troubles: list[str]) -> None:
        """`settings` are the host's own. Why any game could not be saved at the end is added to `troubles`."""
        with suppress(ValueError, OSError):  # Each guest takes four files, and the usual limit is 1,024 or less.
            most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192) if most > 0 else 8192, most))
        sys.setswitchinterval(0.001)  # A thread that loads a save would otherwise keep keys waiting 5 ms at a time.
        with self._listener, closing(Forks()) as forks, closing(HostConsole()) as console, closing(self.database):
            ending = asyncio.run(self._run(forks, console, settings, troubles))
        if ending:
            raise ending

    async def _run(
        self, forks: Forks, console: HostConsole, settings: Settings, troubles: list[str]
    ) -> BaseException | None:
        """Returns what ended it, unless that was `quit`."""
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(32, "disk"))
        # The default handler prints values, which could be cards.
        loop.set_exception_handler(
            lambda _, context: console.say(f"A connection met a fault ({type(context.get('exception')).__name__}).")
        )
        endings: asyncio.Queue[BaseException | None] = asyncio.Queue()
        changed = asyncio.Event()
        loop.add_signal_handler(roster.MEMBERS_CHANGED, changed.set)

        members = Members(self.database.members(), self.spectators)
        context = Context(self.database, members, Bots(forks), console.say, self.new_path, bool(self.spectators))
        club = Club(context, self.title)
        visits = Visits(club, forks)
        server = Server(visits, self._key)
        screen = LocalScreen(visits, console, settings)

        async def reload_members() -> None:
            for member in await club.reload_members():
                server.expel(member)
            self.after_change(club)

        async def follow_members() -> None:
            while await changed.wait():
                changed.clear()
                await reload_members()

        _handle_signals(screen, endings.put_nowait)
        commands = HostCommands(
            club, screen, partial(self.invitations, club), reload_members, partial(endings.put_nowait, None)
        )
        announcement = await self.open(club)
        club.catch_up()
        listening = await server.open(self._listener)
        console.say(
            *announcement,
            "",
            network.reach(self.bound, self.port, self.asked),
            f"With -t, a command may end in {preferences.WORDS}.",
            commands.SUMMARY,
        )
        console.listen(partial(commands.obey_from_thread, loop))
        following = asyncio.create_task(follow_members())
        gc.freeze()  # What is loaded by now stays, and no collection need pause the keys to look through it.
        try:
            return await endings.get()
        finally:
            following.cancel()
            listening.close()
            troubles += await club.close()
            await visits.close(self.farewell(club))
            await server.close()
            self.closed(club)


def _handle_signals(screen: LocalScreen, stop: Callable[[BaseException], object]) -> None:
    loop = asyncio.get_running_loop()
    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, partial(stop, Stopped(number)))
    # While the host plays in this terminal, Ctrl+C and a new size are meant for that screen.
    loop.add_signal_handler(signal.SIGINT, lambda: screen.pass_on(signal.SIGINT) or stop(Stopped(signal.SIGINT)))
    loop.add_signal_handler(signal.SIGWINCH, screen.pass_on, signal.SIGWINCH)
