"""The server trusts nothing that comes from a screen's process."""

import asyncio
import socket
from contextlib import closing

import pytest

from engine import record
from engine.chameleon import moves
from engine.chameleon.game import CHAMELEON
from engine.game import Refusal
from tabletop_tui.club import limits
from tabletop_tui.club import messages as m
from tabletop_tui.club.host.roster import invite
from tabletop_tui.club.messages import LENGTH, framed
from tabletop_tui.club.server.club import Club
from tabletop_tui.club.server.context import Context
from tabletop_tui.club.server.database import Database
from tabletop_tui.club.server.members import Members
from tabletop_tui.club.server.requests import answer
from tabletop_tui.club.server.visitor import Link, Visitor
from tabletop_tui.club.ssh.bots import Bots
from tabletop_tui.session.table import answerer
from tests.terminal import PATIENCE


@pytest.fixture
async def room(monkeypatch):
    """A club with no server around it. Ana and Ben are at table 1, which Cleo and a spectator watch."""
    monkeypatch.setattr("tabletop_tui.club.server.new_tables.fresh_seed", lambda: 1)
    with closing(Database(None)) as database:
        roster = Members([invite(database, name) for name in ("Ana", "Ben", "Cleo")], "watching")
        club = Club(Context(database, roster, Bots(None).choose, print))
        visitors = [Visitor(member) for member in (*roster, roster.invited_by("watching"))]
        for visitor in visitors:
            await club.arrive(visitor)
        await answer(club, visitors[0], m.NewTable("chameleon", "Ana, Ben", "no clock"))
        for visitor in visitors[1:]:
            await answer(club, visitor, m.Watch(1))
        yield club, *visitors
        await club.close()


def a_quiet_step(club):
    match = club.table(1).running.table.match
    return next(move for move in match.moves(0) if isinstance(move, moves.ChangeColor))


def call(method, move=None):
    return m.SeatCall(method, m.raw(move))


async def test_a_move_for_another_seat_is_refused(room):
    club, ana, *others = room
    match, step = club.table(1).running.table.match, a_quiet_step(club)
    for visitor in others:
        with pytest.raises(Refusal):
            await answer(club, visitor, call("submit", step))
    assert match.steps == []
    await answer(club, ana, call("submit", step))
    with pytest.raises(Refusal):
        await answer(club, others[0], call("undo"))
    assert len(match.steps) == 1


async def test_a_screen_acts_only_at_the_table_where_it_is(room):
    club, ana, *_ = room
    step = a_quiet_step(club)
    await answer(club, ana, m.Leave())
    for request in (call("submit", step), call("secrets"), m.ProposeAbandon(), m.ProposeBot(["Ben"]), m.CastVote(True)):
        with pytest.raises(Refusal, match="not at a table"):
            await answer(club, ana, request)


async def test_no_hand_no_record_and_no_vote_for_one_who_watches(room):
    club, _, _, cleo, spectator = room
    for visitor in (cleo, spectator):
        for request in (
            call("secrets"),
            call("hint_basis"),
            call("record"),
            m.GetRecord(1),
            m.ProposeAbandon(),
            m.Decline(1),
        ):
            with pytest.raises(Refusal):
                await answer(club, visitor, request)


async def test_a_vote_counts_only_for_the_proposal_that_was_shown(room):
    club, ana, ben, *_ = room
    await answer(club, ana, m.NewTable("chameleon", "Ana, Ben, Cleo", "no clock"))
    await answer(club, ben, m.Join(2))
    await answer(club, ana, m.ProposeBot(["Cleo"]))
    shown = ben.question.motion
    await answer(club, ana, m.ProposeAbandon())
    with pytest.raises(Refusal, match="no longer proposed"):
        await answer(club, ben, m.CastVote(True, shown))
    assert club.table(2).row.state == "playing"
    await answer(club, ben, m.CastVote(True, ben.question.motion))
    assert club.table(2).row.state == "abandoned"


async def bot_before_ben(club, opener, seconds):
    """A table at which the bot begins, and says that each move took so long."""

    async def choose(game, table, member, question):
        return bot(question), seconds

    bot, club.context.ask_bot = answerer(CHAMELEON), choose
    await answer(club, opener, m.NewTable("chameleon", "bot:easy, Ben"))
    return club.table(2)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.001)


async def test_bots_rest_until_a_player_comes_to_the_table(room):
    club, ana, ben, *_ = room
    table = await bot_before_ben(club, ana, seconds=10**6)
    match = table.running.table.match
    await until(lambda: match.steps)
    await answer(club, ana, m.GetStandings())
    assert len(match.steps) == 1
    await answer(club, ben, m.Join(2))
    await until(lambda: match.deciders == (1,))


async def test_a_watcher_is_sent_the_bots_moves_together_once_they_are_saved(room, monkeypatch):
    club, ana, *_ = room
    monkeypatch.setattr(limits, "WATCHING_SECONDS", 10**6)
    sent = []

    def send(message):
        if isinstance(message, m.Updates) and ana.table == 2:
            on_disk = record.load(CHAMELEON, club.table(2).row.path.read_bytes())
            sent.append((len(message.updates), on_disk.deciders))

    ana.send = send
    table = await bot_before_ben(club, ana, seconds=0.001)
    await until(lambda: sent[-1][1] == (1,))
    assert len(sent) <= 3 < len(table.running.table.match.steps)


async def test_the_server_works_out_no_hint(room):
    club, ana, *_ = room
    assert await answer(club, ana, call("hint_basis")) == await answer(club, ana, call("secrets"))


async def test_a_dismissed_screen_cannot_act(room):
    club, ana, *_ = room
    ana.dismiss("Goodbye.")
    with pytest.raises(Refusal):
        await answer(club, ana, call("submit", a_quiet_step(club)))


async def test_what_is_no_move_is_refused(room):
    club, ana, *_ = room
    for move in (None, {"do": "walk", "to": 99}, {"do": "win"}):
        with pytest.raises(Refusal, match="That is not a move in this game"):
            await answer(club, ana, call("submit", move))


async def test_changes_are_paced_and_questions_are_not(room, monkeypatch):
    club, ana, *_ = room
    step, waits = a_quiet_step(club), []

    async def note(seconds):
        waits.extend([seconds] * bool(seconds))

    ana.member.moves = limits.Allowance(limits.Rate(0.001, 2))
    monkeypatch.setattr(asyncio, "sleep", note)
    await answer(club, ana, call("submit", step))
    await answer(club, ana, call("undo"))
    assert await answer(club, ana, call("why_not", step)) is None
    assert waits == []
    await answer(club, ana, call("redo"))
    assert len(waits) == 1


@pytest.fixture
async def link():
    ours, theirs = socket.socketpair()
    link = Link(*await asyncio.open_unix_connection(sock=ours))
    with theirs:
        yield link, theirs
    link.cut()


@pytest.mark.parametrize(
    "sent",
    [
        m.packed({"type": "SeatCall", "method": "save"}),
        m.packed({"type": "SeatCall", "method": "hint"}),
        m.packed(m.Notice("From the server")),
        framed(b"\xc1"),
        LENGTH.pack(2**31),
    ],
    ids=["another method", "a hint", "not a request", "garbage", "too long"],
)
async def test_nonsense_ends_the_link(link, sent):
    link[1].sendall(m.packed(m.Leave()) + sent)
    assert [await link[0].receive(), await link[0].receive()] == [m.Leave(), None]


async def test_a_screen_that_stops_reading_is_dropped(link, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_UPDATES", limits.KIB)
    for _ in range(100):
        link[0].send(m.Notice("x" * 100_000))
    assert link[0].is_cut and link[0].fault == "it stopped reading"
