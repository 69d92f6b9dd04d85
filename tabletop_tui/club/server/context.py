"""What the club and all its tables share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.game import AnyGame
from tabletop_tui.session.table import BotQuestion
from tabletop_tui.storage import saves

from .database import Database
from .folders import club_folder
from .members import Members
from .visitor import Visitor


@dataclass
class Context:
    database: Database
    members: Members
    ask_bot: Callable[[str, int, int | None, BotQuestion], Awaitable[tuple[Any, float]]]
    """Takes the game, the table and its opener, and gives the move and the seconds that it took."""
    report: Callable[[str], object]
    """To the host's terminal. It is never given a hand or a pick."""
    components: dict[str, Any] = field(default_factory=dict)
    """The host's own cards or tiles, by game."""
    visitors: list[Visitor] = field(default_factory=list)

    @property
    def is_party(self) -> bool:
        return self.members.spectator is not None

    def new_path(self, game: AnyGame) -> Path:
        """For the save of a new table. A party's games are the host's own."""
        return saves.new_path(game) if self.is_party else club_folder() / game.key / saves.new_name()

    def is_connected(self, member: int | None) -> bool:
        return any(visitor.member.id == member for visitor in self.visitors)

    def tell(self, member: int | None, text: str, unless_at: int | None = None) -> None:
        """Calls to a member, who may be anywhere in the club or not there at all."""
        for visitor in self.visitors:
            if visitor.member.id == member and (unless_at is None or visitor.table != unless_at):
                visitor.tell(text, urgent=True)
