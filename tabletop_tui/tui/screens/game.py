"""What both game screens share: the seat, playback, prompts, undo, the log and replay."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.message import Message
from textual.timer import Timer

from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import AnyUpdate, Seat, table_news
from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.curtain import Curtain
from tabletop_tui.tui.widgets.modal import Modal
from tabletop_tui.tui.widgets.reader import Chapter, Reader

from . import game_menus
from .page import Page
from .playback import Playback

if TYPE_CHECKING:
    from tabletop_tui.tui.app import TabletopApp


class _Woken(Message):
    pass


class GamePage(Page):
    def __init__(self, app: "TabletopApp", seat: Seat) -> None:
        super().__init__(app)
        self.seat = seat
        self.replay = seat if isinstance(seat, Replay) else None
        self.playback = Playback(seat, self, lambda: app.pace)
        self.replayed: Seat | None = None
        """The seat to go back to, when this page is the replay of a game just played."""
        self._prompted: object = None
        self._woken = True  # Until it is mounted, a page cannot be sent a message from another thread.

    # What a game adds

    def decision(self, now: AnyUpdate) -> object:
        """Changes when the modals that belong to one decision must close."""
        raise NotImplementedError

    def prompt(self) -> None:
        """Opens the modal that the pending decision calls for, if any."""
        raise NotImplementedError

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float]:
        """Sets up each frame in turn, and yields the seconds that it lasts."""
        raise NotImplementedError

    def portrait(self, seat: int, canvas: Canvas, x: int, y: int) -> None:
        """The player's piece, centered on column x and four rows high."""
        raise NotImplementedError

    def play_key(self, press: Press) -> None:
        raise NotImplementedError

    @property
    def watching(self) -> bool:
        """Whether a key only skips what is being shown, rather than also doing its own work."""
        return self.seat.behind or (self.playback.busy and self.now.mover not in self.now.mine)

    # Updates

    @property
    def now(self) -> AnyUpdate:
        return self.seat.now

    def begin(self) -> None:
        self.seat.wake = self._wake
        self.tell(self.now.trouble and self.now.save_news)
        self._settle()

    def on_mount(self) -> None:
        self._woken = False
        self._wake()

    def end(self) -> None:
        super().end()
        self.playback.stop()
        if self.seat.wake == self._wake:
            self.seat.wake = lambda: None

    def _wake(self) -> None:
        if not self._woken:
            self._woken = True
            self.post_message(_Woken())

    def on__woken(self) -> None:
        self._woken = False
        self._carry_on(self.playback.advance)

    def later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        return self.set_timer(seconds, partial(self._carry_on, callback))

    def _carry_on(self, step: Callable[[], None]) -> None:
        """A refusal here comes from the seat itself, such as a host that has gone, and ends the app."""
        if self._ended:
            return
        try:
            step()
        except Refusal as refusal:
            self.tabletop.stop(refusal)
        self.attempt(self._settle)

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        if self.decision(before) != self.decision(now) or bool(before.result) != bool(now.result):
            self._prompted = None
            for modal in self.modals[:]:
                if modal.docked or before.result:
                    self.close(modal)
        self.tell(" ".join(table_news(before, now)))
        if self.tabletop.settings.now.bell and self.seat.calls_me(before):
            self.tabletop.bell()

    def _settle(self) -> None:
        self.suggested = self.now.coach.move if self.now.coach else None
        decision = (self.decision(self.now), self.now.result)
        if not self.watching and not self.replay and self._prompted != decision:
            self._prompted = decision
            self.prompt()

    def ask(self, modal: Modal) -> None:
        """Opens a decision's modal, under any help or menu that is being read."""
        self.open(modal, at=sum(each.docked for each in self.modals))

    def request(self, request: Callable[[], object]) -> None:
        """Asks the seat for a change, and shows it."""
        request()
        self.playback.stop()
        self._carry_on(self.playback.advance)

    def make(self, move: Any) -> None:
        self.request(partial(self.seat.submit, move))

    def behind_the_curtain(self, reveal: Callable[[], None], closable: bool) -> None:
        actor = self.now.actor
        if self.now.shared and actor is not None:
            self.ask(Curtain(self.now.names[actor], partial(self.portrait, actor), reveal, closable))
        else:
            reveal()

    # Keys

    def _skipped(self) -> bool:
        """Any key or click ends an animation. Returns whether that is all that it does."""
        if (self.modal and not self.modal.docked) or not (self.playback.busy or self.seat.behind):
            return False
        self._carry_on(self.playback.advance)
        watching = self.watching and not self.replay
        self._carry_on(self.playback.skip if watching else self.playback.stop)
        return watching

    def dispatch(self, press: Press) -> None:
        always = press.action in ("help", "menu") or press.key == "ctrl+c"
        if not self._skipped() or always:
            super().dispatch(press)

    def dispatch_click(self, meaning: object, inside_modal: bool) -> None:
        if not self._skipped():
            super().dispatch_click(meaning, inside_modal)

    def press(self, press: Press) -> None:
        if self.modal and not self.modal.docked:
            return
        if press.action == "log":
            self.open_log()
        elif self.replay:
            self._replay_key(self.replay, press)
        elif press.action in ("undo", "redo"):
            self.request(self.seat.undo if press.action == "undo" else self.seat.redo)
        elif not self.modal:
            self.play_key(press)

    def _replay_key(self, replay: Replay, press: Press) -> None:
        steps = {
            "right": partial(replay.step, 1),
            "left": partial(replay.step, -1),
            "down": partial(replay.turn, 1),
            "up": partial(replay.turn, -1),
            "home": partial(replay.go_to, 0),
            "end": partial(replay.go_to, replay.length),
        }
        if press.action in steps:
            self.request(steps[press.action])
        elif press.action == "select":
            self.open_menu()
        elif press.action == "back":
            self.tabletop.sit(self.replayed)

    def idle_hints(self) -> Sequence[KeyHint] | None:
        """The key line, when this screen has nothing to decide."""
        if self.replay:
            return [("left", "back"), ("right", "on"), ("up", "turn back"), ("down", "turn on"), ("back", "close")]
        if self.watching:
            return [("Any key", "skip")]
        if self.now.result:
            return [("select", "results"), ("log", "log")]
        return None

    def idle_status(self) -> str:
        now = self.now
        if self.replay:
            end = f" {now.verdict}." if now.result else ""
            return f"Replay: move {self.replay.at} of {self.replay.length}.{end}"
        if now.result:
            return f"Game over: {now.verdict}."
        return f"Waiting for {now.awaited}." if now.actor is None else ""

    def badges(self) -> Line:
        """For the header."""
        now = self.now
        badges = [Span(" NOT SAVED ", "ground", BOLD, "warn"), Span(" ")] if now.trouble else []
        return [*badges, *([Span(f"{now.watchers} watching  ", "dim")] if now.watchers and self.seat.remote else [])]

    # The log, the menu and the results

    def sentence(self, index: int) -> str:
        return self.seat.game.describe(self.seat.log[index], self.now.names)

    def starts_turn(self, event: Any) -> bool:
        raise NotImplementedError

    def open_log(self) -> None:
        log, names, describe = self.seat.log[:], self.now.names, self.seat.game.describe

        def item(index: int, columns: int) -> Sequence[Line]:
            heading = self.starts_turn(log[index])
            lines = paragraph(describe(log[index], names), columns - 2, "accent" if heading else "text")
            return lines if heading else [[Span("  "), *line] for line in lines]

        self.open(Reader(lambda _: [Chapter("Log", len(log), item)], top=len(log)))

    def rewinding(self) -> list[Entry]:
        undo = Entry("Undo", does=partial(self.request, self.seat.undo), shortcut="undo")
        redo = Entry("Redo", does=partial(self.request, self.seat.redo), shortcut="redo")
        return [undo] * self.now.can_undo + [redo] * self.now.can_redo

    def open_menu(self) -> None:
        game_menus.open_menu(self)

    def open_results(self) -> None:
        game_menus.open_results(self)

    def quit(self) -> None:
        game_menus.quit_game(self)
