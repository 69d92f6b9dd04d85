"""Below the track: whose moment it is and what they press, beside the cup or the tiles that came out of it."""

from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import Mood
from engine.lizard.events import Leaped
from lizard_tui.pacing import Moment
from lizard_tui.tui.art import props
from lizard_tui.tui.art.arrows import HOP_ARROWS, RIGHT_ARROWS
from lizard_tui.tui.art.confetti import draw_confetti
from lizard_tui.tui.art.creatures import CREATURES, INKS
from lizard_tui.tui.art.faces import FACE_INKS, FACES
from lizard_tui.tui.art.keys import draw_key
from lizard_tui.tui.art.lizards import LIZARDS, Racer, draw_lizard, draw_portrait
from lizard_tui.tui.art.numbers import large_number
from lizard_tui.tui.art.pixels import draw, draw_centered, draw_within, largest, slab, tall
from lizard_tui.tui.track_layout import rightward
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD
from tabletop_tui.tui.widgets.panel import Panel

from .summary import draw_summary
from .tiles import draw_tiles, scale_for

# The cards that the Lead Lizard has changed wear its face's color and a sign.
_CHANGED_CARDS = {"bonus": (FACE_INKS["happy"], " + "), "sad": (FACE_INKS["sad"], " - ")}


class Showing(NamedTuple):
    racers: tuple[Racer, ...]
    moment: Moment | None
    """None between rounds."""
    picked: tuple[bool, ...] = ()
    key: str = ""
    """The key that is waited for, if one is."""
    next_up: int | None = None
    """Who is invited to go on, in place of a finished round's summary."""
    colored: bool = True


def _draw_waiting(canvas: Canvas, showing: Showing) -> None:
    """Everyone's lizard, with a card face down once they have picked."""
    width, height = min(canvas.width // len(showing.racers), canvas.height * 3), canvas.height
    for seat, racer in enumerate(showing.racers):
        x = (canvas.width - width * len(showing.racers)) // 2 + seat * width
        draw_portrait(canvas, Region(x + 1, 0, width - 2, height), racer)
        card = Region(x + (width - height) // 2, height, height, height)
        if showing.picked[seat]:
            props.draw_card_back(canvas, card, racer.color)
        else:
            draw(canvas, card.x, card.y, slab(*card.size), "line", "ground")


def _draw_cup(canvas: Canvas, area: Region, tilt: int) -> None:
    cup = largest(props.CUPS, area.width, area.height)
    x, y = area.x + area.width // 2 + tilt * cup.width // 7, area.y + area.height // 2
    draw_centered(canvas, x, y, cup, "brown")
    if tilt:
        marks = props.SHAKING if tilt < 0 else props.SHAKING.mirrored()
        draw_centered(canvas, x - tilt * (cup.width // 2 + 4), y, marks, "dim")


def _draw_hand(canvas: Canvas, area: Region) -> None:
    """All four creatures, which can be picked again."""
    for quarter, creature in zip(area.split(area.width // 2, area.height // 2), CREATURES, strict=True):
        draw_within(canvas, quarter.shrink((1, 1, 1, 1)), CREATURES[creature], INKS[creature])


def _draw_banner(canvas: Canvas, area: Region, racer: Racer, moment: Moment, key: str) -> None:
    """While no tiles are out: one player, what they have, and their key."""
    lizard, rest = area.split_vertical(area.width * 3 // 8)
    thing, key_area = rest.split_vertical(area.width // 3)
    draw_portrait(canvas, lizard.shrink((1, 2, 1, 2)), racer, crowned=moment.won)
    draw_key(canvas, key_area.shrink((0, 4, 0, 0)), key)
    if moment.won:
        draw_within(canvas, thing, props.TROPHIES, "yellow")
        draw_confetti(canvas, 0)
    elif moment.step == "over":
        _draw_hand(canvas, thing)
    else:
        _draw_cup(canvas, thing.shrink((1, 0, 1, 0)), moment.tilt)


def _draw_face(canvas: Canvas, area: Region, mood: Mood) -> None:
    draw_within(canvas, area, FACES[mood], FACE_INKS[mood])


def _draw_leads(canvas: Canvas, area: Region, showing: Showing, moment: Moment) -> None:
    """The Lead Lizard tile, pointing at the lizards that it touches."""
    mood, leads = moment.poured.mood, moment.poured.leads
    if not leads:
        _draw_face(canvas, area.shrink((2, 2, 2, 2)), mood)
        return
    upper = area
    if showing.key:
        upper, below = area.split_horizontal(area.height // 2 + 1)
        draw_key(canvas, below.split_vertical(area.width * 3 // 5)[0], showing.key)
    face, rest = upper.split_vertical(area.width // 3 + 1)
    arrow, lizards = rest.split_vertical(area.width // 5)
    _draw_face(canvas, face, mood)
    draw_within(canvas, arrow.shrink((0, 1, 0, 1)), RIGHT_ARROWS, "cursor")
    height = area.height if len(leads) > 1 else upper.height
    lizard = largest(LIZARDS, lizards.width, height / len(leads))
    top = max(0, (height - len(leads) * tall(lizard)) // 2) + 1
    for place, seat in enumerate(leads, 1):
        draw_lizard(canvas, lizards.x + lizards.width // 2, top + place * tall(lizard), lizard, showing.racers[seat])


def _draw_card(canvas: Canvas, area: Region, leap: Leaped, color: str, face_up: bool, colored: bool) -> None:
    color, sign = _CHANGED_CARDS.get(leap.kind, (color, ""))
    if face_up:
        props.draw_rim(canvas, area, color, colored)
        draw_within(canvas, area.shrink((1, 1, 1, 1)), CREATURES[leap.creature], INKS[leap.creature])
    else:
        props.draw_card_back(canvas, area, color)
    canvas.put(area.x, 0, sign, "black", BOLD, color)


def _draw_count(canvas: Canvas, area: Region, moment: Moment, color: str) -> None:
    """The face that is behind this leap, then the tiles counted, the way to hop, and the hops made."""
    if moment.touched:
        _draw_face(canvas, area, moment.poured.mood)
    elif moment.step == "count" and moment.lit:
        draw_within(canvas, area, large_number(str(moment.lit)), "cursor")
    elif moment.hops or moment.step == "landed":
        draw_within(canvas, area, large_number(str(moment.way * moment.hops)), color)
    elif moment.counted:
        leftward = (moment.way < 0) == rightward(moment.positions[moment.seat])
        draw_within(canvas, area.shrink((0, 1, 0, 1)), HOP_ARROWS, color, mirrored=leftward)


def _draw_turn(canvas: Canvas, area: Region, showing: Showing, moment: Moment) -> None:
    """Their card and their lizard, above the key to press and the count."""
    racer, scale = showing.racers[moment.seat], scale_for(canvas)
    # The card keeps away from the tiles, so as not to be counted among them.
    left, right = area.split_vertical(scale.pitch + 3)
    card, key = scale.tile(left.x + 1, 0), left.split_horizontal(scale.rows + 1)[1]
    portrait, count = right.split_horizontal(scale.rows // 2 * 2)
    draw_portrait(canvas, portrait, racer, named=False)
    draw_key(canvas, key, showing.key)
    if moment.leap:
        _draw_card(canvas, card, moment.leap, racer.color, moment.step != "card", showing.colored)
        _draw_count(canvas, count, moment, racer.color)
    else:
        draw_within(canvas, card, props.CUPS, "brown")


class Tray(Panel[Showing]):
    def draw(self, canvas: Canvas, subject: Showing) -> None:
        moment, scale = subject.moment, scale_for(canvas)
        width = min(canvas.width, scale.columns + 8)
        whole = Region((canvas.width - width) // 2, 0, width, 2 * canvas.height)
        if not moment:
            _draw_waiting(canvas, subject)
        elif not moment.tiles:
            _draw_banner(canvas, whole, subject.racers[moment.seat], moment, subject.key)
        elif moment.step == "over" and subject.next_up is not None:
            _draw_banner(canvas, whole, subject.racers[subject.next_up], moment, subject.key)
        else:
            left, right = whole.split_vertical(-scale.tiles_width)
            draw_tiles(canvas, right.x, moment, subject.racers[moment.seat].color, subject.colored)
            if moment.step == "face":
                _draw_leads(canvas, left, subject, moment)
            elif moment.step == "over":
                draw_summary(canvas, left, subject.racers, moment, subject.key)
            else:
                _draw_turn(canvas, left, subject, moment)
