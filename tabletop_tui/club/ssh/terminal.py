"""The pseudo-terminal, or the pair of pipes, that a guest's screen runs on, and the relay to its ssh channel."""

import asyncio
import os
import termios
from contextlib import ExitStack
from io import FileIO

from asyncssh import PTY_VERASE, SSHServerChannel

from .. import limits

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
