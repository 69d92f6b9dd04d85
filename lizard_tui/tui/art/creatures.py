"""The four creatures, the same on cards and tiles. Each is drawn with its own color as `a`."""

from engine.lizard.components import Creature
from tabletop_tui.tui.look.canvas import Picture

from .pixels import doubled

of = Picture.of

INKS: dict[Creature, str] = {"butterfly": "violet", "snail": "yellow", "ladybug": "red", "dragonfly": "blue"}

_BUTTERFLY = of(
    """
    aa.e.e.aa
    aaa.e.aaa
    awaaeaawa
    .aaaeaaa.
    ...aea...
    .ppaeapp.
    .pp...pp.
    """,
    "(\\ /)\n )|(\n(/ \\)",
)
_BIG_BUTTERFLY = of(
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
_SNAIL = of(
    """
    .aaaa.g.g
    aakkaag.g
    akaaka.g.
    akakka.gg
    akaaaa.gg
    .akkaaggg
    gggggggg.
    """,
    " __ oo\n(@ )||\n-----'",
)
_BIG_SNAIL = of(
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
_LADYBUG = of(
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
_BIG_LADYBUG = of(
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
_DRAGONFLY = of(
    """
    ..aa.aa..
    ..aa.aa..
    ...a.a.gg
    ggggggggw
    ...a.a.gg
    ..aa.aa..
    ..aa.aa..
    """,
    "   \\\\\n---==8\n   //",
)
_BIG_DRAGONFLY = of(
    """
    ....aa..aa...
    ...awa.awa...
    ...awa.awa...
    ....aa.aa....
    .....a.a..gw.
    gagaggggggggg
    .....a.a..gw.
    ....aa.aa....
    ...awa.awa...
    ...awa.awa...
    ....aa..aa...
    """,
    r"""
    (\ (\
     \\ \\
<=======##8
     // //
    (/ (/
""",
)


def _sizes(small: Picture, medium: Picture) -> tuple[Picture, ...]:
    return small, medium, doubled(small)._replace(letters=medium.letters), doubled(medium)


CREATURES: dict[Creature, tuple[Picture, ...]] = {
    "butterfly": _sizes(_BUTTERFLY, _BIG_BUTTERFLY),
    "snail": _sizes(_SNAIL, _BIG_SNAIL),
    "ladybug": _sizes(_LADYBUG, _BIG_LADYBUG),
    "dragonfly": _sizes(_DRAGONFLY, _BIG_DRAGONFLY),
}

# For a line of the round's summary.
ICONS: dict[Creature, Picture] = {
    "butterfly": of("aa.aa .aea. pp.pp", "(\\/)\n(/\\)"),
    "snail": of("aaa.g akagg gggg.", "  oo\n@_/"),
    "ladybug": of(".aea. akaka .aaa.", ' _"_\n(o|o)'),
    "dragonfly": of(".a.a. ggggg .a.a.", "--\\\\8\n  //"),
}
