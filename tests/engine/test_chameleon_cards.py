"""Feeding, objectives and achievements."""

import pytest

from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION, MOVE_BUG, SNEAK, WILD
from engine.chameleon.legal import useful_feedings
from engine.chameleon.moves import STASH

from .positions import (
    ANA,
    BEN,
    ana,
    chameleons,
    claim,
    gather,
    hide,
    legal,
    mine,
    offer,
    only,
    piece,
    play,
    refused,
    told,
)

FULL = "green green blue blue yellow"
FILLER = ("yellow yellow",) * 3
GATHER = gather("yellow green blue")

# Eating, placing and trading


def test_an_eaten_bug_goes_to_an_offer_your_tableau_or_your_stash():
    match = chameleons(piece(tableau=[claim("blue red green")]), bugs={19: "red"})
    assert {move.onto for move in legal(match, m.Eat)} == {offer(0, backward=True), mine(), STASH}


def test_eating_is_free_and_takes_one_bug_off_your_space():
    match = chameleons(bugs={19: "red red"})
    assert told(match, play(match, m.Eat("red", STASH))) == ["Ana ate a red bug and stashed it."]
    assert (ana(match).stash, match.state.bugs[19], match.state.actions) == (("red",), ("red",), 3)


def test_a_two_color_chameleon_eats_both_colors():
    match = chameleons(piece(19, "red blue"), bugs={19: "red blue"})
    play(match, m.Eat("blue", STASH), m.Eat("red", STASH))
    assert ana(match).stash == ("blue", "red")


def test_you_eat_only_matching_bugs_on_your_own_space():
    match = chameleons(bugs={13: "red green"})
    assert refused(match, m.Eat("red", STASH)) == "There is no red bug on your space."
    sentence = refused(match, m.Eat("green", STASH))
    assert sentence == "You eat only bugs that you match, and your chameleon has no green."


def test_the_stash_holds_five():
    match = chameleons(piece(stash="green green blue blue"), bugs={19: "red red"})
    play(match, m.Eat("red", STASH))
    assert refused(match, m.Eat("red", STASH)) == "Your stash is full: it holds 5 bugs at most."


def test_a_bug_with_nowhere_to_go_cannot_be_eaten():
    assert not legal(chameleons(piece(19, "orange", stash=FULL), bugs={19: "orange"}), m.Eat)


def test_a_stashed_bug_is_placed_on_an_offer_or_on_your_own_objective():
    match = chameleons(piece(stash="violet orange"))
    assert refused(match, m.Place("red", offer(0, backward=True))) == "Your stash holds no red bug."
    play(match, m.Place("violet", offer()), m.Place("orange", mine()))
    assert (ana(match).stash, ana(match).tableau) == ((), (claim("violet orange red", 2),))
    assert match.state.actions == 3


@pytest.mark.parametrize("onto", [offer(0), mine(0)], ids=["offer", "tableau"])
def test_a_trade_returns_a_pair_for_one_bug_on_an_objective(onto):
    match = chameleons(piece(stash="green blue green", tableau=[claim("red violet red")]))
    play(match, m.Trade("green", "violet", onto))
    assert (ana(match).stash, match.state.supply["green"], match.state.supply["violet"]) == (
        ("blue",),
        15,
        14,
    )


@pytest.mark.parametrize(
    ("trade", "sentence"),
    [
        (m.Trade("green", "violet", STASH), "That bug must go on an objective, not into the stash."),
        (m.Trade("green", "green", offer(1)), "A trade is for a bug of another color."),
        (m.Trade("green", "blue", offer(2)), "The supply has no blue bugs left."),
        (
            m.Trade("red", "violet", offer(0)),
            "A trade takes two bugs of one color, and your stash does not hold two red ones.",
        ),
    ],
)
def test_a_trade_is_refused(trade, sentence):
    assert refused(chameleons(piece(stash="green green red yellow"), out_of="blue"), trade) == sentence


# Objectives


def test_an_objective_starts_from_either_end_but_not_the_middle():
    match = chameleons(piece(stash="violet orange red"), offers=["violet orange red", *FILLER])
    assert legal(match, m.Place) == {m.Place("violet", offer()), m.Place("red", offer(backward=True))}
    assert refused(match, m.Place("orange", offer())) == (
        "An objective fills from one end: offer 1 starts with violet or red, not orange."
    )
    assert refused(match, m.Place("red", offer())) == "A red bug starts that objective from its other end."


def test_the_first_bug_fixes_the_direction():
    match = chameleons(piece(stash="violet orange red"))
    play(match, m.Place("red", offer(backward=True)))
    sentence = refused(match, m.Place("violet", mine()))
    assert sentence == "An objective fills in order: objective 1 needs orange next."
    events = play(match, m.Place("orange", mine()), m.Place("violet", mine()))
    assert told(match, events)[-1].endswith("and completed objective 1: 3 points!")


@pytest.mark.parametrize(("backward", "needs"), [(False, "blue"), (True, "green")])
def test_the_player_chooses_the_direction_where_both_ends_fit(backward, needs):
    match = chameleons(piece(stash="red"), offers=["red blue green red", *FILLER])
    play(match, m.Place("red", offer(backward=backward)))
    assert ana(match).tableau[0].needs == needs


def test_there_is_no_choice_of_direction_where_it_does_not_matter():
    match = chameleons(piece(stash="red"), offers=["red blue red", *FILLER])
    assert legal(match, m.Place) == {m.Place("red", offer())}


def test_an_objective_is_known_by_its_place_in_the_tableau():
    match = chameleons(piece(tableau=[claim("blue red green"), claim("blue green")]), bugs={19: "red red"})
    events = play(match, m.Eat("red", offer(0, backward=True)), m.Eat("red", mine(0)))
    assert [fed.number for fed in only(e.Fed, events)] == [3, 1]


def test_a_complete_or_missing_objective_takes_no_bug():
    match = chameleons(piece(stash="red", tableau=[claim("red red", 2)]), piece(tableau=[claim("blue red")] * 2))
    assert refused(match, m.Place("red", mine(0))) == "That one is complete."
    assert refused(match, m.Place("red", mine(1))) == "There is no such objective."
    assert refused(match, m.Place("red", offer(4))) == "There is no such objective."


def test_bugs_stay_on_a_completed_objective():
    match = chameleons(piece(stash="green", tableau=[claim("green green")]))
    play(match, m.Place("green", mine()), m.EndTurn())
    assert (ana(match).tableau, match.state.supply["green"]) == ((claim("green green", 2),), 13)


def test_a_tableau_has_no_limit():
    match = chameleons(piece(stash="violet", tableau=[claim("green blue")] * 14))
    play(match, m.Place("violet", offer()))
    assert len(ana(match).tableau) == 15


def test_taking_and_completing_each_draw_an_achievement_and_bugs_between_do_not():
    match, hands = chameleons(piece(stash="violet orange red"), achievement_deck=[SNEAK] * 4), []
    for move in m.Place("violet", offer()), m.Place("orange", mine()), m.Place("red", mine()):
        play(match, move)
        hands.append(len(ana(match).hand))
    assert hands == [1, 1, 2]


def test_a_drawn_achievement_can_be_played_at_once():
    match = chameleons(piece(stash="violet"), achievement_deck=[SNEAK, WILD])
    play(match, m.Place("violet", offer()), m.Wild("orange", mine()), dice=["wild"])
    assert ana(match).tableau[0].needs == "red"


def test_an_empty_achievement_deck_gives_nothing_and_is_never_reshuffled():
    match = chameleons(piece(hand=[WILD]))
    assert not only(e.Drew, play(match, m.Wild("violet", offer())))
    assert (ana(match).hand, match.state.achievement_discards) == ((), (WILD,))


def test_a_hand_is_secret_but_its_size_is_not():
    match = chameleons(piece(stash="violet"), achievement_deck=[SNEAK, WILD])
    drew = only(e.Drew, play(match, m.Place("violet", offer())))
    assert told(match, drew, ANA) == ["Ana drew Sneak."]
    assert told(match, drew, BEN) == told(match, drew) == ["Ana drew an achievement."]
    assert [match.view(seat).hand for seat in (ANA, BEN, None)] == [(SNEAK,), (), ()]
    assert match.view(BEN).chameleons[ANA].cards == 1


# Achievements


@pytest.mark.parametrize(
    ("move", "name"),
    [
        (m.Hide(hide("red")), "Hide red"),
        (m.Gather(GATHER, 13), "Gather yellow green blue"),
        (m.Wild("red", STASH), "Wild"),
        (m.MoveBug("green", 13, 12), "Move Bug"),
        (m.ExtraAction(), "Extra Action"),
        (m.Sneak(14), "Sneak"),
    ],
)
def test_a_card_is_played_from_the_hand_and_only_once(move, name):
    me = piece(hand=[m.card_of(move)])
    match = chameleons(me, bugs={13: "yellow green blue"}, snakes={"red": 19, "green": 14})
    assert only(e.Played, play(match, move)) == [e.Played(ANA, m.card_of(move))]
    assert refused(match, move) == f"You hold no {name} card."


def test_hide_scores_while_you_share_a_space_with_the_snake_shown():
    match = chameleons(piece(19, "red blue", hand=[hide("red")]), snakes={"blue": 19, "red": 13})
    assert refused(match, m.Hide(hide("red"))) == "To hide, you must share a space with the red snake."
    play(match, m.Walk(13), m.Hide(hide("red")))
    assert (ana(match).score, match.state.actions) == (1, 2)


def test_hide_may_be_played_by_sneaking():
    match = chameleons(piece(hand=[SNEAK, hide("green")]), snakes={"green": 13})
    play(match, m.Sneak(13), m.Hide(hide("green")))
    assert ana(match).goals == (hide("green"),)


def test_gather_scores_and_returns_just_its_three_bugs_to_the_supply():
    match = chameleons(piece(hand=[GATHER]), bugs={13: "blue green red yellow green"})
    play(match, m.Gather(GATHER, 13))
    assert (ana(match).score, match.state.bugs[13]) == (3, ("red", "green"))
    assert [match.state.supply[bug] for bug in GATHER.colors] == [15, 14, 15]


@pytest.mark.parametrize("space", [12, 13], ids=["too far", "spread over two spaces"])
def test_gather_needs_all_three_colors_on_one_adjacent_space(space):
    match = chameleons(piece(hand=[GATHER]), bugs={12: "yellow green blue", 13: "yellow green", 14: "blue"})
    sentence = refused(match, m.Gather(GATHER, space))
    assert sentence == "To gather, one space next to yours must hold yellow, green and blue bugs."


def test_gather_waits_until_all_scares_are_settled():
    match = chameleons(piece(hand=[GATHER]), bugs={13: "yellow green blue red violet"})
    play(match, m.Walk(13), m.Flee("yellow", 12), m.Flee("green", 12), m.Flee("blue", 12))
    assert refused(match, m.Gather(GATHER, 12)).startswith("A scare is open")
    play(match, m.Flee("violet", 1))
    assert legal(match, m.Gather) == {m.Gather(GATHER, 12)}


def test_one_goal_cannot_be_played_as_the_other():
    match = chameleons(piece(hand=[GATHER, hide("red")]), bugs={13: "red"})
    assert refused(match, m.Hide(GATHER)) == "Gather yellow green blue is not a Hide card."
    assert refused(match, m.Gather(hide("red"), 13)) == "Hide red is not a Gather card."


@pytest.mark.parametrize("onto", [STASH, offer(), mine()], ids=["stash", "offer", "tableau"])
def test_a_wild_takes_any_color_from_the_supply(onto):
    match = chameleons(piece(hand=[WILD], tableau=[claim("red violet red")]))
    play(match, m.Wild("violet", onto))
    assert (match.state.supply["violet"], match.state.actions) == (14, 3)


def test_a_wild_is_useful_on_an_objective_but_not_in_the_stash():
    match = chameleons(piece(hand=[WILD]))
    useful = set(useful_feedings(match.state, ana(match)))
    assert useful == {move for move in legal(match, m.Wild) if move.onto != STASH} < legal(match, m.Wild)


def test_a_wild_needs_a_bug_in_the_supply_and_room_for_it():
    match = chameleons(piece(hand=[WILD], stash=FULL), out_of="violet")
    assert refused(match, m.Wild("violet", offer())) == "The supply has no violet bugs left."
    assert refused(match, m.Wild("red", STASH)) == "Your stash is full: it holds 5 bugs at most."


def test_move_bug_moves_any_bug_one_space():
    match = chameleons(piece(hand=[MOVE_BUG]), bugs={2: "green green"})
    assert refused(match, m.MoveBug("red", 2, 3)) == "There is no red bug on 2."
    sentence = refused(match, m.MoveBug("green", 2, 4))
    assert sentence == "Move Bug moves a bug one space, and 4 is not next to 2."
    play(match, m.MoveBug("green", 2, 3))
    assert (match.state.bugs[2], match.state.bugs[3], match.state.actions) == (("green",), ("green",), 3)


def test_move_bug_can_cause_a_scare():
    match = chameleons(piece(hand=[MOVE_BUG]), bugs={12: "green"})
    assert only(e.Scared, play(match, m.MoveBug("green", 12, 11))) == [e.Scared(11, ("green",), (BEN,))]


def test_extra_action_gives_one_more_main_action_this_turn_only():
    match = chameleons(piece(hand=[EXTRA_ACTION] * 3), actions=0)
    play(match, m.ExtraAction(), m.Walk(13))
    assert not legal(match, m.Walk)
    play(match, m.ExtraAction(), m.ExtraAction(), m.EndTurn(), m.EndTurn())
    assert match.state.actions == 3


def sneaking():
    match = chameleons(piece(hand=[SNEAK]), snakes={"green": 13, "yellow": 12})
    play(match, m.Sneak(13))
    return match


def test_sneak_enters_the_space_of_an_unmatched_snake_and_costs_the_move():
    match = sneaking()
    assert (ana(match).space, ana(match).sneak, match.state.actions) == (13, "green", 2)


def test_sneak_needs_an_action_and_an_adjacent_snake_that_you_do_not_match():
    match = chameleons(piece(hand=[SNEAK]), snakes={"green": 13, "red": 14}, actions=1)
    assert legal(match, m.Sneak) == {m.Sneak(13)}
    assert refused(match, m.Sneak(14)) == "Sneak is for a snake that you do not match, and 14 holds none."
    play(match, m.MoveSnake("red", 2))
    assert refused(match, m.Sneak(13)) == "You have no main actions left this turn."


def test_sneaking_still_scares_bugs():
    match = chameleons(piece(hand=[SNEAK]), snakes={"green": 13}, bugs={13: "green"})
    assert only(e.Scared, play(match, m.Sneak(13))) == [e.Scared(13, ("green",), (ANA,))]


def test_sneak_lasts_across_turns_and_color_changes():
    match = sneaking()
    play(
        match,
        m.ChangeColor(("green",)),
        m.EndTurn(),
        m.EndTurn(),
        m.ChangeColor(("blue",)),
        m.Peek(),
        m.Keep(),
    )
    assert (ana(match).space, ana(match).colors, ana(match).sneak) == (13, ("orange",), "green")


def test_sneak_covers_only_that_one_snake():
    assert refused(sneaking(), m.Walk(12)).startswith("The yellow snake on 12 blocks you")


def test_sneak_ends_when_the_chameleon_leaves():
    match = sneaking()
    play(match, m.Walk(14))
    assert refused(match, m.Walk(13)).startswith("The green snake on 13 blocks you")


def test_sneak_ends_when_anyone_moves_the_snake_away():
    match = sneaking()
    play(match, m.EndTurn(), m.MoveSnake("green", 14))
    assert ana(match).sneak is None
    assert refused(match, m.MoveSnake("green", 13)).startswith("The green snake cannot stop on 13")
