"""Nobody loses but by being outplayed, resigning or running out of time, and with a clock nobody escapes a loss alone.

Members send every command at random. A ledger of what each of them really did, kept apart from the server's own books,
must explain every seat that changes hands, every game that ends and every line of the standings.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from engine.chameleon import moves
from engine.game import Refusal
from tabletop_tui.club import messages as m
from tabletop_tui.club.server import seats, votes

from .rooms import NAMES, open_room

TURN = 600
SEEDS, STEPS = 10, 260


class Ledger:
    """What the members have done at one table, by name."""

    def __init__(self):
        self.moved, self.resigned, self.timed_out = set(), set(), set()
        self.would_abandon, self.would_finish = set(), set()
        self.waited = Counter()
        """Seconds of uptime for which a member was awaited, by name and turn."""
        self.void = False


def copy_of(row):
    return replace(row, seats=[replace(seat) for seat in row.seats])


def held(row):
    return {seat.player.name: seat for seat in row.seats if seat.member is not None}


def awaited(row):
    return [row.players[at].name for at in row.awaited if row.seats[at].member and not row.seats[at].stand_in]


class Season:
    def __init__(self, room, seed):
        self.room, self.random = room, Random(seed)
        self.ledgers, self.seen = defaultdict(Ledger), Counter()
        self.planned = []
        """Commands that come next, last first, to reach what chance alone seldom would."""

    def rows(self):
        return {number: table.row for number, table in self.room.club.tables.items()}

    def table_of(self, name):
        visitor = self.room.visitors.get(name)
        return self.room.club.table_of(visitor) if visitor and visitor.table else None

    def is_late(self, row, name):
        return bool(row.terms.seconds) and self.ledgers[row.number].waited[name, row.turn] >= TURN

    async def run(self):
        weights = {
            self.play: 22, self.join: 10, self.wait: 9, self.claim: 12, self.vote: 7, self.abandon: 4, self.bot: 5,
            self.finish: 8, self.resign: 2, self.rewind: 3, self.rematch: 4, self.new: 2, self.decline: 2,
            self.wander: 4, self.hang_up: 3, self.restart: 0.5, self.hosts_bot: 0.3,
        }  # fmt: skip
        for _ in range(STEPS):
            [command] = self.random.choices([*weights], [*weights.values()])
            if not any(row.state == "playing" for row in self.rows().values()) and self.random.random() < 0.3:
                command = self.new
            command, name = self.planned.pop() if self.planned else (command, self.random.choice(NAMES))
            before = {number: copy_of(row) for number, row in self.rows().items()}
            if name not in self.room.visitors:
                await self.room.connect(name)
            with suppress(Refusal):
                await command(name)
            for number, old in before.items():
                if old.state == "playing":
                    self.check(old, self.rows()[number], command.__name__, name)
                else:
                    assert (old.state, old.result) == (self.rows()[number].state, self.rows()[number].result)
            for number, row in self.rows().items():
                if number not in before and any(seat.stand_in for seat in row.seats):
                    assert not row.terms.seconds  # Only without a clock does an agreed bot stay for the rematch.
                    self.ledgers[number].void = True
        await self.check_standings()

    # Commands

    async def new(self, name):
        random = self.random
        others = random.sample([*(other for other in NAMES if other != name), "bot", "open"], random.randint(1, 3))
        terms = random.choice(["10 minutes", "10 minutes", "10 minutes, hints", "no clock"])
        await self.room.ask(name, m.NewTable(random.choice(["lizards", "chameleon"]), ",".join([name, *others]), terms))
        for other in sorted({*others} & {*NAMES}) if random.random() < 0.8 else ():
            await self.room.ask(other, m.Join(self.room.visitors[name].table))

    def some_table(self):
        playing = [number for number, row in self.rows().items() if row.state == "playing"]
        return self.random.choice(playing[-2:] or [1])

    async def join(self, name):
        await self.room.ask(name, self.random.choice([m.Join, m.Join, m.Watch])(self.some_table()))

    async def decline(self, name):
        await self.room.ask(name, m.Decline(self.some_table()))

    async def wander(self, name):
        lobby = [
            m.Leave(),
            m.Leave(),
            m.Say("Hello"),
            m.GetLobby(),
            m.GetStandings(),
            m.GetFinished(),
            m.GetRecord(None),
        ]
        await self.room.ask(name, self.random.choice(lobby))

    async def hang_up(self, name):
        await self.room.disconnect(name)

    async def restart(self, name):
        await self.room.restart(down=10 * TURN)

    async def wait(self, name):
        self.room.now += (seconds := self.random.choice([TURN / 4, TURN / 2, TURN]))
        for number, row in self.rows().items():
            for member in awaited(row):
                self.ledgers[number].waited[member, row.turn] += seconds

    async def submit(self, name, table, move):
        ledger = self.ledgers[table.number]
        await self.room.call(name, "submit", move)
        self.note_move(ledger, name, plays=move != moves.Vote(False))
        if move == moves.ProposeFinish():
            ledger.would_finish = {name}
        elif move == moves.Vote(True):
            ledger.would_finish.add(name)

    def note_move(self, ledger, name, plays=True):
        if plays:
            ledger.moved.add(name)
        ledger.timed_out.discard(name)
        ledger.would_abandon.discard(name)

    async def play(self, name):
        """Some moves at that member's table, by whoever is there and can."""
        table = self.table_of(name)
        for _ in range(self.random.choice([1, 3, 12]) if table else 0):
            if not (able := [each for each in held(table.row) if self.table_of(each) is table and self.moves_of(each)]):
                return
            legal = self.moves_of(mover := self.random.choice(able))
            ends = moves.EndTurn() in legal and self.random.random() < 0.5
            await self.submit(mover, table, moves.EndTurn() if ends else self.random.choice(legal))

    def moves_of(self, name):
        running = self.table_of(name).running.table
        return running.update(running.places[self.room.visitors[name]]).moves

    async def finish(self, name):
        if table := self.table_of(name):
            for mover in (each for each in held(table.row) if self.table_of(each) is table):
                for move in {moves.ProposeFinish(), moves.Vote(True)} & {*self.moves_of(mover)}:
                    await self.submit(mover, table, move)
                    if self.random.random() < 0.4:  # The others let the vote wait.
                        self.planned = [(self.claim, mover), (self.wait, name), (self.wait, name)]
                        return

    async def rewind(self, name):
        await self.room.call(name, method := self.random.choice(["undo", "redo"]))
        if method == "redo":
            self.note_move(self.ledgers[self.table_of(name).number], name)

    async def rematch(self, name):
        table = self.table_of(name)
        for player in [each for each in NAMES if table and self.table_of(each) is table]:
            await self.room.call(player, "rematch")

    async def bot(self, name):
        await self.room.ask(name, m.ProposeBot([str(self.random.randint(1, 4)), "random"]))

    async def hosts_bot(self, name):
        table = self.room.club.table(self.some_table())
        if name in held(row := table.row) and sum(not seat.stand_in for seat in held(row).values()) > 1:
            await seats.give_to_bot(table, row.seats.index(held(row)[name]), "random")
            await votes.settle(table)
            await self.room.settle()
            self.ledgers[row.number].void |= row.state == "playing" or row.void

    async def abandon(self, name):
        table = self.table_of(name)
        await self.room.ask(name, m.ProposeAbandon())
        self.ledgers[table.number].would_abandon.add(name)

    async def vote(self, name):
        table, agrees = self.table_of(name), self.random.random() < 0.7
        on_abandoning = table and table.row.proposal and table.row.proposal.seat is None
        await self.room.ask(name, m.CastVote(agrees))
        if not agrees:
            self.ledgers[table.number].would_abandon.clear()
        elif on_abandoning:
            self.ledgers[table.number].would_abandon.add(name)

    async def resign(self, name):
        table = self.table_of(name)
        await self.room.confirm(name, m.Resign)
        if name in (ledger := self.ledgers[table.number]).moved:
            ledger.resigned.add(name)
        ledger.would_abandon.add(name)

    async def claim(self, name):
        if not (table := self.table_of(name)):
            return
        row, ledger = table.row, self.ledgers[table.number]
        late = [rival for rival in awaited(row) if rival != name and self.is_late(row, rival)]
        if not late or row.state != "playing" or name not in held(row) or name in ledger.resigned | ledger.timed_out:
            await self.room.confirm(name, m.MakeClaim)
            return
        voting = row.voting
        try:
            await self.room.confirm(name, m.MakeClaim)
        except Refusal as refusal:
            pytest.fail(f"{late} escaped a claim: {refusal}")
        self.seen["no by claim" if voting else "claim"] += 1
        ledger.timed_out |= set() if voting else ledger.moved & set(late)
        if self.random.random() < 0.6:  # The others try to abandon the game without whoever was late.
            others = [other for other in held(row) if other not in late]
            self.planned = [(command, other) for other in others for command in (self.abandon, self.join)]

    # What must hold

    def check(self, old, new, command, actor):
        ledger, has_clock = self.ledgers[old.number], old.terms.seconds
        for name, was in held(old).items():
            if not (seat := held(new).get(name)):
                assert name not in ledger.moved
                gave_up = actor == name and command in ("decline", "resign")
                assert gave_up or (command == "claim" and self.is_late(old, name))
                self.seen["reopened"] += 1
                continue
            how = "resigned" if name in ledger.resigned else "timed out" if name in ledger.timed_out else None
            assert seat.forfeit == how or new.state == "abandoned"
            if seat.stand_in and not was.stand_in and command != "hosts_bot" and (not how or command != "resign"):
                assert not has_clock or (command == "claim" and how)
            if seat.stand_in and not was.stand_in:
                ledger.void |= not has_clock
        staying = (ledger.moved & {*held(new)}) - ledger.resigned
        if new.state == "abandoned" and has_clock and not ledger.void:
            under_way = all(seat.player.bot or seat.player.name in ledger.moved for seat in old.seats)
            # A member who resigns closes a table at which every rival's seat is open or forfeited.
            assert staying - (ledger.timed_out if command == "resign" else set()) <= ledger.would_abandon
            assert len(ledger.would_abandon) > 1 or not under_way
            self.seen["abandoned"] += 1
        if new.result:
            self.seen["awarded" if new.result.awarded else "early" if new.result.early else "played out"] += 1
            if new.result.early and has_clock:
                assert staying <= ledger.would_finish
            if new.result.awarded:
                assert command in ("resign", "claim") and {*held(new)} - {actor} <= self.out_or_winning(new)

    def out_or_winning(self, row):
        ledger = self.ledgers[row.number]
        return ledger.resigned | ledger.timed_out | {row.players[seat].name for seat in row.result.winners}

    async def check_standings(self):
        games, losses = Counter(), Counter()
        for number, row in self.rows().items():
            if not (result := row.result) or (ledger := self.ledgers[number]).void:
                continue
            out, names = ledger.resigned | ledger.timed_out, [player.name for player in row.players]
            best = max(
                (score for name, score in zip(names, result.scores, strict=True) if name not in out), default=None
            )
            for name in ledger.moved:
                outplayed = not result.awarded and name not in out and result.scores[names.index(name)] < best
                lost = outplayed or name in ledger.resigned or (name in ledger.timed_out and best is not None)
                if not (result.early and len(held(row)) == 1) or (lost and row.terms.seconds):
                    games[row.game, name] += 1
                    losses[row.game, name] += lost
        for game in ("lizard", "chameleon"):
            standings = await self.room.standings(game)
            for name in NAMES:
                tallies = [standings[name].games, standings[name].against_bots] if name in standings else []
                assert sum(tally.games for tally in tallies) == games[game, name]
                assert sum(tally.losses for tally in tallies) == losses[game, name]


async def test_no_commands_give_a_member_a_loss_or_spare_them_one(monkeypatch):
    seen = Counter()
    for seed in range(SEEDS):
        async with open_room(monkeypatch) as room:
            await (season := Season(room, seed)).run()
            seen += season.seen
    assert {*seen} == {"claim", "no by claim", "reopened", "abandoned", "awarded", "early", "played out"}
