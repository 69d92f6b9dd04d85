"""Each player's chance to win. benchmarks/bots/fit.py tests how true it is."""

import pytest
from msgspec.structs import replace

from engine.chameleon.cards import MOVE_BUG, SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review.win_chance import chances, fingerprint, fitted
from engine.chameleon.view import imagine
from tests.engine.bots.test_good_moves import needing
from tests.engine.positions import ANA, chameleons, claim, piece


def anas(*pieces, **rest):
    return chances(chameleons(*pieces, **rest).state)[ANA]


def test_a_lead_is_worth_more_as_the_track_runs_out():
    leader = piece(tableau=[claim("red red", 2, points=5)])
    assert anas(piece()) < anas(leader) < anas(leader, track=14) < 1


def test_a_wanted_bug_within_reach_counts():
    me = piece(tableau=[needing("red")])
    assert anas(me, bugs={14: "red"}) > anas(me) + 0.03


def test_huge_scores_still_give_chances():
    rich = piece(tableau=[claim(f"{bug} {bug}", 2, points=99) for bug in ("red", "blue", "green") * 7])
    assert anas(rich, track=15) == 1


@pytest.mark.parametrize(("card", "chance"), [(WILD, 0), (SNEAK, 1)])
def test_at_the_end_only_a_hidden_wild_is_in_doubt(card, chance):
    ben = piece(11, "blue", tableau=[needing("blue")], hand=[card])
    match = chameleons(piece(), ben, ending="track", last_chances=2, track=16, actions=0)
    assert chances(match.state)[ANA] == chance
    assert chances(imagine(match.view(ANA)))[ANA] == 0.75


def test_a_shared_win_is_split():
    assert anas(piece(), ending="track", last_chances=2, track=16, actions=0) == 0.5


def test_the_weights_were_fitted_on_the_built_in_deck_in_any_order():
    deck = CHAMELEON.components()
    assert fingerprint(deck) == fingerprint(replace(deck, objectives=deck.objectives[::-1])) == fitted().deck


def test_a_hidden_hand_counts_between_a_poor_one_and_a_middling_one():
    def ben_holding(*hand):
        return chameleons(piece(), piece(11, "blue", hand=hand))

    hidden = chances(imagine(ben_holding(SNEAK, SNEAK, SNEAK).view(ANA)))[ANA]
    assert (
        chances(ben_holding(WILD, MOVE_BUG, SNEAK).state)[ANA] < hidden < chances(ben_holding(*[SNEAK] * 3).state)[ANA]
    )
