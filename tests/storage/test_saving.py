"""Autosave, the folder of saves, and disks that fail."""

import errno
import os
import stat
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.lizard.moves import Pick
from engine.players import parse_players
from engine.record import dump, load
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.table import Table
from tabletop_tui.storage import autosave, save_file, saves
from tests.engine.playouts import dealt, play_on
from tests.plain.talk import PLUGINS, command
from tests.terminal import PATIENCE

PLAYERS = parse_players(LIZARD, ["Ana", "Ben"])


def launcher(**options):
    made = Launcher(PLUGINS["lizard"], **options)
    made.patient = True
    return closing(made)


def moves_in(path):
    return len(load(LIZARD, path.read_bytes()).steps)


@pytest.fixture
def disk(monkeypatch, home):
    """Set `error` and every write fails with it, except those to the `spare` folder."""
    disk = SimpleNamespace(error=None, spare=home / "spare")
    disk.spare.mkdir()
    replace = os.replace

    def failing(source, target):
        if disk.error and target.parent != disk.spare:
            raise disk.error
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    return disk


def full():
    return OSError(errno.ENOSPC, "No space left on device")


def test_the_game_is_on_the_disk_at_every_prompt_and_for_its_owner_alone():
    def script():
        for line, saved in [("board", 0), ("snail", 1), ("undo", 0), ("redo", 1), ("snail", 2)]:
            yield line
            assert moves_in(saves.latest(LIZARD)) == saved

    umask = os.umask(0)
    try:
        assert command("lizard", "--players", "Ana,Ben", script=script()).error == ""
    finally:
        os.umask(umask)
    [path] = saves.folder(LIZARD).iterdir()
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]


def test_the_data_is_synced_before_it_is_named_and_the_folder_after(monkeypatch, home):
    calls = []
    monkeypatch.setattr(os, "fsync", lambda file: calls.append((stat.S_ISDIR(os.fstat(file).st_mode), path.exists())))
    path = home / "game.json"
    with closing(save_file.SaveFile(path)) as file:
        file.write(b"{}")
    assert calls == [(False, False), (True, True)]


def test_a_slow_disk_does_not_hold_up_the_full_screen(monkeypatch):
    spun_up, write = threading.Event(), save_file.write_privately
    monkeypatch.setattr(
        save_file, "write_privately", lambda *args, **more: spun_up.wait(PATIENCE) and write(*args, **more)
    )
    with closing(Launcher(PLUGINS["lizard"])) as hall:
        hall.new_game(PLAYERS).submit(Pick("snail"))
        assert not list(saves.each(LIZARD))
        spun_up.set()
    assert moves_in(saves.latest(LIZARD)) == 1


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_failing_disk_is_reported_at_once_and_the_last_save_stays_whole(disk, number):
    def script():
        disk.error = OSError(number, os.strerror(number))
        yield "snail"
        assert [moves_in(path) for path in saves.folder(LIZARD).glob("*.json")] == [0]
        assert not list(saves.folder(LIZARD).glob(".*.tmp"))
        yield "snail"
        disk.error = None
        yield "snail"

    talk = command("lizard", "--players", "Ana,Ben", script=script())
    assert f"Not saved: {os.strerror(number).lower()}" in talk.answers[0]
    assert "Not saved" not in talk.answers[1]
    assert "Saved again." in talk.answers[2]
    assert (talk.status, moves_in(saves.latest(LIZARD))) == (0, 3)


@pytest.mark.parametrize("error", [full(), NotImplementedError()])
def test_saving_is_retried_without_a_move(disk, monkeypatch, error):
    monkeypatch.setattr(autosave, "RETRY_SECONDS", 0.01)
    with launcher() as hall:
        seat = hall.new_game(PLAYERS)
        disk.error = error
        seat.submit(Pick("snail"))
        while not seat.take().trouble:
            pass
        disk.error = None
        while seat.take().trouble:
            pass
        assert moves_in(saves.latest(LIZARD)) == 1


def test_quit_offers_another_place_first(disk):
    disk.error, rescued = full(), disk.spare / "My Game.json"
    script = ["quit", "snail", "quit", "save /no/such/folder/x", f'save game as "{rescued}"', "quit"]
    talk = command("lizard", "--players", "Ana,Ben", script=script)
    assert "Not saved" in talk.heard[0]
    assert "Type save FILE" in talk.answers[0]
    assert "Type save FILE" in talk.answers[2]
    assert "its folder does not exist" in talk.answers[3]
    assert (talk.status, moves_in(rescued)) == (0, 1)


@pytest.mark.parametrize("script", [["quit", "quit"], []])
def test_leaving_unsaved_is_a_failure(disk, script):
    disk.error = full()
    talk = command("lizard", "--players", "Ana,Ben", script=script)
    assert talk.status == 1
    assert talk.error.startswith("lizard-tui: Not saved: no space left")


def test_a_moved_save_leaves_no_stale_twin_and_is_still_listed(home):
    paths = [home / "one.json", home / "two.json"]
    for path in paths:
        talk = command("lizard", "--players", "Ana,Ben", script=[f"save {path}", "snail", f"save {path}", "save game"])
        assert talk.answers[0] == talk.answers[2] == talk.answers[3] == f"Saved in {path}."
    assert sorted(save.path for save in saves.each(LIZARD)) == paths
    assert list(map(moves_in, paths)) == [1, 1]


def test_no_way_of_naming_a_file_replaces_one(home):
    mine, link, game = home / "mine.txt", home / "link", home / "game.json"
    mine.write_text("precious")
    link.symlink_to(mine)
    game.write_bytes(dump(dealt(LIZARD, 0)))
    for path in (mine, link):
        for arguments in (["--players", "Ana,Ben"], ["--resume", game], []):
            assert "exists already" in command("lizard", *arguments, "--save", path).error
        assert "exists already" in command("lizard", "--resume", game, script=[f"save {path}"]).answers[0]
    assert mine.read_text() == "precious"


def test_a_file_that_another_program_wrote_meanwhile_is_left_alone(home):
    with launcher(save=home / "game.json") as hall:
        seat = hall.new_game(PLAYERS)
        (home / "game.json").write_text("theirs")
        with pytest.raises(Refusal, match="another program"):
            seat.submit(Pick("snail")) or seat.save()
    assert (home / "game.json").read_text() == "theirs"


def test_a_rematch_keeps_the_finished_game(home):
    path, finished = home / "game.json", dump(play_on(dealt(LIZARD, 0)))
    path.write_bytes(finished)
    command("lizard", "--resume", path, script=["rematch", "snail"])
    assert path.read_bytes() == finished
    assert moves_in(saves.latest(LIZARD)) == 1


def test_a_bare_resume_takes_the_latest_unfinished_game_but_never_skips_a_damaged_one():
    folder = saves.folder(LIZARD)
    folder.mkdir(parents=True)
    (folder / "folder.json").mkdir()
    files = [b"junk", dump(dealt(LIZARD, 0)), dump(dealt(LIZARD, 1)), dump(play_on(dealt(LIZARD, 0)))]
    for age, data in enumerate(files):
        (folder / f"{age}.json").write_bytes(data)
        os.utime(folder / f"{age}.json", (age, age))
    assert saves.latest(LIZARD).name == "2.json"
    os.utime(folder / "0.json")
    assert "0.json. It is not a saved game" in command("lizard", "--resume").error
    assert (folder / "0.json").read_bytes() == b"junk"


def test_a_game_that_is_being_played_cannot_be_deleted():
    with launcher() as hall:
        hall.new_game(PLAYERS)
        with pytest.raises(Refusal, match="open in another window"):
            saves.delete(saves.latest(LIZARD))
    saves.delete(saves.latest(LIZARD))
    assert not list(saves.folder(LIZARD).iterdir())


def test_a_save_that_was_only_touched_is_still_written(home):
    with launcher(save=home / "race.json") as games:
        seat = games.new_game(PLAYERS)
        os.utime(home / "race.json", (1, 1))
        seat.submit(Pick("snail"))
        assert moves_in(home / "race.json") == 1


def test_a_game_whose_file_fails_to_the_last_is_kept_in_the_saves_folder(home):
    with launcher(save=home / "race.json") as games:
        seat = games.new_game(PLAYERS)
        (home / "race.json").write_text("someone else's")
        seat.submit(Pick("snail"))
        assert "It is kept in" in games.close()
    assert [moves_in(path) for path in saves.folder(LIZARD).glob("*.json")] == [1]


def test_a_game_that_is_open_cannot_be_resumed_into_another_file(home):
    with launcher(save=home / "race.json") as games, launcher(save=home / "copy.json") as rival:
        games.new_game(PLAYERS)
        with pytest.raises(Refusal, match="open in another window"):
            rival.resume(home / "race.json")


def test_a_rematch_begins_when_the_last_undecided_player_leaves():
    with closing(Table(play_on(dealt(LIZARD, 0)))) as table:
        ana, ben = table.join((0,)), table.join((1,))
        ana.rematch()
        assert table.match.result
        ben.leave()
        assert not table.match.result


def test_save_and_quit_does_both(home, monkeypatch):
    monkeypatch.chdir(home)
    talk = command("lizard", "--players", "Ana,Ben", script=["save and quit", "board"])
    assert (talk.typed, list(home.glob("*quit*"))) == (["save and quit"], [])
