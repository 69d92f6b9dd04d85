"""One ssh session, from its request for a screen to the end of that screen's process."""

from collections.abc import Callable

import asyncssh
from asyncssh import SSHServerChannel, SSHServerSession

from engine.game import Refusal
from tabletop_tui.storage.folders import cause

from .. import limits
from ..server import news
from ..server.members import Member
from ..server.visitor import Visitor
from . import preferences
from .terminal import Relay
from .visits import RESTORE_TERMINAL, WENT_SILENT, Visits


class Session(SSHServerSession[bytes]):
    _channel: SSHServerChannel[bytes]
    _relay: Relay

    def __init__(
        self,
        visits: Visits,
        member: Member,
        set_deadline: Callable[[float | None], object],
        cut: Callable[[str], object],
    ) -> None:
        """The deadline is how much longer the connection may last. `cut` drops it, and the host is told why."""
        self.visitor = Visitor(member)
        self._visits, self._set_deadline, self._cut = visits, set_deadline, cut

    # What the client asks for. Subsystems such as sftp are refused by the base class.

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._relay = Relay(chan)
        self.visitor.origin = chan.get_extra_info("peername")[0]
        chan.set_write_buffer_limits(high=limits.UNSENT_OUTPUT)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # It is read as preferences, and never run.

    def session_started(self) -> None:
        if preferences.asks_for_status(self._channel.get_command() or ""):
            self._print_status()
        else:
            self._set_deadline(None)
            self._visits.start(self.visitor, self._visit())

    def _print_status(self) -> None:
        """It starts no screen, so the member's other connection goes on, and the news is told again on arrival."""
        lines = news.status(self._visits.club.tables.values(), self.visitor.member.id)
        self._channel.write(self._encoded("\n".join(lines)))
        self._channel.exit(0)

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
        if isinstance(exc, asyncssh.ConnectionLost) and "keepalive" in exc.reason:
            self.visitor.reason = WENT_SILENT
        self.visitor.dismiss("")
        self._set_deadline(limits.GRACE_SECONDS)

    # The visit

    def _encoded(self, text: str) -> bytes:
        return f"{text}\n".replace("\n", "\r\n" if self._relay.on_terminal else "\n").encode()

    def _tell(self, text: str) -> None:
        if text and not self._channel.is_closing():
            self._channel.write_stderr(self._encoded(text))

    async def _visit(self) -> None:
        channel, visitor, status = self._channel, self.visitor, 1
        sent = {name.decode(): text.decode("latin-1") for name, text in channel.get_environment_bytes().items()}
        try:
            preferred = preferences.read(channel.get_command() or "", channel.get_terminal_type(), sent)
            self._tell(preferred.advice)
            status = await self._run_screen(preferred)
        except Refusal as refusal:
            status, visitor.farewell = 2, str(refusal)
        except OSError as error:
            self._visits.club.report(f"Cannot start a screen for {visitor.member.name}: {cause(error)}.")
            visitor.farewell = "The host's machine cannot start another screen now."
        finally:
            if visitor.farewell:
                # In plain mode a prompt is waiting on the last line.
                self._tell(f"\n{visitor.farewell}" if visitor.arrived else visitor.farewell)
            channel.exit(status)
            self._set_deadline(limits.LOGIN_SECONDS)  # For a slow reader to take the rest.

    async def _run_screen(self, preferred: preferences.Preferences) -> int:
        ends = await self._relay.connect()
        try:
            status = await self._visits.run_screen(self.visitor, preferred, ends, self._relay.open)
        finally:
            await self._relay.close()
        if self.visitor.left_full_screen_on and not self._channel.is_closing():
            self._channel.write(RESTORE_TERMINAL)
        return status
