"""The host trusts nothing that comes from a screen's process."""

import asyncio
import socket
from contextlib import asynccontextmanager

import msgspec
import pytest

from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from tabletop_tui.club.ssh import limits, wire
from tabletop_tui.club.ssh.link import Link
from tabletop_tui.session.table import Table
from tests.engine.positions import ANA, BEN, chameleons
from tests.terminal import PATIENCE


class Screen:
    """Stands where the process would."""

    def __init__(self, link, reader, writer):
        self.link, self.reader, self.writer = link, reader, writer
        self.serving = asyncio.create_task(link.serve())

    async def ask(self, ask, move=None, **more):
        self.writer.write(wire.framed({"type": "Request", "ask": ask, "move": move, **more}))
        while True:
            (length,) = wire.LENGTH.unpack(await self.reader.readexactly(wire.LENGTH.size))
            message = wire.from_host(CHAMELEON).decode(await self.reader.readexactly(length))
            if not isinstance(message, wire.News):
                return message


@asynccontextmanager
async def screen_at(table, place):
    ours, theirs = socket.socketpair()
    link = Link(table, *await asyncio.open_unix_connection(sock=ours))
    await link.sit(place)
    screen = Screen(link, *await asyncio.open_unix_connection(sock=theirs))
    try:
        async with asyncio.timeout(PATIENCE):
            yield screen
    finally:
        screen.serving.cancel()
        screen.writer.close()
        await link.close()


@pytest.fixture
def table():
    table = Table(chameleons())
    yield table
    table.close()


async def test_a_move_for_another_seat_is_refused(table):
    async with screen_at(table, (BEN,)) as ben, screen_at(table, ()) as spectator, screen_at(table, (ANA,)) as ana:
        for screen in (ben, spectator):
            assert isinstance(await screen.ask("submit", m.Walk(14), seat=ANA), wire.Refused)
        assert table.match.steps == []
        assert isinstance(await ana.ask("submit", m.Walk(14)), wire.Answer)
        assert isinstance(await ben.ask("undo", seat=ANA), wire.Refused)
        assert len(table.match.steps) == 1


async def test_no_hand_and_no_record_for_a_spectator(table):
    async with screen_at(table, ()) as spectator:
        for ask in ("secrets", "hint", "record"):
            assert isinstance(await spectator.ask(ask), wire.Refused)


async def test_what_is_no_move_is_refused(table):
    async with screen_at(table, (ANA,)) as ana:
        for move in (None, {"do": "walk", "to": 99}, {"do": "win"}):
            assert await ana.ask("submit", move) == wire.Refused("That is not a move in this game.")


@pytest.mark.parametrize(
    "sent",
    [wire.framed({"type": "Request", "ask": "save"}), wire.LENGTH.pack(1) + b"\xc1", wire.LENGTH.pack(2**31)],
    ids=["another method", "garbage", "too long"],
)
async def test_nonsense_ends_the_link(table, sent):
    async with screen_at(table, (ANA,)) as ana:
        ana.writer.write(sent)
        await ana.serving


async def test_a_screen_that_stops_reading_is_dropped(table, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_UPDATES", limits.KIB)
    async with screen_at(table, (BEN,)) as ben:
        while not ben.serving.done():
            table.publish()
            await asyncio.sleep(0)
        assert ben.link.fault == "it stopped reading"


async def test_changes_are_paced_and_questions_are_not(table, monkeypatch):
    waits = []

    async def note(seconds):
        waits.append(seconds)

    monkeypatch.setattr(limits, "MOVES", limits.Rate(0.001, 2))
    async with screen_at(table, (ANA,)) as ana:
        monkeypatch.setattr(asyncio, "sleep", note)
        await ana.ask("submit", m.Walk(14))
        await ana.ask("undo")
        assert msgspec.msgpack.decode((await ana.ask("why_not", m.Walk(14))).value) is None
        assert waits == []
        await ana.ask("redo")
        assert len(waits) == 1
