"""Buttons that stand for an entry, as the rows of a menu do: one with words, and one with a picture."""

from textual.content import Content
from textual.widgets import Button

from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.look.artwork import Painter
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span

from .panel import Panel


class EntryButton(Button):
    """An entry that is unavailable is dimmed, and says why when it is pressed."""

    def __init__(self, entry: Entry, *, compact: bool = False, id: str | None = None) -> None:
        super().__init__("", compact=compact, id=id)
        self.active_effect_duration = 0  # The effect would repaint for a fifth of a second, and swallow a next press.
        self.styles.line_pad = 0  # Style sheets refuse a zero.
        self.show(entry)

    def show(self, entry: Entry) -> None:
        self.entry = entry
        self.label = Content(f"({entry.label})" if entry.unavailable else entry.label)
        self.set_class(bool(entry.unavailable), "-unavailable")


class PictureButton(Panel[tuple[Entry, Painter, bool]], can_focus=True):
    """A picture in a frame, with the entry's label under it. Its subject says whether it has the focus."""

    ground = "panel"

    def __init__(self, entry: Entry, painter: Painter) -> None:
        super().__init__()
        self.entry, self.painter = entry, painter

    def draw(self, canvas: Canvas, subject: tuple[Entry, Painter, bool]) -> None:
        entry, painter, focused = subject
        canvas.inset(1, 1, canvas.width - 2, canvas.height - 2, painter)
        canvas.frame(0, 0, canvas.width, canvas.height, "accent" if focused else "line", heavy=focused)
        label = f" {entry.label} "
        canvas.center(canvas.height - 1, [Span(label, "ground", BOLD, "select") if focused else Span(label)])
        canvas.spot(0, 0, canvas.width, canvas.height, entry)


class Illustration(Panel[Painter]):
    def __init__(self, ground: str = "ground", id: str | None = None) -> None:
        super().__init__(id=id)
        self.ground = ground

    def draw(self, canvas: Canvas, subject: Painter) -> None:
        subject(canvas)
