"""A club with no ssh around it, on a fake clock. It is driven by the requests that a guest's screen would send."""

import asyncio
import itertools
from contextlib import asynccontextmanager, closing
from random import Random

from engine.chameleon import moves
from tabletop_tui.club import limits
from tabletop_tui.club import messages as m
from tabletop_tui.club.server import clock, new_tables, notices
from tabletop_tui.club.server.club import Club
from tabletop_tui.club.server.context import Context
from tabletop_tui.club.server.database import Database
from tabletop_tui.club.server.members import Members
from tabletop_tui.club.server.requests import answer
from tabletop_tui.club.server.visitor import Visitor
from tests.terminal import PATIENCE

NAMES = ("Ana", "Ben", "Cleo", "Dev")


async def hasty_bot(game, table, opener, question):
    """It agrees to every proposal, as the real ones do, and ends its turn as soon as it can."""
    liked = [move for move in question.moves if move in (moves.Vote(True), moves.EndTurn())]
    return (liked or [Random(question.seed).choice(question.moves)])[0], 0.0


class Room:
    def __init__(self, database):
        self.database, self.now = database, 0.0
        self.visitors, self.heard = {}, {name: [] for name in NAMES}

    async def start(self):
        members = Members(self.database.everyone())
        self.club = Club(Context(self.database, members, hasty_bot, lambda _: None))
        self.visitors = {}
        self.club.catch_up()
        await self.settle()

    async def restart(self, down=0):
        await self.club.close()
        self.now += down
        await self.start()

    async def connect(self, name):
        self.visitors[name] = visitor = Visitor(self.club.members.named(name))
        visitor.send = self.heard[name].append
        await self.club.arrive(visitor)
        await self.settle()

    async def disconnect(self, name):
        await self.club.depart(self.visitors.pop(name), "")
        await self.settle()

    async def ask(self, name, request):
        if name not in self.visitors:
            await self.connect(name)
        try:
            return await answer(self.club, self.visitors[name], request)
        finally:
            await self.settle()

    async def confirm(self, name, kind):
        """Resigns or claims, and returns the question that was put first."""
        question = await self.ask(name, kind())
        assert question and not await self.ask(name, kind(question))
        return question

    async def call(self, name, method, move=None):
        return await self.ask(name, m.SeatCall(method, m.raw(move)))

    async def open(self, game, seats, terms="", opener=None):
        """By default the first who is named opens the table, and the other members come to it."""
        others = [name for name in seats.split(", ") if name in NAMES]
        others.remove(opener := opener or others[0])
        await self.ask(opener, m.NewTable(game, seats, terms))
        for name in others:
            await self.ask(name, m.Join(self.visitors[opener].table))
        return self.club.table_of(self.visitors[opener])

    async def settle(self):
        """Until the bots have moved, and every table has gone to sleep that is going to."""
        async with asyncio.timeout(PATIENCE):
            for table in [*self.club.tables.values()]:
                while table._tasks or (table.running and table.running.table.bot_to_move()):
                    await asyncio.sleep(0.0005)
                if table.running:
                    await table.running.flush()

    def told(self, name):
        texts = [[each.text] if isinstance(each, m.Notice) else getattr(each, "lines", []) for each in self.heard[name]]
        return "\n".join(itertools.chain(*texts))

    def status(self, name):
        return notices.status(self.club.tables.values(), self.club.members.named(name).id)

    async def standings(self, game):
        return {each.name: each for each in (await self.club.standings.by_game())[game]}


@asynccontextmanager
async def open_room(monkeypatch):
    with closing(Database(None)) as database:
        room = Room(database)
        monkeypatch.setattr(clock, "monotonic", lambda: room.now)
        monkeypatch.setattr(new_tables, "fresh_seed", itertools.count(1).__next__)
        monkeypatch.setattr("os.fsync", lambda _: None)
        for name in ("MOVES", "NEW_TABLES", "TALK"):
            monkeypatch.setattr(limits, name, limits.Rate(10**6, 10**6))
        monkeypatch.setattr(limits, "WATCHING_SECONDS", 0)
        for name in NAMES:
            database.add_member(name, name)
        await room.start()
        try:
            yield room
        finally:
            await room.club.close()
