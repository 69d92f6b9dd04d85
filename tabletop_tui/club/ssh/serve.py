"""Opens a table, announces it, and keeps it until the host stops."""

import asyncio
import gc
import shlex
import signal
import socket
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import asyncssh
from msgspec.structs import replace

from engine.game import Refusal
from engine.players import Player
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.shutdown import STOP_SIGNALS, Stopped
from tabletop_tui.session.table import Table
from tabletop_tui.storage.folders import shown

from . import invitations, network, wishes
from .console import HostConsole
from .desk import COMMANDS, Desk
from .door import Door
from .invitations import Invitations
from .room import Room
from .thinker import Thinker


class Where(NamedTuple):
    listen: str | None
    port: int | None
    address: str | None


def _listen(invited: Invitations, asked: Where) -> tuple[Invitations, socket.socket]:
    """Where the host asks, or else where this table was before."""
    if not invited.seats:
        raise Refusal("Hosting needs a human player. To watch bots, leave out host.")
    listen, address = invited.listen or network.LOOPBACK, invited.address
    if asked.listen is not None:
        listen = network.checked("--listen", asked.listen)
    if asked.address is not None:
        address = network.checked("--address", asked.address)
    listener = network.bind(listen, (invited.port or network.PORT) if asked.port is None else asked.port)
    return replace(invited, listen=listen, port=listener.getsockname()[1], address=address), listener


def _open_table(
    launcher: Launcher, players: Sequence[Player], resume: Path | None, asked: Where
) -> tuple[Invitations, socket.socket]:
    if players:
        # Before the game is dealt, so that a port in use leaves no save behind.
        opened = _listen(Invitations.new(tuple(seat for seat, player in enumerate(players) if not player.bot)), asked)
        launcher.new_game(players).leave()
        return opened
    save = resume or invitations.latest_hosted(launcher.game)
    launcher.resume(save).leave()
    assert launcher.table
    humans, before = launcher.table.humans, invitations.stored(launcher.table.match, save)
    return _listen(before if before and tuple(before.seats) == humans else Invitations.new(humans), asked)


def _commands(table: Table, invited: Invitations, bound: str, key: asyncssh.SSHKey) -> list[str]:
    names, address = table.match.setup.names, invited.address or network.reachable(bound)
    return [
        *(
            f"{names[place[0]] if place else 'Spectators'}: ssh -p {invited.port} {code}@{address}"
            for place, code in invited.codes.items()
        ),
        f"Host key fingerprint (ED25519): {key.get_fingerprint()}",
    ]


def reach(invited: Invitations, bound: str, asked: Where) -> str:
    """Who can connect, and how to change that."""
    where = f"Listening on {bound}, port {invited.port}"
    if network.is_private(bound):
        return f"{where}: this machine alone. To let others in, host with --listen 0.0.0.0."
    again = "" if asked.listen else ", as when this game was last hosted"
    return (
        f"{where}: OPEN TO THE NETWORK{again}. To close it, host with --listen {network.LOOPBACK}. "
        "If friends know this machine by another address, name it with --address."
    )


async def _keep(
    plugin: Plugin,
    table: Table,
    invited: Invitations,
    listener: socket.socket,
    key: asyncssh.SSHKey,
    asked: Where,
    console: HostConsole,
) -> BaseException | None:
    """Returns what ended it, unless that was `quit`."""
    loop = asyncio.get_running_loop()
    endings: asyncio.Queue[BaseException | None] = asyncio.Queue()

    def stop(cause: BaseException | None) -> None:
        with suppress(RuntimeError):  # It has stopped already.
            loop.call_soon_threadsafe(endings.put_nowait, cause)

    for number in (*STOP_SIGNALS, signal.SIGINT):
        loop.add_signal_handler(number, partial(stop, Stopped(number)))
    # The default handler prints values, which could be cards.
    loop.set_exception_handler(
        lambda _, context: console.say(f"A connection met a fault ({type(context.get('exception')).__name__}).")
    )

    bound = listener.getsockname()[0]
    commands = _commands(table, invited, bound, key)
    desk = Desk(table, invited, commands, console, stop)
    room = Room(plugin, table, console.say)
    door = Door(room, invited, key)
    server = await door.open(listener)
    console.say(
        f"{plugin.game.title}. Send each player their own line. To play yourself, run yours in another terminal.",
        "",
        *commands,
        "",
        reach(invited, bound, asked),
        f"With -t, a command may end in {wishes.WORDS}.",
        COMMANDS,
    )
    console.listen(desk.obey)
    gc.freeze()  # What is loaded by now stays, and no collection need pause the keys to look through it.
    try:
        return await endings.get()
    finally:
        server.close()
        await room.close()
        await door.close()


def serve(plugin: Plugin, launcher: Launcher, players: Sequence[Player], resume: Path | None, asked: Where) -> None:
    key = invitations.host_key()
    launcher.game = replace(plugin.game, bot=Thinker(plugin).bot)
    invited, listener = _open_table(launcher, players, resume, asked)
    table = launcher.table
    assert table
    with listener, closing(HostConsole()) as console:
        ending = asyncio.run(_keep(plugin, table, invited, listener, key, asked, console))
        if table.autosave and table.match.deciders:
            save = shlex.quote(shown(table.autosave.path))
            console.say(f"The table is closed. To open it again: {plugin.command} host --resume {save}")
    if ending:
        raise ending
