"""The game screen of Leaping Lizards."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from msgspec import Struct
from textual.binding import BindingType
from textual.widget import Widget

from engine.lizard import words
from engine.lizard.components import TILES, Creature
from engine.lizard.events import Leaped, Poured, RoundBegan
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import Header, KeyHint
from tabletop_tui.tui.widgets.log import CoachCard, coach_lines

from . import art
from .widgets.beads import BeadString, Hop, Race
from .widgets.hand import NUMBERS, PickDialog
from .widgets.tiles import Pour, Tiles
from .widgets.turns import Racer, Turns


class Round(Struct):
    """A poured round, as far as it has been shown."""

    poured: Poured
    leaps: list[Leaped]
    positions: list[int]
    landed: int = TILES + 1
    shake: int = 0
    mover: int | None = None
    lit: Creature | None = None
    hop: Hop | None = None
    count: str = ""


def last_round(log: Sequence[Any], positions: Sequence[int]) -> Round | None:
    for at in range(len(log) - 1, -1, -1):
        if isinstance(log[at], Poured):
            return Round(log[at], [event for event in log[at:] if isinstance(event, Leaped)], list(positions))
    return None


class LizardPage(GamePage):
    BINDINGS: ClassVar[list[BindingType]] = [bind(number, f"key('{number}')") for number in NUMBERS]

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._header, self._string, self._tiles = Header(), BeadString(), Tiles()
        self._turns, self._coach = Turns(), CoachCard()
        self._playing: Round | None = None
        self._lingering = False  # A poured round stays in view until someone moves on.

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

    def prompt(self) -> None:
        now = self.now
        if self._lingering:
            return
        if now.result:
            self.open_results()
        elif now.actor is not None:
            name = now.names[now.actor]
            self.behind_the_curtain(lambda: self.open_prompt(PickDialog(name, self.suggested), self.make), False)

    def play_key(self, action: str) -> None:
        now = self.now
        if action == "select" or (action in NUMBERS and not now.shared and not now.result):
            self.guarded(lambda: self._move_on(action))

    def _move_on(self, action: str) -> None:
        self._lingering = False
        self.make(NUMBERS[action]) if action in NUMBERS else self.prompt()

    def clicked(self, meaning: object) -> None:
        if not self.replay:
            self.play_key("select")

    # Animation

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float]:
        whole = last_round(now.events, before.view.positions)
        if not whole:
            return
        shown = self._playing = Round(whole.poured, [], whole.positions, landed=0)
        for shown.shake in (-2, 2, -2, 2, -1, 1):
            yield 0.08
        for shown.landed in range(1, TILES + 2):
            yield 0.05
        yield 1.3 if whole.poured.leads else 0.6
        for leap in whole.leaps:
            shown.leaps.append(leap)
            shown.mover, shown.lit, shown.count = leap.seat, leap.creature, ""
            yield 0.6
            step = 1 if leap.to > leap.start else -1
            for count, position in enumerate(range(leap.start + step, leap.to + step, step), 1):
                shown.hop = Hop(leap.seat, position)
                yield 0.1
                shown.positions[leap.seat], shown.hop, shown.count = position, None, f"{count * step:+}"
                yield 0.16
            yield 0.35
        self._playing = None

    # Drawing

    def body(self) -> Iterable[Widget]:
        return self._header, self._string, self._coach, self._tiles, self._turns

    def portrait(self, seat: int, canvas: Canvas, x: int, y: int) -> None:
        picture = art.LIZARDS[-1]
        canvas.picture(x - picture.width // 2, y, picture, self.now.players[seat].piece or "green")

    @property
    def _round(self) -> Round | None:
        """The round whose tiles lie on the table."""
        now = self.now
        if self._playing:
            return self._playing
        waiting_for_picks = any(now.view.picked) if self.replay else now.mine and now.actor is None
        if now.result or ((self._lingering or self.replay) and not waiting_for_picks):
            return last_round(self.seat.log, now.view.positions)
        return None

    def present(self) -> None:
        now, shown = self.now, self._round
        title = [Span(self.seat.game.title, "accent", BOLD)]
        over = now.result and not self._playing
        turn = f"{now.verdict}!" if over else "Who leaps, and why" if shown else f"{now.awaited} to pick"
        number = now.view.round - bool(shown and not now.result)
        self.put(self._header, (title, [Span(turn, "text", BOLD)], [*self.badges(), Span(f"Round {number}")]))

        positions = tuple(shown.positions if shown else now.view.positions)
        race = (
            Race(now.players, positions, shown.mover, shown.hop, shown.count) if shown else Race(now.players, positions)
        )
        self.put(self._string, race)
        self.put(self._tiles, self._pour(shown))
        self.put(self._turns, self._racers(shown, positions))

        coach = now.coach if not shown else None
        self._coach.styles.height = len(coach_lines(coach, self.app.size.width - 4)) + 2 if coach else 0
        self.put(self._coach, coach)

    def _pour(self, shown: Round | None) -> Pour:
        names = self.now.names
        if not shown:
            return Pour(shaker=names[self.now.view.shaker])
        poured = shown.poured
        mood = poured.mood if shown.landed > len(poured.faces) else None
        return Pour(poured.faces[: shown.landed], mood, shown.lit, shown.shake, names[poured.shaker])

    def _racers(self, shown: Round | None, positions: Sequence[int]) -> tuple[Racer, ...]:
        now = self.now
        racers = []
        for seat, player in enumerate(now.players):
            if shown:
                leaps = tuple(leap for leap in shown.leaps if leap.seat == seat)
                note = "" if self._playing else "did not get to leap"
                racers.append(
                    Racer(player, positions[seat], note, shown.poured.picks[seat], leaps, seat == shown.mover)
                )
            else:
                note = "has picked" if now.view.picked[seat] else "is away" if seat in now.away else "is thinking"
                racers.append(Racer(player, positions[seat], note))
        return tuple(racers)

    def wanted(self) -> str:
        now, shown = self.now, self._round
        if shown and shown.landed <= len(shown.poured.faces):
            return f"{now.names[shown.poured.shaker]} pours the tiles."
        lead = words.lead_lizard(shown.poured, now.names) if shown else ""
        if self.replay:
            return f"{self.idle_status()} {lead}"
        if self._playing and self._playing.leaps:
            return self.seat.game.describe(self._playing.leaps[-1], now.names)
        if self._playing or (shown and not now.result):
            return lead
        return self.idle_status() or (now.coach.task if now.coach else "Which creature will the tiles show most?")

    def key_hints(self) -> Sequence[KeyHint]:
        now = self.now
        hints: list[KeyHint] = [("select", "next round")] * (now.actor is not None)
        return self.idle_hints() or [*hints, *[("undo", "undo")] * now.can_undo, ("log", "log")]

    def legend(self, columns: int) -> Sequence[Line]:
        text = (
            "The string runs from START, over the green bead, to WIN, past the pink one. A number between two "
            "beads says how many beads a lizard there has passed.",
            "When the tiles have landed, each lizard moves in turn. The tiles that match its card light up and are "
            "counted, and its line says how far it leaps, and why.",
            "The pink face is the Lead Lizard tile. Happy: the last lizard gets a bonus card. Sad: the first lizard "
            "leaps backward.",
        )
        return [line for each in text for line in (*paragraph(each, columns), [])]
