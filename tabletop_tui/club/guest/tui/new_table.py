"""Choosing a new table's seats, terms and options."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.game import MAX_PLAYERS, MIN_PLAYERS, RANDOM_FIRST, AnyGame, Option, Refusal
from engine.players import Player, as_typed
from engine.words import upper_first
from tabletop_tui.session.choices import Entry, group
from tabletop_tui.session.draft import Draft
from tabletop_tui.tui.look.text import BOLD, Line, Span
from tabletop_tui.tui.widgets.menu import Choices

from ... import messages as m
from ...terms import DAY, HOUR, MINUTE, Terms, exact_time, usual_terms
from .talk import name_span

_OPEN_SEATS = [f"Open seat {number}" for number in range(1, MAX_PLAYERS + 1)]
_TIMES = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, None)
_NAMED_AT_ONCE = 3


def level_entries(game: AnyGame, choose: Callable[[str], object]) -> list[Entry]:
    return [
        Entry(level.title(), does=partial(choose, level), default=level == game.default_level) for level in game.levels
    ]


class NewTable(Choices):
    def __init__(
        self, game: AnyGame, me: str, lobby: m.Lobby, members: Sequence[str], start: Callable[[m.NewTable], object]
    ) -> None:
        super().__init__(f"New table: {game.title}", self._entries, caption=self._caption, index=2)
        self._game, self._lobby, self._members, self._start = game, lobby, members, start
        self._draft = Draft(game, (Player(me, piece=next(iter(game.pieces), None)),))
        self._chosen: Terms | None = None
        """Until the member chooses, the terms follow the seats."""

    @property
    def _terms(self) -> Terms:
        return self._chosen or usual_terms(self._draft.players, self._lobby.at_a_party)

    @property
    def _is_rated(self) -> bool:
        return self._terms.are_rated(self._game, self._draft.players)

    def _entries(self) -> list[Entry]:
        players, rated = self._draft.players, " It is rated." if self._is_rated else ""
        return [
            Entry("Start", does=self._open, detail=f"The game is dealt at once, and waits for whoever is away.{rated}"),
            *(
                Entry(self._label(player), seat, self._changes(seat), detail=f"Seat {seat + 1}. Change or remove it.")
                for seat, player in enumerate(players)
            ),
            *(self._additions() if len(players) < MAX_PLAYERS else []),
            *self._terms_entries(),
            *map(self._option_entry, self._game.options),
            Entry("Back"),
        ]

    # Seats

    def _label(self, player: Player) -> str:
        note = player.bot if player.bot and len(self._game.levels) > 1 else player.piece
        name = "An open seat" if player.name in _OPEN_SEATS else player.name
        return f"{name} ({note})" if note else name

    def _caption(self, entry: Entry) -> Line:
        if entry.move is None:
            return [Span(entry.label)]
        player = self._draft.players[entry.move]
        is_member = not player.bot and player.name not in _OPEN_SEATS
        name = name_span(player.name) if is_member else Span("", "text", BOLD)
        return [Span("  "), name._replace(text=entry.label)]

    def _adding(self, label: str, name: str, detail: str = "") -> Entry:
        return Entry(label, does=partial(self._add, Player(name)), detail=detail)

    def _additions(self) -> list[Entry]:
        """Members who are in the lobby are offered first."""
        seated = [player.name for player in self._draft.players]
        others = [name for name in self._members if name not in seated]
        here = [name for name in others if m.Presence(name, None) in self._lobby.here][:_NAMED_AT_ONCE]
        rest = [self._adding(name, name) for name in sorted(others, key=str.casefold) if name not in here]
        bots = level_entries(self._game, lambda level: self._add(Player("", level)))
        open_seat = next(name for name in _OPEN_SEATS if name not in seated)
        return [
            *(self._adding(f"Add {name}", name, f"{name} is here now, and may decline.") for name in here),
            *group("Add another member" if here else "Add a member", rest, "They are told when they next come."),
            *(group("Add a bot", bots) if len(bots) > 1 else [Entry("Add a bot", does=bots[0].does)]),
            self._adding("Add an open seat", open_seat, "Any member may take it."),
        ]

    def _changes(self, seat: int) -> list[Entry]:
        draft = self._draft
        up = [Entry("Move up", does=partial(draft.swap, seat, seat - 1))] if seat else []
        pieces = [Entry(piece.title(), does=partial(draft.give_piece, seat, piece)) for piece in self._game.pieces]
        can_swap = len(draft.players) >= MIN_PLAYERS
        remove = Entry("Remove", does=partial(self._remove, seat))
        return [*up, *group("Piece", pieces if can_swap else []), remove, Entry("Back")]

    def _add(self, player: Player) -> None:
        players = [*self._draft.players, player]
        if len(players) < MIN_PLAYERS:
            self._draft.players = (replace(player, name=player.name or "Bot"),)
        else:
            self._draft.reseat(players)
        self.index = 0 if len(players) == MAX_PLAYERS else len(players) + 1

    def _remove(self, seat: int) -> None:
        """A draft refuses to go below two seats, but here the seats are added one by one."""
        players = self._draft.players
        self._draft.players = (*players[:seat], *players[seat + 1 :])

    # Terms and options

    def _terms_entries(self) -> list[Entry]:
        terms = self._terms
        times = [
            Entry(
                exact_time(seconds) if seconds else "No clock",
                does=partial(self._choose, Terms(seconds, terms.hints or not seconds)),
                default=seconds == terms.seconds,
            )
            for seconds in _TIMES
        ]
        clock = upper_first(terms.words(self._game)[0])
        entries = [Entry(clock, children=times, question="The time for a turn", detail="Past it, a rival may claim.")]
        if self._game.hint:
            switch = partial(self._choose, replace(terms, hints=not terms.hints))
            label = f"Hints: {'on' if terms.hints else 'off'}"
            entries.append(Entry(label, does=switch, detail="A game with hints is not rated."))
        return entries

    def _choose(self, terms: Terms) -> None:
        self._chosen = terms

    def _option_entry(self, option: Option) -> Entry:
        always = option == RANDOM_FIRST and self._is_rated
        on = always or option.key in self._draft.options

        def switch() -> None:
            if always:
                raise Refusal("In a rated game the first player is always drawn by lot.")
            self._draft.switch(option, not on)

        return Entry(f"{option.title}: {'on' if on else 'off'}", does=switch, detail=option.meaning)

    def _open(self) -> None:
        game, draft = self._game, self._draft
        draft.reseat(draft.players)
        seats = [as_typed(game, player) + (f" as {player.piece}" if player.piece else "") for player in draft.players]
        self._start(m.NewTable(game.key, ",".join(seats), ",".join([*self._terms.words(game), *draft.options])))
