"""What the screen works out from one update, each thing once and only if it is asked for."""

from collections.abc import Sequence
from functools import cached_property

from chameleon_tui.menus import Menus
from chameleon_tui.recap import Recap, last_wait, recap, tellings
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.events import Event
from engine.chameleon.reach import Way
from engine.chameleon.view import View
from engine.words import Phrase
from tabletop_tui.session.seat import AnyUpdate

from .scene import Scene, reach_marks


class Moment:
    def __init__(self, now: AnyUpdate, log: Sequence[Event]) -> None:
        self.now, self._log = now, log
        self.view: View = now.view

    @cached_property
    def menus(self) -> Menus:
        return Menus(self.view, self.now.moves, self.now.names, last_wait(self._log, self.view.active))

    @property
    def ways(self) -> dict[int, Way]:
        return self.menus.ranking.ways if self.now.actor is not None else {}

    @cached_property
    def recap(self) -> Recap | None:
        """For the player whose turn it is, if they are at this screen."""
        now, view = self.now, self.view
        return (
            recap(self._log, view, view.active) if view.active in now.mine and not (now.result or now.coach) else None
        )

    @cached_property
    def tellings(self) -> list[list[Phrase]]:
        return tellings(self.recap, self.view, self.now.names) if self.recap else []

    @cached_property
    def snack(self) -> m.Move | None:
        return self.menus.snack()

    @cached_property
    def position(self) -> Scene:
        rolled = next((event for event in reversed(self._log) if isinstance(event, e.BugRolled)), None)
        return Scene(self.view, self.now.names, (rolled.color, rolled.roll) if rolled and not self.now.coach else None)

    @cached_property
    def scene(self) -> Scene:
        """With the reach, and what has changed."""
        scene = self.position._replace(marks=reach_marks(self.ways))
        return scene.with_recap(self.recap) if self.recap else scene
