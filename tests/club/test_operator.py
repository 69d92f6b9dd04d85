"""Running the club as a service: the operator's commands from any shell, and its output."""

import re
import shutil
import signal
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from engine.lizard.game import LIZARD
from tabletop_tui.club.server.folders import club_database, club_folder, only_server
from tabletop_tui.storage.folders import data_folder

from .hosting import latest

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAID = "sa[^:]+"  # A line is "said, 2 hours ago" once the fixture is that old.
TIME = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d"


def test_the_terminals_commands_work_from_any_shell(club, run, home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(home / ("deep" * 30)))  # Longer than a socket's address can be.
    server = club()
    ana, ben = server.join("Ana"), server.join("Ben")
    server.expect(f"(?m)^{TIME} Ben is here")
    ana.ask("new lizards me, Cleo", "pick a card> ")
    assert "1. Ana: here.\n2. Cleo: away.\n" in (who := run("club", "who")) and "In the lobby: Ben." in who
    assert f"Cleo: ssh -p {server.port} {server.codes['Cleo']}@" in run("club", "invitations")

    ben.ask("new lizards me, Cleo", "pick a card> ")
    assert "table 1, the seat of Cleo has gone to a bot. The game counts for nobody" in run("club", "bot", "cleo at 1")
    ana.expect("A bot now plays for Cleo")
    assert "At table 1" in run("club", "back", "Cleo")
    assert "No bot plays for Cleo" in run("club", "back", "Cleo", status=2)

    run("club", "mute", "ben")
    ben.ask("say unheard", "The host has muted you")
    assert run("club", "members") == "Ana\there now\nBen\there now, muted\nCleo\n"
    run("club", "unmute", "Ben")
    ben.ask("say heard", "Ben says: heard")
    assert "unheard" not in ben.text

    run("club", "quit")
    assert "no club is running" in run("club", "who")
    assert server.wait_for_exit() == 0
    assert re.fullmatch(f"Ana\tlast seen {TIME}\nBen\tlast seen {TIME}\nCleo\n", run("club", "members"))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["bot", "Ana"], "No club is running"),
        (["play", "Ana"], "not a command of the club"),
        (["mute", "Zed"], "no member called"),
        (["mute", "Ana", "--erase"], "--erase is for club remove"),
        (["notify", "Ana"], "club notify NAME URL"),
        (["renew", "spectators"], "Only a party has"),
        (["who", "--components", "x"], "--components is for running the club"),
        (["--components", __file__], "Cannot use .*test_operator.py"),
    ],
)
def test_a_wrong_command_gets_one_line(run, words, reason):
    run("club", "invite", "Ana")
    assert re.search(reason, run("club", *words, status=2))


def test_a_command_in_the_wrong_data_folder_founds_no_club(run):
    assert run("club", "members") == ""
    run("club", "mute", "Ana", status=2)
    assert not club_database().exists()


def test_a_club_of_release_1_1_goes_on_and_its_members_can_be_erased(club, run):
    shutil.copytree(FIXTURES / "release-1.1" / "club", data_folder())
    server = club()
    assert server.codes["Cleo"] == "x3i3bzq9gtbimsxb7jr3" and "3 members and 2 tables" in server.text
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("talk", f"Ana {SAID}: Your move, Ben")
    ben.ask("join 2", "Ben[^\n]*3 actions> ")
    ben.ask("join 3", "pick a card> ")
    ana.ask("join 3", "pick a card> ")
    ben.ask("ladybug", "Waiting for Ana")
    ana.ask("ladybug", "Cleo snail")
    ana.ask("lobby", f"Dev {SAID}: Count me in\nCleo {SAID}: Later(?s:.*)Lobby> ")
    assert "Cleo" in (standings := ana.ask("standings", "(?s:.*)Lobby> ")) and "Dev" in standings

    run("club", "remove", "Cleo", "--erase")
    server.ask("remove --erase dev", "erased")  # Release 1.1 removed him.
    after = ana.ask("standings", "(?s:.*)Lobby> ") + ana.ask("talk", "(?s:.*)Lobby> ")
    assert "Who is for a race" in after and "Ben" in after and "Cleo" not in after and "Dev" not in after


def test_the_database_is_not_upgraded_under_an_earlier_release_that_still_runs(run):
    shutil.copytree(FIXTURES / "release-1.1" / "club", data_folder())
    with only_server(club_folder(), ""):
        assert "Restart the club first" in run("club", "invite", "Eve", status=2)
    with closing(sqlite3.connect(club_database())) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)


def test_it_starts_with_no_temporary_folder_outlasts_a_hangup_and_deals_its_own_tiles(club, home):
    (home / "tiles.toml").write_bytes((FIXTURES / "release-1.0" / "tiles.toml").read_bytes())
    no_temporary_folder = "import tempfile; tempfile._candidate_tempdir_list = list\n"
    no_temporary_folder += "ctypes.util.find_library = find_library"
    nohup = {"preexec_fn": partial(signal.signal, signal.SIGHUP, signal.SIG_IGN)}
    server = club(prelude=no_temporary_folder, popen=nohup, arguments=["--components", home / "tiles.toml"])
    server.process.send_signal(signal.SIGHUP)
    server.join("Ana").ask("new lizards me, Ben", "pick a card> ")
    assert latest(LIZARD).setup.components == LIZARD.read_components((home / "tiles.toml").read_bytes())
    assert latest(LIZARD).setup.components != LIZARD.components()


def test_the_spectators_line_is_renewed(lizards):
    table = lizards()
    watcher = table.join("Spectators")
    renewed = table.ask("renew spectators", r"\w+(?=@)")
    assert watcher.wait_for_exit() == 1 and table.connect("Spectators").wait_for_exit() == 255
    assert "watching" in table.join(renewed).text
