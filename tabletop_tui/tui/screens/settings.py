"""The settings, with the theme shown as it is chosen, and the remapping of keys."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from textual import events
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from tabletop_tui.session.choices import Entry
from tabletop_tui.storage.keys import key_name
from tabletop_tui.storage.settings import Setting, value_name
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.bindings import key_of
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices

from .dialog import TypingDialog
from .full_page import EntryButton, FullDialog, Illustration, pane


def change_setting(app: BaseApp, name: str, value: Any) -> None:
    app.settings.apply(name, value)
    app.apply_settings()
    app.store(partial(app.settings.store, name))


class SettingChoice(OptionList):
    """A setting of several values, of which the one in force is marked."""

    def __init__(self, name: str, setting: Setting) -> None:
        super().__init__(id=name)
        self.setting_name, self.values = name, setting.values
        self.border_title, self.tooltip = setting.title, setting.meaning

    def mark(self, chosen: Any) -> None:
        self.set_options(
            Content(f"{'(●)' if value == chosen else '( )'} {value_name(value).replace('-', ' ').capitalize()}")
            for value in self.values
        )
        self.highlighted = self.values.index(chosen)


class SettingsDialog(FullDialog[None]):
    AUTO_FOCUS = "SettingChoice"

    def __init__(self) -> None:
        super().__init__("Settings")

    def panes(self) -> Iterable[Widget]:
        settings = self.app.settings
        lists: list[SettingChoice] = []
        switches: list[Widget] = []
        for name, setting in settings.options.items():
            if setting.values == (False, True):
                change = partial(change_setting, self.app, name)
                switches += self.switch(name, setting.title, setting.meaning, settings.now.value(name), change)
            else:
                lists.append(SettingChoice(name, setting))
                lists[-1].mark(settings.now.value(name))
        keys = Entry("Change the keys", does=lambda: self.ask(KeysDialog()), detail="Give any action another key.")
        preview = pane("How it looks", Illustration(self.app.ARTWORK.sample), id="preview")
        more = Vertical(*switches, EntryButton(keys, compact=True), classes="pane form", id="switches")
        yield Container(Vertical(Horizontal(*lists, id="lists"), more, id="form"), preview, classes="panes")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if isinstance(choice := event.option_list, SettingChoice):
            change_setting(self.app, choice.setting_name, value := choice.values[event.option_index])
            choice.mark(value)


class KeysDialog(FullDialog[None]):
    def __init__(self) -> None:
        super().__init__("Keys")
        self.menu.stack = [Choices("", self._entries)]

    def panes(self) -> Iterable[Widget]:
        yield self.menu

    def _entries(self) -> list[Entry]:
        keymap = self.app.keymap
        keys = [
            Entry(f"{keymap.label(name):<10}{action.meaning}", does=partial(self._ask_for_key, name))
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


class KeyDialog(TypingDialog[str]):
    """Answers with the next key."""

    def __init__(self, meaning: str) -> None:
        super().__init__()
        self.menu.stack = [Choices(meaning, question="Press the new key.")]

    def wanted(self) -> str:
        return "If another action has that key, the two swap."

    def key_hints(self) -> Sequence[KeyHint]:
        return [("escape", "cancel")]

    def on_key(self, event: events.Key) -> None:
        if event.key != "escape":
            event.stop()
            self.guarded(partial(self.answer, key_of(event)))
