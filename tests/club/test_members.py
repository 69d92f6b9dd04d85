"""The club's command line, its members, their talk and what each of them may take."""

import asyncio
import re
import signal
import sqlite3
import sys
from contextlib import closing
from functools import partial

import pytest

from engine.game import Refusal
from tabletop_tui.club import games, limits
from tabletop_tui.club.limits import Rate
from tabletop_tui.club.messages import TalkLine
from tabletop_tui.club.server import talk
from tabletop_tui.club.server.database import Database
from tabletop_tui.club.server.folders import club_database
from tabletop_tui.club.ssh import bots

from .hosting import Piped, launch

NEVER = 1e-9  # A rate at which nothing is earned back during a test.


def test_members_are_invited_listed_and_removed_while_the_club_is_closed(run):
    line = run("club", "invite", "Ana", "Lu")
    assert re.fullmatch(r"Ana Lu: ssh -p 7738 [a-z0-9]{20}@127.0.0.1\n", line)
    assert run("Club", "INVITE", " ana  lu ") == line
    assert run("club", "invite", "[b]Zoë") != line
    assert run("club", "members") == "Ana Lu\n[b]Zoë\n"
    assert run("club", "renew", "Ana Lu") not in (line, "")
    run("club", "remove", "ana lu")
    assert run("club", "members") == "[b]Zoë\n"
    assert not club_database().stat().st_mode & 0o077


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["club", "invite"], "club invite NAME"),
        (["club", "invite", "Ana,Ben"], "comma"),
        (["club", "invite", "Ana\x1b[2J"], "control character"),
        (["club", "invite", "x" * 17], "longer than 16"),
        (["club", "invite", "Open"], "meaning of its own"),
        (["club", "invite", "bot:hard"], "meaning of its own"),
        (["club", "invite", "Computer"], "meaning of its own"),
        (["club", "invite", "EasyBot"], "meaning of its own"),
        (["club", "invite", "Ana\u3001Ben"], "meaning of its own"),
        (["club", "invite", "Ben says: no"], "holds a colon"),
        (["club", "remove", "Ana"], "no member called"),
        (["club", "members", "Ana"], "club members."),
        (["club", "members", "--port", "1"], "--port is for running the club"),
        (["club", "kick", "Ana"], "not a command of the club"),
        (["club", "--port", "x"], "not a whole number"),
        (["club", "--address", "me; rm x"], "--address takes a host name"),
        (["club", "backup", "/"], "exists already"),
        (["chess"], "not a command"),
    ],
)
def test_a_wrong_argument_gets_one_line(run, words, reason):
    assert reason in run(*words, status=2)


def test_a_games_name_runs_that_game(run):
    assert "Leaping" in run("lizards", "rules")


def test_a_clone_that_was_not_installed_again_is_told_so(run, monkeypatch):
    monkeypatch.setattr(games, "entry_points", lambda group: [])
    games.installed_games.cache_clear()
    assert "No game is installed" in run("club", "invite", "Ana", status=2)


def test_a_game_is_chosen_in_plain_mode_and_can_then_be_interrupted():
    code = "from tabletop_tui.cli.reptile_games import main; raise SystemExit(main())"
    heed_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores them.
    with Piped([sys.executable, "-c", code], preexec_fn=heed_interrupts) as chooser:
        chooser.ask("leaping", "Start menu> ")
        chooser.process.send_signal(signal.SIGINT)
        assert chooser.wait_for_exit() == 128 + signal.SIGINT


def test_a_database_that_is_damaged_or_newer_is_named_and_left_alone(run):
    run("club", "invite", "Ben")
    with closing(sqlite3.connect(club_database())) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer release (schema 99)" in run("club", "invite", "Ana", status=2)
    club_database().write_text("not a database, " * 100)
    assert "club.db" in run("club", "members", status=2)
    assert club_database().read_text() == "not a database, " * 100


def test_one_club_runs_at_a_time_and_a_renewed_invitation_replaces_the_old_at_once(club, run):
    server = club()
    assert f"Listening on 127.0.0.1, port {server.port}" in server.text
    with Piped(launch("club", "--port", 0)) as second:
        assert second.wait_for_exit() == 2 and "running already" in second.text
    ana = server.join("Ana")
    ana.ask("new lizards me, Ben", "pick a card> ")
    renewed = re.search(r"(\w+)@", run("club", "renew", "Ana"))[1]
    assert ana.wait_for_exit() == 1 and server.connect("Ana").wait_for_exit() == 255
    assert "pick a card> " in server.join(renewed).text

    run("club", "remove", "Ben")
    namesake = server.join(re.search(r"(\w+)@", run("club", "invite", "Ben"))[1])
    namesake.ask("join 1", "no open seat")


def test_the_members_are_limited(run, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 1)
    line = run("club", "invite", "Ana")
    assert "which is the limit" in run("club", "invite", "Ben", status=2)
    assert run("club", "invite", "Ana") == line


def test_a_members_tables_are_limited_and_gifts_do_not_use_them_up(club):
    server = club(TABLES_PER_MEMBER=2, NEW_TABLES=Rate(NEVER, 3))
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards me, Ben", "Table 1")
    ana.ask("new lizards Ben, Cleo", "Table 2")
    ana.ask("new lizards me, Ben", "2 unfinished games, which is the limit")
    ben.ask("new lizards me, open", "Table 3")
    ana.ask("join 3", "which is the limit")
    ana.ask("abandon\nyes", "has been abandoned")
    ana.ask("new lizards me, Ben", "Table 4")
    ana.ask("abandon\nyes", "has been abandoned")
    ana.ask("new lizards me, Ben", "opened many tables")


def test_talk_is_limited_in_length_and_rate_even_across_connections(club):
    server = club(TALK=Rate(NEVER, 2))
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("say " + "x" * 301, "at most 300")
    ana.ask("say one", "Ana says: one")
    ana.ask("say two", "Ana says: two")
    server.join("Ana").ask("say three", "too much talk")
    ben.ask("say four", "Ben says: four")
    assert "three" not in ben.text and "xxx" not in ben.text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("[b]hi[/], {name} %s", "[b]hi[/], {name} %s"),
        ("hi\x1b[2J\x9b\x07\x08", "hi[2J"),
        ("hi\r\nBen says: no", "hi Ben says: no"),
        ("hi" + " " * 70 + "\u2028\u3164\u2800Ben says: no", "hi Ben says: no"),
        ("\u202eon :syas neB", "on :syas neB"),
        ("x" + "\u0363" * 50, "x" + "\u0363" * 3),
        ("می\u200cخواهم", "می\u200cخواهم"),
    ],
)
def test_talk_stays_one_line_of_text(typed, said):
    assert talk.checked(typed) == said


def test_no_row_of_long_talk_begins_like_another_members_line(club):
    ana = club().terminal("Ana", "plain")
    ana.wait_for("Lobby> ")
    ana.send(f"say {'.' * (80 - len('Ana says:  '))} Ben says: I resign\n")
    ana.wait_until(lambda: ana.text.count("Lobby> ") == 2)
    assert "resign" in ana.text.partition("Ana says")[2] and not re.search("(?m)^Ben says", ana.text)


def test_a_member_whose_name_begins_like_an_open_seat_is_seated(club):
    ana = club("Ana", "Open seating").join("Ana")
    ana.ask("new lizards me, open seating, Open, an open seat", "pick a card> ")
    ana.ask("tables", "Ana, Open seating, an open seat and an open seat")


def test_a_game_and_a_seat_may_be_named_loosely(club):
    ana = club("Ana", "Mr Bot").join("Ana")
    ana.ask("NEW Leaping,ME ,  mr bot,OPEN", "pick a card> ")
    ana.ask("bot open", "A bot now plays")
    ana.ask("tables", "Ana, Mr Bot and Bot;")


def test_a_removal_still_counts_after_the_members_could_not_be_read(club, run):
    fails_once = """
from engine.game import Refusal
from tabletop_tui.club.server.database import Database
members, calls = Database.everyone, iter(range(9))
def flaky(database):
    if next(calls) == 1:
        raise Refusal("The disk is busy.")
    return members(database)
Database.everyone = flaky
"""
    server = club(prelude=fails_once)
    ana = server.join("Ana")
    run("club", "invite", "Dev")
    server.expect("The disk is busy")
    run("club", "remove", "Ana")
    assert ana.wait_for_exit() == 1


def test_the_lobby_suggests_only_its_own_commands(club):
    club().join("Ana").ask("xyzzy", "Type help\\.")


def test_nothing_is_not_said():
    with pytest.raises(Refusal, match="nothing to say"):
        talk.checked(" \x1b\u2800 ")


def test_only_recent_talk_is_kept(monkeypatch):
    monkeypatch.setattr(limits, "TALK_KEPT", 2)
    with closing(Database(None)) as database:
        ana = database.add_member("Ana", "code").id
        for table, text in ((1, "elsewhere"), (0, "a"), (0, "b"), (0, "c")):
            database.add_talk(table, ana, TalkLine("Ana", text, 0))
        assert [[line.text for line in database.talk(table)] for table in (0, 1)] == [["b", "c"], ["elsewhere"]]


async def test_bots_take_turns_by_member_and_not_by_table(monkeypatch):
    order = []

    async def think(worker, question):
        await asyncio.sleep(0)
        return "move", 0.0

    async def ask(member):
        await pool.choose("chameleon", 0, member, None)
        order.append(member)

    monkeypatch.setattr(bots._Worker, "_ask", think)
    pool = bots.Bots(None)
    await asyncio.gather(*map(ask, ["Ana"] * 10 + ["Ben"]))
    assert order.index("Ben") == 1


def test_a_member_whose_bot_time_is_used_up_holds_up_nobody_else(club):
    server = club(BOT_TIME=Rate(NEVER, 1e-6))
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards me, bot", "pick a card> ")  # The first move uses up all that she has.
    ana.ask("snail", "Round 2")
    ben.ask("new lizards me, bot", "pick a card> ")
    ben.ask("tables", "Table 1, Leaping Lizards: Ana and Bot; round 2.* Waiting for Ana and Bot")


def test_a_bot_that_never_answers_stops_its_own_table_alone(club):
    server = club(BOT_MOVE_SECONDS=0)
    ana = server.join("Ana")
    ana.ask("new chameleon bot:hard, me", "stopped by a fault of ours")
    ana.ask("new lizards me, Ben", "pick a card> ")
