"""The records: who has won most, and each one's trophies and games against every rival."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.containers import Container, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import DataTable, Label

from engine.game import AnyGame
from engine.players import Player
from engine.words import count
from tabletop_tui.storage import records
from tabletop_tui.tui.look.artwork import Artwork, Painter
from tabletop_tui.tui.look.text import Span
from tabletop_tui.tui.widgets.scores import FittedTable, Placed, draw_podium, draw_trophies

from .full_page import FullDialog, Illustration, pane

_HEADINGS = ("Games", "Won", "Tied", "Lost")
_WINS_FOR_A_TROPHY = (1, 10, 25)


def _row(label: str, tally: records.Tally) -> list[str]:
    return [label, *map(str, (tally.games, tally.wins, tally.ties, tally.losses))]


def _trophies(game: AnyGame, standing: records.PlayerRecord) -> Painter:
    """For so many wins, and for beating each level of bot that plays with purpose."""
    beaten = {level for level, tally in standing.bots.items() if tally.wins}
    trophies = [
        *((count(wins, "win"), standing.wins >= wins) for wins in _WINS_FOR_A_TROPHY),
        *((level.title(), level in beaten) for level in game.levels[1:]),
    ]
    return partial(draw_trophies, trophies)


class RecordsPage(FullDialog[None]):
    def __init__(
        self, game: AnyGame, artwork: Artwork, standings: Sequence[records.PlayerRecord], left_out: str = ""
    ) -> None:
        """`left_out` names the saves that could not be counted."""
        super().__init__("Records", [Span(game.title, "dim")])
        self._game, self._standings, self._left_out = game, standings, left_out
        self._leaders = [
            Placed(
                each.name,
                artwork.piece(Player(each.name, piece=each.piece), at),
                1 + sum(other.wins > each.wins for other in standings),
                count(each.wins, "win"),
            )
            for at, each in enumerate(standings[:3])
            if each.wins or not at
        ]
        self._trophies = Illustration(_trophies(game, records.PlayerRecord(name="")), "panel")
        self._shelf = pane("Trophies to win", self._trophies, id="shelf")
        self._shelf.border_subtitle = "For wins, and bots beaten" if len(game.levels) > 1 else None
        self._people, self._rivals = FittedTable(id="people", classes="pane"), FittedTable(id="rivals", classes="pane")
        self._people.fill(("Name", *_HEADINGS), [_row(each.name, each) for each in standings])
        self._shown: records.PlayerRecord | None = None

    def panes(self) -> Iterable[Widget]:
        if not self._standings:
            yield from (self._shelf, Label(records.NONE_YET, id="remark"))
            return
        podium = pane("Most wins", Illustration(partial(draw_podium, self._leaders), "panel"), id="leaders")
        yield Container(Vertical(podium, self._people), Vertical(self._shelf, self._rivals), classes="panes")

    def on_mount(self) -> None:
        self.set_focus(self._people if self._standings else self.back_button)

    def present(self) -> None:
        if self._standings and (standing := self._standings[self._people.cursor_row]) is not self._shown:
            self._shown, self._trophies.painter = standing, _trophies(self._game, standing)
            self._shelf.border_title = Content(f"{standing.name}'s trophies")
            rows = [_row(name.removeprefix("the "), tally) for name, tally in records.rivals(self._game, standing)]
            self._rivals.fill(("Against", *_HEADINGS), rows)
        super().present()

    def wanted(self) -> str:
        advice = self._shown.advice if self._shown else ""
        return f"{advice} {self._left_out}".strip()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.set_focus(self._rivals if event.data_table is self._people else self.back_button)
