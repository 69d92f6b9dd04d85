"""One ssh session, from its request for a screen to the end of that screen's process."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import asyncssh
from asyncssh import SSHServerChannel, SSHServerSession

from engine.game import Refusal
from tabletop_tui.storage.folders import cause

from . import child, limits, wishes
from .invitations import Place
from .link import Link
from .relay import Relay
from .room import Room

# What a full screen switches off as it ends, for one that was killed before it could.
_MODES = (1000, 1003, 1004, 1006, 1015, 1016, 2004, 2026, 2048, 1049)
_RESTORE = b"".join(b"\x1b[?%dl" % mode for mode in _MODES) + b"\x1b[?7h\x1b[?25h\x1b[0m"
_ECHOED = "Your own terminal shows what you type. To hide your picks, begin with ssh -t and end with plain."


class Guest(SSHServerSession[bytes]):
    _channel: SSHServerChannel[bytes]
    _relay: Relay

    def __init__(
        self, room: Room, place: Place, allow: Callable[[float | None], object], cut: Callable[[str], object]
    ) -> None:
        """`allow` sets how much longer the connection may last. `cut` drops it, for a reason that the host is told."""
        self.place = place
        self.peer = ""
        self.reason = ""
        """Why the guest was dropped, for the host."""
        self._room, self._allow, self._cut = room, allow, cut
        self._link: Link | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._farewell: str | None = None
        self._seated = False

    # What the client asks for. Subsystems such as sftp are refused by the base class.

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._relay = Relay(chan)
        self.peer = chan.get_extra_info("peername")[0]
        chan.set_write_buffer_limits(high=limits.UNSENT_OUTPUT)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # It is read as wishes, and never run.

    def session_started(self) -> None:
        self._allow(None)
        self._room.attend(self, self._visit())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._relay.type(data)

    def eof_received(self) -> bool:
        self._relay.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._relay.resize()

    def pause_writing(self) -> None:
        self._cut("too much output was waiting")

    def connection_lost(self, exc: Exception | None) -> None:
        self.dismiss("")
        self._allow(limits.GRACE_SECONDS)

    # The visit

    def dismiss(self, farewell: str) -> None:
        """Ends the screen. From this moment it cannot act."""
        if self._farewell is None:
            self._farewell = farewell
            self._stop()

    def _stop(self) -> None:
        if self._link:
            self._link.cut()  # The screen sees that, puts its terminal in order and ends.
        if self._process and self._process.returncode is None:
            asyncio.get_running_loop().call_later(limits.GRACE_SECONDS if self._seated else 0, self._kill)

    def _kill(self) -> None:
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.kill()

    def _tell(self, text: str) -> None:
        if text and not self._channel.is_closing():
            self._channel.write_stderr(f"{text}\n".replace("\n", "\r\n" if self._pty() else "\n").encode())

    def _pty(self) -> child.Pty | None:
        if self._channel.get_terminal_type() is None:
            return None
        columns, rows, *_ = self._channel.get_terminal_size()
        return child.Pty(columns, rows, self._channel.get_terminal_mode(asyncssh.PTY_VERASE))

    async def _visit(self) -> None:
        channel, status = self._channel, 1
        sent = {name.decode(): text.decode("latin-1") for name, text in channel.get_environment_bytes().items()}
        try:
            wished = wishes.read(channel.get_command() or "", channel.get_terminal_type(), sent)
            self._tell(wished.advice)
            if self.place and not self._pty() and self._room.secret_moves:
                self._tell(_ECHOED)
            status = await self._play(wished)
        except Refusal as refusal:
            status, self._farewell = 2, str(refusal)
        except OSError as error:
            self._room.say(f"Cannot start a screen for {self._room.name(self.place)}: {cause(error)}.")
            self._farewell = "The host's machine cannot start another screen now."
        finally:
            # In plain mode a prompt is waiting on the last line.
            self._tell("\n" * self._seated + self._farewell if self._farewell else "")
            channel.exit(status)
            self._allow(limits.LOGIN_SECONDS)  # For a slow reader to take the rest.

    async def _play(self, wished: wishes.Wishes) -> int:
        try:
            # One launch at a time for each invitation, so that no crowd of them takes the processor.
            async with self._room.turnstiles[self.place]:
                if self._farewell is not None:
                    return 1
                link = await self._launch(wished)
                if self._farewell is None and await link.receive() and self._farewell is None:
                    await link.sit(self.place)
                    self._seated = True
                    self._room.seat(self)
                    self._relay.open()
            if self._seated:
                await link.serve()
        finally:
            status = await self._clear_up()
        if status < 0 and self._seated and not wished.settings.plain and not self._channel.is_closing():
            self._channel.write(_RESTORE)
        if self._farewell is None and (status < 0 or link.fault or not self._seated):
            self._farewell = "This screen was stopped by a fault of ours. The game is safe: connect again."
        return status if self._farewell is None else 1

    async def _launch(self, wished: wishes.Wishes) -> Link:
        started = await child.start(self._room.plugin.package, wished, self._pty(), spectator=not self.place)
        self._process = started.process
        await self._relay.connect(started)
        self._link = Link(self._room.table, *await asyncio.open_unix_connection(sock=started.link))
        return self._link

    async def _clear_up(self) -> int:
        """Returns the screen's exit status."""
        self._stop()
        if not self._process or not self._link:
            return 1
        await self._link.close()
        self._room.unseat(self, self._link.fault)
        status = await self._process.wait()
        await self._relay.close()
        return status
