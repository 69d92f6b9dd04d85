"""Cuts a terminal's bytes into whole sequences, for Textual to read one at a time.

Given a sequence that it does not know, or that a slow link has split, Textual hands on its letters and digits as keys.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESCAPE_SECONDS = 0.02  # Short, since the rest of a sequence is still known for what it is when it comes later.
_HURRIED_SECONDS = 0.1
_GIVE_UP_SECONDS = 2.0
_LONGEST_KNOWN = 32
_LONGEST_KEPT = 4096

_PASTE, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_STRING = rb"\x1b(?:[\]_^]|P)[^\x00-\x1f]*"
_CONTROL = rb"\x1b(?:\[\[?[ -?]*|O[0-9;]*)"
_UNFINISHED = re.compile(rb"\x1b\[M.{0,2}|%s\x1b?|%s|\x1b" % (_STRING, _CONTROL), re.DOTALL)
# The last two are a sequence that was broken off, and Alt with a key.
_SEQUENCE = re.compile(rb"\x1b\[M...|%s(?:\x07|\x1b\\)?|%s[@-~]?|\x1b[ -~]?" % (_STRING, _CONTROL), re.DOTALL)
_TEXT = re.compile(rb"[^\x1b]+")
_AFTER_ESCAPE = re.compile(rb"[\[\]O]|[P_^][ -~]{2}")


def _read(sequence: bytes) -> list[Message]:
    if sequence.startswith(b"\x1b[M"):  # The mouse in its old form, with a byte for each number.
        button, x, y = (byte - 32 for byte in sequence[3:])
        released = button & 0x63 == 3
        sequence = b"\x1b[<%d;%d;%d%s" % (0 if released else button, x, y, b"m" if released else b"M")
    if not 2 < len(sequence) <= _LONGEST_KNOWN or sequence[1] not in b"[O" or not sequence.isascii():
        return []
    try:
        # A window's size comes from the system alone. In the input, a guest could claim any.
        return [each for each in XTermParser().feed(sequence.decode()) if not isinstance(each, events.Resize)]
    except (ValueError, ArithmeticError):  # Numbers out of all range.
        return []


class SequenceReader:
    """Has the `feed` and `tick` of Textual's parser, so that it can stand in its place."""

    def __init__(self, encoding: str = "utf-8", debug: bool = False) -> None:
        self._encoding = encoding
        self._decode = codecs.getincrementaldecoder(encoding)("ignore").decode
        self._pending = b""
        self._escaped = self._after_return = False
        self._heard_at = 0.0

    @property
    def patience(self) -> float | None:
        """How long to wait for more before calling `tick`."""
        return _ESCAPE_SECONDS if self._pending == b"\x1b" else None

    def tick(self) -> Iterator[Message]:
        if self.patience and monotonic() - self._heard_at >= _ESCAPE_SECONDS:
            self._pending, self._escaped = b"", True
            yield events.Key("escape", "\x1b")

    def _keys(self, text: bytes) -> Iterable[Message]:
        """CR LF is one Enter, even when a slow link parts the two."""
        rest = text.removeprefix(b"\n") if self._after_return else text
        self._after_return = text.endswith(b"\r")
        typed = self._decode(rest.replace(b"\r\n", b"\r"))
        return XTermParser().feed(typed) if typed else ()

    def feed(self, more: bytes | str) -> Iterator[Message]:
        more = more.encode(self._encoding, "ignore") if isinstance(more, str) else more
        escaped, self._escaped = self._escaped, False
        silence, self._heard_at = monotonic() - self._heard_at, monotonic()
        # Nobody types Escape and a capital P this quickly.
        goes_on = _AFTER_ESCAPE.match(more) or (silence < _HURRIED_SECONDS and more[:1] in b"P_^")
        # The rest of a stalled sequence comes in one piece, and a key comes alone.
        lone_key = len(more) == 1 or more.startswith(b"\x1b")
        if self._pending == b"\x1b" and not goes_on:
            self._pending = b""  # Alt and its key would have come together.
            yield events.Key("escape", "\x1b")
        elif (silence > _GIVE_UP_SECONDS and lone_key) or more.startswith(b"\x03"):
            self._pending = b""
        elif escaped and goes_on:
            self._pending = b"\x1b"
        data, at = self._pending + more, 0
        while at < len(data) and not _UNFINISHED.fullmatch(data, at):
            if data.startswith(_PASTE, at):
                if (end := data.find(_PASTE_END, at)) < 0:
                    break
                yield events.Paste(data[at + len(_PASTE) : end].decode(self._encoding, "ignore"))
                at = end + len(_PASTE_END)
            elif text := _TEXT.match(data, at):
                yield from self._keys(text[0])
                at = text.end()
            elif sequence := _SEQUENCE.match(data, at):
                yield from [events.Key("escape", "\x1b")] if sequence[0] == b"\x1b" else _read(sequence[0])
                at = sequence.end()
        rest = data[at:]
        self._pending = rest if len(rest) <= _LONGEST_KEPT else rest[:_LONGEST_KEPT] + rest[-len(_PASTE_END) :]
