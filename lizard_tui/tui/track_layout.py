"""Where the string, its beads, the places between them and the lizards lie, in pixels."""

from collections.abc import Sequence
from math import cos, pi, sin

from textual.geometry import Region

from engine.lizard.components import BEADS

from .art import props
from .art.lizards import LIZARDS, footing
from .art.pixels import largest, tall

_OUTWARD = 7  # Places on the way out, which shares its row with the start. The way back holds the rest.

# For each size of crowd, how many half lengths aside and how many lizards up each one stands.
_PILES = (
    ((0, 0),),
    ((0, 0), (0, 1)),
    ((0, 0), (1, 1), (-1, 1)),
    ((1, 0), (-1, 0), (1, 1), (-1, 1)),
)


def rightward(position: int) -> bool:
    """Whether a lizard there faces right."""
    return position <= _OUTWARD


class TrackLayout:
    """The string runs from a log out to the right in waves, round a bend, and back below to the finish."""

    def __init__(self, width: int, height: int, waves: bool = True) -> None:
        self.lizard = largest(LIZARDS, width / 7.2, height / 5.5)
        self.bead = largest(props.BEADS, height, self.lizard.width / 2.9)
        self._width, length, margin = width, self.lizard.width, width // 100
        self.roomy = height >= 34
        """Whether there is room for the names above and for plants below."""
        # Each of the two rows has room for a pile of lizards above the string, and for half a bead below it.
        self._pile, self._row = 2 * tall(self.lizard) + 1 + 2 * self.roomy, height // 2
        lowest = self._row - 1 - tall(self.bead) // 2
        self._wave = waves * min(max(0, lowest - self._pile) // 2 + 1, tall(self.lizard) // 2)
        self._out = min(lowest - self._wave, (self._pile + self._row) // 2)
        self._back = self._out + self._row
        self.log = Region(margin, self._out + self._wave, length // 2 * 4 + 3, tall(self.bead) // 2 + 1)
        self.finish = Region(margin, self._back + self._wave, length, self.log.height)
        self._first = self.log.right + 1 + self.bead.width // 2
        self._last = self.finish.right + 1 + self.bead.width // 2
        self._edge = width - 1 - margin - self.bead.width // 2
        self.bend = self._edge - (length + self.bead.width) // 2

    def point(self, along: float) -> tuple[int, int]:
        """A point of the string. Place n is at n, and the bead before it at n - 0.5."""
        if along < 0.5:
            return _between(self.log.x + self.log.width // 2, self._first, 2 * along), self.log.y
        if along <= _OUTWARD:
            part = (along - 0.5) / (_OUTWARD - 0.5)
            return _between(self._first, self.bend, part), self._height(self._out, part)
        if along < _OUTWARD + 1:
            angle = (along - _OUTWARD) * pi
            y = _between(self._height(self._out, 1), self._height(self._back, 1), (1 - cos(angle)) / 2)
            return _between(self.bend, self._edge, sin(angle) ** 0.9), y
        if along <= BEADS - 0.5:
            part = (BEADS - 0.5 - along) / (BEADS - _OUTWARD - 1.5)
            return _between(self._last, self.bend, part), self._height(self._back, part)
        return _between(self.finish.x + self.finish.width // 2, self._last, 2 * (BEADS - along)), self.finish.y

    def _height(self, middle: int, part: float) -> int:
        """Two waves to a row, from trough to trough."""
        return middle + round(self._wave * cos(4 * pi * part))

    def bead_area(self, bead: int) -> Region:
        x, y = self.point(bead - 0.5)
        return Region(x - self.bead.width // 2, y - (tall(self.bead) - 1) // 2, self.bead.width, tall(self.bead))

    def bodies(self, positions: Sequence[int], arrivals: Sequence[int] = ()) -> list[Region]:
        """Each lizard's area. Those on one place climb on each other, the seats in `arrivals` last."""
        order = sorted(range(len(positions)), key=lambda seat: arrivals.index(seat) if seat in arrivals else -1)
        length, bodies = self.lizard.width, []
        for seat, position in enumerate(positions):
            x, y = self._stand(position, positions) if 0 < position < BEADS else self.point(position)
            crowd = [other for other in order if positions[other] == position]
            across, up = _PILES[len(crowd) - 1][crowd.index(seat)]
            if across:
                x = min(x, self._width - length - 1)
            bodies.append(self._body(x + across * (length // 2 + 1), y - up * tall(self.lizard)))
        return bodies

    def _stand(self, position: int, positions: Sequence[int]) -> tuple[int, int]:
        """The middle of a place's pile and the row under its feet, which depend on who is near it."""
        row = [place for place in positions if 0 < place < BEADS and rightward(place) == rightward(position)]
        places = sorted(set(row), reverse=not rightward(position))
        # A lizard is longer than its place, so neighbors make room, but never so that one seems to have won.
        gap, leftmost = round(self.lizard.width * 0.85), self.point(BEADS - 1)[0]
        x = _spread([self.point(place)[0] for place in places], gap, leftmost)[places.index(position)]
        near = [place for place in row if abs(place - position) <= 2]
        on_the_beads = 1 - (tall(self.bead) - 1) // 2
        if len(near) == len(set(near)):
            return x, self.point(position)[1] + on_the_beads
        # A pile and its neighbors stand level, and in front of a crest rather than run into what is above.
        lowest = max(self.point(place)[1] for place in near) + on_the_beads
        return x, max(lowest, self._pile + (0 if rightward(position) else self._row))

    def in_the_air(self, along: float) -> Region:
        x, y = self.point(along)
        return self._body(x, y - tall(self.lizard))

    def _body(self, x: int, feet: int) -> Region:
        length, height = self.lizard.width, tall(self.lizard)
        return Region(min(x - length // 2, self._width - length), footing(self.lizard, feet) - height, length, height)


def _spread(columns: Sequence[int], gap: int, leftmost: int) -> list[int]:
    """Moves ascending columns until they are `gap` apart, as evenly to both sides as `leftmost` allows."""
    # With the gaps taken out, they need only be in order.
    closed = [column - gap * place for place, column in enumerate(columns)]
    moved = ((max(closed[: place + 1]) + min(closed[place:])) // 2 for place in range(len(closed)))
    return [max(column, leftmost) + gap * place for place, column in enumerate(moved)]


def _between(start: int, end: int, part: float) -> int:
    return round(start + part * (end - start))
