"""The pictures that a game gives to the screens around it, and large letters for their titles."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from engine.players import Player

from .canvas import Canvas, Picture
from .text import BOLD, Span, paragraph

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


def captioned(painter: Painter, *paragraphs: tuple[str, str]) -> Painter:
    """A picture over paragraphs, each with its ink. Room is kept for a few lines, so that such pictures stand level."""

    def draw(canvas: Canvas) -> None:
        lines = [line for text, ink in paragraphs for line in paragraph(text, canvas.width - 2, ink)]
        top = canvas.height - max(len(lines), 5 if canvas.height > 12 else 3)
        canvas.inset(0, 0, canvas.width, top, painter)
        for y, line in enumerate(lines, top):
            canvas.center(y, line)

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
    sample: Painter = blank
    """Some of a game in play, by which to judge a theme."""
    piece: Callable[[Player, int], Painter] = lambda player, seat: blank
    figures: Mapping[str, Figure] = field(default_factory=dict)
    """By the headings of the rules."""
    ways: Mapping[tuple[str, bool], Painter] = field(default_factory=dict)
    """Each way to play, off and on."""

    @property
    def mascot(self) -> Painter:
        """It stands for the game among others."""
        return self.piece(Player(""), 0)


# Large letters, for titles

_LETTERS = {
    "A": ".aa. a..a a..a aaaa a..a a..a",
    "C": ".aaa a... a... a... a... .aaa",
    "D": "aaa. a..a a..a a..a a..a aaa.",
    "E": "aaa a.. aaa a.. a.. aaa",
    "F": "aaa a.. aaa a.. a.. a..",
    "G": ".aaa a... a.aa a..a a..a .aaa",
    "H": "a..a a..a aaaa a..a a..a a..a",
    "I": "aaa .a. .a. .a. .a. aaa",
    "L": "a.. a.. a.. a.. a.. aaa",
    "M": "a...a aa.aa a.a.a a...a a...a a...a",
    "N": "a..a aa.a aa.a a.aa a.aa a..a",
    "O": ".aa. a..a a..a a..a a..a .aa.",
    "P": "aaa. a..a a..a aaa. a... a...",
    "R": "aaa. a..a a..a aaa. a.a. a..a",
    "S": ".aaa a... .aa. ...a ...a aaa.",
    "T": "aaaaa ..a.. ..a.. ..a.. ..a.. ..a..",
    "Z": "aaaa ...a ..a. .a.. a... aaaa",
    " ": ".. .. .. .. .. ..",
}


def _lettering(word: str, colors: str) -> Picture:
    """The word with its letters in turn in the colors, which are given as a picture's pixels are."""
    letters = [_LETTERS[letter].replace("a", colors[at % len(colors)]).split() for at, letter in enumerate(word)]
    return Picture(tuple(".".join(row) for row in zip(*letters, strict=True)))


def draw_title(canvas: Canvas, words: str, colors: str) -> None:
    """As large as fits, in the middle: on one line, or else a word to a line, or else in ordinary letters."""
    for lines in ([words], words.split()):
        pictures = [_lettering(line, colors) for line in lines]
        pixels = len(lines) * (len(pictures[0].pixels) + 2) - 2
        times = min(canvas.width // max(each.width for each in pictures), 2 * canvas.height // pixels)
        if canvas.ascii:  # It has no half blocks, so a pixel must fill whole cells.
            times -= times % 2
        if times:
            y = (canvas.height - pixels * times // 2 + 1) // 2
            for picture in (each.scaled(times) for each in pictures):
                canvas.picture((canvas.width - picture.width) // 2, y, picture, "accent")
                y += picture.height + times
            return
    canvas.center(canvas.height // 2, [Span(" ".join(words), "accent", BOLD)])
