"""Turns what a terminal sends into presses that mean something."""

import re
from typing import NamedTuple

from tabletop_tui.storage.keys import Keymap

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_ALIASES = {"ctrl+j": "enter"}
_UNFINISHED = re.compile(r"\[[\[<>?]?[0-9;:$-]{0,40}|O")
_STRING_STARTS = ("]", "P", "_")
_BURST_SECONDS = 0.02  # Characters that follow each other sooner than this were not typed.


class Press(NamedTuple):
    action: str | None
    """What the keymap makes of it."""
    key: str = ""
    """As a keymap spells it."""
    text: str = ""
    """What it types."""


class Keyboard:
    """Textual hands on, key by key, any sequence that it does not know or that a slow link has split.

    This puts them together again, so that their letters and digits make no move.
    """

    def __init__(self) -> None:
        self._sequence: str | None = None  # What has come since an Escape.
        self._string_until = self._last = 0.0

    def press(self, key: str, character: str | None, time: float, keymap: Keymap, typing: bool = False) -> Press | None:
        text = character if character and character.isprintable() else ""
        key = _ALIASES.get(key, key)
        begun, self._sequence = self._sequence, None
        # The Escape before a bracket is often swallowed, and outside a name a bracket has no other use.
        if begun is None and (key.startswith("alt+") or (text in ("[", "]") and not typing)):
            begun = ""
        hard_on_escape = text == "]" or time - self._last < _BURST_SECONDS or key.startswith("alt+")
        self._last = time
        if time < self._string_until or (begun == "" and text in _STRING_STARTS and hard_on_escape and not typing):
            self._string_until = time + _BURST_SECONDS  # A terminal's answer, such as its name or its colors.
            return None
        if begun is not None and text:
            if _UNFINISHED.fullmatch(begun + text):
                self._sequence = begun + text
                return None
            if begun:
                return Press(keymap.action(_ARROWS[text]), _ARROWS[text]) if text in _ARROWS else None
        if key == "escape" or (key == "circumflex_accent" and not typing):
            self._sequence = ""
        name = text.lower() if text.strip() else key
        return None if key.startswith("alt+") else Press(keymap.action(name), name, text)
