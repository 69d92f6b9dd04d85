"""The string of beads, winding across the screen, and the lizards on it."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.lizard.components import BEADS
from engine.players import Player
from lizard_tui.tui import art
from tabletop_tui.session.choices import by
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, tags
from tabletop_tui.tui.widgets.panel import Panel

_BEAD = Picture.of("..... .aaa. awaaa aaaaa .aaa. .....")
_LANE_ROWS = 6  # The least that a lane needs before the string takes a third one.


class Hop(NamedTuple):
    """A lizard in the air, halfway to the next place."""

    seat: int
    to: int


class Race(NamedTuple):
    players: tuple[Player, ...]
    positions: tuple[int, ...]
    mover: int | None = None
    hop: Hop | None = None
    counted: str = ""
    """Shown over the lizard that is moving."""


def token(tag: str, color: str, rightward: bool = True) -> Line:
    """A lizard in one row."""
    body = Span(tag, "black", BOLD, color)
    tail, head = Span("~", color, ART), Span("►" if rightward else "◄", color, ART)
    return [tail, body, head] if rightward else [head, body, tail]


class _Course:
    """Where each place between two beads lies."""

    def __init__(self, width: int, height: int) -> None:
        self.lanes = 3 if height >= 3 * _LANE_ROWS else 2
        self.per_lane = -(-(BEADS + 1) // self.lanes)
        self.rows = height // self.lanes
        self.big_beads = self.rows >= 8
        self.pitch = (width - (0 if self.lanes == 2 else 6)) // self.per_lane
        self.left = (width - self.pitch * self.per_lane) // 2
        self.top = height - self.rows * self.lanes
        self.headroom = self.rows - 1 - self.big_beads

    def slots(self, picture: Picture, rows: int) -> tuple[int, int]:
        """How many such pictures fit on one place, side by side and in all."""
        across = self.pitch // (picture.width + 1)
        return across, across * (self.headroom // rows)

    def rightward(self, position: int) -> bool:
        return position // self.per_lane % 2 == 0

    def spot(self, position: int) -> tuple[int, int]:
        """Its middle column, and the string's row there."""
        lane, along = divmod(position, self.per_lane)
        column = along if self.rightward(position) else self.per_lane - 1 - along
        return self.left + column * self.pitch + self.pitch // 2, self.top + lane * self.rows + self.headroom


def _meadow(canvas: Canvas, course: _Course) -> None:
    for bead in range(1, BEADS + 1):
        (x1, y1), (x2, y2) = course.spot(bead - 1), course.spot(bead)
        plant = art.PLANTS[bead * 5 // 3 % len(art.PLANTS)]
        if y1 == y2 and course.pitch > 12 and bead % 3 != 1:
            y = y1 - plant.height - 1 - course.big_beads - bead % 2
            canvas.picture((x1 + x2 - plant.width) // 2, y, plant, "line")
    x, y = course.spot(BEADS)
    x += course.pitch // 2 if course.rightward(BEADS) else -course.pitch // 2 - art.FLAG.width + 1
    canvas.picture(x, y + 1 - art.FLAG.height, art.FLAG)


def _string(canvas: Canvas, course: _Course, bead: int) -> None:
    """One bead, and the string from the place before it to the place after."""
    (x1, y1), (x2, y2) = course.spot(bead - 1), course.spot(bead)
    x, y = (x1 + x2) // 2, (y1 + y2) // 2
    if y1 == y2:
        canvas.put(min(x1, x2), y1, "─" * abs(x2 - x1), "brown", ART)
    else:
        right = course.rightward(bead - 1)
        x = min(canvas.width - 2, x1 + course.pitch // 2) if right else max(1, x1 - course.pitch // 2)
        for row, corner in ((y1, "╮" if right else "╭"), (y2, "╯" if right else "╰")):
            canvas.put(min(x, x1), row, "─" * abs(x - x1), "brown", ART)
            canvas.put(x, row, corner, "brown", ART)
        for row in range(y1 + 1, y2):
            canvas.put(x, row, "│", "brown", ART)
    ink = {1: "green", BEADS: "pink"}.get(bead, "gray")
    if canvas.ascii:
        canvas.put(x, y, "O", ink, ART)
    elif course.big_beads:
        canvas.picture(x - 2, y - 1, _BEAD, ink)
    else:
        canvas.put(x - 1, y, "▐█▌", ink, ART)


def _lizards(canvas: Canvas, course: _Course, race: Race, seats: list[int], x: int, y: int, right: bool) -> None:
    """The largest pictures that fit on the place, in a pile. A name goes above its lizard, or failing that on it."""
    names = [player.name for player in race.players]
    for picture, above in product(reversed(art.LIZARDS), (True, False)):
        across, room = course.slots(picture, picture.height + above)
        if room < len(seats):
            continue
        across, short = min(across, len(seats)), tags(names, picture.width if above else picture.width // 2)
        for place, seat in enumerate(seats):
            color = race.players[seat].piece or "green"
            left = x + place % across * (picture.width + 1) - (across * (picture.width + 1) - 1) // 2
            top = y - picture.height - place // across * (picture.height + above)
            canvas.picture(left, top, picture if right else picture.mirrored(), color)
            label = Span(short[seat], color, BOLD) if above else Span(short[seat], "black", BOLD, color)
            canvas.center(top - 1 if above else top + (picture.height - 1) // 2, [label], left, picture.width)
        return
    short = tags(names, min(8, course.pitch - 3))
    for row, seat in enumerate(seats, 1):
        canvas.center(y - row, token(short[seat], race.players[seat].piece or "green", right), x - 8, 17)


@lru_cache(maxsize=1)
def _empty_course(width: int, height: int, ground: str, ascii_only: bool) -> Canvas:
    canvas, course = Canvas(width, height, ground, ascii_only), _Course(width, height)
    _meadow(canvas, course)
    for bead in range(1, BEADS + 1):
        _string(canvas, course, bead)
    for position in range(BEADS + 1):
        x, y = course.spot(position)
        label = {0: Span("START", "green", BOLD), BEADS: Span("WIN", "pink", BOLD)}.get(position)
        canvas.center(y, [label or Span(str(position), "dim")], x - 4, 9)
    return canvas


class BeadString(Panel[Race]):
    ground = "leaf1"

    def draw(self, canvas: Canvas, subject: Race) -> None:
        course, hop = _Course(canvas.width, canvas.height), subject.hop
        canvas.paste(_empty_course(canvas.width, canvas.height, self.ground, canvas.ascii))
        standing = [seat for seat in range(len(subject.players)) if not (hop and hop.seat == seat)]
        for position, seats in by(standing, subject.positions.__getitem__).items():
            _lizards(canvas, course, subject, seats, *course.spot(position), course.rightward(position))
        if subject.mover is None:
            return
        at = subject.positions[subject.mover]
        x, y = course.spot(at)
        if hop:
            to_x, to_y = course.spot(hop.to)
            _lizards(canvas, course, subject, [hop.seat], (x + to_x) // 2, (y + to_y) // 2 - 1, course.rightward(at))
        elif subject.counted:
            canvas.center(y, [Span(f"{subject.counted:^5}", "ground", BOLD, "select")], x - 4, 9)
