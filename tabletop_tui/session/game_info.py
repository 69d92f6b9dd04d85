"""What the front ends need to know of a game, besides its rules."""

from collections.abc import Callable

from engine.review import Reviewer
from tabletop_tui.storage.settings import GameSettings

from .tutorial import Course, PuzzleSource


class GameInfo(GameSettings, frozen=True, kw_only=True):
    command: str
    setup_note: str
    course: Callable[[], Course]
    puzzles: Callable[[], PuzzleSource] | None = None
    review: Reviewer | None = None
