"""The things on the table: beads, plants, the flag, the cup, trophies, confetti, signs and the back of a card."""

from random import Random

from textual.geometry import Region

from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART
from tabletop_tui.tui.look.themes import PIECES, SURFACES

from .pixels import doubled, draw, draw_within, slab

of = Picture.of

BEADS = (
    of(".aa. awaa aaaa .aa.", "(O)"),
    of(".aaa. awaaa aaaaa aaaaa .aaa.", "(O)"),
    of("..aaa.. .awaaa. awaaaaa aaaaaaa aaaaaaa .aaaaa. ..aaa..", " .-.\n(   )\n '-'"),
    of(
        "..aaaaa.. .aawaaaa. aawaaaaaa awaaaaaaa aaaaaaaaa aaaaaaaaa aaaaaaaaa .aaaaaaa. ..aaaaa..", " .-.\n(   )\n '-'"
    ),
)

SMALLEST_BEAD = of("aa aa", "O")

PLANTS = (
    of("a..a..a a..a.a. .a.a.a. ..aaa.."),
    of("aa..... aaa..aa .aa.aaa ...aaa. ...a... ...a..."),
    of("a.a.a .aaa."),
)

_FLAG = of("nwkwkw nkwkwk nwkwkw n..... n..... n.....", "|#=#\n|=#=\n|")
FLAGS = (of("nwkwk nkwkw n.... n....", "|#=#\n|"), _FLAG, _FLAG.scaled(2))

_CUP = of(
    """
    ......yyy......
    ..vvv.yyy.rrr..
    ..vvvuuyggrrr..
    .eeeeeeeeeeeee.
    ..ttttttttttt..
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
_LARGE_CUP = of(
    """
    ........yyyyy........
    ..vvvvv.yyyyy.rrrrr..
    ..vvvvv.yyyyy.rrrrr..
    ..vvvuuuuuygggggrrr..
    ..vvvuuuuuygggggrrr..
    .eeeeeeeeeeeeeeeeeee.
    eeeeeeeeeeeeeeeeeeeee
    .ttttttttttttttttttt.
    .nnnnnnnnnnnnnnnnnnn.
    .yyyyyyyyyyyyyyyyyyy.
    .nnnnnnnnnnnnnnnnnnn.
    ..nnynnnynnnynnnynn..
    ..nyyynyyynyyynyyyn..
    ..nnynnnynnnynnnynn..
    ..nnnnnnnnnnnnnnnnn..
    ...yyyyyyyyyyyyyyy...
    ...nnnnnnnnnnnnnnn...
    ...nnnnnnnnnnnnnnn...
    ....nnnnnnnnnnnnn....
    """,
    "\n".join(_CUP.letters),
)
CUPS = (
    of(".vv.yy.r. eeeeeeeee .nnnnnnn. .yyyyyyy. .nnnnnnn. ..nnnnn.. ..nnnnn..", "_o_@_o_\n\\=====/\n \\___/"),
    _CUP,
    _LARGE_CUP,
    _CUP.scaled(2),
)
SHAKING = of("aaaa. ..... ..... aaaaa ..... ..... aaaa.", "--\n---\n--")

_SMALL_TROPHY = of("yyyyy .yyy. ..y.. .yyy.", "\\_/\n_|_")
_TROPHY = of("yyyyyyy y.ywy.y .yyyyy. ..yyy.. ...y... ..nnn..", "(\\_/)\n \\_/\n _|_")
_LARGE_TROPHY = of(
    """
    ...yyyyyyyyy...
    yyyyyyyyyyyyyyy
    y..yyyywyyyy..y
    y..yyywwwyyy..y
    y..yyyywyyyy..y
    .yyyyyyyyyyyyy.
    ...yyyyyyyyy...
    ....yyyyyyy....
    .....yyyyy.....
    .......y.......
    .......y.......
    .....yyyyy.....
    ....nnnnnnn....
    ....nnnnnnn....
    """,
    " _______\n(\\  *  /)\n  \\___/\n   _|_\n  [___]",
)
TROPHIES = (_SMALL_TROPHY, _TROPHY, _LARGE_TROPHY, doubled(_LARGE_TROPHY))


RIGHT_ARROWS = (
    of("a.. aa. aaa aa. a..", "==>"),
    of("....a... ....aa.. aaaaaaa. aaaaaaaa aaaaaaa. ....aa.. ....a...", "====>"),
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

# In pixels, and in three rows of letters.
_SIGNS = {
    "1": ("..aa. .aaa. aaaa. ..aa. ..aa. ..aa. ..aa.", " /| ", "  | ", " _|_"),
    "2": ("aaaa. ...aa ...aa .aaa. aa... aa... aaaaa", " __ ", " __|", "|__ "),
    "3": ("aaaa. ...aa ...aa .aaa. ...aa ...aa aaaa.", " __ ", " __|", " __|"),
    "4": ("aa.aa aa.aa aa.aa aaaaa ...aa ...aa ...aa", ".  .", "|__|", "   |"),
    "?": (".aaa. aa.aa ...aa ..aa. ..aa. ..... ..aa.", "__ ", " _)", " o "),
}


def large_sign(sign: str) -> tuple[Picture, ...]:
    """A place on the podium or a question mark, in three sizes."""
    pixels, *letters = _SIGNS[sign]
    picture = Picture(tuple(pixels.split()), tuple(letters))
    return picture, picture.scaled(2), picture.scaled(3)


def draw_rim(canvas: Canvas, area: Region, color: str) -> None:
    """Of a card or a tile. Without color, a solid rim would run into the creature within it."""
    draw(canvas, *area.offset, slab(*area.size), color if canvas.colored or canvas.ascii else "ground", "ground")


def draw_card_back(canvas: Canvas, area: Region, color: str) -> None:
    draw(canvas, *area.offset, slab(*area.size), color)
    draw_within(canvas, area.shrink((1, 1, 1, 1)), large_sign("?"), color if canvas.ascii else "black")


def log(width: int, height: int) -> Picture:
    """What the lizards start from."""
    end, bark = f".{'a' * (width - 2)}.", "aaaaaaaaattaaaaaat" * width
    rows = (f"a{bark[5 * y :][: width - 2]}a" for y in range(1, height - 1))
    return Picture((end, *rows, end), ("=" * width,))


def checkers(width: int, height: int) -> Picture:
    """What the winner lands on."""
    side = max(1, height // 3)
    rows = ("".join("wk"[(x // side + y // side) % 2] for x in range(width)) for y in range(height))
    return Picture(tuple(rows), (("#=" * width)[:width],))


def draw_confetti(canvas: Canvas, tick: int) -> None:
    """Only among empty cells, so that it neither hides a shape nor seems to be part of one."""
    scatter = Random(1)
    for _ in range(canvas.width * canvas.height // 14):
        x, y = scatter.randrange(canvas.width), scatter.randrange(canvas.height)
        y = (y + tick * scatter.randint(1, 2) // 2) % canvas.height
        glyph, ink = scatter.choice("▀▄*•"), scatter.choice(PIECES)
        around = [cell for row in canvas.rows[max(0, y - 1) : y + 2] for cell in row[max(0, x - 1) : x + 2]]
        if all(cell[0] == " " and cell[2] in SURFACES for cell in around):
            canvas.put(x, y, glyph, ink, ART)
