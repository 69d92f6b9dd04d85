"""What the cards and tiles show: the four creatures, each with its own color as `a`, and the Lead Lizard's faces."""

from textual.geometry import Region

from engine.lizard.components import Creature, Mood
from tabletop_tui.tui.look.canvas import Canvas, Picture

from .pixels import doubled, draw, draw_within, slab

of = Picture.of

INKS: dict[Creature, str] = {"butterfly": "violet", "snail": "yellow", "ladybug": "red", "dragonfly": "blue"}

_SMALL_BUTTERFLY = of(
    """
    aa.....aa
    awa.e.awa
    aaaaeaaaa
    .aaaeaaa.
    ..aaeaa..
    .apa.apa.
    .aa...aa.
    """,
    "(\\ /)\n )|(\n(/ \\)",
)
_MEDIUM_BUTTERFLY = of(
    """
    .aa..e.e..aa.
    aaaa..e..aaaa
    awwaa.e.aawwa
    awwaaaeaaawwa
    .aaaaaeaaaaa.
    ..aaaaeaaaa..
    ....aaeaa....
    ..aaaaeaaaa..
    .aappaeappaa.
    .aappa.appaa.
    ..aaa...aaa..
    """,
    r"""
 __  \ /  __
( o\  Y  /o )
 \  \(|)/  /
 / o/(|)\o \
 \_/     \_/
""",
)
_LARGE_BUTTERFLY = of(
    """
    .aaa...e...e...aaa.
    aaaaaa..e.e..aaaaaa
    aawwaaa..e..aaawwaa
    aawwwaaa.e.aaawwwaa
    aaawwaaaaeaaaawwaaa
    .aaaaaaaaeaaaaaaaa.
    .aaaaaaaaeaaaaaaaa.
    ...aaaaaaeaaaaaa...
    ......aaaeaaa......
    ....aaaaaeaaaaa....
    ...aappaaeaappaa...
    ..aapppaaeaapppaa..
    ..aappaa.e.aappaa..
    ..aaaaa.....aaaaa..
    ...aaa.......aaa...
    """
)
_SMALL_SNAIL = of(
    """
    .aaaa.w.w
    aakkaag.g
    akaaka.g.
    akakka.gg
    akaaaa.gg
    .akkaaggg
    gggggggg.
    """,
    " __ oo\n(@ )||\n-----'",
)
_MEDIUM_SNAIL = of(
    """
    .........w..w
    ..aaaaa..g..g
    .aakkkaa.g..g
    aakaaakaa.gg.
    akaakaaka.ggg
    akakaaaka.ggg
    akaakkkaa.ggg
    aakaaaaa.gggg
    .aakkaa.gggg.
    ..ggggggggg..
    gggggggggg...
    """,
    r"""
  ____   o o
 / __ \  \ /
| / _) | | |
 \\___/_/  |
'----------'
""",
)
_LARGE_SNAIL = of(
    """
    .............ww..ww
    ....aaaaa....wk..wk
    ..aaaaaaaaa...g..g.
    .aaakkkkkaaa..g..g.
    .aakaaaaakaa..gggg.
    aakaaakkaakaa.ggggg
    aakaakaaaakaa.ggggg
    aakaakaaaakaa.gkggk
    aakaaakkkkaaa.ggkkg
    .aakaaaaaaaa.ggggg.
    .aaakkaaaaa.gggggg.
    ..aaaakkkk.ggggggg.
    ....ggggggggggggg..
    ..gggggggggggggg...
    ggggggggggggggg....
    """
)
_SMALL_LADYBUG = of(
    """
    ..ewewe..
    ..aakaa..
    .akakaka.
    aaaakaaaa
    akaakaaka
    .aaakaaa.
    ..aakaa..
    """,
    ' _"_\n(o|o)\n(o|o)',
)
_MEDIUM_LADYBUG = of(
    """
    ...e.....e...
    ....eeeee....
    ....ewewe....
    ..aaaakaaaa..
    .aakkakakkaa.
    aaakkakakkaaa
    aaaaaakaaaaaa
    akkaaakaaakka
    .kkaaakaaakk.
    ..aakakakaa..
    ....aakaa....
    """,
    r"""
   .-(")-.
 -/ o | o \-
-|  O | O  |-
 -\ o | o /-
   '--'--'
""",
)
_LARGE_LADYBUG = of(
    """
    .....e.......e.....
    ......e.....e......
    .......eeeee.......
    ......ewkekwe......
    .....aeeeeeeea.....
    ...aaaaaakaaaaaa...
    ..aakkaaakaaakkaa..
    .aaakkaaakaaakkaaa.
    .aaaaaaaakaaaaaaaa.
    aaaaaakkakakkaaaaaa
    aakkaakkakakkaakkaa
    aakkaaaaakaaaaakkaa
    .aaaaaaaakaaaaaaaa.
    ..aaaakaakaakaaaa..
    ....aaaaa.aaaaa....
    """
)
_SMALL_DRAGONFLY = of(
    """
    aa.wgw.aa
    aaa.g.aaa
    ..aagaa..
    aaa.g.aaa
    aa..g..aa
    ....g....
    ....g....
    """,
    "   \\\\\n---==8\n   //",
)
_MEDIUM_DRAGONFLY = of(
    """
    .....wgw.....
    aaa..ggg..aaa
    awaaa.g.aaawa
    .aaaaagaaaaa.
    ......g......
    ..aaaagaaaa..
    .awaa.g.aawa.
    .aa...a...aa.
    ......g......
    ......a......
    ......g......
    """,
    r"""
    (\ (\
     \\ \\
<=======##8
     // //
    (/ (/
""",
)
_LARGE_DRAGONFLY = of(
    """
    .......ww.ww.......
    .aaa...wkgkw...aaa.
    aaaaaa..ggg..aaaaaa
    awwaaaaa.g.aaaaawwa
    .aaaaaaaagaaaaaaaa.
    ........ggg........
    ...aaaaaagaaaaaa...
    .aawaaaa.g.aaaawaa.
    .aaaaa...a...aaaaa.
    ..aa.....g.....aa..
    .........a.........
    .........g.........
    .........a.........
    .........g.........
    .........g.........
    """
)

_TINY_BUTTERFLY = of("aa.aa aaeaa .aea. ap.pa", "(\\/)\n(/\\)")
_TINY_SNAIL = of("aaa.w aka.g aaagg gggg.", "  oo\n@_/")
_TINY_LADYBUG = of(".eee. aakaa kakak .aaa.", ' _"_\n(o|o)')
_TINY_DRAGONFLY = of("aagaa .aga. a.g.a ..g..", "--\\\\8\n  //")


def _sizes(tiny: Picture, small: Picture, medium: Picture, large: Picture) -> tuple[Picture, ...]:
    return tiny, small, medium, large._replace(letters=medium.letters), doubled(medium)


CREATURES: dict[Creature, tuple[Picture, ...]] = {
    "butterfly": _sizes(_TINY_BUTTERFLY, _SMALL_BUTTERFLY, _MEDIUM_BUTTERFLY, _LARGE_BUTTERFLY),
    "snail": _sizes(_TINY_SNAIL, _SMALL_SNAIL, _MEDIUM_SNAIL, _LARGE_SNAIL),
    "ladybug": _sizes(_TINY_LADYBUG, _SMALL_LADYBUG, _MEDIUM_LADYBUG, _LARGE_LADYBUG),
    "dragonfly": _sizes(_TINY_DRAGONFLY, _SMALL_DRAGONFLY, _MEDIUM_DRAGONFLY, _LARGE_DRAGONFLY),
}


def _face_sizes(tiny: Picture, small: Picture, medium: Picture) -> tuple[Picture, ...]:
    return tiny, small, medium, doubled(small)._replace(letters=medium.letters), doubled(medium)


_FACES: dict[Mood, tuple[Picture, ...]] = {
    "happy": _face_sizes(
        of(".k.k. ..... k...k .kkk.", "o o\n\\_/"),
        of("ww...ww wk...kw ....... k.....k .k...k. ..kkk..", "o o\n\\_/"),
        of(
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
    "sad": _face_sizes(
        of(".k.k. ..... .kkk. k...k", "o o\n/-\\"),
        of("ww...ww wk...kw u...... ..kkk.. .k...k. k.....k", "o o\n/-\\"),
        of(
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
    draw_within(canvas, area.shrink((0, 1, 0, 1)), _FACES[mood], "pink")
