"""The messages between the host and a guest's screen: MessagePack, each behind its length."""

import struct
from typing import Any, Generic, Literal, TypeAlias

import msgspec
from msgspec import Raw, Struct

from engine.game import AnyGame, E, M, V
from tabletop_tui.session.seat import Update

LENGTH = struct.Struct("!I")

Ask: TypeAlias = Literal["submit", "why_not", "secrets", "hint", "undo", "redo", "rematch", "record"]


class Ready(Struct, tag=True):
    """The screen has loaded, and can take its seat."""


class Request(Struct, tag=True):
    """It names no seat: the host knows whose connection it came by."""

    ask: Ask
    move: Raw = Raw(msgspec.msgpack.encode(None))


class Fault(Struct, tag=True):
    """The screen has crashed. The exception's message could hold a hand, so only its kind and place are told."""

    where: str


class News(Struct, Generic[V, M, E], tag=True):
    update: Update[V, M, E]


class Answer(Struct, tag=True):
    value: Raw


class Refused(Struct, tag=True):
    reason: str


FromScreen: TypeAlias = Ready | Request | Fault


def from_host(game: AnyGame) -> "msgspec.msgpack.Decoder[News[Any, Any, Any] | Answer | Refused]":
    news: Any = News
    return msgspec.msgpack.Decoder(news[game.view_type, game.move_type, game.event_type] | Answer | Refused)


def raw(value: object) -> Raw:
    return Raw(msgspec.msgpack.encode(value))


def framed(message: Struct) -> bytes:
    body = msgspec.msgpack.encode(message)
    return LENGTH.pack(len(body)) + body
