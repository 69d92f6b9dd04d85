"""Choosing a new table's seats."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.game import MAX_PLAYERS, MIN_PLAYERS, AnyGame, Refusal
from engine.players import Player, as_typed
from tabletop_tui.session.choices import Entry, group
from tabletop_tui.tui.look.text import BOLD, Line, Span
from tabletop_tui.tui.widgets.menu import Choices

from ... import messages as m
from .talk import name_span

_OPEN_SEAT = Player("An open seat")
_NAMED_AT_ONCE = 3


def level_entries(game: AnyGame, choose: Callable[[str], object]) -> list[Entry]:
    return [
        Entry(level.title(), does=partial(choose, level), default=level == game.default_level) for level in game.levels
    ]


class NewTable(Choices):
    def __init__(
        self, game: AnyGame, me: str, here: Sequence[str], members: Sequence[str], start: Callable[[m.NewTable], object]
    ) -> None:
        """Those who are `here` are offered first."""
        super().__init__(f"New table: {game.title}", self._entries, caption=self._caption, index=2)
        self._game, self._here, self._members, self._start = game, here, members, start
        self._seats = [Player(me)]

    def _entries(self) -> list[Entry]:
        entries = [Entry("Start", does=self._open, detail="The game is dealt at once, and waits for whoever is away.")]
        entries += [
            Entry(self._label(player), seat, self._changes(seat), detail=f"Seat {seat + 1}. Reorder or remove.")
            for seat, player in enumerate(self._seats)
        ]
        return [*entries, *(self._additions() if len(self._seats) < MAX_PLAYERS else []), Entry("Back")]

    def _label(self, player: Player) -> str:
        return f"{player.name} ({player.bot})" if player.bot and len(self._game.levels) > 1 else player.name

    def _caption(self, entry: Entry) -> Line:
        if entry.move is None:
            return [Span(entry.label)]
        player = self._seats[entry.move]
        return [
            Span("  "),
            Span(entry.label, "text", BOLD) if player.bot or player is _OPEN_SEAT else name_span(player.name),
        ]

    def _adding(self, label: str, player: Player, detail: str = "") -> Entry:
        return Entry(label, does=partial(self._add, player), detail=detail)

    def _additions(self) -> list[Entry]:
        others = [name for name in self._members if Player(name) not in self._seats]
        here = [name for name in others if name in self._here][:_NAMED_AT_ONCE]
        rest = [self._adding(name, Player(name)) for name in sorted(others, key=str.casefold) if name not in here]
        bots = level_entries(self._game, lambda level: self._add(Player("Bot", level)))
        return [
            *(self._adding(f"Add {name}", Player(name), f"{name} is here now, and may decline.") for name in here),
            *group("Add another member" if here else "Add a member", rest, "They are told when they next come."),
            *(group("Add a bot", bots) if len(bots) > 1 else [Entry("Add a bot", does=bots[0].does)]),
            self._adding("Add an open seat", _OPEN_SEAT, "Any member may take it."),
        ]

    def _changes(self, seat: int) -> list[Entry]:
        up = Entry("Move up", does=lambda: self._seats.insert(seat - 1, self._seats.pop(seat)))
        return [*([up] if seat else []), Entry("Remove", does=partial(self._seats.pop, seat)), Entry("Back")]

    def _add(self, player: Player) -> None:
        self._seats.append(player)
        self.index = 0 if len(self._seats) == MAX_PLAYERS else len(self._seats) + 1

    def _open(self) -> None:
        if len(self._seats) < MIN_PLAYERS:
            raise Refusal(f"{self._game.title} takes {MIN_PLAYERS} to {MAX_PLAYERS} players. Add a seat first.")
        typed = ["open seat" if player is _OPEN_SEAT else as_typed(self._game, player) for player in self._seats]
        self._start(m.NewTable(self._game.key, ",".join(typed)))
