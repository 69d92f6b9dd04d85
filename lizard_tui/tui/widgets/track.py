"""The string of beads and the lizards on it, measured in pixels.

The string winds down the window in lanes. A lizard stands on the two beads beside its place, and a crowd shrinks until
it fits there, so that no lizard ever hides a bead or another lizard. Only the number of its hop is drawn over a bead.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from math import ceil, cos, pi, sin
from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import BEADS
from lizard_tui.pacing import RoundSoFar
from lizard_tui.tui.art import props
from lizard_tui.tui.art.lizards import RACING_LIZARDS, Racer, draw_lizard, footing
from lizard_tui.tui.art.pixels import draw, largest, shadow, tall
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, BOLD
from tabletop_tui.tui.widgets.panel import Panel

_SLOTS = BEADS + 2  # One for each place, and a second for the start, where all begin side by side.
_LEAST_COLUMNS = 30
_THREAD = Picture.of("a")
_POINTERS = (
    Picture.of("aaaaa .aaa. ..a..", "V"),
    Picture.of("..aaa.. ..aaa.. aaaaaaa .aaaaa. ..aaa.. ...a...", "|\nV"),
)
_END_INKS = {1: "green", BEADS: "pink"}


# Where everything lies


class Body(NamedTuple):
    lizard: Picture
    area: Region


def _stride(lizard: Picture) -> int:
    """How much higher a lizard stands on another's back. Long legs reach down past the other's crest."""
    return tall(lizard) - 2 if tall(lizard) >= 6 else tall(lizard)


def _pile_height(lizard: Picture, layers: int) -> int:
    return tall(lizard) + (layers - 1) * _stride(lizard) - footing(lizard, 1)


class TrackLayout:
    def __init__(self, width: int, height: int, lanes: int, waves: bool = True) -> None:
        self._across, self._lane = ceil(_SLOTS / lanes), height // lanes // 2 * 2
        beads = (props.SMALLEST_BEAD, *props.BEADS)
        self.bead = largest(beads, max(4, width / self._across / 2.2), max(self._lane / 2.8, min(4, self._lane - 4)))
        # The string bends at the right and, with a third lane, at the left.
        margin = self.bead.width + width // 100
        self._left = margin if lanes > 2 else width // 100
        self._pitch = (width - self._left - margin) / self._across
        self._top = (height - lanes * self._lane) // 4 * 2

        room = (self._lane - tall(self.bead)) // 2 * 2
        lizards = [each for each in RACING_LIZARDS if each.width <= self._pitch and _pile_height(each, 1) <= room]
        # A pair on one place is so common that large lizards must not shrink for it.
        fitting = [each for each in lizards if each.width <= 7 or _pile_height(each, 2) <= room]
        self.lizard = fitting[-1] if fitting else RACING_LIZARDS[0]
        spare = room - _pile_height(self.lizard, 2)
        self._wave = max(0, min(spare // 4 * 2, tall(self.bead) // 4 * 2)) if waves else 0
        self._headroom = room - self._wave - (2 if spare - self._wave >= 4 else 0)  # Or the beads touch the tray.

    @classmethod
    def fitting(cls, width: int, height: int, waves: bool = True) -> "TrackLayout":
        """With the largest lizards, and then the fewest bends."""
        layouts = [cls(width, height, lanes, waves) for lanes in (2, 3, 4, 5)]
        return max(layouts, key=lambda layout: RACING_LIZARDS.index(layout.lizard))

    # The string

    def rightward(self, position: int) -> bool:
        """Whether the way ahead leads to the right."""
        return (position + 1) // self._across % 2 == 0

    def _on_lane(self, lane: int, slots: float) -> tuple[int, int]:
        """The point of the string so many slots along a lane."""
        from_left = self._across - slots if lane % 2 else slots
        dip = self._wave * (1 - cos(from_left * pi / 2)) / 2
        y = self._top + lane * self._lane + self._headroom + tall(self.bead) // 2 + round(dip)
        return self._left + round(from_left * self._pitch), y

    def _in_bend(self, lane: int, part: float) -> tuple[int, int]:
        """Between the end of a lane and the start of the next."""
        (x, above), (_, below) = self._on_lane(lane, self._across), self._on_lane(lane + 1, 0)
        outward = round(sin(part * pi) ** 0.6 * (self.bead.width // 2))
        return x - outward if lane % 2 else x + outward, round(above + (1 - cos(part * pi)) / 2 * (below - above))

    def string(self) -> list[tuple[int, int]]:
        """Its pixels, from the log to the finish."""
        steps = 4 * max(ceil(self._pitch), self._lane)
        points = []
        for slot in range(2, _SLOTS - 1):
            lane, along = divmod(slot, self._across)
            points += [self._on_lane(lane, along + step / steps) for step in range(steps)]
            if along == self._across - 1:
                points += [self._in_bend(lane, step / steps) for step in range(steps)]
        return points

    def bead_area(self, bead: int) -> Region:
        """The bead that leads to the place of that number."""
        lane, along = divmod(bead + 1, self._across)
        x, y = self._on_lane(lane, along) if along else self._in_bend(lane - 1, 0.5)
        return Region(x - self.bead.width // 2, y - tall(self.bead) // 2, self.bead.width, tall(self.bead))

    # Places

    def place(self, position: int) -> Region:
        """The room for the lizards there, which ends where the beads begin."""
        lane, along = divmod(position + 1, self._across)
        first = along if position else 0
        (x, y), (other_x, other_y) = self._on_lane(lane, first), self._on_lane(lane, along + 1)
        floor = (min(y, other_y) - tall(self.bead) // 2) // 2 * 2
        return Region(min(x, other_x), floor - self._headroom, abs(other_x - x), self._headroom)

    def platform(self, position: int) -> Region:
        """Under the start or the finish: the log, or the checkered mat."""
        place, clear = self.place(position), self.bead.width // 2 + 1
        bead_on_the_left = position == BEADS and self.rightward(position)
        return Region(place.x + (clear if bead_on_the_left else 0), place.bottom, place.width - clear, tall(self.bead))

    def bodies(self, positions: Sequence[int], arrivals: Sequence[int] = ()) -> list[Body]:
        """Those on one place climb on each other, the seats in `arrivals` last."""
        order = sorted(range(len(positions)), key=lambda seat: arrivals.index(seat) if seat in arrivals else -1)
        bodies: dict[int, Body] = {}
        for position in set(positions):
            crowd = [seat for seat in order if positions[seat] == position]
            bodies.update(zip(crowd, self._crowd(self.place(position), len(crowd)), strict=True))
        return [bodies[seat] for seat in range(len(positions))]

    def _crowd(self, place: Region, count: int) -> list[Body]:
        """From the bottom up."""
        for lizard in RACING_LIZARDS[RACING_LIZARDS.index(self.lizard) :: -1]:
            abreast = max(1, min(count, place.width // lizard.width))
            if _pile_height(lizard, ceil(count / abreast)) <= place.height:
                break
        bodies = []
        for layer, column in (divmod(at, abreast) for at in range(count)):
            beside = min(abreast, count - layer * abreast)
            x = place.x + ((2 * column + 1) * place.width // beside - lizard.width + 1) // 2
            bodies.append(_body(lizard, min(x, place.right - lizard.width), place.bottom - layer * _stride(lizard)))
        return bodies

    def in_the_air(self, start: int, to: int) -> Body:
        """Over the bead between two places."""
        one, other = self.place(start), self.place(to)
        bead, lizard = self.bead_area(max(start, to)), self.lizard
        rise = min(tall(lizard) // 2, self._headroom - _pile_height(lizard, 1))
        both = one.union(other)
        x = min(max(both.x, bead.x + (bead.width - lizard.width) // 2), both.right - lizard.width)
        return _body(lizard, x, min(one.bottom, other.bottom) - rise)


def _body(lizard: Picture, x: int, feet: int) -> Body:
    """Feet that cannot be level with the tops of the beads reach a pixel down between them."""
    return Body(lizard, Region(x, footing(lizard, feet + 1) - tall(lizard), lizard.width, tall(lizard)))


# Drawing


class Race(NamedTuple):
    racers: tuple[Racer, ...]
    positions: tuple[int, ...]
    moment: RoundSoFar | None = None
    lit: tuple[int, ...] = ()
    """The seats that are pointed at."""
    finish_lit: bool = False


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


def _point_at(canvas: Canvas, target: Region, crowd: Sequence[Region], place: Region) -> None:
    """An arrow where there is room above it, and otherwise a glow. Both keep to its place."""
    room = target.y - place.y
    on_top = bool(crowd) and not any(other.y < target.y for other in crowd)
    if on_top and 2 <= room < 4:
        canvas.put(target.x + target.width // 2, target.y // 2 - 1, "▼", "cursor", BOLD)
    elif on_top and room >= 4:
        arrow = largest(_POINTERS, target.width / 2.5, room - 1)
        y = max(place.y, target.y - tall(arrow) - 1)
        draw(canvas, target.x + (target.width - arrow.width) // 2, y, arrow, "cursor")
    elif canvas.colored and not canvas.ascii:
        glow = target.grow((1, 1, 0, 1)).intersection(place)
        draw(canvas, *glow.offset, Picture(("a" * glow.width,) * glow.height), "trail")
    else:
        canvas.put(place.x + place.width // 2, place.bottom // 2, "▲", "cursor", BOLD)


def _number_beads(canvas: Canvas, layout: TrackLayout, beads: dict[int, int]) -> None:
    """Each bears its tile's number, which shows without color too."""
    for number, bead in beads.items():
        area, ink = layout.bead_area(bead), _END_INKS.get(bead, "cursor")
        if canvas.colored:
            _draw_bead(canvas, area, shadow(layout.bead), ink)
        canvas.put(area.x + area.width // 2, (area.y + area.height // 2) // 2, str(number), "ground", BOLD, ink)


class Track(Panel[Race]):
    ground = "leaf1"

    def draw(self, canvas: Canvas, subject: Race) -> None:
        if canvas.width < _LEAST_COLUMNS or canvas.height < least_track_rows(canvas.width):
            return  # The window is too small to play in, or lies under a phone's keyboard.
        moment, positions = subject.moment, subject.positions
        # Without color, lizards would run into a string and beads that are as solid as they.
        empty, layout = _empty_track(canvas.width, canvas.height, self.ground, canvas.ascii or not canvas.colored)
        canvas.paste(empty)
        bodies = layout.bodies(positions, moment.arrivals if moment else ())
        for seat in subject.lit:
            crowd = [body.area for body, at in zip(bodies, positions, strict=True) if at == positions[seat]]
            _point_at(canvas, bodies[seat].area, crowd, layout.place(positions[seat]))
        finish = layout.place(BEADS)
        if subject.finish_lit:
            _point_at(canvas, finish, [], finish)
        if BEADS not in positions and finish.height >= tall(props.FLAGS[0]):  # The winner takes the flag's place.
            flag = largest(props.FLAGS, finish.width - 2, finish.height)
            draw(canvas, finish.x + (finish.width - flag.width) // 2, finish.bottom - tall(flag), flag)
        if moment:
            _number_beads(canvas, layout, moment.numbered_beads)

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
