"""The settings menu, and the remapping of keys."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from tabletop_tui.session.choices import Entry
from tabletop_tui.storage.keys import key_name
from tabletop_tui.storage.settings import OPTIONS, value_name
from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import Line, Span, chip, joined
from tabletop_tui.tui.look.themes import PIECES
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.choice import Choice
from tabletop_tui.tui.widgets.modal import Modal

from .page import Page


class SettingsMenu(Choice):
    def __init__(self, page: Page) -> None:
        self.page = page
        super().__init__("Settings", self._entries)

    def _entries(self) -> list[Entry]:
        now = self.page.tabletop.settings.now
        options = [
            Entry(
                f"{option.title:<14}{value_name(getattr(now, name))}",
                does=partial(self._cycle, name),
                detail=option.meaning,
            )
            for name, option in OPTIONS.items()
        ]
        keys = Entry(
            "Keys", does=lambda: self.page.open(Choice("Keys", self._keys)), detail="Give any action another key."
        )
        return [*options, keys, Entry("Done")]

    def preface(self, columns: int) -> list[Line]:
        return [joined([chip(color[0], color) for color in PIECES[:6]]), []]

    def _cycle(self, name: str, step: int = 1) -> None:
        self.page.tell(self.page.tabletop.settings.cycle(name, step))
        self.page.restyle()
        self.reload()

    def press(self, press: Press) -> bool:
        if press.action in ("left", "right") and self.index < len(OPTIONS):
            self._cycle(list(OPTIONS)[self.index], 1 if press.action == "right" else -1)
            return True
        return super().press(press)

    def _keys(self) -> list[Entry]:
        keymap = self.page.tabletop.keymap
        keys = [
            Entry(f"{keymap.label(name):<10}{action.meaning}", does=partial(self._ask_for_key, name))
            for name, action in keymap.actions.items()
        ]
        return [*keys, Entry("Restore the usual keys", does=partial(remap, self.page, {})), Entry("Done")]

    def _ask_for_key(self, action: str) -> None:
        self.page.open(_KeyCatcher(action))


def remap(page: Page, changes: dict[str, str]) -> None:
    page.tell(page.tabletop.settings.change("keys", changes))
    page.restyle()


class _KeyCatcher(Modal):
    typing = True

    def __init__(self, action: str) -> None:
        super().__init__()
        self._action = action

    def wanted_size(self, room: Region) -> tuple[int, int]:
        return 46, 5

    def paint(self, canvas: Canvas) -> None:
        self.entitle(canvas, self.page.tabletop.keymap.actions[self._action].meaning)
        canvas.center(2, [Span("Press the new key.")])

    def wanted(self) -> str:
        return "If another action has that key, the two swap."

    def key_hints(self) -> Sequence[KeyHint]:
        return [("Esc", "cancel")]

    def press(self, press: Press) -> bool:
        if press.key and press.key != "escape":
            remap(self.page, self.page.tabletop.keymap.changes_with(self._action, key_name(press.key)))
        self.page.close(self)
        return True
