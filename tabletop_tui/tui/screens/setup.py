"""Setup: names, order, bots and pieces."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.game import MAX_PLAYERS, MIN_PLAYERS
from engine.players import MAX_NAME
from tabletop_tui.session.choices import Entry, group
from tabletop_tui.session.draft import remember_players
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage.settings import value_name
from tabletop_tui.tui.look.text import Line, Span, chip, glyphs
from tabletop_tui.tui.widgets.menu import Choices

from .page import Page
from .text_dialog import TextDialog


class SetupMenu(Choices):
    def __init__(self, page: Page[Any], launcher: Launcher, note: str, more: Callable[[], list[Entry]]) -> None:
        """`more` gives the game's own entries."""
        super().__init__("New game", self._entries, caption=self._caption)
        self._page, self._launcher, self._game, self._note, self._more = page, launcher, launcher.game, note, more
        self._draft = launcher.draft

    def _entries(self) -> list[Entry]:
        entries = [Entry("Start", does=partial(self._page.guarded, self._start, quick=True), detail=self._note)]
        entries += [
            Entry(player.name, children=self._changes(seat), detail=f"Seat {seat + 1}. Rename, reorder or remove.")
            for seat, player in enumerate(self._draft.players)
        ]
        if len(self._draft.players) < MAX_PLAYERS:
            seat = len(self._draft.players)
            entries += [Entry("Add a player", does=partial(self._ask_name, seat)), *self._bots("Add a bot", seat)]
        for option in self._game.options:
            on = option.key in self._draft.options
            switch = partial(self._draft.switch, option, not on)
            entries.append(Entry(f"{option.title}: {value_name(on)}", does=switch, detail=option.meaning))
        return [*entries, *self._more(), Entry("Back")]

    def _caption(self, entry: Entry) -> Line:
        seat = self.entries.index(entry) - 1
        if not 0 <= seat < len(self._draft.players):
            return [Span(entry.label)]
        player = self._draft.players[seat]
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
        player = self._draft.players[seat]
        pieces = [
            Entry(piece.title(), does=partial(self._edit, self._draft.give_piece, seat, piece))
            for piece in self._game.pieces
        ]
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
        if len(self._draft.players) > MIN_PLAYERS:
            entries.append(Entry("Remove", does=partial(self._edit, self._draft.remove, seat)))
        return [*entries, Entry("Back")]

    def _edit(self, edit: Callable[..., None], *arguments: object) -> None:
        edit(*arguments)
        self._page.menu.reload()
        self._page.app.store(partial(remember_players, self._game, self._draft.players))

    def _seat(self, seat: int, entry: str) -> None:
        self._edit(self._draft.seat, seat, entry)

    def _ask_name(self, seat: int) -> None:
        named = seat < len(self._draft.players) and not self._draft.players[seat].bot
        suggestion = self._draft.players[seat].name if named else self._draft.unused_name(seat)
        dialog = TextDialog(f"Name for seat {seat + 1}", suggestion, partial(replace(self._draft).seat, seat), MAX_NAME)
        self._page.ask(dialog, partial(self._seat, seat))

    def _move_up(self, seat: int) -> None:
        self.index = seat
        self._edit(self._draft.swap, seat - 1, seat)

    def _start(self) -> None:
        self._page.sit(self._launcher.new_game)
