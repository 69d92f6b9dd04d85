"""A replay's line of moves, with a tick where each turn begins. A click goes there."""

from collections.abc import Sequence
from typing import NamedTuple

from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD

from .panel import Panel


class MoveSpot(NamedTuple):
    number: int


class Progress(NamedTuple):
    at: int
    length: int
    turn_starts: Sequence[int]


class Timeline(Panel[Progress]):
    def draw(self, canvas: Canvas, subject: Progress) -> None:
        at, length, turn_starts = subject
        # Room for the longest count, so that the line keeps its place from move to move.
        left = len(f" Replay: move {length} of {length}. ")
        last = canvas.width - left - 2
        canvas.put(1, 0, f"Replay: move {at} of {length}.")
        ticks = {round(start * last / max(1, length)) for start in turn_starts}
        ticks = ticks if len(ticks) <= last // 2 else set()
        here = round(at * last / max(1, length))
        for x in range(last + 1):
            glyph = "┼" if x in ticks else "━" if x < here else "─"
            canvas.put(left + x, 0, glyph, "accent" if x < here else "line", ART)
            canvas.spot(left + x, 0, 1, 1, MoveSpot(round(x * length / last)))
        canvas.put(left + here, 0, "●", "cursor", BOLD)
