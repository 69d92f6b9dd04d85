import random

import pytest

from engine.lizard.game import LIZARD
from tests.engine.playouts import Chooser, dealt, play_on
from tests.engine.positions import each_game

from .sitting import SIZES, sit


async def test_a_familys_first_game_of_lizards_is_hop_by_hop_and_needs_only_enter_on_a_phone(monkeypatch):
    monkeypatch.setattr("lizard_tui.tui.celebration._DEAF_SECONDS", 0.001)
    async with sit("lizard", seed=4, size=(44, 30)) as s:
        await s.press("enter", "enter")
        while "Race again" not in s.text:
            await s.press("enter")
        [winner] = s.match.result.winners
        assert f"Player {winner + 1} wins!" in s.text
        await s.until(lambda: "Enter" in s.text)
        await s.press("enter")
        assert "Round 1" in s.text
        assert s.match.state.positions == [0, 0]


@pytest.mark.parametrize("game", ["lizard"])
async def test_the_tutorial_can_be_finished(game):
    async with sit(game, seat=lambda launcher: launcher.tutorial()) as s:
        while move := s.page.now.coach.move:
            assert s.page.now.coach.title in s.text
            await s.play(move)
            while game == "lizard" and not s.app.screen.is_modal:
                await s.press("enter")
        assert s.match.result.winners == (0,)
        await s.choose("Start screen")
        assert "New game" in s.text


KEYS = [*["enter"] * 6, *["up", "down", "left", "right"] * 2, "escape", "backspace", "home", "end", "pagedown", "tab"]
KEYS += [*"0123456789cefhlmprstuvw?q[é字"]


@each_game
@pytest.mark.parametrize("seed", range(6))
async def test_random_keys_clicks_and_resizes_never_crash_it(game, seed, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    dice = random.Random(seed)
    match = play_on(dealt(game, seed), seed, limit=None if seed == 5 else 3 + seed * (2 if game is LIZARD else 40))
    start = game.key if seed == 1 else match
    async with sit(start, size=SIZES[seed % 3], animation=seed % 2, ascii_only=seed == 4) as s:
        quits = []
        s.app.exit = lambda *_: quits.append(1)
        seen = set()
        for _ in range(350):
            luck = dice.random()
            if luck < 0.01:
                await s.pilot.resize_terminal(*dice.choice([*SIZES, (81, 25), (133, 30), (100, 50), (250, 70)]))
                await s.until(lambda: s.app.screen.size == s.app.size)
                await s.pilot.pause()
            elif luck < 0.1:
                at = dice.randrange(s.app.size.width), dice.randrange(s.app.size.height)
                await s.mouse(("down", *at), ("up", *at))
            else:
                await s.press(dice.choice(KEYS))
            seen.add(s.text)
        del s.app.exit
        assert len(seen) > 15


@each_game
@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_every_animation_plays_and_ends_on_the_real_position(game, size):
    match = dealt(game, 2)
    async with sit(match, size=size) as s:
        choose, frames = Chooser(2), 0
        for _ in range(120):
            if not match.deciders:
                break
            before = s.page.now
            s.app.launcher.table.ask(s.app.launcher.table.table.play, *choose(match))
            await s.until(lambda: not s.page.seat.behind)
            still = s.text
            for _ in s.page.frames(before, s.page.now):
                s.page.redraw()
                frames += 1
            s.page.redraw()
            await s.settle()
            assert s.text == still
        assert frames > 100
