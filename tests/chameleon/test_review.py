"""The review in the full screen."""

import threading

import pytest
from msgspec.structs import replace

from chameleon_tui.__main__ import PLUGIN
from engine import record
from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import EndTurn, Peek, Wait
from engine.chameleon.preview import steps
from engine.chameleon.review import report
from engine.chameleon.review.report import reviews
from tabletop_tui.session.replay import Replay, Reviewed
from tabletop_tui.storage import saves
from tests.engine.review.games import finished, stages
from tests.terminal import PATIENCE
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
        await s.click_on(f"2 Round {review.costliest[1].round}, Ana")
        assert s.page.view.turn == review.costliest[1].number
        await s.press("home", "right", "right")
        assert s.page.view.turn == 3 and "Round 2, Ana" in s.text
        await s.click(79, 2)
        assert s.page.now.result
        await s.press("down")
        assert s.page.view.turn == review.costliest[0].number


async def test_the_better_line_is_drawn_and_h_draws_the_one_played(finished_save):
    async with reviewing(finished_save) as s:
        await judged(s)
        await s.press("1")
        better = [line[:47] for line in s.text.splitlines()[1:22]]
        assert "The better line" in s.text and "On the board: the better line" in s.text
        await s.press("h")
        assert "Played: " in s.text
        assert [line[:47] for line in s.text.splitlines()[1:22]] != better


async def test_the_better_line_can_be_stepped_through(finished_save):
    turn = stages()[-1].costliest[0]
    line = (*turn.better.moves, *turn.better.then)
    async with reviewing(finished_save) as s:
        await judged(s)
        await s.press("1")
        whole = s.text
        await s.press("m")
        assert "─ The better line" in s.text and len(s.menu.top.entries) == len(line)
        first = [row[:47] for row in s.text.splitlines()[1:22]]
        await s.press("end")
        assert [row[:47] for row in s.text.splitlines()[1:22]] != first
        await s.press("escape")
        assert s.text == whole


async def test_a_replay_draws_its_hint_on_the_board(finished_save):
    async with sit("chameleon", seat=lambda _: Replay(CHAMELEON, finished_save.read_bytes())) as s:
        for _ in range(4):
            await s.press("down")
            before = [row[:47] for row in s.text.splitlines()[1:22]]
            await s.press("h")
            await s.until(lambda: "Hint" in s.text)
            gambles = isinstance(s.menu.top.line[0], Wait | Peek)
            assert ([row[:47] for row in s.text.splitlines()[1:22]] == before) == gambles
            await s.press("escape")


def test_every_better_line_has_a_view_for_each_move(finished_save):
    replay = Replay(CHAMELEON, finished_save.read_bytes())
    for better in filter(None, (turn.better for turn in stages()[-1].turns)):
        moves = [*better.moves, *better.then]
        assert [step.move for step in steps(replay.view_at(better.at), moves)] == moves


def test_the_judging_stands_still_while_the_screen_is_busy():
    asked, free, done = threading.Semaphore(0), threading.Event(), threading.Event()
    seat = Reviewed(replace(PLUGIN, review=reviews), record.dump(finished()))
    seat.wake = done.set
    seat.judge_meanwhile(lambda: asked.release() or not free.is_set())
    assert all(asked.acquire(timeout=PATIENCE) for _ in range(5))
    assert not seat.review.judged
    free.set()
    assert done.wait(PATIENCE) and seat.review.judged
    seat.leave()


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
        await s.until(lambda: "The better line" in s.text)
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
        await s.choose("Review")
        await judged(s)
        await s.press("home", "right", "right", "enter")
        await s.choose("Try it yourself")
        await s.until(lambda: s.page.now.actor == 0)
        assert s.match.setup.practice and s.match.state.turn == 3
        await s.press("q")
        await s.choose("Back to the review")
        await s.until(lambda: "Round 2, Ana" in s.text)
    assert len(saves.each(CHAMELEON)) == 2
    assert original.read_bytes() == record.dump(finished())


async def test_on_a_phone_taps_reach_the_advice_the_offers_and_the_counts(finished_save):
    turn = stages()[-1].costliest[0]
    async with reviewing(finished_save, size=(44, 30)) as s:
        await judged(s)
        await s.tap(f"1 Round {turn.round}, Ana")
        assert f"{turn.better.change} The better line {turn.better.reason}." in " ".join(s.text.split())
        await s.tap("Right on")
        assert s.page.view.turn == turn.number + 1
        await s.tap("Left back", "Offers")
        assert f"1 {s.page.view.objective_offers[0].points}pt" in s.text
        await s.tap("Enter more", "Skill, luck and counts")
        assert "Own choices" in s.text and "Bugs eaten" in s.text


async def test_at_80_by_24_the_advice_has_the_scores_and_the_offers_beside_it(finished_save):
    async with reviewing(finished_save) as s:
        await judged(s)
        await s.press("down")
        assert all(text in s.text for text in ("Instead of", "Players", "Ana's objectives", "Objectives on offer"))
        assert s.text.count("Chance to win") == 1


async def test_one_key_goes_through_the_exercises_and_back_to_the_results(finished_save):
    async with sit(record.load(CHAMELEON, finished_save.read_bytes())) as s:
        await s.choose("Review the game")
        await judged(s)
        await s.press("r")
        for number in (1, 2, 3):
            await s.until(lambda number=number: f"Exercise {number} of 3" in s.text)
            assert "Instead of" not in s.text
            await s.make(EndTurn(), lambda: s.page.now.coach.done or s.app.unsettled)
            await s.until(lambda: "No better than before" in s.text and "What next?" in s.text)
            await s.press("enter")
        await s.until(lambda: "Rematch" in s.text)
        await s.choose("Rematch")
        await s.until(lambda: not s.page.now.result)
