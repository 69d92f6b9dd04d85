"""What the filter of secrets lets through: all that is a screen's own, and no more."""

import pytest

from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION, SNEAK
from engine.game import Refusal
from tabletop_tui.session import secrecy
from tests.engine.positions import ANA, BEN, CLEO, chameleons, piece, play


@pytest.fixture
def match():
    return chameleons(piece(hand=[EXTRA_ACTION]), piece(11, "blue", hand=[SNEAK]), piece(1, "green"))


def test_card_plays_are_listed_at_a_screen_of_ones_own_and_at_no_shared_one(match):
    assert m.ExtraAction() in secrecy.open_moves(match, (ANA,))
    assert set(match.moves(ANA)) - set(secrecy.open_moves(match, (ANA, BEN))) == {m.ExtraAction()}


def test_two_who_share_a_screen_cannot_open_a_hand_in_a_third_players_turn(match):
    assert secrecy.hand(match, (BEN, ANA)).view.hand == (EXTRA_ACTION,)
    with pytest.raises(Refusal, match="only on its owner's turn"):
        secrecy.hand(match, (BEN, CLEO))


def test_a_replay_shows_a_hand_only_of_a_finished_game_and_only_that_of_the_one_to_move(match):
    def hand_shown(finished):
        return secrecy.open_view(match, secrecy.replay_seats(match, finished)).hand

    assert (hand_shown(finished=False), hand_shown(finished=True)) == ((), (EXTRA_ACTION,))
    play(match, m.ProposeFinish())
    assert secrecy.replay_seats(match, finished=True) == (ANA, BEN, CLEO)
