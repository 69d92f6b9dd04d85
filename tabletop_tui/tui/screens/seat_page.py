"""What the screens for play, replay and review share: a seat whose updates a table shows, and the game's menu."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar, cast

from textual.geometry import Size
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from engine.game import RANDOM_FIRST, Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.replay import Reviewed
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.storage.folders import typed_path
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.text import Line, Span, paragraph
from tabletop_tui.tui.widgets.game_table import Animation, GameTable, TableView
from tabletop_tui.tui.widgets.menu import Choices

from .dialog import Dialog, MenuDialog, TextDialog
from .page import LeaveGame, Page, ShowGame, WayBack
from .playback import Playback
from .reader import Chapter, Reader, help_reader
from .settings import SettingsDialog

T = TypeVar("T")
Table = TypeVar("Table", bound=GameTable)

_STATUS_ROWS, _NARROW_STATUS_ROWS = 2, 3
_EVENTS_A_PAGE = 400  # So that the log of a game of any length opens at once.


class Surroundings(NamedTuple):
    """What a game's screen knows of the program around it."""

    info: GameInfo
    launcher: Launcher | None
    """There is none over ssh, where no file is touched."""
    way_out: str
    """What the menu calls leaving the game without quitting, if that is possible."""
    way_back: WayBack | None = None


class GameMenu(MenuDialog):
    """The style sheet knows it by this name."""


class Unsaved(MenuDialog):
    """Offers ways out when the save fails."""


class CornerDialog(Dialog[T]):
    """Lies in the table's corner, where the table makes room for it, and leaves the game in view and undimmed."""

    dims = False

    def rows(self, columns: int) -> int:
        """The height that it needs."""
        return _rows_of(self.menu.top, columns)

    def present(self) -> None:
        super().present()
        page = cast("SeatPage[GameTable]", self.app.page)
        self.lay_over(page.table.corner(page.table_size, page.covered))


def _rows_of(choices: Choices | None, columns: int) -> int:
    """With the list's frame."""
    return 2 + len(choices.preface(columns - 4)) + len(choices.entries) if choices else 0


class SeatPage(Page[None], Generic[Table]):
    BINDINGS = bind("log") + bind("up", "down", "left", "right", "home", "end", "select", "back", does="key('{}')")

    table: Table
    """Each game's screen makes its own."""

    class Woken(Message):
        """The seat has an update."""

    def __init__(self, seat: Seat, around: Surroundings) -> None:
        super().__init__()
        self.seat, self.around = seat, around
        self.playback = Playback(seat, self.arrived, self.frames, self.later, lambda: self.app.pace)
        self._woken = False

    # What each screen adds

    def action_key(self, action: str) -> None:
        raise NotImplementedError

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        """Called for each update that is taken, ahead of its animation."""
        self.menu.close()

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Animation:
        return self.table.frames(before, now)

    def settle(self) -> None:
        """Called after each step of the playback."""

    def badges(self) -> Line:
        return self.app.club.badges()

    def own_entries(self) -> list[Entry]:
        """The screen's own entries in the game's menu."""
        return []

    @property
    def played_seat(self) -> Seat:
        """The seat whose game must be saved before leaving."""
        return self.around.way_back.seat if self.around.way_back else self.seat

    # The table

    def body(self) -> Iterable[Widget]:
        yield self.table

    @property
    def now(self) -> AnyUpdate:
        return self.seat.now

    @property
    def table_size(self) -> Size:
        """It is known before the first layout, and while a resize is still on its way to the table."""
        return self.app.size - (0, _NARROW_STATUS_ROWS if self.app.narrow else _STATUS_ROWS)

    @property
    def covered(self) -> int:
        """The rows that are wanted in the table's corner."""
        dialog, columns = self.app.topmost(CornerDialog), self.table.corner(self.table_size, 0).width
        return dialog.rows(columns) if dialog else _rows_of(self.menu.top, columns)

    def table_view(self) -> TableView:
        seat, app, size = self.seat, self.app, self.table_size
        self.table.styles.height = size.height
        prompting, talk = bool(app.topmost(CornerDialog)), app.club.recent_talk()
        return TableView(
            seat.game, seat.now, self.badges(), app.palette, app.keymap, size, self.covered, prompting, talk
        )

    def terms(self) -> str:
        """What this game is played with, to head its menu. Who began no longer matters."""
        options = self.seat.game.chosen(self.now.options)
        return " ".join(f"{option.title}: {option.meaning}" for option in options if option != RANDOM_FIRST)

    # Updates

    def on_mount(self) -> None:
        self.seat.wake = self._wake

    def on_screen_resume(self) -> None:
        self.carry_on(self.playback.advance)

    def end(self) -> None:
        super().end()
        self.playback.stop()
        if self.seat.wake == self._wake:
            self.seat.wake = lambda: None

    def _wake(self) -> None:
        if not self._woken:
            self._woken = True
            self.post_message(self.Woken())

    def on_seat_page_woken(self) -> None:
        self._woken = False
        self.carry_on(self.playback.advance)

    def later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        return self.set_timer(seconds, partial(self.carry_on, callback))

    def carry_on(self, step: Callable[[], None]) -> None:
        """Takes a step of the playback. A refusal here, such as from a host that has gone, ends the app."""
        if self.ended:
            return
        try:
            step()
        except Refusal as refusal:
            self.app.stop(refusal)
        self.app.attempt(self.settle)

    def request(self, request: Callable[[], object]) -> None:
        """Asks the seat for a change, and shows it."""
        self.playback.stop()
        try:
            request()
        finally:
            self.carry_on(self.playback.advance)

    def consult(self, question: Callable[[], T], then: Callable[[T], object]) -> None:
        """Asks the seat something slow. The answer is dropped if the position has changed meanwhile."""
        asked = self.now.view

        def answered(answer: T) -> None:
            if not self.ended and self.now.view == asked:
                then(answer)

        self.app.in_background(question, answered, patience=0)

    # The game's menu

    def action_log(self) -> None:
        log, names = self.seat.log[:], self.now.names

        def lines(end: int, columns: int) -> list[Line]:
            found: list[Line] = []
            for event in log[max(0, end - _EVENTS_A_PAGE) : end]:
                sentence = self.seat.game.describe(event, names)
                if isinstance(event, self.table.TURN_BEGAN):
                    found += paragraph(sentence, columns, "accent")
                else:
                    found += [[Span("  "), *line] for line in paragraph(sentence, columns - 2)]
            return found

        ends = range(len(log), 0, -_EVENTS_A_PAGE)[::-1] or [0]
        self.ask(Reader([Chapter("Log", partial(lines, end)) for end in ends], from_end=True))

    def action_help(self) -> None:
        self.ask(help_reader(self.app, self.seat.game, self.table.legend))

    def menu_entries(self) -> list[Entry]:
        return [
            Entry("Back to the game"),
            *self.own_entries(),
            *self.table.menu_entries(),
            *self.app.club.menu_entries(),
            Entry("Log", does=self.action_log, shortcut="log"),
            Entry("Help and rules", does=self.action_help, shortcut="help"),
            Entry("Settings", does=lambda: self.ask(SettingsDialog())),
        ]

    def action_menu(self) -> None:
        if not self.app.topmost(GameMenu, Unsaved):
            choices = Choices("Menu", [*self.menu_entries(), *self.ways_out()], self.terms())
            self.ask(GameMenu(choices), self.carry_out)

    def carry_out(self, entry: Entry) -> None:
        """Follows an entry of a dialog, and leaves this page's own menu as it is."""
        if entry.does:
            entry.does()
        else:
            self.make(entry.move)

    def review_entries(self, way_back: WayBack | None) -> list[Entry]:
        info = self.around.info
        if not info.review:
            return []
        opening = partial(self.look_back, partial(Reviewed.of, info, self.seat), way_back)
        return [
            Entry("Review the game", does=opening, detail="Where it turned, what was better, and how much was luck.")
        ]

    def look_back(self, open_seat: Callable[[], Seat], way_back: WayBack | None) -> None:
        """Opens the replay or the review."""
        self.consult(open_seat, lambda seat: self.post_message(ShowGame(seat, way_back)))

    # Leaving

    def ways_out(self) -> list[Entry]:
        entries = [Entry("Quit", does=self.action_quit, shortcut="menu")]
        if way_back := self.around.way_back:
            entries.insert(0, Entry(way_back.label, does=partial(self.save_then, self.seat, self.close)))
        elif self.around.way_out:
            entries.insert(0, Entry(self.around.way_out, does=partial(self._leave, quit=False)))
        return entries

    def save_then(self, seat: Seat, leave: Callable[[], object], path: Path | None = None) -> None:
        """Makes sure of the save, offering another place if need be, so that leaving never loses a game unasked."""

        def elsewhere() -> None:
            dialog = TextDialog("Save in this file", f"{seat.game.key}-game.json", typed_path)
            self.ask(dialog, lambda name: self.save_then(seat, leave, typed_path(name)))

        def offer(refusal: Refusal) -> None:
            entries = [
                Entry("Save somewhere else", does=elsewhere),
                Entry("Try again", does=partial(self.save_then, seat, leave)),
                Entry("Keep playing"),
                Entry("Leave, and lose what is not saved", does=leave),
            ]
            self.ask(Unsaved(Choices("The game is not saved", entries, str(refusal))), self.carry_out)

        self.app.in_background(partial(seat.save, path), lambda _: leave(), offer)

    def close(self) -> None:
        """Goes to the screen that this one was opened from."""
        way_back = self.around.way_back
        self.post_message(ShowGame(way_back.seat) if way_back else LeaveGame())

    def _leave(self, quit: bool) -> None:
        self.save_then(self.played_seat, lambda: self.post_message(LeaveGame(quit)))

    def action_quit(self) -> None:
        # Where the offer of another file cannot be seen, or has been, closing the table still tries a spare file.
        if self.app.cramped:
            self.post_message(LeaveGame(quit=True))
        elif isinstance(self.app.screen, Unsaved):
            self.guarded(lambda: self.post_message(LeaveGame(quit=True)))
        else:
            self._leave(quit=True)
