"""The curtain, behind which alone a secret is shown on a shared screen."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual import events
from textual.geometry import Region

from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.artwork import Painter
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Span
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.panel import Panel

from .dialog import Dialog

T = TypeVar("T")

LIFT = "lift"
"""The meaning of the spot that lifts the curtain."""


class Prompt(Dialog[T]):
    """A dialog that is part of play, so that undo and the log work in it."""

    BINDINGS = bind("undo", "redo", "log", does="page('{}')")
    closable = dims = False

    def action_back(self) -> None:
        if self.closable:
            self.answer()


def draw_drapes(canvas: Canvas, opening: int) -> None:
    """On both sides of so many columns, within room for a frame."""
    rows = canvas.height - 2
    for y in range(rows):
        # Wide at the rail, and tied back lower down.
        cloth = canvas.width - opening - (8 if y > 3 else 0)
        folds = max(1, cloth // 4 * max(rows - y, rows // 3) // rows)
        canvas.put(1, y + 1, ("||" if canvas.ascii else "█▌") * folds, "red", ART)
        canvas.put(canvas.width - 1 - 2 * folds, y + 1, ("||" if canvas.ascii else "▐█") * folds, "red", ART)


class Drapes(Panel[tuple[str, Painter], str]):
    ground = "panel"

    def draw(self, canvas: Canvas, player: tuple[str, Painter], key: str) -> None:
        name, piece = player
        opening, y = max(22, canvas.width * 3 // 5), canvas.height - 6
        canvas.frame(0, 0, canvas.width, canvas.height, "accent")
        draw_drapes(canvas, opening)
        canvas.inset((canvas.width - opening) // 2 + 1, 1, opening - 2, y - 1, piece)
        canvas.center(y, [Span(name, "accent", BOLD), Span(" may look.")])
        canvas.center(y + 1, [Span("Everyone else: look away!", "dim")])
        button = f"  {key}: show me  "
        canvas.center(y + 3, [Span(button, "ground", BOLD, "select")])
        canvas.spot((canvas.width - len(button)) // 2, y + 3, len(button), 1, LIFT)


class Curtain(Prompt[bool]):
    """Answers True when it is lifted."""

    BINDINGS = bind(select="lift")

    def __init__(self, name: str, drapes: Panel[T, str], player: T, region: Callable[[], Region] | None = None) -> None:
        """The drapes are shown `player`, and the key that lifts them."""
        super().__init__(drapes, region)
        self._addressee, self._drapes, self._player = name, drapes, player

    def present(self) -> None:
        super().present()
        self.put(self._drapes, self._player, self.app.keymap.label("select"))

    def wanted(self) -> str:
        return f"Pass the keyboard to {self._addressee}."

    def key_hints(self) -> Sequence[KeyHint]:
        lift = "show me" if self.app.narrow else "lift the curtain"
        return [("select", lift), *([("back", "back")] if self.closable else [])]

    def on_key(self, event: events.Key) -> None:
        # Space also chooses elsewhere, but is too easily leaned on.
        if event.key == "space" and self.app.keymap.keys["select"] != "space":
            event.stop()

    def action_lift(self) -> None:
        self.guarded(lambda: self.answer(True))

    def clicked(self, meaning: object) -> None:
        if meaning == LIFT:
            self.action_lift()
