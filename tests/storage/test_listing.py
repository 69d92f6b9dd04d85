"""Which saves are listed, in what order, and how few are read for it."""

import os
import time

import pytest

from engine import record
from engine.chameleon.game import CHAMELEON
from engine.lizard.components import BEADS
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from tabletop_tui.storage import records, saves
from tabletop_tui.storage.folders import data_folder
from tests.plain.talk import command

from .saved import PLAYERS, launcher, put, race


def played():
    with launcher() as games:
        return games.new_game(PLAYERS).save()


def test_a_bare_resume_takes_the_latest_unfinished_game_but_never_skips_a_damaged_one():
    junk, _, latest, _ = [put(race(*at), f"{age}.json", age) for age, at in enumerate([(), (1, 1), (2, 2), ()], 1)]
    junk.write_bytes(b"junk")
    os.utime(junk, (1, 1))
    (junk.parent / "folder.json").mkdir()
    assert saves.latest(LIZARD) == latest
    os.utime(junk)
    assert "1.json. It is not a saved game" in command("lizard", "--resume").error
    assert junk.read_bytes() == b"junk"


@pytest.mark.parametrize("ahead", [3600, 2**33])
def test_the_game_played_last_is_the_latest_after_the_clock_was_set_back(ahead):
    older, then = played(), time.time() + ahead
    os.utime(older, (then, then))
    put(race(1, 1), "from-1.0.json", then)
    assert played() == saves.latest(LIZARD)


def test_the_order_stands_once_the_clock_has_caught_up():
    put(race(1, 1), "before.json", time.time() - 60)
    last = played()
    os.utime(last, (1, 1))
    assert saves.latest(LIZARD) == last


def test_a_game_that_was_written_since_elsewhere_is_the_latest():
    first, second = played(), played()
    os.utime(second, (1, 1))
    put(race(4, 4), first.name, time.time() - 60)
    assert saves.latest(LIZARD) == first


def test_files_that_macos_leaves_beside_saves_are_not_saves():
    path = played()
    path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7")
    assert [save.path for save in saves.each(LIZARD)] == [saves.latest(LIZARD)] == [path]


def test_a_remembered_name_that_now_holds_the_other_game_is_not_listed(home):
    command("chameleon", "--players", "Ana,Ben", "--save", home / "game.json")
    (home / "game.json").unlink()
    command("lizard", "--players", "Ana,Ben", "--save", home / "game.json")
    assert (len(saves.each(CHAMELEON)), len(saves.each(LIZARD))) == (0, 1)


def test_the_game_to_continue_is_neither_finished_nor_damaged_and_has_its_date():
    unfinished = put(race(1, 2), "a.json", time.mktime((2026, 3, 4, 5, 6, 0, 0, 0, -1)))
    put(race(), "finished.json")
    put(race(), "damaged.json").write_text("{")
    offered = saves.latest_unfinished(LIZARD)
    assert (offered.path, offered.when) == (unfinished, "2026-03-04 05:06")


def test_an_unfinished_game_becomes_the_latest_by_being_opened_though_the_clock_was_set_back():
    older, then = put(race(1, 2), "older.json", 1000), time.time() + 3600
    os.utime(played(), (then, then))
    command("lizard", "--resume", older)
    assert saves.latest(LIZARD) == older


def test_a_date_beyond_the_calendar_is_unknown():
    put(race(1, 1), "odd.json")
    [save] = saves.each(LIZARD)
    save.modified = 2**62 * 10**9
    assert str(save) == f"Ana, Ben; {save.progress}; date unknown"


def test_the_list_says_who_won_and_by_what():
    put(race(12, BEADS, 14, players="Ana,Ben,bot"), "over.json")
    assert saves.each(LIZARD)[0].progress == f"Ben won {BEADS} to 14"


def test_looking_at_a_finished_game_leaves_its_date_alone():
    with launcher() as games:
        games.resume(path := put(race(), "over.json", 1000))
    assert path.stat().st_mtime == 1000


def test_a_save_is_read_only_when_it_is_shown_and_not_again_until_it_changes(monkeypatch):
    paths = [put(race(seed=seed), f"{seed}.json", seed) for seed in range(30)]
    read, glance = [], record.glance
    monkeypatch.setattr(record, "glance", lambda game, data: read.append(data) or glance(game, data))
    listed = saves.each(LIZARD)
    assert (listed[0].finished, len(listed), len(read)) == (True, 30, 1)
    assert records.read_records(LIZARD).standings[0].wins == 30
    read.clear()
    put(race(1, 1), paths[0].name, 0)
    assert (saves.latest(LIZARD), records.read_records(LIZARD).standings[0].wins, set(read)) == (
        paths[0],
        29,
        {paths[0].read_bytes()},
    )


@pytest.mark.parametrize("data", [b"", b"\xff\0junk", b"\x92\xa1x\x01"])
def test_damage_to_our_notes_on_the_saves_costs_nothing(data):
    with launcher() as games:
        seat = games.new_game(PLAYERS)
        seat.submit(Pick("snail"))
        path = seat.save()
    for kind in ("order", "summaries", "elsewhere"):
        (data_folder() / f"lizard-{kind}").write_bytes(data)
    assert saves.latest(LIZARD) == path


def test_the_stored_lists_of_saves_elsewhere_and_of_their_order_are_read(home):
    old, new = put(race(1, 1), home / "öld game.json", 5), put(race(2, 2), "new.json", 9)
    (data_folder() / "lizard-elsewhere").write_bytes(b"%s\0/gone.json" % bytes(old))
    assert [save.path for save in saves.each(LIZARD)] == [new, old]
    (data_folder() / "lizard-order").write_bytes(b"5000000000 %s\x009000000000 %s" % (bytes(old), bytes(new)))
    assert [save.path for save in saves.each(LIZARD)] == [old, new]
