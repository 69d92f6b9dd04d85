"""The base of every widget that is drawn on a canvas: boards, art and bars."""

from dataclasses import dataclass
from operator import ne
from typing import Generic, TypeVarTuple

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.roles import colored_strip
from tabletop_tui.tui.look.text import Cell

Subject = TypeVarTuple("Subject")
"""The types of what a panel's `draw` takes after the canvas."""


def _changed_span(old: list[Cell], new: list[Cell], y: int) -> Region:
    """It holds both halves of a wide glyph."""
    differ = list(map(ne, old, new))
    start, end = differ.index(True), len(differ) - differ[::-1].index(True)
    if start > 0 and not new[start][0]:
        start -= 1
    if end < len(new) and not new[end][0]:
        end += 1
    return Region(start, y, end - start, 1)


class Panel(Widget, Generic[*Subject]):
    """A style sheet places it. Its messages carry the meanings of its canvas's spots, or None outside them."""

    ground = "ground"

    @dataclass
    class Clicked(Message):
        meaning: object
        start: object = None
        """Where the button went down, if it was dragged from another spot."""

    @dataclass
    class Hovered(Message):
        meaning: object
        left: object
        """What the mouse was over before, in this panel. Its leaving may be told after its coming to the next."""

    def __init__(self, *children: Widget, id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self.canvas = Canvas(0, 0)
        self._palette = Palette("monochrome", 16)
        self._subject: tuple[*Subject] | None = None
        self._strips: list[Strip] = []
        self._hovered: object = None
        self._pressed: object = None

    def draw(self, canvas: Canvas, /, *subject: *Subject) -> None:
        """Draws from the subject alone, which is how a panel knows when it need not. The rules call it for pictures."""
        raise NotImplementedError

    def show(self, palette: Palette, *subject: *Subject) -> None:
        if palette is not self._palette:
            self._subject, self._palette, self.canvas = subject, palette, Canvas(0, 0)
            self.refresh()
        elif self._subject != subject:
            self._subject = subject
            if not (self.display and self._fits):
                self.canvas = Canvas(0, 0)
                self.refresh()
            elif changed := self._paint():
                self.refresh(*changed)

    @property
    def _fits(self) -> bool:
        return bool(self.canvas.rows) and (self.canvas.width, self.canvas.height) == self.outer_size

    def _paint(self) -> list[Region]:
        """Returns what has changed of each row."""
        old = self.canvas.rows if self._fits else []
        self.canvas = Canvas.suiting(self._palette, *self.outer_size, self.ground)
        if self._subject is not None and self.outer_size:
            self.draw(self.canvas, *self._subject)
        if not old:
            self._strips = [Strip([])] * self.canvas.height
        changed = [y for y, row in enumerate(self.canvas.rows) if not old or row != old[y]]
        for y in changed:
            self._strips[y] = colored_strip(self.canvas.rows[y], self._palette)
        return [_changed_span(old[y], self.canvas.rows[y], y) for y in changed] if old else []

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight from the canvas: a panel has no border, padding or filter for Textual to add.
        if not self._fits:
            self._paint()
        strips = self._strips[crop.y : crop.bottom]
        return strips if crop.width == self.canvas.width else [strip.crop(crop.x, crop.right) for strip in strips]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        self._pressed = self.canvas.meaning_at(event.x, event.y)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        meaning = self.canvas.meaning_at(event.x, event.y)
        self.post_message(self.Clicked(meaning, None if meaning == self._pressed else self._pressed))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        self._hover(self.canvas.meaning_at(event.x, event.y))

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, meaning: object) -> None:
        if meaning != self._hovered:
            self.post_message(self.Hovered(meaning, self._hovered))
            self._hovered = meaning
