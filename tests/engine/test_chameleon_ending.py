"""The four endings, the last chance and the score."""

import pytest

from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION, SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from engine.chameleon.ranking import could_finish
from engine.game import Result

from .positions import (
    ANA,
    BEN,
    CLEO,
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

END = m.EndTurn()


def table(players, **rest):
    return chameleons(*[piece() for _ in range(players)], **rest)


def last_chance(*pieces, **rest):
    return chameleons(*pieces, ending="track", track=16, last_chances=2, actions=0, **rest)


def how_it_ended(match):
    play(match, *[END] * match.state.last_chances)
    assert match.result
    return CHAMELEON.ending(match.view(None))


@pytest.mark.parametrize(("players", "goal"), [(2, 16), (3, 20), (4, 20)])
@pytest.mark.parametrize(("roll", "ending"), [(1, None), (2, "track"), (4, "track")])
def test_the_end_comes_when_the_track_reaches_its_goal(players, goal, roll, ending):
    match = table(players, track=goal - 2, completed=True)
    play(match, END, dice=[roll])
    assert match.state.ending == ending


def test_everyone_has_one_last_chance_starting_with_the_next_player():
    match = table(3, track=19, completed=True, active=BEN)
    events = play(match, END, END, END)
    assert only(e.TurnBegan, events) == [e.TurnBegan(seat, last_chance=True) for seat in (CLEO, ANA, BEN)]
    assert not only(e.BugRolled, events)
    assert (match.result, match.state.actions) == (None, 0)
    assert how_it_ended(match) == "The track reached its end."
    assert refused(match, END, ANA) == "The game is over."


def test_the_last_chance_allows_placing_trading_and_wilds_with_nothing_drawn_or_rolled():
    me = piece(stash="green blue blue", hand=[WILD], tableau=[claim("red green yellow violet", points=5)])
    match = last_chance(me, achievement_deck=[SNEAK])
    play(match, m.Place("green", mine()), m.Trade("blue", "yellow", mine()), m.Wild("violet", mine()), END, END)
    assert [step.chance for step in match.steps] == [()] * 5
    assert (match.result.scores, ana(match).hand, match.state.track) == ((5, 0), (), 16)


@pytest.mark.parametrize(
    ("lacking", "stash", "wilds", "supply", "could"),
    [
        ("green blue", "green blue", 0, 0, True),
        ("green green", "green", 0, 0, False),
        ("green blue", "green", 0, 0, False),
        ("green", "blue blue", 0, 1, True),
        ("green", "blue blue", 0, 0, False),
        ("green", "blue yellow", 0, 1, False),
        ("green green", "blue blue blue blue", 0, 2, True),
        ("green green", "blue blue blue blue", 0, 1, False),
        ("green green", "blue blue blue", 0, 2, False),
        ("green blue", "blue blue", 1, 1, True),
        ("green green", "", 2, 2, True),
        ("green green", "", 2, 1, False),
        ("green green", "", 1, 2, False),
    ],
)
def test_a_player_is_warned_of_an_objective_that_the_last_chance_could_finish(lacking, stash, wilds, supply, could):
    """`supply` is the number of green bugs left in it."""
    match = last_chance(piece(stash=stash, hand=[WILD] * wilds, tableau=[claim(f"red {lacking}")]))
    match.state.supply["green"] = supply
    assert could_finish(match.view(ANA)) == could


def test_on_a_shared_screen_that_warning_takes_any_card_for_a_wild_so_as_to_give_none_away():
    match = last_chance(piece(hand=[SNEAK], tableau=[claim("red green")]))
    assert (could_finish(match.view(ANA)), could_finish(match.view(None))) == (False, True)


@pytest.mark.parametrize(
    "move",
    [m.Eat("red", mine()), m.Hide(hide("red")), m.ExtraAction(), m.Walk(13), m.ProposeFinish()],
    ids=str,
)
def test_the_last_chance_allows_nothing_else(move):
    me = piece(hand=[hide("red"), EXTRA_ACTION], tableau=[claim("blue red")])
    match = last_chance(me, bugs={19: "red"}, snakes={"red": 19})
    assert refused(match, move) == "In the last chance you may only place, trade and play Wilds."


@pytest.mark.parametrize(
    "move",
    [m.Place("green", offer(1)), m.Trade("green", "violet", offer()), m.Wild("violet", offer())],
    ids=["place", "trade", "wild"],
)
def test_the_last_chance_takes_no_new_objective(move):
    match = last_chance(piece(stash="green green", hand=[WILD]))
    assert refused(match, move) == "In the last chance, bugs go only on your own objectives."


def test_a_wild_in_the_last_chance_cannot_go_to_the_stash():
    sentence = refused(last_chance(piece(hand=[WILD])), m.Wild("red", m.STASH))
    assert sentence == "In the last chance, bugs go only on your own objectives."


def test_an_earlier_last_chance_can_use_up_the_supply():
    rivals = [piece(hand=[WILD], tableau=[claim("red green")]) for _ in range(2)]
    match = last_chance(*rivals, bugs={2: "green " * 14})
    play(match, m.Wild("green", mine()), END)
    assert refused(match, m.Wild("green", mine())) == "The supply has no green bugs left."


def test_the_score_is_objectives_and_played_goals_less_two_for_each_unfinished_objective():
    tableau = [claim("red red", 2, 7), claim("blue blue", 2, 5), claim("green green red", 2, 7)]
    goals = [hide("red"), gather("red green blue")]
    me = piece(tableau=tableau, goals=goals, hand=[hide("blue")], stash="red")
    match = last_chance(me, piece(tableau=[claim("red blue")] * 2))
    play(match, END, END)
    assert match.result == Result(winners=(ANA,), scores=(14, -4))
    assert CHAMELEON.scoring(match.view(None)) == [
        "14 points (objectives 7 + 5, goals 1 + 3, 1 unfinished -2).",
        "-4 points (no objective completed, 2 unfinished -4).",
    ]


def test_ties_share_the_win():
    match = last_chance(piece(goals=[hide("red")]), piece(), piece(goals=[hide("blue")]))
    play(match, END, END)
    assert match.result.winners == (ANA, CLEO)


def test_the_game_ends_with_the_turn_in_which_every_objective_is_complete():
    me = piece(stash="red", tableau=[claim("blue red"), *[claim("green green", 2)] * 3])
    match = chameleons(me, offers=(), objective_deck=())
    play(match, END, END, m.Place("red", mine()))
    assert match.state.ending is None
    play(match, END)
    assert how_it_ended(match) == "Every objective is complete."
    assert not match.result.stalled


def test_an_emptied_display_is_not_the_end_while_the_deck_has_cards():
    match = chameleons(piece(tableau=[claim("green green", 2)] * 3), offers=())
    play(match, END)
    assert match.state.ending is None


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_game_warns_after_12_quiet_rounds_and_stalls_after_15(players):
    match = table(players)
    assert not only(e.StallNear, play(match, *[END] * (12 * players - 1)))
    warning = only(e.StallNear, play(match, END))
    assert told(match, warning) == ["The game ends in 3 rounds unless a bug goes on an objective."]
    assert only(e.StallNear, play(match, *[END] * (3 * players - 1))) == [e.StallNear(2), e.StallNear(1)]
    assert only(e.EndCame, play(match, END)) == [e.EndCame("stalled")]
    assert how_it_ended(match).startswith("The game stalled")
    assert match.result.stalled


def test_a_bug_on_an_objective_starts_the_15_rounds_again():
    match = chameleons(piece(stash="violet"), turn=30)
    play(match, m.Place("violet", offer()), *[END] * 30)
    assert match.state.ending is None
    play(match, END)
    assert match.state.ending == "stalled"


def test_a_bug_in_the_stash_does_not_hold_off_a_stall():
    match = chameleons(bugs={19: "red"}, turn=30)
    play(match, m.Eat("red", m.STASH), END)
    assert match.state.ending == "stalled"


def test_finishing_early_takes_every_other_yes_and_leads_to_the_last_chance():
    match = table(3)
    play(match, m.ProposeFinish())
    assert refused(match, m.Vote(True), ANA) == "It is not your move: the game is waiting for Ben and Cleo."
    play(match, m.Vote(True), seat=CLEO)
    assert (match.state.ending, match.deciders) == (None, (BEN,))
    play(match, m.Vote(True))
    assert (match.state.decision, match.deciders, match.state.last_chances) == ("last chance", (BEN,), 3)
    assert how_it_ended(match) == "The players agreed to finish early."


def test_one_no_lets_the_turn_go_on():
    match = table(4, actions=2)
    play(match, m.ProposeFinish(), m.Vote(True), m.Vote(False))
    assert (match.state.decision, match.deciders, match.state.actions) == ("turn", (ANA,), 2)


def test_finishing_early_may_be_proposed_once_a_turn():
    match = table(2)
    play(match, m.ProposeFinish(), m.Vote(False))
    assert refused(match, m.ProposeFinish()) == "You may propose to finish early only once a turn."
    play(match, END)
    assert legal(match, m.ProposeFinish)


@pytest.mark.parametrize("level", CHAMELEON.levels)
def test_bots_always_agree_to_finish_early(level):
    match = chameleons(piece(goals=[hide("red")]))
    play(match, m.ProposeFinish())
    assert CHAMELEON.bot(level, 1)(lambda: match.view(BEN), match.moves(BEN)) == m.Vote(True)


def test_the_proposer_alone_may_withdraw_a_proposal_even_after_a_vote():
    match = chameleons(piece(), piece(11), piece(12))
    assert refused(match, m.Withdraw()) == "Nobody has proposed to finish early."
    play(match, m.ProposeFinish(), m.Vote(True))
    assert refused(match, m.Withdraw()) == "Answer the proposal to finish early first."
    assert told(match, play(match, m.Withdraw(), seat=ANA)) == ["Ana withdrew the proposal to finish early."]
    assert (match.deciders, match.state.decision, match.state.actions) == ((ANA,), "turn", 3)
    assert refused(match, m.ProposeFinish()) == "You may propose to finish early only once a turn."
