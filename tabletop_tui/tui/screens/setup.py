"""Setup: names, order, bots and pieces."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.game import MAX_PLAYERS, MIN_PLAYERS
from engine.players import MAX_NAME, Player, parse_player, seat_players
from tabletop_tui.session.choices import Entry, group
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage.last_players import remember_players
from tabletop_tui.tui.look.text import Line, Span, chip, glyphs
from tabletop_tui.tui.widgets.menu import Choices

from .page import Page
from .text_dialog import TextDialog


class SetupMenu(Choices):
    def __init__(
        self, page: Page[Any], launcher: Launcher, note: str, players: Sequence[Player], more: Callable[[], list[Entry]]
    ) -> None:
        """`more` gives the game's own entries."""
        super().__init__("New game", self._entries, caption=self._caption)
        self._page, self._launcher, self._game, self._note, self._more = page, launcher, launcher.game, note, more
        self._players = tuple(players)

    def _entries(self) -> list[Entry]:
        entries = [Entry("Start", does=partial(self._page.guarded, self._start, quick=True), detail=self._note)]
        entries += [
            Entry(player.name, children=self._changes(seat), detail=f"Seat {seat + 1}. Rename, reorder or remove.")
            for seat, player in enumerate(self._players)
        ]
        if len(self._players) < MAX_PLAYERS:
            seat = len(self._players)
            entries += [Entry("Add a player", does=partial(self._ask_name, seat)), *self._bots("Add a bot", seat)]
        if self._game.start_rotates:
            first = "drawn by lot" if self._launcher.random_first else self._players[0].name
            entries.append(Entry(f"First player: {first}", does=self._toggle_first))
        return [*entries, *self._more(), Entry("Back")]

    def _caption(self, entry: Entry) -> Line:
        seat = self.entries.index(entry) - 1
        if not 0 <= seat < len(self._players):
            return [Span(entry.label)]
        player = self._players[seat]
        name = entry.label + (f" ({player.bot})" if player.bot and len(self._game.levels) > 1 else "")
        piece = chip(player.piece, player.piece) if player.piece else []
        return [Span(f"  {name}" + " " * (20 - len(glyphs(name)))), *piece]

    def _bots(self, label: str, seat: int) -> list[Entry]:
        levels = self._game.levels
        if len(levels) == 1:
            return [Entry(label, does=partial(self._seat, seat, "bot"))]
        ordered = sorted(levels, key=lambda level: level != self._game.default_level)
        return group(label, [Entry(level.title(), does=partial(self._seat, seat, f"bot:{level}")) for level in ordered])

    def _changes(self, seat: int) -> list[Entry]:
        player = self._players[seat]
        pieces = [Entry(piece.title(), does=partial(self._give, seat, piece)) for piece in self._game.pieces]
        entries = [
            Entry("Make it a person" if player.bot else "Rename", does=partial(self._ask_name, seat)),
            *(
                []
                if player.bot and len(self._game.levels) == 1
                else self._bots("Level" if player.bot else "Make it a bot", seat)
            ),
            *group("Color", pieces),
        ]
        if seat:
            entries.append(Entry("Move up", does=partial(self._move_up, seat)))
        if len(self._players) > MIN_PLAYERS:
            entries.append(
                Entry("Remove", does=partial(self._reseat, [*self._players[:seat], *self._players[seat + 1 :]]))
            )
        return [*entries, Entry("Back")]

    def _checked(self, players: Sequence[Player]) -> tuple[Player, ...]:
        """As --players does, this checks the names and numbers the bots."""
        return seat_players(self._game, players, [player.piece for player in players if player.piece])

    def _reseat(self, players: Sequence[Player]) -> None:
        self._players = self._checked(players)
        self._page.menu.reload()
        self._page.app.store(partial(remember_players, self._game, self._players))

    def _with(self, seat: int, entry: str) -> tuple[Player, ...]:
        taken = [player.piece for player in self._players]
        free = [piece for piece in self._game.pieces if piece not in taken]
        piece = next(iter([*taken[seat : seat + 1], *free]), None)
        player = replace(parse_player(self._game, entry), piece=piece)
        return self._checked([*self._players[:seat], player, *self._players[seat + 1 :]])

    def _seat(self, seat: int, entry: str) -> None:
        self._reseat(self._with(seat, entry))

    def _ask_name(self, seat: int) -> None:
        names = [player.name for player in self._players]
        named = seat < len(names) and not self._players[seat].bot
        unused = (f"Player {number}" for number in range(seat + 1, 10) if f"Player {number}" not in names)
        suggestion = names[seat] if named else next(unused)
        dialog = TextDialog(f"Name for seat {seat + 1}", suggestion, partial(self._with, seat), MAX_NAME)
        self._page.ask(dialog, partial(self._seat, seat))

    def _give(self, seat: int, piece: str) -> None:
        swap = {piece: self._players[seat].piece, self._players[seat].piece: piece}
        self._reseat([Player(each.name, each.bot, swap.get(each.piece, each.piece)) for each in self._players])

    def _move_up(self, seat: int) -> None:
        players = list(self._players)
        players[seat - 1], players[seat] = players[seat], players[seat - 1]
        self.index = seat
        self._reseat(players)

    def _toggle_first(self) -> None:
        self._launcher.random_first = not self._launcher.random_first

    def _start(self) -> None:
        self._page.sit(partial(self._launcher.new_game, self._players))
