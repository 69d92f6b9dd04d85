"""Numbers that can be read from across the room."""

from functools import lru_cache

from tabletop_tui.tui.look.canvas import Picture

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
def large_number(text: str) -> tuple[Picture, ...]:
    """A number or a question mark, in three sizes."""
    pixels = zip(*(_SIGNS[sign][0].split() for sign in text), strict=True)
    letters = zip(*(_SIGNS[sign][1:] for sign in text), strict=True)
    picture = Picture(tuple(map(".".join, pixels)), tuple(map("".join, letters)))
    return picture, picture.scaled(2), picture.scaled(3)
