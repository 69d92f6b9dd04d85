"""A turn is judged by its choices alone, from what its player could see."""

import pytest

from engine.chameleon import moves as m
from engine.chameleon.bots.levels import STYLES
from engine.chameleon.cards import EXTRA_ACTION, SNEAK, WILD
from engine.chameleon.review.history import Played
from engine.chameleon.review.verdicts import judge
from engine.review import NOTABLE
from tests.engine.bots.test_good_moves import needing
from tests.engine.positions import ANA, BEN, chameleons, claim, mine, piece, play

EAT = m.Eat("red", mine())


def verdict(match, *moves, dice=()):
    """`dice` are for the first move."""
    turn = []
    for at, move in enumerate(moves):
        before = match.state
        events = play(match, move, dice=() if at else dice)
        turn.append(Played(at, before, move, bool(match.steps[-1].chance), events, match.state))
    return judge(turn, STYLES["hard"])


def meal_nearby(*others, **rest):
    others = others or [piece(11, "blue", tableau=[claim("blue blue", 2, points=5)])]
    return chameleons(piece(tableau=[needing("red")]), *others, bugs={14: "red"}, **{"actions": 1, "track": 12, **rest})


def test_passing_up_a_completion_is_a_loss_with_the_better_line_and_its_reason():
    found = verdict(meal_nearby(), m.EndTurn())
    assert found.loss > 0.1
    assert found.better.moves == (m.Walk(14), EAT, m.EndTurn())
    assert found.better.line == "move to 14 and eat a red bug"
    assert found.better.instead_of == "end turn with 1 action unspent"
    assert found.better.reason.startswith("completes the 7-point objective")


def test_the_best_line_loses_nothing_and_gets_no_advice():
    found = verdict(meal_nearby(), m.Walk(14), EAT, m.EndTurn())
    assert (found.loss, found.better) == (0, None)


def test_what_one_player_gives_away_goes_to_the_others():
    found = verdict(meal_nearby(), m.EndTurn())
    assert found.by_choices == pytest.approx((-found.loss, found.loss))


def test_a_rivals_hidden_hand_changes_no_verdict():
    def with_ben_holding(card, other):
        ben = piece(11, "blue", tableau=[needing("blue")], hand=[card])
        return verdict(meal_nearby(ben, achievement_deck=[other]), m.EndTurn())

    assert with_ben_holding(WILD, SNEAK) == with_ben_holding(SNEAK, WILD)
    assert with_ben_holding(WILD, SNEAK).loss > NOTABLE


def test_a_wait_is_judged_alike_whether_the_bug_lands_well_or_badly():
    def waiting(roll):
        match = chameleons(piece(tableau=[needing("red")]), actions=1, track=12)
        return verdict(match, m.Wait("violet"), dice=[roll])

    assert waiting(14) == waiting(6)
    assert waiting(14).loss > 0


def test_leaving_the_bug_that_a_wait_brought_is_a_loss_from_that_point():
    match = chameleons(piece(tableau=[needing("red")]), actions=1, track=12)
    found = verdict(match, m.Wait("red"), m.StopWaiting(), m.EndTurn(), dice=[19])
    assert found.better.at == 1
    assert EAT in found.better.sure_moves


def test_ending_the_game_while_behind_is_a_loss():
    me = piece(tableau=[claim("green red", points=3), claim("blue yellow", points=7)])
    ben = piece(11, "blue", tableau=[claim("blue blue", 2, points=4)])
    found = verdict(chameleons(me, ben, bugs={19: "red"}, track=15, actions=0), EAT, m.EndTurn())
    assert found.better.reason == "keeps the game going, where ending it favors a rival"


def test_a_wild_forgotten_in_the_last_chance_gives_the_game_away():
    me, ben = piece(tableau=[needing("red")], hand=[WILD]), piece(11, "blue", tableau=[claim("blue blue", 2)])
    found = verdict(chameleons(me, ben, ending="track", last_chances=2, track=16, actions=0), m.EndTurn())
    assert (found.loss, found.better.reason) == (1, "scores 9 points more")


def test_an_early_finish_counts_as_choices_and_not_as_a_turn_wasted():
    match = meal_nearby(piece(11, "blue", tableau=[claim("blue blue", 2)]))
    found = verdict(match, m.ProposeFinish(), m.Vote(True))
    assert found.loss == 0
    assert found.by_choices[ANA] < -0.2 < 0.2 < found.by_choices[BEN]


def test_a_hand_of_200_cards_is_judged_too():
    match = chameleons(piece(tableau=[needing("red")], hand=[EXTRA_ACTION] * 200), bugs={14: "red"}, actions=0)
    assert verdict(match, m.EndTurn()).by_choices[ANA] <= 0
