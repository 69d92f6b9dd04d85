"""Several moves are tried out in a question, and none of them is made."""

from copy import deepcopy
from random import Random

import pytest

from chameleon_tui.plain.actions import phrase
from engine.chameleon import moves as m
from engine.chameleon.cards import WILD
from tests.engine.positions import chameleons, claim, gather, lizards, piece

from .talk import answer, at_table
from .test_sentences import feast
from .test_suppositions import ask, positions


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("can I move to 19 and then stash the blue?", "You can: move 19, then eat blue stash."),
        ("what if I stashed both reds and traded them for a yellow?", "You can: eat red stash, then eat red stash, "),
        ("if I turn green, could I move to 1 and eat a green?", "You can: color green, then flee "),
        ("if I eat the blue for offer 2, what do I need?", "After eat blue offer 2 left:\nAna's objective 1 needs red"),
        ("what is in my stash after I stash the blue", "After eat blue stash:\nAna's stash: 2 green bugs and a blue"),
        ("can I move to 19, then to 16, then to 6, then to 5?", "After move 19, then move 16, then move 6: You have"),
        ("if I move to 14, can I stash a red?", "Not now. The yellow snake on 14 blocks you"),
        ("if I wait for a red, can I stash a red?", "You can begin with wait red. What follows that is up to chance."),
        ("if I stash a red, will Ben be sad?", "There is no answer to all of that, only to its moves. You can: eat"),
        ("can I push the red snake right along to 3 this instant", "Leaving out"),
        ("if I move to 19, what can Ben eat?", "After move 19:\nFor Ben:"),
        ("if I move to 19, then go to 16, what do I need?", "After move 19, then move 16:\nAna's objective 1"),
        ("if I turn orange and go to 19, what can I eat?", "As orange, from 19, which is not on offer:"),
        ("if I eat the blue on 19, what is in my stash?", "After move 19, then eat blue stash:"),
        ("if I eat both reds, what is in my stash?", "After eat red objective 1, then eat red stash:"),
        ("can I move to 19 and eat two blues?", "After move 19, then eat blue stash: There is no"),
        ("can I stash three reds?", "After eat red stash, then eat red stash: There is no red"),
        ("if I move to 6 and eat, what do I need?", "After move 19, then move 6: There is no bug"),
        ("if I stash a red, which cards have been played?", "There is no answer to all of that"),
        ("what can I eat next turn", "Next turn:"),
    ],
)
def test_a_plan_is_answered_and_changes_nothing(line, told):
    match = feast()
    assert ask(match, [line])[0].startswith(told)
    assert not match.steps


def test_a_plan_may_send_a_scared_bug_where_a_goal_needs_it():
    match = chameleons(piece(13, "red", hand=[gather("red green blue")]), bugs={2: "red green", 1: "blue"})
    helps, does_not = ask(match, [f"if I go to 1 and send it to {to}, can I play my gather?" for to in (2, 12)])
    assert helps.startswith("You can: move 1, then flee blue 2, then gather red green blue 2. Scores")
    assert does_not.startswith("After move 1, then flee blue 12: To gather")


def test_a_plan_that_can_be_made_is_made_by_do_that():
    ask(match := feast(), ["can I move to 19 and stash the blue?", "do that"])
    assert [step.move for step in match.steps] == [m.Walk(19), m.Eat("blue", m.STASH)]


def test_a_line_that_is_suggested_for_a_supposed_position_is_not_made_by_do_that():
    ask(match := feast(), ["if I stash the blue, how far is 19?", "do that", "go there"])
    assert not match.steps


def test_what_is_told_after_supposed_moves_is_what_the_moves_bring():
    random, questions, compared = (
        Random(4),
        ["where are the bugs", "where are the snakes", "what is in my stash", "what do I need"],
        0,
    )
    for match in positions(6):
        before, lines = deepcopy(match.state), []
        for _ in range(3):
            sure = [
                move
                for move in match.moves(match.state.active)
                if isinstance(move, m.Walk | m.MoveSnake | m.ChangeColor | m.Flee | m.Eat)
            ]
            lines.append(phrase(random.choice(sure)))
            ask(match, lines[-1:])
        if not match.state.scare:
            real, match.state = ask(match, questions), before
            supposed = ask(match, [f"if I {', then '.join(lines)}, {question}?" for question in questions])
            assert supposed == [f"After {', then '.join(lines)}:\n{told}" for told in real]
            compared += 1
    assert compared > 2


@pytest.mark.parametrize("line", ["can I move to 12 and play my wild", "if I stash the red, what cards do I have?"])
def test_a_plan_does_not_open_a_shared_hand(line):
    def told(hand):
        return answer(chameleons(piece(13, "red", tableau=[claim("red blue")], hand=hand), bugs={13: "red"}), line)

    assert told([WILD]) == told([gather("red green blue")])
    assert "Type hand first" in told([WILD])


def test_a_plan_does_not_show_the_card_that_it_would_draw():
    match = chameleons(piece(13, "red"), bugs={13: "red"}, achievement_deck=[WILD])
    assert "Wild" not in ask(match, ["if I eat red offer 1, what cards do I have?"])[0]


def test_a_plan_does_not_repeat_a_hidden_pick():
    assert "snail" not in at_table(lizards(0, 0), ["if I pick the snail, who is winning?"]).answers[0]
