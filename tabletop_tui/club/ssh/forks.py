"""The server's handle on the fork server and on each of its children."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import suppress
from enum import IntEnum
from io import FileIO

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Program(IntEnum):
    SCREEN = 0
    BOTS = 1


FORK_SERVER = [sys.executable, "-P", "-m", f"{__package__}.fork_server"]


def _environment() -> dict[str, str]:
    """Of the host's own, only what Python needs to find itself and us."""
    return {
        **{name: os.environ[name] for name in ("PYTHONHOME", "LD_LIBRARY_PATH") if name in os.environ},
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PYTHONWARNINGS": "ignore",
        "PYTHONUTF8": "1",
        # No folder can be found or made under it: no settings, no saves and no crash log.
        "HOME": os.devnull,
    }


class Child:
    """It reports on a pipe of its own: first its process id, in a line, and as it ends its status, in a byte."""

    def __init__(self, pid: int | None, reports: asyncio.StreamReader, link: Streams) -> None:
        self.reader, self.writer = link
        self._pid, self._ended = pid, asyncio.create_task(reports.read())

    def send_signal(self, number: int) -> None:
        if self._pid and not self._ended.done():
            with suppress(ProcessLookupError):
                os.kill(self._pid, number)

    async def status(self) -> int | None:
        """Once it has ended. It is None if the process was killed, or never started."""
        last_words = await self._ended
        return last_words[0] if last_words else None


class Forks:
    def __init__(self) -> None:
        """The fork server begins to load at once, beside the rest of the launch."""
        self._launch()

    def _launch(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            # It ends when the socket closes, so it never outlives the server. In its own session it is spared Ctrl+C.
            self._process = subprocess.Popen(
                [*FORK_SERVER, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=_environment(),
                cwd="/",
                start_new_session=True,
            )

    async def start(self, program: Program, *files: FileIO) -> Child:
        """The program is given a socket to the server, and then the files."""
        if self._process.poll() is not None:
            self.close()
            self._launch()
        (ours, theirs), (link, their_link) = os.pipe(), socket.socketpair()
        reports, loop = asyncio.StreamReader(), asyncio.get_running_loop()
        with their_link:  # On macOS a socket can arrive dead if it is closed before the child has it.
            with FileIO(theirs, "w"):
                await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reports), FileIO(ours))
                descriptors = [theirs, their_link.fileno(), *(file.fileno() for file in files)]
                socket.send_fds(self._control, [bytes([program])], descriptors)
            pid = await reports.readline()
        return Child(int(pid) if pid else None, reports, await asyncio.open_unix_connection(sock=link))

    def close(self) -> None:
        self._control.close()
        self._process.kill()
        self._process.wait()
