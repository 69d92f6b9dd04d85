"""The Lead Lizard tile, which is pink, and its two faces."""

from textual.geometry import Region

from engine.lizard.components import Mood
from tabletop_tui.tui.look.canvas import Canvas, Picture

from .pixels import doubled, draw, draw_within, slab


def _sizes(tiny: Picture, small: Picture, medium: Picture) -> tuple[Picture, ...]:
    return tiny, small, medium, doubled(small)._replace(letters=medium.letters), doubled(medium)


FACES: dict[Mood, tuple[Picture, ...]] = {
    "happy": _sizes(
        Picture.of(".k.k. ..... k...k .kkk.", "o o\n\\_/"),
        Picture.of("ww...ww wk...kw ....... k.....k .k...k. ..kkk..", "o o\n\\_/"),
        Picture.of(
            """
            .www...www.
            .wkw...wkw.
            .www...www.
            ...........
            ....k.k....
            k.........k
            .k.......k.
            ..kkkkkkk..
            ...krrrk...
            ....kkk....
            ...........
            """,
            "(o) (o)\n\n \\___/",
        ),
    ),
    "sad": _sizes(
        Picture.of(".k.k. ..... .kkk. k...k", "o o\n/-\\"),
        Picture.of("ww...ww wk...kw u...... ..kkk.. .k...k. k.....k", "o o\n/-\\"),
        Picture.of(
            """
            .www...www.
            .www...www.
            .wkw...wkw.
            .u.........
            .u..k.k....
            ...........
            ...kkkkk...
            ..k.....k..
            .k.......k.
            ...........
            ...........
            """,
            "(o) (o)\n\n /---\\",
        ),
    ),
}


def draw_lead_tile(canvas: Canvas, area: Region, mood: Mood) -> None:
    if area.height >= 8 or not canvas.ascii:  # In letters, a smaller tile has no room for a rim.
        draw(canvas, *area.offset, slab(*area.size), "pink")
    draw_within(canvas, area.shrink((0, 1, 0, 1)), FACES[mood], "pink")
