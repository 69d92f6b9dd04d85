"""Runs the server until its host stops it."""

import asyncio
import gc
import resource
import signal
import socket
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from typing import Any

from tabletop_tui.session.shutdown import STOP_SIGNALS, Stopped
from tabletop_tui.storage.settings import Settings

from ..server.club import Club
from ..server.context import Context
from ..server.database import Database
from ..server.folders import Reserve, club_database, club_folder, only_server
from ..server.members import Members
from ..server.notices import Notices
from ..ssh import network, preferences
from ..ssh.bots import Bots
from ..ssh.forks import Forks
from ..ssh.server import Server
from ..ssh.visits import Visits
from . import shell
from .backup import check_database_is_there
from .commands import SUMMARY, HostCommands
from .console import HostConsole, LocalScreen
from .host import Host, last_served


def host_club(asked: network.Where, components: dict[str, Any], settings: Settings, troubles: list[str]) -> None:
    with only_server(club_folder(), "The club is running already."), shell.listening() as shells:
        check_database_is_there()
        database = Database(club_database())
        # Where it listened is left out: a club is open to the network only when it is told so.
        before = last_served(database)._replace(listen=None)
        where, listener = network.open_listener(asked, before, network.CLUB_PORT)
        host = Host(database, listener, asked, where)
        host.components = components
        serve(host, settings, troubles, shells)


def serve(host: Host, settings: Settings, troubles: list[str], shells: socket.socket | None = None) -> None:
    """`settings` are the host's own. Why anything could not be saved at the end is added to `troubles`."""
    with suppress(ValueError, OSError):  # Each guest takes four files, and the usual limit is 1,024 or less.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192) if most > 0 else 8192, most))
    sys.setswitchinterval(0.001)  # A thread that loads a save would otherwise keep keys waiting 5 ms at a time.
    with host.listener, closing(Forks()) as forks, closing(HostConsole()) as console, closing(host.database):
        ending = asyncio.run(_run(host, forks, console, shells, settings, troubles))
    if ending:
        raise ending


async def _run(
    host: Host, forks: Forks, console: HostConsole, shells: socket.socket | None, settings: Settings,
    troubles: list[str],
) -> BaseException | None:  # fmt: skip
    """Returns what ended it, unless that was `quit`."""
    loop, database = asyncio.get_running_loop(), host.database
    loop.set_default_executor(ThreadPoolExecutor(32, "disk"))
    # The default handler prints values, which could be cards.
    loop.set_exception_handler(
        lambda _, context: console.report(f"A connection met a fault ({type(context.get('exception')).__name__}).")
    )
    database.catch_up()
    members = Members(database.everyone(), database.options().get("spectators"))
    context = Context(
        database, members, Bots(forks).choose, console.report, host.new_path, bool(members.spectator), host.components
    )
    club = Club(context, host.title)
    notices = Notices(club)
    club.on_table_change = notices.check
    visits = Visits(club, forks, notices)
    server = Server(visits, host.key)
    screen = LocalScreen(visits, console, settings)
    endings: asyncio.Queue[BaseException | None] = asyncio.Queue()
    _handle_signals(screen, endings.put_nowait)
    commands = HostCommands(server, notices, screen, partial(endings.put_nowait, None))

    await host.remember_where()
    announcement = await host.open(club)
    club.catch_up()
    notices.check_all()
    reserve = Reserve(database.path and database.path.parent)
    listeners = [await server.open(host.listener)]
    if shells:
        listeners.append(await shell.answer_shells(shells, commands.obey_shell))
    console.say(
        *announcement,
        "",
        network.reach(host.bound, host.port, host.asked),
        f"With -t, a command may end in {preferences.WORDS}.",
        SUMMARY,
    )
    console.listen(partial(commands.obey_terminal, console, loop))
    gc.freeze()  # What is loaded by now stays, and no collection need pause the keys to look through it.
    try:
        return await endings.get()
    finally:
        for listener in listeners:
            listener.close()
        reserve.release()
        all_saved = await _save_everything(club, troubles)
        commands.unsaved.set_result([] if all_saved else troubles)
        await visits.close(host.farewell(club, all_saved))
        await server.close()
        await notices.close()
        await database.flush()
        host.closed(club)


async def _save_everything(club: Club, troubles: list[str]) -> bool:
    """Returns whether it could. A game that went to another file instead is among the troubles, but is saved."""
    autosaves = [table.running.autosave for table in club.tables.values() if table.running]
    troubles += await club.close()
    await club.database.flush()
    if not club.database.tables_are_safe:
        troubles.append(f"{club.database.trouble} The tables that were opened since then are lost.")
    return club.database.tables_are_safe and not any(autosave.trouble for autosave in autosaves)


def _handle_signals(screen: LocalScreen, stop: Callable[[BaseException], object]) -> None:
    loop = asyncio.get_running_loop()
    for number in STOP_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # Under nohup, a hangup stays ignored.
            loop.add_signal_handler(number, partial(stop, Stopped(number)))
    # While the host plays in this terminal, Ctrl+C and a new size are meant for that screen.
    loop.add_signal_handler(signal.SIGINT, lambda: screen.pass_on(signal.SIGINT) or stop(Stopped(signal.SIGINT)))
    loop.add_signal_handler(signal.SIGWINCH, screen.pass_on, signal.SIGWINCH)
