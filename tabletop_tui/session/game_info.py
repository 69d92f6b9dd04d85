"""What the front ends need to know of a game, besides its rules."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.game import AnyGame
from tabletop_tui.storage.keys import Action
from tabletop_tui.storage.settings import Setting

if TYPE_CHECKING:
    from engine.review import Reviewer

    from .tutorial import Course, PuzzleSource


class GameInfo(Struct, frozen=True, kw_only=True):
    game: AnyGame
    command: str
    setup_note: str
    keys: Mapping[str, Action]
    """The game's own shortcuts."""
    ways: Mapping[str, Setting] = {}
    """Its own ways to play, by their names in the settings. Each is on or off, and every setup offers it."""
    course: Callable[[], "Course"]
    puzzles: "Callable[[], PuzzleSource] | None" = None
    review: "Reviewer | None" = None
