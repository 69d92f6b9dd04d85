"""What a player wonders, and the answers."""

import re
from contextlib import closing

import pytest
from msgspec.structs import replace

from engine.chameleon.cards import WILD
from engine.players import Player
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table
from tests.engine.positions import chameleons, claim, lizards, piece

from .talk import answer, at_seat, at_table, command
from .test_phrases import position

ANSWERS = {
    "Space 3: 2 red bugs. Next to 2, 4, 14 and 15.": ["space 3", "what's on 3?", "what is on space three"],
    "On 18 and 19: empty.\nSnakes block 14.": ["near", "look around", "what's around me?"],
    "Space 14: the yellow snake. Blocked.": ["near all"],
    "Red bugs: on 13, here; a pair on 3, 3 steps.": ["where red", "find red", "where are the red bugs?", "red bugs"],
    "Yellow snake: on 14, 1 space away, but the way is blocked.": ["where is the yellow snake", "yellow snake"],
    "Red snake: on 4, 3 steps.\nMove the red snake:\n1. To 3": ["red snake", "the red snake"],
    "Ben is blue on 11, 1 step.": ["where is Ben?", "where", "what color is ben", "what's Ben's color"],
    "Ana is red on 13.": ["where am I", "what color am I", "what's my colour?", "me"],
    "Snakes: red on 4, orange on 5, yellow on 14": ["snakes", "where are the snakes"],
    "Colors on offer: green, blue, red-blue.": ["colors", "what colors are on offer?", "offers"],
    "Ana's objective 1 needs blue, then yellow, for 3 points.": ["show my objectives", "what do I need", "need"],
    "Ben has no objectives.": ["objectives of ben", "what does Ben need?", "Ben's objectives"],
    "Ben leads by 2.\nBen: 0 points. Ana: -2 points.": ["score", "who's winning", "am I winning?"],
    "track 0 of 16. The end comes at 16.": ["end of game?", "how long until the game ends", "track"],
    "1 unfinished -2": ["score all"],
    "Ana to play, 3 actions left.": ["status", "whose turn is it", "is it my turn?", "how many actions do I have"],
    "Ana's stash: a yellow bug and 2 green bugs.": ["stash", "what's in my stash", "my stash"],
    "Here, a red bug: eat red.\n2 red bugs, 3 actions: move 3, then eat red.": [
        "what can I eat", "What can I eat?", "food", "can I eat anything",
    ],
    "10 is 2 steps away, by way of 11. Type move 10.": ["how do I get to 10", "how far is ten?", "route 10"],
    "The yellow snake blocks 14.": ["how do I get to 14"],
    "In 1 step: 1, 11, 12, 18 and 19.": ["where can I go", "reach"],
    "You can. It takes 1 action. Scares a blue bug.": ["can I move to 1", "move 1?", "may I go to one?"],
    "Not now. The yellow snake on 14 blocks you": ["can I move to 14", "why can't I move to 14?"],
    "2. Eat a bug": ["what can I do", "what are my options?"],
    "Wild: Take a bug": ["hand", "peek at my cards", "look at my hand", "show me my cards"],
    "5 cards": ["do I have cards"],
    "Ben: blue, on 11, 0 points, 0 cards": ["how many cards does Ben have"],
    "There are green and violet bugs on 12.": ["which space has green and violet?", "are green and violet together"],
    "No space holds red, green and blue bugs.": ["is there a space with red, green and blue?"],
    "The fewest bugs to go: your objective 1, blue yellow.": [
        "which objective is easiest for me?", "what's the quickest objective to finish",
    ],
    "Yes, with the stash alone.": [
        "can I complete any objective this turn?", "is there a way to score this turn",
    ],
    "Ana's objective 1 needs blue": ["how many unfinished objectives do I have?"],
    "Ben has no objectives": ["how many objectives has Ben got unfinished?"],
    "Each unfinished objective costs 2": ["what happens if I don't finish an objective?"],
    "Type hand first": ["where can I gather?", "where can I use my sneak card"],
    "Blue bugs: on 1": ["which space has red or blue"],
    "clock face": ["map"],
    "A snake never eats you": ["rules snake", "what is a snake?"],
    "The end comes when": ["rules the end", "how does the game end?"],
    "Questions: status": ["?", "I don't understand", "help me"],
    "bug red 3 4: play Move Bug": ["help move bug", "help bug", "what does move bug do?"],
    "move 7: walk there": ["help move", "help walk", "how do I move?"],
}  # fmt: skip


@pytest.mark.parametrize(("line", "told"), [(line, told) for told, lines in ANSWERS.items() for line in lines])
def test_a_question_is_answered_and_changes_nothing(line, told):
    match = position()
    assert told in answer(match, line)
    assert not match.steps


def test_one_offer_or_objective_is_read_alone():
    assert answer(position(), "offer 2") == "Offer 2: green blue yellow (3 points)."
    assert answer(position(), "what is the second offer") == answer(position(), "offer 2")
    assert answer(position(), "what is offer five?") == "There is no such offer: there are 4."
    assert (
        answer(position(), "objective 1") == "Ana's objective 1 needs blue, then yellow; orange blue yellow (3 points)."
    )


def test_a_card_is_read_in_the_order_in_which_it_was_taken():
    match = chameleons(piece(tableau=[claim("blue red red green", backward=True)]))
    for line in ("objective 1", "objectives all", "board all"):
        assert "needs red, then red, blue; green red red blue" in answer(match, line)


def test_food_beyond_reach_is_named_with_its_distance():
    match = chameleons(piece(13, "red"), bugs={3: "red"}, actions=1)
    assert answer(match, "food") == "Nothing is within reach as red. The nearest is red on 3, 2 steps away."


@pytest.mark.parametrize(
    ("actions", "told"), [(2, "complete objective 1 this turn: move 3, then eat red."), (1, "No walk completes")]
)
def test_whether_an_objective_can_be_completed_depends_on_the_actions_left(actions, told):
    match = chameleons(piece(13, "red", tableau=[claim("blue red")]), bugs={3: "red"}, actions=actions)
    assert told in answer(match, "can I finish my objective this turn?")


def test_a_card_that_is_not_there_is_not_thrown_away():
    assert answer(position(), "throw it away") == answer(position(), "discard")


def test_what_food_says_to_type_eats_the_bug():
    def script():
        walk, eat = re.search(r": (move \d+), then (eat \w+)", (yield "food")).groups()
        yield walk
        yield f"{eat} stash"

    match = chameleons(piece(13, "red"), bugs={3: "red"})
    at_table(match, script())
    assert match.state.chameleons[0].stash == ("red",)


def test_where_tells_a_name_from_colors():
    match = position()
    match.setup = replace(match.setup, players=(Player("Violet"), Player("Bo")))
    assert answer(match, "where bo") == "Bo is blue on 11, 1 step."
    assert [line.split()[:2] for line in answer(match, "where violet").splitlines()] == [
        ["Violet", "is"],
        ["Violet", "bugs:"],
    ]


def test_a_name_that_is_the_start_of_another_is_told_apart():
    match = position()
    match.setup = replace(match.setup, players=(Player("Ann"), Player("Ann Lee")))
    assert answer(match, "what does Ann Lee need") == "Ann Lee has no objectives."
    assert answer(match, "where is Ann") == "Ann is red on 13."


def test_board_groups_what_is_alike():
    assert answer(position(), "board").splitlines() == [
        "Ana is red on 13. Ben is blue on 11.",
        "Bugs: Red on 13, a pair on 3. Green on 12. Blue on 1. Violet on 12.",
        "Snakes: red on 4, orange on 5, yellow on 14, green on 7, blue on 8, violet on 9.",
    ]


@pytest.mark.parametrize("script", [["board all"], ["verbose", "board"]])
def test_board_all_tells_the_whole_public_position(script):
    told = answer(position(), "move 12", *script)
    assert re.findall(r"^Space (\d+)", told, flags=re.MULTILINE) == [str(space) for space in range(1, 20)]
    for part in ("2 actions left. Bugs are scared on 12.", "5 cards", "2 green bugs", "Offer 4", "Supply", "track 0"):
        assert part in told


def test_again_repeats_the_last_thing_said_as_often_as_asked():
    talk = at_table(position(), ["where red", "again", "", "say that again", "pardon?"])
    repeated = f"To repeat:\n{talk.answers[0]}"
    assert talk.answers[1:] == [repeated, "", repeated, repeated]


def test_a_question_about_a_card_does_not_open_a_shared_hand():
    assert "Type hand first" in answer(position(), "can I play my wild?")
    assert answer(position(), "hand", "can I play my wild?") == "You can. To do it, type wild."
    alone = at_table(chameleons(piece(hand=[WILD])), ["do I have cards", "how many cards does Ben have"], mine=(0,))
    assert alone.answers[0].startswith("Wild:")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("who's winning?", "Ben (blue): past 5 beads.\nAna"),
        ("where am I", "Ana (orange): past 2 beads."),
        ("whose turn is it", "Still to pick: Ana and Ben."),
        ("do I have cards", "Everyone always has"),
        ("can I pick the snail?", "You can. To pick"),
    ],
)
def test_questions_in_a_race(line, told):
    match = lizards(2, 5)
    assert told in answer(match, line)
    assert not match.steps


def test_after_the_end_the_score_names_the_winner():
    match = chameleons(piece(tableau=[claim("red blue")]), ending="track", last_chances=1, track=16, actions=0)
    assert answer(match, "end", "who won?").startswith("Ben wins.")


def test_at_a_remote_table_who_is_here_asks_who_is_connected():
    with closing(LocalGame(Table(position()))) as table:
        seat = table.join((0,))
        seat.remote = True
        connected, on_a_space = at_seat(seat, ["who is here?", "who is on 11"]).answers
    assert connected.startswith("Ana: here.")
    assert on_a_space.startswith("Space 11: Ben")


def test_a_puzzle_repeats_its_goal():
    talk = command("chameleon", "puzzle", "--date", "2027-01-04", script=["goal", "what do I have to do?"])
    assert talk.answers[0] == talk.answers[1]
    assert talk.answers[0].startswith("Score ")
