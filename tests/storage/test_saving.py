"""Autosave, the folder of saves, and disks that fail."""

import errno
import fcntl
import os
import pwd
import stat
import sys
import threading
from contextlib import closing

import pytest

from engine.chameleon.game import CHAMELEON
from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.record import dump, load
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table
from tabletop_tui.storage import autosave, save_file, saves, waiting
from tabletop_tui.storage.folders import typed_path, write_privately
from tests.engine.playouts import dealt, play_on
from tests.plain.talk import command
from tests.terminal import PATIENCE

from .saved import PLAYERS, full, launcher, moves_in, play_out, put, race


def test_the_game_is_on_the_disk_at_every_prompt_and_for_its_owner_alone():
    def script():
        for line, saved in [("board", 0), ("snake red 3", 1), ("undo", 0), ("redo", 1), ("peek", 2)]:
            yield line
            assert len(load(CHAMELEON, saves.latest(CHAMELEON).read_bytes()).steps) == saved

    umask = os.umask(0)
    try:
        assert command("chameleon", "--players", "Ana,Ben", "--seed", 3, script=script()).error == ""
    finally:
        os.umask(umask)
    [path] = saves.folder(CHAMELEON).iterdir()
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]


def test_the_data_is_synced_before_it_is_named_and_the_folder_after(monkeypatch, home):
    calls = []
    monkeypatch.setattr(os, "fsync", lambda file: calls.append((stat.S_ISDIR(os.fstat(file).st_mode), path.exists())))
    path = home / "game.json"
    with closing(save_file.SaveFile(path)) as file:
        file.write(b"{}")
    assert calls == [(False, False), (True, True)]


def test_on_macos_the_drive_is_told_to_empty_its_cache(monkeypatch, home):
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, request: asked.append((request, (home / "game.json").exists())))
    write_privately(home / "game.json", b"{}")
    assert asked == [(51, False), (51, True)]


def test_no_request_of_the_full_screen_waits_for_the_disk(disk, monkeypatch):
    monkeypatch.setattr(waiting, "HUNG_SECONDS", 2 * PATIENCE)
    disk.answers.clear()
    with launcher(waits=False) as games:
        seat = games.new_game(PLAYERS)
        seat.submit(Pick("snail"))
        seat.undo()
        seat.redo()
        play_out(seat)
        seat.rematch()
        seat.submit(Pick("snail"))
        assert not saves.each(LIZARD)
        disk.answers.set()
        seat.wait_until_saved()
        assert moves_in(games.table.autosave.path) == 1
        seat.submit(Pick("snail"))  # The two games have reached the disk in either order, until this move.
    assert [save.finished for save in saves.each(LIZARD)] == [False, True]
    assert moves_in(saves.latest(LIZARD)) == 2


def test_while_one_screen_waits_for_the_disk_the_table_still_answers(disk):
    with launcher() as games:
        ana, ben = games.new_game(PLAYERS), games.table.join((1,))
        ben.take()
        disk.answers.clear()
        mover = threading.Thread(target=ana.submit, args=[Pick("snail")])
        mover.start()
        assert ben.take().view.picked[0]
        assert (ben.why_not(Pick("snail")), mover.is_alive()) == (None, True)
        disk.answers.set()
        mover.join()
        assert moves_in(saves.latest(LIZARD)) == 1


def test_the_full_screen_is_told_of_a_hung_disk_at_a_later_move_and_of_its_return(disk, monkeypatch):
    monkeypatch.setattr(waiting, "HUNG_SECONDS", 0.01)
    disk.answers.clear()
    with launcher(waits=False) as games:
        seat = games.new_game(PLAYERS)
        while "not answering" not in seat.take().trouble:
            seat.undo() if seat.now.can_undo else seat.submit(Pick("snail"))
        monkeypatch.setattr(waiting, "HUNG_SECONDS", PATIENCE)
        disk.answers.set()
        while seat.take().trouble:
            pass


def test_a_hung_disk_holds_up_neither_the_prompt_nor_quit_for_long(disk, monkeypatch):
    def script():
        monkeypatch.setattr(waiting, "HUNG_SECONDS", 0.05)
        disk.answers.clear()
        yield "snail"
        yield "quit"
        yield "quit"

    talk = command("lizard", "--players", "Ana,Ben", script=script())
    assert "Not saved: the disk is not answering" in talk.answers[0]
    assert (talk.status, "the disk is not answering" in talk.error) == (1, True)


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


def test_a_later_copy_from_a_sync_tool_outlives_saving_elsewhere(home):
    with launcher() as games:
        seat = games.new_game(PLAYERS)
        later = put(race(5, 7), saves.latest(LIZARD).name)
        seat.submit(Pick("snail"))
        seat.save(home / "mine.json")
    assert (later.read_bytes(), moves_in(home / "mine.json")) == (dump(race(5, 7)), 1)


def test_a_copy_that_arrives_during_a_slow_write_is_left_alone(home, monkeypatch):
    with launcher(save=home / "game.json") as games:
        seat = games.new_game(PLAYERS)
        monkeypatch.setattr(os, "fsync", lambda file: (home / "game.json").write_text("theirs"))
        seat.submit(Pick("snail"))
    assert (home / "game.json").read_text() == "theirs"


def test_a_finished_game_that_is_not_saved_outlives_the_rematch(disk):
    with launcher() as games:
        seat = games.new_game(PLAYERS)
        disk.error = full()
        play_out(seat)
        finished = dump(games.table.match)
        seat.rematch()
        assert seat.take().trouble
        seat.save(disk.spare / "rematch.json")
        disk.error = None
        farewell = games.farewell()
        assert games.close() == ""
    [kept] = [path for path in disk.spare.iterdir() if path.read_bytes() == finished]
    assert str(kept) in farewell
    assert kept in [save.path for save in saves.each(LIZARD)]


def test_a_disk_that_is_known_to_hang_is_not_waited_for_again(disk, monkeypatch, home):
    disk.answers.clear()
    with closing(autosave.Autosave(race(1, 2), save_file.SaveFile(home / "game.json"))) as saving:
        monkeypatch.setattr(waiting, "HUNG_SECONDS", 0.01)
        saving.wait()
        monkeypatch.setattr(waiting, "HUNG_SECONDS", PATIENCE)
        again = waiting.start_daemon(saving.wait, "a second wait")
        again.join(PATIENCE / 4)
        assert "not answering" in saving.trouble and not again.is_alive()
        disk.answers.set()


def test_a_clubs_game_is_not_listed_among_the_hosts_own(home):
    autosave.Autosave(race(1, 2), save_file.SaveFile(home / "game.json"), listed=False).close()
    assert (moves_in(home / "game.json"), saves.each(LIZARD)) == (0, [])


@pytest.mark.parametrize("name", ["", ' "" ', "a\x1bb"])
def test_a_typed_name_that_is_empty_or_holds_a_control_character_is_refused(name):
    with pytest.raises(Refusal, match="not the name of a file"):
        typed_path(name)


def test_saving_is_not_called_well_while_the_game_before_is_unsaved(home):
    with launcher(save=home / "game.json") as games:
        seat = games.new_game(PLAYERS)
        (home / "game.json").write_text("theirs")
        play_out(seat)
        seat.rematch()
        assert seat.take().trouble.startswith("The game before is not saved: another program")
        assert games.table.autosave.path.parent == saves.folder(LIZARD)
        assert "It is kept in" in games.close()
    assert sorted(save.finished for save in saves.each(LIZARD) if not save.problem) == [False, True]


def test_the_farewell_names_the_file_just_when_a_bare_resume_would_open_another(disk):
    with launcher() as games:
        games.new_game(PLAYERS)
        assert games.farewell() == "Saved. To continue: lizard-tui --resume"
        disk.error = full()
        games.new_game(PLAYERS).save(disk.spare / "My game.json")
        assert games.farewell() == f"Saved. To continue: lizard-tui --resume '{disk.spare}/My game.json'"
        games.new_game(PLAYERS)
        assert games.farewell() == ""


def test_without_a_home_a_named_file_still_plays_and_all_else_names_the_cause(home, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    monkeypatch.chdir(home)
    for arguments in (["--players", "Ana,Ben"], ["--resume"]):
        talk = command("lizard", *arguments)
        assert (talk.status, "no home folder" in talk.error) == (2, True)
    talk = command("lizard", "--players", "Ana,Ben", "--save", "game.json", script=["snail"])
    assert (talk.status, talk.error, moves_in(home / "game.json")) == (0, "", 1)
    (home / "over.json").write_bytes(dump(race()))
    assert command("lizard", "--resume", "over.json", script=["rematch"]).status == 0
    assert [path.suffix for path in home.iterdir()] == [".json"] * 3


def test_a_game_that_is_being_played_cannot_be_deleted():
    with launcher() as hall:
        hall.new_game(PLAYERS)
        with pytest.raises(Refusal, match="open in another window"):
            saves.delete(saves.latest(LIZARD))
    saves.delete(saves.latest(LIZARD))
    assert not list(saves.folder(LIZARD).iterdir())


def test_deleting_a_link_in_the_folder_leaves_what_it_points_to(home):
    target, link = put(race(1, 1), home / "game.json"), put(race(), "link.json")
    link.unlink()
    link.symlink_to(target)
    saves.delete(saves.latest(LIZARD))
    assert (link.is_symlink(), target.exists()) == (False, True)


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
    with closing(LocalGame(Table(play_on(dealt(LIZARD, 0))))) as table:
        ana, ben = table.join((0,)), table.join((1,))
        ana.rematch()
        assert table.match.result
        ben.leave()
        assert not table.match.result


def test_save_and_quit_does_both(home, monkeypatch):
    monkeypatch.chdir(home)
    talk = command("lizard", "--players", "Ana,Ben", script=["save and quit", "board"])
    assert (talk.typed, list(home.glob("*quit*"))) == (["save and quit"], [])


def test_a_save_gets_past_a_program_that_has_the_file_open_for_a_moment_as_on_windows(monkeypatch):
    refusals, replace = [], os.replace

    def replace_once_it_is_free(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    def script():
        refusals.extend([PermissionError(errno.EACCES, "Access is denied")] * 3)
        yield "snail"
        assert (refusals, moves_in(saves.latest(LIZARD))) == ([], 1)

    monkeypatch.setattr(os, "replace", replace_once_it_is_free)
    assert "Not saved" not in command("lizard", "--players", "Ana,Ben", script=script()).text
