"""Going on from a point in a saved game, and playing its costliest turns again."""

from itertools import islice

import pytest

from benchmarks.bots import selfplay
from chameleon_tui.__main__ import PLUGIN
from engine import record
from engine.chameleon import moves as m
from engine.chameleon.bots.levels import STYLES
from engine.chameleon.review.history import replayed
from engine.chameleon.review.verdicts import judge_choices
from engine.chance import Dice
from engine.game import Refusal
from engine.match import Match
from tabletop_tui.session import tutorial
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.replay import Replay, Reviewed
from tabletop_tui.session.review_words import second_try
from tabletop_tui.storage import records, saves
from tests.engine.bots.test_good_moves import needing
from tests.engine.positions import chameleons, mine, piece
from tests.engine.review.games import finished

GAME = PLUGIN.game


def at_turn(match, turn):
    replay = Replay(GAME, record.dump(match))
    replay.go_to(replay.turn_starts[turn - 1])
    return replay


def test_it_is_a_new_game_with_new_dice_that_replays_and_stays_out_of_the_records():
    replay, launcher = at_turn(finished(), 3), Launcher(PLUGIN)
    seat = replay.go_on(launcher.start)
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
    assert save.finished and records.read_records(GAME).standings == []


def test_without_a_launcher_nothing_is_saved():
    assert at_turn(finished(), 3).go_on(None).now.actor == 0
    assert not saves.each(GAME)


def test_in_a_game_between_bots_the_player_takes_the_seat_that_is_to_move():
    assert at_turn(selfplay.play(["easy", "easy"], 1), 2).go_on(None).now.mine == (1,)


def test_there_is_no_going_on_from_the_end():
    replay = at_turn(finished(), 1)
    replay.go_to(replay.length)
    with pytest.raises(Refusal, match="The game is over here"):
        replay.go_on(None)


def test_a_replay_gives_a_hint_for_the_player_to_move():
    replay = at_turn(finished(), 3)
    assert replay.hint(with_hand=True).move in replay.go_on(None).now.moves


@pytest.fixture
def reviewed(finished_save):
    seat = Reviewed(PLUGIN, finished_save.read_bytes())
    seat.judge()
    return seat


def latest(seat):
    while seat.behind:
        seat.take()
    return seat.now


def verdict_on(seat, choose):
    """Plays the exercise with the moves that `choose` gives for each update."""
    while not latest(seat).coach.done:
        seat.submit(choose(seat.now))
    return seat.now.coach.say


def idly(now):
    return m.EndTurn() if m.EndTurn() in now.moves else now.moves[-1]


def test_the_exercises_are_the_costliest_turns_in_order_and_hide_the_answer(reviewed):
    seat = reviewed.exercises()
    for turn in reviewed.review.costliest:
        now = latest(seat)
        assert (now.view.turn, now.actor, now.coach.move) == (turn.number, turn.seat, None)
        assert "nstead of" not in now.coach.say and turn.better.reason not in now.coach.say
        verdict_on(seat, idly)
        assert not seat.now.coach.over
        seat.submit(m.EndTurn())
    assert latest(seat).coach.over and not saves.each(GAME)


def test_following_the_hints_is_as_good_as_the_best_line(reviewed, monkeypatch):
    monkeypatch.setattr(tutorial, "fresh_seed", lambda: 1)
    seat = reviewed.exercises()
    assert verdict_on(seat, lambda now: seat.hint(with_hand=True).move) == "As good as the best line!"


def test_an_exercise_is_judged_by_its_choices_whatever_the_new_dice_bring(reviewed):
    turn = reviewed.review.costliest[0]
    at = turn.verdict.choices.retry_at
    losses = set()
    for seed in (1, 2, 3):
        *_, match = islice(record.retrace(GAME, reviewed.saved), at + 1)
        while match.state.scare:
            match.play(turn.seat, match.moves(turn.seat)[0])
        match.play(turn.seat, m.Wait("violet"), Dice(seed))
        losses.add((match.steps[-1].chance, reviewed.review.judge_again(at, match.steps[at:]).loss))
    assert len(losses) > 1 and len({loss for _, loss in losses}) == 1


def test_the_same_moves_are_no_better_the_best_line_is_as_good_and_part_of_it_is_better():
    """Ana has two objectives to complete, one step and two steps away. Ben would catch both bugs."""
    me = piece(card="red blue", tableau=[needing("red"), needing("blue")])
    ben = piece(12, "red blue", tableau=[needing("red"), needing("blue")])
    position = chameleons(me, ben, bugs={14: "red", 2: "blue"}, actions=2, track=11)
    one, other = (m.Walk(14), m.Eat("red", mine())), (m.Walk(2), m.Eat("blue", mine(1)))

    def choices(*moves):
        match = Match(GAME, position.setup, position.state, Dice(1))
        for move in (*moves, m.EndTurn()):
            match.play(0, move)
        return judge_choices(replayed(position.state, match.steps, position.setup), STYLES["hard"])

    before = choices()
    assert second_try(before, choices()).startswith("No better than before. Instead of ending the turn")
    assert second_try(before, choices(*one)).startswith("Better than before, but not the best.")
    assert second_try(before, choices(*one, *other)) == "As good as the best line!"


def test_there_are_no_exercises_until_every_turn_is_judged(finished_save):
    with pytest.raises(Refusal, match="once every turn is judged"):
        Reviewed(PLUGIN, finished_save.read_bytes()).exercises()
