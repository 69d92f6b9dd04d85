"""Bots and hints in whole games: they are legal, repeatable, and blind to what is hidden."""

import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from engine.chameleon import moves as m
from engine.chameleon.bots import LEVELS, bot, hint
from engine.chameleon.bots.hints import MAX_REASON
from engine.chameleon.cards import SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from engine.chameleon.view import imagine
from engine.chance import Dice
from engine.match import Match
from tests.engine.positions import ANA, BEN, chameleons, claim, new_match, piece, play


def positions(level, players=2, seed=1, moves=None):
    """Each position of a game between bots, which is played through the match's checks."""
    match = new_match(CHAMELEON, players, seed)
    bots = [bot(level, seat) for seat in range(players)]
    while match.deciders and len(match.steps) != moves:
        seat = match.deciders[0]
        yield match, seat
        move = bots[seat](lambda seat=seat: match.view(seat), match.moves(seat))
        assert move != m.ProposeFinish()
        match.play(seat, move)


def with_other_secrets(match, seat):
    """The same table, with the rivals' hands dealt again and other dice to come."""
    state = CHAMELEON.copy(match.state)
    for other, me in enumerate(state.chameleons):
        if other != seat:
            pile = (*reversed(state.achievement_deck), *me.hand)
            me.hand, state.achievement_deck = pile[: len(me.hand)], pile[len(me.hand) :]
    return Match(CHAMELEON, match.setup, state, Dice(match.dice.seed + 1))


@pytest.mark.parametrize("level", LEVELS)
def test_rivals_hands_and_dice_to_come_change_no_choice(level):
    compared = 0
    for match, seat in positions("easy", players=3, moves=120):
        twin = with_other_secrets(match, seat)
        if twin.state.chameleons != match.state.chameleons and len(match.steps) % 3 == 0:
            first, second = (
                bot(level, 7)(lambda table=table, seat=seat: table.view(seat), table.moves(seat))
                for table in (match, twin)
            )
            assert first == second
            compared += 1
    assert compared > 15


@pytest.mark.parametrize(("level", "players"), [("beginner", 3), ("easy", 4), ("normal", 3), ("hard", 2)])
def test_a_table_of_bots_plays_to_the_end_of_the_track(level, players):
    *_, (match, _) = positions(level, players)
    assert match.state.ending == "track"
    assert match.result


def test_an_imagined_position_has_the_same_moves():
    for match, seat in positions("easy"):
        assert CHAMELEON.moves(imagine(match.view(seat)), seat) == match.moves(seat)


def test_a_game_repeats_whatever_the_hash_seed():
    code = (
        "from tests.engine.bots.test_fair_play import positions;"
        "*_, (match, _) = positions('hard', moves=25); print(match.steps)"
    )
    games = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(games) == 1


@pytest.mark.parametrize("shared_screen", [False, True])
@pytest.mark.parametrize(("level", "moves"), [("easy", None), ("random", 40)])
def test_every_decision_has_a_legal_hint_with_a_short_reason(level, moves, shared_screen):
    decisions = set()
    for match, seat in positions(level, seed=3, moves=moves):
        shown = [move for move in match.moves(seat) if not (shared_screen and move.from_hand)]
        advice = hint(match.view(None if shared_screen else seat), shown)
        assert advice.move in shown
        assert len(advice.reason) <= MAX_REASON
        assert advice.reason[0].isupper() and advice.reason.endswith(".")
        decisions.add(match.state.decision)
    assert decisions >= {"turn", "scare", "wait"}


def test_a_hint_tells_the_plan_and_what_it_earns():
    me = piece(tableau=[claim("green green blue", filled=2, points=5)])
    match = chameleons(me, bugs={14: "blue"}, color_offers=("blue", "green", "orange"), actions=2)
    advice = hint(match.view(ANA), match.moves(ANA))
    assert advice.move == m.ChangeColor(("blue",))
    assert advice.reason == ("Turn blue, move to 14 and eat a blue bug: that completes your 5-point objective.")


@pytest.mark.parametrize(("bug", "move"), [("yellow", m.Keep()), ("red", m.Discard())])
def test_a_hint_keeps_a_card_from_the_deck_only_if_it_catches_the_bug(bug, move):
    match = chameleons(piece(tableau=[claim(f"green {bug}", points=7)]), bugs={14: bug}, actions=2, track=12)
    play(match, m.Peek())
    assert hint(match.view(ANA), match.moves(ANA)).move == move


def test_a_hint_on_a_shared_screen_is_the_same_whatever_the_hand():
    def advice(card, seat):
        me = piece(tableau=[claim("green blue")], hand=[card])
        match = chameleons(me, ending="track", last_chances=2, track=16, actions=0)
        return hint(match.view(seat), [move for move in match.moves(ANA) if seat == ANA or not move.from_hand])

    assert isinstance(advice(WILD, ANA).move, m.Wild)
    assert advice(WILD, None) == advice(replace(WILD, kind="sneak"), None)


@pytest.mark.parametrize(("leader", "agrees"), [(ANA, False), (BEN, True)])
def test_a_hint_agrees_to_finish_early_only_when_not_behind(leader, agrees):
    pieces = [piece(), piece(11, "blue")]
    pieces[leader].tableau = (claim("red red", 2),)
    match = chameleons(*pieces)
    play(match, m.ProposeFinish())
    for seat in (BEN, None):
        assert hint(match.view(seat), match.moves(BEN)).move == m.Vote(agrees)


def test_a_hint_says_a_repeated_move_once():
    match = chameleons(piece(tableau=[claim("green red red red", points=7)]), bugs={14: "red red red"}, actions=1)
    reason = hint(match.view(ANA), match.moves(ANA)).reason
    assert reason == "Move to 14 and eat 3 red bugs: that completes your 7-point objective."


def test_a_hint_names_the_bug_that_it_stashes():
    me = piece(tableau=[claim("green blue red", points=7)])
    match = chameleons(me, bugs={19: "red"}, actions=0, offers=["blue blue"] * 4)
    reason = hint(match.view(ANA), match.moves(ANA)).reason
    assert reason == "Eat a red bug: that stashes a red bug for later in your objective."


@pytest.mark.parametrize(("seat", "hand", "hedged"), [(None, [SNEAK], True), (None, [], False), (ANA, [SNEAK], False)])
def test_a_hint_that_cannot_see_the_hand_does_not_speak_for_it(seat, hand, hedged):
    me = piece(tableau=[claim("green blue")], hand=hand)
    match = chameleons(me, ending="track", last_chances=2, track=16, actions=0)
    assert ("without your cards" in hint(match.view(seat), match.moves(ANA)).reason) == hedged
