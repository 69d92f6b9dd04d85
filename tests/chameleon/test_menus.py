"""The order of the lists, their questions, and what they say that a choice will do."""

from collections import defaultdict

import pytest

from chameleon_tui.menus import ACTIONS, Menus, first_choice
from engine.chameleon import moves as m
from engine.chameleon.cards import MOVE_BUG, WILD
from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import STASH
from engine.chameleon.preview import effects
from engine.words import spoken
from tabletop_tui.session.choices import start_of
from tests.engine.playouts import dealt, decisions
from tests.engine.positions import ANA, NAMES, chameleons, claim, gather, hide, mine, offer, piece, play


def menus(match, shared=False, waited=None):
    moves = [move for move in match.moves(ANA) if not (shared and move.from_hand)]
    return Menus(match.view(None if shared else ANA), moves, NAMES, waited)


def foreseen(match, move):
    return spoken(effects(match.view(ANA), move, NAMES))


def best(entries):
    return first_choice(start_of(entries))


def test_the_cursor_starts_on_a_completion_even_by_a_trade():
    me = piece(stash="red red green", tableau=[claim("blue red red"), claim("red red yellow", 2)])
    assert best(menus(chameleons(me)).stash()) == m.Trade("red", "yellow", mine(1))
    assert best(menus(chameleons(me, bugs={19: "red"})).everything()).onto == mine(1)


def test_a_wild_starts_on_the_color_that_completes():
    match = chameleons(piece(hand=[WILD], tableau=[claim("red red violet", 2)]))
    assert best(menus(match).plays(WILD)) == m.Wild("violet", mine())


def meaning(entry):
    """What a number stands for: the kinds of move that it leads to, and where they put a bug."""
    return {(type(move), getattr(move, "onto", STASH).place) for move in entry.moves()}


def test_through_whole_games_a_number_keeps_its_meaning():
    meanings = defaultdict(set)
    for seed in range(4):
        match = dealt(CHAMELEON, seed)
        for seat, _ in decisions(match, seed, 300):
            here = Menus(match.view(seat), match.moves(seat), NAMES)
            lists = {here.view.decision: here.everything()} if here.view.decision in ("peek", "wait") else {}
            if here.view.decision == "turn":
                lists = {name: here.action(name).children for name in ("eat", "stash", "color", "wait", "snake")}
                assert [entry.shortcut for entry in here.everything()[:6]] == list(ACTIONS)
            for name, entries in lists.items():
                for number, entry in enumerate(entries):
                    colors = {getattr(move, "color", None) for move in entry.moves() if name in ("wait", "snake")}
                    meanings[name, number] |= meaning(entry) | (colors - {None})
    assert meanings["eat", 0] == {(m.Eat, "stash")}
    assert meanings["eat", 1] == {(m.Eat, "tableau")}
    assert meanings["color", 3] == {(m.Peek, "stash")}
    assert all(len(found) <= (2 if name in ("wait", "snake") else 1) for (name, _), found in meanings.items())


def test_an_unavailable_entry_keeps_its_number_and_says_why():
    green, blue, both, deck = menus(chameleons(piece(4))).colors()
    assert "red snake" in green.unavailable and "red snake" in blue.unavailable
    assert (both.move, deck.move) == (m.ChangeColor(("red", "blue")), m.Peek())
    match = chameleons(piece(4))
    play(match, m.Peek())
    keep, discard = menus(match).everything()
    assert "red snake" in keep.unavailable and discard.default


def test_no_list_starts_on_an_objective_that_cannot_be_finished_in_time():
    early, late = (chameleons(bugs={19: "red"}, track=track, actions=0) for track in (0, 15))
    assert start_of(menus(early).eats()).move == m.Eat("red", offer(0, backward=True))
    assert start_of(menus(late).eats()).move == m.Eat("red", STASH)
    full = chameleons(piece(stash="red yellow green blue violet"), bugs={19: "red"}, track=15, actions=0)
    assert start_of(menus(full).eats()).goes_back


def test_an_offer_that_the_stash_finishes_comes_first_however_late():
    match = chameleons(piece(stash="orange violet"), bugs={19: "red"}, track=15, actions=0)
    assert start_of(menus(match).eats()).move == m.Eat("red", offer(0, backward=True))


def test_a_scare_starts_next_to_the_bug():
    match = chameleons(piece(19), piece(13, "blue"), bugs={14: "green"})
    play(match, m.Walk(14))
    assert 11 in [entry.move.to for entry in menus(match).flights()]
    assert start_of(menus(match).flights()).move.to in (1, 2, 3, 15, 19)


def test_lying_in_wait_remembers_the_color():
    match = chameleons()
    assert start_of(menus(match).waits()).move == m.Wait("red")
    play(match, m.Wait("green"))
    assert start_of(menus(match, waited="green").everything()).move == m.Wait("green")


def test_color_letters_name_the_colors_of_an_entry():
    assert {entry.letters for entry in menus(chameleons()).colors()} == {"g", "b", "rb", ""}


def test_ending_with_no_actions_left_asks_only_while_there_is_food_or_a_goal():
    assert menus(chameleons(actions=0)).entry(m.EndTurn()).move == m.EndTurn()
    ending = menus(chameleons(bugs={19: "red"}, actions=0)).entry(m.EndTurn())
    assert (ending.move, ending.question) == (None, "You can still eat red. End the turn anyway?")
    assert start_of(ending.children).goes_back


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


def test_a_color_letter_places_a_stashed_bug_and_does_not_trade_for_one():
    match = chameleons(piece(stash="red red green", tableau=[claim("blue green violet")]), offers=["red red red"] * 4)
    assert [entry.move for entry in menus(match).stash() if "g" in entry.letters] == [m.Place("green", mine())]
