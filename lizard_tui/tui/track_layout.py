"""Where the string, its beads and the places between them lie, in pixels."""

from math import cos, pi, sin

from engine.lizard.components import BEADS

from .art import props
from .art.lizards import LIZARDS
from .art.pixels import largest, tall

_OUTWARD = 8  # Places on the way out. The way back, which has no starting line to leave room for, holds the rest.


def rightward(position: int) -> bool:
    """Whether a lizard there faces right."""
    return position <= _OUTWARD


class TrackLayout:
    """The string runs out to the right in waves, round a bend, and back below."""

    def __init__(self, width: int, height: int) -> None:
        self.lizard = largest(LIZARDS, width / 7.2, height / 5.5)
        self.bead = largest(props.BEADS, height, self.lizard.width / 2.9)
        above, below = 2 * tall(self.lizard), (tall(self.bead) + 1) // 2 + 1
        spare = max(0, height // 2 - above - below)
        self._wave = min(spare // 2, tall(self.lizard) // 2)
        self._out = above + 1 + spare // 2
        self._back = self._out + height // 2
        self._first = self.lizard.width + 1 + self.bead.width // 2
        self._last = self.lizard.width // 2 + width // 50
        self._edge = width - 1 - self.bead.width // 2
        self.turn = self._edge - self.lizard.width // 2 - 1

    def point(self, along: float) -> tuple[int, int]:
        """A point of the string. Place n is at n, and the bead before it at n - 0.5."""
        if along < 0.5:
            return round(self._first - (1 - 2 * along) * (self._first - self.lizard.width // 2)), self._out
        if along <= _OUTWARD:
            part = (along - 0.5) / (_OUTWARD - 0.5)
            return round(self._first + part * (self.turn - self._first)), self._out + self._swell(part)
        if along < _OUTWARD + 1:
            angle = (along - _OUTWARD) * pi
            x = self.turn + sin(angle) ** 0.9 * (self._edge - self.turn)
            return round(x), round(self._out + (1 - cos(angle)) / 2 * (self._back - self._out))
        part = (BEADS - along) / (BEADS - _OUTWARD - 1)
        return round(self._last + part * (self.turn - self._last)), self._back + self._swell(part)

    def _swell(self, part: float) -> int:
        return round(self._wave * sin(3 * pi * part))

    def stands(self, positions: tuple[int, ...]) -> list[tuple[int, int]]:
        """Each lizard's middle column, and the row under its feet. Those on one place climb on each other."""
        width, height = self.lizard.width, tall(self.lizard)
        stands = []
        for seat, position in enumerate(positions):
            x, y = self.point(position)
            if position == 0:
                # Abreast, each keeping its own place on the starting line.
                stands.append((x, self._out + (seat + 1 - (len(positions) + 1) // 2) * height))
                continue
            crowd, rank = positions.count(position), positions[:seat].count(position)
            across, up = _PILES[crowd - 1][rank]
            # Neighbors lean away from each other, since a lizard is longer than its place.
            for other in {position - 1, position + 1} & set(positions):
                apart = x - self.point(other)[0]
                if 0 < abs(apart) < width:
                    x += (width - abs(apart)) // 2 * (1 if apart > 0 else -1)
            if across:
                x = max(x, (width + 1) * (2 if rightward(position) and 0 in positions else 1))
            x = min(max(x, width // 2), self._edge + self.bead.width // 2 - (width + 1 if across else width // 2))
            stands.append((x + across * (width + 1) // 2, y - up * height))
        return stands


# For each size of crowd, how many half lengths aside and how many lizards up each one stands.
_PILES = (
    ((0, 0),),
    ((0, 0), (0, 1)),
    ((0, 0), (-1, 1), (1, 1)),
    ((-1, 0), (1, 0), (-1, 1), (1, 1)),
)
