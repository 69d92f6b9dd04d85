"""Arrows that point at something on the track, from the side where they hide the least."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import Mood
from tabletop_tui.tui.look.canvas import Canvas, Picture

from .arrows import DOWN_ARROWS, RIGHT_ARROWS
from .faces import FACE_INKS, FACES
from .pixels import draw, largest, tall, upside_down


class _Placing(NamedTuple):
    arrow: Picture
    at: Region
    face: Region


def _above(target: Region, down: Picture) -> Region:
    return Region(target.x + (target.width - down.width) // 2, target.y - 1 - tall(down), down.width, tall(down))


def _placings(target: Region, across: Picture, down: Picture, width: int, height: int) -> Iterator[_Placing]:
    """The best first. The face has that width and height."""
    middle, level = target.x + target.width // 2, target.y + target.height // 2 - 1
    above = _above(target, down)
    below = above.translate((0, target.height + tall(down) + 4))  # Clear of the string.
    if not width:
        yield _Placing(down, above, Region())
    left = Region(target.x - 1 - across.width, level - tall(across) // 2, across.width, tall(across))
    right = left.translate((target.width + across.width + 2, 0))
    for shift in (0, -1, 1, -2, 2, -3, -4):
        y = level - height // 2 + shift
        yield _Placing(across, left, Region(left.x - 1 - width, y, width, height))
        yield _Placing(across.mirrored(), right, Region(right.right + 1, y, width, height))
    for arrow, at, y in ((down, above, above.y - height - 1), (upside_down(down), below, below.bottom + 1)):
        yield _Placing(arrow, at, Region(middle - width // 2, y, width, height))


def point_down_at(canvas: Canvas, target: Region, avoid: Sequence[Region]) -> None:
    """From above, or not at all: beside a lizard that is hopping, an arrow would seem to show the way."""
    down = largest(DOWN_ARROWS, canvas.width, canvas.height / 3)
    above = _above(target, down)
    if above.y >= 0 and not any(map(above.overlaps, avoid)):
        draw(canvas, *above.offset, down, "cursor")


def point_at(
    canvas: Canvas, target: Region, avoid: Sequence[Region], scenery: Sequence[Region], mood: Mood | None = None
) -> list[Region]:
    """It hides scenery sooner than what it is to avoid. A mood's face is behind the arrow. Returns what they cover."""
    across = largest(RIGHT_ARROWS, canvas.width / (14 if mood else 10), canvas.height)
    down = largest(DOWN_ARROWS, canvas.width, canvas.height / 3)
    face = largest(FACES[mood or "happy"], canvas.width / 8, canvas.height * 0.6)
    window = Region(0, 0, canvas.width, 2 * canvas.height)

    def hidden(part: Region) -> float:
        def covered(regions: Sequence[Region]) -> int:
            return sum(part.intersection(other).area for other in regions)

        return covered(avoid) + part.area - covered([window]) + covered(scenery) / 4

    placings = _placings(target, across, down, *((face.width, tall(face)) if mood else (0, 0)))
    best = min(placings, key=lambda placing: hidden(placing.at) + hidden(placing.face))
    draw(canvas, *best.at.offset, best.arrow, "cursor")
    if mood:
        draw(canvas, *best.face.offset, face, FACE_INKS[mood])
    return [best.at, best.face]
