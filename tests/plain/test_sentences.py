"""Whole sentences: manners, several bugs or questions at once, and what refers to the line before."""

import pytest

from engine.chameleon import moves as m
from engine.chameleon.cards import MOVE_BUG, SNEAK, WILD
from tests.engine.positions import chameleons, claim, gather, lizards, mine, offer, piece

from .talk import answer, at_table
from .test_phrases import position


def made(match, script):
    at_table(match, script.split("; "))
    return [step.move for step in match.steps]


def feast():
    """Ana stands on two reds and a blue, which she matches."""
    ana = piece(13, "red blue", stash="green green", tableau=[claim("orange red")], hand=[WILD, MOVE_BUG, SNEAK])
    offers = ["red red green", "blue yellow violet", "orange green blue red", "yellow green violet"]
    bugs = {13: "red red blue", 1: "red green green yellow", 19: "blue"}
    return chameleons(ana, bugs=bugs, snakes={"yellow": 14}, offers=offers)


STASH_RED, STASH_BLUE = m.Eat("red", m.STASH), m.Eat("blue", m.STASH)
ORDERS = {
    "Oh dear, now walk me down to 19, please.": [m.Walk(19)],
    "no, I meant take me to 19": [m.Walk(19)],
    "on to 19": [m.Walk(19)],
    "walk to 11 through 12": [m.Walk(12), m.Walk(11)],
    "eat both reds and keep them for later": [STASH_RED, STASH_RED],
    "stash a red and the blue": [STASH_RED, STASH_BLUE],
    "eat everything here into my stash": [STASH_RED, STASH_RED, STASH_BLUE],
    "stash a red; same again": [STASH_RED, STASH_RED],
    "eat two reds onto offer 1": [m.Eat("red", offer(0)), m.Eat("red", mine(1))],
    "eat a red for offer 1; put another red on the same objective": [m.Eat("red", offer(0)), m.Eat("red", mine(1))],
    "gobble up the blue and stick it on the violet, yellow, blue card": [m.Eat("blue", offer(1))],
    "eat a red and start the orange green blue red objective with it": [m.Eat("red", offer(2, backward=True))],
    "eat the blue and put it on the second objective": [m.Eat("blue", offer(1))],
    "use my wild as a red to finish it off": [m.Wild("red", mine())],
    "eat a red; complete my objective, of course": [m.Eat("red", mine())],
    "trade for a red with my greens to finish my objective": [m.Trade("green", "red", mine())],
    "play Move Bug and bring the blue from 19 over to me": [m.MoveBug("blue", 19, 13)],
    "use a Sneak card to step onto 14": [m.Sneak(14)],
    "sneak y": [m.Sneak(14)],
    "move 1; send the greens to 2 and the yellow to 12": [
        m.Walk(1), m.Flee("green", 2), m.Flee("green", 2), m.Flee("yellow", 12),
    ],
    "move 1; the yellow bug should go to 2": [m.Walk(1), m.Flee("yellow", 2)],
    "move 1; 2 for the yellow": [m.Walk(1), m.Flee("yellow", 2)],
    "nice! that's it for my turn, their go; yes, I'm sure": [m.EndTurn()],
    "end; no, I want to play on; move 19": [m.Walk(19)],
    "end; no, move to 19": [m.Walk(19)],
    "what is on 19?; great, go there": [m.Walk(19)],
    "can I stash a red?; do that": [STASH_RED],
    "could I swap my greens for a red?; yes do that, and finish my objective": [m.Trade("green", "red", mine())],
    "eat red offer 1; put the other red on my new objective": [m.Eat("red", offer(0)), m.Eat("red", mine(1))],
    "move 1; one green and one yellow to 2": [m.Walk(1), m.Flee("green", 2), m.Flee("yellow", 2)],
    "move 1; green 2 yellow 12": [m.Walk(1), m.Flee("green", 2), m.Flee("yellow", 12)],
    "move 1; send one to 12; two of them; a bug on 2; two greens": [m.Walk(1)],
    "eat both reds, one on my objective and the other in the stash": [m.Eat("red", mine()), STASH_RED],
    "eat all three and keep them in my stash": [STASH_RED, STASH_RED, STASH_BLUE],
    "turn my two greens into a red and finish my objective": [m.Trade("green", "red", mine())],
    "stash a red; stash the blue; stash a red; undo 2": [STASH_RED],
    "I'll keep the Wild for now and end my turn; yes": [m.EndTurn()],
    "eat the blue but keep it in my stash, pls": [STASH_BLUE],
    "stash a red twice": [STASH_RED, STASH_RED],
    "eat red offer 1, then add the other red": [m.Eat("red", offer(0)), m.Eat("red", mine(1))],
    "trade my greens for the red I need": [m.Trade("green", "red", mine())],
    "play my wild as the last red": [m.Wild("red", mine())],
    "peek; throw it away and look again": [m.Peek(), m.Discard(), m.Peek()],
    "slide over to space 19": [m.Walk(19)],
    "eat red; the best": [m.Eat("red", mine())],
    "eat red; first one, obviously": [STASH_RED],
    "k, over to you, bot; yep, I'm sure": [m.EndTurn()],
    "follow it to 19; correct": [m.Walk(19)],
    "follow it to 19; yes but wait; yes": [m.Walk(19)],
    "eat both reds; 2; 1": [m.Eat("red", mine()), STASH_RED],
    "eat both reds; stash a red": [STASH_RED],
    "eat both reds; back; eat blue; 1": [STASH_BLUE],
    "tuck the blue away": [STASH_BLUE],
    "oh no, move to 19": [m.Walk(19)],
    "eat red offer 1; eat red on 2": [m.Eat("red", offer(0)), m.Eat("red", mine(1))],
    "end; can I move to 19?; yes do that": [m.Walk(19)],
    "move to 1, scaring the yellow to 2": [m.Walk(1), m.Flee("yellow", 2)],
    "eat a red and put it on my first one": [m.Eat("red", mine())],
    "eat a red for the 3 point red red green card; eat red onto the same one": [
        m.Eat("red", offer(0)), m.Eat("red", mine(1)),
    ],
    "peek; ugh no, discard": [m.Peek(), m.Discard()],
    "take offer 1 with the green in my stash": [m.Place("green", offer(0, backward=True))],
    "move to 1 and send everything to 2": [m.Walk(1), m.FleeAll(2)],
    "eat both reds, one on my objective and the others in the stash": [m.Eat("red", mine()), STASH_RED],
    "peek; discard; one more look": [m.Peek(), m.Discard(), m.Peek()],
    "peek; sure, I'll take it": [m.Peek(), m.Keep()],
    "stash a red; move 19; wait no, take that back": [STASH_RED],
    "stash a red; color red blue; oops, undo that color change": [STASH_RED],
    "mvoe 19; yes": [m.Walk(19)],
    "move to 19 so that Ben can't; yes": [m.Walk(19)],
}  # fmt: skip


@pytest.mark.parametrize(("script", "moves"), ORDERS.items())
def test_an_order_makes_the_moves_that_it_means(script, moves):
    assert made(feast(), script) == moves


@pytest.mark.parametrize(
    "script",
    [
        "can I move to 19?; yes",
        "can I move to 19?; score; do that",
        "food; do that",
        "go there",
        "move to 19 so that Ben can't",
        "mvoe 19; no",
        "mvoe 19; score; yes",
        "maybe, move to 19",
        "Ben, move to 19",
        "move to 19, just kidding",
        "Move to 19. Is that safe?",
        "end; no, end my turn",
        "same again",
        "eat a red and start the red violet violet objective",
        "put red on blue for my objective",
        "blue on offer",
        "blue on offer 2",
        "eat red; oh, right",
        "eat red; hold on",
        "eat red; save",
        "eat the red, right",
        "wait, red",
        "wait I have a red",
        "wait for a red on 3",
        "I'll look at the deck next turn",
        "I'll go to 12 next turn",
        "I need to pee",
        "color of the top card",
        "check the deck",
        "next to 19",
        "yellow snake next to 2",
        "go back one",
        "I need to be green",
        "I want blue",
        "ooh, sneak",
        "I just put a red on offer 1",
        "check color deck",
        "blue starts offer 2",
        "stash everything except the blue; yes",
        "end; just one",
        "end; yes, wait",
        "pick up the red",
        "move 19, actually move 18",
        "move to 19, no, 12; yes",
        "stash blue instead of red; yes",
        "don't stash a red twice",
        "stash a red twice?",
        "follow it to 19",
        "what do I need?; mhm",
        "can I peek?; that's right",
        "end; where is Ben?; exactly",
        "end; mvoe 19; again; yes",
        "eat red; <3",
        "eat red; -2",
        "hmm, blue for offer 2",
        "eat red on 1",
        "eat red; no; 1",
        "so I move to 19...",
        "move to 19, then\u2026",
        "if I move to 19 I eat the blue",
        "oh no, down to one",
        "I'd love to be green",
        "I get green",
        "add",
        "let me add",
        "eat red; hold it",
        "eat red; wow, the first one",
        "eat red; let me finish my go",
        "end; first one",
        "end; let me finish my turn",
        "avoid going to 19; yes",
        "keep Ben from going to 19; yes",
        "leave the blue; yes",
        "follow it to 19; yes and no",
        "can I move to 19?; yeah",
    ],
)
def test_what_is_in_doubt_makes_no_move(script):
    assert made(feast(), script) == []


@pytest.mark.parametrize(
    "line", ["change from red to blue", "swap my red card for the blue one", "give me the blue card"]
)
def test_the_color_that_is_given_up_is_no_part_of_the_new_one(line):
    assert made(position(), line) == [m.ChangeColor(("blue",))]


@pytest.mark.parametrize(
    "script",
    ["wait for two reds", "wait red; and a red one for the last", "wait red; same again", "wait red; one last red"],
)
def test_lying_in_wait_takes_colors_in_any_words(script):
    match = chameleons(piece(13, "red"), piece(11, "red"))
    assert made(match, script) == [m.Wait("red")] * 2


def test_several_bugs_with_no_place_named_are_said_to_go_one_at_a_time():
    assert answer(feast(), "eat both reds").startswith("Bugs go one at a time. The first:\nEat a red bug:\n1. ")


def test_a_step_that_was_typed_before_the_offers_were_renumbered_is_not_made():
    told = answer(match := feast(), "eat blue offer 2, then eat red offer 2")
    assert "Offers 3 to 4 are now 2 to 3." in told
    assert told.endswith("Not done: eat red offer 2.")
    assert len(match.steps) == 1


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("read me the objectives on offer and the colors on offer", ["objectives on offer", "colors"]),
        ("what does Ben have in his objectives and stash?", ["objectives ben", "stash ben"]),
        ("score and my stash please", ["score", "stash"]),
        ("what do I need, and where is Ben?", ["need", "where ben"]),
        ("Goodness, I have fallen far back. Who is winning?", ["score"]),
    ],
)
def test_each_question_of_a_line_is_answered(line, parts):
    assert answer(position(), line) == "\n".join(answer(position(), part) for part in parts)


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("can I take that back?", "Not now. Undo takes back only"),
        ("move 19; oh dear, can I take that move back?", "You can. To do it, type undo."),
        ("should I hang on to my extra action card or does it expire?", "keep until you use them"),
        ("is 12 next to me?", "12 is next to 13."),
        ("is 3 next to me?", "3 is not next to 13."),
        ("any other red bugs besides the one on 3?", "not understood"),
        ("does pushing a snake need me to be next to it?", "push any snake"),
        ("use the wild to complete my objective", "no one bug completes an objective now"),
        ("am I red and green now?", "Ana is red on 13."),
        ("have any snakes moved?", "since your last turn: none."),
        ("tell me everything about Ben", "0 cards. Stash: empty.\nBen has no objectives."),
        (
            "which color cards are left in the deck?",
            "The color deck holds 3 cards, in no order: orange, yellow and violet.",
        ),
        ("read me the bugs on the inner ring", "Space 13: Ana (red), a red bug.\nSpace 14: the yellow snake."),
        ("what would happen if I stepped onto 1?", "Scares a blue bug."),
        ("can I move to 1?", "The blue bug could flee to 2, 12, 13 or 14."),
        ("which offers can be started with a blue?", "These can be begun with blue:"),
        ("what could I complete with my stash and my Wild?", "Yes, with your stash and any Wilds."),
        ("would turning blue scare anything here?", "Scares a red bug."),
        ("are there still two reds on 3?", "Space 3: 2 red bugs."),
        ("if I lie in wait, what are the odds that it lands on 3?", "1 time in 20, on the center 2 times"),
        ("what are the odds that a bug lands on or next to me?", "on or next to your space 8 times."),
        ("does Ben need blue for just one objective?", "Ben has no objectives."),
        ("are my two actions enough to reach 10?", "10 is 2 steps away"),
        ("can offer 2 start with blue?", "It can begin with green or yellow."),
        ("what objectives are left out there?", "Offer 4"),
        ("how many greens would I have?", "2 green bugs"),
        ("what happens if there's a tie?", "win together"),
        ("what's waiting on 3?", "this may help.\nSpace 3: 2 red bugs."),
        ("what is Ben hoarding?", "this may help.\nBen: blue, on 11"),
        ("can I get a blue bug this turn?", "A blue bug, needed, 2 actions"),
        ("did Ben move any snakes?", "Nobody else has moved yet."),
        ("which spaces are next to me and what's on them?", "On 1: a blue bug."),
        ("eat red stash offer 1", "Name one place"),
        ("what is in Ben's stash, and does it have any unfinished objectives?", "Ben has no objectives."),
        ("can I get to the yellow snake this turn?", "or turn yellow. With it moved, 14 is 1 step away."),
        ("what can I take from the offer?", "Offer 4"),
        ("does 3 still have a red on it?", "Space 3: 2 red bugs."),
        ("can I eat two reds this turn?", "2 red bugs, 3 actions"),
        ("would I scare anything by turning blue?", "Scares a red bug."),
        ("move 19; can I take that color change back?", "type undo"),
        ("can I still finish my objective?", "Yes, with your stash and any Wilds."),
    ],
)
def test_a_sentence_gets_its_own_answer(script, told):
    assert told in at_table(position(), script.split("; "), mine=(0,)).answers[-1]


def test_a_courtesy_alone_is_no_mistake():
    assert at_table(position(), ["thanks!", "oh dear"]).answers == ["", ""]


@pytest.mark.parametrize("line", ["space 2", "last 2", "near 2", "route 2", "what about 2", "bugs on 2", "inner ring"])
def test_a_question_during_a_scare_sends_no_bug(line):
    assert made(feast(), f"move 1; {line}") == [m.Walk(1)]


def test_finish_alone_chooses_nothing_from_a_list_of_places():
    assert answer(feast(), "eat red", "finish").startswith("Finish early?")


@pytest.mark.parametrize(
    ("script", "meant"),
    [
        ("19", "move 19"),
        ("ok, Ben's turn", "end"),
        ("use my last step for 19", "move 19"),
        ("nibble the blue", "eat blue"),
        ("and then the blue", "eat blue"),
        ("I'll leave the red for now and end my turn", "end my turn"),
    ],
)
def test_what_may_be_an_order_is_asked_about(script, meant):
    assert answer(match := feast(), script) == f"Nothing was done. Did you mean {meant}?"
    assert not match.steps


def test_a_question_without_an_answer_says_so_and_reads_the_rule_of_its_term():
    said, rule = answer(feast(), "if I get a second red can I swap them for a blue?").splitlines()
    assert "not understood" in said
    assert "Trade: hand in two bugs" in rule


def test_a_meal_that_a_snake_is_in_the_way_of_is_told_with_the_push():
    match = chameleons(piece(13, "red"), bugs={14: "red"}, snakes={"yellow": 14})
    assert answer(match, "food").endswith("After a push of the yellow snake, a red bug on 14 is 1 step away.")


@pytest.mark.parametrize(
    ("track", "odds"), [(11, "cannot get there"), (12, "once in 4"), (14, "3 times in 4"), (15, "for sure")]
)
def test_the_odds_that_the_next_roll_ends_the_game(track, odds):
    assert answer(chameleons(track=track), "is the game about to end?").endswith(f"{odds}.")


def test_a_rivals_walk_is_counted_with_the_stash_toward_an_objective():
    ben = piece(11, "blue", stash="red red", tableau=[claim("orange blue green")])
    assert "Yes, by a walk to 10" in answer(chameleons(piece(), ben, bugs={10: "blue"}), "can Ben finish next turn?")
    assert "No walk completes" in answer(chameleons(piece(), ben), "can Ben finish next turn?")


def test_a_goal_is_told_where_it_can_be_played():
    match = chameleons(piece(13, "red", hand=[gather("red green blue")]), bugs={2: "red green blue"})
    told = at_table(match, ["where can I play my gather?"], mine=(0,)).answers[0]
    assert told == "Gather red green blue can be played on 1, 3 or 14, for the bugs on 2."


def test_its_is_the_rivals():
    assert answer(position(), "what does Ben need, and what is in its stash?").endswith("Ben's stash: empty.")


@pytest.mark.parametrize(
    "line",
    [
        "let me finish my turn",
        "I want to finish my turn",
        "over to the left",
        "oh no, I'm finished",
        "hey, that's enough",
        "pass the dice please",
        "nothing to eat",
        "nothing left to lose",
        "oh, that's it",
        "next turn",
        "I just finished",
        "enough",
    ],
)
def test_a_remark_does_not_end_a_turn_that_has_no_actions_left(line):
    assert made(chameleons(actions=0), line) == []


@pytest.mark.parametrize(
    "line",
    [
        "I have two greens",
        "red bugs here",
        "green on 2",
        "wait, I have red",
        "oh no, a yellow",
        "red here",
        "I like blue bugs",
        "go green",
        "oh no, two greens",
        "ugh, yellow again",
        "look at the red",
        "I want to be green",
    ],
)
def test_a_remark_while_lying_in_wait_calls_no_bug(line):
    assert made(chameleons(piece(13, "red"), piece(11, "red")), f"wait red; {line}") == [m.Wait("red")]


@pytest.mark.parametrize("line", ["wild red on 1", "add them up", "place all"])
def test_an_offer_that_was_not_asked_for_is_listed_and_not_taken(line):
    ana = piece(13, "blue", stash="green", tableau=[claim("orange blue")], hand=[WILD])
    assert "ake offer" in answer(match := chameleons(ana), line)
    assert not match.steps


@pytest.mark.parametrize("line", ["ugh, snails", "oh no, a snail", "two snails", "snail at last", "just one"])
def test_a_remark_picks_no_card_in_a_race(line):
    assert answer(match := lizards(0, 0), line) == "That is no card or command. Type moves, or help."
    assert not match.steps


@pytest.mark.parametrize("line", ["what did I get", "look at the cards", "play", "my hand hurts", "ooh, cards"])
def test_a_shared_hand_is_read_out_only_when_it_is_plainly_asked_for(line):
    assert "Type hand first" in answer(position(), line)


def test_what_follows_a_yes_is_what_counts():
    assert made(position(), "peek; yeah, discard") == [m.Peek(), m.Discard()]


def test_each_color_of_a_wait_has_its_own_count():
    match = chameleons(piece(13, "red blue"), piece(11, "red blue"))
    assert made(match, "wait for a red, 2 blues") == [m.Wait("red"), m.Wait("blue"), m.Wait("blue")]


def test_the_half_of_a_line_that_is_understood_is_answered_and_the_other_named():
    told = answer(position(), "who is winning, and why is the sky blue?")
    assert told == f'"why is the sky blue" was not understood. As to the rest:\n{answer(position(), "score")}'


def test_where_a_scared_bug_can_go_is_told_again():
    told = answer(position(), "move 1", "where can it go?")
    assert told == "Ana to play, 2 actions left. Bugs are scared on 1.\nSend a blue bug to 2, 12, 13 or 14."


def test_a_choice_that_is_passed_over_is_said_to_be():
    assert answer(feast(), "eat red", "move 19") == "Not done: eat red.\nAna moved to 19.\nYou can eat blue."
    for script in (["eat red", "stash a red"], ["eat red", "back", "move 19"], ["eat red", "1", "move 19"]):
        assert "Not done" not in answer(feast(), *script)


@pytest.mark.parametrize("line", ["another yellow", "now a yellow", "yellow again", "yellow to mine", "yellow too"])
def test_half_an_order_is_not_answered_as_a_question(line):
    assert "Yellow bugs" not in answer(feast(), line)


def test_a_move_that_cannot_be_made_again_is_named():
    told = answer(feast(), "stash the blue", "do that again")
    assert told == "Your last move cannot be made again. It was: Ana ate a blue bug and stashed it."


def test_no_declines_a_guess():
    assert answer(feast(), "mvoe 19", "no") == ""


def test_a_rival_of_a_question_that_is_not_understood_is_still_the_one_asked_about():
    told = at_table(feast(), ["what is Ben hoarding in his stash and hand?"], mine=(0,)).answers[0]
    assert "Ben holds 0 cards" in told
    assert "Wild" not in told


def test_a_meal_of_two_colors_says_which_is_needed():
    match = chameleons(piece(13, "red blue", tableau=[claim("orange red")]), bugs={12: "red blue"})
    assert answer(match, "food").startswith("A red bug and a blue bug, red needed, 1 action")


def test_a_turn_does_not_end_while_a_bug_waits_for_its_place():
    match = chameleons(piece(13, "blue", stash="red", tableau=[claim("orange red")]), actions=0)
    assert answer(match, "place red", "end").startswith('Nothing was done, since "place red" still needs a choice.')
    assert made(match, "place red; end; back; end") == [m.EndTurn()]


@pytest.mark.parametrize("line", ["oops. 2", "oops 2", "oops, two"])
def test_a_number_after_oops_answers_the_prompt_and_undoes_nothing(line):
    assert made(feast(), f"stash a red; move 1; {line}") == [STASH_RED, m.Walk(1), m.FleeAll(2)]


def test_a_number_that_is_set_off_from_undo_is_no_count():
    assert made(feast(), "stash a red; move 1; undo, 2") == [STASH_RED, m.Walk(1)]


def test_a_chameleon_on_a_snake_that_it_does_not_match_is_said_to_have_sneaked():
    assert answer(feast(), "sneak 14", "where am I") == "Ana is red-blue on 14, by a Sneak."
