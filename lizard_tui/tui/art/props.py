"""Everything else that is pictured: beads, the cup, keys, numbers, arrows and prizes."""

from functools import lru_cache

from tabletop_tui.tui.look.canvas import Picture

from .pixels import doubled

of = Picture.of

BEADS = (
    of(".aaa. awaaa aaaaa .aaa.", "(O)"),
    of(".aaa. awaaa aaaaa aaaaa .aaa.", "(O)"),
    of("..aaa.. .awaaa. awaaaaa aaaaaaa aaaaaaa .aaaaa. ..aaa..", " .-.\n(   )\n '-'"),
    of(
        "..aaaaa.. .aawaaaa. aawaaaaaa awaaaaaaa aaaaaaaaa aaaaaaaaa aaaaaaaaa .aaaaaaa. ..aaaaa..", " .-.\n(   )\n '-'"
    ),
)

PLANTS = (
    of("a..a..a a..a.a. .a.a.a. ..aaa..", "\\ | /\n \\|/"),
    of("aa..... aaa..aa .aa.aaa ...aaa. ...a... ...a...", "() ()\n \\ /\n  |"),
    of("a.a.a .aaa.", "\\|/"),
)

_FLAG = of("nwkwkw nkwkwk nwkwkw n..... n..... n.....", "|#=#\n|=#=\n|")
FLAGS = (_FLAG, _FLAG.scaled(2))

_CUP = of(
    """
    ......yyy......
    ..vvv.yyy.rrr..
    ..vvvuuyggrrr..
    .eeeeeeeeeeeee.
    .nnnnnnnnnnnnn.
    ..nnnnnnnnnnn..
    ..yyyyyyyyyyy..
    ..nnnnnnnnnnn..
    ..yyyyyyyyyyy..
    ..nnnnnnnnnnn..
    ...nnnnnnnnn...
    ...nnnnnnnnn...
    ...nnnnnnnnn...
    """,
    "   []  [] []\n=============\n \\ VV VV VV/\n  \\       /\n   \\_____/",
)
CUPS = (
    of(".vv.yy.r. eeeeeeeee .nnnnnnn. .yyyyyyy. .nnnnnnn. ..nnnnn.. ..nnnnn..", "_o_@_o_\n\\=====/\n \\___/"),
    _CUP,
    _CUP.scaled(2),
)
SHAKING = of("aaaa. ..... ..... aaaaa ..... ..... aaaa.", "--\n---\n--")

# The Enter key, known by the bent arrow that is printed on it.
_ENTER = of(
    """
    .aaaaaaaaaaa.
    aaaaaaaaabbaa
    aaaabaaaabbaa
    aaabbaaaabbaa
    aabbbbbbbbbaa
    aaabbaaaaaaaa
    aaaabaaaaaaaa
    .eeeeeeeeeee.
    """,
    ".---------.\n|       | |\n|  <----' |\n'---------'",
)
_RIGHT = of(
    """
    .aaaaaaaaa.
    aaaaaaaaaaa
    aaaaaabaaaa
    aaaaaabbaaa
    aabbbbbbbaa
    aaaaaabbaaa
    aaaaaabaaaa
    .eeeeeeeee.
    """,
    ".-------.\n|       |\n|  -->  |\n'-------'",
)
KEYS = {
    name: (picture, picture.scaled(2))
    for name, picture in {"Enter": _ENTER, "Right": _RIGHT, "Left": _RIGHT.mirrored()}.items()
}

RIGHT_ARROWS = (
    of("..a.. ...a. aaaaa ...a. ..a..", "==>"),
    of("......a... ......aa.. aaaaaaaaa. aaaaaaaaaa aaaaaaaaa. ......aa.. ......a...", "====>"),
    of(
        """
        ......a.....
        ......aa....
        ......aaa...
        aaaaaaaaaa..
        aaaaaaaaaaa.
        aaaaaaaaaaaa
        aaaaaaaaaaa.
        aaaaaaaaaa..
        ......aaa...
        ......aa....
        ......a.....
        """,
        "     \\\n======>\n     /",
    ),
)
DOWN_ARROWS = (of("..a.. aaaaa .aaa. ..a..", "\\/"), of("..aaa.. ..aaa.. aaaaaaa .aaaaa. ..aaa.. ...a...", "||\n\\/"))
_HOP = of(
    """
    ...aaaa.....
    .aaaaaaaa...
    aaa....aaa..
    aa......aa..
    aa....aaaaaa
    aa.....aaaa.
    ........aa..
    """,
    "  .---.\n /     \\\n'      \\/",
)
HOP_ARROWS = (_HOP, doubled(_HOP))

_EYES = of(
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
EYES = (_EYES, doubled(_EYES))

_CROWN = of("y..y..y yy.y.yy yyyyyyy yryuyry", "\\^^^/")
CROWNS = (of("y.y.y yyyyy", "vVv"), _CROWN, _CROWN.scaled(2))
_TROPHY = of("yyyyy .yyy. ..y.. .yyy.", "\\_/\n_|_")
_BIG_TROPHY = of("yyyyyyy y.ywy.y .yyyyy. ..yyy.. ...y... ..nnn..", "(\\_/)\n \\_/\n _|_")
TROPHIES = (_TROPHY, _BIG_TROPHY, _BIG_TROPHY.scaled(2))

# In pixels, and in three rows of letters.
_SIGNS = {
    "0": (".aaa. aa.aa aa.aa aa.aa aa.aa aa.aa .aaa.", " __ ", "|  |", "|__|"),
    "1": ("..aa. .aaa. aaaa. ..aa. ..aa. ..aa. ..aa.", " /| ", "  | ", " _|_"),
    "2": ("aaaa. ...aa ...aa .aaa. aa... aa... aaaaa", " __ ", " __|", "|__ "),
    "3": ("aaaa. ...aa ...aa .aaa. ...aa ...aa aaaa.", " __ ", " __|", " __|"),
    "4": ("aa.aa aa.aa aa.aa aaaaa ...aa ...aa ...aa", ".  .", "|__|", "   |"),
    "5": ("aaaaa aa... aaaa. ...aa ...aa ...aa aaaa.", " __ ", "|__ ", " __|"),
    "6": (".aaa. aa... aaaa. aa.aa aa.aa aa.aa .aaa.", " __ ", "|__ ", "|__|"),
    "7": ("aaaaa ...aa ...aa ..aa. .aa.. .aa.. .aa..", " __ ", "   |", "   |"),
    "8": (".aaa. aa.aa aa.aa .aaa. aa.aa aa.aa .aaa.", " __ ", "|__|", "|__|"),
    "9": (".aaa. aa.aa aa.aa aa.aa .aaaa ...aa .aaa.", " __ ", "|__|", " __|"),
    "-": (".... .... .... aaaa .... .... ....", "   ", "__ ", "   "),
    "?": (".aaa. aa.aa ...aa ..aa. ..aa. ..... ..aa.", "__ ", " _)", " o "),
}


@lru_cache(maxsize=32)
def large(text: str) -> tuple[Picture, ...]:
    """A number or a question mark, in three sizes."""
    pixels = zip(*(_SIGNS[sign][0].split() for sign in text), strict=True)
    letters = zip(*(_SIGNS[sign][1:] for sign in text), strict=True)
    picture = Picture(tuple(map(".".join, pixels)), tuple(map("".join, letters)))
    return picture, picture.scaled(2), picture.scaled(3)
