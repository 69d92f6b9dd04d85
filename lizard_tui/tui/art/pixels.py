"""Placing and reshaping pictures. Here `y` counts pixels, of which a row of the terminal holds two."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region

from tabletop_tui.tui.look.canvas import Canvas, Picture


def tall(picture: Picture) -> int:
    return len(picture.pixels)


def draw(canvas: Canvas, x: int, y: int, picture: Picture, a: str = "text", b: str | None = None) -> None:
    if canvas.ascii and picture.letters:
        # The letters are centered where the pixels would be.
        top = (2 * y + tall(picture) - 2 * len(picture.letters) + 2) // 4
        y = 2 * (top - (picture.height - len(picture.letters) + 1) // 2)
    elif y % 2:
        picture = picture._replace(pixels=("." * picture.width, *picture.pixels))
    canvas.picture(x, y // 2, picture, a, b)


def draw_centered(canvas: Canvas, x: int, y: int, picture: Picture, a: str = "text", b: str | None = None) -> None:
    draw(canvas, x - picture.width // 2, y - tall(picture) // 2, picture, a, b)


def largest(pictures: Sequence[Picture], width: float, height: float) -> Picture:
    """The last that fits in so many pixels, or else the first."""
    return next((each for each in reversed(pictures) if each.width <= width and tall(each) <= height), pictures[0])


def draw_within(canvas: Canvas, area: Region, pictures: Sequence[Picture], a: str) -> None:
    """The largest that fits, in the middle of the area."""
    x, y = area.x + area.width // 2, area.y + area.height // 2
    draw_centered(canvas, x, y, largest(pictures, area.width, area.height), a)


def doubled(picture: Picture) -> Picture:
    """Twice the size, with its steps rounded off (the Scale2x algorithm)."""
    edge = "." * (picture.width + 2)
    grid = [edge, *(f".{row}." for row in picture.pixels), edge]
    rows: list[str] = []
    for above, row, below in zip(grid, grid[1:], grid[2:], strict=False):
        upper = lower = ""
        for up, left, own, right, down in zip(above[1:], row, row[1:], row[2:], below[1:], strict=False):
            slanted = up != down and left != right
            upper += (up if slanted and up == left else own) + (up if slanted and up == right else own)
            lower += (down if slanted and down == left else own) + (down if slanted and down == right else own)
        rows += upper, lower
    return Picture(tuple(rows), picture.letters)


@lru_cache(maxsize=64)
def shadow(picture: Picture) -> Picture:
    """Its shape alone, in the color `a`."""
    return picture._replace(pixels=tuple("".join("." if at in ".k" else "a" for at in row) for row in picture.pixels))


@lru_cache(maxsize=64)
def slab(width: int, height: int) -> Picture:
    """A rectangle with round corners: `a` at the rim and `b` within."""
    end = f".{'a' * (width - 2)}."
    rule = f"+{'-' * (width - 2)}+"
    letters = (rule, *[f"|{' ' * (width - 2)}|"] * ((height + 1) // 2 - 2), rule)
    return Picture((end, *[f"a{'b' * (width - 2)}a"] * (height - 2), end), letters)
