"""The list of saved games."""

from functools import partial

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage import saves
from tabletop_tui.tui.look.text import glyphs, shorten
from tabletop_tui.tui.widgets.menu import Choices

from .dialog import MenuDialog

_PAGE = 100  # So many are read, and listed, at a time.


class SavedGames(MenuDialog):
    def __init__(self, launcher: Launcher) -> None:
        super().__init__(Choices("Saved games", self._entries))
        self._launcher = launcher
        self._saves: list[saves.Save] = []
        self._first = 0

    def on_mount(self) -> None:
        self._turn_to(0)

    def _turn_to(self, first: int) -> None:
        def read() -> list[saves.Save]:
            found = self._saves or saves.each(self._launcher.game)
            for save in found[first : first + _PAGE + 1]:
                str(save)  # Reads the file, here where no key waits for it.
            return found

        def show(found: list[saves.Save]) -> None:
            self._saves, self._first = found, first
            self.menu.stack = [Choices("Saved games", self._entries, "" if found else "There are none yet.")]
            self.menu.reload()

        self.app.in_background(read, show)

    def _entries(self) -> list[Entry]:
        first, last = self._first, self._first + _PAGE
        older = [Entry("Older games", does=partial(self._turn_to, last))] * (len(self._saves) > last)
        newer = [Entry("Newer games", does=partial(self._turn_to, first - _PAGE))] * bool(first)
        return [*map(self._entry, self._saves[first:last]), *older, *newer, Entry("Back")]

    def _entry(self, save: saves.Save) -> Entry:
        launcher = self._launcher
        confirm = [Entry("No, keep it"), Entry("Yes, delete it", does=partial(self._delete, save))]
        uses = [
            Entry(
                "Results" if save.finished else "Continue",
                does=partial(self.sit, partial(launcher.resume, save.path)),
            ),
            Entry("Replay", does=partial(self.sit, partial(launcher.replay, save.path))),
        ]
        if save.finished and launcher.has_review:
            uses.append(Entry("Review", does=partial(self.sit, partial(launcher.review, save.path))))
        delete = Entry(
            "Delete", children=confirm, question="A deleted game cannot be brought back, and leaves the records."
        )
        players, progress = shorten(save.players or "Unreadable", 22), shorten(save.progress, 28)
        label = f"{players}{' ' * (23 - len(glyphs(players)))}{progress}{' ' * (29 - len(glyphs(progress)))}{save.when}"
        children = [*([] if save.problem else uses), delete, Entry("Back")]
        return Entry(label, children=children, detail=save.problem or f"{save}.")

    def _delete(self, save: saves.Save) -> None:
        def forget(_: None) -> None:
            self._saves.remove(save)
            self.menu.reload()

        self.app.in_background(partial(saves.delete, save.path), forget)
