"""A question gets its own answer or none: every word of it is heeded, or it is refused."""

import re
from copy import deepcopy
from random import Random

import pytest

from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS
from engine.chameleon.food_chain import scared_bugs, snake_against
from engine.chameleon.game import CHAMELEON
from tests.engine.playouts import dealt, decisions
from tests.engine.positions import NAMES, chameleons, piece

from .talk import answer, at_table
from .test_phrases import position
from .test_questions import ANSWERS

REFUSED = re.compile(
    r"not understood|no answer|Nothing was done|not a command|No rule was found|"
    r"Say wh|After as|not both|Leave out|Only \w+'s"
)
STRANGE = ["zebra", "yesterday", "except", "without", "twice", "never", "via", "stolen"]
QUESTIONS = [
    *(line for lines in ANSWERS.values() for line in lines if line.strip("?")),
    "where can Ben go", "what can Ben eat as red", "route from 1 to 7", "is it Ben's turn", "what bugs does Ben have",
    "which offers start with green", "what are the odds of blue", "what did Ben do", "how many red bugs are left",
]  # fmt: skip


def positions(count):
    """Starts of turns, from seeded games of each size."""
    for seed in range(count):
        match = dealt(CHAMELEON, seed)
        for _ in decisions(match, seed):
            if len(match.steps) > 15 * seed and match.state.decision == "turn" and match.state.actions == 3:
                yield match
                break


def ask(match, lines, seat=None):
    return at_table(match, lines, (match.state.active if seat is None else seat,)).answers


def test_a_question_with_a_word_that_is_not_understood_is_refused():
    random, lines = Random(1), []
    for question in QUESTIONS * 2:
        words = question.rstrip("?").split()
        words.insert(random.randint(1, len(words)), random.choice(STRANGE))
        lines.append(" ".join(words))
    for line, told in zip(lines, ask(position(), lines), strict=True):
        # The rules are searched for every word, and may have it.
        assert REFUSED.search(told) or any(word in line and word in told for word in STRANGE), line


BARE = [
    "food", "reach", "near", "route 3", "where red", "where is the blue snake", "what can I eat", "where can I go",
    "how far is 5", "space 3", "need", "stash", "offers", "offer 2", "objectives", "score", "supply", "status", "board",
    "colors", "decks", "map", "recap", "players", "snakes", "what is the nearest bug",
]  # fmt: skip


def test_whatever_a_question_supposes_is_in_its_answer_or_it_is_refused():
    random, answered = Random(2), 0
    for match in positions(4):
        cases = []
        for question in BARE:
            color, space = random.choice(COLORS), random.choice(SPACES)
            rival = NAMES[(match.state.active + 1) % len(match.state.chameleons)]
            cases += [
                (f"{question} {random.choice(['as', 'if I were', 'after I turn'])} {color}", f"as {color}"),
                (f"{question} {random.choice(['from', 'if I were on', 'if I move to'])} {space}", f"from {space}"),
                (f"{question} as {rival}", rival.lower()),
            ]
        for (line, supposed), told in zip(cases, ask(match, [line for line, _ in cases]), strict=True):
            assert supposed in told.lower() or REFUSED.search(told), line
            answered += not REFUSED.search(told)
    assert answered > 100


def distances(told):
    return re.findall(r"In \d steps?: [^.]*|\d+ is \d+ steps? away|on [\d, a-z]+, \d+ steps?|blocks? \d[^.]*", told)


def test_a_supposed_position_is_answered_as_the_real_one_would_be():
    random, compared = Random(3), 0
    for match in positions(5):
        for _ in range(20):
            colors, start, real = (
                random.sample(COLORS, random.randint(1, 2)),
                random.choice(SPACES),
                deepcopy(match.state),
            )
            me = real.chameleons[real.active]
            if me.space == start:
                continue
            me.colors, me.space = tuple(sorted(colors, key=COLORS.index)), start
            if snake_against(real, start, me.colors) or scared_bugs(real, start):
                continue
            questions = [
                "near",
                "reach",
                f"route {random.choice(SPACES)}",
                f"where {random.choice(COLORS)}",
                "food all",
            ]
            *supposed, meals = ask(match, [f"{question} as {' '.join(colors)} from {start}" for question in questions])
            match.state, actual = real, match.state
            *expected, real_meals = ask(match, questions)
            match.state = actual
            assert list(map(distances, supposed)) == list(map(distances, expected))
            assert re.findall(r"on (\d+), (\d) steps?\.", meals) == [
                (space, cost) for cost, space in re.findall(r"(\d) actions?.*: move (\d+)", real_meals)
            ]
            compared += 1
    assert compared > 10


def test_a_word_that_only_shades_a_question_is_said_to_be_left_out():
    told = answer(position(), "what's the cheapest meal")
    assert told == f'Leaving out "cheapest", the nearest answer is:\n{answer(position(), "food")}'


@pytest.mark.parametrize(
    "line",
    [
        "could I block Ben",
        "what is needed for 12",
        "route 7 avoiding 3",
        "what can't I eat",
        "is red good",
        "what did I eat",
        "where can I wait",
        "how far is the blue bug from the green bug",
        "how many cards can I hold",
    ],
)
def test_a_question_that_is_near_a_known_one_is_not_taken_for_it(line):
    assert REFUSED.search(answer(position(), line))


def green():
    return chameleons(
        piece(13, "green"), bugs={12: "green", 1: "orange", 18: "violet"}, color_offers=["orange violet"] * 3
    )


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("food orange", "As orange:\nAn orange bug, 2 actions: color orange violet, then move 1, then eat orange."),
        ("food as red", "As red, which is not on offer:\nNothing is within reach."),
        ("route from 19 to 18", "From 19:\n18 is 1 step away."),
        ("how far is Ben from 1", "For Ben:\n1 is 2 steps away"),
        ("where can Ben go", "For Ben:\nIn 1 step: 10, 12, 13 and 18."),
    ],
)
def test_a_player_plans_by_supposing(line, told):
    assert answer(green(), line).startswith(told)


def test_the_line_that_a_supposition_suggests_can_be_typed():
    def script():
        yield (yield "food as orange-violet").splitlines()[1].partition(": ")[2]
        yield "stash"

    at_table(match := green(), script())
    assert match.state.chameleons[0].stash == ("orange",)


def test_cards_can_be_counted():
    assert "color deck has 3 cards" in answer(position(), "decks")
    assert answer(position(), "what are the odds of yellow").endswith("you could keep 1 with yellow.")
    assert answer(position(), "extra", "how many extra actions have been played").startswith("Extra Action: 1 played")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("which color has yellow in it", "Colors on offer: green, blue, red-blue.\nSo no yellow."),
        ("do I need green", "for 3 points.\nSo no green."),
        ("what can I do with the other red", "Eat a red bug: into the stash"),
        ("what can I do on 3", "From 3:\nOn 3, 2 red bugs."),
        ("is any red bug within one step", "Within 1 step:\nRed bugs: on 13, here."),
        ("can I get to 3 in two moves", "3 is 3 steps away, by way of 19 and 15. That is too far."),
        ("can I get to 3 with my extra action", "Within 4 steps:"),
        ("can I reach 10 through 18", "to 18 first:\n18 is 1 step away.\nThen from 18:\n10 is 1 step away."),
        ("if I move the yellow snake, how far is 3", "With the yellow snake out of the way:\n3 is 2 steps away"),
        ("what could I eat as blue or green", "then eat blue.\nAs green:\nA green bug"),
        ("what if Ben turns red", "For Ben, as red"),
        ("who is closer to 1", "For Ben:\n1 is 2 steps away"),
        ("how do I get to Ben", "Ben is blue on 11.\n11 is 1 step away."),
        ("would the blue bug run if I go to 1", "It scares a blue bug there."),
        ("how much would I lose if the game ended now", "1 unfinished -2"),
        ("has red-green been discarded", "Red-green: 0 in the color deck, and 0 discarded."),
        ("do I have two greens", "Ana's stash: a yellow bug and 2 green bugs."),
        ("where are the 2 red bugs", "a pair on 3"),
        ("which color do I need for 12", "Space 12: a green bug and a violet bug."),
        ("food if I move the yellow snake", "2 red bugs, on 3, 2 steps."),
        ("what is near within one step", "1 step: a blue bug on 1"),
        ("could Ben get to 3 next turn?", "That is too far for one turn."),
        ("do I match the red snake", "You match, and can join: red on 4."),
    ],
)
def test_a_planning_question_gets_its_own_answer(line, told):
    assert told in answer(position(), line)


def test_a_number_that_counts_bugs_is_not_taken_for_a_space():
    assert answer(position(), "are there two red bugs on 3") == answer(position(), "space 3")


def test_every_color_number_and_rival_of_a_question_is_in_its_answer_or_it_is_refused():
    questions = [question for question in BARE if question not in ("status", "recap")]  # These tell all there is.
    lines = [f"{question} {named}" for question in questions for named in ("orange", "17", "ben")]
    for line, told in zip(lines, ask(position(), lines), strict=True):
        assert line.split()[-1] in told.lower() or REFUSED.search(told) or "no such" in told, line


def test_the_odds_of_either_color_count_a_card_with_both_once():
    match = chameleons(color_deck=["blue yellow", "blue", "yellow", "green"])
    told = answer(match, "what are my chances of drawing blue or yellow?")
    assert told.endswith("2 with blue, 2 with yellow and 3 with any of them.")
