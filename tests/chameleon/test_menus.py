"""The order of the lists, their questions, and what they say that a choice will do."""

import pytest

from chameleon_tui.menus import Menus
from engine.chameleon import moves as m
from engine.chameleon.cards import MOVE_BUG, WILD
from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import STASH
from engine.chameleon.preview import effects
from engine.words import spoken
from tests.engine.playouts import dealt, decisions
from tests.engine.positions import ANA, NAMES, chameleons, claim, gather, hide, mine, offer, piece, play


def menus(match, shared=False, waited=None):
    moves = [move for move in match.moves(ANA) if not (shared and move.from_hand)]
    return Menus(match.view(None if shared else ANA), moves, NAMES, waited)


def start(entries):
    return next((entry for entry in entries if entry.default), entries[0])


def foreseen(match, move):
    return spoken(effects(match.view(ANA), move, NAMES))


def test_a_completion_comes_first_even_by_a_trade():
    me = piece(stash="red red green", tableau=[claim("blue red red"), claim("red red yellow", 2)])
    assert start(menus(chameleons(me)).stash()).move == m.Trade("red", "yellow", mine(1))
    assert next(start(menus(chameleons(me, bugs={19: "red"})).everything()).moves()).onto == mine(1)


def test_a_wild_starts_on_the_color_that_completes():
    match = chameleons(piece(hand=[WILD], tableau=[claim("red red violet", 2)]))
    assert next(start(menus(match).plays(WILD)).moves()) == m.Wild("violet", mine())


def test_no_list_starts_on_an_objective_that_cannot_be_finished_in_time():
    early, late = (chameleons(bugs={19: "red"}, track=track, actions=0) for track in (0, 15))
    assert start(menus(early).eats()).move == m.Eat("red", offer(0, backward=True))
    assert start(menus(late).eats()).move == m.Eat("red", STASH)
    full = chameleons(piece(stash="red yellow green blue violet"), bugs={19: "red"}, track=15, actions=0)
    assert start(menus(full).eats()).goes_back


def test_an_offer_that_the_stash_finishes_comes_first_however_late():
    match = chameleons(piece(stash="orange violet"), bugs={19: "red"}, track=15, actions=0)
    assert start(menus(match).eats()).move == m.Eat("red", offer(0, backward=True))


def test_a_scare_starts_next_to_the_bug():
    match = chameleons(piece(19), piece(13, "blue"), bugs={14: "green"})
    play(match, m.Walk(14))
    assert 11 in [entry.move.to for entry in menus(match).flights()]
    assert start(menus(match).flights()).move.to in (1, 2, 3, 15, 19)


def test_lying_in_wait_remembers_the_color():
    match = chameleons()
    assert start(menus(match).waits()).move == m.Wait("red")
    play(match, m.Wait("green"))
    assert start(menus(match, waited="green").everything()).move == m.Wait("green")


def test_color_letters_name_the_colors_of_an_entry():
    assert {entry.letters for entry in menus(chameleons()).colors()} == {"g", "b", "rb", ""}


def test_ending_with_no_actions_left_asks_only_while_there_is_food_or_a_goal():
    assert menus(chameleons(actions=0)).entry(m.EndTurn()).move == m.EndTurn()
    ending = menus(chameleons(bugs={19: "red"}, actions=0)).entry(m.EndTurn())
    assert (ending.move, ending.question) == (None, "You can still eat red. End the turn anyway?")
    assert start(ending.children).goes_back


def test_a_shared_screen_does_not_ask_about_a_goal():
    match = chameleons(piece(4, hand=[hide("red")]), actions=0)
    assert menus(match).entry(m.EndTurn()).question == "You can still play Hide red. End the turn anyway?"
    assert menus(match, shared=True).entry(m.EndTurn()).move == m.EndTurn()


def test_on_a_shared_screen_no_list_depends_on_the_hand():
    def shown(card):
        me = piece(hand=[card, card], tableau=[claim("red green blue")])
        return unfolded(menus(chameleons(me, bugs={19: "red", 13: "red green"}, track=15), shared=True).everything())

    def unfolded(entries):
        return [(entry.label, entry.default, entry.question, unfolded(entry.children)) for entry in entries]

    assert shown(WILD) == shown(MOVE_BUG) == shown(gather("red green blue"))


def test_every_legal_move_is_in_the_tree_and_has_a_preview():
    for seed in (0, 2):
        match = dealt(CHAMELEON, seed)
        for seat, move in decisions(match, seed, 200):
            view, legal = match.view(seat), match.moves(seat)
            listed = {move for entry in Menus(view, legal, NAMES).everything() for move in entry.moves()}
            assert listed >= set(legal)
            assert not any(match.refusal(seat, move) for move in listed - set(legal))
            assert spoken(effects(view, move, NAMES))[-1:] in ("", ".")


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (m.Walk(13), "Scares a green bug. You can eat a red bug and complete objective 1."),
        (m.ChangeColor(("green",)), "Scares a red bug. You can reach a green bug on 13 in 1 step."),
        (m.Eat("red", mine()), "Complete objective 1 (3 points). You draw a card."),
        (m.MoveSnake("blue", 3), "You can reach a red bug on 14 in 1 step."),
        (m.MoveBug("blue", 2, 1), "Within reach of Ben, needing blue."),
        (m.MoveSnake("green", 2), "Keeps Ben from a needed bug."),
    ],
)
def test_a_preview_tells_what_would_follow(move, told):
    match = chameleons(
        piece(tableau=[claim("blue blue red", 2)], hand=[MOVE_BUG]),
        piece(11, "blue", tableau=[claim("red blue red")]),
        bugs={13: "red green", 14: "red", 19: "red", 2: "blue"},
        snakes={"blue": 14, "green": 15},
        achievement_deck=[WILD],
    )
    assert match.refusal(ANA, move) is None
    assert foreseen(match, move) == told


def test_the_list_of_colors_says_which_offers_a_snake_rules_out():
    [colors, *_] = menus(chameleons(piece(4))).general()
    assert colors.question == "The red snake here rules out green and blue."


def test_a_color_letter_places_a_stashed_bug_and_does_not_trade_for_one():
    match = chameleons(piece(stash="red red green", tableau=[claim("blue green violet")]), offers=["red red red"] * 4)
    assert [entry.move for entry in menus(match).stash() if entry.letters == "g"] == [m.Place("green", mine())]
