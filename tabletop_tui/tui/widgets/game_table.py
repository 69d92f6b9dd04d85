"""The base of each game's table, the one widget that its screens for play, replay and review all contain."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias

from textual.geometry import Offset, Region, Size, Spacing
from textual.layout import Layout, WidgetPlacement
from textual.widget import Widget

from engine.game import AnyGame
from engine.players import Player
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.storage.keys import Keymap
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import Line

from .panel import Panel

Animation: TypeAlias = Iterator[float | None]
"""Sets up each frame in turn, and yields the seconds that it lasts, or None if it waits for a key."""


class Position(NamedTuple):
    """A bare position, for which a table shows only its board. It is the subject of `show`."""

    view: Any
    players: Sequence[Player]


class TableView(NamedTuple):
    """What a screen gives its table, to show a game."""

    game: AnyGame
    now: AnyUpdate
    badges: Line
    """For the header."""
    palette: Palette
    keymap: Keymap
    size: Size
    covered: int = 0
    """The rows that a list or a dialog takes in the table's corner."""
    prompting: bool = False
    """Whether that is a dialog, under which the screen's own list is hidden."""
    talk: Sequence[Line] = ()
    """The latest of a club's talk, for a table that has room to show it."""


class _PlacesLayout(Layout):
    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> list[WidgetPlacement]:
        assert isinstance(parent, GameTable)
        placements = [
            WidgetPlacement(region, Offset(), Spacing(), widget, order)
            for order, (widget, region) in enumerate(parent.places(size).items())
            if widget in children
        ]
        # Textual numbers them from the end, and would repaint every panel whenever the topmost came or went.
        return placements[::-1]


class GameTable(Panel[Position | None]):
    """Places its own panels, by its size and what they hold, so it needs no style sheet and mounts in any app."""

    TURN_BEGAN: ClassVar[type]
    """The kind of event that is a heading in the log."""

    def places(self, size: Size) -> dict[Widget, Region]:
        """Where each child lies, the topmost last. One that is left out is hidden."""
        raise NotImplementedError

    def corner(self, size: Size, rows: int) -> Region:
        """Where a list, a prompt or the talk of so many rows covers the least of the game."""
        rows = min(rows, size.height - 1)
        return Region(0, size.height - rows, size.width, rows)

    def menu_entries(self) -> list[Entry]:
        """For the game's menu, so that arrows and Enter reach what a click on the table does."""
        return []

    def show_position(self, position: Position, palette: Palette) -> None:
        raise NotImplementedError

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Animation:
        raise NotImplementedError

    def legend(self, columns: int) -> Sequence[Line]:
        """The help's page on how to read the table."""
        raise NotImplementedError

    @property
    def layout(self) -> Layout:
        return _PlacesLayout()

    def rearrange(self) -> None:
        """For when `places` has changed. Textual keeps an arrangement until a child asks for a layout."""
        if self.children:
            self.children[0].refresh(repaint=False, layout=True)

    def show(self, palette: Palette, position: Position | None) -> None:
        super().show(palette, None)
        if position:
            self.show_position(position, palette)

    def draw(self, canvas: Canvas, subject: Position | None) -> None:
        """Its own canvas is only the ground between its panels."""

    def meaning_at(self, place: Offset) -> object:
        """The meaning of the spot at a place on the screen, for a prompt that lies over the table."""
        panel, region = self.screen.get_widget_at(*place)
        return panel.canvas.meaning_at(*(place - region.offset)) if isinstance(panel, Panel) else None
