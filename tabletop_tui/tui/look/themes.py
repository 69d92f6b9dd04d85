"""Every theme's colors, chosen for each color depth. Drawing code names roles, never colors."""

from typing import TypeAlias

Shade: TypeAlias = str | int
"""Hex digits for true color, or one of the terminal's numbered colors."""

PIECES = ("red", "orange", "yellow", "green", "blue", "violet", "pink")
SURFACES = ("ground", "panel", "bar", "leaf1", "leaf2", "leaf3", "lit", "trail", "reach", "food")
"""What other things are drawn on: the screen, a card, a bar, three tints of board, two highlights, and a space that
can be reached, without and with something to eat."""
DEPTHS = (2**24, 256, 16)

# A role's shade in true color, in 256 colors and in 16.
_DARK: dict[str, tuple[Shade, int, int]] = {
    "ground": ("0e1614", 233, 0),
    "panel": ("1a2623", 235, 0),
    "bar": ("1d3329", 236, 0),
    "leaf1": ("192621", 235, 0),
    "leaf2": ("1c2b24", 235, 0),
    "leaf3": ("1f3028", 236, 0),
    "lit": ("1b5238", 22, 0),
    "trail": ("574613", 238, 0),
    "reach": ("17454f", 23, 0),
    "food": ("245219", 22, 0),
    "line": ("4f7a60", 65, 8),
    "text": ("e8efe6", 255, 15),
    "dim": ("a3b8aa", 249, 7),
    "accent": ("b5e36b", 149, 10),
    "warn": ("ffb3a0", 216, 11),
    "cursor": ("ffffff", 231, 15),
    "select": ("b5e36b", 149, 7),
    "red": ("ff6464", 210, 9),
    "orange": ("ff9f38", 208, 3),
    "yellow": ("f7e34d", 227, 11),
    "green": ("4fd672", 77, 2),
    "blue": ("52adff", 39, 14),
    "violet": ("c888ff", 177, 13),
    "pink": ("ff8fcb", 212, 13),
    "gray": ("9aa5a3", 247, 7),
    "brown": ("a9784a", 137, 3),
    "white": ("ffffff", 231, 15),
    "black": ("000000", 16, 0),
}

# Sixteen colors hold no six that show on white, so there the board and the pieces keep a black ground.
_LIGHT = _DARK | {
    "ground": ("fffdf6", 231, 15),
    "panel": ("f3eedd", 255, 15),
    "bar": ("dbe8c6", 194, 7),
    "leaf1": ("ebe8dc", 255, 0),
    "leaf2": ("e7e5d8", 255, 0),
    "leaf3": ("e3e2d4", 255, 0),
    "lit": ("bdf0b4", 157, 0),
    "trail": ("ffe9a8", 229, 0),
    "reach": ("c4ebf2", 195, 0),
    "food": ("c2f0a0", 157, 0),
    "line": ("7d9a6c", 65, 8),
    "text": ("1d2a22", 234, 0),
    "dim": ("4c5c50", 240, 0),
    "accent": ("22611c", 22, 4),
    "warn": ("a3240f", 124, 1),
    "cursor": ("101010", 16, 12),
    "select": ("2c6b25", 22, 4),
    "red": ("c4122f", 124, 9),
    "orange": ("ff8a14", 208, 3),
    "yellow": ("ffd500", 220, 11),
    "green": ("12783a", 29, 2),
    "blue": ("1560d0", 26, 14),
    "violet": ("8a2bb8", 91, 13),
    "pink": ("d12a8a", 162, 13),
    "gray": ("717a78", 243, 7),
    "brown": ("80542a", 94, 3),
}

_HIGH_CONTRAST = _DARK | {
    **dict.fromkeys(("ground", "panel"), ("000000", 16, 0)),
    **dict.fromkeys(("leaf1", "leaf2", "leaf3"), ("242424", 235, 0)),
    "bar": ("202020", 234, 0),
    "lit": ("003c8c", 18, 0),
    "trail": ("523800", 52, 0),
    "reach": ("003c8c", 18, 0),
    "food": ("0a4d00", 237, 0),
    "line": ("c0c0c0", 250, 7),
    "text": ("ffffff", 231, 15),
    "dim": ("e0e0e0", 254, 15),
    "accent": ("00ffff", 51, 14),
    "warn": ("ffff00", 226, 11),
    "cursor": ("00ffff", 51, 11),
    "select": ("ffffff", 231, 7),
    "red": ("ff4747", 203, 9),
    "orange": ("ff9d00", 214, 3),
    "yellow": ("ffff33", 226, 11),
    "green": ("22f05a", 46, 2),
    "blue": ("3db4ff", 39, 14),
    "violet": ("e070ff", 171, 13),
}

# The six were searched for: near their usual hues, and as far apart as can be for three kinds of color blindness.
# Sixteen colors hold no such green, so there it is gray.
_COLOR_BLIND = _DARK | {
    "ground": ("101216", 233, 0),
    "panel": ("1c1f26", 234, 0),
    "bar": ("262a33", 235, 0),
    "leaf1": ("1b1d22", 234, 0),
    "leaf2": ("1d1f24", 234, 0),
    "leaf3": ("1f2126", 234, 0),
    "lit": ("183258", 17, 0),
    "trail": ("3d310d", 236, 0),
    "reach": ("183258", 17, 0),
    "food": ("3d310d", 52, 0),
    "line": ("68707f", 243, 7),
    "dim": ("aeb4c0", 249, 7),
    "accent": ("9fd8ff", 153, 14),
    "select": ("d8e6f5", 253, 7),
    "red": ("ee4455", 167, 9),
    "orange": ("ee9911", 215, 3),
    "yellow": ("ffff99", 226, 11),
    "green": ("66eecc", 158, 8),
    "blue": ("6688aa", 67, 14),
    "violet": ("aa44ff", 135, 13),
    "pink": ("ff4499", 205, 13),
}

EDGES: dict[str, dict[str, tuple[Shade, int, int]]] = {
    "light": {"orange": ("d05200", 166, 3), "yellow": ("a07400", 94, 11)}
}
"""A true orange or yellow is lost on white, so there the edges of such a piece are deeper than its body."""

THEMES = {"dark": _DARK, "light": _LIGHT, "high-contrast": _HIGH_CONTRAST, "color-blind": _COLOR_BLIND}
