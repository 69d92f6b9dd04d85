"""The string, the creatures and the tiles."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from .. import parsing
from ..game import Refusal

Creature: TypeAlias = Literal["butterfly", "snail", "ladybug", "dragonfly"]
Mood: TypeAlias = Literal["happy", "sad"]
Tile: TypeAlias = tuple[Creature, Creature]

CREATURES: tuple[Creature, ...] = get_args(Creature)
MOODS: tuple[Mood, ...] = get_args(Mood)
LIZARDS = ("orange", "blue", "pink", "green")
BEADS = 18
TILES = 10

CREATURE_NAMES: dict[str, Creature] = {
    **{creature: creature for creature in CREATURES},
    **{creature[0]: creature for creature in CREATURES},
    "ladybird": "ladybug",
}

Tiles: TypeAlias = Annotated[tuple[Tile, ...], Meta(min_length=TILES, max_length=TILES)]


class LizardComponents(Struct, frozen=True, forbid_unknown_fields=True):
    tiles: Tiles


def read_components(data: bytes) -> LizardComponents:
    tiles = parsing.each(parsing.fields(parsing.read_toml(data), ["tiles"])["tiles"], "tile", _read_tile)
    if len(tiles) != TILES:
        raise Refusal(f"The game needs exactly {TILES} tiles, and the file has {len(tiles)}.")
    return LizardComponents(tuple(tiles))


def _read_tile(entry: object) -> Tile:
    faces = parsing.named(parsing.words_of(entry), CREATURE_NAMES, "creature")
    if len(faces) != 2:
        raise Refusal(f"a tile has 2 sides, not {len(faces)}.")
    return faces[0], faces[1]
