"""A turn is judged by its choices alone, from what its player could see."""

import pytest

from engine.chameleon import moves as m
from engine.chameleon.bots.levels import STYLES
from engine.chameleon.cards import SNEAK, WILD
from engine.chameleon.review import words
from engine.chameleon.review.alternatives import Alternative
from engine.chameleon.review.history import PastMove, luck
from engine.chameleon.review.reasons import reason
from engine.chameleon.review.verdicts import judge, judge_choices
from engine.chameleon.rules import after
from engine.chance import D20
from engine.review import NOTABLE
from tests.engine.bots.test_good_moves import needing
from tests.engine.positions import ANA, BEN, chameleons, claim, mine, piece, play

EAT = m.Eat("red", mine())


def played(match, *moves, dice=()):
    """`dice` are for the first move."""
    turn = []
    for at, move in enumerate(moves):
        before = match.state
        events = play(match, move, dice=() if at else dice)
        turn.append(PastMove(at, before, move, bool(match.steps[-1].chance), events, match.state))
    return turn


def verdict(match, *moves, dice=()):
    return judge_choices(played(match, *moves, dice=dice), STYLES["hard"])


def meal_nearby(*others, **rest):
    others = others or [piece(11, "blue", tableau=[claim("blue blue", 2, points=5)])]
    return chameleons(piece(tableau=[needing("red")]), *others, bugs={14: "red"}, **{"actions": 1, "track": 12, **rest})


def test_passing_up_a_completion_is_a_loss_with_the_better_line_and_its_reason():
    found = verdict(meal_nearby(), m.EndTurn())
    assert found.loss > 2 * NOTABLE
    assert found.better.moves == (m.Walk(14), EAT, m.EndTurn())
    assert found.better.line == "move to 14 and eat a red bug to complete objective 1"
    assert found.better.change.startswith("Instead of ending the turn with 1 action unspent, move to 14 and eat")
    assert found.better.instead_of == "end turn with 1 action unspent"
    assert found.better.reason.startswith("completes the 7-point objective")


def test_the_best_line_loses_nothing_and_gets_no_advice():
    found = verdict(meal_nearby(), m.Walk(14), EAT, m.EndTurn())
    assert (found.loss, found.better) == (0, None)


def test_a_rivals_hidden_hand_changes_no_verdict():
    def with_ben_holding(card, other):
        ben = piece(11, "blue", tableau=[needing("blue")], hand=[card])
        return verdict(meal_nearby(ben, achievement_deck=[other]), m.EndTurn())

    one, other = with_ben_holding(WILD, SNEAK), with_ben_holding(SNEAK, WILD)
    assert (one.loss, one.better) == (other.loss, other.better)
    assert one.loss > NOTABLE


def test_where_a_waits_bug_lands_is_luck_and_changes_no_loss():
    def waiting(roll):
        ben = piece(11, "blue", tableau=[needing("blue")])
        match = chameleons(piece(tableau=[needing("red")]), ben, bugs={14: "red"}, actions=1, track=12)
        return judge(played(match, m.Wait("blue"), dice=[roll]), STYLES["hard"])

    rolls = [waiting(roll) for roll in D20]
    assert len({found.choices for found in rolls}) == 1 and rolls[0].loss > NOTABLE
    assert rolls[10].luck[BEN] > 0 > rolls[4].luck[BEN]
    assert sum(found.luck[ANA] for found in rolls) == pytest.approx(0)


def test_leaving_the_bug_that_a_wait_brought_is_a_loss_from_that_point():
    match = chameleons(piece(tableau=[needing("red")]), piece(13, tableau=[needing("red")]), actions=1, track=12)
    found = verdict(match, m.Wait("red"), m.StopWaiting(), m.EndTurn(), dice=[19])
    assert (found.retry_at, found.better.at) == (1, 2)
    assert EAT in (*found.better.moves[:-1], *found.better.then)


def test_ending_the_game_while_behind_is_a_loss():
    me = piece(tableau=[claim("green red", points=3), claim("blue yellow", points=7)])
    ben = piece(11, "blue", tableau=[claim("blue blue", 2, points=4)])
    found = verdict(chameleons(me, ben, bugs={19: "red"}, track=15, actions=0), EAT, m.EndTurn())
    assert found.better.reason.startswith("keeps the game going, where ending it favors a rival")


def test_a_wild_forgotten_in_the_last_chance_gives_the_game_away():
    me, ben = piece(tableau=[needing("red")], hand=[WILD]), piece(11, "blue", tableau=[claim("blue blue", 2)])
    found = verdict(chameleons(me, ben, ending="track", last_chances=2, track=16, actions=0), m.EndTurn())
    assert (found.loss, found.better.reason) == (1, "scores 9 points more")


def test_finishing_early_while_behind_is_a_loss_and_no_luck():
    match = meal_nearby(piece(11, "blue", tableau=[claim("blue blue", 2, points=3)]))
    found = judge(played(match, m.ProposeFinish(), m.Vote(True)), STYLES["hard"])
    assert found.loss > 0.3 and found.luck == (0, 0)
    assert found.choices.better.change.startswith("Instead of finishing early, move to 14")
    assert found.choices.better.reason == "plays on, where finishing began the last chances 5 points behind"


def test_finishing_early_while_ahead_is_no_loss():
    match = chameleons(piece(tableau=[claim("red red", 2)]), piece(11, "blue"))
    assert verdict(match, m.ProposeFinish(), m.Vote(True)).loss == 0


def test_a_proposal_that_is_turned_down_costs_nothing():
    assert verdict(meal_nearby(), m.ProposeFinish(), m.Vote(False), m.Walk(14), EAT, m.EndTurn()).loss == 0


def test_advice_begins_after_the_moves_that_were_as_good_whatever_the_way():
    for way in (13, 14):
        ben = piece(11, "red", tableau=[claim("blue blue", 2, points=5), needing("red")])
        match = chameleons(piece(tableau=[needing("red")]), ben, bugs={1: "red"}, actions=2, track=12)
        better = verdict(match, m.Walk(way), m.Walk(1), m.EndTurn()).better
        assert better.at == 2 and better.change.startswith("Instead of ending the turn, eat a red bug")


def test_luck_keeps_the_better_of_two_peeked_cards():
    """Ana needs the red bug beside her. A card that is no use is discarded, and one that catches it is kept."""

    def luck_of_seeing(card, wearing):
        me = piece(card=wearing, tableau=[needing("red")])
        match = chameleons(me, bugs={14: "red"}, track=12, color_deck=["red", "yellow"], color_discards=["orange"])
        return luck(played(match, m.Peek(), dice=[card]), thorough=True)[ANA]

    assert luck_of_seeing("red", wearing="blue") > 0.01
    assert luck_of_seeing("yellow", wearing="red") == pytest.approx(0, abs=0.002)


def test_the_last_chance_of_a_hand_of_200_wilds_is_judged_too():
    me, ben = piece(tableau=[needing("red")], hand=[WILD] * 200), piece(11, "blue")
    assert verdict(chameleons(me, ben, ending="track", last_chances=2, track=16, actions=0), m.EndTurn()).loss == 1


def test_two_waits_in_a_row_are_told_as_two():
    turn = played(chameleons(piece()), *[m.Wait("red")] * 5)
    assert words.told([(each.before, each.move) for each in turn]) == "wait for 3 red bugs and wait for 2 red bugs"


def test_an_offer_that_a_line_takes_after_its_wait_is_not_yet_a_need():
    me = piece(tableau=[needing("green")], stash="blue")
    start = chameleons(me, offers=["blue red red"]).state
    take = m.Place("blue", m.Target("offer", 0))
    stop = Alternative((m.EndTurn(),), start, (0.4, 0.6))
    wait_first = Alternative((m.Wait("red"),), after(start, take), (0.5, 0.5), then=(take,))
    take_first = Alternative((take, m.Wait("red")), after(start, take), (0.5, 0.5))
    assert reason(start, wait_first, stop, start).endswith("may bring a red bug within reach")
    assert reason(start, take_first, stop, start).endswith("within reach, which your objectives need")


def test_all_the_bugs_of_a_scare_are_one_choice_in_the_advice():
    match = chameleons(piece(), bugs={14: "blue green"})
    play(match, m.Walk(14))
    start = match.state
    turn = played(match, m.Flee("blue", 1), m.Flee("green", 2), m.EndTurn())
    together = Alternative((m.FleeAll(3), m.EndTurn()), after(start, m.FleeAll(3)), (0.5, 0.5))
    assert words.change(start, together, [(each.before, each.move) for each in turn]) == (
        "Instead of sending a blue bug to 1 and a green bug to 2, send a green bug and a blue bug to 3."
    )
