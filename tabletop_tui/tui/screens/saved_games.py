"""The list of saved games."""

from collections.abc import Callable
from functools import partial

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage import saves
from tabletop_tui.storage.waiting import start_daemon
from tabletop_tui.tui.look.text import Line, Span, glyphs, shorten
from tabletop_tui.tui.widgets.menu import Choices

from .dialog import MenuDialog

_PAGE, _IN_VIEW = 100, 20


def _read(found: list[saves.Save]) -> None:
    for save in found:
        str(save)  # Reads the file, here where no key waits for it.


def first_saves(launcher: Launcher) -> list[saves.Save]:
    """All of them, with those read that will be in view."""
    found = saves.each(launcher.game)
    _read(found[:_IN_VIEW])
    return found


class SavedGames(MenuDialog):
    def __init__(self, launcher: Launcher, found: list[saves.Save], deleted: Callable[[], None]) -> None:
        super().__init__(
            Choices("Saved games", self._entries, "" if found else "There are none yet.", caption=self._row)
        )
        self._launcher, self._saves, self._deleted = launcher, found, deleted
        self._listed: dict[str, saves.Save] = {}
        self._first = 0

    def on_mount(self) -> None:
        # After the first frame, which the reading would slow.
        self.set_timer(0.1, lambda: start_daemon(partial(_read, self._saves[:_PAGE]), "saves"))

    def _turn_to(self, first: int) -> None:
        def show(_: None) -> None:
            self._first, self.menu.stack[0].index = first, 0
            self.menu.reload()

        self.app.in_background(partial(_read, self._saves[first : first + _PAGE]), show)

    def _entries(self) -> list[Entry]:
        """A save's row is worded only when it comes into view."""
        first, last = self._first, self._first + _PAGE
        older = [Entry("Older games", does=partial(self._turn_to, last))] * (len(self._saves) > last)
        newer = [Entry("Newer games", does=partial(self._turn_to, first - _PAGE))] * bool(first)
        self._listed = {save.name: save for save in self._saves[first:last]}
        rows = [Entry(name, does=partial(self._offer_uses, save)) for name, save in self._listed.items()]
        return [*rows, *older, *newer, Entry("Back")]

    def _row(self, entry: Entry) -> Line:
        if not (save := self._listed.get(entry.label)):
            return [Span(entry.label)]
        players, progress = shorten(save.players or "Unreadable", 22), shorten(save.progress, 28)
        gaps = " " * (23 - len(glyphs(players))), " " * (29 - len(glyphs(progress)))
        return [Span(f"{players}{gaps[0]}{progress}{gaps[1]}{save.when}")]

    def wanted(self) -> str:
        save = self._listed.get(self.menu.entry.label) if self.menu.entry else None
        return (save.problem or f"{save}.") if save else ""

    def _offer_uses(self, save: saves.Save) -> None:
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
        entries = [*([] if save.problem else uses), delete, Entry("Back")]
        self.menu.open(Choices(shorten(str(save), 70), entries, save.problem))

    def _delete(self, save: saves.Save) -> None:
        def forget(_: None) -> None:
            self._saves.remove(save)
            self.menu.reload()
            self._deleted()

        self.app.in_background(partial(saves.delete, save.path), forget)
