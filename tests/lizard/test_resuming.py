"""Hop by hop, the rules have played a round before it is shown. A game that is left then resumes at that round."""

import pytest

from engine import record
from engine.lizard.game import LIZARD
from tabletop_tui.storage import saves
from tabletop_tui.storage.settings import SettingsFile
from tests.engine.playouts import play_on
from tests.engine.positions import new_match
from tests.plain.talk import command
from tests.tui.sitting import PLUGINS, sit

from .test_screen import status


@pytest.fixture(params=["the last round", "the first round"])
def before_a_round(request):
    """Saves a game that waits for its two picks, and returns how many moves it has after them."""
    SettingsFile.load(PLUGINS["lizard"]).change("hands_on", True)
    whole = play_on(new_match(LIZARD), 1)
    made = len(whole.steps) - 2 if request.param == "the last round" else 0
    match = new_match(LIZARD)
    for step in whole.steps[:made]:
        match.play(step.seat, step.move)
    path = saves.new_path(LIZARD)
    path.parent.mkdir(parents=True)
    path.write_bytes(record.dump(match))
    picks = {step.seat: step.move.creature for step in whole.steps[made : made + 2]}
    return path, [picks[0], picks[1]], request.param == "the last round"


@pytest.mark.parametrize("leaving", [["quit"], []], ids=["quit", "end of input"])
@pytest.mark.parametrize(("arguments", "opening"), [(["--resume"], []), ([], ["continue"])], ids=["resume", "continue"])
def test_plain_mode_resumes_at_the_cup(before_a_round, leaving, arguments, opening):
    path, picks, is_last = before_a_round
    left = command("lizard", "--resume", script=[*picks, *leaving])
    assert "shake the cup" in left.text
    assert "Game over" not in left.text
    assert "To continue" in left.text

    resumed = command("lizard", *arguments, script=[*opening, "skip"])
    before, _, after = resumed.text.partition("shake the cup")
    assert "Game over" not in before
    assert "leaps" in after
    assert ("Game over" in after) == is_last
    assert not record.load(LIZARD, path.read_bytes()).unshown


async def test_the_full_screen_resumes_at_the_cup(before_a_round):
    _, picks, is_last = before_a_round
    digits = [str(1 + ["butterfly", "snail", "ladybug", "dragonfly"].index(pick)) for pick in picks]
    async with sit("lizard", seat=lambda launcher: launcher.resume(None)) as s:
        await s.press(*digits, gaps=(2, 2))
        cup = s.text
        assert "shake the cup" in status(s)
    async with sit("lizard") as s:
        await s.click_on("Continue")
        await s.until(lambda: s.text == cup)
    async with sit("lizard", seat=lambda launcher: launcher.resume(None)) as s:
        assert s.text == cup
        await s.press("escape")
        assert ("wins!" in s.text) == is_last
    assert (saves.latest_unfinished(LIZARD) is None) == is_last
