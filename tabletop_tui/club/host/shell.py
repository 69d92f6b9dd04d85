"""`reptile-games club COMMAND`, and the socket by which it reaches the club while that runs."""

import asyncio
import os
import socket
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress

import msgspec

from engine.game import Refusal
from tabletop_tui.storage.folders import shown, trying_to

from .. import limits
from ..messages import Answer, as_answer, frames, next_frame, packed
from ..server import schema
from ..server.database import Database, stored_version
from ..server.folders import club_database, club_folder, is_served, only_server
from . import SHELL_COMMANDS, backup, checked_command, help_lines, roster

_SOCKET = "commands"
RELOAD = "reload"
"""Tells the server that the members have changed in the database."""
_ANSWER_SECONDS = 30.0


@contextmanager
def _address() -> Iterator[str]:
    """A socket's address holds about 100 bytes. On Linux a deep folder is reached through its descriptor."""
    folder = os.open(club_folder(), os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{folder}/{_SOCKET}" if sys.platform == "linux" else os.fspath(club_folder() / _SOCKET)
    finally:
        os.close(folder)


# The server's end


@contextmanager
def listening() -> Iterator[socket.socket]:
    """The caller holds the club's lock, so a socket that is there already was left by a kill."""
    path = club_folder() / _SOCKET
    with socket.socket(socket.AF_UNIX) as listener:
        with trying_to("make the socket", path):
            path.unlink(missing_ok=True)
            with _address() as address:
                listener.bind(address)
            path.chmod(0o600)
            listener.listen()
        try:
            yield listener
        finally:
            with suppress(OSError):
                path.unlink()


async def answer_shells(listener: socket.socket, obey: Callable[[list[str]], Awaitable[object]]) -> asyncio.Server:
    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(EOFError, OSError, msgspec.DecodeError):
            words = msgspec.msgpack.decode(await next_frame(reader, 64 * limits.KIB), type=list[str])
            writer.write(packed(await as_answer(obey(words))))
            await writer.drain()

    return await asyncio.start_unix_server(answer, sock=listener)


# The shell's end


def _ask_club(*words: str) -> list[str] | None:
    """Its answer, or None if it is not running. One that is starting or closing is waited for."""
    deadline = time.monotonic() + _ANSWER_SECONDS
    while is_served(club_folder()):
        with socket.socket(socket.AF_UNIX) as link, suppress(OSError), _address() as address:
            link.settimeout(_ANSWER_SECONDS)
            link.connect(address)
            link.sendall(packed([word.encode(errors="replace").decode() for word in words]))
            for frame in frames(link):
                return list(msgspec.msgpack.decode(frame, type=Answer).decoded(list[str]))
        if time.monotonic() > deadline:
            raise Refusal("The club is running, but does not answer. A change of members counts once it does.")
        time.sleep(0.05)
    return None


def _quit(troubles: list[str]) -> list[str]:
    """It returns once the club has closed, so that a script can go on to restore it or start it again."""
    troubles += _ask_running_club("quit")
    with only_server(club_folder(), "The club was told to quit, and is still closing.", _ANSWER_SECONDS):
        return ["The club is closed."]


def _ask_running_club(*words: str) -> list[str]:
    if (lines := _ask_club(*words)) is None:
        raise Refusal(f"No club is running in {shown(club_folder())}.")
    return lines


def _in_database(command: str, words: list[str]) -> list[str]:
    backup.check_database_is_there()
    # Only an invitation founds a club. Another command in the wrong data folder must leave nothing there.
    path = club_database() if command == "invite" or club_database().exists() else None
    with closing(Database(path)) as database:
        return roster.obey(database, command, words)


def run_command(words: Sequence[str], troubles: list[str]) -> Iterator[str]:
    """Yields the lines to print. What the server could not save as it quit is added to `troubles`."""
    command, rest = checked_command(words, SHELL_COMMANDS, "reptile-games club "), " ".join(words[1:])
    arguments = [word for word in rest.split(" ") if word]
    if command not in ("help", "backup", "restore"):
        _check_release()
    match command:
        case "help":
            yield from help_lines(SHELL_COMMANDS)
        case "backup":
            yield from backup.back_up(rest)
        case "restore":
            yield from backup.restore(rest)
        case "quit":
            yield from _quit(troubles)
        case "bot" | "back":
            yield from _ask_running_club(command, *arguments)
        case "who":
            yield from _ask_club(command) or [f"Nobody is here: no club is running in {shown(club_folder())}."]
        case "members":
            yield from _ask_club(command) or _in_database(command, arguments)
        case _:
            lines = _in_database(command, arguments)
            try:
                _ask_club(RELOAD)
            finally:
                yield from lines


def _check_release() -> None:
    if is_served(club_folder()) and 0 < stored_version(club_database()) < schema.VERSION:
        raise Refusal("An earlier release is running the club, and could not read the change. Restart the club first.")
