"""How the screens answer keys."""

import errno

import pytest
from textual import events

from chameleon_tui.tui.widgets import hexes
from engine import record
from engine.chameleon import moves as m
from engine.lizard.game import LIZARD
from tabletop_tui.storage import save_file
from tabletop_tui.storage.folders import settings_file
from tabletop_tui.tui.look.text import tags
from tests.engine.playouts import play_on
from tests.engine.positions import ana, chameleons, each_game, new_match

from .sitting import sit


@pytest.mark.parametrize(
    ("names", "columns", "short"),
    [
        ("Ana,Ben", 1, "A,B"),
        ("Ana,Abe,Bot 1", 1, "A,2,B"),
        ("Bot 1,Ana,Bot 2", 3, "Bo1,Ana,Bo2"),
        ("Maximiliana-Rose,Maximiliana-Ruth", 7, "Maxi…se,Maxi…th"),
        ("李小龍,Ana", 1, "1,A"),
    ],
)
def test_long_names_become_short_tags_that_differ(names, columns, short):
    assert tags(names.split(","), columns) == short.split(",")


async def test_a_bots_turn_is_shown_step_by_step_and_any_key_skips_it():
    async with sit("chameleon", "bot:easy,Ana", seed=2, animation=1000) as s:
        await s.until(lambda: s.match.deciders == (1,) and s.page.seat.behind)
        assert "Any key skip" in s.text
        made = len(s.match.steps)
        await s.press("e")
        assert (s.page.now.actor, len(s.match.steps)) == (1, made)


async def test_the_mouse_moves_and_picks():
    async with sit(chameleons()) as s:
        await s.click_on("14 ")
        assert ana(s.match).space == 14
    async with sit("lizard", "Ana,bot") as s:
        await s.until(lambda: "Ladybug" in s.text)
        await s.click_on("Ladybug")
        await s.until(lambda: s.match.state.round == 2)
        assert "ladybug" in [step.move.creature for step in s.match.steps if step.seat == 0]


async def test_a_paste_plays_nothing():
    async with sit("lizard", "Ana,bot") as s:
        await s.send(events.Paste("1\n2\n"))
        assert s.match.state.picks[0] is None


async def test_a_small_window_says_what_is_needed_and_keeps_the_game():
    async with sit(chameleons()) as s:
        await s.pilot.resize_terminal(60, 20)
        await s.until(
            lambda: s.app.cramped and "Needs 80x24 or 44x30, and this window is 60x20" in " ".join(s.text.split())
        )
        await s.press("up", "m")
        await s.pilot.resize_terminal(80, 24)
        await s.until(lambda: s.page.size == (80, 24) and "Players" in s.text)
        assert not s.match.steps


@each_game
async def test_the_replay_opens_from_the_results_and_steps_both_ways(game):
    match = play_on(new_match(game))
    async with sit(match) as s:
        await s.choose("Watch the replay")
        start = s.text
        await s.press("right", "right")
        assert f"move 2 of {len(match.steps)}" in s.text
        await s.press("down", "up", "up", "up", "up")
        assert s.text == start
        await s.press("end")
        assert s.page.now.result == match.result
        await s.press("escape")
        assert "Rematch" in s.text


async def test_a_full_disk_is_reported_and_quit_offers_another_place(monkeypatch, tmp_path):
    write = save_file.write_privately

    def full(path, data, **how):
        if path.name != "rescued.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data, **how)

    monkeypatch.setattr(save_file, "write_privately", full)
    async with sit("lizard", "Ana,Ben") as s:
        await s.until(lambda: "NOT SAVED" in s.text)
        assert "no space left on device" in s.text
        await s.lift()
        await s.press("2", "q", "q")
        await s.press("escape", "ctrl+c", "ctrl+c", "ctrl+c", gaps=[1, 1, 1, 0.08])
        await s.choose("Save somewhere else")
        await s.send(events.Paste(str(tmp_path / "rescued.json")))
        await s.press("enter")
    assert record.load(LIZARD, (tmp_path / "rescued.json").read_bytes()).state.picks == ["snail", None]


async def test_a_remapped_key_works_and_the_key_line_and_help_follow():
    async with sit(chameleons(actions=0)) as s:
        await s.press("q")
        await s.choose("Settings", "Change the keys", "e ")
        await s.press("ж", "escape", "escape", "e")
        assert not s.match.steps
        assert "ж end turn" in s.text
        await s.press("?")
        assert "ж  End the turn" in s.text
        await s.press("escape", "Ж")
        assert s.match.steps[0].move == m.EndTurn()
    assert "ж" in settings_file().read_text()


async def test_a_click_that_dismisses_a_menu_makes_no_move():
    async with sit(chameleons(bugs={13: "green"})) as s:
        await s.press("up", "m", "q")
        x, y = hexes.Hexes(4, 7).middle(18)
        await s.click(x, y + 1)
        assert "Back to the game" not in s.text
        assert s.match.state.scare == 13


async def test_the_curtain_is_still_there_after_reading_the_log():
    async with sit("lizard", "Ana,Ben") as s:
        await s.press("q", "l", "escape")
        assert "Ana may look" in s.text
