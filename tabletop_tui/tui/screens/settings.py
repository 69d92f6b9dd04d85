"""The settings menu, and the remapping of keys."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.storage.keys import key_name
from tabletop_tui.storage.settings import value_name
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.bindings import key_of
from tabletop_tui.tui.look.text import Line, chip, joined
from tabletop_tui.tui.look.themes import PIECES
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices

from .dialog import Dialog, MenuDialog


def change_setting(app: BaseApp, name: str, value: Any) -> None:
    app.settings.apply(name, value)
    app.apply_settings()
    app.store(partial(app.settings.store, name))


def _swatches(columns: int) -> list[Line]:
    return [joined([chip(color[0], color) for color in PIECES[:6]]), []]


class SettingsDialog(MenuDialog):
    def __init__(self) -> None:
        super().__init__(Choices("Settings", self._entries, _swatches))

    def _entries(self) -> list[Entry]:
        settings = self.app.settings
        options = [
            Entry(
                f"{option.title:<14}{value_name(getattr(settings.now, name))}",
                does=partial(self._cycle, name),
                detail=option.meaning,
            )
            for name, option in settings.options.items()
        ]
        keys = partial(self.menu.open, Choices("Keys", self._keys))
        return [*options, Entry("Keys", does=keys, detail="Give any action another key."), Entry("Done")]

    def _cycle(self, name: str, step: int = 1) -> None:
        change_setting(self.app, name, self.app.settings.next_value(name, step))
        self.menu.reload()

    def on_key(self, event: events.Key) -> None:
        action, [first, *others], names = self.app.action_of(event), self.menu.stack, list(self.app.settings.options)
        if action in ("left", "right") and not others and (first.index or 0) < len(names):
            event.stop()
            self._cycle(names[first.index or 0], 1 if action == "right" else -1)

    def _keys(self) -> list[Entry]:
        keymap = self.app.keymap
        keys = [
            Entry(
                f"{keymap.label(name):<10}{action.meaning}",
                does=partial(self._ask_for_key, name),
            )
            for name, action in keymap.actions.items()
        ]
        restore = partial(self.guarded, partial(self._remap, {}))
        return [*keys, Entry("Restore the usual keys", does=restore), Entry("Done")]

    def _ask_for_key(self, action: str) -> None:
        keymap = self.app.keymap
        self.ask(
            KeyDialog(keymap.actions[action].meaning),
            lambda key: self._remap(keymap.changes_with(action, key_name(key))),
        )

    def _remap(self, changes: dict[str, str]) -> None:
        change_setting(self.app, "keys", changes)
        self.menu.reload()


class KeyDialog(Dialog[str], inherit_bindings=False):
    """Answers with the next key."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back")]
    typing = True

    def __init__(self, meaning: str) -> None:
        super().__init__()
        self.menu.stack = [Choices(meaning, question="Press the new key.")]

    def body(self) -> Iterable[Widget]:
        yield self.menu

    def wanted(self) -> str:
        return "If another action has that key, the two swap."

    def key_hints(self) -> Sequence[KeyHint]:
        return [("escape", "cancel")]

    def on_key(self, event: events.Key) -> None:
        if event.key != "escape":
            event.stop()
            self.guarded(partial(self.answer, key_of(event)))
