"""The creatures, the Lead Lizard's faces, the lizards and the cup, each from small to large."""

from engine.lizard.components import Creature, Mood
from tabletop_tui.tui.look.canvas import Picture

of = Picture.of

CREATURE_INKS: dict[Creature, str] = {"butterfly": "violet", "snail": "yellow", "ladybug": "red", "dragonfly": "blue"}

_BUTTERFLY = r"""
(\ /)
 )|(
(/ \)
"""
_BIG_BUTTERFLY = r"""
 __  \ /  __
(  \  Y  /  )
 \ o\ | /o /
  >--(|)--<
 / o/ | \o \
 \_/     \_/
"""
_SNAIL = r"""
 __ oo
(@ )||
-----'
"""
_BIG_SNAIL = r"""
   ____   o o
  / __ \  \ /
 / / _\ \ | |
 \ \__/ /_/ |
__\____/    /
'----------'
"""
_LADYBUG = r"""
 _"_
(o|o)
(o|o)
"""
_BIG_LADYBUG = r"""
    \ _ /
   .-(_)-.
 -/ o | o \-
-|  O | O  |-
 -\ o | o /-
   '--'--'
"""
_DRAGONFLY = r"""
==8==
==|==
  |
"""
_BIG_DRAGONFLY = r"""
 ____ oo ____
(____\||/____)
 (___/||\___)
      ||
      ||
      \/
"""

CREATURES: dict[Creature, tuple[Picture, Picture, Picture]] = {
    "butterfly": (
        of("""vv..vv yv..vy vveevv .veev. vpeepv vv..vv""", _BUTTERFLY),
        of("""vv.e.e.vv vvv.e.vvv vyvvevvyv vvvvevvvv .vvvevvv. ..vvevv.. .vpvevpv. .vv...vv.""", _BUTTERFLY),
        of(
            """
            .vv..e.e..vv.
            vvvv..e..vvvv
            vyyvv.e.vvyyv
            vyyvvvevvvyyv
            vvvvvvevvvvvv
            .vvvvvevvvvv.
            ...vvvevvv...
            ..vvvvevvvv..
            .vvppvevppvv.
            .vvppvevppvv.
            .vvvv.e.vvvv.
            ..vv.....vv..
            """,
            _BIG_BUTTERFLY,
        ),
    ),
    "snail": (
        of(""".....g .yy..g ykky.g ykyy.g .yyggg ggggg.""", _SNAIL),
        of("""......g.g .yyyy.g.g yykkyy.g. ykyyky.gg ykykyy.gg yykyyyggg .yyyyggg. gggggggg.""", _SNAIL),
        of(
            """
            .........w..w
            .........g..g
            ..yyyyy..g..g
            .yykkkyy..gg.
            yykyyykyy.ggg
            ykyykyyky.ggg
            ykykyyyky.ggg
            ykyykkkyy.ggg
            yykyyyyy.gggg
            .yykkyy.gggg.
            ..ggggggggg..
            gggggggggg...
            """,
            _BIG_SNAIL,
        ),
    ),
    "ladybug": (
        of("""..ee.. .rrrr. rkrrkr rrrrrr rkrrkr .rrrr.""", _LADYBUG),
        of("""...eee... ..rrkrr.. .rrrkrrr. rrkrkrkrr rrrrkrrrr rkrrkrrkr .rrrkrrr. ..rrkrr..""", _LADYBUG),
        of(
            """
            ...e.....e...
            ....eeeee....
            ....ewewe....
            ..rrrrkrrrr..
            .rrrrrkrrrrr.
            rrkkrrkrrkkrr
            rrkkrrkrrkkrr
            rrrrrrkrrrrrr
            rrrkkrkrkkrrr
            .rrkkrkrkkrr.
            ..rrrrkrrrr..
            ....rrkrr....
            """,
            _BIG_LADYBUG,
        ),
    ),
    "dragonfly": (
        of("""..b... uubuu. ..b... uubuu. ..b... ..b...""", _DRAGONFLY),
        of("""...ubu... uuu.b.uuu .uuubuuu. ....b.... .uuubuuu. ....b.... ....b.... ....b....""", _DRAGONFLY),
        of(
            """
            .....ubu.....
            uuu...b...uuu
            uwwuu.b.uuwwu
            .uuuuubuuuuu.
            ......b......
            ..uuuubuuuu..
            .uwwu.b.uwwu.
            .uuu..b..uuu.
            ......b......
            ......b......
            ......b......
            .....b.b.....
            """,
            _BIG_DRAGONFLY,
        ),
    ),
}


def _face(mouth: str) -> str:
    return f" ___\n|o o|\n|{mouth}|"


def _big_face(mouth: str) -> str:
    return f"  _     _\n (o)---(o)\n/         \\\n|  {mouth}  |\n\\_________/"


FACES: dict[Mood, tuple[Picture, Picture, Picture]] = {
    "happy": (
        of(""".ppppp. ppkpkpp ppppppp pkpppkp ppkkkpp .ppppp.""", _face("\\_/")),
        of(""".ww...ww. .wkpppkw. ppppppppp ppppppppp pkpppppkp ppkpppkpp .ppkkkpp. ..ppppp..""", _face("\\_/")),
        of(
            """
            ..www...www..
            .pwkwpppwkwp.
            .pwwwpppwwwp.
            ppppppppppppp
            pppppkpkppppp
            ppppppppppppp
            pkpppppppppkp
            ppkpppppppkpp
            pppkkkkkkkppp
            .pppkrrrkppp.
            ..pppkkkppp..
            ....ppppp....
            """,
            _big_face("\\___/"),
        ),
    ),
    "sad": (
        of(""".ppppp. ppkpkpp ppppppp ppkkkpp pkpppkp .ppppp.""", _face("/-\\")),
        of(""".ww...ww. .wkpppkw. puppppppp ppppppppp pppkkkppp ppkpppkpp .kpppppk. ..ppppp..""", _face("/-\\")),
        of(
            """
            ..ppp...ppp..
            .pwwwpppwwwp.
            .pwkwpppwkwp.
            ppupppppppppp
            ppuppkpkppppp
            ppppppppppppp
            ppppppppppppp
            ppppkkkkkpppp
            pppkpppppkppp
            .pkpppppppkp.
            ..ppppppppp..
            ....ppppp....
            """,
            _big_face("/---\\"),
        ),
    ),
}

# Facing right.
LIZARDS = (
    of("""....aa. ..aaaka aaaaaa. ..a.a..""", '~,==(o>\n  " "'),
    of(
        """
        .aa.......aa..
        a....y.y.aakaa
        a..aaaaaaaaaaa
        .aaaaaaaaaa...
        ...a.....a....
        ....aa....aa..
        """,
        "        __\n\\__,---(o_>\n  //  \\\\",
    ),
    of(
        """
        .aaa..........aaa..
        a...a........aawkaa
        a..a...y.y.y.aaaaaa
        a.....aaaaaaaaaa..r
        aa..aaaaaaaaaaaaaa.
        .aaaaaaaaaaaaa.....
        .....aa.....aa.....
        ......aaa....aaa...
        """,
        "           ___\n\\    _____/ o_>\n \\__/ . . . /\n    //----\\\\",
    ),
)

# What grows beside the string. It keeps to the colors of the ground, so that only the lizards catch the eye.
PLANTS = (
    of("""l..l..l l..l.l. .l.l.l. ..lll..""", "\\ | /\n \\|/"),
    of("""..... ..... l.l.l .lll.""", "\\|/"),
    of("""ll..... lll..ll .ll.lll ...lll. ...l... ...l...""", "() ()\n \\ /\n  |"),
    of("""..ttt.. .ttttt. ...l... ...l...""", " .-.\n(_ _)"),
)

FLAG = of("""nwkwkw nkwkwk nwkwkw n..... n..... n.....""", "|#=#\n|=#=\n|")

CUP = of(
    """
    nnnnnnnnnnn
    .nnnnnnnnn.
    .yyyyyyyyy.
    .nnnnnnnnn.
    ..nnnnnnn..
    ..nnnnnnn..
    """,
    " _________\n \\=======/\n  \\_____/",
)
