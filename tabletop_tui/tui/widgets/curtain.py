"""The curtain, behind which alone a secret is shown on a shared screen."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Span

from .bars import KeyHint
from .modal import Modal

# A held key repeats after less than the first of these, and then more often than the second.
SETTLING_SECONDS = 0.7
REPEAT_SECONDS = 0.15

_BUTTON = "lift"


class Curtain(Modal):
    docked = True

    def __init__(
        self, name: str, portrait: Callable[[Canvas, int, int], None], lift: Callable[[], None], closable: bool
    ) -> None:
        """`portrait` draws the player's piece, centered on a column and four rows high."""
        super().__init__()
        self._player, self._portrait, self._lift, self._closable = name, portrait, lift, closable
        self.sticky = not closable
        self._drawn_at: float | None = None

    def wanted_size(self, room: Region) -> tuple[int, int]:
        return room.width, 12

    def paint(self, canvas: Canvas) -> None:
        if self._drawn_at is None:
            self._drawn_at = self.page.tabletop.clock()
        self._paint_drapes(canvas)
        top = (canvas.height - 8) // 2
        self._portrait(canvas, canvas.width // 2, top)
        canvas.center(top + 4, [Span(self._player, "accent", BOLD), Span(" may look.")])
        canvas.center(top + 5, [Span("Everyone else: look away!", "dim")])
        button = f"  {self.page.tabletop.keymap.label('select')}: show me  "
        canvas.center(top + 7, [Span(button, "ground", BOLD, "select")])
        canvas.spot((canvas.width - len(button)) // 2, top + 7, len(button), 1, _BUTTON)

    def _paint_drapes(self, canvas: Canvas) -> None:
        rows = canvas.height - 2
        for y in range(rows):
            # Wide at the rail, and tied back lower down.
            folds = "█▌" * max(1, (canvas.width - 20 - 8 * (y > 3)) // 4 * max(rows - y, rows // 3) // rows)
            canvas.put(1, y + 1, folds.replace("█▌", "||") if canvas.ascii else folds, "red", ART)
            mirrored = "|" * len(folds) if canvas.ascii else folds.replace("█▌", "▐█")
            canvas.put(canvas.width - 1 - len(folds), y + 1, mirrored, "red", ART)

    def wanted(self) -> str:
        return f"Pass the keyboard to {self._player}."

    def key_hints(self) -> Sequence[KeyHint]:
        return [("select", "lift the curtain"), *[("back", "back")] * self._closable]

    def press(self, press: Press) -> bool:
        # Space also chooses elsewhere, but is too easily leaned on.
        if (press.action == "select" and press.key != "space") or press.key == self.page.tabletop.keymap.keys["select"]:
            self.clicked(_BUTTON)
        elif press.action == "back" and self._closable:
            self.page.close(self)
        return press.action in ("select", "back")

    def clicked(self, meaning: object) -> None:
        app = self.page.tabletop
        now = app.clock()
        settled = self._drawn_at is not None and now - self._drawn_at >= SETTLING_SECONDS
        if meaning == _BUTTON and settled and now - app.last_select >= REPEAT_SECONDS:
            self.page.close(self)
            self._lift()
