"""How messages cross a socket between two of our processes: each behind its length."""

import asyncio
import socket
import struct
from collections.abc import Iterator
from contextlib import suppress

LENGTH = struct.Struct("!I")


def framed(body: bytes) -> bytes:
    return LENGTH.pack(len(body)) + body


def frames(link: socket.socket) -> Iterator[bytes]:
    """Until the other end has gone."""
    with suppress(OSError), link.makefile("rb") as stream:
        while len(head := stream.read(LENGTH.size)) == LENGTH.size:
            (length,) = LENGTH.unpack(head)
            if len(body := stream.read(length)) == length:
                yield body


async def next_frame(reader: asyncio.StreamReader, longest: int) -> bytes:
    """Raises EOFError once the other end has gone, or has sent too much."""
    (length,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
    if length > longest:
        raise EOFError
    return await reader.readexactly(length)
