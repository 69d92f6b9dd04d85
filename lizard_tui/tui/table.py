"""The table of Leaping Lizards: a header, the string of beads, and the tray below it."""

from collections.abc import Iterator, Sequence
from typing import Any

from textual.geometry import Region, Size
from textual.widget import Widget

from engine.lizard.events import RoundBegan
from lizard_tui import pacing
from lizard_tui.pacing import Moment
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.game_table import GameTable, Position, TableView

from .art.lizards import racers
from .widgets.track import Race, Track
from .widgets.tray import Showing, Tray

_SMALLEST_TRACK = Size(80, 12)
_TRAY_ROWS = {Size(216, 56): 24, Size(156, 42): 18, Size(116, 31): 13, Size(0, 0): 9}
"""By the smallest table that each is for. The style sheet gives the cards to pick from the same."""
_LEGEND = (
    "The string runs from the green bead to the pink one. Each lizard wears its player's initial, and the number "
    "below it says how many beads it has passed.",
    "Below the string are the lizard whose turn it is and its card. The tiles that match the card light up and are "
    "counted, and the beads still to leap over light up and bear the same numbers.",
    "The face is the Lead Lizard tile, and it points at the lizards that it touches. Happy: the last lizard gets a "
    "bonus card, marked +. Sad: the first lizard leaps backward, and its card is marked -.",
)


class LizardTable(GameTable):
    def __init__(self) -> None:
        self._header, self._track, self._tray = Header(), Track(), Tray()
        super().__init__(self._header, self._track, self._tray)
        self.playing: Moment | None = None
        """The frame of the round that is being played back."""
        self.by_hand: tuple[int, ...] = ()
        """The seats that play the latest round hop by hop."""
        self._badges: Line = ()
        self._bare = False

    def places(self, size: Size) -> dict[Widget, Region]:
        width = max(size.width, _SMALLEST_TRACK.width)
        if self._bare:
            return {self._track: Region(0, 0, width, max(size.height, _SMALLEST_TRACK.height))}
        tray = next(rows for least, rows in _TRAY_ROWS.items() if width >= least.width and size.height >= least.height)
        track = max(size.height - 1 - tray, _SMALLEST_TRACK.height)
        return {
            self._header: Region(0, 0, width, 1),
            self._track: Region(0, 1, width, track),
            self._tray: Region(0, 1 + track, width, tray),
        }

    def frames(
        self, before: AnyUpdate, now: AnyUpdate, by_hand: tuple[int, ...] = (), animated: bool = True
    ) -> Iterator[float | None]:
        if end := pacing.last_round(now.events, now.view.positions):
            self.by_hand = by_hand
            for self.playing, seconds in pacing.frames(end, by_hand, animated):
                yield seconds
            self.playing = None

    def show_position(self, position: Position, palette: Palette) -> None:
        self._bare = True
        race = Race(racers(position.players), position.view.positions, colored=bool(palette.shades))
        self._track.show(race, palette)

    def show_game(self, shown: TableView, finished: Moment | None, key: str = "") -> None:
        """`finished` is a round that stays in view, and `key` the one that is waited for."""
        now, palette, moment = shown.now, shown.palette, self.playing or finished
        self.show(None, palette)
        if not self.playing:  # The score of the series would tell how the round ends.
            self._badges = shown.badges
        title = [Span(shown.game.title, "accent", BOLD)]
        number = now.view.round - 1 if moment and not now.result else now.view.round
        headline = self._headline(now, lingering=bool(finished))
        self._header.show((title, headline, [*self._badges, Span(f"Round {number}")]), palette)

        field, colored = racers(now.players), bool(palette.shades)
        lesson = now.coach.points if now.coach and not moment else ""
        # Hop by hop, all has been seen by the round's end, which shows only who goes on.
        marked = self.playing if self.by_hand else moment
        positions = moment.positions if moment else now.view.positions
        self._track.show(Race(field, positions, marked, lesson, colored, None if moment else now.actor), palette)

        next_up = (now.result.winners[0] if now.result else now.actor) if self.by_hand else None
        self._tray.show(Showing(field, moment, now.view.picked, key, next_up, colored), palette)

    def _headline(self, now: AnyUpdate, lingering: bool) -> Line:
        def turn(seat: int, what: str) -> Line:
            return [Span(now.names[seat], racers(now.players)[seat].color, BOLD), Span(what, "text", BOLD)]

        if self.playing:
            return turn(self.playing.seat, "'s turn" if self.playing.leap else " has the cup")
        if now.result:
            return [Span(f"{now.verdict}!", "text", BOLD)]
        if now.coach and not lingering:
            return [Span(f"{now.coach.title}. ", "dim"), Span(now.coach.task, "text", BOLD)]
        if now.actor is not None:
            return turn(now.actor, " picks next" if lingering else ", pick a card")
        return [Span(f"{now.awaited} to pick", "text", BOLD)]

    def starts_turn(self, event: Any) -> bool:
        return isinstance(event, RoundBegan)

    def legend(self, columns: int) -> Sequence[Line]:
        return [line for each in _LEGEND for line in (*paragraph(each, columns), [])]
