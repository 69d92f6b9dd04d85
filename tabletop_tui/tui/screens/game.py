"""The base of both game screens: play at a seat, and the menus around it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.words import listed
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.draft import against_a_bot
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.launcher import Launcher, StepUp
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.review import Reviewed
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.look.text import Line
from tabletop_tui.tui.widgets.menu import Choices

from .leaving import save_then
from .messages import LeaveGame, Sit
from .seat_page import SeatPage

if TYPE_CHECKING:
    from .dialog import MenuDialog


class GamePage(SeatPage):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.way_back = ""
        """What the menu calls leaving this game without quitting, if that is possible."""
        self.launcher: Launcher | None = None
        self.info: GameInfo | None = None
        self._step_up: list[Entry] = []

    def starts_turn(self, event: Any) -> bool:
        raise NotImplementedError

    def legend(self, columns: int) -> Sequence[Line]:
        """How to read the board."""
        raise NotImplementedError

    def results_width(self) -> int:
        """The columns at the right that the results may cover."""
        return self.app.size.width

    @property
    def table_seat(self) -> Seat:
        """The one whose game must be saved before leaving."""
        return self.back_to if self.back_to and self.replay else self.seat

    # Dialogs are imported when they open, which keeps them out of the launch.

    def action_log(self) -> None:
        from .log import log_reader

        self.ask(log_reader(self.seat, self.starts_turn))

    def action_help(self) -> None:
        from .help import help_reader

        self.ask(help_reader(self.seat.game, self.app.keymap, self.legend))

    def _open_settings(self) -> None:
        from .settings import SettingsDialog

        self.ask(SettingsDialog())

    def rewinding(self) -> list[Entry]:
        undo = Entry("Undo", does=self.action_undo, shortcut="undo")
        redo = Entry("Redo", does=self.action_redo, shortcut="redo")
        return [undo] * self.now.can_undo + [redo] * self.now.can_redo

    def _replay_entries(self) -> list[Entry]:
        if not (self.controls and self.replay):
            return []
        run = Entry("Run the replay", does=self.controls.play, shortcut="redo", default=True)
        return [run, *self._review_entries() * self.replay.finished]

    def menu_entries(self) -> list[Entry]:
        return [
            Entry("Back to the game"),
            *self._replay_entries(),
            *self.rewinding(),
            *(self.app.club.menu_entries() if self.app.club else []),
            Entry("Log", does=self.action_log, shortcut="log"),
            Entry("Help and rules", does=self.action_help, shortcut="help"),
            Entry("Settings", does=self._open_settings),
        ]

    def ways_out(self) -> list[Entry]:
        entries = []
        if back_to := self.back_to:
            label = "Back to the review" if isinstance(back_to, Reviewed) else "Back to the results"
            entries.append(
                Entry(label, does=partial(save_then, self, self.seat, lambda: self.post_message(Sit(back_to))))
            )
        elif self.way_back:
            entries.append(Entry(self.way_back, does=partial(self._leave, False)))
        return [*entries, Entry("Quit", does=self.action_quit, shortcut="menu")]

    def action_menu(self) -> None:
        from .game_menus import GameMenu, Unsaved

        if not any(isinstance(screen, GameMenu | Unsaved) for screen in self.app.screen_stack):
            self.ask(GameMenu(Choices("Menu", [*self.menu_entries(), *self.ways_out()])), self.carry_out)

    def carry_out(self, entry: Entry) -> None:
        """An entry of a dialog, which leaves this page's own menu as it is."""
        entry.does() if entry.does else self.make(entry.move)

    def _leave(self, quit: bool) -> None:
        save_then(self, self.table_seat, lambda: self.post_message(LeaveGame(quit)))

    def action_quit(self) -> None:
        from .game_menus import Unsaved

        # Where the offer cannot be seen, or has been, closing the table still tries a spare file, and reports.
        if self.app.cramped:
            self.post_message(LeaveGame(quit=True))
        elif isinstance(self.app.screen, Unsaved):
            self.guarded(lambda: self.post_message(LeaveGame(quit=True)))
        else:
            self._leave(quit=True)

    def what_next(self) -> list[Entry]:
        """After the results."""
        now = self.now
        again = f"{listed(now.names[seat] for seat in now.again)} would play again." if now.again else ""
        rematch = [Entry("Rematch", does=partial(self.request, self.seat.rematch), detail=again)]
        watch = partial(self._look_back, lambda: Replay(self.seat.game, self.seat.record()))
        replay = self._review_entries() + [Entry("Watch the replay", does=watch)] * (not self.seat.only_follows)
        may_rematch = bool(now.mine) or not self.seat.remote
        return [
            *(self._first_game() if now.coach else rematch * may_rematch + self._step_up + replay),
            Entry("See the board"),
            *self.ways_out(),
        ]

    def _first_game(self) -> list[Entry]:
        if not (launcher := self.launcher):
            return []

        def start() -> Seat:
            return launcher.new_game(against_a_bot(launcher.game))

        return [Entry("Play a bot", does=partial(self.sit, start))]

    def _look_back(self, opening: Callable[[], Seat]) -> None:
        """Opens the replay or the review. Closing it leads back to the game that was played."""
        back_to = self.back_to if self.replay else self.seat
        self.consult(opening, lambda seat: self.post_message(Sit(seat, back_to)), slow=True)

    def _review_entries(self) -> list[Entry]:
        if not (self.info and self.info.review) or self.seat.only_follows:
            return []
        detail = "Where it turned, what was better, and how much was luck."
        return [
            Entry(
                "Review the game",
                does=partial(self._look_back, partial(Reviewed.of, self.info, self.seat)),
                detail=detail,
            )
        ]

    def open_results(self) -> None:
        from .results import Results

        self._step_up = []
        self.open_prompt(results := Results(self.seat, self.what_next, self.portrait, self.results_width))
        if launcher := self.launcher:
            self.app.in_background(launcher.step_up, partial(self._offer_step_up, launcher, results), awaited=False)

    def _offer_step_up(self, launcher: Launcher, results: "MenuDialog", step: StepUp | None) -> None:
        if step and not results.ended:
            begin = partial(launcher.new_game, step.players)
            sit = partial(self.sit, begin)
            offer = partial(save_then, self, self.seat, sit)
            self._step_up = [Entry(f"Play the {step.level} bot", does=offer, detail=step.advice)]
            results.menu.reload()
            self.app.tell(step.advice, "accent")
