"""One ssh session: its requests, and the pseudo-terminal or pair of pipes that joins it to a guest's screen."""

import asyncio
import os
import termios
from collections.abc import Callable
from contextlib import ExitStack, suppress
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


def _open_terminal(channel: SSHServerChannel[bytes]) -> list[FileIO]:
    """The screen's input and our end of that, and then its output and our end of that."""
    with ExitStack() as opened:

        def file(number: int, mode: str) -> FileIO:
            return opened.enter_context(FileIO(number, mode))

        on_terminal = channel.get_terminal_type() is not None
        theirs, ours = reversed(os.openpty()) if on_terminal else os.pipe()
        ends = [file(theirs, "r"), file(ours, "w")]
        if on_terminal:
            _prepare(theirs, channel)
        ours, theirs = (os.dup(ours), os.dup(theirs)) if on_terminal else os.pipe()
        ends += [file(theirs, "w"), file(ours, "r")]
        opened.pop_all()
    return ends


class _ScreenOutput(asyncio.Protocol):
    def __init__(self, channel: SSHServerChannel[bytes]) -> None:
        self._channel, self.ended = channel, asyncio.Event()

    def data_received(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.ended.set()


class Session(SSHServerSession[bytes]):
    _channel: SSHServerChannel[bytes]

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
        self._typed: asyncio.Queue[bytes] = asyncio.Queue()
        self._terminal: FileIO | None = None
        """Our end of the screen's pseudo-terminal, while it has one."""

    # What the client asks for. Subsystems such as sftp are refused by the base class.

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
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
        self._channel.pause_reading()  # Until this has been passed on, ssh's own flow control holds the client back.
        self._typed.put_nowait(data)

    def eof_received(self) -> bool:
        self._typed.put_nowait(b"")
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal and not self._terminal.closed:
            _resize(self._terminal.fileno(), self._channel)

    def pause_writing(self) -> None:
        self._cut("too much output was waiting")

    def connection_lost(self, exc: Exception | None) -> None:
        if isinstance(exc, asyncssh.ConnectionLost) and "keepalive" in exc.reason:
            self.visitor.reason = WENT_SILENT
        self.visitor.dismiss("")
        self._set_deadline(limits.GRACE_SECONDS)

    # The visit

    def _encoded(self, text: str) -> bytes:
        return f"{text}\n".replace("\n", "\n" if self._channel.get_terminal_type() is None else "\r\n").encode()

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
                self._tell(f"\n{visitor.farewell}" if visitor.arrived.is_set() else visitor.farewell)
            channel.exit(status)
            self._set_deadline(limits.LOGIN_SECONDS)  # For a slow reader to take the rest.

    async def _pass_keys(self, keys: asyncio.StreamWriter) -> None:
        await self.visitor.arrived.wait()  # Until then a Ctrl+C would meet a process that is still loading.
        allowance = limits.Allowance(limits.TYPING)
        with suppress(OSError):  # The screen has ended.
            while data := await self._typed.get():
                keys.write(data)
                await keys.drain()
                await asyncio.sleep(allowance.spend(len(data)))
                self._channel.resume_reading()
            if self._terminal:
                keys.write(_END_OF_INPUT)
            else:
                keys.close()

    async def _run_screen(self, preferred: preferences.Preferences) -> int:
        loop = asyncio.get_running_loop()
        its_input, to_screen, its_output, from_screen = _open_terminal(self._channel)
        self._terminal = to_screen if to_screen.isatty() else None
        keys, flow = await loop.connect_write_pipe(
            lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader()), to_screen
        )
        _, output = await loop.connect_read_pipe(lambda: _ScreenOutput(self._channel), from_screen)
        writer = asyncio.StreamWriter(keys, flow, None, loop)
        typing = asyncio.create_task(self._pass_keys(writer))
        try:
            status = await self._visits.run_screen(self.visitor, preferred, [its_input, its_output])
        finally:
            typing.cancel()
            if not keys.is_closing() or keys.get_write_buffer_size():
                keys.abort()
            await output.ended.wait()  # All that the process wrote has then been passed on.
        if self.visitor.left_full_screen_on and not self._channel.is_closing():
            self._channel.write(RESTORE_TERMINAL)
        return status
