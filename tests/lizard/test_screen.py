"""Playing Lizards on the full screen."""

import re

import pytest
from msgspec.structs import replace
from textual.widgets import Static

from engine.lizard.game import LIZARD
from lizard_tui.tui.celebration import Celebration
from lizard_tui.tui.prompts import PickCurtain, PickDialog
from tabletop_tui.tui.screens.seat_page import CornerDialog
from tests.engine.positions import lizards, new_match, play_round, pour
from tests.tui.sitting import SIZES, sit

TILES = pour("happy", butterfly=2, snail=3, ladybug=3)
HELD = (2, 0.5, *[1 / 30] * 28)


async def poured(s, picks, dice=TILES, **settings):
    s.app.settings.now = replace(s.app.settings.now, ways=settings)
    play_round(s.match, picks, dice)
    s.app.launcher.table.ask(s.app.launcher.table.table.publish, 0)
    await s.until(lambda: not s.page.seat.behind and not s.app.screen.is_modal)


def status(s):
    return s.text.splitlines()[-2].strip()


def picks(s):
    return [step.move.creature for step in s.match.steps]


async def test_hop_by_hop_each_press_does_one_thing():
    async with sit(lizards(2, 2)) as s:
        await poured(s, "snail butterfly", hands_on=True)
        said = []
        while s.page.playback.busy:
            said.append(status(s))
            await s.press("enter")
        assert said == [
            "Ana, shake the cup!",
            "Ana, turn over your card!",
            "3 snails. Hop, Ana!",
            "3 snails. Hop, Ana! 1!",
            "3 snails. Hop, Ana! 1! 2!",
            "Ana leaps 3 for 3 snails, and is on 5.",
            "Ben, turn over your card!",
            "2 butterflies. Hop, Ben!",
            "2 butterflies. Hop, Ben! 1!",
            "Ben leaps 2 for 2 butterflies, and is on 4.",
        ]
        assert isinstance(s.app.screen, PickCurtain), "no press stands between the last hop and the curtain"


async def test_nothing_on_the_screen_tells_how_a_round_will_end():
    seen = []
    for card in ("snail", "butterfly"):  # Only the snail wins.
        async with sit(lizards(15, 15)) as s:
            await poured(s, f"{card} dragonfly", hands_on=True)
            cup = s.cells
            await s.press("enter")
            seen.append((cup, s.cells, bool(s.match.result)))
    assert seen[0][:2] == seen[1][:2]
    assert [won for *_, won in seen] == [True, False]


async def test_a_letter_or_a_click_hops_too_and_escape_skips_the_round():
    async with sit(lizards(2, 2)) as s:
        await poured(s, "snail butterfly", hands_on=True)
        await s.press("x", "1", "u")
        await s.click(40, 5)
        assert status(s) == "3 snails. Hop, Ana! 1!"
        await s.press("escape")
        assert isinstance(s.app.screen, PickCurtain)
        assert len(picks(s)) == 2


async def test_quick_presses_all_hop_even_while_the_lizard_is_in_the_air():
    async with sit(lizards(2, 2), animation=True) as s:
        s.app.pace = 1000
        await poured(s, "snail butterfly", hands_on=True)
        while status(s) != "3 snails. Hop, Ana!":
            s.page.playback.resume()
            s.app.redraw()
            await s.settle()
        await s.press("enter", "enter", "enter", gaps=(1, 0.18, 0.18))
        assert status(s) == "3 snails. Hop, Ana! 1! 2!"
        assert not s.page.playback.waiting, "the third hop is under way"


@pytest.mark.parametrize("key", ["enter", "space", "x"])
async def test_a_held_key_goes_one_step_and_never_on_into_a_pick(key):
    async with sit(lizards(2, 2)) as s:
        await poured(s, "snail butterfly", hands_on=True, open_picks=True)
        holds = 0
        while s.page.playback.busy:
            await s.press(*[key] * len(HELD), gaps=HELD)
            holds += 1
        assert holds == 10
        assert not s.app.screen.is_modal


async def test_a_doubled_enter_neither_leaves_the_round_nor_picks():
    async with sit(lizards(2, 2)) as s:
        await poured(s, "snail butterfly", hands_on=True, open_picks=True)
        while s.page.playback.busy:
            await s.press("enter", "enter", gaps=(2, 0.1))
        assert not s.app.screen.is_modal
        await s.press("enter", "enter", gaps=(2, 0.1))
        assert isinstance(s.app.screen, PickDialog)
        assert len(picks(s)) == 2


async def test_a_screen_that_plays_hop_by_hop_holds_up_no_other():
    async with sit(lizards(2, 2), (0,)) as s:
        ben = s.app.launcher.table.join((1,))
        await poured(s, "snail butterfly", hands_on=True)
        while ben.behind:
            ben.take()
        ben.submit(ben.now.moves[0])
        await s.settle()
        assert s.match.state.picks == [None, "butterfly"]
        assert "Enter shake" in s.text


async def test_four_players_need_four_digits_a_round():
    async with sit(new_match(LIZARD, 4)) as s:
        await s.press(*"12344321")
        assert picks(s)[:4] == picks(s)[:3:-1] == ["butterfly", "snail", "ladybug", "dragonfly"]
        assert s.match.state.round == 3


@pytest.mark.parametrize("open_picks", [False, True])
@pytest.mark.parametrize("first", [["2"], ["enter", "2"], ["enter", "enter"]])
async def test_a_digit_soon_after_a_pick_is_not_the_next_players(first, open_picks):
    async with sit(new_match(LIZARD, 4)) as s:
        s.app.settings.apply("open_picks", open_picks)
        await s.press(*first)
        await s.press("3", gaps=[0.69])
        assert len(picks(s)) == 1
        assert "too quick to be Ben's" in s.text
        await s.press("4", gaps=[0.02])
        assert picks(s)[1:] == ["dragonfly"]


async def test_a_doubled_digit_does_not_skip_the_race():
    async with sit(new_match(LIZARD), animation=True) as s:
        s.app.pace = 1000
        await s.press("1", "2", "2", gaps=(1, 1, 0.1))
        assert s.page.playback.busy


async def test_picks_are_secret_unless_chosen_otherwise():
    async with sit("lizard", "Ana,Ben") as s:
        assert isinstance(s.app.screen, PickCurtain)


async def test_a_click_on_the_curtains_pictured_key_lifts_it_and_a_double_click_picks_nothing():
    async with sit("lizard", "Ana,Ben") as s:
        await s.mouse(*[("down", 50, 16), ("up", 50, 16)] * 2, gaps=(1, 0.03, 0.1, 0.03))
        assert isinstance(s.app.screen, PickDialog)
        assert not picks(s)


async def test_a_held_enter_stops_at_the_curtain():
    async with sit(lizards(2, 2)) as s:
        await poured(s, "snail butterfly", hands_on=True)
        while s.page.playback.busy:
            await s.press(*["enter"] * len(HELD), gaps=HELD)
        assert isinstance(s.app.screen, PickCurtain)


async def test_the_games_menu_turns_hop_by_hop_on():
    async with sit(lizards(2, 2)) as s:
        await s.press("q")
        await s.choose("Hop by hop")
        await s.press("1", "2")
        assert status(s) == "Ana, shake the cup!"


async def test_the_winning_leap_is_seen_and_then_celebrated_with_the_tally():
    async with sit(lizards(16, 16), animation=True) as s:
        s.app.pace = 0.001
        await poured(s, "snail butterfly")
        await s.until(lambda: isinstance(s.app.screen, Celebration))
        await s.choose("Rematch")
        s.app.pace, s.match.state.positions = 0, [17, 17]
        await poured(s, "snail snail")
        assert "Ana wins!" in s.text
        await s.press("enter")
        assert status(s) == "Series: 2 for Ana, 0 for Ben."


async def test_the_tutorial_answers_another_card_kindly():
    async with sit("lizard", seat=lambda launcher: launcher.tutorial()) as s:
        await s.press("enter")
        assert status(s) == "Not that one! Pick the snail."
        await s.press("2", "escape", "3")
        assert status(s) == "Not that one! Pick the butterfly."
        assert isinstance(s.app.screen, PickDialog)


@pytest.mark.parametrize(
    ("size", "look"), [*((size, {}) for size in (*SIZES, (44, 30))), (SIZES[0], {"ascii_only": True})], ids=str
)
async def test_snapshot_of_a_pick_and_a_bonus_card(size, look, snapshot):
    async with sit(lizards(3, 7, 7, 11), size=size, **look) as s:
        await s.lift()
        assert s.text == snapshot
        await poured(s, "butterfly snail ladybug dragonfly", [*TILES, "snail"], hands_on=True)
        while status(s) != "3 snails. Hop, Ana! 1!":
            await s.press("enter")
        assert s.text == snapshot
        if size == SIZES[0]:
            assert s.colors == snapshot


async def test_every_screen_survives_a_window_of_any_size():
    async def resized():
        for size in ((1, 1), (44, 12), (31, 22), (80, 24)):
            await s.pilot.resize_terminal(*size)
            await s.settle()

    async with sit(lizards(17, 17, 17, 17)) as s:
        await resized()
        await s.lift()
        await resized()
        await poured(s, "snail snail snail snail", hands_on=True)
        for key in ("enter", "escape", "enter"):
            await resized()
            await s.press(key)
        await resized()
        assert isinstance(s.app.screen, Celebration)


async def test_no_lizard_wears_a_digit_that_could_be_taken_for_a_count():
    async with sit("lizard", "Player 1,Player 2,bot,bot") as s:
        header, *track = s.text.splitlines()[:13]
        assert not any(glyph.isdigit() for row in track for glyph in row)
        assert all(f"▐{initial} " in header for initial in "AB")


class Talk(CornerDialog):
    """As tall as a club's."""

    def rows(self, columns):
        return 8

    def body(self):
        yield Static("Say")


@pytest.mark.parametrize("size", [(44, 30), (80, 24), (120, 36)], ids=str)
async def test_talk_covers_neither_the_race_nor_the_tiles(size):
    async with sit("lizard", "Ana,bot,bot,bot", size=size, ascii_only=True) as s:
        await s.press("1")
        s.app.open_dialog(Talk())
        await s.press("x")
        game = s.text[: s.text.index("Say")]
        assert all(sight in game for sight in ("====", "#=")), "the start and the finish"
        assert len(re.findall(r"hops?\b|stays", game)) == 4, "everyone's leap, down to the tray's last row"
