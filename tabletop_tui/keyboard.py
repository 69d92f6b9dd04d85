"""Turns what a terminal sends into presses that mean something."""

import re
from typing import NamedTuple

from .keys import Keymap

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_ALIASES = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace", "newline": "enter"}
_UNFINISHED = re.compile(r"\[[\[<?]?[0-9;:]{0,24}|O")


class Press(NamedTuple):
    action: str | None
    """What the keymap makes of it."""
    key: str = ""
    """As a keymap spells it."""
    text: str = ""
    """What it types."""


class Keyboard:
    """Puts together an escape sequence that a slow link has split, so that its pieces are not taken for keys."""

    def __init__(self) -> None:
        self._sequence: str | None = None

    def press(self, key: str, character: str | None, keymap: Keymap) -> Press | None:
        text = character if character and character.isprintable() else ""
        key = _ALIASES.get(key, key)
        begun, self._sequence = self._sequence, None
        # Textual reports the start of a sequence that stalls as Alt with that key.
        if key in ("alt+left_square_bracket", "alt+[", "alt+shift+o", "alt+O"):
            self._sequence = "O" if key[-1] in "oO" else "["
            return None
        if begun is not None and text:
            if _UNFINISHED.fullmatch(begun + text):
                self._sequence = begun + text
                return None
            if begun:
                return Press(keymap.action(_ARROWS[text]), _ARROWS[text]) if text in _ARROWS else None
        if key in ("escape", "circumflex_accent"):
            self._sequence = ""
        if key.startswith("alt+"):
            return None
        name = text.lower() if text.strip() else key
        return Press(keymap.action(name), name, text)
