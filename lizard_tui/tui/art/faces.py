"""The two faces of the Lead Lizard tile."""

from engine.lizard.components import Mood
from tabletop_tui.tui.look.canvas import Picture

from .pixels import doubled


def _small_letters(mouth: str) -> str:
    return f" ___\n|o o|\n|{mouth}|"


def _medium_letters(mouth: str) -> str:
    return f"  _     _\n (o)---(o)\n/         \\\n|  {mouth}  |\n\\_________/"


def _sizes(small: Picture, medium: Picture) -> tuple[Picture, ...]:
    return small, medium, doubled(medium)


# Each is drawn with its own color as `a`. No lizard has either.
FACE_INKS: dict[Mood, str] = {"happy": "yellow", "sad": "violet"}
FACES: dict[Mood, tuple[Picture, ...]] = {
    "happy": _sizes(
        Picture.of("..aaaaa.. .aakakaa. aaaaaaaaa aakaaakaa aaakkkaaa .aaaaaaa. ..aaaaa..", _small_letters("\\_/")),
        Picture.of(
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
            _medium_letters("\\___/"),
        ),
    ),
    "sad": _sizes(
        Picture.of("..aaaaa.. .aakakaa. aaaaaaaaa aaakkkaaa aakaaakaa .aaaaaaa. ..aaaaa..", _small_letters("/-\\")),
        Picture.of(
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
            _medium_letters("/---\\"),
        ),
    ),
}
