"""What the keys do, and how a remapping changes that."""

from collections.abc import Mapping

from msgspec import Struct

from engine.game import Refusal
from engine.words import listed, quoted


class Action(Struct, frozen=True):
    key: str
    meaning: str
    optional: bool = False
    """Whether it does without its key if a remapping has taken that."""


SHARED = {
    "up": Action("up", "Go up"),
    "down": Action("down", "Go down"),
    "left": Action("left", "Go left"),
    "right": Action("right", "Go right"),
    "select": Action("enter", "Choose"),
    "back": Action("escape", "Cancel, or go back"),
    "undo": Action("u", "Undo"),
    "redo": Action("r", "Redo"),
    "log": Action("l", "Read the whole log"),
    "talk": Action("/", "Talk, over ssh", optional=True),
    "help": Action("?", "Help and rules"),
    "menu": Action("q", "Menu, with Quit"),
}
DIGITS = {digit: Action(digit, f"The number {digit}") for digit in "1234567890"}

# These keep their meaning until they are given another, so that no remapping locks a player out.
_STANDBY = {
    **{action.key: name for name, action in SHARED.items() if len(action.key) > 1},
    "backspace": "back",
    "space": "select",
    "pageup": "page_up",
    "pagedown": "page_down",
    "home": "home",
    "end": "end",
}
_NAMED = {*_STANDBY, "tab", "insert", "delete", *(f"f{number}" for number in range(1, 13))}
_SPELLINGS = {"esc": "escape", "return": "enter", "del": "delete", " ": "space"}
_LABELS = {"escape": "Esc", "pageup": "PageUp", "pagedown": "PageDown"}


def key_name(typed: str) -> str:
    """A key in the one spelling that keymaps use."""
    key = typed.lower() if len(typed) == 1 else "".join(typed.lower().split())
    key = _SPELLINGS.get(key, key)
    with_ctrl = key.startswith("ctrl+") and len(key) == 6 and key[5] in "abdefgklnopqrstuvwxy"
    if key in _NAMED or with_ctrl or (len(key) == 1 and key.isprintable() and key not in "[]"):
        return key
    raise Refusal(f"{quoted(typed)} cannot be used: choose a character, or a key such as tab, f2 or ctrl+n.")


class Keymap:
    def __init__(self, own: Mapping[str, Action], changes: Mapping[str, str]) -> None:
        self.own = own
        self.actions = {**SHARED, **own, **DIGITS}
        self.names = {*self.actions, *_STANDBY.values()}
        for name in changes:
            if name not in self.actions:
                raise Refusal(f"{quoted(name)} is not an action: use {listed([*SHARED, *own])}, or a digit.")
        self.keys = {
            name: changes.get(name, "" if action.optional and action.key in changes.values() else action.key)
            for name, action in self.actions.items()
        }
        bound: dict[str, str] = {}
        for name, key in self.keys.items():
            if key and key in bound:
                raise Refusal(f"The key {quoted(key)} is set for both {bound[key]} and {name}.")
            bound[key] = name
        self._meanings = _STANDBY | bound

    def action(self, key: str) -> str | None:
        return self._meanings.get(key)

    def keys_for(self, action: str) -> list[str]:
        return [key for key, name in self._meanings.items() if key and name == action]

    def key(self, name: str) -> str:
        """An action's key, or a key that is named as such. Empty if there is none."""
        return self.keys.get(name, name if name in _NAMED else "")

    def label(self, name: str) -> str:
        key = self.key(name)
        return key if len(key) == 1 else _LABELS.get(key, key.title())

    def changes_with(self, action: str, key: str) -> dict[str, str]:
        """The remapping once the action has the key. An action that had it takes the other's old one."""
        keys = {name: self.keys[action] if old == key else old for name, old in self.keys.items()}
        keys[action] = key
        return {name: new for name, new in keys.items() if new and new != self.actions[name].key}
