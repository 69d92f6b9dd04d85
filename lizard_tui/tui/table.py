"""The table of Leaping Lizards: a header, the string of beads, and the tray below it."""

from collections.abc import Iterator, Sequence

from textual.geometry import Region, Size
from textual.widget import Widget

from engine.lizard.rules import RoundBegan
from lizard_tui import pacing
from lizard_tui.pacing import RoundSoFar
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import BOLD, Line, Span, chip, spaced_prose, tags, width
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.game_table import GameTable, Position, TableView

from .art.lizards import Racer, racers
from .widgets.track import Race, Track, least_track_rows
from .widgets.tray import SCALES, Showing, Tray, scale_for

_NARROW = 80  # With fewer columns the players' names have a row of their own.
_LEAST_CORNER_ROWS = 6
_HEADLINE_COLUMNS = 26
_LEGEND = (
    "The string runs from the green bead to the pink one. Each lizard wears the first letter of its label at the top, "
    "where a check marks each player who has picked.",
    "Below the string are the lizard whose turn it is and its card. The tiles that match the card light up and are "
    "counted, and the beads still to leap over light up and bear the same numbers.",
    "The pink tile is the Lead Lizard. When it smiles, the last lizard gets a bonus card. When it is sad, the first "
    "lizard turns round and leaps back.",
)


def _header_rows(size: Size) -> int:
    return 2 if size.width < _NARROW else 1


def _roster(racers: Sequence[Racer], picked: Sequence[bool], columns: int) -> Line:
    """Each player's name on their lizard's color, with a check once they have picked."""
    # A lizard whose initial is taken wears another sign, which the name must then show.
    names = [
        each.name if each.name.upper().startswith(each.initial.upper()) else f"{each.initial} {each.name}"
        for each in racers
    ]
    names = tags(names, max(1, columns // len(racers) - 4))
    return [
        span
        for name, racer, has_picked in zip(names, racers, picked, strict=True)
        for span in (*chip(name, racer.color), Span("✓ " if has_picked else "  ", "accent", BOLD))
    ]


def _pointed_at(now: AnyUpdate, moment: RoundSoFar | None) -> tuple[int, ...]:
    if not moment:
        return () if now.actor is None else (now.actor,)
    return (moment.seat,) if moment.leap and moment.step != "air" and not moment.won else moment.touched


class LizardTable(GameTable):
    TURN_BEGAN = RoundBegan

    def __init__(self) -> None:
        self._header, self._players, self._track, self._tray = Header(), Header(), Track(), Tray()
        super().__init__(self._header, self._players, self._track, self._tray)
        self.playing: RoundSoFar | None = None
        """The frame of the round that is being played back."""
        self.by_hand: tuple[int, ...] = ()
        """The seats that play the latest round hop by hop."""
        self._badges: Line = ()
        self._bare = False
        self._covered = 0

    def places(self, size: Size) -> dict[Widget, Region]:
        if self._bare:
            return {self._track: size.region}
        top, tray = _header_rows(size), self.tray_place(size)
        return {
            self._header: Region(0, 0, size.width, 1),
            self._players: Region(0, 1, size.width, top - 1),
            self._track: Region(0, top, size.width, max(0, tray.y - top)),
            self._tray: tray,
        }

    def corner(self, size: Size, rows: int) -> Region:
        """Below the game, which shrinks for it."""
        spare = size.height - _header_rows(size) - least_track_rows(size.width) - SCALES[0].rows
        # With too few to spare, a phone's keyboard has left room for only one of them.
        return super().corner(size, min(rows, spare) if spare >= _LEAST_CORNER_ROWS else size.height)

    def tray_place(self, size: Size) -> Region:
        """The cards to pick from lie there too."""
        bottom = self.corner(size, self._covered).y if self._covered else size.height
        rows = scale_for(size.width, bottom * 3 // 7).rows
        return Region(0, max(0, bottom - rows), size.width, rows)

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
        self._track.show(palette, Race(racers(position.players), position.view.positions))

    def show_game(self, shown: TableView, finished: RoundSoFar | None, key: str = "") -> None:
        """`finished` is a round that stays in view, and `key` the one that is waited for."""
        now, palette, moment = shown.now, shown.palette, self.playing or finished
        self.show(palette, None)
        if shown.covered != self._covered:
            self._covered = shown.covered
            self.rearrange()
        if not self.playing:  # The score of the series would tell how the round ends.
            self._badges = shown.badges
        title = [Span(shown.game.title, "accent", BOLD)]
        number = now.view.round - 1 if moment and not now.result else now.view.round
        headline = self._headline(now, lingering=bool(finished))
        field = racers(now.players)
        progress = [*self._badges, Span(f"Round {number}")]
        picked = [False] * len(field) if self.playing else now.view.picked
        if shown.size.width < _NARROW:
            self._players.show(palette, [], _roster(field, picked, shown.size.width - 2), [])
        else:
            progress = [*_roster(field, picked, shown.size.width - width(progress) - _HEADLINE_COLUMNS), *progress]
        self._header.show(palette, title, headline, progress)

        positions = moment.positions if moment else now.view.positions
        finish_lit = bool(now.coach and now.coach.points == "finish" and not moment)
        self._track.show(palette, Race(field, positions, moment, _pointed_at(now, moment), finish_lit))

        # Hop by hop, all has been seen by the round's end, which shows only who goes on.
        next_up = (now.result.winners[0] if now.result else now.actor) if self.by_hand else None
        self._tray.show(palette, Showing(field, moment, now.view.picked, key, next_up))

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
        return [Span(f"{now.awaited} to pick" if len(now.deciders) == 1 else "Waiting for picks", "text", BOLD)]

    def legend(self, columns: int) -> Sequence[Line]:
        return spaced_prose(_LEGEND, columns)
