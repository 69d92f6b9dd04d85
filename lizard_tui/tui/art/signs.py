"""Arrows, and numerals that can be read from across the room."""

from tabletop_tui.tui.look.canvas import Picture

of = Picture.of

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
