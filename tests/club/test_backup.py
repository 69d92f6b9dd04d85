"""Backing the club up, and putting a backup back."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tabletop_tui.club.server.database import LOBBY, Database
from tabletop_tui.club.server.folders import club_database, club_folder, hosting_folder, only_server
from tabletop_tui.storage.folders import data_folder

RELEASE_1_1 = Path(__file__).parents[1] / "fixtures" / "release-1.1"
RELEASE_1_2 = RELEASE_1_1.with_name("release-1.2")
BACKUP = str(RELEASE_1_1 / "backup")
"""After it was made, the club finished table 5, removed Dev and renewed Cleo's invitation."""


def lines(run):
    return dict(re.findall(r"(?m)^(.+): ssh -p \d+ (\w+)@", run("club", "invitations")))


def tables():
    with closing(Database(club_database())) as database:
        return database.tables()[0]


@pytest.fixture
def old_club():
    shutil.copytree(RELEASE_1_1 / "club", data_folder())


def test_a_backup_in_the_wrong_data_folder_is_refused(run, home):
    for _ in ("with no database", "with an empty one"):
        assert "no club with members in" in run("club", "backup", str(home / "copy"), status=2)
        run("club", "members")
    assert not (home / "copy").exists()


def test_a_backup_that_fails_leaves_nothing_that_looks_like_one(run, home, old_club):
    (club_folder() / "lizard" / "unreadable.json").mkdir()
    assert "Cannot back up" in run("club", "backup", str(home / "copy"), status=2)
    assert not (home / "copy").exists()


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")], ids=["missing", "empty"])
@pytest.mark.parametrize("words", [["--port", "0"], ["invite", "Eve"], ["backup", "copy"]], ids=" ".join)
def test_saves_without_their_database_are_not_a_new_club(run, old_club, lose, words):
    lose(club_database())
    assert "club.db is missing or empty" in run("club", *words, status=2)
    assert not club_database().exists() or not club_database().read_bytes()


def test_a_restore_keeps_the_withdrawals_of_release_1_1_and_what_it_replaces(run, old_club):
    said = run("club", "restore", BACKUP)
    assert "stay so: Cleo and Dev." in said and "work again" not in said
    assert lines(run) == {"Ana": "wh4iwdj9ec2xpgp6wirp", "Ben": "6eennvr4tipfuwpz65s3", "Cleo": "x3i3bzq9gtbimsxb7jr3"}
    assert sum(bool(row.result) for row in tables()) == 2

    run("club", "restore", re.search(r"replaces is in (.*)\.\n", said)[1])
    assert sum(bool(row.result) for row in tables()) == 3 and "Dev" not in lines(run)


def test_a_restore_keeps_later_removals_renewals_erasures_and_members(run, home, old_club):
    run("club", "backup", str(home / "monday"))
    for words in (["remove", "Ben"], ["renew", "Ana"], ["remove", "Cleo", "--erase"], ["invite", "Ben"]):
        run("club", *words)
    run("club", "mute", "Ana")
    now = lines(run)
    run("club", "restore", str(home / "monday"))
    assert lines(run) == now and "muted" in run("club", "members")
    with closing(Database(club_database())) as database:
        assert "Cleo" not in [line.speaker for line in database.talk(LOBBY)]


def test_a_newer_backup_brings_its_own_withdrawals(run, home, old_club, monkeypatch):
    run("club", "backup", str(home / "monday"))
    run("club", "remove", "Ben")
    run("club", "renew", "Ana")
    run("club", "backup", str(home / "tuesday"))
    expected = lines(run)
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "spare machine"))
    for day in ("monday", "tuesday"):
        run("club", "restore", str(home / day))
    assert lines(run) == expected


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda folder: (folder / "club.db").write_text("rubbish " * 99)])
def test_where_withdrawals_cannot_be_read_it_says_whose_lines_work_again(run, old_club, damage):
    damage(club_folder())
    (hosting_folder() / "host_key").write_text("another")
    assert re.search("lines work again.*: Ana, Ben, Cleo and Dev", run("club", "restore", BACKUP))
    assert (hosting_folder() / "host_key").read_bytes() == Path(BACKUP, "hosting", "host_key").read_bytes()
    assert [key.read_text() for key in data_folder().glob("replaced-*/hosting/host_key")] == ["another"]


def test_a_restore_that_is_refused_changes_nothing(run, home, old_club):
    before = club_database().read_bytes()
    shutil.copytree(BACKUP, home / "cut")
    (home / "cut" / "club" / "club.db").write_bytes(before[:9000])
    for folder, reason in ((home, "not a backup"), (home / "cut", "malformed"), (club_folder(), "own folder")):
        assert reason in run("club", "restore", str(folder), status=2)
    with only_server(club_folder(), ""):
        assert "Stop it first" in run("club", "restore", BACKUP, status=2)
    assert club_database().read_bytes() == before and not list(data_folder().glob("*re*"))


def test_a_club_of_release_1_2_is_restored_whole(club, run, home):
    """It was stopped while its database was locked, so table 3 is in the file beside that."""
    assert "2 games in progress" in run("club", "restore", str(shutil.copytree(RELEASE_1_2 / "club", home / "backup")))
    assert re.fullmatch("Ana\t.*\nBen\t.*, muted\nCleo\tgets notices\n", run("club", "members"))
    run("club", "notify", "Cleo", "off")
    ana = club().join("Ana")
    ana.ask("lobby", "Ana sa[^:]+: Who is for a game(?s:.*)Lobby> ")
    ana.ask("finished", "Game 1, Life of a Chameleon.*Ben resigned")
    ana.ask("tables", "Table 2.*Waiting for Cleo.*13 days 23 hours left")
    ana.ask("join 3", r"Table 3\.(?s:.*)Waiting for Ben")
    assert "Dev" not in ana.text
