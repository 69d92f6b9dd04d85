"""Carries keys from an ssh channel to a screen's process, and what that draws back."""

import asyncio

from asyncssh import SSHServerChannel

from .. import limits
from . import terminal

_END_OF_INPUT = b"\x04"


class _Output(asyncio.Protocol):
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
    def _on_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    async def connect(self, ends: terminal.Ends) -> None:
        self._keys, _ = await self._loop.connect_write_pipe(lambda: self, ends.keys)
        await self._loop.connect_read_pipe(lambda: _Output(self._channel, self._output_ended), ends.output)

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
        if self._open and self._on_terminal:
            self.type(_END_OF_INPUT)
        elif self._open:
            self._keys.close()

    def resize(self) -> None:
        if self._open and not self._keys.is_closing() and (pipe := self._keys.get_extra_info("pipe")).isatty():
            terminal.resize(pipe.fileno(), *self._channel.get_terminal_size()[:2])

    async def close(self) -> None:
        """After the process has ended. Returns once all that it wrote has been passed on."""
        if not self._keys.is_closing() or self._keys.get_write_buffer_size():
            self._keys.abort()
        await self._output_ended.wait()
