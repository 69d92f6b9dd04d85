"""Holds a guest's full screen to the largest window, whichever way a larger one is claimed."""

from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Size

from . import limits

if TYPE_CHECKING:
    from ..app import TabletopApp


def clamped(app: "type[TabletopApp]") -> "type[TabletopApp]":
    """The host clamps what ssh reports, but some terminals report their size among the keys."""

    class Clamped(app):  # type: ignore[misc, valid-type]
        async def on_event(self, event: events.Event) -> None:
            if isinstance(event, events.Resize):
                size = Size(min(event.size.width, limits.COLUMNS), min(event.size.height, limits.ROWS))
                event.size = event.virtual_size = event.container_size = size
            await super().on_event(event)

    return Clamped
