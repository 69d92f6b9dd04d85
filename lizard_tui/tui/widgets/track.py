"""The string of beads, the lizards on it, and whatever points at them."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import BEADS, MOODS
from engine.lizard.events import Leaped
from lizard_tui.pacing import Moment
from lizard_tui.tui.art import props
from lizard_tui.tui.art.confetti import draw_confetti
from lizard_tui.tui.art.lizards import Racer, draw_lizard
from lizard_tui.tui.art.pixels import draw, largest, slab, tall
from lizard_tui.tui.art.pointers import mark, point_at
from lizard_tui.tui.track_layout import TrackLayout, rightward
from tabletop_tui.session.choices import by
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, BOLD, Span, joined
from tabletop_tui.tui.widgets.panel import Panel

_THREAD = Picture.of("a")
_END_INKS = {1: "green", BEADS: "pink"}


class Race(NamedTuple):
    racers: tuple[Racer, ...]
    positions: tuple[int, ...]
    moment: Moment | None = None
    lesson: str = ""
    """What the tutorial points at: `me`, `happy`, `sad` or `finish`."""


def _draw_string(canvas: Canvas, layout: TrackLayout) -> None:
    steps = max(40, canvas.width // 3)  # Enough for the string to have no gap at its turn.
    for x, y in {layout.point(step / steps) for step in range(steps // 4, BEADS * steps + 1)}:
        if canvas.ascii:
            canvas.put(x, (y + 1) // 2, "." if x > layout.turn else "-", "brown", ART)
        else:
            draw(canvas, x, y, _THREAD, "brown")


def _bead(layout: TrackLayout, bead: int) -> Region:
    x, y = layout.point(bead - 0.5)
    return Region(x - layout.bead.width // 2, y - (tall(layout.bead) - 1) // 2, layout.bead.width, tall(layout.bead))


def _draw_bead(canvas: Canvas, layout: TrackLayout, bead: int, ink: str) -> None:
    x, y = _bead(layout, bead).offset
    draw(canvas, x, y + canvas.ascii, layout.bead, ink)


def _draw_hops(canvas: Canvas, layout: TrackLayout, leap: Leaped, done: int) -> None:
    """The beads still to leap over. They bear their tiles' numbers, which show without color too."""
    beads = range(leap.start + 1, leap.to + 1) or range(leap.start, leap.to, -1)
    for number, bead in enumerate(beads[done:], done + 1):
        ink = _END_INKS.get(bead, "cursor")
        _draw_bead(canvas, layout, bead, ink)
        x, y = layout.point(bead - 0.5)
        canvas.put(x, (y + canvas.ascii) // 2, str(number), "ground", BOLD, ink)


def _draw_number(canvas: Canvas, layout: TrackLayout, place: int, ink: str, ground: str | None = None) -> None:
    x = (_bead(layout, place).x + _bead(layout, place + 1).right - len(str(place)) + 1) // 2
    canvas.put(x, layout.point(place)[1] // 2 + 1, str(place), ink, ground=ground)


@lru_cache(maxsize=1)
def _empty_track(width: int, height: int, ground: str, ascii_only: bool) -> Canvas:
    canvas, layout = Canvas(width, height, ground, ascii_only), TrackLayout(width, 2 * height)
    lizard = layout.lizard
    if not ascii_only:
        for place in range(2, BEADS - 1, 2):
            x, y = layout.point(place + 0.5 * (place % 3))
            plant = props.PLANTS[place // 2 % len(props.PLANTS)]
            draw(canvas, x - 3, y - tall(lizard) * (2 + place % 3) // 4 - tall(plant), plant, "lit")
    _draw_string(canvas, layout)
    for place in range(1, BEADS + 1):
        _draw_bead(canvas, layout, place, _END_INKS.get(place, "gray"))
    for place in range(1, BEADS + 1):
        _draw_number(canvas, layout, place, "dim")
    x, y = layout.point(BEADS)
    flag = largest(props.FLAGS, lizard.width, 1.5 * tall(lizard))
    draw(canvas, max(0, x - flag.width), y + 1 - tall(flag), flag)
    return canvas


def _draw_names(canvas: Canvas, x: int, racers: tuple[Racer, ...]) -> None:
    names = (
        [Span(f" {each.initial} ", "black", BOLD, each.color), Span(f" {each.name}", each.color)] for each in racers
    )
    canvas.center(0, joined(names, "   "), x, canvas.width - x)


def _body(layout: TrackLayout, stand: tuple[int, int]) -> Region:
    width, height = layout.lizard.width, tall(layout.lizard)
    return Region(stand[0] - width // 2, stand[1] - height, width, height)


def _draw_place(canvas: Canvas, layout: TrackLayout, position: int, bodies: list[Region]) -> None:
    """A crowd stands on one patch, and the number of any place that is taken stands out."""
    if len(bodies) > 1 and not canvas.ascii:
        for body in bodies:
            patch = body.grow((1, 1, 0, 1))
            draw(canvas, *patch.offset, slab(*patch.size), "trail")
    if position:
        _draw_number(canvas, layout, position, "ground", "accent")


class Track(Panel[Race]):
    ground = "leaf1"

    def draw(self, canvas: Canvas, subject: Race) -> None:
        layout, moment, positions = TrackLayout(canvas.width, 2 * canvas.height), subject.moment, subject.positions
        canvas.paste(_empty_track(canvas.width, canvas.height, self.ground, canvas.ascii))
        if canvas.height > 16:
            _draw_names(canvas, layout.lizard.width + 2, subject.racers)
        stands = layout.stands(positions)
        for position, seats in by(range(len(stands)), positions.__getitem__).items():
            _draw_place(canvas, layout, position, [_body(layout, stands[seat]) for seat in seats])
        leap = moment and moment.leap
        if moment and leap and moment.step in ("hop", "air", "landed"):
            _draw_hops(canvas, layout, leap, done=0 if moment.step == "landed" else moment.hops)
        if moment and leap and moment.step == "air":
            x, y = layout.point(positions[leap.seat] + (0.5 if leap.to > leap.start else -0.5))
            stands[leap.seat] = min(x, canvas.width - layout.lizard.width // 2 - 1), y - tall(layout.lizard)
        if BEADS in positions:
            draw_confetti(canvas, 0)

        for seat in sorted(range(len(stands)), key=lambda seat: bool(leap and leap.seat == seat)):
            draw_lizard(canvas, *stands[seat], layout.lizard, subject.racers[seat], rightward(positions[seat]))
        self._pointers(canvas, layout, subject, [_body(layout, stand) for stand in stands])

    def _pointers(self, canvas: Canvas, layout: TrackLayout, race: Race, bodies: list[Region]) -> None:
        moment, positions = race.moment, race.positions
        if BEADS in positions:
            winner = bodies[positions.index(BEADS)]
            crown = largest(props.CROWNS, winner.width / 2, winner.height)
            draw(canvas, winner.x + 1, winner.y - tall(crown), crown, "yellow")
        elif moment and moment.touched:
            # A face just over another lizard would seem to be that one's.
            others = [body.grow((body.height, 0, 0, 0)) for at, body in enumerate(bodies) if at not in moment.touched]
            taken = [*bodies, *others, _bead(layout, BEADS)]
            for crowd in by(moment.touched, positions.__getitem__).values():
                taken += point_at(canvas, Region.from_union([bodies[at] for at in crowd]), taken, moment.poured.mood)
        elif moment and moment.leap and moment.step != "air":
            mark(canvas, bodies[moment.seat], [*bodies, *(_bead(layout, bead) for bead in range(1, BEADS + 1))])
        elif race.lesson == "finish":
            point_at(canvas, _bead(layout, BEADS), bodies)
        elif race.lesson:
            point_at(canvas, bodies[0], bodies, next((mood for mood in MOODS if mood == race.lesson), None))
