"""One ssh session: its requests, and the pseudo-terminal or pair of pipes that joins it to a guest's screen."""

import asyncio
import os
import termios
from collections.abc import Callable
from contextlib import ExitStack
from io import FileIO

import asyncssh
from asyncssh import PTY_VERASE, SSHServerChannel, SSHServerSession

from engine.game import Refusal
from tabletop_tui.storage.folders import cause

from .. import limits
from ..server import notices
from ..server.members import Member
from ..server.visitor import Visitor
from . import preferences
from .visits import RESTORE_TERMINAL, WENT_SILENT, Visits

_IUTF8 = 0x4000  # On Linux and macOS. Python names it from 3.13 on.
_END_OF_INPUT = b"\x04"


def _resize(terminal: int, channel: SSHServerChannel[bytes]) -> None:
    columns, rows, *_ = channel.get_terminal_size()
    termios.tcsetwinsize(terminal, (min(rows or 24, limits.ROWS), min(columns or 80, limits.COLUMNS)))


def _prepare(terminal: int, channel: SSHServerChannel[bytes]) -> None:
    _resize(terminal, channel)
    modes = termios.tcgetattr(terminal)
    modes[0] |= _IUTF8
    # There is no shell to come back to from Ctrl+Z.
    modes[6][termios.VSUSP] = os.fpathconf(terminal, "PC_VDISABLE")
    if (backspace := channel.get_terminal_mode(PTY_VERASE)) in (0x08, 0x7F):
        modes[6][termios.VERASE] = backspace
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


class _ScreenOutput(asyncio.Protocol):
    def __init__(self, channel: SSHServerChannel[bytes], ended: asyncio.Event) -> None:
        self._channel, self._ended = channel, ended

    def data_received(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended.set()


class Relay(asyncio.BaseProtocol):
    """While keys may not pass, the channel is not read, and ssh's own flow control holds the client back."""

    _keys: asyncio.WriteTransport

    def __init__(self, channel: SSHServerChannel[bytes]) -> None:
        self._channel = channel
        self._loop = asyncio.get_running_loop()
        self._typing = limits.Allowance(limits.TYPING)
        self._held_by: set[str] = set()
        self._early = b""
        self._open = self._input_ended = False
        self._output_ended = asyncio.Event()

    @property
    def on_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    async def connect(self) -> tuple[FileIO, FileIO]:
        """Returns the screen's input and output."""
        with ExitStack() as opened:

            def file(number: int, mode: str) -> FileIO:
                return opened.enter_context(FileIO(number, mode))

            their_keys, keys = reversed(os.openpty()) if self.on_terminal else os.pipe()
            to_screen, from_server = file(keys, "w"), file(their_keys, "r")
            if self.on_terminal:
                _prepare(their_keys, self._channel)
            output = (os.dup(keys), os.dup(their_keys)) if self.on_terminal else os.pipe()
            from_screen, to_server = file(output[0], "r"), file(output[1], "w")
            opened.pop_all()
        self._keys, _ = await self._loop.connect_write_pipe(lambda: self, to_screen)
        await self._loop.connect_read_pipe(lambda: _ScreenOutput(self._channel, self._output_ended), from_screen)
        return from_server, to_server

    def open(self) -> None:
        """Lets keys pass. Until now a Ctrl+C would have met a process that was still loading."""
        self._open = True
        self.resize()
        self.type(self._early)
        if self._input_ended:
            self.end_input()
        self._release("loading")

    def _hold(self, reason: str) -> None:
        self._held_by.add(reason)
        self._channel.pause_reading()

    def _release(self, reason: str) -> None:
        self._held_by.discard(reason)
        if not self._held_by:
            self._channel.resume_reading()

    def pause_writing(self) -> None:
        self._hold("unread")

    def resume_writing(self) -> None:
        self._loop.call_soon(self._release, "unread")

    def type(self, data: bytes) -> None:
        if not self._open:
            self._early += data
            self._hold("loading")
        elif not self._keys.is_closing():
            self._keys.write(data)
            if delay := self._typing.spend(len(data)):
                self._hold("too fast")
                self._loop.call_later(delay, self._release, "too fast")

    def end_input(self) -> None:
        self._input_ended = True
        if self._open and self.on_terminal:
            self.type(_END_OF_INPUT)
        elif self._open:
            self._keys.close()

    def resize(self) -> None:
        if self._open and not self._keys.is_closing() and (pipe := self._keys.get_extra_info("pipe")).isatty():
            _resize(pipe.fileno(), self._channel)

    async def close(self) -> None:
        """After the process has ended. Returns once all that it wrote has been passed on."""
        if not self._keys.is_closing() or self._keys.get_write_buffer_size():
            self._keys.abort()
        await self._output_ended.wait()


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
        lines = notices.status(self._visits.club.tables.values(), self.visitor.member.id)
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
