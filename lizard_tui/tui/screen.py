"""The game screen of Leaping Lizards."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from engine.lizard import words
from engine.lizard.events import Poured, RoundBegan
from lizard_tui import pacing
from lizard_tui.pacing import Moment, Step
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import Header, KeyHint

from .art.lizards import racers
from .prompts import DIGITS, PickCurtain, PickDialog, digits_hint
from .widgets.track import Race, Track
from .widgets.tray import Showing, Tray

_HANDOVER_SECONDS = 0.7  # A digit sooner than this after a pick is taken to be the same player's.
_KEY_DOES: dict[Step, str] = {"cup": "shake", "card": "turn the card", "hop": "hop", "air": "hop"}
_LEGEND = (
    "The string runs from the green bead to the pink one. Each lizard wears its player's initial, and the number "
    "below it says how many beads it has passed.",
    "Below the string are the lizard whose turn it is and its card. The tiles that match the card light up and are "
    "counted, and the beads still to leap over light up and bear the same numbers.",
    "The face is the Lead Lizard tile, and it points at the lizards that it touches. Happy: the last lizard gets a "
    "bonus card, marked +. Sad: the first lizard leaps backward, and its card is marked -.",
)


class LizardPage(GamePage):
    BINDINGS: ClassVar[list[BindingType]] = [bind(digit, f"key('{digit}')") for digit in DIGITS]
    takes_quick_clicks = True

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._header, self._track, self._tray = Header(), Track(), Tray()
        self._playing: Moment | None = None
        self._by_hand: tuple[int, ...] = ()  # The seats that play the latest round hop by hop.
        self._lingering = False  # A finished round stays in view until someone moves on.
        self._cut_short = False
        self._badges: Line = ()
        self._picked_at = float("-inf")

    # Decisions

    def decision(self, now: AnyUpdate) -> object:
        return now.view.round, now.actor

    def starts_turn(self, event: Any) -> bool:
        return isinstance(event, RoundBegan)

    @property
    def watching(self) -> bool:
        return self.playback.busy

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        super().arrived(before, now)
        if any(isinstance(event, Poured) for event in now.events):
            self._lingering = True
        elif before.result and not now.result:
            self._lingering = False

    @property
    def _curtained(self) -> bool:
        return self.now.shared and not self.app.settings.now.open_picks

    def prompt(self) -> None:
        now = self.now
        if self._lingering:
            return
        if now.result:
            self.open_results()
        elif now.actor is not None:
            racer = racers(now.players)[now.actor]
            pick = partial(self.open_prompt, PickDialog(racer, now.coach), self.make)
            if self._curtained:
                self.open_prompt(PickCurtain(racer), lambda _: pick())
            else:
                pick()

    def make(self, move: Any) -> None:
        self._picked_at = self.app.guard.press.time
        super().make(move)

    def open_results(self) -> None:
        from .celebration import Celebration

        self.open_prompt(Celebration(self.seat, self.what_next))

    def menu_entries(self) -> list[Entry]:
        from .ways_to_play import switch

        return [*super().menu_entries(), *[switch(self.app, "hands_on")] * bool(self.now.mine and not self.now.coach)]

    # Keys

    @property
    def _too_soon(self) -> bool:
        return self.app.guard.press.time - self._picked_at < _HANDOVER_SECONDS

    def play_key(self, action: str) -> None:
        now = self.now
        if action == "select":
            self.guarded(self._move_on)
        elif action in DIGITS and now.actor is not None and now.shared and self._too_soon:
            self.app.tell(f"That was too quick to be {now.names[now.actor]}'s pick. Press it again.")
        elif action in DIGITS and not now.result:
            self.guarded(partial(self._pick, action))

    def _move_on(self) -> None:
        self._lingering = False
        self.prompt()

    def _pick(self, digit: str) -> None:
        lingered, self._lingering = self._lingering, False
        if lingered:
            self.close_prompts()  # If the pick is refused, the cards are then offered.
        self.make(DIGITS[digit])

    def clicked(self, meaning: object) -> None:
        if not self.replay:
            self.play_key("select")

    def skipped(self) -> bool:
        """Hop by hop, only Escape skips, and any other key but a digit plays on."""
        moment, action = self._playing, self.app.keymap.action(self.app.guard.press.key)
        if moment and action in DIGITS and (self._by_hand or self._too_soon):
            return True
        if moment and self._by_hand and action != "back":
            self.guarded(self._play_on, quick=moment.step == "air" or (moment.step == "hop" and moment.hops > 0))
            return True
        self._cut_short = True
        return super().skipped()

    @property
    def _own_hop_in_the_air(self) -> bool:
        return bool(self._playing and self._playing.step == "air" and self._playing.seat in self._by_hand)

    def _play_on(self) -> None:
        if self._own_hop_in_the_air:
            self.playback.resume()  # A quick hand need not wait for the landing.
        if self.playback.waiting:
            self._carry_on(self.playback.resume)

    # The round

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float | None]:
        end = pacing.last_round(now.events, now.view.positions)
        if not end:
            return
        self._by_hand = now.mine if (self.app.settings.now.hands_on or now.coach) and not self.replay else ()
        self._cut_short = False
        for moment, seconds in pacing.frames(end, self._by_hand, animated=bool(self.app.pace)):
            self._playing = moment
            yield seconds
        self._playing = None
        if now.result:  # The celebration follows by itself, unless the winning leap has yet to be seen.
            self._lingering = self._cut_short or not self.app.pace
        else:  # Hop by hop all has been seen, and a curtain is pause enough before the next pick.
            self._lingering = not (self._by_hand and self._curtained)

    @property
    def _moment(self) -> Moment | None:
        now = self.now
        if self._playing:
            return self._playing
        waiting_for_picks = any(now.view.picked) if self.replay else now.mine and now.actor is None
        if now.result or ((self._lingering or self.replay) and not waiting_for_picks):
            return pacing.last_round(self.seat.log, now.view.positions)
        return None

    # Drawing

    def body(self) -> Iterable[Widget]:
        return self._header, self._track, self._tray

    def present(self) -> None:
        now, moment = self.now, self._moment
        field = racers(now.players)
        if not self._playing:  # The score of the series would tell how the round ends.
            self._badges = self.badges()
        title = [Span(self.seat.game.title, "accent", BOLD)]
        number = now.view.round - bool(moment and not now.result)
        self.put(self._header, (title, self._headline(), [*self._badges, Span(f"Round {number}")]))

        colored = bool(self.app.palette.shades)
        lesson = now.coach.points if now.coach and not moment else ""
        # Hop by hop, all has been seen by the round's end, which shows only who goes on.
        marked = self._playing if self._by_hand else moment
        positions = moment.positions if moment else now.view.positions
        self.put(self._track, Race(field, positions, marked, lesson, colored, picker=None if moment else now.actor))

        key = self.app.keymap.label("select") if self._awaits_key else ""
        next_up = (now.result.winners[0] if now.result else now.actor) if self._by_hand else None
        self.put(self._tray, Showing(field, moment, now.view.picked, key, next_up, colored))

    def _headline(self) -> Line:
        now, playing = self.now, self._playing

        def turn(seat: int, what: str) -> Line:
            return [Span(now.names[seat], racers(now.players)[seat].color, BOLD), Span(what, "text", BOLD)]

        if playing:
            return turn(playing.seat, "'s turn" if playing.leap else " has the cup")
        if now.result:
            return [Span(f"{now.verdict}!", "text", BOLD)]
        if now.coach and not self._lingering:
            return [Span(f"{now.coach.title}. ", "dim"), Span(now.coach.task, "text", BOLD)]
        if now.actor is not None:
            return turn(now.actor, " picks next" if self._lingering else ", pick a card")
        return [Span(f"{now.awaited} to pick", "text", BOLD)]

    @property
    def _awaits_key(self) -> bool:
        if self._playing:
            return self.playback.waiting or self._own_hop_in_the_air
        return not self.replay and (bool(self.now.result) or self.now.actor is not None)

    def wanted(self) -> str:
        now, moment = self.now, self._moment
        if self.replay:
            return self.idle_status()
        if self._playing:
            return pacing.caption(self._playing, now.names)
        if moment and not now.result:
            return "Everyone has hopped!" if self._by_hand else words.lead_lizard(moment.poured, now.names)
        return self.idle_status()

    def key_hints(self) -> Sequence[KeyHint]:
        now = self.now
        does = _KEY_DOES.get(self._playing.step, "go on") if self._playing else "next round"
        enter: list[KeyHint] = [("select", does)] * self._awaits_key
        if self._playing and self._by_hand:
            return [*enter, ("back", "skip the round")]
        digits = [digits_hint(self.app.keymap)] * (now.actor is not None)
        return self.idle_hints() or [*enter, *digits, *[("undo", "undo")] * now.can_undo, ("log", "log")]

    def legend(self, columns: int) -> Sequence[Line]:
        return [line for each in _LEGEND for line in (*paragraph(each, columns), [])]
