"""The lizards, which face right, and how each player's own is drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from engine.players import Player
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, BOLD, Span, tags

from .pixels import doubled, draw, largest, tall

of = Picture.of

_SMALL = of(
    """
    aa..y.y.wk.
    a..aaaaaaaa
    .aaaaaaaaa.
    ...aa..aa..
    """,
    '\\__,--,(o>\n   "  "',
)
_MEDIUM = of(
    """
    .aa........ww..
    a..a.y.y.yawka.
    a...aaaaaaaaaaa
    .aaaaaaaaaaaaa.
    ....a.....a....
    ....aa....aa...
    """,
    "    ^^^^^ __\n\\__,-----(o_>\n   //   \\\\",
)
_LARGE = of(
    """
    ..aaa..........www...
    .a...a..y.y.y.awkwaa.
    a..a.a.aaaaaaaaaaaaaa
    a...a.aaaaaaaaaakaaaa
    aa...aaaaaaaaaaaakkk.
    .aaaaaaaaaaaaaaaaaa..
    ......aa.....aa......
    ......aaaa...aaaa....
    """,
    " _            ___\n( ` _^_^_^_^_/ o_>\n \\_/_________ /\n     //     \\\\",
)
_HUGE = of(
    """
    ...aaaa...............www.....
    ..aa..aa.............wwwww....
    .aa....a..y..y..y...awwkwwaa..
    .a..aa.a.yy.yy.yy..aawwkwwaaa.
    aa..a..a.aaaaaaaaaaaaawwwaaaaa
    aa..aaa.aaaaaaaaaaaaaaaaaaaaaa
    aa.....aaaaaaaaaaaaaakaaaaaaaa
    aaa..aaaaaaaaaaaaaaaaakkkkkkk.
    .aaaaaaaaaaaaaaaaaaaaaaaaaaa..
    ..aaaaaaaaaaaaaaaaaaaaaaa.....
    ........aaa......aaa..........
    ........aaaaa....aaaaa........
    """,
    "\n".join(_LARGE.letters),
)
LIZARDS = (_SMALL, _MEDIUM, _LARGE, _HUGE, doubled(_LARGE))

# A place on the string is short, and a crowd must fit within it.
_PLUMP = of(
    """
    aa.....ww..
    a.y.y.awka.
    a.aaaaaaaaa
    .aaaaaaaaa.
    ..a....a...
    ..aa...aa..
    """,
    '   ^^^^ __\n\\__,---(o_>\n   "   "',
)
# Whole pixels are too coarse for the smallest, which are drawn in quarters of a cell.
_QUARTERS = {
    of("aaa aaa", "~ >"): ("▄ ▙",),
    of("aaaaaaa " * 2, "~-( )o>"): ("▚▄▟ █•▙",),
    of("aaaaaaa " * 4, '~-( )o>\n  " "'): ("▚▄▟ █•▙", "  ▙ ▐▖ "),
    of("aaaaaaa " * 6, '  ^^ __\n\\,--(o>\n "  "'): ("▞▚▗▗▗•▖", "▚▄█ ██▛", "  ▙ ▐▖ "),
}
_MIRROR = str.maketrans("▚▞▟▙▛▜▗▖▐▌", "▞▚▙▟▜▛▖▗▌▐")
RACING_LIZARDS = (*_QUARTERS, _PLUMP, *LIZARDS[1:])

_CROWN = of("y..y..y yy.y.yy yyyyyyy yryuyry", "\\^^^/")
_CROWNS = (of("y.y.y yyyyy", "vVv"), _CROWN, _CROWN.scaled(2))


class Racer(NamedTuple):
    name: str
    color: str
    initial: str
    """Worn on the lizard's side, so that color is not all that tells it from the others."""


def racers(players: Sequence[Player]) -> tuple[Racer, ...]:
    """No lizard wears a digit, which would be taken for a count of hops. `Player 1` and `Player 2` wear A and B."""
    initials = tags([player.name for player in players], 1)
    for seat, name in enumerate(player.name for player in players):
        if initials[seat].isdigit():
            own = "" if initials[seat] in name else name
            letters = (letter.upper() for letter in own + "ABCD" if letter.isascii() and letter.isalpha())
            unfit = "".join(initials).upper() + "OI"  # These two look like digits.
            initials[seat] = next(letter for letter in letters if letter not in unfit)
    return tuple(Racer(each.name, each.piece or "green", tag) for each, tag in zip(players, initials, strict=True))


def crown_for(lizard: Picture) -> Picture:
    return largest(_CROWNS, lizard.width / 2.9, tall(lizard))


def _side(lizard: Picture) -> int:
    """The upper of the two rows of pixels that bear its initial."""
    return 0 if lizard in _QUARTERS and tall(lizard) == 4 else tall(lizard) // 2 - 1


def footing(lizard: Picture, feet: int) -> int:
    """Where its feet come to be: a pixel higher where its initial would otherwise straddle two rows."""
    return feet - (feet - tall(lizard) + _side(lizard)) % 2


def _draw_quarters(canvas: Canvas, left: int, top: int, rows: Sequence[str], color: str, rightward: bool) -> None:
    for y, row in enumerate(rows, top):
        for x, glyph in enumerate(row if rightward else row[::-1].translate(_MIRROR), left):
            if glyph == "•":
                canvas.put(x, y, glyph, "black", ART, "white" if len(rows) > 2 else color)
            elif glyph != " ":
                canvas.put(x, y, glyph, color, ART)


def draw_lizard(
    canvas: Canvas, x: int, feet: int, lizard: Picture, racer: Racer, rightward: bool = True, crowned: bool = False
) -> None:
    """Centered on column x."""
    top = footing(lizard, feet) - tall(lizard)
    if lizard in _QUARTERS and not canvas.ascii:
        _draw_quarters(canvas, x - lizard.width // 2, top // 2, _QUARTERS[lizard], racer.color, rightward)
    else:
        draw(canvas, x - lizard.width // 2, top, lizard if rightward else lizard.mirrored(), racer.color)
    canvas.put(x, (top + _side(lizard)) // 2, racer.initial, "black", ART, racer.color)
    if crowned:
        crown, length = crown_for(lizard), lizard.width
        if canvas.ascii:  # The letters are smaller than the pixels that they stand for.
            crown, length = _CROWNS[0], max(map(len, lizard.letters))
            top += tall(lizard) // 2 - len(lizard.letters)
        head = x + round(length * (0.28 if rightward else -0.28))
        draw(canvas, head - crown.width // 2, top - tall(crown), crown, "yellow")


def draw_name(canvas: Canvas, x: int, row: int, width: int, racer: Racer) -> None:
    canvas.center(row, [Span(racer.name, racer.color, BOLD)], x, width)


def draw_portrait(canvas: Canvas, area: Region, racer: Racer, named: bool = True, crowned: bool = False) -> None:
    """The largest lizard that fits in so many pixels, over its player's name."""
    room = area.height - 2 if named else area.height
    lizard = largest(RACING_LIZARDS, area.width, room / 1.4 if crowned else room)
    height = tall(lizard) + (tall(crown_for(lizard)) if crowned else 0)
    row = (area.y + (room + height + 2) // 2) // 2
    left = area.x + (area.width - lizard.width) // 2
    draw_lizard(canvas, left + lizard.width // 2, 2 * row, lizard, racer, crowned=crowned)
    if named:
        draw_name(canvas, area.x, row, area.width, racer)
