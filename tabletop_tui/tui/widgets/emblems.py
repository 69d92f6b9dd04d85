"""The games side by side, under a title in large letters."""

from collections.abc import Sequence
from typing import NamedTuple

from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.lettering import lettering
from tabletop_tui.tui.look.text import BOLD, Span


class Emblem(NamedTuple):
    title: str
    picture: Picture
    chosen: bool = False


def draw_emblems(canvas: Canvas, title: str, emblems: Sequence[Emblem]) -> None:
    """What does not fit is left out: first the title, and then the pictures."""
    pitch, tallest = canvas.width // len(emblems), max(emblem.picture.height for emblem in emblems)
    letters = lettering(title, "royguv")
    widest = max(emblem.picture.width for emblem in emblems)
    times = max(1, min(pitch // (widest + 1), (canvas.height - 2) // (tallest + letters.height + 1)))
    letters = letters.scaled(max(1, min(times, canvas.width // letters.width)))
    rows = tallest * times + 1
    if rows > canvas.height:
        return
    titled = rows + letters.height < canvas.height and letters.width <= canvas.width
    y = (canvas.height - rows - (letters.height + 1) * titled + 1) // 2
    if titled:
        canvas.picture((canvas.width - letters.width) // 2, y, letters, "accent")
        y += letters.height + 1
    pitch = min(pitch, (widest + 10) * times)
    for at, emblem in enumerate(emblems):
        x, picture = (canvas.width - pitch * len(emblems)) // 2 + at * pitch, emblem.picture.scaled(times)
        canvas.picture(x + (pitch - picture.width) // 2, y + rows - 1 - picture.height, picture, "orange")
        name = Span(emblem.title, "accent", BOLD) if emblem.chosen else Span(emblem.title, "dim")
        canvas.center(y + rows - 1, [name], x, pitch)
        canvas.spot(x, y, pitch, rows, at)
