"""The screen of play: a seat's prompts, its moves, and what comes after the game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from textual import events

from engine.game import Refusal
from engine.words import a, listed
from tabletop_tui.session.choices import Entry, group
from tabletop_tui.session.draft import against_a_bot
from tabletop_tui.session.launcher import Launcher, StepUp
from tabletop_tui.session.puzzle_book import AnotherPuzzle
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import AnyUpdate, Coach, Seat, table_news
from tabletop_tui.session.tutorial import GoToPuzzle
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.text import BOLD, Line, Span
from tabletop_tui.tui.widgets.bars import KeyHint, KeySpot
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Panel

from .dialog import Dialog
from .page import WayBack
from .seat_page import SeatPage, Surroundings, Table

T = TypeVar("T")


def _more_puzzles(coach: Coach[Any]) -> list[Entry]:
    return [Entry(f"{a(level).capitalize()} puzzle", AnotherPuzzle(level)) for level in coach.levels]


class PlayPage(SeatPage[Table]):
    BINDINGS = bind("undo", "redo")

    def __init__(self, seat: Seat, around: Surroundings) -> None:
        super().__init__(seat, around)
        self._prompted: object = None
        self._prompts: list[Dialog[Any]] = []
        self._handed_over = float("-inf")
        self._step_up: list[Entry] = []

    # What a game adds

    def decision(self, now: AnyUpdate) -> object:
        """Changes when the menu and the prompts that belong to one decision must close."""
        raise NotImplementedError

    def prompt(self) -> None:
        """Opens what the pending decision calls for, if anything."""
        raise NotImplementedError

    def repeats_quickly(self, move: Any) -> bool:
        """Whether people make this move with one of several quick Enters."""
        return False

    @property
    def watching(self) -> bool:
        """Whether a key only skips what is being shown, rather than also doing its own work."""
        return self.seat.behind or (self.playback.busy and self.now.mover not in self.now.mine)

    # Updates and prompts

    @property
    def played_seat(self) -> Seat:
        return self.seat

    @property
    def suggested(self) -> Any:
        """The move that a lesson asks for."""
        return self.now.coach.move if self.now.coach else None

    def suggests(self, entry: Entry) -> bool:
        return self.suggested is not None and self.suggested in entry.moves()

    def on_mount(self) -> None:
        if self.now.trouble:
            self.app.tell(self.now.save_news)

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        if self.decision(before) != self.decision(now) or bool(before.result) != bool(now.result):
            self.close_prompts()
        if before.actor != now.actor:
            self._handed_over = self.app.guard.press.time
        for dialog in self._prompts:
            dialog.menu.reload()
        self.app.announce(" ".join(table_news(before, now)), "warn" if now.trouble or now.notes else "accent")
        if self.app.settings.now.bell and self.seat.calls_me(before):
            self.app.bell()

    def settle(self) -> None:
        """A prompt waits for the animation, which it would give away, and for any help or menu that is being read."""
        decision = (self.decision(self.now), self.now.result)
        if self.is_active and not (self.watching or self.playback.busy) and self._prompted != decision:
            self._prompted, coach = decision, self.now.coach
            if coach and coach.over:
                self.close()
            elif coach and coach.done:
                entries = self._after_a_puzzle(coach)
                self.menu.open(Choices("What next?", entries, coach.say, closable=False, guarded=True))
            else:
                self.prompt()

    def open_prompt(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None:
        """Opens a dialog that is withdrawn when its decision has passed."""
        self._prompts = [*(each for each in self._prompts if not each.ended), dialog]
        self.ask(dialog, then)

    def close_prompts(self) -> None:
        """The pending decision is then prompted anew."""
        self.menu.close()
        self._prompted = None
        while self._prompts:
            self._prompts.pop().withdraw()

    # Moves

    def request(self, request: Callable[[], object], slow: bool = False) -> None:
        def refused(refusal: Refusal) -> None:
            if self.is_active and not self.menu.top:
                self._prompted = None  # The prompt that asked for the move has closed.
            self.carry_on(self.playback.advance)
            raise refusal

        if slow or self.seat.remote:
            self.playback.stop()
            self.app.in_background(request, lambda _: self.carry_on(self.playback.advance), refused, patience=0)
            return
        try:
            super().request(request)
        except Refusal as refusal:
            refused(refusal)

    def make(self, move: Any) -> None:
        self.if_meant(move, partial(self.submit, move))

    def if_meant(self, move: Any, act: Callable[[], object]) -> None:
        """Does what leads to the move, unless the press may be a slip that undo could not mend."""
        if self.app.guard.press.since <= self._handed_over:
            return  # The Enters that ended one player's turn must not play the next one's.
        # A card is legal only in the hand's own view, and once played it has been seen.
        if move.from_hand or (move in self.now.moves and self.seat.is_final(move)):
            self.guarded(act, self.repeats_quickly(move))
        else:
            act()

    def submit(self, move: Any) -> None:
        coach = self.now.coach
        slow = isinstance(move, AnotherPuzzle) or (coach is not None and move == coach.slow_move)
        self.request(partial(self.seat.submit, move), slow)

    def action_undo(self) -> None:
        self.request(self.seat.undo)

    def action_redo(self) -> None:
        self.request(self.seat.redo)

    def own_entries(self) -> list[Entry]:
        if not (coach := self.now.coach):
            return self.undo_entries()
        puzzles = [Entry(title, GoToPuzzle(number)) for number, title in enumerate(coach.puzzles, 1)]
        again = [Entry("Start it again", GoToPuzzle(coach.number))] if coach.number else []
        others = [*group("Go to a puzzle", puzzles), *group("Another puzzle", _more_puzzles(coach))]
        return [*self.undo_entries(), *again, *others]

    def _after_a_puzzle(self, coach: Coach[Any]) -> list[Entry]:
        if coach.levels:
            onward = "Back to the puzzles"
        elif coach.number < len(coach.puzzles) or not self.around.way_back:
            onward = "Go on"
        else:
            onward = self.around.way_back.label
        entries = [Entry(onward, coach.move, shortcut="end_turn"), *_more_puzzles(coach)]
        return [*entries, Entry("Try it again", GoToPuzzle(coach.number))]

    def undo_entries(self) -> list[Entry]:
        entries = []
        if self.now.can_undo:
            entries.append(Entry("Undo", does=self.action_undo, shortcut="undo"))
        if self.now.can_redo:
            entries.append(Entry("Redo", does=self.action_redo, shortcut="redo"))
        return entries

    # Keys and clicks during an animation

    def end_own_animation(self) -> None:
        """Comes before a key or a click, which may have been typed ahead for the prompt that then opens."""
        if self.playback.busy and not self.watching:
            self.carry_on(self.playback.stop)

    def skipped(self) -> bool:
        """Any key or click ends an animation. Returns whether that is all that it does."""
        if self.seat.behind:
            self.carry_on(self.playback.advance)
        if self.watching:
            self.guarded(partial(self.carry_on, self.playback.skip))
            return True
        self.end_own_animation()
        return False

    def on_key(self, event: events.Key) -> None:
        if self.app.action_of(event) not in ("help", "menu") and self.skipped():
            event.stop().prevent_default()

    def on_panel_clicked(self, event: Panel.Clicked) -> None:
        if not isinstance(event.meaning, KeySpot) and self.skipped():
            event.stop().prevent_default()

    # What is said

    def idle_hints(self) -> Sequence[KeyHint] | None:
        """The key line, when this screen has nothing to decide."""
        if self.watching:
            return [("Any key", "skip")]
        if self.now.result:
            return [("select", "results"), ("log", "log")]
        return None

    def idle_status(self) -> str:
        if self.now.result:
            return f"Game over: {self.now.verdict}."
        if self.now.actor is not None:
            return ""
        return self.app.club.instead_of_waiting() or f"Waiting for {self.now.awaited}."

    def badges(self) -> Line:
        now = self.now
        badges = [Span(" NOT SAVED ", "ground", BOLD, "warn"), Span(" ")] if now.trouble else []
        badges += super().badges()
        if now.series_score:
            badges.append(Span(f"Series {'-'.join(map(str, now.series))}  ", "dim"))
        if now.watchers and self.seat.remote:
            badges.append(Span(f"{now.watchers} watching  ", "dim"))
        return badges

    # After the game

    def what_next(self) -> list[Entry]:
        """The entries under the results."""
        entries = self._after_the_tutorial() if self.now.coach else self._after_a_game()
        return [*entries, Entry("See the board"), *self.ways_out()]

    def _after_the_tutorial(self) -> list[Entry]:
        if not (launcher := self.around.launcher):
            return []
        return [
            Entry("Play a bot", does=partial(self.open_game, lambda: launcher.new_game(against_a_bot(launcher.game))))
        ]

    def _after_a_game(self) -> list[Entry]:
        now, seat, entries = self.now, self.seat, []
        if now.mine or not seat.remote:
            again = f"{listed(now.names[each] for each in now.again)} would play again." if now.again else ""
            entries.append(Entry("Rematch", does=partial(self.request, seat.rematch), detail=again))
        entries += self._step_up
        if not seat.only_follows:
            way_back = WayBack(seat, "Back to the results")
            watch = partial(self.look_back, lambda: Replay(seat.game, seat.record()), way_back)
            entries += [*self.review_entries(way_back), Entry("Watch the replay", does=watch)]
        return entries

    def offer_step_up(self, results: Dialog[Any]) -> None:
        """Adds the next level of bot to the results, if the records say that it is time."""

        def offer(launcher: Launcher, step: StepUp | None) -> None:
            if step and not results.ended:
                begin = partial(self.open_game, partial(launcher.new_game, step.players))
                does = partial(self.save_then, self.seat, begin)
                self._step_up = [Entry(f"Play the {step.level} bot", does=does, detail=step.advice)]
                results.menu.reload()
                self.app.tell(step.advice, "accent")

        self._step_up = []
        if launcher := self.around.launcher:
            self.app.in_background(launcher.step_up, partial(offer, launcher), awaited=False)
