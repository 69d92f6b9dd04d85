"""The eleven tiles, and the cup that they are shaken in."""

from typing import NamedTuple

from engine.lizard.components import TILES, Creature, Mood
from lizard_tui.tui import art
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Span
from tabletop_tui.tui.widgets.panel import Panel

TILE_ROWS = (4, 6, 8)
"""The height of the tiles at each scale."""


class Pour(NamedTuple):
    faces: tuple[Creature, ...] = ()
    """The tiles that have landed. With none, the cup is shown."""
    mood: Mood | None = None
    lit: Creature | None = None
    shake: int = 0
    shaker: str = ""


class Tiles(Panel[Pour]):
    def draw(self, canvas: Canvas, subject: Pour) -> None:
        scale = TILE_ROWS.index(canvas.height)
        if not subject.faces:
            x, y = canvas.width // 2 - 16, (canvas.height - 3) // 2
            canvas.picture(x + subject.shake, y, art.CUP, "brown")
            canvas.put(x + 15, y + 1, f"{subject.shaker} {'shakes!' if subject.shake else 'has the cup.'}", "dim")
            return
        pitch = (7, 11, 14)[scale] if canvas.width >= 122 or scale != 1 else 10
        left = (canvas.width - pitch * (TILES + 1)) // 2
        counted = 0
        for number, face in enumerate(subject.faces):
            lit = face == subject.lit
            counted += lit
            caption = f" {counted} " if lit else (face[0].upper() if scale == 0 else face)
            self._tile(canvas, left + number * pitch, pitch, scale, "lit" if lit else ("leaf1", "leaf3")[number % 2])
            picture = art.CREATURES[face][scale]
            canvas.picture(
                left + number * pitch + (pitch - picture.width) // 2,
                bool(scale),
                picture,
                art.CREATURE_INKS[face],
                "green",
            )
            label = Span(caption, "ground", BOLD, "select") if lit else Span(caption, "dim")
            canvas.center(canvas.height - 1, [label], left + number * pitch, pitch)
        if subject.mood:
            x = min(left + TILES * pitch + 1, canvas.width - pitch)
            self._tile(canvas, x, pitch, scale, "leaf2")
            face_picture = art.FACES[subject.mood][scale]
            canvas.picture(x + (pitch - face_picture.width) // 2, bool(scale), face_picture, "pink")
            canvas.center(canvas.height - 1, [Span(subject.mood, "pink", BOLD)], x, pitch)

    def _tile(self, canvas: Canvas, x: int, pitch: int, scale: int, ground: str) -> None:
        canvas.fill(x, bool(scale), pitch, canvas.height - bool(scale), ground)
        if scale and not canvas.ascii:
            canvas.put(x, 0, "▄" * pitch, ground, ART)
