"""Moves and questions as people say them, and as they get them wrong."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.chameleon import moves as m
from engine.chameleon.cards import COLORS, EXTRA_ACTION, MOVE_BUG, SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.record import dump
from tabletop_tui.session.replay import Replay
from tests.engine.playouts import dealt, play_on
from tests.engine.positions import chameleons, claim, each_game, fault, hide, lizards, mine, offer, piece

from .talk import PLUGINS, answer, at_seat, at_table, entries


def position():
    ana = piece(
        13,
        "red",
        stash="green green yellow",
        tableau=[claim("orange blue yellow")],
        hand=[WILD, MOVE_BUG, EXTRA_ACTION, SNEAK, hide("blue")],
    )
    return chameleons(ana, bugs={13: "red", 1: "blue", 12: "green violet", 3: "red red"}, snakes={"yellow": 14})


def last_move(match, *script):
    talk = at_table(match, script)
    assert match.steps, talk.text
    return match.steps[-1].move


SAID = {
    m.Walk(1): ["move 1", "MOVE 1", "m1", "go to space 1", "walk to 1 o'clock", "Please move me to 1.", "I move to 1"],
    m.Walk(18): ["move eighteen", "move from 13 to 18", "I'd like to go to 18, thanks", "ok move to 18 from 13"],
    m.Walk(19): ["move to the center", "go back to the middle"],
    m.Walk(10, (11,)): ["move 10"],
    m.MoveSnake("red", 3): ["snake red 3", "sna r 3", "move the red snake to 3", "red snake to 3", "snake from 4 to 3"],
    m.ChangeColor(("red", "blue")): [
        "color red blue",
        "col blue-red",
        "c red blue",
        "turn red and blue",
        "colour rb",
        "switch to red and blue",
        "take red",
    ],
    m.ChangeColor(("blue",)): ["color blue", "change my color to blue"],
    m.Peek(): ["peek", "color deck", "look at the deck", "take a look at the deck"],
    m.Wait("violet"): ["wait v", "lie in wait for a purple bug"],
    m.Eat("red", m.STASH): [
        "eat red stash",
        "eat the red bug into my stash",
        "stash red",
        "stash another red",
        "put it in my stash",
        "eat the red one into my stash",
    ],
    m.Eat("red", offer(0, backward=True)): [
        "eat red offer 1 right",
        "eat red offer 1",
        "eat offer",
        "eat the offer one",
        "take offer 1",
    ],
    m.Place("yellow", offer(3)): ["put yellow from the stash on offer 4"],
    m.Trade("green", "blue", mine()): ["trade green blue objective 1", "trade 2 greens for 1 blue on my objective"],
    m.Trade("green", "red", offer(0, backward=True)): ["trade for red", "trade red"],
    m.Wild("blue", mine()): ["wild blue objective 1", "play my wild for a blue bug on objective 1"],
    m.MoveBug("red", 3, 2): ["bug red 3 2", "b red 3 2", "move the red bug from 3 to 2", "play move bug 3 2"],
    m.Sneak(14): ["sneak", "use sneak to 14"],
    m.ExtraAction(): ["extra", "play extra action"],
}


@pytest.mark.parametrize(("line", "move"), [(line, move) for move, lines in SAID.items() for line in lines])
def test_a_move_is_understood_however_it_is_said(line, move):
    assert last_move(position(), line) == move


@pytest.mark.parametrize(
    ("script", "move"),
    [
        ("move 1; 2", m.Flee("blue", 2)),
        ("move 1; to 2", m.Flee("blue", 2)),
        ("move 1; move the bug to 2", m.Flee("blue", 2)),
        ("move 1; moves; 3", m.Flee("blue", 13)),
        ("move 12; f green 1", m.Flee("green", 1)),
        ("move 12; 1", m.FleeAll(1)),
        ("move 12; green 1", m.Flee("green", 1)),
        ("move 12; g 1", m.Flee("green", 1)),
        ("move 12; v to 1", m.Flee("violet", 1)),
        ("move 12; green to 1 and the violets to 13", m.Flee("violet", 13)),
        ("move 12; send the green one to 1; the rest to 13", m.Flee("violet", 13)),
        ("eat the red bug and take the first objective", m.Eat("red", offer(0, backward=True))),
        ("take offer 4 with the yellow from my stash", m.Place("yellow", offer(3))),
        ("use the red bug to start offer 1", m.Eat("red", offer(0, backward=True))),
        ("peek; no thanks, throw it away", m.Discard()),
        ("peek; no; try the deck again", m.Peek()),
        ("use my move bug card to bring the red from 3 to 2", m.MoveBug("red", 3, 2)),
        ("wild blue to finish my objective", m.Wild("blue", mine())),
        ("eat both reds; stash", m.Eat("red", m.STASH)),
        ("swap to blue", m.ChangeColor(("blue",))),
        ("take one step to 18", m.Walk(18)),
        ("eat red for offer 1 from the red end", m.Eat("red", offer(0, backward=True))),
        ("end; not yet; move 19", m.Walk(19)),
        ("wait green; yellow", m.Wait("yellow")),
        ("wait green; one more green", m.Wait("green")),
        ("wait green; done", m.StopWaiting()),
        ("eat red; stash", m.Eat("red", m.STASH)),
        ("eat red; need; offer 1", m.Eat("red", offer(0, backward=True))),
        ("trade for blue; objective 1", m.Trade("green", "blue", mine())),
        ("peek; yes", m.Keep()),
        ("peek; no", m.Discard()),
        ("end; yes", m.EndTurn()),
        ("done; done", m.EndTurn()),
        ("finish my turn; near; hmm; y", m.EndTurn()),
        ("I'm done; Yes, end turn", m.EndTurn()),
        ("finish; yes; No, play on", m.Vote(False)),
        ("move 19; oops; move 18", m.Walk(18)),
        ("end the game; yes", m.ProposeFinish()),
        ("finish; 1; no", m.Vote(False)),
        ("snake; 1; back; 2; back; back; moves; 1; 1", m.Walk(1)),
    ],
)
def test_a_prompt_takes_the_bare_answer(script, move):
    assert last_move(position(), *script.split("; ")) == move


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("move 14", "The yellow snake on 14 blocks you"),
        ("move 7", "The green snake on 7 blocks you"),
        ("move from 19 to 18", "You are on 13, not 19"),
        ("move 1 space", "That line stops short"),
        ("eat two red bugs", "one at a time"),
        ("place", "1. Place"),
        ("stop", "not lying in wait"),
        ("move one step to 10", "Nothing was done"),
        ("walk toward 10", "10 is 2 steps away"),
        ("move 25", "There is no space 25"),
        ("move 1 2", "Type it like this: move 7"),
        ("mvoe 1", "Did you mean move 1?"),
        ("move eigteen", "Did you mean move eighteen?"),
        ("eat rde", "Did you mean eat red?"),
        ("chnage color to blue", "Did you mean change color to blue?"),
        ("edn", "Did you mean end?"),
        ("next", "Type help, or moves"),
        ("xyzzy", "Type help, or moves"),
        ("move 1, then sing", "Only whole moves"),
        ("go to 1 and quit", "Only whole moves"),
        ("move to the blue bug", "The nearest blue bug is on 1."),
        ("move me onto the red snake at 3", "does not go with move"),
        ("eat the red bug on 1", "only on your own space"),
        ("finish my objective", "needs blue, then yellow"),
        ("finish the job", "Finish means: propose to finish early."),
        ("e", "could be eat, end or extra"),
        ("eat blue", "You can eat only red now."),
        ("eat pink", '"pink" does not go with eat'),
        ("eat red objective 1", "needs blue next"),
        ("eat red offer 9", "no such objective"),
        ("snake green 4 3", "There is no green snake on 4"),
        ("color yellow", "No yellow card is on offer"),
        ("hide", "share a space with the blue snake"),
        ("gather", "You hold no Gather card"),
        ("flee 3", "No bug is scared"),
        ("keep", "not looked at the color deck"),
        ("3", "A number picks from a list:\n1. "),
        ("moves; 13", "Choose a number from 1 to"),
        ("end; no; yes", "Nobody has proposed"),
        ("back", "type undo"),
        ("undo", "Nothing to undo"),
        ("rematch", "after the end"),
        ("replay", "when the game is over"),
        ("hand ben", "Only Ana's hand"),
    ],
)
def test_a_mistake_gets_its_reason_and_changes_nothing(script, reason):
    match = position()
    assert reason in answer(match, *script.split("; "))
    assert not match.steps


def test_undo_says_what_it_undid_and_redo_tells_the_move_again():
    talk = at_table(position(), ["move 19", "undo", "redo", "peek", "undo"])
    assert talk.answers[1].startswith("Undone: Ana moved to 19.")
    assert talk.answers[2] == "Ana moved to 19."
    assert talk.answers[4] == "Nothing to undo: a die was rolled or a card was drawn."


def test_a_walk_is_told_as_one_and_one_undo_takes_it_back():
    match = position()
    assert at_table(match, ["move 10", "undo"]).answers[0] == "Ana moved to 10, by way of 11."
    assert not match.steps


@pytest.mark.parametrize(
    ("line", "made", "left"),
    [
        ("move 19, then snake red 3", [m.Walk(19), m.MoveSnake("red", 3)], ""),
        ("turn red and blue, move to 1 and eat it", [m.ChangeColor(("red", "blue")), m.Walk(1)], "3. Take offer 3"),
        ("eat red and stash it", [m.Eat("red", m.STASH)], ""),
        ("eat red, then move 19", [], "Not done: move 19."),
        ("move 1, then move 2", [m.Walk(1)], "Not done: move 2."),
        ("move 14, then move 19", [], "Not done: move 19."),
        ("end, then end", [], "Not done: end."),
    ],
)
def test_a_line_of_several_moves_is_made_step_by_step_and_stops_at_a_choice(line, made, left):
    match = position()
    told = answer(match, line)
    assert [step.move for step in match.steps] == made
    assert left in told and ("Not done" in told) == ("Not done" in left)


def test_a_line_of_several_moves_never_reaches_into_the_next_turn():
    match = chameleons(actions=0)
    assert answer(match, "end, then move 12").endswith("Not done: move 12.")
    race = lizards(0, 0)
    at_table(race, ["snail, then ladybug"])
    assert (len(match.steps), race.steps) == (1, [])


def test_a_list_says_once_what_its_entries_share_and_which_is_best():
    assert answer(position(), "trade for blue").splitlines() == [
        "Trade 2 green bugs for a blue bug:",
        "1. Onto objective 1 (3 points), then needing yellow",
        "2. Take offer 3, blue blue green (3 points)",
        "Best is 1.",
    ]


def test_an_unavailable_entry_keeps_its_number_and_says_why_when_it_is_tried():
    listing, tried = at_table(match := position(), ["eat red", "2"]).answers
    assert entries(listing)[:2] == ["Into the stash", "Onto your objective (not now)"]
    assert (tried, match.steps) == ("None of your objectives takes such a bug next.", [])


def test_a_prompt_repeats_only_what_has_changed():
    prompts = at_table(position(), ["map", "move 19", "color blue", "end", "yes", "moves", "1"]).prompts
    assert prompts[:4] == [
        "Ana, red on 13, 3 actions> ",
        "Ana, 3 actions> ",
        "Ana, on 19, 2 actions> ",
        "Ana, blue, 1 action> ",
    ]
    assert prompts[-1] == "Ben, blue on 11, 3 actions> "


def test_a_walk_that_is_stopped_says_so():
    match = chameleons(piece(13, "red"), bugs={19: "blue"})
    assert answer(match, "move 16").startswith("On the way to 16, you stop on 19.\nAna moved to 19.\nAna scared")


def test_a_blocked_step_mentions_a_sneak_only_in_an_open_hand():
    assert "Sneak" not in answer(position(), "move 14")
    assert "Sneak" in answer(position(), "hand", "move 14")


def test_with_no_actions_left_end_asks_about_food_and_about_a_lone_players_goal():
    hungry = chameleons(piece(13, "red"), bugs={13: "red"}, actions=0)
    assert answer(hungry, "end").startswith("You can still eat red. End the turn anyway?")
    hiding = chameleons(piece(4, "red", hand=[hide("red")]), actions=0)
    assert at_table(hiding, ["end"], mine=(0,)).answers[0].startswith("You can still play Hide red.")
    assert not hungry.steps + hiding.steps
    assert last_move(hiding, "end") == m.EndTurn()


def test_a_proposer_at_a_terminal_of_their_own_is_told_how_to_withdraw():
    talk = at_table(position(), ["finish", "yes", "withdraw"], mine=(0,))
    assert "type withdraw" in talk.answers[1]
    assert talk.answers[2].startswith("Ana withdrew")


def test_a_command_that_is_added_leaves_the_short_forms_alone():
    assert "On 13" in answer(position(), "ne")
    assert last_move(position(), "wait green", "st") == m.StopWaiting()


def test_a_hint_ends_with_a_line_that_can_be_typed():
    def script():
        yield (yield "hint").partition(" Type: ")[2]

    match = position()
    at_table(match, script())
    assert len(match.steps) == 1


@each_game
def test_no_page_of_help_is_over_a_dozen_lines_and_every_command_has_one(game):
    def script():
        for heading, names in re.findall(r"^(\w+): (.*)\.$", (yield "help"), flags=re.MULTILINE):
            page = (yield f"help {heading}").splitlines()
            assert len(page) <= 12
            for name, line in zip(names.split(", "), page, strict=True):
                assert (yield f"help {name}") == line

    voice = PLUGINS[game.key].voice()
    talk = at_table(dealt(game, 1), script())
    assert len(talk.typed) > len(voice.questions["questions"]) + 12


@pytest.mark.parametrize("line", ["2", "2.", "s", "SNAIL", "snails", "the snail", "I pick the snail", "2 snail"])
def test_a_pick_is_understood_however_it_is_said(line):
    assert last_move(lizards(0, 0), line) == Pick("snail")


@pytest.mark.parametrize("line", ["snial", "snail ladybug", "5", "pick", "pick 2 dragonfly", "1+1", "la"])
def test_a_mistaken_pick_is_not_made_and_not_repeated(line):
    match = lizards(0, 0)
    assert answer(match, line) in (
        "That is no card or command. Type moves, or help.",
        "Pick one of butterfly, snail, ladybug or dragonfly.",
    )
    assert not match.steps


def test_a_long_list_comes_a_dozen_at_a_time():
    talk = at_table(position(), ["rules", "12"])
    assert len(entries(talk.answers[0])) == 12
    assert entries(talk.answers[1])[-1] == "Credits"


def _vocabulary():
    voices = [plugin.voice() for plugin in PLUGINS.values()]
    groups = [group for voice in voices for group in (*voice.questions.values(), *voice.actions.values())]
    shared = "moves back hint undo redo rematch replay rules help last next start turn go"
    others = "offer objective stash left right all deck from for the play take ben snakes center"
    return [*(command.name for group in groups for command in group), *shared.split(), *others.split(), *COLORS]


# Nothing here begins `save`, which would write files.
WORD = st.sampled_from(_vocabulary()) | st.integers(0, 21).map(str) | st.text("abeorz09 ²٣é-?\x1b[\0", max_size=4)
LINES = st.lists(st.lists(WORD, max_size=4).map(" ".join), min_size=20, max_size=40)


@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([LIZARD, CHAMELEON, CHAMELEON]), st.integers(0, 5), st.integers(0, 300), st.booleans(), LINES)
def test_no_typed_line_crashes_a_game_or_a_replay_or_is_echoed_as_an_escape(game, seed, moves, replay, lines):
    match = play_on(dealt(game, seed), seed, moves)
    talk = at_seat(Replay(game, dump(match)), lines) if replay else at_table(match, lines)
    assert fault(match) is None
    assert all(line.isprintable() for said in talk.heard for line in said.split("\n"))


BY_COLOR = [
    (["wait", "red"], m.Wait("red")),
    (["wait", "the purple one, please"], m.Wait("violet")),
    (["color", "blue and red"], m.ChangeColor(("red", "blue"))),
    (["snake", "red", "1"], m.MoveSnake),
]


@pytest.mark.parametrize(("script", "move"), BY_COLOR)
def test_a_color_chooses_from_an_open_list_of_colors(script, move):
    made = last_move(position(), *script)
    assert made == move or (type(made), made.color) == (move, "red")


@pytest.mark.parametrize("script", [["red"], ["wait", "red?"], ["color", "red bug"], ["moves", "red"]])
def test_elsewhere_a_color_asks_where_its_bugs_are(script):
    assert answer(position(), *script).startswith("Red bugs:")


@pytest.mark.parametrize("line", ["yes?", "no?", "yes but wait", "agree", "no idea"])
def test_half_an_answer_leaves_the_question_open(line):
    talk = at_table(match := position(), ["end", line, "yes"])
    assert (talk.answers[1], match.steps[0].move) == ("Nothing was done. Answer with yes or no alone.", m.EndTurn())


@pytest.mark.parametrize("line", ["don't end my turn", "Do not move to 7"])
def test_forbidding_a_move_is_not_taken_for_a_question(line):
    assert answer(position(), line) == "Nothing was done. Type help for the commands."


def test_whoever_asks_about_a_move_hears_how_to_make_it():
    assert answer(position(), "the end") == "You can. To do it, type end."
    assert answer(position(), "can I move the red snake").startswith("You can. To do it, type snake red.\n")
    assert "choices: into the stash; or take offer 1" in answer(position(), "what happens if I eat red")


@pytest.mark.parametrize(
    "line", ["two", "number 2", "Option two, please", "the second one", "I'll take the second one"]
)
def test_an_entry_is_chosen_by_its_place_in_any_words(line):
    assert last_move(position(), "wait", line) == m.Wait("orange")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("what colors are there?", "colors"),
        ("what now?", "moves"),
        ("what is last chance", "rules last chance"),
        ("Now what", "moves"),
        ("what happens if I move to 1", "can I move 1"),
        ("what if I end my turn", "can I end"),
        ("how many turns are left", "track"),
        ("which snakes are near me", "near all"),
        ("is there anything I can eat", "food"),
        ("waht can I eat", "food"),
        ("what am I missing", "need"),
        ("how can I reach 10", "route 10"),
        ("can I get to 10", "route 10"),
        ("why do snakes block 14", "route 14"),
        ("is there a bug on 3", "space 3"),
        ("what is adjacent to 10", "near 10"),
        ("is it Ben's turn", "whose turn"),
        ("how many moves do I have left", "actions"),
        ("am I losing", "score"),
        ("where did Ben go", "recap"),
        ("what do I have in my stash", "stash"),
        ("what is in Ben's stash", "stash ben"),
        ("what are the objectives", "objectives"),
        ("find the red snake", "where is the red snake"),
        ("where is Ben by now", "where ben"),
        ("what is lie in wait", "help wait"),
        ("how do I play a card", "help hand"),
        ("can I redo", "help redo"),
        ("how do snakes work", "rules snake"),
        ("rules about scares", "rules scare"),
        ("play my card", "hand"),
        ("are there any bugs I can get to", "food"),
        ("can I eat the blue bug", "food blue"),
        ("what if I were green", "food as green"),
        ("what could I eat in Ben's place", "food ben"),
        ("if I go to 12 what can I reach", "reach from 12"),
        ("from 1 to 15", "route from 1 to 15"),
        ("tell me about 15", "space 15"),
        ("what's my next bug", "need"),
        ("is Ben about to score", "need ben"),
        ("any way to turn green?", "colors"),
        ("is there a card with blue", "colors"),
        ("where can the red snake go", "red snake"),
        ("what's a good move", "hint"),
        ("bugs next to the red snake", "near 4 all"),
        ("what are the snakes for", "rules snakes"),
        ("what colors does Ben have", "where ben"),
        ("explain lying in wait", "help wait"),
        ("what can Ben eat on his turn?", "food ben"),
        ("how much longer will the game last?", "track"),
        ("what's the quickest way to get a blue bug?", "food blue"),
        ("can I change to blue here?", "can I color blue"),
        ("count the red bugs", "how many red bugs are there"),
        ("where are the insects", "bugs"),
        ("what is on the hex I am standing on", "space 13"),
        ("read the third offer", "offer 3"),
        ("what can I eat with the blue card", "food as blue"),
        ("what can I eat with my last action", "food within 1 step"),
        ("how do I get past a snake", "rules snakes"),
        ("why do bugs flee", "rules scares"),
    ],
)
def test_a_newcomers_question_is_answered_as_its_command_is(line, command):
    assert answer(position(), line) == answer(position(), command)
