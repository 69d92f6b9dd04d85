"""Setup: names, order, bots and pieces."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.game import MAX_PLAYERS, MIN_PLAYERS
from engine.players import MAX_NAME, Player, as_typed, parse_players
from tabletop_tui.session.choices import Entry, group
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage import saves
from tabletop_tui.tui.look.text import Line, Span, chip, glyphs
from tabletop_tui.tui.widgets.choice import Choice
from tabletop_tui.tui.widgets.text_field import TextField

from .page import Page


class Setup(Choice):
    def __init__(self, page: Page, launcher: Launcher) -> None:
        self.page, self._launcher, self._game = page, launcher, launcher.game
        self._players = saves.last_players(launcher.game) or parse_players(launcher.game, ["Player 1", "Player 2"])
        super().__init__("New game", self._entries, docked=True)

    def _entries(self) -> list[Entry]:
        entries = [Entry("Start", does=self._start, detail=self.page.tabletop.info.setup_note)]
        entries += [
            Entry(f"{seat + 1}. {player.name}", children=self._changes(seat), detail="Rename, reorder or remove.")
            for seat, player in enumerate(self._players)
        ]
        if len(self._players) < MAX_PLAYERS:
            seat = len(self._players)
            entries += [Entry("Add a player", does=partial(self._ask_name, seat)), *self._bots("Add a bot", seat)]
        if self._game.start_rotates:
            first = "drawn by lot" if self._launcher.random_first else self._players[0].name
            entries.append(Entry(f"First player: {first}", does=self._toggle_first))
        return [*entries, Entry("Back")]

    def caption(self, entry: Entry) -> Line:
        seat = self.entries.index(entry) - 1
        if not 0 <= seat < len(self._players):
            return [Span(entry.label)]
        player = self._players[seat]
        level = f" ({player.bot})" if player.bot and len(self._game.levels) > 1 else ""
        name = entry.label + level
        return [
            Span(name + " " * (22 - len(glyphs(name)))),
            *(chip(player.piece, player.piece) if player.piece else []),
        ]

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

    def _reseat(self, players: Sequence[Player]) -> None:
        """Through the same door as --players, which checks the names and numbers the bots."""
        entries = [as_typed(self._game, player) for player in players]
        self._players = parse_players(self._game, entries, [player.piece for player in players if player.piece])
        saves.remember_players(self._game, self._players)

    def _seat(self, seat: int, entry: str) -> None:
        taken = [player.piece for player in self._players]
        free = [piece for piece in self._game.pieces if piece not in taken]
        piece = next(iter([*taken[seat : seat + 1], *free]), None)
        self._reseat([*self._players[:seat], Player(entry, piece=piece), *self._players[seat + 1 :]])

    def _ask_name(self, seat: int) -> None:
        names = [player.name for player in self._players]
        named = seat < len(names) and not self._players[seat].bot
        unused = (f"Player {number}" for number in range(seat + 1, 10) if f"Player {number}" not in names)
        then: Callable[[str], None] = partial(self._seat, seat)
        self.page.open(TextField(f"Name for seat {seat + 1}", names[seat] if named else next(unused), then, MAX_NAME))

    def _give(self, seat: int, piece: str) -> None:
        swap = {piece: self._players[seat].piece, self._players[seat].piece: piece}
        self._reseat([Player(each.name, each.bot, swap.get(each.piece, each.piece)) for each in self._players])

    def _move_up(self, seat: int) -> None:
        players = list(self._players)
        players[seat - 1], players[seat] = players[seat], players[seat - 1]
        self._reseat(players)
        self.index -= 1

    def _toggle_first(self) -> None:
        self._launcher.random_first = not self._launcher.random_first

    def _start(self) -> None:
        self.page.tabletop.sit(self._launcher.new_game(self._players))
