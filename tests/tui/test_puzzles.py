"""The Puzzles screen, and puzzles played in the full screen."""

from datetime import date

import pytest

from tabletop_tui.tui.screens.puzzles import PuzzlesPage

from .sitting import sit


async def solve_by_hints(s):
    while not s.page.now.coach.done:
        await s.press("h")
        await s.until(lambda: "Do it" in s.text or "Undo" in s.text)
        await s.press("enter")


@pytest.mark.parametrize("size", [(44, 30), (80, 24)])
async def test_todays_puzzle_is_solved_from_the_start_screen_and_then_marked(size):
    async with sit("chameleon", size=size) as s:
        await s.tap("Puzzles")
        await s.until(lambda: "No run of days now." in s.text)
        assert "19" in s.text and "points this turn." in s.text
        await s.tap("Today's puzzle")
        await s.until(lambda: "so reach" in s.text)
        await solve_by_hints(s)
        assert "Solved! Your run is 1 day." in s.text
        await s.tap("A hard puzzle")
        await s.until(lambda: "Hard puzzle 1" in s.text)
        await solve_by_hints(s)
        await s.tap("Back to the puzzles")
        await s.until(lambda: isinstance(s.app.screen, PuzzlesPage))
        assert all(text in s.text for text in ("✓ Today's puzzle", "Hard puzzle 2", "2 solved", "Your run is 1 day."))


async def test_where_no_line_is_left_the_hint_offers_undo():
    async with sit("chameleon", seat=lambda launcher: launcher.book.open_tutorial(1)) as s:
        await s.press("1", "6", "m", "h")
        await s.until(lambda: "No line reaches the goal" in s.text)
        await s.press("enter")
        assert s.page.now.view.me.space == 19


@pytest.mark.parametrize("day", [date(2027, 1, 4), date(2027, 3, 2)], ids=str)
async def test_enter_alone_solves_no_puzzle(day):
    async with sit("chameleon", seat=lambda launcher: launcher.book.open_day(day)) as s:
        for _ in range(60):
            await s.press("enter")
            assert not s.page.now.coach.done
            if s.page.now.coach.tries:  # The turn was ended, and the puzzle has begun again.
                return
        assert s.page.seat.log


async def test_the_cards_panel_promises_a_card_only_where_there_is_one_to_draw():
    async with sit("chameleon", seat=lambda launcher: launcher.tutorial(), size=(120, 36)) as s:
        assert "Objectives bring cards." in s.text
        await s.press("q")
        await s.choose("Go to a puzzle", "Either end")
        assert "None, and none to draw." in s.text and "Objectives bring cards." not in s.text
