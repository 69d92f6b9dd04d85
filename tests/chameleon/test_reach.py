"""Reach, walks of several steps, and the reasons why something is out of reach."""

from typing import get_args

import pytest

from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.cards import SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from engine.chameleon.reach import ways
from engine.chameleon.refusals import why_no, why_not, why_unplayable, why_unreachable
from engine.record import dump, load
from tests.engine.playouts import dealt, decisions
from tests.engine.positions import ANA, ana, chameleons, claim, hide, piece, play, refused


def test_reach_has_each_space_within_the_actions_left_with_its_cost():
    found = ways(chameleons(piece(12), actions=2).view(ANA))
    assert {space: way.cost for space, way in found.items()} == {1: 1, 11: 1, 13: 1, 2: 2, 10: 2, 14: 2, 18: 2, 19: 2}


def test_a_way_goes_around_a_snake_that_blocks_and_through_one_that_matches():
    assert ways(chameleons(piece(12), snakes={"blue": 13}).view(ANA))[19].cost == 3
    assert ways(chameleons(piece(12), snakes={"red": 13}).view(ANA))[19].steps == (13, 19)


def test_a_way_names_the_bugs_that_could_be_used_and_those_that_would_flee():
    me = piece(19, "red blue", tableau=[claim("green blue blue")])
    way = ways(chameleons(me, bugs={13: "red blue green"}).view(ANA))[13]
    assert (way.food, way.wanted, way.scares) == (("blue", "red"), ("blue",), ("green",))


def test_of_two_short_ways_the_one_without_a_scare_is_taken():
    assert ways(chameleons(bugs={13: "green"}).view(ANA))[1].move == m.Walk(1, (14,))
    assert ways(chameleons(bugs={14: "green"}).view(ANA))[1].move == m.Walk(1, (13,))


def test_a_way_past_a_wanted_bug_is_taken_and_stops_for_the_meal():
    way = ways(chameleons(piece(tableau=[claim("blue red red")]), bugs={14: "red"}).view(ANA))[1]
    assert (way.steps, way.move) == ((14, 1), m.Walk(14))


def test_a_walk_stops_for_a_scare():
    match = chameleons(bugs={13: "green"})
    assert ways(match.view(ANA))[12].move == m.Walk(13)
    assert refused(match, m.Walk(12, (13,))) == "A walk stops at a scare, and you would scare a bug on 13."


def test_a_walk_costs_an_action_a_step_and_one_undo_takes_it_back_after_a_save_too():
    match = chameleons()
    play(match, m.Walk(12, (13,)))
    assert (ana(match).space, match.state.actions) == (12, 1)
    match.undo(ANA)
    assert (ana(match).space, match.state.actions) == (19, 3)

    match = dealt(CHAMELEON, 1)
    far = next(
        (seat, way.move) for seat, _ in decisions(match) for way in ways(match.view(seat)).values() if way.move.via
    )
    before = match.view(None)
    match.play(*far)
    loaded = load(CHAMELEON, dump(match))
    loaded.undo(far[0])
    assert loaded.view(None) == before


@pytest.mark.parametrize(
    ("walk", "reason"),
    [
        (m.Walk(2, (13, 12, 1)), "That walk takes 4 actions, and you have 3 left."),
        (m.Walk(3, (13,)), "You move one space at a time, and 3 is not next to 13."),
        (m.Walk(6, (16,)), "The yellow snake on 6 blocks you: your chameleon has no yellow."),
    ],
)
def test_a_walk_is_refused_where_one_of_its_steps_is(walk, reason):
    assert refused(chameleons(), walk) == reason


def test_a_blocked_step_mentions_a_sneak_only_in_an_open_hand():
    match = chameleons(piece(hand=[SNEAK]), snakes={"blue": 13})
    blocked = "The blue snake on 13 blocks you: your chameleon has no blue."
    assert why_unreachable(match.view(ANA), 13) == f"{blocked} Your Sneak card gets you there."
    assert why_unreachable(match.view(None), 13) == blocked


def test_a_space_too_far_says_how_far():
    view = chameleons(piece(12), snakes={"blue": 13}, actions=2).view(ANA)
    assert why_unreachable(view, 19) == "19 is 3 steps away, around the snakes, and you have 2 actions left."


def test_a_kind_of_move_that_is_unavailable_says_why():
    view = chameleons(piece(hand=[hide("blue")], stash="red"), actions=0).view(ANA)
    assert why_no(view, m.Wait) == "You have no main actions left this turn."
    assert why_no(view, m.Eat) == "There is no bug on your space."
    assert why_no(view, m.Trade) == "A trade takes two stashed bugs of one color."
    assert why_no(view, m.Wild) == why_unplayable(view, WILD) == "You hold no Wild card."
    assert why_no(view, m.Hide) == "To hide, you must share a space with the blue snake."


def test_reach_and_reasons_agree_with_the_rules_in_whole_games():
    kinds = [kind for kind in get_args(m.Move) if kind not in (m.ProposeFinish, m.Withdraw)]
    for seed in range(4):
        match = dealt(CHAMELEON, seed)
        for number, (seat, move) in enumerate(decisions(match, seed, 200)):
            view, legal = match.view(seat), match.moves(seat)
            if number % 3 or view.voters:
                continue
            assert why_not(view, move, match.setup.names) is None
            assert {kind for kind in kinds if not why_no(view, kind)} == set(map(type, legal)) - {m.ProposeFinish}
            assert {card for card in view.hand if not why_unplayable(view, card)} == set(map(m.card_of, legal)) - {None}
            found = ways(view)
            assert {space for space in SPACES if not why_unreachable(view, space)} == set(found)
            assert {way.move for way in found.values() if way.cost == 1} == {w for w in legal if type(w) is m.Walk}
            assert not any(match.refusal(seat, way.move) for way in found.values())
