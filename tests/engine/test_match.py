"""Undo, redo, rematches and the dice."""

from collections import Counter

import pytest

from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION, MOVE_BUG, SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from engine.chance import D20, Dice, OffScript, Script
from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.match import Match
from engine.record import dump, load

from .playouts import dealt, decisions
from .positions import ANA, BEN, CLEO, ana, chameleons, each_game, lizards, new_match, offer, piece, play


def why_not(action, seat):
    with pytest.raises(Refusal) as refusal:
        action(seat)
    return str(refusal.value)


@each_game
def test_a_new_game_has_nothing_to_undo_or_redo(game):
    match = new_match(game)
    assert why_not(match.undo, ANA) == "Nothing to undo: the game has only just begun."
    assert why_not(match.redo, ANA) == "Nothing to redo: you have not just undone a move."


def test_a_run_of_moves_is_undone_and_redone_in_order_through_a_scare():
    match, saves = chameleons(bugs={13: "red green"}), []
    for move in m.Walk(13), m.Flee("green", 12), m.Eat("red", m.STASH), m.ChangeColor(("blue",)):
        saves.append(dump(match))
        play(match, move)
    end = dump(match), match.log[:]
    for save in reversed(saves):
        match.undo(ANA)
        assert dump(match) == save
    assert match.log == []
    for _ in saves:
        match.redo(ANA)
    assert (dump(match), match.log, match.redoer) == (*end, None)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([m.Wait("red")], "a die was rolled or a card was drawn"),
        ([m.Peek()], "a die was rolled or a card was drawn"),
        ([m.Place("violet", offer())], "a die was rolled or a card was drawn"),
        ([m.Wild("violet", offer())], "a die was rolled or a card was drawn"),
        ([m.EndTurn()], "a new turn has begun"),
        ([m.ProposeFinish(), m.Vote(False)], "a vote was cast"),
        ([m.ProposeFinish(), m.Vote(True), m.EndTurn()], "a new turn has begun"),
        ([m.ProposeFinish(), m.Vote(True), m.EndTurn(), m.EndTurn()], "the game is over"),
    ],
    ids=["roll", "peek", "draw", "card that draws", "turn", "vote", "last chance", "end"],
)
def test_undo_never_crosses_a_boundary(moves, reason):
    match = chameleons(piece(stash="violet", hand=[WILD]), achievement_deck=[SNEAK])
    play(match, m.Walk(13), *moves)
    assert why_not(match.undo, ANA) == why_not(match.undo, BEN) == f"Nothing to undo: {reason}."


def test_a_card_that_brought_no_roll_or_draw_goes_back_to_the_hand():
    match = chameleons(piece(hand=[EXTRA_ACTION, MOVE_BUG]), bugs={13: "red"})
    before = dump(match)
    play(match, m.ExtraAction(), m.MoveBug("red", 13, 12))
    after = dump(match)
    for _ in range(2):
        match.undo(ANA)
    assert (dump(match), match.log) == (before, [])
    for _ in range(2):
        match.redo(ANA)
    assert dump(match) == after


@each_game
@pytest.mark.parametrize("seed", range(6))
def test_a_move_is_called_final_from_the_public_view_just_when_undo_may_not_reach_it(game, seed):
    match = dealt(game, seed)
    for seat, chosen in decisions(match, seed):
        for move in {chosen, *(move for move in match.moves(seat) if hasattr(move, "onto"))}:
            trial = Match(game, match.setup, match.state, match.dice)
            trial.play(seat, move)
            undoable = trial.undoer == seat and trial.deciders == (seat,)
            assert game.is_final(match.view(None), move) == game.is_final(match.view(seat), move) == (not undoable)


def test_undo_goes_back_as_far_as_the_last_peek():
    match = chameleons()
    play(match, m.Peek(), m.Keep(), m.Walk(13))
    match.undo(ANA)
    match.undo(ANA)
    assert (match.state.peeked, ana(match).colors, match.undoer) == (("yellow",), ("red",), None)


def test_taking_an_objective_can_be_undone_when_it_drew_nothing():
    match = chameleons(piece(stash="violet"), achievement_deck=[])
    play(match, m.Place("violet", offer()))
    match.undo(ANA)
    assert ana(match).stash == ("violet",)


def test_a_pick_can_be_changed_until_someone_else_picks():
    match = lizards(0, 0, 0)
    play(match, Pick("snail"))
    assert why_not(match.undo, BEN) == "Nothing to undo: the last move was Ana's."
    match.undo(ANA)
    play(match, Pick("ladybug"), Pick("snail"))
    assert why_not(match.undo, ANA) == "Nothing to undo: the last move was Ben's."
    match.undo(BEN)
    assert why_not(match.undo, BEN) == "Nothing to undo: the move before was another player's."
    assert match.state.picks == ["ladybug", None, None]


def test_the_pick_that_pours_the_tiles_cannot_be_undone():
    match = lizards(0, 0)
    play(match, Pick("snail"), Pick("snail"))
    assert why_not(match.undo, BEN) == "Nothing to undo: a new turn has begun."


def test_only_the_seat_that_undid_may_redo_and_any_new_move_forgets_it():
    match = lizards(0, 0, 0)
    play(match, Pick("snail"))
    match.undo(ANA)
    assert why_not(match.redo, BEN).startswith("Nothing to redo")
    assert match.redoer == ANA
    play(match, Pick("snail"), seat=CLEO)
    assert why_not(match.redo, ANA).startswith("Nothing to redo")


def test_undo_still_works_after_a_save_and_load():
    match = new_match(LIZARD, 3)
    match.play(ANA, Pick("snail"))
    resumed = load(LIZARD, dump(match))
    resumed.undo(ANA)
    assert dump(resumed) == dump(new_match(LIZARD, 3))


def test_a_fault_halfway_through_a_move_leaves_the_game_whole():
    match = chameleons()
    before = dump(match)
    with pytest.raises(OffScript):
        match.play(ANA, m.EndTurn(), Script(["red"]))
    assert (dump(match), match.log) == (before, [])


def test_a_chameleon_rematch_passes_the_start_on_and_deals_afresh():
    match = new_match(CHAMELEON, 3, first=CLEO)
    again = match.rematch()
    assert (again.deciders, again.rematch().deciders) == ((ANA,), (BEN,))
    assert again.setup.players == match.setup.players
    assert again.deal != match.deal


def test_the_youngest_shakes_first_in_a_lizards_rematch_too():
    assert new_match(LIZARD).rematch().state.shaker == ANA


def test_the_dice_are_fair():
    dice = Dice(7)
    rolls = Counter(dice.pick(D20) for _ in range(20_000))
    assert all(880 < rolls[face] < 1120 for face in D20)
