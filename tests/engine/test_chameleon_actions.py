"""The four main actions and the food chain."""

import pytest

from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import COLORS
from engine.chameleon.food_chain import flight, slither

from .positions import ANA, BEN, ana, chameleons, colors, legal, only, piece, play, refused, told


def ends(match, kind, color):
    return {move.to for move in legal(match, kind) if move.color == color}


# Moving


def test_a_chameleon_moves_to_an_adjacent_space_for_one_action():
    match = chameleons(piece(12))
    assert legal(match, m.Walk) == {m.Walk(1), m.Walk(11), m.Walk(13)}
    assert refused(match, m.Walk(19)) == "You move one space at a time, and 19 is not next to 12."
    assert refused(match, m.Walk(12)) == "You are on 12 already."
    play(match, m.Walk(13))
    assert (ana(match).space, match.state.actions) == (13, 2)


def test_a_walk_of_several_steps_costs_an_action_for_each():
    match = chameleons()
    events = play(match, m.Walk(12, via=(13,)))
    assert (events, match.state.actions) == ([e.Walked(ANA, 19, 13), e.Walked(ANA, 13, 12)], 1)


def test_a_space_holds_any_number_of_chameleons_and_bugs():
    match = chameleons(piece(), piece(13), piece(13), piece(13), bugs={13: "red " * 14})
    play(match, m.Walk(13), m.Wait("red"), dice=[13])
    assert ({me.space for me in match.state.chameleons}, len(match.state.bugs[13])) == ({13}, 15)


def test_a_snake_blocks_a_chameleon_that_does_not_match_it():
    match = chameleons(piece(16, "blue"), snakes={"red": 7, "green": 4})
    assert refused(match, m.Walk(7)) == "The red snake on 7 blocks you: your chameleon has no red."


def test_either_color_of_a_card_matches_a_snake():
    match = chameleons(piece(19, "red blue"), snakes={"red": 13, "blue": 14, "green": 15})
    assert {move.to for move in legal(match, m.Walk)} == {13, 14, 16, 17, 18}


# Moving a snake


def test_any_snake_moves_to_an_adjacent_space_for_one_action():
    match = chameleons(snakes={"green": 2})
    assert ends(match, m.MoveSnake, "green") == {1, 3, 14}
    assert refused(match, m.MoveSnake("green", 12)) == (
        "The green snake on 2 cannot reach 12: it goes one space, or on through other snakes."
    )
    play(match, m.MoveSnake("green", 1))
    assert (match.state.snakes["green"], match.state.actions) == (1, 2)


def test_a_snake_goes_on_through_a_chain_of_snakes_to_the_first_free_space():
    match = chameleons()
    assert ends(match, m.MoveSnake, "red") == {3, 10, 15, 16, 17, 18}
    assert slither(match.state, "red", 10) == (4, 5, 6, 7, 8, 9, 10)


def test_snakes_never_share_a_space():
    sentence = refused(chameleons(), m.MoveSnake("red", 5))
    assert sentence == "The orange snake is on 5, and snakes never share a space."


def test_a_snake_may_not_end_where_it_began():
    assert refused(chameleons(), m.MoveSnake("red", 4)) == "The red snake may not end where it began."


def test_at_setup_every_snake_reaches_all_twelve_outer_spaces():
    match = chameleons(piece(), piece(19, "blue"), snakes=dict(zip(COLORS, range(13, 19), strict=True)))
    assert all(ends(match, m.MoveSnake, snake) == set(range(1, 13)) for snake in COLORS)


def test_each_move_is_listed_once():
    moves = chameleons(snakes=dict(zip(COLORS, range(13, 19), strict=True))).moves(ANA)
    assert len(moves) == len(set(moves))


def test_only_the_last_space_of_a_snake_chain_is_checked_against_chameleons():
    match = chameleons(piece(), piece(13, "blue"), snakes={"green": 12, "blue": 13})
    assert ends(match, m.MoveSnake, "green") == {1, 11, 14, 18}


def test_a_snake_must_match_every_chameleon_where_it_stops():
    match = chameleons(piece(19, "red blue"), piece(19, "blue"), snakes={"red": 13, "blue": 16})
    sentence = refused(match, m.MoveSnake("red", 19))
    assert sentence == "The red snake cannot stop on 19: Ben's chameleon there has no red."
    assert m.MoveSnake("blue", 19) in match.moves(ANA)


def test_snakes_and_bugs_ignore_each_other():
    match = chameleons(bugs={3: "green", 13: "blue"}, snakes={"green": 12})
    play(match, m.MoveSnake("red", 3), m.Walk(13), m.Flee("blue", 12))
    assert (match.state.bugs[3], match.state.bugs[12], match.state.decision) == (
        ("green",),
        ("blue",),
        "turn",
    )


# Changing color


def test_changing_color_discards_the_old_card_and_takes_one_on_offer():
    match = chameleons()
    assert refused(match, m.ChangeColor(colors("yellow green"))) == "No yellow-green card is on offer."
    play(match, m.ChangeColor(colors("red blue")))
    assert (ana(match).colors, match.state.actions) == (("red", "blue"), 2)
    assert (match.state.color_offers, match.state.color_discards) == ((("green",), ("blue",)), (("red",),))


def test_a_color_change_may_not_expose_you_to_the_snake_on_your_space():
    match = chameleons(snakes={"red": 19})
    sentence = refused(match, m.ChangeColor(("green",)))
    assert sentence == "The red snake on your space would see you: that card has no red."
    assert legal(match, m.ChangeColor) == {m.ChangeColor(("red", "blue"))}


@pytest.mark.parametrize(("answer", "worn", "discarded"), [(m.Keep(), "orange", "red"), (m.Discard(), "red", "orange")])
def test_a_look_at_the_deck_costs_one_action_whether_the_card_is_kept_or_not(answer, worn, discarded):
    match = chameleons()
    play(match, m.Peek(), answer, dice=["orange"])
    assert (ana(match).colors, match.state.color_discards, match.state.actions) == (
        (worn,),
        ((discarded,),),
        2,
    )


def test_the_card_looked_at_is_public():
    match = chameleons()
    assert told(match, play(match, m.Peek(), dice=["violet"])) == ["Ana looked at the deck: violet."]
    assert match.view(None).peeked == ("violet",)


def test_a_card_from_the_deck_that_would_expose_you_must_be_discarded():
    match = chameleons(snakes={"red": 19})
    play(match, m.Peek(), dice=["yellow"])
    assert match.moves(ANA) == [m.Discard()]
    assert refused(match, m.Keep()) == "The red snake on your space would see you: that card has no red."


def test_a_card_from_the_deck_that_matches_the_snake_on_your_space_may_be_kept():
    match = chameleons(snakes={"red": 19}, color_deck=["red yellow", "orange", "violet"])
    play(match, m.Peek(), m.Keep())
    assert ana(match).colors == ("red", "yellow")


def test_the_discards_become_the_deck_only_at_the_next_draw():
    match = chameleons(color_deck=["yellow"], color_discards=["orange", "violet"])
    assert not only(e.Reshuffled, play(match, m.Peek(), m.Discard()))
    assert match.state.color_deck == ()
    assert only(e.Reshuffled, play(match, m.Peek(), dice=["yellow"]))
    assert (match.state.color_deck, match.state.color_discards) == ((("orange",), ("violet",)), ())


def test_a_refill_reshuffles_too():
    match = chameleons(color_deck=[], color_discards=["orange", "violet", "yellow"])
    play(match, m.ChangeColor(("green",)), m.EndTurn(), dice=["red"])
    assert match.state.color_offers[-1] == ("red",)


# Lying in wait


@pytest.mark.parametrize("actions", [3, 1])
def test_one_wait_places_up_to_three_bugs_of_chosen_colors(actions):
    match = chameleons(actions=actions)
    play(match, m.Wait("green"), m.Wait("green"), m.Wait("red"), dice=[2, 3, 20])
    assert [match.state.bugs[space] for space in (2, 3, 19)] == [("green",), ("green",), ("red",)]
    assert (match.state.decision, match.state.actions) == ("turn", actions - 1)


def test_a_bug_that_was_waited_for_is_told_apart_from_the_one_that_begins_a_turn():
    events = play(chameleons(), m.Wait("green"), m.StopWaiting(), m.EndTurn())
    assert [roll.waited for roll in only(e.BugRolled, events)] == [True, False]


def test_a_wait_may_stop_early_and_the_next_costs_another_action():
    match = chameleons()
    play(match, m.Wait("green"), m.StopWaiting(), m.Wait("green"))
    assert (match.state.actions, match.state.waits_left) == (1, 2)


def test_you_wait_only_for_a_color_that_the_supply_has():
    match = chameleons(bugs={2: "green " * 14}, out_of="blue")
    assert refused(match, m.Wait("blue")) == "The supply has no blue bugs left."
    play(match, m.Wait("green"))
    assert refused(match, m.Wait("green")) == "The supply has no green bugs left."


def test_a_scare_is_settled_before_the_wait_goes_on():
    match = chameleons()
    play(match, m.Wait("green"), dice=[19])
    assert refused(match, m.Wait("green")).startswith("A scare is open")
    play(match, m.Flee("green", 13))
    assert (match.state.decision, match.state.waits_left) == ("wait", 2)


# Scares


def test_a_move_scares_the_bugs_that_the_chameleon_does_not_match():
    match = chameleons(piece(1, "red blue"), bugs={2: "red green blue"})
    assert told(match, play(match, m.Walk(2))) == ["Ana moved to 2.", "Ana scared a green bug on 2."]
    assert set(match.moves(ANA)) == {m.Flee("green", to) for to in (1, 3, 14)}
    assert refused(match, m.Flee("red", 1)) == "No red bug is scared."
    assert refused(match, m.FleeAll(1)) == "Only one bug is scared."
    play(match, m.Flee("green", 3))
    assert (match.state.bugs[2], match.state.bugs[3], match.state.actions) == (("red", "blue"), ("green",), 2)


@pytest.mark.parametrize("change", [[m.ChangeColor(("green",))], [m.Peek(), m.Keep()]], ids=["offer", "deck"])
def test_a_color_change_scares(change):
    match = chameleons(bugs={19: "red"})
    assert only(e.Scared, play(match, *change)) == [e.Scared(19, ("red",), (ANA,))]


def test_one_chameleon_that_does_not_match_is_enough_to_scare():
    match = chameleons(piece(), piece(19, "blue"))
    assert only(e.Scared, play(match, m.Wait("red"), dice=[19])) == [e.Scared(19, ("red",), (BEN,))]


def test_the_active_player_moves_the_bug_whoever_scared_it():
    match = chameleons()
    events = play(match, m.EndTurn(), dice=["green", 19])
    assert (only(e.Scared, events)[0].by, match.deciders, match.state.decision) == ((ANA,), (BEN,), "scare")


def test_scared_bugs_may_go_different_ways():
    match = chameleons(bugs={13: "green green blue"})
    play(match, m.Walk(13), m.Flee("green", 12), m.Flee("blue", 1))
    assert match.state.decision == "scare"
    play(match, m.Flee("green", 19))
    assert [match.state.bugs[space] for space in (12, 1, 19, 13)] == [("green",), ("blue",), ("green",), ()]
    assert match.state.decision == "turn"


def test_scared_bugs_may_all_go_to_a_space_that_is_safe_for_each():
    match = chameleons(bugs={13: "green red blue"})
    play(match, m.Walk(13))
    assert refused(match, m.FleeAll(11)) == "The green bug cannot rest on 11: Ben's chameleon scares it there."
    assert told(match, play(match, m.FleeAll(12))) == ["A green bug and a blue bug fled to 12."]
    assert (match.state.bugs[13], match.state.decision) == (("red",), "turn")


def test_a_bug_flees_on_through_a_chain_of_chameleons_that_scare_it():
    match = chameleons(piece(1), piece(11, "blue"), piece(10, "yellow"), bugs={12: "green"})
    play(match, m.Walk(12))
    assert ends(match, m.Flee, "green") == {1, 13, 18, 9}
    assert flight(match.state, 12, 9, "green") == (12, 11, 10, 9)


def test_a_chameleon_that_matches_the_bug_ends_the_chain():
    match = chameleons(piece(1), bugs={12: "blue"})
    play(match, m.Walk(12))
    assert ends(match, m.Flee, "blue") == {1, 11, 13}
    assert refused(match, m.Flee("blue", 10)) == (
        "The blue bug cannot reach 10: it flees one space, and on only if it is scared again."
    )


def test_a_bug_hemmed_in_by_all_four_chameleons_still_has_a_resting_place():
    match = chameleons(piece(12), piece(1), piece(11), piece(13))
    play(match, m.Wait("green"), dice=[12])
    assert ends(match, m.Flee, "green") == {2, 10, 14, 18, 19}
