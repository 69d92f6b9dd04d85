"""The server's end of the socket to one guest's screen. Nothing that comes from it is trusted."""

import asyncio
from contextlib import suppress

import msgspec

from . import limits
from .framing import next_frame
from .messages import Fault, FromScreen, Message, Ready, Request, packed

_LONGEST_REQUEST = 64 * limits.KIB
_DECODER: msgspec.msgpack.Decoder[FromScreen] = msgspec.msgpack.Decoder(FromScreen)


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.fault = ""
        """How the screen failed, if it did."""
        self._reader, self._writer = reader, writer

    async def receive(self) -> Ready | Request | None:
        """None once the screen has gone, has been cut off, or makes no sense."""
        with suppress(EOFError, OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            message = _DECODER.decode(await next_frame(self._reader, _LONGEST_REQUEST))
            if not isinstance(message, Fault):
                return None if self.is_cut else message
            self.fault = message.where
        return None

    def send(self, message: Message) -> None:
        if self._writer.transport.get_write_buffer_size() > limits.UNREAD_UPDATES:
            self.fault = "it stopped reading"
            self.cut()
        if not self.is_cut:
            self._writer.write(packed(message))

    @property
    def is_cut(self) -> bool:
        return self._writer.is_closing()

    def cut(self) -> None:
        self._writer.transport.abort()
