"""A widget that lies over a page and takes every key until it is answered."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.geometry import Region

from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span

from .bars import KeyHint
from .panel import Panel

if TYPE_CHECKING:
    from tabletop_tui.tui.screens.page import Page


class Modal(Panel[object]):
    """Not a Textual screen, because pushing one repaints the whole window."""

    ground = "panel"
    page: "Page"
    sticky = False
    """Whether it stays open when a choice is made in it, or in one that it led to."""
    docked = False
    """Whether it leaves the board in view, rather than open in the middle."""
    typing = False
    """Whether letters are text here, and not shortcuts."""

    def wanted_size(self, room: Region) -> tuple[int, int]:
        raise NotImplementedError

    def fit(self, window: Region, dock: Region) -> Region:
        room = dock if self.docked else window
        width, height = self.wanted_size(room)
        width, height = min(width, room.width), min(height, room.height)
        y = room.bottom - height if self.docked else room.y + (room.height - height) // 2
        return Region(room.x + (room.width - width) // 2, y, width, height)

    def subject(self) -> object:
        """All that the drawing depends on and that can change."""
        return None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas, subject: object) -> None:
        canvas.frame(0, 0, canvas.width, canvas.height, "accent")
        self.paint(canvas)

    def entitle(self, canvas: Canvas, title: str) -> None:
        if title:
            canvas.line(2, 0, [Span(f" {title} ", "accent", BOLD)], canvas.width - 1)

    def press(self, press: Press) -> bool:
        """Returns whether the key meant something here."""
        if press.action == "back":
            self.page.close(self)
        return press.action == "back"

    def clicked(self, meaning: object) -> None:
        """A click on one of its spots, or on one of the page's."""

    def wanted(self) -> str:
        """For the status line."""
        return ""

    def key_hints(self) -> Sequence[KeyHint]:
        return [("back", "back")]
