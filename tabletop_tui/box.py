"""The one description of its game that each app hands to the shared command line."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.game import AnyGame

from .keys import Action

if TYPE_CHECKING:
    from .app import TabletopApp
    from .plain.voice import Voice
    from .seats.tutorial import Course


class Box(Struct, frozen=True, kw_only=True):
    game: AnyGame
    command: str
    package: str
    """Its `__main__` module holds this box as `BOX`, for processes that are started later."""
    setup_note: str
    keys: Mapping[str, Action]
    """The game's own shortcuts."""

    # Loaded on demand, so that plain mode and --help never wait for Textual.
    app: Callable[[], "type[TabletopApp]"]
    voice: Callable[[], "Voice"]
    course: Callable[[], "Course"]
