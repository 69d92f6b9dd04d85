"""Going on from a point in a saved game."""

import pytest

from benchmarks.bots import selfplay
from chameleon_tui.__main__ import PLUGIN
from engine import record
from engine.game import Refusal
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.practice import go_on
from tabletop_tui.session.replay import Replay
from tabletop_tui.storage import saves
from tests.engine.review.games import finished

GAME = PLUGIN.game


def at_turn(match, turn):
    replay = Replay(GAME, record.dump(match))
    replay.go_to(replay.turn_starts[turn - 1])
    return replay


def test_it_is_a_new_game_with_new_dice_that_replays_and_stays_out_of_the_records():
    replay, launcher = at_turn(finished(), 3), Launcher(PLUGIN)
    seat = go_on(replay, launcher)
    match, bot = launcher.table.match, GAME.bot("easy", 1)
    assert match.steps == finished().steps[: replay.at]
    assert match.setup.seed != finished().setup.seed
    while not seat.now.result:
        if seat.now.moves and not seat.behind:
            seat.submit(bot(lambda: seat.now.view, seat.now.moves))
        seat.take()
    launcher.close()

    [save] = saves.each(GAME)
    assert Replay(GAME, save.path.read_bytes()).length == len(match.steps)
    assert save.finished and saves.read_records(GAME).standings == []


def test_without_a_launcher_nothing_is_saved():
    assert go_on(at_turn(finished(), 3), None).now.actor == 0
    assert not saves.each(GAME)


def test_in_a_game_between_bots_the_player_takes_the_seat_that_is_to_move():
    assert go_on(at_turn(selfplay.play(["easy", "easy"], 1), 2), None).now.mine == (1,)


def test_there_is_no_going_on_from_the_end():
    replay = at_turn(finished(), 1)
    replay.go_to(replay.length)
    with pytest.raises(Refusal, match="The game is over here"):
        go_on(replay, None)


def test_a_replay_gives_a_hint_for_the_player_to_move():
    replay = at_turn(finished(), 3)
    assert replay.hint(with_hand=True).move in go_on(replay, None).now.moves
