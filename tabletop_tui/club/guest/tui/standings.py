"""The club's standings: each game's podium, over its short table."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from textual.containers import Container, Vertical
from textual.widget import Widget

from engine.players import Player
from engine.words import count
from tabletop_tui.plugin import Plugin
from tabletop_tui.tui.look.artwork import captioned
from tabletop_tui.tui.screens.full_page import FullDialog, Illustration, pane
from tabletop_tui.tui.widgets.scores import FittedTable, Placed, draw_podium

from ... import messages as m
from ...games import installed_games
from ..wording import NO_STANDINGS


def _leaders(plugin: Plugin, standings: Sequence[m.Standing]) -> list[Placed]:
    def merit(standing: m.Standing) -> tuple[int, int]:
        return (0, standing.games.wins) if standing.rating is None else (1, standing.rating)

    ranked, pieces = [each for each in standings if each.games.games][:3], plugin.game.pieces
    return [
        Placed(
            each.name,
            plugin.app().ARTWORK.piece(Player(each.name, piece=pieces[at] if pieces else None), at),
            1 + sum(merit(other) > merit(each) for other in ranked),
            count(each.games.wins, "win") if each.rating is None else str(each.rating),
        )
        for at, each in enumerate(ranked)
    ]


def _figures(plugin: Plugin, standings: Sequence[m.Standing]) -> FittedTable:
    rows = [["Name", "Rating", "Won", "Tied", "Lost", "Bots"]]
    for each in standings:
        games, bots = each.games, each.against_bots
        figures = each.rating or "", games.wins, games.ties, games.losses
        rows.append([each.name, *map(str, figures), f"{bots.wins}/{bots.games}" if bots.games else ""])
    if not plugin.game.hint:  # A game of luck is not rated.
        rows = [[name, *rest] for name, _, *rest in rows]
    table = FittedTable(id=plugin.game.key)
    table.fill(rows[0], rows[1:])
    return table


class StandingsPage(FullDialog[None]):
    def __init__(self, by_game: Mapping[str, Sequence[m.Standing]]) -> None:
        super().__init__("Standings")
        self._by_game = by_game

    def panes(self) -> Iterable[Widget]:
        yield Container(*map(self._pane, installed_games().values()), classes="panes")

    def _pane(self, plugin: Plugin) -> Vertical:
        standings = self._by_game[plugin.game.key]
        if leaders := _leaders(plugin, standings):
            picture = Illustration(partial(draw_podium, leaders), "panel").add_class("podium")
        else:
            picture = Illustration(captioned(plugin.app().ARTWORK.mascot, (NO_STANDINGS, "dim")), "panel")
        return pane(plugin.game.title, picture, *([_figures(plugin, standings)] if standings else []))

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.query(FittedTable)), self.back_button))

    def wanted(self) -> str:
        return "Bots: games won of those against bots alone, which do not rank." if any(self._by_game.values()) else ""
