"""Textual's bindings for the actions that a player can remap. A binding's id is the action's name."""

from collections.abc import Mapping

from textual import events
from textual.binding import Binding, BindingType

from tabletop_tui.storage.keys import Action, Keymap

_NO_KEY = "none"  # To Textual an empty list of keys means the usual ones.


def _spelled(keys: list[str]) -> str:
    return ",".join("comma" if key == "," else key for key in keys) or _NO_KEY


def bind(
    *actions: str, does: str = "{}", own: Mapping[str, Action] | None = None, priority: bool = False, **renamed: str
) -> list[BindingType]:
    """Each action runs `does` with its name filled in, and each keyword runs its value. `own` is a game's shortcuts."""
    usual, runs = Keymap(own or {}, {}), {action: does.format(action) for action in actions} | renamed
    return [Binding(_spelled(usual.keys_for(name)), run, id=name, priority=priority) for name, run in runs.items()]


def remapped(keymap: Keymap) -> dict[str, str]:
    """For `App.set_keymap`. Only what differs, since Textual applies it anew at every key."""
    usual = Keymap(keymap.own, {})
    return {name: _spelled(keys) for name in usual.names if (keys := keymap.keys_for(name)) != usual.keys_for(name)}


def key_of(event: events.Key) -> str:
    """As a keymap spells it."""
    text = event.character if event.character and event.character.isprintable() else ""
    return text.lower() if text.strip() else event.key


def key_event(key: str) -> events.Key:
    """The press of a key that a keymap spells so."""
    [binding] = Binding.make_bindings([Binding(_spelled([key]), "")])
    return events.Key(binding.key, key if len(key) == 1 else None)
