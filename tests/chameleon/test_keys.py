"""How Chameleon's screen answers keys."""

from itertools import product

import pytest

from chameleon_tui import KEYS
from chameleon_tui.tui.animation import again
from chameleon_tui.tui.widgets.crowd import Crowd, Look, Occupant, arrange
from chameleon_tui.tui.widgets.hexes import Cursor, Hexes
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS, MOVE_BUG, SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from tabletop_tui.storage.keys import Keymap
from tests.engine.playouts import dealt, decisions
from tests.engine.positions import ana, chameleons, claim, gather, hide, offer, piece, play
from tests.tui.sitting import SIZES, arrows_to, sit


def test_arrows_lead_from_every_space_to_every_other_in_few_keys():
    assert max(len(arrows_to(Cursor(start), end)) for start in SPACES for end in SPACES) <= 6


@pytest.mark.parametrize(
    ("typed", "space"), [("7", 7), ("1", 1), ("12", 12), ("10", 10), ("127", 7), ("111", 1), ("0", 19)]
)
def test_a_second_digit_extends_the_first(typed, space):
    cursor = Cursor(19)
    for digit in typed:
        cursor.type(digit)
    assert cursor.space == space


@pytest.mark.parametrize("to", range(13, 19))
async def test_a_step_takes_three_keys_at_most(to):
    async with sit(chameleons()) as s:
        await s.press(*arrows_to(s.page.cursor, to), "m")
        assert (ana(s.match).space, s.pressed <= 3) == (to, True)


async def test_eating_a_bug_for_an_objective_takes_two_keys():
    async with sit(chameleons(piece(tableau=[claim("blue red green")]), bugs={19: "red"})) as s:
        await s.press("enter", "enter")
        assert ana(s.match).tableau[0].filled == 2


async def test_an_illegal_step_says_why():
    async with sit(chameleons(snakes={"green": 13})) as s:
        await s.press("up", "m")
        assert "The green snake on 13 blocks you: your chameleon has no green." in s.text
        assert not s.match.steps


async def test_the_scare_modal_names_the_bug_shows_the_chain_and_can_send_them_all():
    async with sit(chameleons(piece(), piece(12, "blue"), bugs={13: "green green yellow"})) as s:
        await s.press("up", "m")
        assert "Ana scared a yellow" in s.text
        await s.press("1", "2", "enter")
        assert "cannot rest on 12" in s.text
        await s.press("escape", "1", "1", "enter")
        await s.choose("Send")
        assert sorted(s.match.state.bugs[11]) == ["green", "green", "yellow"]


async def test_keys_typed_during_the_step_reach_the_scare_that_it_brings():
    async with sit(chameleons(bugs={13: "green"})) as s:
        s.app.pace = 1000
        await s.press("up", "m", "1", "2", "enter")
        assert s.match.state.bugs[12] == ("green",)


async def test_a_hint_can_be_followed_from_a_scare_and_closing_it_leaves_the_scare_open():
    async with sit(chameleons(bugs={13: "green"})) as s:
        for answer in ("escape", "enter"):
            await s.press(*(["up", "m", "h"] if answer == "escape" else ["h"]))
            await s.until(lambda: "Do it" in s.text)
            await s.press(answer)
            assert ("Scare!" in s.text) == (answer == "escape") == (s.match.state.decision == "scare")


async def test_a_chain_is_shown_before_it_is_chosen():
    async with sit(chameleons(piece(), piece(14, "blue"), bugs={13: "green"})) as s:
        await s.press("up", "m", "3")
        assert "13 » 14 » 3" in s.text


async def test_ending_a_turn_asks_first_only_with_actions_left():
    async with sit(chameleons()) as s:
        await s.press("e")
        assert "You have 3 actions left" in s.text
        await s.choose("No")
        assert not s.match.steps
    async with sit(chameleons(actions=0)) as s:
        await s.press("e")
        assert "Ben's turn" in s.text


@pytest.mark.parametrize(
    "keys", ["e e e", "enter end up enter enter", "enter end up space space", "enter 8 e", "enter 9 end enter enter"]
)
async def test_a_question_is_not_answered_yes_by_the_key_that_opened_it(keys):
    async with sit(chameleons()) as s:
        await s.press(*keys.split()[:-1])
        assert "1 Yes, " in s.text
        await s.press(keys.split()[-1])
        assert not s.match.steps


@pytest.mark.parametrize(("bugs", "ends"), [({}, True), ({19: "red"}, False)])
async def test_e_and_enter_end_the_turn_unless_a_meal_is_left(bugs, ends):
    async with sit(chameleons(bugs=bugs)) as s:
        await s.press("e", "enter")
        assert bool(s.match.steps) == ends


@pytest.mark.parametrize("key", ["1", "enter"])
async def test_the_key_that_proposes_to_finish_does_not_also_agree_for_the_next_player(key):
    async with sit(chameleons()) as s:
        await s.press("enter", "9", "end", "enter", "up", key, key)
        assert s.match.steps[0].move == m.ProposeFinish()
        assert m.Vote(True) not in [step.move for step in s.match.steps]


async def test_no_to_ending_the_turn_leads_back_to_the_list_that_asked():
    async with sit(chameleons()) as s:
        await s.press("enter")
        await s.choose("End")
        assert "1 Yes, " in s.text
        assert "Space 19 ─" not in s.text
        await s.press("escape")
        assert "Space 19 ─" in s.text
        assert s.menu.entry.label.startswith("End")
        assert not s.match.steps


async def test_under_a_question_one_can_look_ask_for_a_hint_and_undo_but_not_move():
    async with sit(chameleons()) as s:
        await s.press("up", "m", "e", "down", "m")
        assert "Answer first" in s.text
        await s.press("t")
        assert "Tableaus" in s.text
        await s.press("escape")
        assert "anyway?" in s.text
        await s.press("u")
        assert (ana(s.match).space, s.app.screen) == (19, s.page)
        await s.press("e", "h")
        await s.until(lambda: "Do it" in s.text)
        assert "anyway?" not in s.text


@pytest.mark.parametrize(
    ("stash", "hand", "asks"), [("green green", [], True), ("", [WILD], True), ("green", [], False)]
)
async def test_ending_a_last_chance_asks_first_if_an_objective_could_be_finished(stash, hand, asks):
    me = piece(stash=stash, hand=hand, tableau=[claim("red blue")])
    async with sit(chameleons(me, ending="track", last_chances=2, actions=0), (0,)) as s:
        await s.press("e")
        assert (not s.match.steps) == asks


async def test_undo_and_redo_and_a_refusal_that_says_why():
    async with sit(chameleons()) as s:
        await s.press("up", "m", "u")
        assert ana(s.match).space == 19
        await s.press("r")
        assert ana(s.match).space == 13
        await s.press("w", "enter", "u")
        assert "Nothing to undo: a die was rolled" in s.text


async def test_the_hand_over_tells_what_the_others_did():
    async with sit("chameleon", "Ana,Ben") as s:
        await s.play(next(move for move in s.match.moves(0) if isinstance(move, m.MoveSnake)))
        await s.play(m.EndTurn())
        assert "Ben's turn" in s.text
        assert "Ana stayed on 19 and moved" in s.text


async def test_a_hint_gives_a_reason_marks_the_board_and_can_be_followed():
    async with sit(chameleons(piece(tableau=[claim("blue red", points=5)]), bugs={13: "red"}, actions=1)) as s:
        await s.press("5", "h")
        assert "↑" in s.text
        assert "5-point" in s.text
        await s.press("enter")
        assert ana(s.match).space == 13


async def test_a_hint_draws_the_whole_line_that_it_tells_of():
    me = piece(tableau=[claim("blue red red", points=5)])
    async with sit(chameleons(me, bugs={13: "red", 12: "red"}, actions=2)) as s:
        await s.press("h")
        assert [sign for sign in ("1↑", "2↑", "☆") if sign not in s.text] == []


async def test_a_hint_from_behind_the_curtain_may_play_a_card():
    me = piece(hand=[WILD, WILD], tableau=[claim("blue red red", points=7)])
    async with sit(chameleons(me, ending="track", last_chances=2, actions=0)) as s:
        await s.press("c", "enter", "h")
        await s.until(lambda: "Do it" in s.text)
        await s.press("enter")
        assert s.match.steps[0].move.from_hand


async def test_a_shortcut_that_an_open_list_does_not_take_says_so():
    async with sit(chameleons()) as s:
        await s.press("w", "m")
        assert "Choose from the list first" in s.text


async def test_a_color_letter_in_the_hand_plays_no_card():
    async with sit(chameleons(piece(hand=[MOVE_BUG]), bugs={3: "red"}), (0,)) as s:
        await s.press("c", "g", "r")
        assert not s.match.steps
        assert {move.start for entry in s.menu.top.entries for move in entry.moves()} == {3}


@pytest.mark.parametrize("keys", ["w g", "e enter"])
async def test_nothing_tells_of_a_roll_before_the_dice_have_landed(keys):
    async with sit(chameleons(), size=(120, 36)) as s:
        s.app.pace = 1000
        await s.press(*keys.split())
        roll = CHAMELEON.describe([each for each in s.match.log if isinstance(each, e.BugRolled)][-1], s.page.now.names)
        assert ("Rolling" in s.text, roll in s.text, "Lying in wait" in s.text) == (True, False, False)
        await s.press("escape")
        assert ("Rolling" in s.text, roll in s.text) == (False, True)


async def test_keys_that_are_typed_during_a_roll_reach_the_list():
    async with sit(chameleons(piece(19, "green"), piece(11, "green"))) as s:
        s.app.pace = 1000
        await s.press("w", "g", "g", "g")
        assert [step.move for step in s.match.steps] == [m.Wait("green")] * 3


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_most_crowded_space_is_drawn_and_spelled_out(size):
    crowd = [piece(19, card) for card in ("red", "red blue", "red green", "red yellow")]
    async with sit(chameleons(*crowd, bugs={19: "red " * 12}, snakes={"red": 19}), size=size) as s:
        await s.press("1", "9")
        said = " ".join(s.text.split())
        assert all(words in said for words in ("Space 19: Ana", "Dev", "the red snake, 12 red bugs."))
        assert "r12" in s.text


@pytest.mark.parametrize("hexes", [Hexes(4, 6), Hexes(4, 7), Hexes(6, 11), Hexes(8, 15)], ids=str)
def test_any_crowd_fits_on_a_hex(hexes):
    swarms = [COLORS[:colors] * each for colors in (0, 1, 3, 6) for each in (1, 2, 15)]
    for players, snake, bugs in product(range(5), (None, "green"), swarms):
        occupants = tuple(Occupant(("red", "blue"), "x" * (hexes.edge - 4), "X", not seat) for seat in range(players))
        placed = arrange(Look(hexes, True), Crowd(occupants, snake, bugs), (3, 5 * (players < 4)))
        letters = "".join(span.text for _, _, figure in placed for row in figure.drawing for span in row)
        assert (letters.count("RB"), set(letters) & set("roygbv")) == (players, {bug[0] for bug in bugs})
        assert ("G" in letters) == bool(snake)


async def test_a_tableau_of_ten_can_be_read():
    tableau = [claim(f"{first} blue green", points=points) for points, first in enumerate(["red", "yellow"] * 5, 11)]
    async with sit(chameleons(piece(tableau=tableau))) as s:
        await s.press("t")
        assert all(f"{points}pt" in s.text for points in range(11, 21))


async def test_m_walks_to_a_far_space_by_the_way_shown_and_one_undo_takes_it_back():
    async with sit(chameleons()) as s:
        await s.press("1", "2")
        assert (s.text.count("↑"), "2 steps." in s.text) == (2, True)
        await s.press("m")
        assert (ana(s.match).space, s.match.state.actions) == (12, 1)
        await s.press("u")
        assert (ana(s.match).space, s.match.state.actions) == (19, 3)


async def test_after_a_scare_on_the_way_the_cursor_is_still_on_the_goal():
    async with sit(chameleons(bugs={13: "green"})) as s:
        await s.press("1", "2")
        assert "The walk stops on 13. Scares a green bug." in s.text
        await s.press("m")
        assert s.menu.top.cursor.space != 12, "the bug would be in the way again"
        await s.press("1", "enter", "m")
        assert ana(s.match).space == 12


async def test_after_a_meal_on_the_way_m_walks_on():
    async with sit(chameleons(bugs={13: "red"})) as s:
        await s.press("1", "2", "m", "d")
        assert (ana(s.match).space, "m: walk on to 12." in s.text) == (13, True)
        await s.press("m")
        assert ana(s.match).space == 12


async def test_a_walk_that_was_not_stopped_has_nowhere_to_go_on_to():
    async with sit(chameleons()) as s:
        await s.press("enter")
        await s.choose("Move")
        await s.press("1", "3", "enter", "m")
        assert (ana(s.match).space, "You are on 13 already." in s.text) == (13, True)


async def test_color_letters_send_each_of_several_scared_bugs_and_are_not_called_useless():
    async with sit(chameleons(bugs={13: "green yellow"})) as s:
        await s.press("up", "m", "1", "g")
        assert "does nothing" not in s.text
        await s.press("1", "2", "y")
        assert (s.match.state.bugs[1], s.match.state.bugs[12]) == (("green",), ("yellow",))


async def test_a_color_letter_does_not_send_a_lone_scared_bug():
    async with sit(chameleons(bugs={13: "green"})) as s:
        await s.press("up", "m", "g")
        assert s.match.state.decision == "scare"


async def test_the_advice_on_a_long_objective_leaves_the_keys_in_view():
    async with sit(chameleons(piece(stash="blue", tableau=[claim("red blue orange green violet", 1, 7)]))) as s:
        assert ("d: place a blue bug, onto objective 1." in s.text, "q menu" in s.text) == (True, True)


async def test_a_last_chance_says_what_can_be_done_in_it():
    me = piece(stash="green", hand=[WILD], tableau=[claim("red blue")])
    async with sit(chameleons(me, ending="track", last_chances=2, actions=0), (0,)) as s:
        assert "Last chance: Enter to place, trade or play a Wild, or e to end." in s.text


async def test_a_blocked_step_mentions_a_sneak_unless_the_screen_is_shared():
    for mine, mentions in (((0,), True), ((0, 1), False)):
        async with sit(chameleons(piece(hand=[SNEAK]), snakes={"green": 13}), mine) as s:
            await s.press("up", "m")
            assert ("Sneak card" in " ".join(s.text.split())) == mentions


async def test_a_color_letter_sends_one_of_several_scared_bugs_and_m_sends_the_rest():
    async with sit(chameleons(bugs={13: "green violet violet"})) as s:
        await s.press("up", "m", "1", "g", "1", "2", "m")
        assert (s.match.state.bugs[1], s.match.state.bugs[12]) == (("green",), ("violet", "violet"))


@pytest.mark.parametrize(
    ("card", "mine", "keys", "last"),
    [
        (WILD, (0,), "w g enter enter", m.Wait("green")),
        (WILD, (0,), "w g g g", m.Wait("green")),
        (MOVE_BUG, (0,), "c 1 b 1 4", m.MoveBug("blue", 3, 15)),
        (MOVE_BUG, (0, 1), "c enter b 1 4", m.MoveBug("blue", 3, 15)),
        (WILD, (0, 1), "c enter 1 y 4", m.Wild("yellow", offer(3))),
    ],
)
async def test_a_whole_act_takes_five_keys_at_most(card, mine, keys, last):
    async with sit(
        chameleons(piece(19, "green", hand=[card]), piece(11, "green"), bugs={14: "blue", 3: "blue red"}), mine
    ) as s:
        await s.press(*keys.split())
        made = [step.move for step in s.match.steps]
        assert made == [last] * (3 if isinstance(last, m.Wait) else 1)


async def test_tab_finds_a_meal_and_d_eats_it():
    async with sit(chameleons(piece(tableau=[claim("blue red")]), bugs={2: "red"})) as s:
        await s.press("tab", "m")
        assert "d: eat a red bug, complete objective 1 (3 points)." in s.text
        await s.press("d")
        assert ana(s.match).score == 3


async def test_a_plays_the_others_turns_again_and_changes_nothing():
    match = chameleons(piece(), piece(11, "blue"), bugs={12: "blue"})
    play(match, m.EndTurn(), m.Walk(12), m.Eat("blue", m.STASH), m.ChangeColor(("green",)), m.EndTurn())
    async with sit(match, (0,)) as s:
        still, s.app.pace = s.text, 1000
        await s.press("a")
        assert "Ben's turn." in s.text.splitlines()[-2]
        assert [sum(">b<" in line[:47] for line in text.splitlines()) for text in (s.text, still)] == [1, 0]
        await s.press("e")
        assert s.text == still


def test_the_board_of_any_turn_can_be_played_again():
    match, boards = dealt(CHAMELEON, 2), {}
    for _ in decisions(match, 2, 200):
        boards[len(match.log)] = match.view(None)
    for start, view in boards.items():
        if isinstance(match.log[start], e.Walked | e.Fed) and start % 5 == 0:
            frame = next(again(match.view(None), [e.TurnBegan(0), *match.log[start:]]))
            assert {space: sorted(bugs) for space, bugs in frame.view.bugs.items()} == {
                space: sorted(bugs) for space, bugs in view.bugs.items()
            }
            pieces = [[(me.space, me.colors) for me in each.chameleons] for each in (frame.view, view)]
            assert (pieces[0], frame.view.snakes, frame.view.track) == (pieces[1], view.snakes, view.track)


async def test_the_proposer_withdraws_while_a_voter_is_away():
    async with sit(chameleons(), (0,)) as s:
        await s.play(m.ProposeFinish())
        assert "Enter withdraws your proposal" in s.text
        await s.press("enter", "enter")
        assert (s.match.deciders, s.match.state.decision) == ((0,), "turn")


async def test_on_a_shared_screen_nothing_shown_or_chosen_depends_on_the_hand():
    async def screens(hand):
        me = piece(4, hand=hand, stash="green", tableau=[claim("blue green violet")])
        async with sit(chameleons(me, bugs={4: "red", 3: "red green blue"}, track=15, actions=1)) as s:
            seen = []
            for keys in ("enter", "f", "p", "w", "v", "s", "e", "5 m", "tab", "h", "d", "3 m", "enter", "enter", "e"):
                await s.press(*keys.split())
                await s.until(lambda: s.app.input.idle)
                seen.append((s.text, s.colors))
                await s.press("escape")
            return seen

    hands = ([WILD, WILD], [hide("red"), SNEAK], [gather("red green blue"), MOVE_BUG])
    first, *others = [await screens(hand) for hand in hands]
    assert others == [first, first]


def test_a_remapping_onto_a_new_key_still_loads():
    keymap = Keymap(KEYS, {"left": "a", "right": "d", "hint": "tab"})
    assert [keymap.action(key) for key in ("a", "d", "tab")] == ["left", "right", "hint"]


async def test_arrows_go_back_to_the_board_when_a_list_has_closed():
    async with sit(chameleons()) as s:
        await s.press("v", "enter", "up", "m")
        assert ana(s.match).space == 13
