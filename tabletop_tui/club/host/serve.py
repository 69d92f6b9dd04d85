"""Runs the server until its host stops it."""

import asyncio
import gc
import os
import resource
import signal
import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from engine.game import Refusal
from engine.words import count
from tabletop_tui.session.shutdown import STOP_SIGNALS, Stopped
from tabletop_tui.storage.folders import read_file, shown
from tabletop_tui.storage.settings import Settings

from ..games import installed_games
from ..server.club import Club
from ..server.context import Context
from ..server.database import Database
from ..server.folders import club_database, club_folder, hold_reserve, only_server, release_reserve
from ..server.members import Members
from ..ssh import network, preferences
from ..ssh.bots import Bots
from ..ssh.forks import Forks
from ..ssh.server import Client, Server, host_key
from ..ssh.visits import Visits
from . import shell
from .backup import check_database_is_there
from .commands import SUMMARY, HostCommands
from .console import HostConsole, LocalScreen
from .roster import fingerprint_line

NOT_ALL_SAVED = "The host could not save everything, so the latest moves may be lost."


def last_served(database: Database) -> network.Where:
    options = database.options()
    return network.Where(*map(options.get, network.Where._fields))


def _components(names: list[str]) -> dict[str, Any]:
    """By game. Each file is for whichever game can read it."""
    found: dict[str, Any] = {}
    for path in (Path(os.path.expanduser(name)) for name in names):
        data, refusals = read_file(path, bytes), {}
        for key, plugin in installed_games().items():
            try:
                components = plugin.game.read_components(data)
            except Refusal as refusal:
                refusals[str(refusal)] = plugin.game.title
                continue
            if key in found:
                raise Refusal(f"--components names two files for {plugin.game.title}.")
            found[key] = components
            break
        else:
            whys = [why if len(refusals) == 1 else f"For {title}: {why}" for why, title in refusals.items()]
            raise Refusal(f"Cannot use {shown(path)}. {' '.join(whys)}")
    return found


def host_club(asked: network.Where, component_files: list[str], settings: Settings, troubles: list[str]) -> None:
    components = _components(component_files)
    with only_server(club_folder(), "The club is running already."), shell.listening() as shells:
        check_database_is_there()
        database = Database(club_database())
        # Where it listened is left out: a club is open to the network only when it is told so.
        listener = network.Listener(asked, last_served(database)._replace(listen=None), network.CLUB_PORT)
        Host(database, listener, components, settings, troubles, shells).serve()


@dataclass
class Host:
    """It opens and closes the club. A party is a club too, and overrides what it does otherwise."""

    database: Database
    listener: network.Listener
    components: dict[str, Any]
    """The host's own cards or tiles, by game."""
    settings: Settings
    """The host's own."""
    troubles: list[str]
    """Why anything could not be saved at the end is added to these."""
    shells: socket.socket | None

    async def open(self, club: Club) -> list[str]:
        """Returns what to announce."""
        tables = sum(table.is_listed for table in club.tables.values())
        return [
            f"The club is open at {self.listener.reached_at}, port {self.listener.where.port}, "
            f"with {count(len([*club.members]), 'member')} and {count(tables, 'table')}.",
            fingerprint_line(host_key().get_fingerprint()),
            "To invite someone: reptile-games club invite NAME",
        ]

    def farewell(self, club: Club, all_saved: bool) -> str:
        """For the guests."""
        games = "Your games are saved, and the" if all_saved else f"{NOT_ALL_SAVED} The"
        return f"The club has closed for now. {games} same command works when it opens again."

    def closed(self, club: Club) -> None:
        """Every game has been put away."""
        club.report("The club is closed.")

    def serve(self) -> None:
        with suppress(ValueError, OSError):  # Each guest takes five files, and the usual limit is 1,024 or less.
            most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192) if most > 0 else 8192, most))
        sys.setswitchinterval(0.001)  # A thread that loads a save would otherwise keep keys waiting 5 ms at a time.
        with self.listener.socket, closing(Forks()) as forks, closing(HostConsole()) as console, closing(self.database):
            ending = asyncio.run(self._run(forks, console))
        if ending:
            raise ending

    async def _run(self, forks: Forks, console: HostConsole) -> BaseException | None:
        """Returns what ended it, unless that was `quit`."""
        loop, database, key = asyncio.get_running_loop(), self.database, host_key()
        loop.set_default_executor(ThreadPoolExecutor(32, "disk"))
        # The default handler prints values, which could be cards.
        loop.set_exception_handler(
            lambda _, fault: console.report(f"A connection met a fault ({type(fault.get('exception')).__name__}).")
        )
        database.catch_up()
        members = Members(database.everyone(), database.options().get("spectators"))
        club = Club(Context(database, members, Bots(forks).choose, console.report, self.components))
        visits = Visits(club, forks)
        server = Server(visits, key)
        screen = LocalScreen(visits, console, self.settings)
        endings: asyncio.Queue[BaseException | None] = asyncio.Queue()
        _handle_signals(screen, endings.put_nowait)
        commands = HostCommands(server, screen, partial(endings.put_nowait, None))

        # The next start needs these, and so do the lines that a shell prints.
        served = {"reached_at": self.listener.reached_at, "fingerprint": key.get_fingerprint(), "opened": time.time()}
        await database.write(None, partial(database.set_options, **self.listener.where._asdict(), **served))
        announcement = await self.open(club)
        club.catch_up()
        club.notices.check_all()
        if database.path:
            hold_reserve(database.path.parent)
        listeners = [await loop.create_server(partial(Client, server), sock=self.listener.socket)]
        if self.shells:
            listeners.append(await shell.answer_shells(self.shells, commands.obey_shell))
        words = f"With -t, a command may end in {preferences.WORDS}."
        console.say(*announcement, "", self.listener.who_can_connect(), words, SUMMARY)
        console.listen(partial(commands.obey_terminal, console, loop))
        gc.freeze()  # What is loaded by now stays, and no collection need pause the keys to look through it.
        try:
            return await endings.get()
        finally:
            for listener in listeners:
                listener.close()
            all_saved = await self._save_everything(club)
            commands.unsaved.set_result([] if all_saved else self.troubles)
            await visits.close(self.farewell(club, all_saved))
            await server.close()
            await club.notices.close()
            await database.flush()
            self.closed(club)

    async def _save_everything(self, club: Club) -> bool:
        """Returns whether it could. A game that went to another file instead is among the troubles, but is saved."""
        if self.database.path:
            release_reserve(self.database.path.parent)
        autosaves = [table.running.autosave for table in club.tables.values() if table.running]
        self.troubles += await club.close()
        if not self.database.tables_are_safe:
            self.troubles.append(f"{self.database.trouble} The tables that were opened since then are lost.")
        return self.database.tables_are_safe and not any(autosave.trouble for autosave in autosaves)


def _handle_signals(screen: LocalScreen, stop: Callable[[BaseException], object]) -> None:
    loop = asyncio.get_running_loop()
    for number in STOP_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # Under nohup, a hangup stays ignored.
            loop.add_signal_handler(number, partial(stop, Stopped(number)))
    # While the host plays in this terminal, Ctrl+C and a new size are meant for that screen.
    loop.add_signal_handler(signal.SIGINT, lambda: screen.pass_on(signal.SIGINT) or stop(Stopped(signal.SIGINT)))
    loop.add_signal_handler(signal.SIGWINCH, screen.pass_on, signal.SIGWINCH)
