"""The puzzles that the finder has found, on a shelf for each weekday and each level.

A search for a good Sunday puzzle takes several seconds, so it is done ahead, by `python -m benchmarks.puzzle_book`.
"""

from datetime import date
from functools import cache
from itertools import count
from pathlib import Path

import msgspec

from .finder import Found, puzzles_in

FILE = Path(__file__).with_name("book.json")

WEEK = {
    "Monday": range(7),
    "Tuesday": range(7, 8),
    "Wednesday": range(8, 9),
    "Thursday": range(9, 10),
    "Friday": range(10, 11),
    "Saturday": range(11, 13),
    "Sunday": range(13, 99),
}
"""The difficulties of each day's puzzles."""
LEVELS = {"easy": range(8), "middling": range(8, 11), "hard": range(11, 99)}

_GAMES_APART = 10_000
"""More than the book was made from, and than any search for one puzzle plays."""


@cache
def shelves() -> dict[str, list[Found]]:
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, list[Found]])


def of_the_day(day: date) -> Found:
    shelf = shelves()[list(WEEK)[day.weekday()]]
    return shelf[(day.toordinal() - 1) // 7 % len(shelf)]  # The first day of the calendar is a Monday.


def of_level(level: str, number: int) -> Found:
    """They count from 1. Past the end of the shelf, each is searched for in new games."""
    shelf = shelves()[level]
    if number <= len(shelf):
        return shelf[number - 1]
    games = count(_GAMES_APART * number)
    return next(found for game in games for found in puzzles_in(game) if found.difficulty in LEVELS[level])
