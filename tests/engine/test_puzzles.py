"""The book of puzzles, and the finder that made it."""

import os
import subprocess
import sys
from datetime import date, timedelta

import pytest

from engine.chameleon import moves as m
from engine.chameleon import puzzles
from engine.chameleon.bots.solver import Solver
from engine.chameleon.game import CHAMELEON
from engine.chameleon.invariants import cards_in

MONDAY = date(2027, 1, 4)
SAMPLE = [MONDAY + timedelta(days) for days in range(0, 365, 27)]


def test_some_dates_are_pinned_so_that_friends_get_the_same_puzzle():
    def told(day):
        found = puzzles.of_the_day(day)
        me = found.position.chameleons[0]
        return found.gain, me.space, me.colors, me.stash, found.position.snakes["red"]

    assert [told(day) for day in (MONDAY, date(2027, 7, 4), date(2028, 2, 29))] == [
        (7, 1, ("violet",), ("blue", "green", "yellow", "red"), 16),
        (5, 15, ("orange", "yellow"), (), 8),
        (13, 12, ("orange", "yellow"), ("red", "red", "yellow"), 10),
    ]


def test_a_puzzle_does_not_depend_on_the_hash_seed():
    script = "from engine.chameleon import puzzles; print([each[0].position for each in puzzles.shelves().values()])"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert printed == f"{[shelf[0].position for shelf in puzzles.shelves().values()]}\n"


@pytest.mark.parametrize("day", SAMPLE, ids=str)
def test_a_days_goal_is_the_most_that_can_be_scored_and_more_than_the_easy_bot_does(day):
    found = puzzles.of_the_day(day)
    position = found.position
    target = position.chameleons[0].score + found.gain
    assert CHAMELEON.fault(position, cards_in(position), 2) is None and not position.achievement_deck
    assert not {m.Wait, m.Peek} & set(map(type, CHAMELEON.moves(position, 0)))
    assert Solver(target).any_solution(position) and not Solver(target + 1).any_solution(position)
    assert puzzles.easy_gain(position) < found.gain
    assert not any(Solver(target, without=idea).any_solution(position) for idea in found.ideas)


def test_every_week_grows_harder_from_monday_to_sunday_and_turns_on_several_ideas():
    for week in range(len(puzzles.shelves()["Monday"])):
        days = [puzzles.of_the_day(MONDAY + timedelta(7 * week + day)) for day in range(7)]
        difficulties = [found.difficulty for found in days]
        assert difficulties == sorted(set(difficulties))
        assert len({found.ideas[0] for found in days}) >= 3


def test_no_puzzle_is_in_the_book_twice():
    turns = [(found.game, found.turn) for shelf in puzzles.shelves().values() for found in shelf]
    assert len(turns) == len(set(turns)) > 1500


def test_the_finder_finds_what_the_book_holds():
    found = min(puzzles.shelves()["Monday"], key=lambda found: found.turn)
    assert next(puzzles.puzzles_in(found.game)) == found


def test_a_level_goes_on_past_the_end_of_its_shelf():
    shelf = puzzles.shelves()["middling"]
    found = puzzles.of_level("middling", len(shelf) + 1)
    assert found not in shelf and found.difficulty in puzzles.LEVELS["middling"]


def test_the_days_repeat_after_156_weeks_to_both_ends_of_the_calendar():
    for day in date.min, MONDAY, date.max - timedelta(weeks=156):
        found = puzzles.of_the_day(day)
        assert found == puzzles.of_the_day(day + timedelta(weeks=156)) != puzzles.of_the_day(day + timedelta(weeks=52))
        assert found.position
