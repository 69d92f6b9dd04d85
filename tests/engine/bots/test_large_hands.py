"""A deck of one's own can put 200 cards in a hand. The work of a plan must not grow with them."""

import pytest

from engine.chameleon.bots import hint
from engine.chameleon.bots.judge import Judge
from engine.chameleon.cards import EXTRA_ACTION, MOVE_BUG, SNEAK, WILD
from tests.engine.bots.test_good_moves import choice, complete, needing, take_turn
from tests.engine.positions import ANA, ana, chameleons, hide, piece

BUGS = dict.fromkeys((1, 2, 3, 10, 12, 13, 15, 17), "red blue")


@pytest.mark.parametrize(
    "ask", [lambda match: choice(match, "hard"), lambda match: hint(match.view(ANA), match.moves(ANA))]
)
@pytest.mark.parametrize("hand", [[EXTRA_ACTION] * 200, [MOVE_BUG] * 200, [EXTRA_ACTION, MOVE_BUG, SNEAK, WILD] * 50])
def test_a_plan_judges_few_positions_whatever_the_hand(monkeypatch, ask, hand):
    judged, score = [], Judge.score
    monkeypatch.setattr(Judge, "score", lambda *arguments: judged.append(1) or score(*arguments))
    ask(chameleons(piece(hand=hand), bugs=BUGS))
    assert 0 < len(judged) < 2000


def test_a_large_hand_is_still_put_to_use():
    match = chameleons(piece(tableau=[needing("red")], hand=[EXTRA_ACTION] * 200), bugs={14: "red"}, actions=0)
    take_turn(match, "hard")
    assert complete(match)


def test_every_goal_that_is_ready_is_played():
    hand = [*[hide("blue", 9)] * 10, *(hide("red", points) for points in range(1, 9))]
    match = chameleons(piece(4, "red", hand=hand), actions=0)
    take_turn(match, "hard")
    assert len(ana(match).goals) == 8
