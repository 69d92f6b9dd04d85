"""Lizards in the hands of a small child, and on a phone."""

import random
import re
import string

import pytest

from engine.lizard.game import LIZARD
from lizard_tui.tui import celebration, gate
from lizard_tui.tui.celebration import Celebration
from tests.engine.positions import lizards, new_match
from tests.tui.sitting import sit

from .test_screen import poured, status

ARROWS = ["up", "down", "left", "right"]
SIGNS = {"Left": "◄", "Up": "▲", "Down": "▼", "Right": "►", "Enter": "Enter"}


def hop_by_hop(s):
    s.app.settings.apply("hands_on", True)


def sequence(s):
    """As a grown-up reads it."""
    return re.search(r"((Up|Down|Left|Right) +)+Enter", s.text)[0].split()


async def tap(s, text, after=""):
    """On the last place that shows it."""
    y, line = [(y, line) for y, line in enumerate(s.text.splitlines()) if text in line and after in line][-1]
    await s.mouse(("down", line.index(text), y), ("up", line.index(text), y), gaps=(2, 0.05))


@pytest.mark.parametrize(
    ("seed", "keys"),
    [
        (
            1,
            [*string.ascii_lowercase, *string.digits, *"?/.,", *ARROWS, "escape", "backspace", *["enter", "space"] * 6],
        ),
        (2, [*ARROWS, "enter", "enter", "q"]),
    ],
    ids=["any key", "the keys of the gate"],
)
async def test_mashing_plays_on_and_never_reaches_the_menu(seed, keys, monkeypatch):
    monkeypatch.setattr(celebration, "_DEAF_SECONDS", 0.001)
    dice = random.Random(seed)
    monkeypatch.setattr(gate, "random", random.Random(-seed - 1))
    async with sit(lizards(17, 17)) as s:
        hop_by_hop(s)
        page, first = s.page, s.match
        for _ in range(200):
            if dice.random() < 0.2:
                x, y = dice.randrange(80), dice.choice([23, dice.randrange(24)])
                await s.mouse(("down", x, y), ("up", x, y), gaps=(dice.uniform(0.1, 1.5), 0.05))
            else:
                await s.press(dice.choice(keys), gaps=[dice.uniform(0.03, 1.5)])
            assert s.app.is_running
            assert "Back to the game" not in s.text
        assert s.page is page
        assert s.app.settings.now.value("hands_on")
        assert first.result, "the race was run"


@pytest.mark.parametrize("opening", ["q", "up", "ctrl+c"])
async def test_a_grown_up_reads_the_way_to_the_menu_from_the_screen(opening):
    async with sit(lizards(2, 2)) as s:
        await poured(s, "snail butterfly", hands_on=True)
        await s.press(opening)
        await s.press(*(key.lower() for key in sequence(s)))
        await s.choose("Help")
        assert "Keys" in s.text
        await s.press("escape")
        assert status(s) == "Ana, shake the cup!"


async def test_the_way_to_the_menu_can_be_tapped_on_a_phone(monkeypatch):
    monkeypatch.setattr(gate, "_READING_SECONDS", 0)  # A tap's key is stamped by the real clock.
    async with sit(lizards(2, 2), size=(44, 30)) as s:
        await poured(s, "snail butterfly", hands_on=True)
        await tap(s, "menu")
        for key in sequence(s):
            await tap(s, SIGNS[key], after="▲")
        assert "Back to the game" in s.text


@pytest.mark.parametrize(("key", "quits"), [("q", False), ("ctrl+c", True)])
async def test_twice_ctrl_c_quits_a_childs_game_and_twice_q_does_not(key, quits):
    async with sit(lizards(2, 2)) as s:
        hop_by_hop(s)
        exits = []
        s.app.exit = lambda *_: exits.append(1)
        await s.press(key, key)
        del s.app.exit
        assert bool(exits) == quits


async def test_a_childs_podium_ignores_the_first_keys_and_then_offers_another_race(monkeypatch):
    monkeypatch.setattr(celebration, "_DEAF_SECONDS", 1000)
    async with sit(lizards(17, 17)) as s:
        await poured(s, "snail butterfly", hands_on=True)
        while not isinstance(s.app.screen, Celebration):
            await s.press("enter")
        await s.press("enter", "escape", "1", "q", "space")
        await tap(s, "Race again")
        assert isinstance(s.app.screen, Celebration)
        assert "Quit" not in s.text
        s.app.screen._listen()
        await s.press("enter")
        assert not s.match.result


async def test_the_race_waits_behind_the_menu():
    async with sit(lizards(2, 2), animation=True) as s:
        s.app.pace = 0.001
        s.post("q")
        await s.until(lambda: "Back to the game" in s.text)
        await s.press("escape", "1")
        await s.press("2", "q")
        moment, ticks = s.page.table.playing, []
        s.app.set_timer(0.1, lambda: ticks.append(1))  # Ten frames would have gone by.
        await s.until(lambda: ticks)
        assert moment
        assert s.page.table.playing == moment
        await s.press("escape")
        await s.until(lambda: not s.page.table.playing)


@pytest.mark.parametrize("size", [(44, 30), (80, 24)])
async def test_a_player_elsewhere_is_named_and_marked_once_they_have_picked(size):
    async with sit(new_match(LIZARD, 4), (0,), size=size) as s:
        ben = s.app.launcher.table.join((1,))
        assert "✓" not in s.text
        ben.submit(ben.now.moves[0])
        await s.until(lambda: "✓" in s.text)
        assert re.search(r"Ana\W+Ben▌✓ ▐Cleo\W+Dev", s.text)


@pytest.mark.parametrize("by_hand", [False, True], ids=["watched", "hop by hop"])
async def test_a_whole_game_on_a_phone_by_taps(by_hand):
    dice = random.Random(1)
    async with sit("lizard", "Ana,Ben,bot,bot", size=(44, 30)) as s:
        s.app.settings.apply("hands_on", by_hand)
        while "Game over ─" not in s.text:
            assert "…" not in s.text
            if "Ladybug" in s.text:
                await tap(s, dice.choice(["Butterfly", "Snail", "Ladybug", "Dragonfly"]))
            elif "may look" in s.text:
                await tap(s, "show me", after=":")
            else:
                await s.mouse(("down", 20, 8), ("up", 20, 8), gaps=(2, 0.05))
        assert f"{s.page.now.verdict}!" in s.text


async def test_what_is_said_of_the_lead_lizard_is_true_for_as_long_as_it_is_shown():
    """Only a sentence in the past tense stays in view after the leaps, and it names who was last or first."""
    told = set()
    for seed in range(3):
        async with sit(new_match(LIZARD, 2 + seed, seed=seed)) as s:
            while True:
                before, names = s.match.state.positions[:], s.match.setup.names
                await s.press(*"1234"[: len(names)], gaps=[2] * 4)
                if s.match.result:
                    break
                said = status(s)
                assert not re.search(r"\b(is|are|in line)\b", said)
                if found := re.search(r": (.*) (was|were) (last|first)", said):
                    place = min(before) if found[3] == "last" else max(before)
                    assert set(re.split(", | and ", found[1])) == {
                        n for n, at in zip(names, before, strict=True) if at == place
                    }
                else:
                    assert said.startswith("All began the round level")
                    assert len(set(before)) == 1
                told.add(said.split()[0])
    assert told == {"All", "Happy", "Sad"}
