"""The screen of a replay: its keys, its timeline, and its running by itself."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual import events
from textual.timer import Timer
from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.panel import Panel

from .seat_page import SeatPage, Surroundings, Table

_BETWEEN_MOVES = 0.6
_DURING_A_MOVE = 0.1


class MoveSpot(NamedTuple):
    number: int


class Timeline(Panel[int, int, Sequence[int]]):
    """The line of moves, with a tick where each turn begins. A click goes there."""

    def draw(self, canvas: Canvas, at: int, length: int, turn_starts: Sequence[int]) -> None:
        # Room for the longest count, so that the line keeps its place from move to move.
        left = len(f" Replay: move {length} of {length}. ")
        last = canvas.width - left - 2
        canvas.put(1, 0, f"Replay: move {at} of {length}.")
        ticks = {round(start * last / max(1, length)) for start in turn_starts}
        ticks = ticks if len(ticks) <= last // 2 else set()
        here = round(at * last / max(1, length))
        for x in range(last + 1):
            glyph = "┼" if x in ticks else "━" if x < here else "─"
            canvas.put(left + x, 0, glyph, "accent" if x < here else "line", ART)
            canvas.spot(left + x, 0, 1, 1, MoveSpot(round(x * length / last)))
        canvas.put(left + here, 0, "●", "cursor", BOLD)


class ReplayPage(SeatPage[Table]):
    BINDINGS = bind(redo="run")

    def __init__(self, replay: Replay, around: Surroundings) -> None:
        super().__init__(replay, around)
        self.replay = replay
        self._timeline = Timeline()
        self._next_move: Timer | None = None
        self._steps: dict[str, Callable[[], None]] = {
            "right": partial(replay.step, 1),
            "left": partial(replay.step, -1),
            "down": partial(replay.turn, 1),
            "up": partial(replay.turn, -1),
            "home": partial(replay.go_to, 0),
            "end": partial(replay.go_to, replay.length),
        }

    def compose(self) -> Iterable[Widget]:
        return [*super().compose(), self._timeline]

    def present(self) -> None:
        # The timeline lies over the status line, and gives way to whatever else that has to say.
        self._timeline.display = self.is_active and not (self.app.notice or self.menu.top)
        self.put(self._timeline, self.replay.at, self.replay.length, self.replay.turn_starts)

    def key_hints(self) -> Sequence[KeyHint]:
        if self.menu.top:
            return super().key_hints()
        if self._next_move:
            return [("Any key", "pause")]
        hint = [("hint", "hint")] if self.replay.game.hint else []
        steps = [("sideways", "move"), ("up or down", "turn")]
        if self.app.narrow:  # Each key is a button there.
            steps = [("left", "back"), ("right", "on"), ("down", "next turn")]
        return [*steps, ("redo", "run"), *hint, ("back", "close")]

    def own_entries(self) -> list[Entry]:
        review = self.review_entries(self.around.way_back) if self.replay.finished else []
        return [Entry("Run the replay", does=self.action_run, shortcut="redo", default=True), *review]

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        paused = self._pause()
        self.carry_on(self.playback.stop)
        if paused and self.app.action_of(event) not in ("help", "menu"):
            event.stop().prevent_default()

    def action_key(self, action: str) -> None:
        if action == "select":
            self.action_menu()
        elif action == "back":
            self.guarded(self.close)
        elif action in self._steps:
            self.request(self._steps[action])

    def clicked(self, meaning: object) -> None:
        self.carry_on(self.playback.stop)
        if isinstance(meaning, MoveSpot):
            self._go_to(meaning.number)
        else:
            self.menu.back()

    def _go_to(self, move: int) -> None:
        self._pause()
        self.request(partial(self.replay.go_to, move, animated=False))

    # Running by itself

    def action_run(self) -> None:
        """From here, or from the start if this is the end."""
        if self.replay.at == self.replay.length:
            self._go_to(0)
        self._pause()
        self._next_move = self.later(_DURING_A_MOVE, self._run_on)

    def _pause(self) -> bool:
        """Returns whether the replay was running."""
        timer, self._next_move = self._next_move, None
        if timer:
            timer.stop()
        return bool(timer)

    def _run_on(self) -> None:
        if not self._next_move or self.replay.at == self.replay.length or not self.is_active:
            self._next_move = None
        elif self.playback.busy:
            self._next_move = self.later(_DURING_A_MOVE, self._run_on)
        else:
            self.request(self._steps["right"])
            self._next_move = self.later(_BETWEEN_MOVES * (self.app.pace or 1), self._run_on)
