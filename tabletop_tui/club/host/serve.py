"""Runs the server until its host stops it."""

import asyncio
import gc
import os
import resource
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

from engine.game import Refusal
from tabletop_tui.session.shutdown import STOP_SIGNALS, Stopped
from tabletop_tui.storage.settings import Settings

from ..server import members
from ..server.club import Club
from ..server.context import Context
from ..server.database import Database
from ..server.folders import club_database, club_folder, only_server
from ..server.members import Members
from ..ssh import network, preferences
from ..ssh.bots import Bots
from ..ssh.forks import Forks
from ..ssh.server import Server
from ..ssh.visits import Visits
from .commands import HostCommands
from .console import HostConsole, LocalScreen
from .host import Host, last_served


def host_club(asked: network.Where, settings: Settings, troubles: list[str]) -> None:
    with only_server(club_folder(), "The club is running already."):
        database = Database(club_database())
        database.set_options(process=os.getpid())
        # Where it listened is left out: a club is open to the network only when it is told so.
        before = last_served(database)._replace(listen=None)
        where, listener = network.open_listener(asked, before, network.CLUB_PORT)
        serve(Host(database, listener, asked, where), settings, troubles)


def serve(host: Host, settings: Settings, troubles: list[str]) -> None:
    """`settings` are the host's own. Why any game could not be saved at the end is added to `troubles`."""
    with suppress(ValueError, OSError):  # Each guest takes four files, and the usual limit is 1,024 or less.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192) if most > 0 else 8192, most))
    sys.setswitchinterval(0.001)  # A thread that loads a save would otherwise keep keys waiting 5 ms at a time.
    with host.listener, closing(Forks()) as forks, closing(HostConsole()) as console, closing(host.database):
        ending = asyncio.run(_run(host, forks, console, settings, troubles))
    if ending:
        raise ending


async def _run(
    host: Host, forks: Forks, console: HostConsole, settings: Settings, troubles: list[str]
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
    loop.add_signal_handler(members.MEMBERS_CHANGED, changed.set)

    roster = Members(host.database.everyone(), host.spectators)
    context = Context(
        host.database, roster, Bots(forks).choose, console.say, host.new_path, bool(host.spectators), host.components
    )
    club = Club(context, host.title)
    visits = Visits(club, forks)
    server = Server(visits, host.key)
    screen = LocalScreen(visits, console, settings)

    async def reload_members() -> None:
        for member in await club.reload_members():
            server.expel(member)
        club.settle_votes()

    async def follow_members() -> None:
        while await changed.wait():
            changed.clear()
            try:
                await reload_members()
            except Refusal as refusal:
                console.say(f"{refusal} Until that is mended, the members stay as they were.")

    _handle_signals(screen, endings.put_nowait)
    commands = HostCommands(host, club, screen, reload_members, partial(endings.put_nowait, None))
    announcement = await host.open(club)
    await host.remember_where()
    club.catch_up()
    listening = await server.open(host.listener)
    console.say(
        *announcement,
        "",
        network.reach(host.bound, host.port, host.asked),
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
        await visits.close(host.farewell(club))
        await server.close()
        host.closed(club)


def _handle_signals(screen: LocalScreen, stop: Callable[[BaseException], object]) -> None:
    loop = asyncio.get_running_loop()
    for number in STOP_SIGNALS:
        loop.add_signal_handler(number, partial(stop, Stopped(number)))
    # While the host plays in this terminal, Ctrl+C and a new size are meant for that screen.
    loop.add_signal_handler(signal.SIGINT, lambda: screen.pass_on(signal.SIGINT) or stop(Stopped(signal.SIGINT)))
    loop.add_signal_handler(signal.SIGWINCH, screen.pass_on, signal.SIGWINCH)
