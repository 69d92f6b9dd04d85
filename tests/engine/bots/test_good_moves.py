"""Set positions in which the good move is known."""

import pytest

from engine.chameleon import moves as m
from engine.chameleon.bots import LEVELS, bot
from engine.chameleon.cards import EXTRA_ACTION, MOVE_BUG, SNEAK, WILD
from tests.engine.positions import ANA, BEN, ana, chameleons, claim, gather, hide, piece, play

thinkers = pytest.mark.parametrize("level", ["easy", "normal", "hard"])
planners = pytest.mark.parametrize("level", ["normal", "hard"])


def needing(bug):
    """An objective worth 7 that lacks only this bug."""
    return claim(f"green green {bug}", filled=2, points=7)


def choice(match, level, player=None):
    seat = match.deciders[0]
    return (player or bot(level, 1))(lambda: match.view(seat), match.moves(seat))


def take_turn(match, level):
    """Ana's moves, short of ending the turn."""
    player, made = bot(level, 1), []
    while (move := choice(match, level, player)) != m.EndTurn():
        play(match, move)
        made.append(move)
    return made


def complete(match):
    return not ana(match).tableau[0].needs


@thinkers
def test_steps_to_the_bug_that_completes_an_objective(level):
    match = chameleons(piece(tableau=[needing("red")]), bugs={14: "red"})
    take_turn(match, level)
    assert complete(match)


@planners
def test_changes_color_and_walks_two_spaces(level):
    match = chameleons(piece(tableau=[needing("blue")]), bugs={2: "blue", 17: "red"}, track=12)
    take_turn(match, level)
    assert complete(match)


@planners
def test_moves_a_snake_out_of_the_way(level):
    match = chameleons(piece(tableau=[needing("red")]), bugs={2: "red"}, snakes={"yellow": 2})
    take_turn(match, level)
    assert complete(match)


@planners
def test_walks_and_scares_a_bug_to_make_a_gather(level):
    me = piece(13, "red", hand=[gather("orange yellow green")])
    match = chameleons(me, piece(19, "blue"), bugs={14: "green", 16: "orange yellow"}, actions=2)
    take_turn(match, level)
    assert ana(match).goals


@thinkers
def test_sends_a_scared_bug_where_it_makes_a_gather(level):
    me = piece(hand=[gather("orange yellow green")])
    match = chameleons(me, bugs={19: "green", 16: "orange yellow"}, scare=19, actions=0)
    take_turn(match, level)
    assert ana(match).goals


@thinkers
def test_trades_a_pair_to_complete_an_objective(level):
    match = chameleons(piece(stash="yellow yellow", tableau=[needing("blue")]), actions=0)
    take_turn(match, level)
    assert complete(match)


@thinkers
def test_plays_a_wild_that_lets_stashed_bugs_complete_an_objective(level):
    long = claim("green blue red yellow", points=7)
    match = chameleons(piece(stash="red yellow", tableau=[long], hand=[WILD]), actions=0, track=12)
    take_turn(match, level)
    assert complete(match)


@thinkers
@pytest.mark.parametrize(
    ("card", "position"),
    [
        (MOVE_BUG, {"actions": 0}),
        (EXTRA_ACTION, {"actions": 0}),
        (SNEAK, {"actions": 1, "snakes": {"yellow": 14}}),
    ],
    ids=["move bug", "extra action", "sneak"],
)
def test_plays_the_event_that_reaches_the_last_bug(level, card, position):
    me = piece(tableau=[claim("green red red", points=7)], stash="red", hand=[card])
    match = chameleons(me, bugs={14: "red"}, track=14, **position)
    take_turn(match, level)
    assert complete(match)


@planners
def test_steps_onto_a_snake_to_hide(level):
    match = chameleons(piece(hand=[hide("red", 3)]), snakes={"red": 15})
    take_turn(match, level)
    assert ana(match).goals


@planners
def test_lies_in_wait_for_the_color_that_it_needs(level):
    assert choice(chameleons(piece(tableau=[needing("red")])), level) == m.Wait("red")


def test_hard_looks_at_a_deck_that_is_full_of_the_color_that_it_needs():
    deck = ("violet", "red violet", "green violet")
    match = chameleons(piece(tableau=[needing("violet")]), bugs={2: "violet"}, color_deck=deck)
    assert choice(match, "hard") == m.Peek()


@thinkers
def test_takes_no_objective_in_the_turn_that_ends_the_game(level):
    match = chameleons(piece(stash="violet", tableau=[claim("red red", 2)]), track=15, completed=True)
    take_turn(match, level)
    assert len(ana(match).tableau) == 1


@thinkers
def test_spends_the_last_chance_on_the_objective_worth_most(level):
    tableau = [claim("red blue", points=3), claim("green blue violet orange", points=7)]
    me = piece(stash="blue yellow yellow", tableau=tableau, hand=[WILD])
    match = chameleons(me, ending="track", last_chances=2, track=16, actions=0)
    take_turn(match, level)
    assert ana(match).score == 7 - 2


def test_hard_keeps_a_bug_from_the_rival_who_needs_it():
    ben = piece(13, "blue", tableau=[needing("blue")])
    match = chameleons(piece(), ben, bugs={19: "blue"}, scare=19, actions=0)
    assert choice(match, "hard").to in (15, 16, 17)


def test_hard_blocks_a_rival_with_a_snake():
    ben = piece(12, "blue", tableau=[needing("blue")])
    match = chameleons(piece(16, "red green"), ben, bugs={1: "blue"}, snakes={"yellow": 2}, actions=1)
    assert choice(match, "hard") == m.MoveSnake("yellow", 1)


@pytest.mark.parametrize(("bens_points", "ends"), [(3, True), (9, False)])
def test_hard_ends_the_game_only_when_that_wins_it(bens_points, ends):
    me = piece(tableau=[claim("green red"), claim("red red", 2), claim("orange yellow green", points=9)])
    me.stash = ("yellow",)
    ben = piece(11, "blue", tableau=[claim("blue blue", 2, points=bens_points)])
    match = chameleons(me, ben, bugs={19: "red"}, track=15, actions=0)
    take_turn(match, "hard")
    assert match.state.completed == ends


@pytest.mark.parametrize("level", LEVELS)
def test_agrees_to_finish_early(level):
    match = chameleons()
    play(match, m.ProposeFinish(), seat=ANA)
    assert match.deciders == (BEN,)
    assert choice(match, level) == m.Vote(True)


@planners
def test_drops_its_plan_when_the_position_changes(level):
    player = bot(level, 1)
    before = chameleons(piece(tableau=[needing("red")]), bugs={14: "red"}, actions=1)
    assert choice(before, level, player) == m.Walk(14)
    elsewhere = chameleons(piece(tableau=[needing("red")]), bugs={17: "red"}, actions=1)
    assert choice(elsewhere, level, player) == m.Walk(17)


@planners
@pytest.mark.parametrize("near", ["blue", "green"])
def test_takes_the_objective_whose_next_bug_is_near(level, near):
    offers = ["red blue yellow", "red green yellow", "violet violet violet", "orange orange orange"]
    me, bugs = piece(19, f"red {near}"), {19: "red", 14: near}
    match = chameleons(me, bugs=bugs, offers=offers, achievement_deck=[SNEAK] * 4, actions=0)
    take_turn(match, level)
    assert [taken.needs for taken in ana(match).tableau] == [near]
