"""Below the track: whose moment it is and what they press, beside the cup or the tiles that came out of it."""

from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import TILES
from engine.lizard.events import Leaped
from lizard_tui.pacing import Moment
from lizard_tui.tui.art import props
from lizard_tui.tui.art.creatures import CREATURES, ICONS, INKS
from lizard_tui.tui.art.labels import draw_card_back, draw_key, draw_portrait
from lizard_tui.tui.art.lizards import FACE_INKS, FACES, LIZARDS, Racer, draw_lizard
from lizard_tui.tui.art.pixels import draw, draw_centered, draw_within, largest, shadow, slab, tall
from lizard_tui.tui.track_layout import rightward
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span
from tabletop_tui.tui.widgets.panel import Panel


class Scale(NamedTuple):
    art: int
    """Which of a picture's four sizes goes on a tile."""
    columns: int
    rows: int
    """Of the tray. A tile is half as high, which is as many pixels."""
    tile: int
    """Columns from one tile to the next."""

    @property
    def tiles_width(self) -> int:
        return TILES // 2 * self.tile + 1


_SCALES = (Scale(0, 80, 9, 10), Scale(1, 116, 13, 15), Scale(2, 156, 18, 21), Scale(3, 216, 24, 29))


class Showing(NamedTuple):
    racers: tuple[Racer, ...]
    moment: Moment | None
    """None between rounds."""
    picked: tuple[bool, ...] = ()
    key: str = ""
    """The key that is waited for, if one is."""
    next_up: int | None = None
    """Who is invited to go on, in place of a finished round's summary."""
    rims: bool = True
    """Without color a rim would run into the creature within it."""


def _card(canvas: Canvas, area: Region, leap: Leaped, color: str, face_up: bool, rims: bool) -> None:
    bonus = leap.kind == "bonus"
    color = FACE_INKS["happy"] if bonus else color
    if face_up:
        draw(canvas, area.x, area.y, slab(area.width, area.height), color if rims else "ground", "ground")
        draw_within(canvas, area.shrink((1, 1, 1, 1)), CREATURES[leap.creature], INKS[leap.creature])
    else:
        draw_card_back(canvas, area, color)
    if bonus:
        canvas.put(area.x, 0, " + ", "black", BOLD, color)


def _tiles(canvas: Canvas, left: int, scale: Scale, moment: Moment, color: str, rims: bool) -> None:
    leap, faces = moment.leap, moment.poured.faces
    matching = [at for at, face in enumerate(faces) if leap and face == leap.creature][: moment.lit]
    counted = moment.step in ("hop", "air", "landed")
    # The lit ones come last, since neighbors share a rim.
    for at in sorted(range(moment.tiles), key=matching.__contains__):
        row, column = divmod(at, TILES // 2)
        area = Region(left + column * scale.tile, row * scale.rows, scale.tile + 1, scale.rows)
        picture, ink = CREATURES[faces[at]][scale.art], INKS[faces[at]]
        if at in matching:
            draw(canvas, area.x, area.y, slab(*area.size), "cursor" if rims else "ground", "ground")
        elif not canvas.ascii:
            draw(canvas, area.x + 1, area.y, slab(area.width - 2, area.height - 1), "leaf2")
        if counted and at not in matching:
            picture, ink = shadow(picture), "line" if canvas.ascii else "lit"
        draw_within(canvas, area, (picture,), ink)
    for number, at in enumerate(matching, 1):
        row, column = divmod(at, TILES // 2)
        x, y = left + column * scale.tile, (row * scale.rows + 1) // 2
        canvas.put(x, y, f" {number} ", "ground", BOLD, color if number <= moment.hops else "cursor")


def _fresh_cards(canvas: Canvas, area: Region) -> None:
    """The tiles are back in the cup, and all four creatures can be picked again."""
    pitch = area.width // len(CREATURES)
    for place, (creature, pictures) in enumerate(CREATURES.items()):
        draw_within(canvas, Region(area.x + place * pitch, 0, pitch - 1, area.height), pictures, INKS[creature])


def _cup(canvas: Canvas, area: Region, tilt: int) -> None:
    cup = largest(props.CUPS, area.width, area.height)
    x, y = area.x + area.width // 2 + tilt * cup.width // 5, area.y + area.height // 2
    draw_centered(canvas, x, y, cup, "brown")
    if tilt:
        marks = props.SHAKING if tilt < 0 else props.SHAKING.mirrored()
        draw_centered(canvas, x - tilt * (cup.width // 2 + 5), y, marks, "dim")


def _face(canvas: Canvas, area: Region, showing: Showing, moment: Moment) -> None:
    """The Lead Lizard tile, pointing at the lizards that it touches."""
    mood, leads = moment.poured.mood, moment.poured.leads
    upper = area
    if showing.key:
        upper, below = area.split_horizontal(area.height // 2 + 1)
        draw_key(canvas, below.split_vertical(area.width * 3 // 5)[0], showing.key)
    if not leads:
        draw_within(canvas, area.shrink((2, 2, 2, 2)), FACES[mood], FACE_INKS[mood])
        return
    face, rest = upper.split_vertical(area.width // 3 + 1)
    arrow, lizards = rest.split_vertical(area.width // 4)
    draw_within(canvas, face, FACES[mood], FACE_INKS[mood])
    draw_within(canvas, arrow.shrink((0, 1, 0, 1)), props.RIGHT_ARROWS, "cursor")
    lizards = lizards._replace(height=area.height if len(leads) > 1 else upper.height)
    lizard = largest(LIZARDS, lizards.width, lizards.height / len(leads))
    top = max(0, (lizards.height - len(leads) * tall(lizard)) // 2) + 1
    for place, seat in enumerate(leads, 1):
        draw_lizard(canvas, lizards.x + lizards.width // 2, top + place * tall(lizard), lizard, showing.racers[seat])


def _spotlight(canvas: Canvas, area: Region, scale: Scale, showing: Showing, moment: Moment, seat: int) -> None:
    """Their lizard and their card, above the key to press and the count."""
    racer = showing.racers[seat]
    # The card keeps away from the tiles, so as not to be counted among them.
    left, right = area.shrink((0, 1, 0, 0)).split_vertical(scale.tile + 3)
    card, key = left.split_horizontal(scale.rows + 1)
    card = Region(card.x + 1, 0, scale.tile + 1, scale.rows)
    portrait, number = right.split_horizontal(scale.rows // 2 * 2)
    draw_portrait(canvas, portrait, racer)
    draw_key(canvas, key, showing.key)
    if moment.step == "over" and moment.won:
        draw_within(canvas, card, props.TROPHIES, "yellow")
    elif moment.step == "pour":
        draw_within(canvas, card, props.CUPS, "brown")
    elif moment.leap:
        _card(canvas, card, moment.leap, racer.color, moment.step != "card", showing.rims)
        backward = moment.leap.kind == "sad"
        if moment.step == "count" and moment.lit:
            draw_within(canvas, number, props.large(str(moment.lit)), "cursor")
        elif moment.hops or moment.step == "landed":
            draw_within(canvas, number, props.large(str(-moment.hops if backward else moment.hops)), racer.color)
        elif moment.step in ("hop", "air"):
            draw_within(canvas, number, props.HOP_ARROWS, racer.color, backward == rightward(moment.positions[seat]))


def _distance(leap: Leaped) -> Span:
    beads = leap.to - leap.start
    return Span(f"{beads:+} " if beads else " 0 ", "warn" if beads < 0 else "text", BOLD)


def _summary(canvas: Canvas, area: Region, showing: Showing, moment: Moment) -> None:
    """A line for each player: their lizard, their cards and how far each took them."""
    pitch = (area.height - 2) // len(showing.racers) // 2 * 2
    lizard = largest(LIZARDS, area.width * 0.38, pitch)
    room = (area.width - lizard.width - 1) // 2
    for seat, racer in enumerate(showing.racers):
        y, x = seat * pitch + pitch // 2, area.x + lizard.width + 1
        draw_lizard(canvas, area.x + lizard.width // 2, y + tall(lizard) // 2 + 1, lizard, racer)
        leaps = [leap for leap in moment.leaps if leap.seat == seat]
        for place, card in enumerate([leap.creature for leap in leaps] or [moment.poured.picks[seat]]):
            picture = largest((ICONS[card], *CREATURES[card]), room - 4, pitch - 1)
            draw(canvas, x + place * room, y - tall(picture) // 2, picture, INKS[card])
            named = len(leaps) < 2 or room > picture.width + 13
            line = [*map(_distance, leaps[place : place + 1]), Span(card * named, "dim")]
            canvas.line(x + place * room + picture.width + 1, y // 2, line, area.right + 1)
    if showing.key:
        canvas.put(area.x + lizard.width + 1, canvas.height - 1, f" ◄─┘ {showing.key} ", "ground", BOLD, "cursor")


def _waiting(canvas: Canvas, showing: Showing) -> None:
    """Everyone's lizard, with a card face down once they have picked."""
    width, height = min(canvas.width // len(showing.racers), canvas.height * 3), canvas.height
    for seat, racer in enumerate(showing.racers):
        x = (canvas.width - width * len(showing.racers)) // 2 + seat * width
        draw_portrait(canvas, Region(x + 1, 0, width - 2, height), racer)
        card = Region(x + (width - height) // 2, height, height, height)
        if showing.picked[seat]:
            draw_card_back(canvas, card, racer.color)
        else:
            draw(canvas, card.x, card.y, slab(*card.size), "line", "ground")


class Tray(Panel[Showing]):
    def draw(self, canvas: Canvas, subject: Showing) -> None:
        moment = subject.moment
        scale = [each for each in _SCALES if each.columns <= canvas.width and each.rows <= canvas.height][-1]
        if not moment:
            _waiting(canvas, subject)
            return
        width = min(canvas.width, scale.columns + 8)
        whole = Region((canvas.width - width) // 2, 0, width, 2 * canvas.height)
        left, right = whole.split_vertical(-scale.tiles_width)
        if moment.step == "over" and subject.next_up is not None and not moment.won:
            _fresh_cards(canvas, right)
        elif moment.tiles:
            _tiles(canvas, right.x, scale, moment, subject.racers[moment.seat].color, subject.rims)
        else:
            _cup(canvas, right, moment.tilt)
        if moment.step == "face":
            _face(canvas, left, subject, moment)
        elif moment.step != "over":
            _spotlight(canvas, left, scale, subject, moment, moment.seat)
        elif subject.next_up is None:
            _summary(canvas, left, subject, moment)
        else:
            _spotlight(canvas, left, scale, subject, moment, subject.next_up)
