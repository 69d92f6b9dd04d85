"""Terms, clocks, forfeits and what a game counts for, on a fake clock."""

import asyncio
import re

import msgspec
import pytest

from engine import record
from engine.chameleon import moves
from engine.chameleon.game import CHAMELEON
from engine.game import Refusal, Result
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.players import parse_players
from tabletop_tui.club import messages as m
from tabletop_tui.club.server import seats
from tabletop_tui.club.server.results import counted_seats
from tabletop_tui.club.server.rows import SeatRow, TableRow
from tabletop_tui.club.terms import DAY, HOUR, Terms, read_terms, rough_time
from tabletop_tui.session.draft import Draft
from tabletop_tui.storage.records import Tally

from .rooms import NAMES, open_room

UNRATED = "1 hour, hints"
"""With a clock, and the first seat begins."""


@pytest.fixture
async def room(monkeypatch):
    async with open_room(monkeypatch) as room:
        yield room


async def end_turns(room, table, turns):
    for _ in range(turns):
        await room.call(table.row.players[table.row.awaited[0]].name, "submit", moves.EndTurn())


async def pick(room, *names):
    for name in names:
        await room.call(name, "submit", Pick("snail"))


async def refused(attempt, reason):
    with pytest.raises(Refusal, match=reason):
        await attempt


# Terms


def terms_of(text, players="Ana,Ben", at_a_party=False):
    draft = Draft(CHAMELEON, parse_players(CHAMELEON, players.split(",")))
    return read_terms(text, draft, at_a_party), draft.options


@pytest.mark.parametrize(
    ("text", "terms", "options"),
    [
        ("", Terms(3 * DAY, hints=False), ()),
        ("1 day, hints, equal turns", Terms(DAY, hints=True), ("equal-turns",)),
        ("  Two  WEEKS a turn and no hints.", Terms(14 * DAY, hints=False), ()),
        ("90min", Terms(5400, hints=False), ()),
        ("an hour,,", Terms(HOUR, hints=False), ()),
        ("no clock", Terms(None, hints=True), ()),
        ("no clock, hints off, random first", Terms(None, hints=False), ("random-first",)),
    ],
)
def test_terms_are_read_as_people_type_them(text, terms, options):
    assert terms_of(text) == (terms, options)


def test_there_is_no_clock_by_default_at_a_party_or_against_bots():
    assert terms_of("", at_a_party=True)[0] == terms_of("", "Ana,bot")[0] == Terms(None, hints=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("59 seconds", "from 1 minute to 14 days"),
        ("15 days", "from 1 minute to 14 days"),
        ("0 days", "from 1 minute to 14 days"),
        ("1.5 days", "is not a term"),
        ("1 month", "is not a term"),
        ("no equal turns", "is not a term"),
        ("1 day, no clock", "disagree about the clock"),
        ("hints, no hints", "disagree about hints"),
    ],
)
def test_terms_that_cannot_be_meant_are_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        terms_of(text)


def test_time_left_is_rounded_down():
    shown = [rough_time(seconds) for seconds in (3 * DAY - 1, 2 * DAY - 1, 2 * HOUR - 1, 119.9)]
    assert shown == ["2 days 23 hours", "47 hours", "119 minutes", "119 seconds"]


async def test_a_seat_may_name_its_piece(room):
    *_, other, last = LIZARD.pieces
    await room.ask("Ana", m.NewTable("lizards", f"me AS {last.title()}, open, bot as {other}"))
    assert [player.piece for player in room.club.table(1).row.players] == [last, LIZARD.pieces[0], other]
    await refused(room.ask("Ana", m.NewTable("lizards", f"me as {last}, bot as {last}")), "a piece of their own")
    await refused(room.ask("Ana", m.NewTable("lizards", "me as plaid, bot")), 'no piece "plaid"')


# Clocks and claims


async def test_neither_undo_nor_a_vote_nor_reconnecting_restarts_a_clock(room):
    table = await room.open("chameleon", "Ana, Ben", UNRATED)
    await end_turns(room, table, 2)
    room.now += HOUR - 1
    await room.call(
        "Ana", "submit", next(each for each in table.running.table.match.moves(0) if type(each) is moves.Walk)
    )
    await room.call("Ana", "undo")
    await room.call("Ana", "submit", moves.ProposeFinish())
    room.now += 60
    await room.call("Ana", "submit", moves.Withdraw())
    await room.disconnect("Ana")
    await room.connect("Ana")
    await refused(room.ask("Ben", m.MakeClaim()), "Ana has 1 second left")
    room.now += 1
    assert "let a bot play for Ana" in await room.ask("Ben", m.MakeClaim())
    assert not table.row.seats[0].forfeit  # Asking does nothing.


async def test_a_clock_stands_still_while_the_server_is_down(room):
    await room.open("lizards", "Ana, Ben", "1 hour")
    room.now += HOUR - 600
    await room.restart(down=DAY)
    await refused(room.ask("Ana", m.MakeClaim()), "Ben has 10 minutes left")


async def test_a_claim_hands_the_seat_to_a_bot_until_its_member_moves_again(room):
    table = await room.open("lizards", "Ana, Ben", "1 hour")
    await pick(room, "Ana", "Ben", "Ana")
    await room.disconnect("Ben")
    room.now += HOUR
    assert (await room.confirm("Ana", m.MakeClaim)).endswith("claim a second time to take the win at once.")
    await pick(room, "Ana")
    await room.connect("Ben")
    assert re.search(
        r"A bot made 3 moves for you(?s:.*)Ben picked(?s:.*)Your next move takes the seat back", room.told("Ben")
    )
    win = await room.ask("Ana", m.MakeClaim())
    assert "Take the win" in win  # Coming back is not enough.
    await pick(room, "Ana", "Ben")
    await refused(room.ask("Ana", m.MakeClaim(win)), "nothing to claim")
    assert record.load(LIZARD, table.row.path.read_bytes()).absences.forfeits == {}


async def test_a_stand_in_never_agrees_to_finish_and_its_member_keeps_the_vote_to_abandon(room):
    table = await room.open("chameleon", "Ana, Ben", UNRATED)
    await end_turns(room, table, 3)
    room.now += HOUR
    await room.confirm("Ana", m.MakeClaim)
    await room.ask("Ben", m.Leave())
    await room.call("Ana", "submit", moves.ProposeFinish())
    await room.ask("Ana", m.ProposeAbandon())
    assert table.running.table.match.steps[-1].move == moves.Vote(False)
    assert (table.row.state, table.missing_votes()) == ("playing", [2])


async def test_a_claim_against_a_voter_is_a_no(room):
    table = await room.open("chameleon", "Ana, Ben", UNRATED)
    await end_turns(room, table, 2)
    for proposal in (m.SeatCall("submit", m.raw(moves.ProposeFinish())), m.ProposeAbandon()):
        await room.ask("Ana", proposal)
        room.now += HOUR
        assert (await room.confirm("Ana", m.MakeClaim)).endswith("as a no?")
        assert (table.row.awaited, table.row.proposal, table.row.seats[1].forfeit) == ((0,), None, None)


async def test_a_claim_against_one_who_never_moved_only_opens_the_seat_and_retaking_it_gains_no_time(room):
    await room.ask("Ana", m.NewTable("lizards", "me, open, Ben", "1 hour"))
    room.now += HOUR
    await room.confirm("Ana", m.MakeClaim)
    assert room.club.table(1).row.seats[2].open
    await room.ask("Ben", m.Join(1))
    assert "Ben made no move in time at table 1" in room.told("Ben")
    assert "open Ben's seat" in await room.ask("Ana", m.MakeClaim())


async def test_turning_down_a_finish_is_no_first_move(room):
    table = await room.open("chameleon", "Ana, Ben", UNRATED)
    await room.call("Ana", "submit", moves.ProposeFinish())
    await room.call("Ben", "submit", moves.Vote(False))
    await end_turns(room, table, 1)
    room.now += HOUR
    assert "open Ben's seat" in await room.confirm("Ana", m.MakeClaim)


async def test_one_who_is_left_alone_may_take_the_win_though_the_rival_comes_back_to_stall(room):
    await room.open("lizards", "Ana, Ben", "1 hour")
    await pick(room, "Ana", "Ben", "Ana")
    room.now += HOUR
    assert room.status("Ana") == ["A rival's time has run out, so you can claim at table 1."]
    await room.confirm("Ana", m.MakeClaim)
    await room.ask("Ben", m.Join(1))
    await pick(room, "Ana")
    room.now += HOUR
    assert "Take the win" in await room.confirm("Ana", m.MakeClaim)


async def test_nobody_waits_for_the_clock_of_a_removed_member(room):
    await room.open("lizards", "Ana, Ben")
    await pick(room, "Ana", "Ben")
    await room.disconnect("Ben")
    room.database.set_member(2, removed=True)
    await room.club.reload_members()
    assert "let a bot play for Ben" in await room.confirm("Ana", m.MakeClaim)


# What a game counts for


async def test_a_rated_table_draws_lots_and_rates_members_and_its_rematch_rotates_under_a_new_number(room):
    table = await room.open("chameleon", "Ana, Ben")
    [first] = table.row.awaited
    assert table.row.options == ("random-first",) and first == 1
    await end_turns(room, table, 2)
    await room.ask("Ana", m.Say("Oh no"))
    await room.confirm("Ana", m.Resign)
    for name in ("Ana", "Ben"):
        await room.call(name, "rematch")
    assert (table.number, table.row.awaited, table.row.rated) == (2, (0,), True)
    await room.restart()
    standings = await room.standings("chameleon")
    assert [*standings] == ["Ben", "Ana"] and standings["Ben"].rating > 1500 > standings["Ana"].rating
    [game] = await room.ask("Cleo", m.GetFinished())
    assert (game.number, game.outcome) == (1, "Ben won; Ana resigned.")
    await refused(room.ask("Ana", m.Join(1)), "a rematch has followed it")
    assert [line.text for line in room.database.talk(2)] == ["Oh no"]


async def test_an_opener_who_leaves_a_lost_lot_keeps_it_until_it_is_played(room):
    table = await room.open("chameleon", "Ana, Ben")
    for _ in range(4):
        for dodge in ("abandon", "resign"):
            assert table.row.players[table.row.awaited[0]].name == "Ben"
            await (room.confirm("Ana", m.Resign) if dodge == "resign" else abandon(room))
            await room.restart()
            table = await room.open("chameleon", "Ben, Ana" if dodge == "resign" else "Ana, Ben", opener="Ana")
    beginners = set()
    for _ in range(6):
        beginners.add(table.row.players[table.row.awaited[0]].name)
        while not all(seat.moved for seat in table.row.seats):
            [seat], match = table.row.awaited, table.running.table.match
            await room.call(match.setup.names[seat], "submit", match.moves(seat)[0])
        await room.confirm("Ben", m.Resign)
        table = await room.open("chameleon", "Ana, Ben")
    assert beginners == {"Ana", "Ben"}


async def abandon(room):
    await room.ask("Ben", m.Leave())
    await room.ask("Ana", m.ProposeAbandon())


@pytest.mark.parametrize(
    ("players", "terms"), [("Ana, Ben", "hints"), ("Ana, Ben", "no clock, no hints"), ("Ana, Ben, bot", "")]
)
async def test_hints_a_bot_or_no_clock_leave_a_game_unrated(room, players, terms):
    table = await room.open("chameleon", players, terms)
    await end_turns(room, table, 2)
    await room.confirm("Ben", m.Resign)
    if table.row.state == "playing":
        await room.confirm("Ana", m.MakeClaim)
    ana = (await room.standings("chameleon"))["Ana"]
    assert (ana.games.wins, ana.rating) == (1, None)


@pytest.mark.parametrize("by_the_host", [False, True])
async def test_a_game_counts_for_nobody_once_a_bot_was_given_a_seat(room, by_the_host):
    table = await room.open("chameleon", "Ana, Ben", UNRATED if by_the_host else "no clock")
    await end_turns(room, table, 3)
    await room.ask("Ben", m.Leave())
    await (seats.give_to_bot(table, 1, "random") if by_the_host else room.ask("Ana", m.ProposeBot(["Ben"])))
    await room.settle()
    await room.confirm("Ana", m.Resign)
    assert table.ending().endswith("A bot stood in for Ben. It counts for nobody.")
    assert await room.standings("chameleon") == {}


async def test_with_no_clock_one_who_resigns_to_a_bot_is_warned_that_the_game_will_count_for_nobody(room):
    await room.open("lizards", "Ana, Ben, Cleo", "no clock")
    await pick(room, "Ana", "Ben", "Cleo")
    for name in ("Ana", "Ben"):
        assert "counts for nobody" in await room.confirm(name, m.Resign)
    assert await room.standings("lizard") == {}


async def test_a_newcomer_inherits_no_wins_in_the_series_and_a_namesake_no_results(room):
    table = await room.open("lizards", "Ana, Ben")
    await pick(room, "Ana", "Ben")
    await room.confirm("Ana", m.Resign)
    await room.ask("Ben", m.Leave())
    await room.call("Ana", "rematch")
    assert table.running.table.match.series == (0, 1)
    await room.ask("Ben", m.Decline(2))
    await room.ask("Cleo", m.Join(2))
    assert table.running.table.match.series == (0, 0)

    room.database.set_member(2, removed=True)
    room.database.add_member("Ben", "another")
    await room.restart()
    assert [*await room.standings("lizard")] == ["Ben (left)", "Ana"]


async def test_what_waits_for_a_member_names_turns_the_time_left_and_offered_seats(room):
    await room.ask("Ana", m.NewTable("chameleon", "me, Ben", UNRATED))
    await room.ask("Cleo", m.NewTable("lizards", "me, Ana", "1 day"))
    room.now += HOUR / 2
    ana, ben = (room.status(name) for name in ("Ana", "Ben"))
    assert ana[:2] == [
        "It is your turn at tables 1 and 2.",
        "Time left: 30 minutes at table 1 and 23 hours at table 2.",
    ]
    assert ben == ["A seat is offered to you at table 1, Life of a Chameleon."]


async def test_a_bare_review_finds_a_members_own_latest_game_however_old(room, monkeypatch):
    monkeypatch.setattr("tabletop_tui.club.server.requests._FINISHED_LISTED", 1)
    for name in ("Ana", "Ben"):
        await room.open("lizards", f"{name}, bot")
        await pick(room, name)
        await room.confirm(name, m.Resign)
    for name, player in (("Ana", "Ana"), ("Cleo", "Ben")):
        _, data = await room.ask(name, m.GetRecord(None))
        assert record.load(LIZARD, data).setup.names[0] == player
    assert [game.number for game in await room.ask("Ana", m.GetFinished())] == [2, 1]


async def test_a_damaged_table_that_was_declined_is_its_members_again_once_repaired_with_no_time_lost(room):
    table = await room.open("lizards", "Ana, Ben", "1 hour")
    await pick(room, "Ana", "Ben", "Ben")
    for name in ("Ana", "Ben"):
        await room.ask(name, m.Leave())
    whole = table.row.path.read_bytes()
    table.row.path.write_text("{")
    await refused(room.ask("Ana", m.Join(1)), "cannot be opened")
    await room.ask("Ana", m.Decline(1))
    assert (await room.ask("Ana", m.GetLobby())).tables == []
    room.now += DAY
    table.row.path.write_bytes(whole)
    await room.ask("Ben", m.Join(1))
    await refused(room.ask("Ben", m.MakeClaim()), "Ana has 60 minutes left")
    assert len((await room.ask("Ana", m.GetLobby())).tables) == 1
    await room.ask("Ana", m.Join(1))
    await pick(room, "Ana")


async def test_a_guest_is_never_sent_the_save_or_its_seed(room, monkeypatch):
    seed = 271828182845904523536028747135266249
    monkeypatch.setattr("tabletop_tui.club.server.new_tables.fresh_seed", lambda: seed)
    table = await room.open("chameleon", "Ana, Ben")
    await end_turns(room, table, 2)
    await room.confirm("Ana", m.Resign)
    requests = [m.SeatCall("record"), m.GetRecord(1), m.GetRecord(None), m.GetFinished(), m.GetLobby()]
    answers = [await room.ask("Ana", request) for request in requests]
    assert str(seed).encode() in table.row.path.read_bytes()
    assert str(seed).encode() not in msgspec.msgpack.encode([answers, room.heard])
    for data in (answers[0], answers[1][1], answers[2][1]):
        sent = record.read(CHAMELEON, data)
        assert (sent.dice.seed, sent.dice.used, len(sent.moves)) == ("0", 0, 2)


# Who is told of a forfeit, and what ends without one


async def test_the_others_hear_of_a_forfeit_and_only_one_who_is_left_alone_is_offered_the_win(room):
    await room.open("lizards", "Ana, Ben, Cleo", "1 hour")
    await pick(room, "Ana", "Ben", "Cleo", "Ana")
    await room.confirm("Ben", m.Resign)
    assert "Ben resigned, and ranks last." in room.told("Ana")
    assert not re.search("Ben resigned, and|Your time ran out", room.told("Ben"))
    assert "claim the win" not in room.told("Ana") + room.told("Cleo")
    await refused(room.ask("Ana", m.MakeClaim()), "nothing to claim")

    room.now += HOUR
    await room.confirm("Ana", m.MakeClaim)
    assert "Cleo timed out, and ranks last. No other member is left: play on, or claim the win." in room.told("Ana")
    assert "Your time ran out at table 1." in room.told("Cleo")
    assert "claim the win" not in room.told("Ben") + room.told("Cleo")


async def test_there_is_no_win_to_claim_against_bots(room):
    await room.open("lizards", "Ana, bot", "1 hour")
    await pick(room, "Ana")
    await refused(room.ask("Ana", m.MakeClaim()), "nothing to claim")


@pytest.mark.parametrize(
    ("players", "picks", "question"),
    [
        ("Ana, bot", [], "Close the table, with no result?"),
        ("Ana, open", ["Ana"], "Close the table, with no result?"),
        ("Ana, Ben", [], "Give up your seat, with no result?"),
        ("Ana, bot", ["Ana"], "you lose it."),
    ],
)
async def test_resigning_is_a_loss_only_after_a_move_against_somebody(room, players, picks, question):
    await room.open("lizards", players, "1 hour")
    await pick(room, *picks)
    assert (await room.ask("Ana", m.Resign())).endswith(question)


async def test_a_kill_gives_back_at_most_a_thirtieth_of_the_shortest_turn(room):
    def next_beat():
        return room.club._uptime._beat.when() - asyncio.get_running_loop().time()

    await room.open("lizards", "Ana, Ben", "1 day")
    assert 2 < next_beat() <= 60
    await room.open("lizards", "Cleo, Dev", "1 minute")
    await room.open("lizards", "Ana, Ben", "1 hour")
    assert next_beat() <= 2
    room.now += 2
    room.club._uptime._write()
    await room.database.flush()
    assert room.database.options()["uptime"] == 2 and next_beat() <= 2


# The standings


def finished(names, scores, *, rated=False, early=False, seconds=HOUR, idle=()):
    """A table's row once its game is over. Every person has moved, but for those who were `idle`."""
    players = parse_players(CHAMELEON, names.split(", "))
    places = [SeatRow(player=each, moved=each.name not in idle, open=False) for each in players]
    for seat in places:
        seat.member = NAMES.index(seat.player.name) + 1 if seat.player.name in NAMES else None
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    result = Result(winners, scores, early=early)
    return TableRow(
        number=0, game="chameleon", opener=1, seats=places, result=result, rated=rated, terms=Terms(seconds)
    )


async def standings_after(room, *rows):
    for number, row in enumerate(rows, 1):
        row.number = number
        await room.database.store_table(row)
    await room.restart()
    await room.standings("chameleon")  # Asking again must count nothing twice.
    return await room.standings("chameleon")


@pytest.mark.parametrize(
    ("names", "scores", "seconds", "counted"),
    [
        ("Ana, bot", (5, 0), HOUR, []),
        ("Ana, bot", (0, 5), HOUR, [0]),
        ("Ana, bot", (0, 5), None, []),
        ("Ana, Ben, bot", (5, 0, 0), None, [0, 1]),
    ],
)
def test_an_early_finish_against_bots_is_no_win_and_on_a_clock_no_way_out(names, scores, seconds, counted):
    assert counted_seats(finished(names, scores, early=True, seconds=seconds)) == counted


async def test_each_person_who_moved_is_counted_once_and_games_against_bots_alone_apart(room):
    game = finished("Ana, Ben, Cleo, bot", (1, 9, 0, 2), idle=["Cleo"])
    standings = await standings_after(room, game, finished("Ana, bot", (5, 0)))
    assert {name: (each.games, each.against_bots) for name, each in standings.items()} == {
        "Ana": (Tally(games=1, losses=1), Tally(games=1, wins=1)),
        "Ben": (Tally(games=1, wins=1), Tally()),
    }


async def test_a_game_in_which_only_one_moved_rates_nobody(room):
    standings = await standings_after(room, finished("Ana, Ben", (5, 0), rated=True, idle=["Ben"]))
    assert [each.rating for each in standings.values()] == [None]


async def test_the_rated_come_first_then_wins_then_ties_and_last_those_who_played_only_bots(room):
    games = [finished("Ana, bot", (5, 0)), finished("Cleo, Dev", (5, 5)), finished("Dev, Ben", (5, 0))]
    assert [*await standings_after(room, *games)] == ["Dev", "Cleo", "Ben", "Ana"]
    games.append(finished("Ana, Ben", (5, 0), rated=True))
    assert [*await standings_after(room, *games)] == ["Ana", "Ben", "Dev", "Cleo"]
