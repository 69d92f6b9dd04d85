"""One guest's screen as the server sees it, and the socket to it. Nothing that comes from there is trusted."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

import msgspec

from .. import limits
from .. import messages as m
from .members import Member

_LONGEST_REQUEST = 64 * limits.KIB
_DECODER: msgspec.msgpack.Decoder[m.FromScreen] = msgspec.msgpack.Decoder(m.FromScreen)


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.fault = ""
        """How the screen failed, if it did."""
        self._reader, self._writer = reader, writer

    async def receive(self) -> m.Ready | m.Request | None:
        """None once the screen has gone, has been cut off, or makes no sense."""
        with suppress(EOFError, OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            message = _DECODER.decode(await m.next_frame(self._reader, _LONGEST_REQUEST))
            if not isinstance(message, m.Fault):
                return None if self.is_cut else message
            self.fault = message.where
        return None

    def send(self, message: m.Message) -> None:
        if self._writer.transport.get_write_buffer_size() > limits.UNREAD_UPDATES:
            self.fault = "it stopped reading"
            self.cut()
        if not self.is_cut:
            self._writer.write(m.packed(message))

    @property
    def is_cut(self) -> bool:
        return self._writer.is_closing()

    def cut(self) -> None:
        self._writer.transport.abort()


class Visitor:
    def __init__(self, member: Member) -> None:
        self.member = member
        self.settings = member.settings
        self.origin = ""
        self.link: Link | None = None
        self.send_signal: Callable[[int], object] = lambda number: None
        """To its screen's process."""

        self.arrived = asyncio.Event()
        self.table: int | None = None
        self.lobby_shown: m.Lobby | None = None
        """The latest that was sent, while the screen follows the lobby."""
        self.table_shown: m.TableListing | None = None
        """The latest that was sent of the table where it is."""
        self.question = m.Question()
        """The proposal that was last put to it."""

        self.farewell: str | None = None
        """For the guest, once the visit has been ended."""
        self.reason = ""
        """Why the guest was dropped, for the host."""
        self.left_full_screen_on = False

    def send(self, message: m.Message) -> None:
        if self.link:
            self.link.send(message)

    def tell(self, text: str, urgent: bool = False) -> None:
        self.send(m.Notice(text, urgent))

    def dismiss(self, farewell: str) -> None:
        """Ends the screen. From this moment it cannot act."""
        if self.farewell is None:
            self.farewell = farewell
            self.end_screen()

    def end_screen(self) -> None:
        """It sees its link cut, puts its terminal in order and ends. Failing that, it is killed."""
        if self.link:
            self.link.cut()
            grace = limits.GRACE_SECONDS if self.arrived.is_set() else 0
            asyncio.get_running_loop().call_later(grace, self.send_signal, signal.SIGKILL)
