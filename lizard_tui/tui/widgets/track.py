"""The string of beads, the lizards on it, and whatever points at them."""

from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import BEADS, MOODS
from lizard_tui.pacing import Moment
from lizard_tui.tui.art import props
from lizard_tui.tui.art.confetti import draw_confetti
from lizard_tui.tui.art.lizards import Racer, draw_lizard
from lizard_tui.tui.art.pixels import draw, largest, slab, tall
from lizard_tui.tui.art.pointers import point_at, point_down_at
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
    colored: bool = True
    picker: int | None = None


def _draw_string(canvas: Canvas, layout: TrackLayout) -> None:
    steps = max(40, canvas.width // 3)  # Enough for the string to have no gap at its bend.
    for x, y in {layout.point(step / steps) for step in range(steps // 4, BEADS * steps)}:
        if canvas.ascii:
            canvas.put(x, _row(y), "." if x > layout.bend else "-", "brown", ART)
        else:
            draw(canvas, x, y, _THREAD, "brown")


def _row(y: int) -> int:
    """Where a letter goes that belongs on the string."""
    return (y + 1) // 2


def _draw_bead(canvas: Canvas, layout: TrackLayout, bead: int, ink: str) -> None:
    x, y = layout.bead_area(bead).offset
    if canvas.ascii:
        y = 2 * _row(layout.point(bead - 0.5)[1]) + 1 - tall(layout.bead) // 2
    draw(canvas, x, y, layout.bead, _END_INKS.get(bead, ink))


@lru_cache(maxsize=1)
def _empty_track(width: int, height: int, ground: str, lettered: bool) -> tuple[Canvas, TrackLayout]:
    """Letters are too coarse for waves."""
    canvas, layout = Canvas(width, height, ground, lettered), TrackLayout(width, 2 * height, waves=not lettered)
    if layout.roomy and not lettered:
        for x, plant in zip(range(layout.finish.right + 9, width - 6, 11), cycle(props.PLANTS)):
            draw(canvas, x, 2 * height - tall(plant), plant, "lit")
    _draw_string(canvas, layout)
    for area, picture in ((layout.log, props.log), (layout.finish, props.checkers)):
        if lettered:
            canvas.put(area.x, _row(area.y), picture(*area.size).letters[0], "brown", ART)
        else:
            draw(canvas, *area.offset, picture(*area.size), "brown")
    for bead in range(1, BEADS + 1):
        _draw_bead(canvas, layout, bead, "gray")
    return canvas, layout


def _draw_names(canvas: Canvas, racers: tuple[Racer, ...]) -> None:
    names = (
        [Span(f" {each.initial} ", "black", BOLD, each.color), Span(f" {each.name}", each.color)] for each in racers
    )
    canvas.center(0, joined(names, "   "))


def _draw_place_numbers(canvas: Canvas, layout: TrackLayout, positions: tuple[int, ...]) -> None:
    for place in set(positions) - {0, BEADS}:
        x = (layout.bead_area(place).x + layout.bead_area(place + 1).right - len(str(place)) + 1) // 2
        row = min(layout.point(place)[1] // 2 + 1, canvas.height - 1)
        canvas.put(x, row, str(place), "ground", ground="accent")


def _draw_hop_numbers(canvas: Canvas, layout: TrackLayout, beads: dict[int, int]) -> None:
    """Each bead bears its tile's number, which shows without color too."""
    for number, bead in beads.items():
        x, y = layout.point(bead - 0.5)
        canvas.put(x - 1 + layout.bead.width % 2, _row(y), str(number), "ground", BOLD, _END_INKS.get(bead, "cursor"))


def _draw_pointers(canvas: Canvas, layout: TrackLayout, race: Race, bodies: list[Region]) -> None:
    moment, beads = race.moment, [layout.bead_area(bead) for bead in range(1, BEADS + 1)]
    scenery = [*beads, layout.log, layout.finish]
    if moment and moment.touched:
        # A face just over another lizard would seem to be that one's.
        others = [body.grow((body.height, 0, 0, 0)) for seat, body in enumerate(bodies) if seat not in moment.touched]
        taken = [*bodies, *others, beads[-1]]
        for crowd in by(moment.touched, race.positions.__getitem__).values():
            target = Region.from_union([bodies[seat] for seat in crowd])
            taken += point_at(canvas, target, taken, scenery, moment.poured.mood)
    elif moment and moment.leap and moment.step != "air":
        point_down_at(canvas, bodies[moment.seat], [*bodies, *(each.shrink((0, 0, 1, 0)) for each in scenery)])
    elif race.lesson:
        mood = next((mood for mood in MOODS if mood == race.lesson), None)
        point_at(canvas, beads[-1] if race.lesson == "finish" else bodies[0], bodies, scenery, mood)


class Track(Panel[Race]):
    ground = "leaf1"

    def draw(self, canvas: Canvas, subject: Race) -> None:
        moment, positions = subject.moment, subject.positions
        # Without color, lizards would run into a string and beads that are as solid as they.
        lettered = canvas.ascii or not subject.colored
        empty, layout = _empty_track(canvas.width, canvas.height, self.ground, lettered)
        canvas.paste(empty)
        if layout.roomy:
            _draw_names(canvas, subject.racers)
        if BEADS not in positions:  # The winner takes its place.
            flag = largest(props.FLAGS, layout.lizard.width, 1.5 * tall(layout.lizard))
            draw(canvas, layout.finish.x + 1, layout.finish.y - tall(flag), flag)

        bodies = layout.bodies(positions, moment.arrivals if moment else ())
        active = moment.seat if moment and moment.leap else subject.picker
        if moment and moment.step == "air":
            bodies[moment.seat] = layout.in_the_air(positions[moment.seat] + moment.way / 2)
        elif active is not None and not (canvas.ascii or BEADS in positions):
            glow = bodies[active].grow((1, 1, 0, 1))  # There is not always room for an arrow.
            draw(canvas, *glow.offset, slab(*glow.size), "trail")
        counted = moment.numbered_beads if moment else {}
        for bead in counted.values() if subject.colored else ():
            _draw_bead(canvas, layout, bead, "cursor")
        if BEADS not in positions:
            _draw_pointers(canvas, layout, subject, bodies)
        # A nose hides the tail ahead of it, and nothing hides the lizard whose turn it is.
        for seat in sorted(range(len(bodies)), key=lambda seat: (seat == active, -positions[seat])):
            body, position = bodies[seat], positions[seat]
            x, racer = body.x + body.width // 2, subject.racers[seat]
            if not (subject.colored or canvas.ascii):  # A gap tells it from its neighbor.
                canvas.fill(body.x - 1, body.y // 2, body.width + 2, body.height // 2, self.ground)
            draw_lizard(canvas, x, body.bottom, layout.lizard, racer, rightward(position), crowned=position == BEADS)

        # One set of numbers at a time.
        if counted:
            _draw_hop_numbers(canvas, layout, counted)
        else:
            _draw_place_numbers(canvas, layout, positions)
        if BEADS in positions:
            draw_confetti(canvas, 0)
