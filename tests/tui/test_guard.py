"""A held key or a doubled Enter or click does nothing for good that one would not, anywhere in whole games."""

import random
import threading
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import accumulate, pairwise

import pytest
from textual import events

from engine import record
from engine.chameleon import moves as m
from engine.game import Refusal
from lizard_tui.tui.celebration import Celebration
from tabletop_tui.tui.bindings import key_event
from tabletop_tui.tui.input import Guard
from tabletop_tui.tui.screens.curtain import Curtain
from tabletop_tui.tui.screens.results import Results
from tests.engine.playouts import dealt, play_on
from tests.engine.positions import chameleons, each_game

from .sitting import sit


def for_good(s):
    """All that has happened and that cannot be taken back."""
    match = record.load(s.table.match.game, record.dump(s.table.match))
    while match.undoer is not None and not match.steps[-1].move.from_hand:
        match.undo(match.undoer)
    return match.setup.series, match.steps, s.quits


def barriers(s):
    return [type(screen) for screen in s.app.screen_stack if isinstance(screen, Curtain | Results | Celebration)]


async def outcome(data, game, way, slip):
    """What is done for good, and what stands in the way, after the first of the slip's events and after them all."""
    async with sit(record.load(game, data)) as s:
        s.quits, s.table = [], s.app.launcher.table
        s.app.exit = lambda *_: s.quits.append(1)
        await s.press(*way)
        await slip(s)
        del s.app.exit
        return deepcopy(for_good(s)), barriers(s), s.table.match.state


def hold(dice, presses=9):
    """The gaps between the presses of a held key, on any keyboard, over a link that may stall once."""
    first, repeat = (dice.choice([low, high, dice.uniform(low, high)]) for low, high in ((0.15, 1.1), (1 / 50, 1 / 5)))
    times = [0, *(first + number * repeat for number in range(presses - 1))]
    at, stall = dice.randrange(3, presses), dice.choice([0, 1, dice.random()])
    if dice.random() < 0.5:  # What was held back arrives all at once, or all the rest comes late.
        times[at:] = [max(time, times[at] + stall) for time in times[at:]]
    else:
        times[at:] = [time + stall for time in times[at:]]
    return [later - earlier for earlier, later in pairwise(times)]


def slips(dice, key):
    """Pairs of one press or click, and a slip that begins with it."""

    def press(*gaps):
        return lambda s: s.press(*[key] * (len(gaps) + 1), gaps=(2, *gaps))

    def click(times, x, y):
        return lambda s: s.mouse(
            *[("down", x, y), ("up", x, y)] * times, gaps=(1, 0.02, dice.uniform(0.03, 0.27), 0.02)
        )

    if isinstance(key, tuple):
        return click(1, *key), [click(2, *key)]
    doubled = [press(dice.uniform(0.02, 0.29))] if key in ("enter", "space") else []
    return press(), [press(*hold(dice)), *doubled]


WAYS = [[], [], ["enter"], ["enter"], ["e"], ["w"], ["v"], ["c"], ["c", "enter"], ["q"], ["enter", "up"], ["s"]]


@each_game
@pytest.mark.parametrize("seed", range(8))
async def test_holding_any_key_or_clicking_twice_anywhere_does_no_more_for_good_than_once(game, seed):
    dice = random.Random(seed)
    length = len(play_on(dealt(game, seed), seed).steps)
    async with sit(dealt(game, seed)) as s:
        keys = sorted({*s.app.keymap.keys.values()} - {"", "h", "u", "r"})
    # Between them the seeds try every key, and each tries the two that choose.
    for key in [*keys[seed::8], "enter", "space", "e", "spot", "spot", "spot"]:
        data = record.dump(play_on(dealt(game, seed), seed, limit=dice.choice([length, *range(length)[::3]])))
        way = dice.choice(WAYS)
        if key == "spot":
            key = dice.randrange(80), dice.randrange(8, 24)
        once, doubles = slips(dice, key)
        done, standing, state = await outcome(data, game, way, once)
        if key in ("enter", "space") and getattr(state, "decision", "") == "wait":
            # Quick Enters call the second and third bug, so only a usual keyboard's hold can be told from them.
            doubles = [lambda s, key=key: s.press(*[key] * 9, gaps=(2, 0.5, *[1 / 30] * 7))]
        for slip in doubles:
            done_too, standing_too, _ = await outcome(data, game, way, slip)
            assert done_too == done, (key, way)
            assert standing_too[: len(standing)] == standing, (key, way)


def acts(key, gaps):
    """Which presses the guard lets do something for good, if each of them would."""
    guard, done = Guard(), []
    presses = [key_event(key) for _ in gaps]
    for press, time in zip(presses, accumulate(gaps), strict=True):
        press.time = time
    for number, (press, following) in enumerate(pairwise([*presses, None])):
        guard.see_key(key, press.time, may_double=key == "enter")
        guard.protect(partial(done.append, number))
        if act := guard.confirm(following):
            with suppress(Refusal):
                act()
    return done


@pytest.mark.parametrize("key", ["1", "enter"])
def test_a_hold_acts_once_on_any_keyboard_and_a_press_after_a_rest_acts_again(key):
    dice = random.Random(key)
    for _ in range(300):
        gaps = hold(dice, dice.randint(4, 12))
        assert acts(key, [0, *gaps, 1.3]) == [0, len(gaps) + 1], gaps


@pytest.mark.parametrize("key", ["1", "enter"])
@pytest.mark.parametrize("gap", [0.31, 0.6, 1, 2])
def test_steady_presses_all_act(key, gap):
    assert acts(key, [gap] * 6) == list(range(6))


@pytest.mark.parametrize("before", [[], [0.1], [0.5], [0.5, 0.03, 0.03], [1.1, 1.1]])
def test_a_run_of_quick_presses_is_a_hold_whatever_came_before(before):
    assert max(acts("1", [0, *before, 2, *[0.03] * 9])) == len(before) + 1


@pytest.mark.parametrize(
    ("right", "down", "gap", "acts_again"),
    [
        (0, 0, 0.1, False),
        (2, 0, 0.1, False),
        (-2, 1, 0.25, False),
        (3, 0, 0.1, True),
        (0, 2, 0.1, True),
        (0, 0, 0.4, True),
    ],
)
def test_a_second_click_acts_unless_it_is_both_quick_and_near(right, down, gap, acts_again):
    guard, done = Guard(), []
    for x, y, time in [(40, 12, 100), (40 + right, 12 + down, 100 + gap)]:
        for kind in (events.MouseDown, events.MouseUp):
            event = kind(None, x, y, 0, 0, 1, False, False, False)
            event.time = time
            guard.see_mouse(event)
            guard.protect(partial(done.append, kind))
    assert done == [events.MouseDown, events.MouseUp] * (2 if acts_again else 1)


@pytest.mark.parametrize(("pause", "repeat", "meant"), [(0.5, 0.13, False), (0.5, 0.18, True), (1, 0.03, True)])
def test_where_quick_presses_are_meant_only_a_usual_keyboards_rhythm_is_a_hold(pause, repeat, meant):
    guard, done = Guard(), []
    for time in accumulate([0, pause, repeat]):
        guard.see_key("enter", time, may_double=True)
    guard.protect(partial(done.append, "act"), quick=True)
    assert bool(done) == meant


def test_quick_presses_after_a_long_pause_all_act_and_so_does_one_more_after_a_rest():
    guard, done = Guard(), []
    for number, time in enumerate(accumulate([0, 1, 0.1, 0.1, 1])):
        guard.see_key("1", time, may_double=False)
        guard.protect(partial(done.append, number), quick=number < 4)
        if act := guard.confirm(None):
            act()
    assert done == [0, 1, 2, 3, 4]


def test_a_key_has_come_again_only_if_no_other_came_between():
    guard, again = Guard(), []
    for time, key in enumerate(["ctrl+c", "ctrl+c", "up", "ctrl+c"]):
        guard.see_key(key, time, may_double=False)
        again.append(guard.press.again)
    assert again == [False, True, False, False]


@pytest.mark.parametrize("players", ["Ana,bot", "Ana,Ben"])
@pytest.mark.parametrize("gaps", [(1, *[1 / 30] * 45), (0.18, *[0.18] * 12), (0.5, 0.03, 0.03, 1, *[0] * 30)], ids=len)
async def test_a_held_digit_picks_one_card(players, gaps):
    async with sit("lizard", players) as s:
        await s.until(lambda: not s.page.now.bots_to_move)
        await s.press(*"1" * (len(gaps) + 1), gaps=(2, *gaps))
        assert len([step for step in s.match.steps if not s.match.setup.players[step.seat].bot]) == 1


async def test_a_lone_press_soon_after_a_hold_is_asked_for_again():
    async with sit("lizard", "Ana,Ben") as s:
        await s.press(*"11111", gaps=(2, 0.5, 0.03, 0.03, 1))
        assert len(s.match.steps) == 1
        assert "Press it again" in s.text
        await s.press("1", gaps=[0.6])
        assert len(s.match.steps) == 2


@pytest.mark.parametrize("gap", [0.05, 0.12, 0.2, 0.4])
async def test_quick_enters_call_the_second_and_third_bug(gap):
    async with sit(chameleons(), seed=1) as s:
        await s.press("w", "r", "enter", "enter", gaps=[gap] * 4)
        assert [step.move for step in s.match.steps] == [m.Wait("red")] * 3


async def test_a_held_arrow_repeats():
    async with sit(chameleons()) as s:
        await s.press("1", "2", *["down"] * 4, gaps=(1, 1, 1, 0.5, 0.03, 0.03))
        assert "Space 6" in s.text


async def test_keys_typed_ahead_through_menus_and_dialogs_are_neither_lost_nor_misled():
    async with sit(chameleons()) as s:
        await s.press("enter", "escape", "?", "escape", *"14mqu18me", "enter", gaps=[0] * 14)
        assert [step.move for step in s.match.steps] == [m.Walk(18), m.EndTurn()]


async def test_arrows_go_on_while_a_hint_is_slow_and_enter_keeps_its_place():
    async with sit(chameleons(bugs={13: "red"})) as s:
        thought, hint = threading.Event(), s.page.seat.hint
        s.page.seat.hint = lambda with_hand: thought.wait() and hint(with_hand)
        s.post("h")
        s.post("up")
        await s.wait_for(lambda: "Space 13" in s.text)
        s.post("enter")
        thought.set()
        await s.until(lambda: s.match.steps)


async def test_a_menu_that_closes_before_it_was_drawn_takes_no_more_keys():
    async with sit(chameleons()) as s:
        with s.app.batch_update():
            for key in ("v", "left", "7"):
                s.post(key)
            await s.wait_for(lambda: s.app.input.idle and not s.app.unsettled)
        await s.until(lambda: "Space 7" in s.text)


async def test_quick_enters_for_a_wait_may_follow_a_pause():
    async with sit(chameleons(), seed=1) as s:
        await s.press("w", "enter", "enter", "enter", gaps=[1, 1, 0.3, 0.13])
        assert [type(step.move) for step in s.match.steps] == [m.Wait] * 3


async def test_the_enters_that_end_a_turn_do_not_play_the_next():
    async with sit(chameleons()) as s:
        await s.press("e", *["enter"] * 6, gaps=[1, 1, *[0.1] * 5])
        assert [step.move for step in s.match.steps] == [m.EndTurn()]


async def test_a_held_enter_on_the_start_screen_deals_no_game():
    async with sit("lizard") as s:
        await s.press(*["enter"] * 6, gaps=[1, 0.5, *[0.03] * 4])
        assert not s.app.launcher.table
