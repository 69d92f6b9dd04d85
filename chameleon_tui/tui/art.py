"""Chameleons, snakes and bugs: as pictures where there is room, and in one row where there is not."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from engine.chameleon.cards import Claim, Color, ColorCard
from tabletop_tui.tui.look.canvas import Picture
from tabletop_tui.tui.look.text import ART, BOLD, RIM, Span, chip

of = Picture.of

CHAMELEONS = (
    of(
        """
        ...abab.a..
        .aaababaaa.
        a..ababawka
        a.a.aaaa.aa
        .aa.a..a...
        ....aa.aa..
        """,
        '  .---.__\n@(_____o_>\n   "  "',
    ),
    of(
        """
        .....abab..a...
        ...baababa.aa..
        ..abaababaaawka
        .aabaababaaaaaa
        aa..aababa.aa..
        a.aa.a...a.....
        a..a.a...a.....
        .aa..aa..aa....
        """,
        "    .-----._/\\\n  _/ | | |   o\\\n (@\\_______.--'\n     //  \\\\",
    ),
)

SNAKES = (
    of(
        """
        .aaa...aaa..
        aaaaa.aaaka.
        a...aaa.aaar
        ............
        """,
        "     _ __\n\\___/ (o_>~",
    ),
    of(
        """
        ..aaa...aaa......
        .aaaaa.aaaaa.aa..
        .aa.aa.aa.aaaaka.
        aa..aaaaa..aaaaar
        a....aaa.........
        .................
        """,
        "  _     _\n_/ \\   / \\ __\n    \\_/   (o_>~",
    ),
)

BUG = of(
    """
    .aaa.
    aaaaa
    a.a.a
    .....
    """,
    "(   )\n/ | \\",
)

COVER = of(
    """
    ................ggg.ggg.........gg........................................
    ............gggggyggggyggg.....gggg.......................................
    ..........ggyggggyggggyggggg..gggggg...............................e...e..
    ........ggggygggoyoggoyogggggggwwwggg...............................e.e...
    .......gggggygggoyoggoyoggggggwwkkwggg.............................vvvvv..
    ......ggggggygggoyoggoyoggggggwwkkwgggg...........................vvwvwvv.
    .....ggguggggggggyggggygggggggggwwgggggg..............pppppppppppppvvvvvv.
    ....gggguuuuuuuuuuuuuuuuuuugggggggggkkkkppppppppppppppp............vvvvv..
    ....ggg..uuuuuuuuuuuuuuuuu..uuuuuuuuuuu...........................v..v..v.
    ...ggg.....ggg........ggg.................................................
    ...gg.....ggg..........ggg..................................gg............
    nnnggnnnnggnggnnnnnnnnggnggnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnngggg...........
    .nnggnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn........gggg..........
    ...gg..ggg..................................nnn...........................
    ...ggg.g.gg...................................nggg........................
    ....gggggg.....................................gggg.......................
    """,
    r"""
          _.-----------._   /\
       .-'  |   |   |    '-/  \_                    \_/
      /     |   |   |       (o) \__________________(o o)
     /  .-.____________.---.____/                  /| |\
=====| |===//========\\==========================
      \ \_@
""",
)


def letters(colors: ColorCard) -> list[Span]:
    return [Span(color[0].upper(), "black", BOLD, color) for color in colors]


def color_card(colors: ColorCard) -> list[Span]:
    return [Span("▐", colors[0], RIM), *letters(colors), Span("▌", colors[-1], RIM)]


def chameleon(colors: ColorCard) -> list[Span]:
    """A curled tail, its colors, and a head."""
    return [Span("@", colors[0], ART), *letters(colors), Span("►", colors[-1], ART)]


def snake(color: Color) -> list[Span]:
    return [Span(f"~{color[0].upper()}~", "black", BOLD, color)]


def bug(color: Color, number: int = 1) -> list[Span]:
    return chip(color[0] + (str(number) if number > 1 else ""), color)


def bugs(colors: Iterable[Color]) -> list[Span]:
    return [span for color in colors for span in bug(color)]


def strip(colors: Sequence[Color]) -> list[Span]:
    """Bugs joined in a row, as on an objective card."""
    spans = [Span("▐", colors[0], RIM)]
    for color, following in zip_longest(colors, colors[1:]):
        spans += [Span(color[0], "black", BOLD, color), Span("▌", color, RIM, following)]
    return spans


def packed(colors: Iterable[Color]) -> list[Span]:
    return [Span(color[0], "black", BOLD, color) for color in colors]


def claim(claim: Claim) -> list[Span]:
    """In the order of filling: the bugs that are on it, an arrow, and those to come."""
    eaten = Span(" ".join(color[0] for color in claim.order[: claim.filled]), "dim")
    return [eaten, Span("►", "accent", BOLD), *strip(claim.left)] if claim.left else [eaten]
