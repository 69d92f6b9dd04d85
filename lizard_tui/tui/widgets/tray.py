"""Below the track: whose moment it is and what they press, beside the cup or the eleven tiles that came out of it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from engine.lizard.components import TILES
from engine.lizard.rules import Leaped
from engine.words import count
from lizard_tui.pacing import RoundSoFar
from lizard_tui.tui.art import props
from lizard_tui.tui.art.creatures import CREATURES, INKS, draw_lead_tile
from lizard_tui.tui.art.keys import draw_key
from lizard_tui.tui.art.lizards import Racer, draw_portrait
from lizard_tui.tui.art.pixels import draw, draw_centered, draw_within, largest, shadow, slab
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span, chip, joined, shorten, width
from tabletop_tui.tui.widgets.panel import Panel

_LEAD_TILE = 5  # It lands after so many of the others.


class Scale(NamedTuple):
    """One size of tray."""

    columns: int
    rows: int
    art: int
    """Which of a creature's sizes goes on a tile."""
    across: int
    pitch: int
    """The columns from one tile to the next."""

    @property
    def tile_height(self) -> int:
        return 2 * self.rows // ceil((TILES + 1) / self.across)

    def tile(self, right: int, index: int) -> Region:
        """With its rim, which it shares with its neighbors. The last row is short, and leaves room at its left."""
        row, column = divmod(index, self.across)
        short = 1 if row == TILES // self.across else 0
        x = right - 1 - (self.across - column - short) * self.pitch
        return Region(x, row * self.tile_height, self.pitch + 1, self.tile_height)


SCALES = (
    Scale(44, 9, 0, 4, 7),
    Scale(60, 15, 1, 4, 10),
    Scale(80, 9, 1, 6, 10),
    Scale(116, 13, 2, 6, 15),
    Scale(156, 18, 3, 6, 21),
    Scale(216, 24, 4, 6, 29),
)


def scale_for(columns: int, rows: int) -> Scale:
    """The largest that fits."""
    return next((each for each in reversed(SCALES) if each.columns <= columns and each.rows <= rows), SCALES[0])


def _draw_tiles(canvas: Canvas, right: int, moment: RoundSoFar, color: str) -> None:
    """Those that match the card light up and are numbered. A number takes the player's color after its hop."""
    scale, leap, faces = scale_for(canvas.width, canvas.height), moment.leap, moment.poured.faces
    slots = [slot for slot in range(moment.tiles) if slot != _LEAD_TILE]
    creatures = dict(zip(slots, faces, strict=False))
    matching = [slot for slot in slots if leap and creatures[slot] == leap.creature][: moment.lit]
    if moment.tiles > _LEAD_TILE:
        lead = scale.tile(right, _LEAD_TILE)
        draw_lead_tile(canvas, lead.shrink((0, 1, 1, 1) if scale.art else (0, 0, 0, 1)), moment.poured.mood)
    # The lit ones come last, so that their rims are whole.
    for slot in sorted(slots, key=matching.__contains__):
        area, picture, ink = scale.tile(right, slot), CREATURES[creatures[slot]][scale.art], INKS[creatures[slot]]
        if slot in matching and (scale.art or not canvas.ascii):  # The smallest letters leave no room for a rim.
            props.draw_rim(canvas, area, "cursor")
        elif not canvas.ascii:
            draw(canvas, area.x + 1, area.y, slab(area.width - 2, area.height - 1), "leaf2")
        if (moment.counted or moment.touched) and slot not in matching:
            picture, ink = shadow(picture), "line" if canvas.ascii else "lit"
        draw_within(canvas, area, (picture,), ink)
    for number, slot in enumerate(matching, 1):
        x, y = scale.tile(right, slot).offset
        text = f" {number} " if scale.art else str(number)
        canvas.put(x, (y + 1) // 2, text, "ground", BOLD, color if number <= moment.hops else "cursor")


class Showing(NamedTuple):
    racers: tuple[Racer, ...]
    moment: RoundSoFar | None
    """None between rounds."""
    picked: tuple[bool, ...] = ()
    key: str = ""
    """The key that is waited for, if one is."""
    next_up: int | None = None
    """Who is invited to go on, in place of a finished round's summary."""


def _draw_waiting(canvas: Canvas, showing: Showing) -> None:
    """Everyone's lizard, with a card face down once they have picked."""
    width, height = min(canvas.width // len(showing.racers), canvas.height * 3), canvas.height
    for seat, racer in enumerate(showing.racers):
        x = (canvas.width - width * len(showing.racers)) // 2 + seat * width
        draw_portrait(canvas, Region(x, 0, width - 1, height), racer)
        side = min(height, width - 2)
        card = Region(x + (width - side) // 2, height, side, side)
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


def _draw_banner(canvas: Canvas, area: Region, racer: Racer, moment: RoundSoFar, key: str) -> None:
    """While no tiles are out: one player, what they have, and their key."""
    lizard, rest = area.split_vertical(area.width * 3 // 8)
    thing, key_area = rest.split_vertical(area.width // 3)
    draw_portrait(canvas, lizard.shrink((1, 0, 1, 1)), racer, crowned=moment.won)
    draw_key(canvas, key_area.shrink((0, area.width // 30, 0, 0)), key)
    if moment.won:
        draw_within(canvas, thing, props.TROPHIES, "yellow")
        props.draw_confetti(canvas, 0)
    elif moment.step == "over":
        _draw_hand(canvas, thing)
    else:
        _draw_cup(canvas, thing.shrink((1, 0, 1, 0)), moment.tilt)


def _draw_leads(canvas: Canvas, area: Region, showing: Showing, moment: RoundSoFar) -> None:
    """The lizards that the Lead Lizard touches, one above the other."""
    height = area.height // max(2, len(moment.touched)) // 2 * 2
    for place, seat in enumerate(moment.touched):
        part = Region(area.x, place * height, area.width, height)
        draw_portrait(canvas, part, showing.racers[seat], named=len(moment.touched) < 3)


def _draw_card(canvas: Canvas, area: Region, leap: Leaped, color: str, face_up: bool) -> None:
    """A card that the Lead Lizard has changed says how."""
    if face_up:
        props.draw_rim(canvas, area, color)
        draw_within(canvas, area.shrink((1, 1, 1, 1)), CREATURES[leap.creature], INKS[leap.creature])
    else:
        props.draw_card_back(canvas, area, color)
    if word := {"bonus": " bonus ", "sad": " back "}.get(leap.kind):
        canvas.center((area.y + 1) // 2 - 1, [Span(word, "black", BOLD, "pink")], area.x, area.width)


def _draw_turn(canvas: Canvas, whole: Region, showing: Showing, moment: RoundSoFar) -> None:
    """Beside the tiles: whose moment it is, above what they hold and the key to press."""
    racer, scale = showing.racers[moment.seat], scale_for(canvas.width, canvas.height)
    first, last_row = scale.tile(whole.right, 0), scale.tile(whole.right, TILES // scale.across * scale.across)
    height = min(canvas.height, max(9, scale.tile_height))
    above = Region(whole.x, 0, first.x - whole.x, whole.height - height - 1)
    card = Region(whole.x + 1, whole.height - height, max(11, scale.pitch + 1), height)
    key = Region(card.right + 1, last_row.y + 1, last_row.x - card.right - 1, last_row.height - 1)
    draw_key(canvas, key, showing.key)
    if moment.touched:
        # Several lizards reach down beside the key.
        columns = card.right - whole.x if len(moment.touched) > 1 else above.width - 1
        _draw_leads(canvas, Region(whole.x, 0, columns, whole.height), showing, moment)
    elif moment.leap:
        draw_portrait(canvas, above.shrink((0, 0, 2, 0)), racer, named=False)
        _draw_card(canvas, card, moment.leap, racer.color, moment.step != "card")
    else:
        draw_portrait(canvas, above, racer)
        draw_within(canvas, card, props.CUPS, "brown")


def _distance(leaps: Sequence[Leaped]) -> Span:
    beads = sum(leap.to - leap.start for leap in leaps)
    if beads < 0:
        return Span(f"back {-beads}", "warn", BOLD)
    return Span(count(beads, "hop") if beads else "stays", "text", BOLD)


def _draw_summary(canvas: Canvas, area: Region, racers: tuple[Racer, ...], end: RoundSoFar) -> None:
    """A finished round at a glance: each player, how far they went, and with which cards."""
    pitch = area.height // len(racers) // 2 * 2
    for seat, racer in enumerate(racers):
        leaps = [leap for leap in end.leaps if leap.seat == seat]
        # The race may end before a card is played.
        cards = [leap.creature for leap in leaps] or [end.poured.picks[seat]]
        x, row = area.x, (seat * pitch + pitch // 2) // 2 - 1
        if area.width >= 28:
            draw_portrait(canvas, Region(x, seat * pitch, area.width * 2 // 5, pitch - 1), racer, named=False)
            x += area.width * 2 // 5 + 1
        name = chip(shorten(racer.name, area.right - x - 9), racer.color)
        words = [Span(" "), *joined([Span(card, INKS[card])] for card in cards)]
        if x + width(words) > area.right + 1:
            words = [Span(f" {cards[0]}", INKS[cards[0]]), Span("+bonus", "dim")]
        canvas.lines(x, row, [[*name, _distance(leaps)] if leaps else name, words], area.right + 1)


class Tray(Panel[Showing]):
    def draw(self, canvas: Canvas, subject: Showing) -> None:
        moment, scale = subject.moment, scale_for(canvas.width, canvas.height)
        width = min(canvas.width, scale.columns * 8 // 7)
        whole = Region((canvas.width - width) // 2, 0, width, 2 * canvas.height)
        if not moment:
            _draw_waiting(canvas, subject)
        elif not moment.tiles:
            _draw_banner(canvas, whole, subject.racers[moment.seat], moment, subject.key)
        elif moment.step == "over" and subject.next_up is not None:
            _draw_banner(canvas, whole, subject.racers[subject.next_up], moment, subject.key)
        else:
            _draw_tiles(canvas, whole.right, moment, subject.racers[moment.seat].color)
            if moment.step == "over":
                beside = whole.split_vertical(scale.tile(whole.right, 0).x - whole.x)[0]
                _draw_summary(canvas, beside, subject.racers, moment)
            else:
                _draw_turn(canvas, whole, subject, moment)
