"""Saved games: the list, and the position of the one under the cursor."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from textual.containers import Container, Grid, Vertical
from textual.widget import Widget
from textual.widgets import Label, OptionList

from engine.game import AnyGame, Refusal
from engine.words import count
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.secrecy import preview
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import read_file
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span
from tabletop_tui.tui.widgets.game_table import GameTable, Position
from tabletop_tui.tui.widgets.menu import Drawing, draw_row

from .full_page import EntryButton, FullDialog

_FIRST_LISTED, _NEXT_LISTED = 40, 60
"""So many saves are read and listed at first, and then each time that the cursor nears the end of the list."""


def day_and_time(then: datetime, now: datetime) -> str:
    """`today 14:05`, `yesterday`, `Monday`, `3 Mar` or `3 Mar 2024`."""
    days = (now.date() - then.date()).days
    if days == 0:
        return f"today {then:%H:%M}"
    if days == 1:
        return "yesterday"
    if 1 < days < 7:
        return f"{then:%A}"
    return f"{then.day} {then:%b}" if then.year == now.year else f"{then.day} {then:%b %Y}"


def _when(save: saves.Save) -> str:
    try:
        return day_and_time(datetime.fromtimestamp(save.modified // 10**9), datetime.now())
    except (OSError, OverflowError, ValueError):
        return save.when


def described(save: saves.Save) -> str:
    return f"{save.players}; {save.progress}; {_when(save)}"


def _read(found: list[saves.Save]) -> list[saves.Save]:
    for save in found:
        str(save)  # Reads the file, here where no key waits for it.
    return found


def first_saves(launcher: Launcher) -> list[saves.Save]:
    """All of them, with those read that are listed at first."""
    found = saves.each(launcher.game)
    _read(found[:_FIRST_LISTED])
    return found


def _position(game: AnyGame, save: saves.Save) -> Position:
    return Position(read_file(save.path, partial(preview, game)), save.summary.players)


def _draw_save(save: saves.Save, canvas: Canvas) -> None:
    players = Span(save.players or "Unreadable", "warn" if save.problem else "text", BOLD)
    progress = Span(save.progress or save.path.name, "dim" if save.finished or save.problem else "accent")
    draw_row(canvas, [players], [Span(_when(save), "dim")], [progress])


class SavedGames(FullDialog[None]):
    def __init__(
        self, launcher: Launcher, found: list[saves.Save], table: GameTable, deleted: Callable[[], None]
    ) -> None:
        super().__init__("Saved games")
        self._launcher, self._saves, self._table, self._deleted = launcher, found, table, deleted
        self._list = OptionList(classes="pane")
        self._buttons = [EntryButton(Entry("")) for _ in range(4 if launcher.has_review else 3)]
        uses = Grid(*self._buttons, id="uses", classes="buttons -four" if launcher.has_review else "buttons")
        self._choosing = Vertical(self._list, uses, id="list-and-uses")
        self._remark = Label(markup=False, id="remark")
        """In place of a position."""
        self._position: Position | None = None
        self._reading = False

    def panes(self) -> Iterable[Widget]:
        self._list_more(self._saves[:_FIRST_LISTED])
        self._show_uses()
        yield Container(self._choosing, Container(self._table, self._remark, id="position"), classes="panes")

    def on_mount(self) -> None:
        self._list.highlighted = 0
        self.set_focus(self._list if self._saves else self.back_button)

    def present(self) -> None:
        self.note = [Span(count(len(self._saves), "game"), "dim")]
        super().present()
        self.put(self._table, self._position)

    def wanted(self) -> str:
        if self.focused is self._list and (save := self._save) and not save.problem:
            return f"{described(save)}."
        return super().wanted()

    # The list

    @property
    def _save(self) -> saves.Save | None:
        return self._saves[self._list.highlighted or 0] if self._saves else None

    def _list_more(self, more: list[saves.Save]) -> None:
        self._list.add_options(Drawing(partial(_draw_save, save), rows=lambda _: 2) for save in more)
        self._reading = False

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        listed = self._list.option_count
        if event.option_index >= listed - _FIRST_LISTED // 2 and listed < len(self._saves) and not self._reading:
            self._reading = True
            self.app.in_background(partial(_read, self._saves[listed:][:_NEXT_LISTED]), self._list_more, awaited=False)
        self._follow_cursor()

    def press(self, widget: Widget) -> None:
        """Enter on a game goes on to what can be done with it."""
        if widget is self._list and self._saves:
            self.set_focus(next(button for button in self._buttons if not button.entry.unavailable))
        else:
            super().press(widget)

    def _follow_cursor(self) -> None:
        self._show_uses()
        if not (save := self._save) or save.problem:
            return

        def show(position: Position | Refusal) -> None:
            if save is self._save and not self.ended:
                self._show(position if isinstance(position, Position) else str(position))

        self.app.in_background(partial(_position, self._launcher.game, save), show, show, awaited=False)

    def _show(self, position: Position | str) -> None:
        """A position, or why there is none."""
        self._position = position if isinstance(position, Position) else None
        self._table.display, self._remark.display = bool(self._position), not self._position
        if isinstance(position, str):
            self._remark.update(position)

    # What can be done with one

    def _show_uses(self) -> None:
        save = self._save
        for button, entry in zip(self._buttons, self._uses(save) if save else (), strict=False):
            button.show(entry)
        self._choosing.display = bool(save)
        if not save or save.problem:
            self._show(save.problem if save else "There are none yet. Every game is saved as you play it.")

    def _uses(self, save: saves.Save) -> list[Entry]:
        launcher = self._launcher

        def use(label: str, opening: Callable[..., Any], detail: str, why_not: str = "") -> Entry:
            does = partial(self.open_game, partial(opening, save.path))
            return Entry(label, does=does, detail=detail, unavailable=save.problem or why_not)

        first = ("Results", "See how it ended.") if save.finished else ("Continue", "Play on from here.")
        uses = [use(first[0], launcher.resume, first[1]), use("Replay", launcher.replay, "Watch it from the start.")]
        if launcher.has_review:
            too_soon = "" if save.finished else "A game is reviewed once it is over."
            uses.append(use("Review", launcher.review, "Where it turned, and what was better.", too_soon))
        confirm = [Entry("No, keep it"), Entry("Yes, delete it", does=partial(self._delete, save))]
        which = save.path.name if save.problem else described(save)
        question = f"{which}. A deleted game cannot be brought back, and leaves the records."
        return [*uses, Entry("Delete", children=confirm, question=question, detail="It asks first.")]

    def _delete(self, save: saves.Save) -> None:
        def forget(_: None) -> None:
            self._list.remove_option_at_index(self._saves.index(save))
            self._saves.remove(save)
            self._follow_cursor()
            self.set_focus(self._list if self._saves else self.back_button)
            self._deleted()

        self.app.in_background(partial(saves.delete, save.path), forget)
