"""The two choices of how to play, as menu entries and as pictures."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from tabletop_tui.session.choices import Entry
from tabletop_tui.storage.settings import value_name
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, BOLD, Span
from tabletop_tui.tui.screens.curtain import draw_drapes
from tabletop_tui.tui.screens.settings import change_setting

from .art import props
from .art.creatures import CREATURES, INKS
from .art.keys import ENTER, draw_key
from .art.lizards import LIZARDS
from .art.pixels import doubled, draw, draw_within, largest, tall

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


class WayToPlay(NamedTuple):
    """One value of one setting. Called with a canvas, it pictures both values and marks this one."""

    setting: str
    on: bool

    def __call__(self, canvas: Canvas) -> None:
        rows = min(canvas.height - 3, canvas.width // 8)
        width, top = min(canvas.width // 2 - 1, 4 * rows), max(0, (canvas.height - 3 - rows) // 2)
        for on, (title, picture) in enumerate(_PICTURES[self.setting]):
            chosen = on == self.on
            card = Canvas(width, rows, "leaf1" if chosen else "ground", canvas.ascii)
            picture(card, Region(2, 2, width - 4, 2 * rows - 4))
            card.frame(0, 0, width, rows, "cursor" if chosen else "line", chosen)
            label = Span(f" ► {title} ", "ground", BOLD, "select") if chosen else Span(f" {title} ", "dim")
            card.center(rows - 1, [label])
            card.spot(0, 0, width, rows, WayToPlay(self.setting, bool(on)))
            canvas.paste(card, canvas.width // 2 + (1 if on else -width - 1), top)


def switch(app: BaseApp, setting: str) -> Entry:
    option, on = app.settings.ways[setting], app.settings.now.value(setting)
    label = f"{option.title}: {value_name(on)}"
    return Entry(label, does=partial(change_setting, app, setting, not on), detail=option.meaning)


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


def _watching(canvas: Canvas, area: Region) -> None:
    eyes, rest = area.split_vertical(area.width * 2 // 5)
    draw_within(canvas, eyes, _EYES, "white")
    _hopping(canvas, rest.shrink((0, 0, 0, 2)), counted=False)


def _pressing(canvas: Canvas, area: Region) -> None:
    key, rest = area.split_vertical(area.width * 2 // 5)
    draw_key(canvas, key, ENTER)
    _hopping(canvas, rest.shrink((0, 0, 0, 2)), counted=True)


def _secret(canvas: Canvas, area: Region) -> None:
    draw_drapes(canvas, area.height + 2)
    side = area.height - 2
    props.draw_card_back(canvas, Region((canvas.width - side) // 2, area.y + 1, side, side), "orange")


def _open(canvas: Canvas, area: Region) -> None:
    eyes, card = area.split_vertical(area.width // 2)
    draw_within(canvas, eyes, _EYES, "white")
    draw_within(canvas, card, CREATURES["ladybug"], INKS["ladybug"])


_PICTURES: dict[str, tuple[tuple[str, Callable[[Canvas, Region], None]], ...]] = {
    "hands_on": (("Watch the race", _watching), ("Hop by hop", _pressing)),
    "open_picks": (("Secret picks", _secret), ("Open picks", _open)),
}
SETTINGS = tuple(_PICTURES)
