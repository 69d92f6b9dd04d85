"""Where each hex lies on the screen, and how arrows walk between them."""

from functools import cache
from typing import NamedTuple

from engine.chameleon.board import PLACES

_AT = {place: space for space, place in PLACES.items()}


class Hexes(NamedTuple):
    """One size of board."""

    rows: int
    edge: int
    """The width of a hex's top."""

    @classmethod
    def within(cls, width: int, height: int) -> "Hexes":
        """The largest that fits, or else the smallest that there is."""
        for rows in range((height - 1) // 10 * 2, 3, -2):
            edge = min(2 * rows + 3, ((width - 3 * rows) // 5 - 1) | 1)
            if edge >= 2 * rows - 1:
                return cls(rows, edge)
        return cls(4, 7)

    @property
    def pitch(self) -> int:
        return self.edge + self.rows // 2

    @property
    def width(self) -> int:
        return 5 * self.pitch + self.rows // 2

    @property
    def height(self) -> int:
        return 5 * self.rows + 1

    def middle(self, space: int) -> tuple[int, int]:
        column, _ = PLACES[space]
        return (column + 2) * self.pitch + self.rows // 2 + self.edge // 2, self.top(space) + self.rows // 2 - 1

    def top(self, space: int) -> int:
        return (PLACES[space][1] + 4) * self.rows // 2 + 1

    def row_width(self, row: int) -> int:
        return self.edge + 2 * min(row, self.rows - 1 - row)

    def inside(self, space: int) -> tuple[tuple[int, int, int], ...]:
        """The column, row and width of each of its rows. The last one is also its bottom edge."""
        return _inside(self, space)

    def room(self, row: int) -> int:
        """How much of a row can be written on: the lower rows lose their corners to the gap between hexes."""
        return self.row_width(row) - 2 * (self.rows // 2 <= row < self.rows - 1)

    def crossing(self, start: int, end: int) -> tuple[int, int]:
        """The middle of the edge between two neighbors."""
        upper, lower = sorted((start, end), key=self.top)
        side = PLACES[upper][0] - PLACES[lower][0]
        if not side:
            return self.middle(lower)[0], self.top(lower) - 1
        x, y, across = self.inside(lower)[self.rows // 4]
        return x - 1 if side < 0 else x + across, y


@cache
def _inside(hexes: Hexes, space: int) -> tuple[tuple[int, int, int], ...]:
    x, top = hexes.middle(space)[0], hexes.top(space)
    return tuple((x - hexes.row_width(row) // 2, top + row, hexes.row_width(row)) for row in range(hexes.rows))


class Cursor:
    """Left and right zigzag between two half rows, so that going back retraces the way."""

    def __init__(self, space: int) -> None:
        self.jump(space)

    def jump(self, space: int) -> None:
        self.space = space
        self._row = PLACES[space][1]
        self._digit = ""

    def step(self, direction: str) -> None:
        column, row = PLACES[self.space]
        if direction in ("up", "down"):
            down = 1 if direction == "down" else -1
            # Where the column ends, along the rim toward the middle.
            inward = column - (column > 0) + (column < 0)
            self.jump(_AT.get((column, row + 2 * down)) or _AT.get((inward, row + down)) or self.space)
            return
        column += 1 if direction == "right" else -1
        rows = sorted((row - 1, row + 1), key=lambda near: abs(near - self._row))
        self.space = next((_AT[column, near] for near in rows if (column, near) in _AT), self.space)
        self._digit = ""

    def type(self, digit: str) -> None:
        """A second digit extends the first, however long after."""
        number = int(self._digit + digit)
        if number not in PLACES:
            number = int(digit)
        extendable = digit == "1" and number == 1
        if number in PLACES:
            self.jump(number)
        self._digit = "1" if extendable else ""
