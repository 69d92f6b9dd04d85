"""The string of beads and the lizards on it. Nothing is ever drawn over a bead but the number of its hop."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import BEADS
from lizard_tui.pacing import RoundSoFar
from lizard_tui.tui.art import props
from lizard_tui.tui.art.lizards import Racer, draw_lizard
from lizard_tui.tui.art.pixels import draw, largest, shadow, tall
from lizard_tui.tui.track_layout import TrackLayout
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, BOLD
from tabletop_tui.tui.widgets.panel import Panel

_LEAST_COLUMNS = 30
_THREAD = Picture.of("a")
_POINTERS = (
    Picture.of("aaaaa .aaa. ..a..", "V"),
    Picture.of("..aaa.. ..aaa.. aaaaaaa .aaaaa. ..aaa.. ...a...", "|\nV"),
)
_END_INKS = {1: "green", BEADS: "pink"}


class Race(NamedTuple):
    racers: tuple[Racer, ...]
    positions: tuple[int, ...]
    moment: RoundSoFar | None = None
    lit: tuple[int, ...] = ()
    """The seats that are pointed at."""
    finish_lit: bool = False
    colored: bool = True


def least_track_rows(columns: int) -> int:
    """A narrow track needs four lanes, and a wide one two."""
    return 6 if columns >= 80 else 8


def _draw_string(canvas: Canvas, layout: TrackLayout) -> None:
    points = layout.string()
    lanes = {layout.place(place).bottom + tall(layout.bead) // 2 for place in range(BEADS)}
    for x, y in sorted(set(points), key=lambda point: point[1] in lanes):
        if canvas.ascii:
            canvas.put(x, y // 2, "-" if y in lanes else ":", "brown", ART)
        else:
            draw(canvas, x, y, _THREAD, "brown")


def _draw_bead(canvas: Canvas, area: Region, bead: Picture, ink: str) -> None:
    if canvas.ascii:  # On the string's own row.
        top = (area.y + area.height // 2) // 2 - len(bead.letters) // 2
        letters = bead.letters if area.height >= 6 else bead.letters[:1]
        for row, text in enumerate(letters, top):
            canvas.put(area.x + (area.width - max(map(len, letters)) + 1) // 2, row, text, ink, ART)
    else:
        draw(canvas, *area.offset, bead, ink)


@lru_cache(maxsize=2)
def _empty_track(width: int, height: int, ground: str, lettered: bool) -> tuple[Canvas, TrackLayout]:
    """Letters are too coarse for waves."""
    canvas, layout = Canvas(width, height, ground, lettered), TrackLayout.fitting(width, 2 * height, not lettered)
    if layout.bead.width > 4 and not lettered:
        for x, plant in zip(range(3, width - 6, 11), cycle(props.PLANTS)):
            draw(canvas, x, 2 * height - tall(plant), plant, "lit")
    _draw_string(canvas, layout)
    for place, picture in ((0, props.log), (BEADS, props.checkers)):
        area = layout.platform(place)
        if lettered:
            canvas.put(area.x, (area.y + area.height // 2) // 2, picture(*area.size).letters[0], "brown", ART)
        else:
            draw(canvas, *area.offset, picture(*area.size), "brown")
    for bead in range(1, BEADS + 1):
        _draw_bead(canvas, layout.bead_area(bead), layout.bead, _END_INKS.get(bead, "gray"))
    return canvas, layout


def _point_at(canvas: Canvas, target: Region, crowd: Sequence[Region], place: Region, colored: bool) -> None:
    """An arrow where there is room above it, and otherwise a glow. Both keep to its place."""
    room = target.y - place.y
    on_top = bool(crowd) and not any(other.y < target.y for other in crowd)
    if on_top and 2 <= room < 4:
        canvas.put(target.x + target.width // 2, target.y // 2 - 1, "▼", "cursor", BOLD)
    elif on_top and room >= 4:
        arrow = largest(_POINTERS, target.width / 2.5, room - 1)
        y = max(place.y, target.y - tall(arrow) - 1)
        draw(canvas, target.x + (target.width - arrow.width) // 2, y, arrow, "cursor")
    elif colored and not canvas.ascii:
        glow = target.grow((1, 1, 0, 1)).intersection(place)
        draw(canvas, *glow.offset, Picture(("a" * glow.width,) * glow.height), "trail")
    else:
        canvas.put(place.x + place.width // 2, place.bottom // 2, "▲", "cursor", BOLD)


def _number_beads(canvas: Canvas, layout: TrackLayout, beads: dict[int, int], colored: bool) -> None:
    """Each bears its tile's number, which shows without color too."""
    for number, bead in beads.items():
        area, ink = layout.bead_area(bead), _END_INKS.get(bead, "cursor")
        if colored:
            _draw_bead(canvas, area, shadow(layout.bead), ink)
        canvas.put(area.x + area.width // 2, (area.y + area.height // 2) // 2, str(number), "ground", BOLD, ink)


class Track(Panel[Race]):
    ground = "leaf1"

    def draw(self, canvas: Canvas, subject: Race) -> None:
        if canvas.width < _LEAST_COLUMNS or canvas.height < least_track_rows(canvas.width):
            return  # The window is too small to play in, or lies under a phone's keyboard.
        moment, positions = subject.moment, subject.positions
        # Without color, lizards would run into a string and beads that are as solid as they.
        empty, layout = _empty_track(canvas.width, canvas.height, self.ground, canvas.ascii or not subject.colored)
        canvas.paste(empty)
        bodies = layout.bodies(positions, moment.arrivals if moment else ())
        for seat in subject.lit:
            crowd = [body.area for body, at in zip(bodies, positions, strict=True) if at == positions[seat]]
            _point_at(canvas, bodies[seat].area, crowd, layout.place(positions[seat]), subject.colored)
        finish = layout.place(BEADS)
        if subject.finish_lit:
            _point_at(canvas, finish, [], finish, subject.colored)
        if BEADS not in positions and finish.height >= tall(props.FLAGS[0]):  # The winner takes the flag's place.
            flag = largest(props.FLAGS, finish.width - 2, finish.height)
            draw(canvas, finish.x + (finish.width - flag.width) // 2, finish.bottom - tall(flag), flag)
        if moment:
            _number_beads(canvas, layout, moment.numbered_beads, subject.colored)

        if moment and moment.step == "air":
            bodies[moment.seat] = layout.in_the_air(positions[moment.seat], positions[moment.seat] + moment.way)
        for seat in sorted(range(len(bodies)), key=lambda seat: -bodies[seat].area.bottom):
            (lizard, area), position = bodies[seat], positions[seat]
            turned_back = bool(moment and moment.seat == seat and moment.way < 0 and moment.step != "landed")
            rightward = layout.rightward(position) != turned_back
            crowned = position == BEADS and finish.height > tall(lizard)
            draw_lizard(canvas, area.x + area.width // 2, area.bottom, lizard, subject.racers[seat], rightward, crowned)
        if BEADS in positions:
            props.draw_confetti(canvas, 0)
