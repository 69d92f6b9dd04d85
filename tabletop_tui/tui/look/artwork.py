"""The pictures that a game gives to the screens around it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from engine.players import Player

from .canvas import Canvas
from .text import BOLD, Span

Painter: TypeAlias = Callable[[Canvas], None]
"""Draws a picture, as large as fits the canvas."""


def blank(canvas: Canvas) -> None:
    """The painter of no picture."""


def in_a_row(*things: tuple[Painter, str]) -> Painter:
    """Pictures side by side, each over its name."""

    def draw(canvas: Canvas) -> None:
        pitch = canvas.width // len(things)
        for place, (painter, name) in enumerate(things):
            canvas.inset(place * pitch, 0, pitch - 1, canvas.height - 1, painter)
            canvas.center(canvas.height - 1, [Span(name, "text", BOLD)], place * pitch, pitch - 1)

    return draw


class Figure(NamedTuple):
    """A picture in the rules. It gets fewer columns where the window has fewer."""

    painter: Painter
    columns: int
    rows: int
    caption: str = ""


@dataclass(frozen=True)
class Artwork:
    cover: Painter = blank
    """For the start screen."""
    sample: Painter | None = None
    """Some of a game in play, by which to judge a theme."""
    piece: Callable[[Player, int], Painter] = lambda player, seat: blank
    figures: Mapping[str, Figure] = field(default_factory=dict)
    """By the headings of the rules."""
    ways: Mapping[tuple[str, bool], Painter] = field(default_factory=dict)
    """Each way to play, off and on."""
