"""A grid of cells to draw on."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Self

from .palette import Palette
from .text import ART, BOLD, PLAIN, Cell, Line, Span, glyphs, shorten, width

_ROLES = {
    "r": "red", "o": "orange", "y": "yellow", "g": "green", "u": "blue", "v": "violet", "p": "pink",
    "e": "gray", "n": "brown", "w": "white", "k": "black", "l": "lit", "t": "trail",
}  # fmt: skip
_NO_COLORS = Palette("monochrome", 16)


class Picture(NamedTuple):
    """Pixel art, two pixels to a cell, with a stand-in made of letters for ASCII terminals.

    A pixel is a role's letter from `_ROLES`, a dot for none, or `a` or `b` for colors chosen when it is drawn.
    """

    pixels: tuple[str, ...]
    letters: tuple[str, ...] = ()

    @classmethod
    def of(cls, pixels: str, letters: str = "") -> Self:
        return cls(tuple(pixels.split()), tuple(letters.strip("\n").splitlines()))

    @property
    def width(self) -> int:
        return len(self.pixels[0]) if self.pixels else 0

    @property
    def height(self) -> int:
        return (len(self.pixels) + 1) // 2

    def mirrored(self) -> "Picture":
        flip = str.maketrans("/\\()<>{}[]`'", "\\/)(><}{]['`")
        letters = (row.ljust(self.width)[::-1].translate(flip) for row in self.letters)
        return Picture(tuple(row[::-1] for row in self.pixels), tuple(letters))

    def scaled(self, times: int) -> "Picture":
        rows = ("".join(pixel * times for pixel in row) for row in self.pixels for _ in range(times))
        return Picture(tuple(rows), self.letters)


@lru_cache(maxsize=512)
def _pixel_pairs(picture: Picture, a: str, b: str) -> list[tuple[int, int, str | None, str | None]]:
    roles: Mapping[str, str] = {**_ROLES, "a": a, "b": b}
    rows = (*picture.pixels, "." * picture.width)
    return [
        (x, y, roles.get(top), roles.get(bottom))
        for y in range(picture.height)
        for x, (top, bottom) in enumerate(zip(rows[2 * y], rows[2 * y + 1], strict=True))
        if top != "." or bottom != "."
    ]


class Canvas:
    def __init__(self, width: int, height: int, ground: str = "ground", ascii_only: bool = False) -> None:
        self.width, self.height, self.ascii = width, height, ascii_only
        self.ground = ground
        blank: Cell = (" ", "text", ground, PLAIN)
        self.rows = [[blank] * width for _ in range(height)]
        self.spots: list[tuple[range, range, object]] = []
        self.palette = _NO_COLORS

    @classmethod
    def suiting(cls, palette: Palette, width: int, height: int, ground: str = "ground") -> Self:
        canvas = cls(width, height, ground, palette.ascii)
        canvas.palette = palette
        return canvas

    @property
    def colored(self) -> bool:
        return bool(self.palette.shades)

    @property
    def filled(self) -> bool:
        """Whether the terminal can show blocks of color."""
        return self.palette.fills and not self.ascii

    def as_lines(self) -> list[Line]:
        """To stand among lines of text."""
        runs = (groupby(row, key=lambda cell: cell[1:]) for row in self.rows)
        return [
            [Span("".join(cell[0] for cell in run), ink, weight, ground) for (ink, ground, weight), run in row]
            for row in runs
        ]

    def spot(self, x: int, y: int, width: int, height: int, meaning: object) -> None:
        """Gives a click in that rectangle a meaning."""
        self.spots.append((range(x, x + width), range(y, y + height), meaning))

    def meaning_at(self, x: int, y: int) -> object:
        return next((meaning for xs, ys, meaning in reversed(self.spots) if x in xs and y in ys), None)

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> None:
        """The other canvas must lie within this one."""
        for row, source in zip(self.rows[y:], other.rows, strict=False):
            row[x : x + other.width] = source
        for xs, ys, meaning in other.spots:
            self.spot(xs.start + x, ys.start + y, len(xs), len(ys), meaning)

    def inset(self, x: int, y: int, width: int, height: int, draw: "Callable[[Canvas], object]") -> None:
        """Draws on a canvas of its own, and pastes that in. It does nothing where there is no room."""
        if width > 0 and height > 0:
            part = Canvas.suiting(self.palette, width, height, self.ground)
            draw(part)
            self.paste(part, x, y)

    def put(self, x: int, y: int, text: str, ink: str = "text", weight: int = PLAIN, ground: str | None = None) -> int:
        """Writes, clipped to the canvas, and returns the next column."""
        columns = glyphs(text)
        start, end = max(x, 0), min(x + len(columns), self.width)
        if 0 <= y < self.height and start < end:
            row = self.rows[y]
            # Half of a wide glyph cannot be shown, whether it is the old one or the new.
            if not row[start][0]:
                row[start - 1] = (" ", *row[start - 1][1:])
            if end < self.width and not row[end][0]:
                row[end] = (" ", *row[end][1:])
            row[start:end] = [(columns[at - x], ink, ground or row[at][2], weight) for at in range(start, end)]
            if not row[start][0]:
                row[start] = (" ", *row[start][1:])
            if end - x < len(columns) and not columns[end - x]:
                row[end - 1] = (" ", *row[end - 1][1:])
        return x + len(columns)

    def line(self, x: int, y: int, line: Line, limit: int | None = None) -> int:
        """Writes spans, shortening them where they would pass column `limit`."""
        limit = self.width if limit is None else limit
        too_long = x + width(line) > limit
        for text, ink, weight, ground in line:
            if too_long and x + len(glyphs(text)) >= limit:
                return self.put(x, y, shorten(text + "  ", limit - x), ink, weight, ground) if x < limit else x
            x = self.put(x, y, text, ink, weight, ground)
        return x

    def lines(self, x: int, y: int, lines: Iterable[Line], limit: int | None = None) -> int:
        """Returns the next row."""
        for line in lines:
            self.line(x, y, line, limit)
            y += 1
        return y

    def center(self, y: int, line: Line, x: int = 0, span: int | None = None) -> None:
        span = self.width if span is None else span
        self.line(x + max(0, (span - width(line)) // 2), y, line, x + span)

    def right(self, y: int, line: Line, margin: int = 0) -> int:
        """Returns the column where it starts."""
        x = self.width - margin - width(line)
        self.line(x, y, line)
        return x

    def fill(self, x: int, y: int, width: int, height: int, ground: str) -> None:
        for row in range(y, y + height):
            self.put(x, row, " " * width, ground=ground)

    def frame(self, x: int, y: int, width: int, height: int, ink: str = "line", heavy: bool = False) -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = "┏┓┗┛━┃" if heavy else "╭╮╰╯─│"
        self.put(x, y, top_left + across * (width - 2) + top_right, ink, ART)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, down, ink, ART)
            self.put(x + width - 1, row, down, ink, ART)
        self.put(x, y + height - 1, bottom_left + across * (width - 2) + bottom_right, ink, ART)

    def heading(self, title: str, note: Line = (), y: int = 0) -> None:
        """A section's title on a rule, with a note at the right."""
        self.put(0, y, "─" * self.width, "line", ART)
        end = self.right(y, [Span(" "), *note]) if note else self.width
        self.line(0, y, [Span(title + " ", "accent", BOLD)], end)

    def picture(self, x: int, y: int, picture: Picture, a: str = "text", b: str | None = None) -> None:
        if self.ascii and picture.letters:
            x += (picture.width - max(map(len, picture.letters))) // 2
            y += (picture.height - len(picture.letters) + 1) // 2
            for down, letters in enumerate(picture.letters):
                self.put(x + len(letters) - len(letters.lstrip()), y + down, letters.strip(), a, ART)
            return
        for across, down, top, bottom in _pixel_pairs(picture, a, b or a):
            if 0 <= x + across < self.width and 0 <= y + down < self.height:
                row = self.rows[y + down]
                if top and bottom:
                    row[x + across] = ("█" if top == bottom else "▀", top, bottom, ART)
                else:
                    # The other half of the cell keeps the pixel that it had.
                    glyph, ink, ground, _ = row[x + across]
                    kept = ink if glyph == ("▄" if top else "▀") else ground
                    row[x + across] = ("▀" if top else "▄", top or bottom or a, kept, ART)
