"""The lizards, which face right, and the two faces of the Lead Lizard tile."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.lizard.components import Mood
from engine.players import Player
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, tags

from .pixels import doubled, draw, tall

of = Picture.of

_SMALL = of(
    """
    aa..y.y.wk.
    a..aaaaaaaa
    .aaaaaaaaa.
    ...a...a...
    """,
    '\\__,--,(o>\n   "  "',
)
_MEDIUM = of(
    """
    .aa........aa..
    a..a.y.y.yawka.
    a...aaaaaaaaaaa
    .aaaaaaaaaaaa..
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


class Racer(NamedTuple):
    name: str
    color: str
    initial: str
    """Worn on the lizard's side, so that color is not all that tells it from the others."""


def racers(players: Sequence[Player]) -> tuple[Racer, ...]:
    initials = tags([player.name for player in players], 1)
    return tuple(Racer(each.name, each.piece or "green", tag) for each, tag in zip(players, initials, strict=True))


def draw_lizard(canvas: Canvas, x: int, feet: int, picture: Picture, racer: Racer, rightward: bool = True) -> None:
    """Centered on column x. It rises by a pixel where its initial would otherwise straddle two rows."""
    row = (feet - tall(picture) // 2 - 1) // 2
    top = 2 * row - tall(picture) // 2 + 1
    draw(canvas, x - picture.width // 2, top, picture if rightward else picture.mirrored(), racer.color)
    canvas.put(x, row, racer.initial, "black", ART, racer.color)


def _face(mouth: str) -> str:
    return f" ___\n|o o|\n|{mouth}|"


def _big_face(mouth: str) -> str:
    return f"  _     _\n (o)---(o)\n/         \\\n|  {mouth}  |\n\\_________/"


def _sizes(small: Picture, medium: Picture) -> tuple[Picture, ...]:
    return small, medium, doubled(medium)


# Each is drawn with its own color as `a`. No lizard has either.
FACE_INKS: dict[Mood, str] = {"happy": "yellow", "sad": "violet"}
FACES: dict[Mood, tuple[Picture, ...]] = {
    "happy": _sizes(
        of("..aaaaa.. .akaaaka. aaaaaaaaa akaaaaaka aakaaakaa .aakkkaa. ..aaaaa..", _face("\\_/")),
        of(
            """
            ..www...www..
            .awkwaaawkwa.
            .awwwaaawwwa.
            aaaaaaaaaaaaa
            aaaaakakaaaaa
            akaaaaaaaaaka
            aakaaaaaaakaa
            aaakkkkkkkaaa
            .aaakrrrkaaa.
            ..aaakkkaaa..
            ....aaaaa....
            """,
            _big_face("\\___/"),
        ),
    ),
    "sad": _sizes(
        of("..aaaaa.. .akaaaka. aawaaaaaa aaakkkaaa aakaaakaa .akaaaka. ..aaaaa..", _face("/-\\")),
        of(
            """
            ..aaa...aaa..
            .awwwaaawwwa.
            .awkwaaawkwa.
            aauaaaaaaaaaa
            aauaakakaaaaa
            aaaaaaaaaaaaa
            aaaakkkkkaaaa
            aaakaaaaakaaa
            .akaaaaaaaka.
            ..aaaaaaaaa..
            ....aaaaa....
            """,
            _big_face("/---\\"),
        ),
    ),
}
