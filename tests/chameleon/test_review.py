"""The review in the full screen."""

import threading

import pytest

from engine import record
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review import report
from tabletop_tui.storage import saves
from tests.engine.review.games import finished, stages
from tests.tui.sitting import sit


def reviewing(save, **looks):
    return sit("chameleon", seat=lambda launcher: launcher.review(save), **looks)


async def judged(s):
    await s.until(lambda: "Costliest turns" in s.text)


@pytest.mark.parametrize("looks", [{}, {"size": (120, 36)}, {"theme": "monochrome", "ascii_only": True}], ids=str)
async def test_the_whole_game_and_the_costliest_turn_look_as_recorded(finished_save, looks, snapshot):
    async with reviewing(finished_save, **looks) as s:
        await judged(s)
        assert s.text == snapshot
        await s.press("down")
        assert s.text == snapshot
        assert s.colors == snapshot


async def test_the_cursor_moves_the_board_by_keys_and_by_clicks(finished_save):
    review = stages()[-1]
    async with reviewing(finished_save) as s:
        await judged(s)
        await s.click_on(f"Turn {review.costliest[1].number} ")
        assert s.page.view.turn == review.costliest[1].number
        await s.press("home", "right", "right")
        assert s.page.view.turn == 3 and "Turn 3, Ana" in s.text
        await s.click(79, 3)
        assert s.page.now.result
        await s.press("up")
        assert f"Turn {review.best.number}, Ana" in s.text and "Well played!" in s.text


async def test_the_better_line_is_drawn_and_h_draws_the_one_played(finished_save):
    async with reviewing(finished_save) as s:
        await judged(s)
        await s.press("1")
        better = [line[:47] for line in s.text.splitlines()[1:22]]
        assert "A better line" in s.text and "Drawn: the better line" in s.text
        await s.press("h")
        assert "Played: " in s.text
        assert [line[:47] for line in s.text.splitlines()[1:22]] != better


async def test_keys_work_while_the_turns_are_judged(finished_save, monkeypatch):
    go_ahead = threading.Event()

    def slowly(data):
        yield stages()[0]
        go_ahead.wait()
        yield stages()[-1]

    monkeypatch.setattr(report, "reviews", slowly)
    turn = stages()[-1].costliest[0]
    async with reviewing(finished_save) as s:
        assert "Chance to win" in s.text and f"0 of {len(stages()) - 1}" in s.text
        await s.press("home", *["right"] * (turn.number - 1))
        assert "Not judged yet" in s.text
        go_ahead.set()
        await s.until(lambda: "A better line" in s.text)
        assert s.page.seat.at == turn.better.at


async def test_it_opens_from_the_results_and_closes_to_them(finished_save):
    async with sit(record.load(CHAMELEON, finished_save.read_bytes())) as s:
        await s.choose("Review the game")
        await judged(s)
        await s.press("escape")
        await s.until(lambda: "Rematch" in s.text)


async def test_it_opens_from_the_list_of_saves_and_a_turn_can_be_tried(finished_save):
    saves.folder(CHAMELEON).mkdir(parents=True)
    original = finished_save.rename(saves.folder(CHAMELEON) / "first.json")
    async with sit("chameleon") as s:
        await s.choose("Saved games")
        await s.until(lambda: "Ana, Bot" in s.text)
        await s.choose("Ana, Bot", "Review")
        await judged(s)
        await s.press("home", "right", "right", "enter")
        await s.choose("Try it yourself")
        await s.until(lambda: s.page.now.actor == 0)
        assert s.match.setup.practice and s.match.state.turn == 3
        await s.press("q")
        await s.choose("Back to the review")
        await s.until(lambda: "Turn 3, Ana" in s.text)
    assert len(saves.each(CHAMELEON)) == 2
    assert original.read_bytes() == record.dump(finished())
