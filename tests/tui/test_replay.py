"""A replay's timeline, and its running by itself."""

import pytest

from engine import record
from tabletop_tui.tui.screens.settings import change_setting
from tests.engine.playouts import play_on
from tests.engine.positions import each_game, new_match

from .sitting import sit


@pytest.fixture
def replaying(tmp_path, game):
    (path := tmp_path / "game.json").write_bytes(record.dump(play_on(new_match(game))))
    return sit(game.key, seat=lambda launcher: launcher.replay(path))


@each_game
async def test_a_click_on_the_timeline_goes_there(replaying):
    async with replaying as s:
        replay = s.page.seat
        await s.click(78, 22)
        assert replay.at == replay.length
        await s.click(52, 22)
        assert 0.4 < replay.at / replay.length < 0.6
        assert s.text.splitlines()[22].index("●") in (51, 52, 53)


@each_game
async def test_it_runs_by_itself_until_a_key_that_does_nothing_else(replaying, monkeypatch):
    monkeypatch.setattr("tabletop_tui.tui.screens.replay._BETWEEN_MOVES", 0.05)
    async with replaying as s:
        await s.press("enter")
        await s.choose("Run the replay")
        await s.until(lambda: s.page.seat.at >= 3)
        assert "Any key pause" in s.text
        await s.press("home")
        assert s.page.seat.at >= 3 and "r run" in s.text


@each_game
async def test_its_key_line_follows_a_remapping(replaying):
    async with replaying as s:
        assert "Left/Right move" in s.text
        change_setting(s.app, "keys", {"left": "j", "right": "k"})
        await s.until(lambda: "j/k move  Up/Down turn" in s.text)
