"""The board, the box, the deal and the frame of a turn."""

from collections import Counter
from itertools import combinations

import pytest

from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.board import NEIGHBORS
from engine.chameleon.cards import COLORS, WILD
from engine.chameleon.game import CHAMELEON
from engine.match import random_first_seat

from .positions import (
    ANA,
    BEN,
    CLEO,
    ana,
    chameleons,
    claim,
    colors,
    mine,
    new_match,
    objective,
    offer,
    only,
    piece,
    play,
    refused,
    told,
)

BOX = CHAMELEON.components()


def test_the_board_has_19_spaces_and_42_adjacent_pairs():
    pairs = {(space, other) for space, others in NEIGHBORS.items() for other in others}
    assert sorted(NEIGHBORS) == list(range(1, 20))
    assert len(pairs) == 2 * 42
    assert pairs == {(other, space) for space, other in pairs}


def test_the_spaces_are_numbered_like_a_clock():
    assert NEIGHBORS[12] == (1, 11, 13)
    assert NEIGHBORS[1] == (2, 12, 13, 14)
    assert NEIGHBORS[13] == (1, 11, 12, 14, 18, 19)
    assert NEIGHBORS[19] == (13, 14, 15, 16, 17, 18)
    assert all(hour % 12 + 1 in NEIGHBORS[hour] for hour in range(1, 13))
    assert [NEIGHBORS[hour][-1] for hour in (12, 2, 4, 6, 8, 10)] == [13, 14, 15, 16, 17, 18]


def test_the_color_deck_has_every_color_and_every_pair():
    assert COLORS == ("red", "orange", "yellow", "green", "blue", "violet")
    assert sorted(BOX.colors) == sorted([*combinations(COLORS, 1), *combinations(COLORS, 2)])


def test_the_objective_deck_has_three_sizes_and_the_published_card():
    sizes = Counter((len(card.bugs), card.points) for card in BOX.objectives)
    assert sizes == {(3, 3): 12, (4, 5): 12, (5, 7): 6}
    assert objective("violet orange red") in BOX.objectives


def test_objectives_favor_no_color_overall_or_at_the_ends():
    assert Counter(bug for card in BOX.objectives for bug in card.bugs) == dict.fromkeys(COLORS, 19)
    ends = Counter(card.bugs[end] for card in BOX.objectives for end in (0, -1))
    assert ends == dict.fromkeys(COLORS, 10)


def test_the_achievement_deck_has_six_of_each_kind():
    kinds = Counter((card.kind, card.points) for card in BOX.achievements)
    unscored = [(kind, 0) for kind in ("wild", "move bug", "extra action", "sneak")]
    assert kinds == dict.fromkeys([("hide", 1), ("gather", 3), *unscored], 6)
    assert {card.colors[0] for card in BOX.achievements if card.kind == "hide"} == set(COLORS)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_deal(players):
    match = new_match(CHAMELEON, players, seed=players)
    view, [new_bug] = match.view(None), only(e.BugRolled, match.log)
    dealt = {space: len(bugs) - (space == new_bug.space) for space, bugs in view.bugs.items()}
    assert dealt == {**dict.fromkeys(range(1, 19), 1), 19: 0}
    assert sum(view.supply.values()) == 6 * 15 - 19
    assert sorted(view.snakes.values()) == [13, 14, 15, 16, 17, 18]
    for me in view.chameleons:
        assert (me.space, me.stash, me.tableau, me.cards, me.score) == (19, (), (), 0, 0)
    assert (len(view.color_offers), len(view.objective_offers), view.track, view.active) == (3, 4, 0, ANA)


def test_bugs_snakes_and_cards_are_dealt_at_random():
    deals = [new_match(CHAMELEON, seed=seed).state for seed in range(60)]
    assert {state.bugs[5][0] for state in deals} == set(COLORS)
    assert {state.snakes["red"] for state in deals} == set(range(13, 19))
    assert len({state.chameleons[ANA].colors for state in deals}) > 10


def test_the_first_seat_may_be_drawn_by_lot():
    assert {random_first_seat(seed, 3) for seed in range(30)} == {ANA, BEN, CLEO}
    assert new_match(CHAMELEON, 3, first=CLEO).deciders == (CLEO,)


def test_turns_go_clockwise():
    match = chameleons(piece(), piece(), piece())
    began = only(e.TurnBegan, play(match, *[m.EndTurn()] * 3))
    assert [event.seat for event in began] == [BEN, CLEO, ANA]


def test_a_turn_begins_with_a_bug_from_the_two_dice():
    match = chameleons()
    events = play(match, m.EndTurn(), dice=["green", 14])
    assert told(match, events) == ["Ben's turn.", "New green bug on 14."]
    assert (match.state.bugs[14], match.state.supply["green"]) == (("green",), 14)


@pytest.mark.parametrize("roll", [19, 20])
def test_19_and_20_both_mean_the_center(roll):
    match = chameleons()
    play(match, m.EndTurn(), dice=["red", roll])
    assert match.state.bugs[19] == ("red",)


def test_no_new_bug_comes_when_the_supply_lacks_its_color():
    match = chameleons(out_of="green")
    events = play(match, m.EndTurn(), dice=["green", 14])
    assert match.state.bugs[14] == ()
    assert told(match, events)[-1] == "No new bug: the supply has no green ones."


@pytest.mark.parametrize(
    "fourth", [m.Walk(19), m.MoveSnake("red", 3), m.ChangeColor(("green",)), m.Peek(), m.Wait("red")], ids=str
)
def test_a_turn_has_three_main_actions_in_any_mix(fourth):
    match = chameleons()
    play(match, m.Walk(13), m.MoveSnake("violet", 10), m.Walk(14))
    assert refused(match, fourth) == "You have no main actions left this turn."


def test_free_actions_fit_before_between_and_after_main_actions():
    match, eat = chameleons(bugs={19: "red", 13: "red", 2: "red"}), m.Eat("red", m.STASH)
    play(match, eat, m.Walk(13), eat, m.Walk(14), m.Walk(2), eat)
    assert ana(match).stash == ("red",) * 3


def test_the_turn_ends_only_when_the_player_says_so():
    match = chameleons(actions=1)
    play(match, m.Walk(13))
    assert match.moves(ANA) == [m.EndTurn(), m.ProposeFinish()]


def test_unspent_actions_do_not_carry_over():
    match = chameleons()
    play(match, m.EndTurn(), m.EndTurn())
    assert (match.deciders, match.state.actions) == ((ANA,), 3)


@pytest.mark.parametrize("move", [m.Walk(12), m.Eat("blue", m.STASH), m.Wild("red", m.STASH)], ids=str)
def test_nothing_is_done_in_another_players_turn(move):
    match = chameleons(piece(), piece(11, "blue", hand=[WILD]), bugs={11: "blue"})
    assert refused(match, move, BEN) == "It is not your move: the game is waiting for Ana."


@pytest.mark.parametrize("move", [m.Place("red", offer(0, backward=True)), m.Wild("red", m.STASH), m.EndTurn()])
@pytest.mark.parametrize(
    ("opener", "sentence"),
    [
        (m.Peek(), "Keep or discard the card from the deck first."),
        (m.Wait("red"), "You are lying in wait: call another bug, or stop waiting first."),
        (m.Walk(13), "A scare is open: send the scared bugs on their way first."),
        (m.ProposeFinish(), "Answer the proposal to finish early first."),
    ],
)
def test_nothing_else_happens_inside_an_action_or_a_scare(opener, sentence, move):
    match = chameleons(piece(stash="red", hand=[WILD]), bugs={13: "green"})
    assert move in match.moves(ANA)
    play(match, opener)
    assert refused(match, move) == sentence


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        (m.Flee("red", 13), "No bug is scared now."),
        (m.FleeAll(13), "No bug is scared now."),
        (m.Keep(), "You have not looked at the color deck."),
        (m.Discard(), "You have not looked at the color deck."),
        (m.StopWaiting(), "You are not lying in wait."),
        (m.Vote(True), "Nobody has proposed to finish early."),
    ],
)
def test_an_answer_to_no_question_is_refused(move, sentence):
    assert refused(chameleons(), move) == sentence


def test_the_displays_are_refilled_only_at_the_end_of_the_turn():
    match = chameleons(piece(stash="violet green"))
    play(match, m.ChangeColor(("green",)), m.Place("violet", offer(0)), m.Place("green", offer(0)))
    assert (len(match.state.color_offers), len(match.state.objective_offers)) == (2, 2)
    play(match, m.EndTurn())
    assert match.state.color_offers == (("blue",), colors("red blue"), ("yellow",))
    assert match.state.objective_offers[2:] == (
        objective("orange yellow green"),
        objective("orange blue violet"),
    )


def test_an_empty_objective_deck_leaves_the_display_short():
    match = chameleons(piece(stash="violet"), objective_deck=())
    play(match, m.Place("violet", offer(0)), m.EndTurn())
    assert len(match.state.objective_offers) == 3


def test_the_track_moves_by_one_d4_however_many_objectives_were_completed():
    match = chameleons(piece(stash="red red", tableau=[claim("blue red"), claim("green red")]), track=5)
    play(match, m.Place("red", mine(0)), m.Place("red", mine(1)))
    assert match.state.track == 5
    events = play(match, m.EndTurn(), dice=[4])
    assert told(match, only(e.TrackAdvanced, events)) == ["Track: 9 of 16, after a roll of 4."]


def test_the_track_stands_still_in_a_turn_without_a_completion():
    match = chameleons(piece(stash="red", tableau=[claim("blue red")]), piece(11, "blue", stash="violet"))
    play(match, m.Place("red", mine()), m.EndTurn(), dice=[2])
    play(match, m.Place("violet", offer()), m.EndTurn())
    assert match.state.track == 2
