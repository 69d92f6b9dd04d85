"""A full disk and a locked database: play goes on, nothing is lost once they are mended, and nothing untrue is said."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest
from msgspec.structs import replace

from engine.lizard.game import LIZARD
from tabletop_tui.club.server.database import Database
from tabletop_tui.club.server.folders import club_database
from tabletop_tui.club.server.rows import TableRow

from .hosting import latest

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it sets another process's limits")

BRIEF_WAIT = "from tabletop_tui.club.server import database; database._LOCK_SECONDS = 0.05"
FULL_BUT_FOR_THE_RESERVE = """
import errno, os
from tabletop_tui.club.server.folders import club_folder
def fsync(handle):
    if (club_folder() / "full").exists() and (club_folder() / "reserve").exists():
        raise OSError(errno.ENOSPC, "No space left on device")
os.fsync = fsync
"""


@contextmanager
def no_room(server):
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    if server.process.poll() is None:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(server):
    with closing(sqlite3.connect(club_database())) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@pytest.mark.parametrize("trouble", [no_room, locked])
def test_a_table_and_a_result_from_a_time_of_trouble_outlast_a_kill(club, trouble):
    server = club(prelude=BRIEF_WAIT)
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards me, Ben", "pick a card> ")
    ben.ask("join 1", "pick a card> ")
    ben.ask("snail", "Waiting for Ana")
    ana.ask("snail", "Round 2")
    ben.hear("Round 2")
    with trouble(server):
        ben.ask("resign\nyes", "Game over")
        ana.ask("new lizards me, Cleo, Ben", "Table 2(?s:.*)pick a card> ")
        ana.ask("say still here", "Ana says")
        server.expect("Cannot use .*club.db.*writing is retried")
    ana.ask("ladybug", "Waiting for Cleo")
    if trouble is no_room:
        server.expect("Table 1: Saved again")
    server.kill()

    ana = club().join("Ana")
    assert "Table 2" in ana.text and "Waiting for Cleo" in ana.text
    ana.ask("talk", "still here")
    ana.ask("lobby", "Lobby> ")
    ana.ask("finished", "Ana and Ben.*Ana won")


async def test_a_table_that_a_locked_database_would_not_take_outlasts_a_kill_and_is_taken_in_once(monkeypatch):
    def progress_after_a_restart():
        with closing(Database(club_database())) as restarted:
            restarted.catch_up()
            return [row.progress for row in restarted.tables()[0]]

    monkeypatch.setattr("tabletop_tui.club.server.database._LOCK_SECONDS", 0)
    row, aside = TableRow(number=1, game="lizard", opener=1, seats=[]), club_database().with_name("unwritten")
    with closing(Database(club_database())) as database:
        with locked(None):
            await database.store_table(replace(row, progress="round 1"))
        left = aside.read_bytes()
        assert database.tables_are_safe and progress_after_a_restart() == ["round 1"]

        await database.store_table(replace(row, progress="round 2"))
        aside.write_bytes(left)  # As if a kill had come before it was deleted.
        assert progress_after_a_restart() == ["round 2"] and not aside.exists()


def test_stopping_on_a_full_disk_saves_in_the_room_that_was_set_aside(club):
    server = club(prelude=FULL_BUT_FOR_THE_RESERVE)
    ana = server.join("Ana")
    ana.ask("new lizards me, Ben", "pick a card> ")
    club_database().with_name("full").touch()
    ana.ask("snail", "The host could not save the game")
    server.type("quit")
    ana.expect("Your games are saved")
    assert server.wait_for_exit() == 0 and len(latest(LIZARD).steps) == 1


def test_neither_guests_nor_a_script_are_told_that_a_game_is_saved_when_it_is_not(club, run):
    server = club()
    ana = server.join("Ana")
    ana.ask("new lizards me, Ben", "pick a card> ")
    with no_room(server):
        ana.ask("snail", "The host could not save the game")
        assert "Not saved" in run("club", "quit", status=1)
        ana.expect("the latest moves may be lost")
        assert server.wait_for_exit() == 1
    assert "are saved" not in ana.text and "Not saved" in server.text.partition("The club is closed")[2]
