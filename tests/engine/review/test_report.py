"""The review of a whole game."""

import json

import pytest
from msgspec.structs import replace

from benchmarks.bots import selfplay
from engine import record
from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review.report import OTHER_DECK, OTHER_RULE, reviews
from engine.game import Refusal
from tests.engine.positions import ANA, BEN, new_match, play
from tests.engine.review.games import finished, finished_early, stages


def test_the_chances_come_first_and_then_one_verdict_at_a_time():
    first, *_, last = stages()
    assert [stage.judged for stage in stages()] == list(range(finished().state.turn + 1))
    assert [turn.win_chances for turn in first.turns] == [turn.win_chances for turn in last.turns]
    assert all(sum(turn.win_chances) == pytest.approx(1) for turn in first.turns)
    assert last.done and not first.done and not last.note


def test_the_weaker_player_gives_more_away():
    review = stages()[-1]
    anas, bens = (sum(turn.loss for turn in review.turns if turn.seat == seat) for seat in (ANA, BEN))
    assert anas > 0.2 > bens
    assert review.swing(ANA).own_choices < review.swing(BEN).own_choices


def test_one_players_luck_is_the_others_loss():
    review = stages()[-1]
    assert review.swing(ANA).luck == pytest.approx(-review.swing(BEN).luck) != 0


def test_the_turns_offered_are_the_peoples_and_the_costliest_come_first():
    review = stages()[-1]
    anas = sorted((turn for turn in review.turns if turn.seat == ANA), key=lambda turn: -turn.loss)
    assert review.costliest == anas[:3]


def test_every_better_line_is_legal_where_it_begins():
    betters = [turn.better for turn in stages()[-1].turns if turn.better]
    states = [match.state for match in record.retrace(CHAMELEON, record.to_record(finished()))]
    assert len(betters) >= 3
    for better in betters:
        for moves in (better.moves, (*better.moves[:-1], *better.then)):
            match = new_match(CHAMELEON)
            match.jump_to(states[better.at], [])
            play(match, *moves)


def test_the_counts_are_those_of_the_game():
    figures, match = stages()[0].figures, finished()
    eaten = [step.seat for step in match.steps if isinstance(step.move, m.Eat)]
    played = [step.seat for step in match.steps if step.move.from_hand]
    assert figures["bugs eaten"] == (eaten.count(ANA), eaten.count(BEN))
    assert figures["cards played"] == (played.count(ANA), played.count(BEN))
    taken = map(sum, zip(figures["objectives completed"], figures["objectives unfinished"], strict=True))
    assert list(taken) == [len(me.tableau) for me in match.state.chameleons]


def test_a_game_that_was_finished_at_once_has_a_review():
    *_, review = reviews(record.dump(finished_early()))
    assert [turn.last_chance for turn in review.turns] == [False, True, True]
    assert (review.best, review.outcome) == (None, (0.5, 0.5))
    assert [turn.better.instead_of for turn in review.costliest] == ["finish early"]


def test_another_deck_gets_a_note():
    deck = CHAMELEON.components()
    assert next(reviews(record.dump(finished_early(replace(deck, objectives=deck.objectives[1:]))))).note == OTHER_DECK


def test_equal_turns_get_a_note():
    match = selfplay.play(["easy", "easy"], 1, options=("equal-turns",))
    assert next(reviews(record.dump(match))).note == OTHER_RULE


def test_only_a_finished_game_is_reviewed():
    with pytest.raises(Refusal, match="Only a finished game"):
        next(reviews(record.dump(new_match(CHAMELEON))))


def test_a_save_whose_moves_do_not_lead_to_its_end_is_refused():
    save = json.loads(record.dump(finished()))
    del save["moves"][5:9]
    with pytest.raises(Refusal, match="do not lead to its final position"):
        next(reviews(json.dumps(save).encode()))
