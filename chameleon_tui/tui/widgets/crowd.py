"""Fits all that is on a space into its hex, as large as there is room for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from chameleon_tui.tui import art
from engine.chameleon.cards import Color, ColorCard, in_rainbow_order
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import BOLD, Line, Span, width

from .hexes import Hexes


class Occupant(NamedTuple):
    colors: ColorCard
    tag: str
    initial: str
    active: bool


class Figure(NamedTuple):
    """A label, with or without a picture."""

    label: Line
    picture: Picture | None = None
    colors: tuple[str, ...] = ()
    label_at: tuple[int, int] | None = None
    """Where on the picture the label lies. Otherwise it goes underneath."""

    @property
    def width(self) -> int:
        return max(width(self.label), self.picture.width if self.picture else 0)

    @property
    def height(self) -> int:
        return (self.picture.height if self.picture else 0) + (self.label_at is None)

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        if self.picture:
            canvas.picture(x + (self.width - self.picture.width) // 2, y, self.picture, *self.colors)
        if self.label_at:
            canvas.line(x + self.label_at[0], y + self.label_at[1], self.label)
        else:
            canvas.center(y + self.height - 1, self.label, x, self.width)


def _chameleons(occupants: Sequence[Occupant]) -> Iterator[list[Figure]]:
    def name(text: str, active: bool) -> Span:
        return Span(text, "accent" if active else "text", BOLD)

    for picture in reversed(art.CHAMELEONS):
        yield [
            Figure([*art.letters(colors), Span(" "), name(tag, active)], picture, (colors[0], colors[-1]))
            for colors, tag, _, active in occupants
        ]
    yield [Figure([*art.chameleon(colors), name(tag, active)]) for colors, tag, _, active in occupants]
    yield [Figure([name(initial, active), Span(":"), *art.letters(colors)]) for colors, _, initial, active in occupants]


def _snakes(snake: Color | None) -> Iterator[list[Figure]]:
    """The last form is none at all: the snake then goes beside the space's number."""
    if snake:
        for picture, at in zip(reversed(art.SNAKES), ((3, 0), (2, 0)), strict=True):
            yield [Figure([Span(snake[0].upper(), "black", BOLD, snake)], picture, (snake,), at)]
    yield []


def _bugs(bugs: Sequence[Color]) -> Iterator[list[Figure]]:
    ordered = in_rainbow_order(tuple(bugs))
    counted = Counter(ordered)

    def beetle(color: Color, number: int) -> Figure:
        text = color[0] + (str(number) if number > 1 else "")
        return Figure([Span(text, "black", BOLD, color)], art.BUG, (color,), (2 if len(text) == 1 else 1, 0))

    yield [beetle(color, 1) for color in ordered]
    yield [beetle(color, number) for color, number in counted.items()]
    yield [Figure(art.bug(color)) for color in ordered]
    yield [Figure(art.bug(color, number)) for color, number in counted.items()]
    yield [Figure([art.bug(color, number)[1] for color, number in counted.items()])]
    yield [Figure([*art.packed(counted), Span("+")])]


def _shelve(
    hexes: Hexes, groups: Sequence[Sequence[Figure]], row: int, last_row: int
) -> list[tuple[int, int, Figure]] | None:
    """Each figure's column from the middle, and its row; or None if they do not fit."""
    placed = []
    for figures in groups:
        waiting = list(figures)
        while waiting:
            height = waiting[0].height
            if row + height - 1 > last_row:
                return None
            room = min(hexes.row_width(row), hexes.row_width(row + height - 1))
            gap = waiting[0].label[0].text != "▐"
            shelf: list[Figure] = []
            while waiting and sum(each.width + gap for each in shelf) + waiting[0].width <= room:
                shelf.append(waiting.pop(0))
            if not shelf:
                return None
            x = -((sum(each.width + gap for each in shelf) - gap) // 2)
            for figure in shelf:
                placed.append((x, row, figure))
                x += figure.width + gap
            row += height
    return placed


@lru_cache(maxsize=512)
def arrange(
    hexes: Hexes, occupants: tuple[Occupant, ...], snake: Color | None, bugs: tuple[Color, ...]
) -> tuple[list[tuple[int, int, Figure]], bool]:
    """The figures with their places, and whether the snake is among them."""
    pictures = hexes.rows > 4
    forms = [
        [figures for figures in kind if pictures or not any(figure.picture for figure in figures)]
        for kind in (_chameleons(occupants), _bugs(bugs) if bugs else [[]], _snakes(snake))
    ]
    # The bottom edge is written over only where a chameleon stands. It is too narrow for two, so bugs may go last.
    last_row = hexes.rows - (1 if occupants else 2)
    for bugs_last, (chameleons, beetles, snakes) in product((False, True), product(*forms)):
        groups = [snakes, chameleons, beetles] if bugs_last else [snakes, beetles, chameleons]
        if placed := _shelve(hexes, groups, 1, last_row):
            spare = hexes.rows - 1 - max(row + figure.height for _, row, figure in placed)
            centered = _shelve(hexes, groups, 1 + max(0, spare) // 2, last_row)
            return centered or placed, bool(snakes)
    return [], False
