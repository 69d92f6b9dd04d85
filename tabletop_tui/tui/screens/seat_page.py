"""Play at a seat: its updates, their playback, its prompts, and the requests that it is sent."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import events
from textual.binding import BindingType
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import AnyUpdate, Seat, table_news
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span
from tabletop_tui.tui.widgets.bars import KeyHint, KeySpot
from tabletop_tui.tui.widgets.panel import Panel
from tabletop_tui.tui.widgets.timeline import MoveSpot

from .messages import LeaveGame, Sit
from .page import Page
from .playback import Playback
from .replay_controls import ReplayControls

if TYPE_CHECKING:
    from .dialog import Dialog

T = TypeVar("T")


class SeatPage(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(action) for action in ("undo", "redo", "log")),
        *(bind(action, f"key('{action}')") for action in ("up", "down", "left", "right", "home", "end")),
        *(bind(action, f"key('{action}')") for action in ("select", "back")),
    ]

    class Woken(Message):
        """The seat has an update."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat
        self.replay = seat if isinstance(seat, Replay) else None
        self.playback = Playback(seat, self, lambda: self.app.pace)
        self.controls = ReplayControls(self.replay, self, lambda: self.app.pace) if self.replay else None
        self.back_to: Seat | None = None
        """The seat to go back to: from a replay or a review of a game just played, or from a turn being tried."""
        self._prompted: object = None
        self._prompts: list[Dialog[Any]] = []
        self._woken = False
        self._handed_over = float("-inf")

    # What a game adds

    def decision(self, now: AnyUpdate) -> object:
        """Changes when the menu and the prompts that belong to one decision must close."""
        raise NotImplementedError

    def prompt(self) -> None:
        """Opens what the pending decision calls for, if anything."""
        raise NotImplementedError

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float | None]:
        """Sets up each frame in turn, and yields the seconds that it lasts, or None if it waits for a key."""
        raise NotImplementedError

    def portrait(self, seat: int, canvas: Canvas, x: int, y: int) -> None:
        """The player's piece, centered on column x and four rows high."""
        raise NotImplementedError

    def play_key(self, action: str) -> None:
        """An action that is bound to `key`, outside a replay."""
        raise NotImplementedError

    def repeats_quickly(self, move: Any) -> bool:
        """Whether people make this move with one of several quick Enters."""
        return False

    @property
    def watching(self) -> bool:
        """Whether a key only skips what is being shown, rather than also doing its own work."""
        return self.seat.behind or (self.playback.busy and self.now.mover not in self.now.mine)

    # Updates

    @property
    def now(self) -> AnyUpdate:
        return self.seat.now

    @property
    def suggested(self) -> Any:
        """The move that a lesson asks for."""
        return self.now.coach.move if self.now.coach else None

    def suggests(self, entry: Entry) -> bool:
        return self.suggested is not None and self.suggested in entry.moves()

    def on_mount(self) -> None:
        self.seat.wake = self._wake
        self.app.tell(self.now.trouble and self.now.save_news)

    def compose(self) -> Iterable[Widget]:
        return [*super().compose(), *([self.controls.timeline] if self.controls else [])]

    def redraw(self) -> None:
        super().redraw()
        if (controls := self.controls) and not self.ended:
            # It lies over the status line, and gives way to whatever else that has to say.
            controls.timeline.display = self.is_active and not (self.app.notice or self.menu.top)
            self.put(controls.timeline, controls.progress())

    def on_screen_resume(self) -> None:
        self._carry_on(self.playback.advance)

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
        self._carry_on(self.playback.advance)

    def later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        return self.set_timer(seconds, partial(self._carry_on, callback))

    def _carry_on(self, step: Callable[[], None]) -> None:
        """A refusal here comes from the seat itself, such as a host that has gone, and ends the app."""
        if self.ended:
            return
        try:
            step()
        except Refusal as refusal:
            self.app.stop(refusal)
        self.app.attempt(self._settle)

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        if self.decision(before) != self.decision(now) or bool(before.result) != bool(now.result):
            self.close_prompts()
        if before.actor != now.actor:
            self._handed_over = self.app.guard.press.time
        for dialog in self._prompts:
            dialog.menu.reload()
        self.app.tell(" ".join(table_news(before, now)), "warn" if now.trouble or now.notes else "accent")
        if self.app.settings.now.bell and self.seat.calls_me(before):
            self.app.bell()

    def _settle(self) -> None:
        """A prompt waits under any help or menu that is being read."""
        decision = (self.decision(self.now), self.now.result)
        if self.is_active and not self.watching and not self.replay and self._prompted != decision:
            self._prompted = decision
            self.prompt()

    def open_prompt(self, dialog: "Dialog[T]", then: Callable[[T], object] | None = None) -> None:
        """A dialog that is withdrawn when its decision has passed."""
        self._prompts = [*(each for each in self._prompts if not each.ended), dialog]
        self.ask(dialog, then)

    def close_prompts(self) -> None:
        """The pending decision is then prompted anew."""
        self.menu.close()
        self._prompted = None
        while self._prompts:
            self._prompts.pop().withdraw()

    def behind_the_curtain(self, reveal: Callable[[], None], closable: bool) -> None:
        actor = self.now.actor
        if self.now.shared and actor is not None:
            from .curtain import Curtain, Drapes, Drawn

            name = self.now.names[actor]
            curtain = Curtain(name, Drapes(), Drawn(name, partial(self.portrait, actor)), closable)
            self.open_prompt(curtain, lambda _: reveal())
        else:
            reveal()

    # Requests

    def consult(self, question: Callable[[], T], then: Callable[[T], object], slow: bool = False) -> None:
        """Asks the seat something. An answer that took time is dropped if the decision has passed meanwhile."""
        if not (slow or self.seat.remote):
            then(question())
            return
        asked = self.decision(self.now)
        self.app.in_background(
            question, lambda answer: self.ended or self.decision(self.now) != asked or then(answer), patience=0
        )

    def request(self, request: Callable[[], object]) -> None:
        """Asks the seat for a change, and shows it."""

        def refused(refusal: Refusal) -> None:
            if self.is_active and not self.menu.top:
                self._prompted = None  # The prompt that asked for it has closed.
            self._carry_on(self.playback.advance)
            raise refusal

        self.playback.stop()
        if self.seat.remote:
            self.app.in_background(request, lambda _: self._carry_on(self.playback.advance), refused, patience=0)
            return
        try:
            request()
        except Refusal as refusal:
            refused(refusal)
        self._carry_on(self.playback.advance)

    def make(self, move: Any) -> None:
        submit = partial(self.request, partial(self.seat.submit, move))
        if self.app.guard.press.since <= self._handed_over:
            return  # The Enters that ended one player's turn must not play the next one's.
        # A card is legal only in the hand's own view, and once played it has been seen.
        if move.from_hand or (move in self.now.moves and self.seat.is_final(move)):
            self.guarded(submit, self.repeats_quickly(move))
        else:
            submit()

    # Keys

    def skipped(self) -> bool:
        """Any key or click ends an animation. Returns whether that is all that it does."""
        if not (self.playback.busy or self.seat.behind):
            return False
        self._carry_on(self.playback.advance)
        if self.watching and not self.replay:
            self.guarded(partial(self._carry_on, self.playback.skip))
            return True
        self._carry_on(self.playback.stop)
        return False

    def on_key(self, event: events.Key) -> None:
        paused = bool(self.controls and self.controls.pause())
        if self.app.action_of(event) not in ("help", "menu") and (self.skipped() or paused):
            event.stop().prevent_default()

    def on_panel_clicked(self, event: Panel.Clicked) -> None:
        if not isinstance(event.meaning, KeySpot) and self.skipped():
            event.stop().prevent_default()
        elif self.controls and isinstance(event.meaning, MoveSpot):
            self.controls.go_to(event.meaning.number)

    def action_undo(self) -> None:
        self.request(self.seat.undo)

    def action_redo(self) -> None:
        self.controls.play() if self.controls else self.request(self.seat.redo)

    def action_key(self, action: str) -> None:
        if not self.replay:
            self.play_key(action)
        elif action == "select":
            self.action_menu()
        elif action == "back":
            self.guarded(lambda: self.post_message(Sit(self.back_to) if self.back_to else LeaveGame()))
        elif self.controls:
            self.controls.key(action)

    def idle_hints(self) -> Sequence[KeyHint] | None:
        """The key line, when this screen has nothing to decide."""
        if self.controls:
            return self.controls.key_hints()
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
        badges += self.app.club.badges() if self.app.club else []
        if now.series_score:
            badges.append(Span(f"Series {'-'.join(map(str, now.series))}  ", "dim"))
        return [*badges, *([Span(f"{now.watchers} watching  ", "dim")] if now.watchers and self.seat.remote else [])]

    def sentence(self, index: int) -> str:
        return self.seat.game.describe(self.seat.log[index], self.now.names)
