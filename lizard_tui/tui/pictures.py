"""The pictures of Leaping Lizards outside play: its cover, its pieces, the rules' figures and the ways to play."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from engine.lizard import components
from engine.players import Player
from lizard_tui import HOP_BY_HOP, OPEN_PICKS
from tabletop_tui.tui.look.artwork import Artwork, Figure, Painter, draw_title, in_a_row
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART
from tabletop_tui.tui.screens.curtain import draw_drapes

from .art import props
from .art.creatures import CREATURES, INKS, draw_lead_tile
from .art.keys import ENTER, draw_key
from .art.lizards import LIZARDS, Racer, draw_portrait
from .art.pixels import doubled, draw, draw_centered, draw_within, largest, tall
from .widgets.track import Race, Track

_SMALL_EYES = Picture.of(
    """
    .eeee...eeee.
    ewwwwe.ewwwwe
    ewwkke.ewwkke
    ewwkke.ewwkke
    ewwwwe.ewwwwe
    .eeee...eeee.
    """,
    " __   __\n( o) ( o)",
)
_EYES = (_SMALL_EYES, doubled(_SMALL_EYES))
_RACERS = Racer("Ana", "orange", "A"), Racer("Ben", "blue", "B"), Racer("Cleo", "pink", "C")


def _pixels(canvas: Canvas) -> Region:
    return Region(0, 0, canvas.width, 2 * canvas.height)


def _cover(canvas: Canvas) -> None:
    title_rows = 8 if canvas.width < 70 else max(5, canvas.height // 4)
    canvas.inset(0, 0, canvas.width, title_rows, lambda part: draw_title(part, "LEAPING LIZARDS", "oupg"))
    canvas.inset(0, title_rows, canvas.width, canvas.height - title_rows, _lizards_on_a_string)


def _lizards_on_a_string(canvas: Canvas) -> None:
    """Each under a creature, if there is room for those."""
    height = 2 * canvas.height
    lizard = largest(LIZARDS, canvas.width / 4.4, max(8, height / 2.8))
    bead = largest(props.BEADS, height, lizard.width / 2.9)
    creatures = min(height - tall(lizard) - tall(bead) - 4, 2 * height // 5) if height >= 22 else 0
    y = (height - creatures - tall(lizard) - tall(bead) - 2) // 4 * 2
    number = min(len(CREATURES), (canvas.width - bead.width) // (lizard.width + 1))
    pitch = min((canvas.width - bead.width) // max(1, number), lizard.width * 4 // 3)
    left, string = (canvas.width - number * pitch) // 2, y + creatures + tall(lizard) + 2 + tall(bead) // 2
    draw(canvas, left, string, Picture(("a" * number * pitch,), ("-" * number * pitch,)), "brown")
    for place in range(2 * number + 1):
        ink = {0: "green", 2 * number: "pink"}.get(place, "gray")
        draw_centered(canvas, left + place * pitch // 2, string, bead, ink)
    for place, color, creature in zip(range(number), components.LIZARDS, CREATURES, strict=False):
        x = left + place * pitch
        if creatures:
            draw_within(canvas, Region(x, y, pitch, creatures - 1), CREATURES[creature], INKS[creature])
        draw(canvas, x + (pitch - lizard.width) // 2, y + creatures + (2, 0, 1, 2)[place], lizard, color)


def _piece(player: Player, seat: int) -> Painter:
    racer = Racer(player.name, player.piece or components.LIZARDS[seat], initial="")
    return lambda canvas: draw_portrait(canvas, _pixels(canvas), racer, named=False)


# The rules' figures


def _largest(pictures: Sequence[Picture], ink: str) -> Painter:
    return lambda canvas: draw_within(canvas, _pixels(canvas), pictures, ink)


def _creature(creature: components.Creature) -> Painter:
    return _largest(CREATURES[creature], INKS[creature])


def _lead_tile(mood: components.Mood, canvas: Canvas) -> None:
    side = 2 * canvas.height
    draw_lead_tile(canvas, Region((canvas.width - side) // 2, 0, side, side), mood)


def _race(positions: tuple[int, ...], canvas: Canvas) -> None:
    Track().draw(canvas, Race(_RACERS, positions))


def _winner(canvas: Canvas) -> None:
    lizard, trophy = _pixels(canvas).split_vertical(canvas.width * 2 // 3)
    draw_portrait(canvas, lizard, _RACERS[0], named=False, crowned=True)
    draw_within(canvas, trophy, props.TROPHIES, "yellow")


_ROUND = (
    (_creature("ladybug"), "1. Pick"),
    (_largest(props.CUPS, "brown"), "2. Shake"),
    (_largest(LIZARDS, "orange"), "3. Leap"),
)
_MOODS = [(partial(_lead_tile, mood), f"{mood.title()} side") for mood in components.MOODS]
_FIGURES = {
    "Leaping Lizards": Figure(partial(_race, (3, 7, 12)), 80, 13),
    "The pieces": Figure(in_a_row(*((_creature(each), each.title()) for each in CREATURES)), 60, 7),
    "A round": Figure(in_a_row(*_ROUND), 54, 8),
    "The Lead Lizard tile": Figure(in_a_row(*_MOODS), 40, 7),
    "Winning": Figure(_winner, 44, 8),
}

# The ways to play


def _hopping(canvas: Canvas, area: Region, counted: bool) -> None:
    """A lizard in the air over three beads."""
    bead = largest(props.BEADS, area.width / 4, area.height / 3)
    y, pitch = area.bottom - tall(bead), area.width // 3
    if not canvas.ascii:
        draw(canvas, area.x, y + tall(bead) // 2, Picture.of("a" * area.width), "brown")
    for place in range(3):
        x = area.x + place * pitch + (pitch - bead.width) // 2
        draw(canvas, x, y, bead, "cursor" if counted else "gray")
        if counted:
            canvas.put(x + bead.width // 2, (y + tall(bead) // 2) // 2, str(place + 1), "ground", ART, "cursor")
    draw_within(canvas, area.shrink((0, 0, tall(bead) + 1, 0)), LIZARDS, "orange")


def _halves(canvas: Canvas) -> tuple[Region, Region]:
    """Of a strip across the middle."""
    margin = max(0, canvas.height - canvas.width // 4) // 2 * 2
    return (
        _pixels(canvas)
        .shrink((margin, 0, margin, 0))
        .split_vertical(max(_SMALL_EYES.width + 1, canvas.width * 9 // 20))
    )


def _watching(canvas: Canvas) -> None:
    eyes, rest = _halves(canvas)
    draw_within(canvas, eyes, _EYES, "white")
    _hopping(canvas, rest, counted=False)


def _pressing(canvas: Canvas) -> None:
    key, rest = _halves(canvas)
    draw_key(canvas, key, ENTER)
    _hopping(canvas, rest, counted=True)


def _secret(canvas: Canvas) -> None:
    side = min(2 * canvas.height - 4, canvas.width // 3)
    draw_drapes(canvas, side + 4)
    props.draw_card_back(canvas, Region((canvas.width - side) // 2, canvas.height - side // 2, side, side), "orange")


def _open(canvas: Canvas) -> None:
    eyes, card = _halves(canvas)
    draw_within(canvas, eyes, _EYES, "white")
    draw_within(canvas, card, CREATURES["ladybug"], INKS["ladybug"])


_WAYS = {
    (HOP_BY_HOP, False): _watching,
    (HOP_BY_HOP, True): _pressing,
    (OPEN_PICKS, False): _secret,
    (OPEN_PICKS, True): _open,
}

ARTWORK = Artwork(_cover, _lizards_on_a_string, _piece, _FIGURES, _WAYS)
