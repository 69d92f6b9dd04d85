"""The screens of Leaping Lizards, for play and for a replay."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from textual.geometry import Region
from textual.timer import Timer

from engine.lizard import words
from engine.lizard.rules import Poured
from lizard_tui import HOP_BY_HOP, OPEN_PICKS, WAYS, pacing
from lizard_tui.pacing import RoundSoFar, Step
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.storage.settings import value_name
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.screens.dialog import Dialog
from tabletop_tui.tui.screens.play import PlayPage
from tabletop_tui.tui.screens.replay import ReplayPage
from tabletop_tui.tui.screens.seat_page import GameMenu, Surroundings, Unsaved
from tabletop_tui.tui.screens.settings import change_setting
from tabletop_tui.tui.widgets.bars import KeyHint

from .art.lizards import racers
from .celebration import Celebration
from .gate import Gate
from .prompts import DIGITS, PickCurtain, PickDialog, digit_hints
from .table import LizardTable
from .widgets.cards import ClosedCards

_HANDOVER_SECONDS = 0.7  # A digit sooner than this after a pick is taken to be the same player's.
_KEY_DOES: dict[Step, str] = {"cup": "shake", "card": "turn the card", "hop": "hop", "air": "hop"}


class LizardReplay(ReplayPage[LizardTable]):
    def __init__(self, replay: Replay, around: Surroundings) -> None:
        super().__init__(replay, around)
        self.table = LizardTable()

    def present(self) -> None:
        super().present()
        now = self.now
        picking = any(now.view.picked) and not now.result
        finished = None if picking else pacing.last_round(self.seat.log, now.view.positions)
        self.table.show_game(self.table_view(), finished)


class LizardPlay(PlayPage[LizardTable]):
    BINDINGS = bind(*DIGITS, does="key('{}')")
    DEFAULT_CLASSES = "-quick-clicks"

    def __init__(self, seat: Seat, around: Surroundings) -> None:
        super().__init__(seat, around)
        self.table = LizardTable()
        self._lingering = False  # A finished round stays in view until someone moves on.
        self._cut_short = self._in_the_menu = False
        self._picked_at = float("-inf")
        self._frame_timer: Timer | None = None

    # Decisions

    def decision(self, now: AnyUpdate) -> object:
        return now.view.round, now.actor

    @property
    def watching(self) -> bool:
        return self.playback.busy

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        super().arrived(before, now)
        if any(isinstance(event, Poured) for event in now.events):
            self._lingering = True
        elif before.result != now.result:  # A rematch, or an end that no leap brought.
            self._lingering = False

    @property
    def _curtained(self) -> bool:
        return self.now.shared and not self.app.settings.now.value(OPEN_PICKS)

    def prompt(self) -> None:
        now = self.now
        if self._lingering:
            return
        if now.result:
            child = self._for_a_child
            self.open_prompt(Celebration(self.seat, self._race_again if child else self.what_next, child))
        elif now.actor is not None:
            racer = racers(now.players)[now.actor]
            pick = partial(self.open_prompt, PickDialog(racer, now.coach, self._tray_place), self.make)
            if self._curtained:
                self.open_prompt(PickCurtain(racer.name, ClosedCards(), racer, self._tray_place), lambda _: pick())
            else:
                pick()

    def _tray_place(self) -> Region:
        return self.table.tray_place(self.table_size)

    def make(self, move: Any) -> None:
        self._picked_at = self.app.guard.press.time
        super().make(move)

    # The menu, which a small child must not come upon

    @property
    def _for_a_child(self) -> bool:
        now = self.now
        return bool(now.mine) and not (now.coach or self.seat.remote) and self.app.settings.now.value(HOP_BY_HOP)

    def own_entries(self) -> list[Entry]:
        now, entries = self.now, super().own_entries()
        if self._for_a_child and now.result and not self.table.playing:
            entries += self._after_a_game()
        if now.mine and not now.coach:
            way, on = WAYS[HOP_BY_HOP], self.app.settings.now.value(HOP_BY_HOP)
            switch = partial(change_setting, self.app, HOP_BY_HOP, not on)
            entries.append(Entry(f"{way.title}: {value_name(on)}", does=switch, detail=way.meaning))
        return entries

    def _race_again(self) -> list[Entry]:
        return [
            Entry("Race again", does=partial(self.request, self.seat.rematch)),
            Entry("Menu", does=self.action_menu),
        ]

    def _past_the_gate(self, act: Callable[[], object]) -> None:
        if self._in_the_menu or not self._for_a_child or self.app.topmost(GameMenu, Unsaved):
            act()
        elif not self.app.topmost(Gate):
            self.ask(Gate(self.app.guard.press.time), lambda _: act())

    def action_menu(self) -> None:
        self._past_the_gate(super().action_menu)

    def action_help(self) -> None:
        self._past_the_gate(super().action_help)

    def action_log(self) -> None:
        self._past_the_gate(super().action_log)

    def carry_out(self, entry: Entry) -> None:
        self._in_the_menu = True  # Whoever chose the entry has passed the gate already.
        try:
            super().carry_out(entry)
        finally:
            self._in_the_menu = False

    # Keys

    @property
    def _too_soon(self) -> bool:
        return self.app.guard.press.time - self._picked_at < _HANDOVER_SECONDS

    def action_key(self, action: str) -> None:
        now = self.now
        if action == "select":
            self.guarded(self._move_on)
        elif action == "up":
            self.action_menu()
        elif action in DIGITS and now.actor is not None and now.shared and self._too_soon:
            self.app.tell(f"That was too quick to be {now.names[now.actor]}'s pick. Press it again.")
        elif action in DIGITS and not now.result:
            self.guarded(partial(self._pick, action))

    def _move_on(self) -> None:
        self._lingering = False
        self.prompt()

    def _pick(self, digit: str) -> None:
        if self._lingering:
            self._lingering = False
            self.close_prompts()  # If the pick is refused, the cards are then offered.
        self.make(DIGITS[digit])

    def clicked(self, meaning: object) -> None:
        self.action_key("select")

    def skipped(self) -> bool:
        """Hop by hop, only Escape skips, Up is the menu, and any other key but a digit plays on."""
        moment, action = self.table.playing, self.app.keymap.action(self.app.guard.press.key)
        if action == "up" and self.table.by_hand:
            return False
        if moment and action in DIGITS and (self.table.by_hand or self._too_soon):
            return True
        if moment and self.table.by_hand and action != "back":
            self.guarded(self._play_on, quick=moment.step == "air" or (moment.step == "hop" and moment.hops > 0))
            return True
        self._cut_short = True
        return super().skipped()

    @property
    def _own_hop_in_the_air(self) -> bool:
        moment = self.table.playing
        return bool(moment and moment.step == "air" and moment.seat in self.table.by_hand)

    def _play_on(self) -> None:
        if self._own_hop_in_the_air:
            self.playback.resume()  # A quick hand need not wait for the landing.
        if self.playback.waiting:
            self.carry_on(self.playback.resume)

    # The round

    def later(self, seconds: float, callback: Callable[[], None]) -> Timer:
        self._frame_timer = super().later(seconds, callback)
        self._pause_if_covered()
        return self._frame_timer

    def _pause_if_covered(self) -> None:
        """The race waits behind a menu or the help. The talk leaves it in view."""
        if self._frame_timer:
            if any(isinstance(screen, Dialog) and screen.dims for screen in self.app.screen_stack):
                self._frame_timer.pause()
            else:
                self._frame_timer.resume()

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float | None]:
        if not any(isinstance(event, Poured) for event in now.events):
            return
        by_hand = now.mine if self.app.settings.now.value(HOP_BY_HOP) or now.coach else ()
        self._cut_short = False
        self.seat.note_unshown(bool(by_hand))
        yield from self.table.frames(before, now, by_hand, animated=bool(self.app.pace))
        if not self.ended:  # Leaving the game runs the frames to their end too.
            self.seat.note_unshown(False)
        if now.result:  # The celebration follows by itself, unless the winning leap has yet to be seen.
            self._lingering = self._cut_short or not self.app.pace
        else:  # Hop by hop all has been seen, and a curtain is pause enough before the next pick.
            self._lingering = not (self.table.by_hand and self._curtained)

    @property
    def _finished_round(self) -> RoundSoFar | None:
        """The latest round, while it stays in view."""
        now = self.now
        waiting_for_picks = now.mine and now.actor is None
        if now.result or (self._lingering and not waiting_for_picks):
            return pacing.last_round(self.seat.log, now.view.positions)
        return None

    # Drawing

    def present(self) -> None:
        self._pause_if_covered()
        key = self.app.keymap.label("select") if self._awaits_key else ""
        self.table.show_game(self.table_view(), self._finished_round, key)

    @property
    def _awaits_key(self) -> bool:
        if self.table.playing:
            return self.playback.waiting or self._own_hop_in_the_air
        return bool(self.now.result) or self.now.actor is not None

    def wanted(self) -> str:
        now, moment = self.now, self._finished_round
        if self.table.playing:
            return pacing.caption(self.table.playing, now.names)
        if moment and not now.result:
            return "Everyone has hopped!" if self.table.by_hand else words.lead_lizard(moment.poured, now.names)
        return self.idle_status()

    def key_hints(self) -> Sequence[KeyHint]:
        now = self.now
        does = _KEY_DOES.get(self.table.playing.step, "go on") if self.table.playing else "next round"
        hints: list[KeyHint] = [("select", does)] if self._awaits_key else []
        if self.table.playing and self.table.by_hand:
            return [*hints, ("back", "skip" if self.app.narrow else "skip the round")]
        if idle := self.idle_hints():
            return idle
        if now.actor is not None:
            hints += digit_hints(self.app)
        if now.can_undo:
            hints.append(("undo", "undo"))
        return hints if self.app.narrow else [*hints, ("log", "log")]
