"""What the front ends need to know of a game, besides its rules."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.game import AnyGame
from tabletop_tui.storage.keys import Action

if TYPE_CHECKING:
    from engine.review import Reviewer

    from .tutorial import Course


class GameInfo(Struct, frozen=True, kw_only=True):
    game: AnyGame
    command: str
    setup_note: str
    keys: Mapping[str, Action]
    """The game's own shortcuts."""
    course: Callable[[], "Course"]
    review: "Reviewer | None" = None
