"""Watching a game through its save."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.chameleon import moves as m
from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.match import Match
from engine.record import dump
from tabletop_tui.session import watch
from tabletop_tui.session.watch import Follower
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import write_privately
from tests.engine.playouts import dealt, play_on
from tests.engine.positions import chameleons, each_game
from tests.storage.saved import PLAYERS, launcher, play_out, put, race

from .test_table import until


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(watch, "POLL_SECONDS", 0.002)


@contextmanager
def watching(game, path):
    seat = watch.WatchingSeat(game, path)
    try:
        seat.take()
        yield seat
    finally:
        seat.leave()


def catches_up(seat, match):
    public = [event.seen_by(None) for event in match.log]
    return until(seat, lambda now: (now.view, seat.log) == (match.view(None), public))


@each_game
def test_each_move_of_a_whole_game_is_told_as_the_public_sees_it(game, home):
    match, retold, path = dealt(game, 0), dealt(game, 0), home / "game.json"
    path.write_bytes(dump(match))
    with watching(game, path) as seat:
        while match.deciders:
            played = len(match.steps)
            write_privately(path, dump(play_on(match, seed=played, limit=played + 40)))
            for step in match.steps[played:]:
                events = [event.seen_by(None) for event in retold.play(step.seat, step.move)]
                now = seat.take()
                assert (now.mover, now.events, now.view, now.moves) == (step.seat, events, retold.view(None), [])
        for request in (seat.secrets, seat.record, seat.rematch):
            with pytest.raises(Refusal):
                request()
    assert list(home.iterdir()) == [path]


def test_an_undo_is_shown():
    match = chameleons()
    with watching(match.game, put(match, "game.json")) as seat:
        for change in (lambda: match.play(0, m.Walk(13)), lambda: match.undo(0), lambda: match.play(0, m.Peek())):
            change()
            write_privately(saves.folder(match.game) / "game.json", dump(match))
            until(seat, lambda now: now.view == match.view(None))
        assert seat.log[-1] == match.log[-1]


def test_a_game_is_followed_through_moved_saves_and_a_rematch_but_not_into_another_game(home):
    with launcher() as games, launcher() as others:
        player = games.new_game(PLAYERS)
        with watching(LIZARD, saves.latest(LIZARD, finished=None)) as seat:
            for name in ("one.json", "two.json"):
                others.new_game(PLAYERS)
                player.save(home / name)
                player.submit(Pick("snail"))
                catches_up(seat, games.table.match)
            play_out(player)
            assert catches_up(seat, games.table.match).result
            player.rematch()
            player.submit(Pick("snail"))
            now = catches_up(seat, games.table.match)
    assert (now.view.picked, now.view.pick, sum(now.series)) == ((True, False), None, 1)


def test_a_rematch_is_told_from_other_games_without_playing_any_move_again():
    applied = []
    counting = replace(LIZARD, apply=lambda *arguments: applied.append(arguments) or LIZARD.apply(*arguments))
    finished = play_on(dealt(LIZARD, 0))
    follower = Follower(counting, put(finished, "finished.json"))
    for seed in range(1, 4):
        put(Match.begin(LIZARD, replace(finished.setup, seed=seed)), f"other-{seed}.json")
    assert list(follower.changes()) == []
    put(rematch := finished.rematch(), "rematch.json")
    assert ([saved.setup for saved in follower.changes()], applied) == ([rematch.setup], [])


def test_a_copy_left_behind_is_not_gone_back_to(home):
    with launcher(save=home / "one.json") as games:
        player = games.new_game(PLAYERS)
        follower = Follower(LIZARD, home / "one.json")
        for request in (lambda: player.submit(Pick("snail")), lambda: player.save(home / "two.json"), player.undo):
            request()
            assert [saved.moves for saved in follower.changes()][-1] == games.table.match.steps


def test_a_damaged_file_is_waited_out_and_an_idle_one_is_not_read(monkeypatch):
    path = put(race(1, 1), "game.json")
    follower = Follower(LIZARD, path)
    path.write_text("{")
    assert list(follower.changes()) == []
    put(race(2, 2), path)
    assert [saved.position.positions for saved in follower.changes()] == [[2, 2]]
    monkeypatch.setattr(saves, "each", None)
    assert list(follower.changes()) == []


def test_a_file_that_comes_to_hold_another_table_ends_the_watching():
    with watching(LIZARD, put(race(1, 1), "game.json")) as seat:
        put(race(1, 1, 1, players="a,b,c"), "game.json")
        with pytest.raises(Refusal, match="another game"):
            seat.take()


def test_a_file_that_is_locked_for_a_moment_as_on_windows_is_read_again(monkeypatch):
    def locked(*arguments, **options):
        raise PermissionError

    follower = Follower(LIZARD, path := put(race(1, 1), "game.json"))
    write_privately(path, dump(race(2, 12)))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        assert list(follower.changes()) == []
    assert [saved.position.positions for saved in follower.changes()] == [[2, 12]]
