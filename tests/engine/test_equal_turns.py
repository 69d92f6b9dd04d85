"""The house rule that plays the last round out."""

import json
from collections import Counter

import pytest

from engine import record
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import COLORS, EXTRA_ACTION, MOVE_BUG, WILD
from engine.chameleon.game import CHAMELEON
from engine.match import Match, Setup
from engine.players import parse_players

from .bots.test_good_moves import needing, take_turn
from .playouts import QUICK_BOX, Chooser
from .positions import BEN, CLEO, NAMES, chameleons, claim, fault, new_match, only, piece, play, told

END = m.EndTurn()


def begun(players, first, seed=1):
    seated = parse_players(CHAMELEON, NAMES[:players])
    return Match.begin(CHAMELEON, Setup(seated, QUICK_BOX, seed, first, options=("equal-turns",)))


def at_the_end(*pieces, **rest):
    """Ana began, and has completed an objective one step from the end of the track."""
    track = 15 if len(pieces) == 2 else 19
    return chameleons(*pieces, **{"track": track, "completed": True, "last_seat": len(pieces) - 1, **rest})


def test_the_round_is_played_out_and_then_everyone_has_a_last_chance():
    match = at_the_end(piece(), piece(), piece())
    events = play(match, END, dice=[4])
    assert told(match, only(e.LastRound, events)) == ["Last round: the game ends once Ben and Cleo have had a turn."]
    assert CHAMELEON.progress(match.view(None)) == "round 1 (the last), track 20 of 20"
    events += play(match, *[END] * 5)
    turns = [(began.seat, began.last_chance) for began in only(e.TurnBegan, events)]
    assert turns == [(BEN, False), (CLEO, False), (0, True), (BEN, True), (CLEO, True)]
    assert len(only(e.LastRound, events)) == 1
    assert CHAMELEON.ending(match.view(None)) == "The track reached its end, and all have had equal turns."


def test_the_end_is_immediate_after_the_last_turn_of_a_round():
    match = at_the_end(piece(), piece(), active=BEN, turn=2)
    assert not only(e.LastRound, play(match, END))
    assert match.state.ending == "track"


def test_the_track_is_not_rolled_again_in_the_last_round():
    match = at_the_end(piece(), piece(), track=16, active=BEN, turn=2)
    assert not only(e.TrackAdvanced, play(match, END))


def test_the_other_endings_stay_immediate():
    done = at_the_end(piece(tableau=[claim("red red", 2)] * 4), piece(), offers=(), objective_deck=())
    stalled = at_the_end(piece(), piece(), turn=31, last_placed=1, completed=False)
    agreed = at_the_end(piece(), piece(), piece())
    play(done, END)
    play(stalled, END)
    play(agreed, END, m.ProposeFinish(), m.Vote(True), m.Vote(True))
    assert [match.state.ending for match in (done, stalled, agreed)] == ["all complete", "stalled", "early"]


@pytest.mark.parametrize(("players", "first"), [(2, 0), (2, 1), (3, 1), (4, 2)])
def test_everyone_has_as_many_turns_whoever_began_and_the_save_opens_at_every_turn(players, first):
    match, choose = begun(players, first), Chooser(1)
    while match.deciders:
        seat, move = choose(match)
        if move != m.ProposeFinish():
            match.play(seat, move)
        if move == END:
            assert record.glance(CHAMELEON, record.dump(match)).position == match.state
    assert match.state.ending == "track"
    turns = Counter(began.seat for began in only(e.TurnBegan, match.log))
    assert len(turns) == players and len(set(turns.values())) == 1
    assert record.load(CHAMELEON, record.dump(match)).log == match.log


def test_a_rematch_counts_its_rounds_from_the_next_seat():
    assert begun(3, 0).rematch().view(None).last_seat == 0


def test_a_game_without_the_rule_is_saved_without_a_trace_of_it():
    saved = json.loads(record.dump(new_match(CHAMELEON)))
    assert "options" not in saved and "last_seat" not in saved["position"]


@pytest.mark.parametrize("change", [{"last_seat": 0}, {"last_seat": 3}, {"track": 16}, {"track": 17}])
def test_a_position_that_the_rule_cannot_bring_is_a_fault(change):
    match = at_the_end(piece(), piece())
    for name, value in change.items():
        setattr(match.state, name, value)
    assert fault(match)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_takes_no_new_objective_in_the_last_round(level):
    position = {"bugs": {19: "red"}, "track": 16, "last_seat": BEN, "active": BEN, "turn": 2}
    match = chameleons(piece(11, "blue"), piece(), **position)
    take_turn(match, level)
    assert not match.state.chameleons[BEN].tableau


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_planning_bot_scores_all_that_its_last_turn_allows(level):
    me = piece(tableau=[claim("green red red red")], stash="green")
    position = {"bugs": {14: "red", 2: "red", 3: "red"}, "track": 16, "last_seat": BEN, "active": BEN, "turn": 2}
    match = chameleons(piece(11, "blue"), me, **position)
    take_turn(match, level)
    assert match.state.chameleons[BEN].score == 3


def test_a_last_turn_with_a_large_hand_still_comes_to_an_end():
    hand = [EXTRA_ACTION, MOVE_BUG, WILD] * 3
    me = piece(tableau=[claim("green red blue red orange")], hand=hand)
    bugs = {space: COLORS[space % 6] for space in range(1, 19) if space != 11}
    match = chameleons(piece(11, "blue"), me, bugs=bugs, track=16, last_seat=BEN, active=BEN, turn=2)
    take_turn(match, "normal")
    assert match.state.chameleons[BEN].score >= 3


def test_hard_ends_the_game_on_a_narrow_lead_only_if_the_rival_is_owed_no_turn():
    def completes(**rule):
        ana = piece(tableau=[claim("green green red", 2, points=3), claim("red blue", 2, points=1)], stash="red")
        ben = piece(11, "blue", tableau=[needing("blue")])
        ana.tableau += (claim("red orange orange", 1, points=7),)
        match = chameleons(ana, ben, bugs={12: "blue", 5: "orange orange"}, track=15, actions=0, **rule)
        take_turn(match, "hard")
        return match.state.completed

    assert completes() and not completes(last_seat=BEN)


def test_a_hint_promises_nothing_for_later_in_the_last_round():
    me = piece(tableau=[needing("violet")])
    match = chameleons(
        piece(11, "blue"), me, bugs={1: "violet"}, out_of="violet", track=16, last_seat=BEN, active=BEN, turn=2,
        color_offers=["violet"] * 3, actions=1,
    )  # fmt: skip
    hint = CHAMELEON.hint(match.view(BEN), match.moves(BEN))
    assert (hint.move, hint.reason) == (END, "End your turn: it is your last, and no action would help.")
