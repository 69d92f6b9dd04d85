"""The beginner has an aim, and overlooks things."""

from engine.chameleon import moves as m
from engine.chameleon.bots import bot
from engine.chameleon.cards import WILD
from tests.engine.positions import ANA, chameleons, claim, piece

LACKS_RED = claim("green green red", filled=2, points=7)


def first_moves(match):
    return [bot("beginner", seed)(lambda: match.view(ANA), match.moves(ANA)) for seed in range(40)]


def test_it_always_eats_the_bug_on_its_own_space():
    moves = first_moves(chameleons(piece(tableau=[LACKS_RED]), bugs={19: "red"}))
    assert {type(move) for move in moves} == {m.Eat}


def test_it_sometimes_overlooks_a_bug_one_step_away():
    moves = first_moves(chameleons(piece(tableau=[LACKS_RED]), bugs={14: "red"}))
    assert 10 < moves.count(m.Walk(14)) < 35


def test_it_sometimes_forgets_a_card():
    moves = first_moves(chameleons(piece(tableau=[LACKS_RED], hand=[WILD]), track=14))
    assert 10 < sum(isinstance(move, m.Wild) for move in moves) < 30
