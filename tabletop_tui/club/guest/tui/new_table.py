"""The setup of a new table, with members and open seats for people, and the table's terms among the options."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from textual.widget import Widget
from textual.widgets import Checkbox, Label

from engine.game import MAX_PLAYERS, RANDOM_FIRST
from engine.players import Player, as_typed
from engine.words import upper_first
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.draft import Draft
from tabletop_tui.tui.screens.full_page import EntryButton
from tabletop_tui.tui.screens.setup import SetupPage

from ... import messages as m
from ...terms import DAY, HOUR, MINUTE, Terms, exact_time, usual_terms
from .hook import Hook

_OPEN_SEATS = [f"Open seat {number}" for number in range(1, MAX_PLAYERS + 1)]
_TIMES = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, None)


class NewTablePage(SetupPage):
    def __init__(self, plugin: Plugin, club: Hook, members: Sequence[str]) -> None:
        draft = Draft(plugin.game)
        draft.reseat([Player(club.connection.name), Player(_OPEN_SEATS[0])])
        note = "The game is dealt at once, and waits for whoever is away."
        super().__init__(draft, plugin.app().ARTWORK, note, "New table")
        self._club, self._members = club, members
        self._chosen: Terms | None = None
        """Until the member chooses, the terms follow the seats."""
        self._clock = EntryButton(Entry(""), compact=True)
        self._rated = Label(id="rated")

    def begin(self) -> None:
        game, draft = self.draft.game, self.draft
        seats = [as_typed(game, player) + (f" as {player.piece}" if player.piece else "") for player in draft.players]
        self._club.send(m.NewTable(game.key, ",".join(seats), ",".join([*self._terms.words(game), *draft.options])))

    # Seats

    def seat_person(self, seat: int) -> None:
        """Members who are here are offered first."""
        others = [player.name for at, player in enumerate(self.draft.players) if at != seat]
        here = [person.name for person in self._club.connection.lobby.here]
        members = sorted(set(self._members) - set(others), key=lambda name: (name not in here, name.casefold()))
        open_seat = next(name for name in _OPEN_SEATS if name not in others)
        entries = [
            Entry("An open seat", does=partial(self.seat, seat, open_seat), detail="Any member may take it."),
            *(
                Entry(f"{name} (here)" if name in here else name, does=partial(self.seat, seat, name))
                for name in members
            ),
        ]
        self.offer(f"Who takes seat {seat + 1}?", entries)

    def name_of(self, player: Player) -> str:
        """An open seat's number only keeps the draft's names apart, and would be taken for the seat's own."""
        return "Open seat" if player.name in _OPEN_SEATS else player.name

    def reseated(self) -> None:
        super().reseated()
        self._show_terms()

    # Terms

    @property
    def _terms(self) -> Terms:
        return self._chosen or usual_terms(self.draft.players, self._club.connection.lobby.at_a_party)

    def options(self) -> Iterable[Widget]:
        yield self._clock
        if self.draft.game.hint:
            yield from self.switch("hints", "Hints", "A game with hints is not rated.", False, self._allow_hints)
        yield from (*super().options(), self._rated)
        self._show_terms()

    def _show_terms(self) -> None:
        game, terms = self.draft.game, self._terms
        label = f"{upper_first(terms.words(game)[0])} ▼"
        self._clock.show(Entry(label, does=self._ask_for_time, detail="Past the time for a turn, a rival may claim."))
        rated = self._rated.display = terms.are_rated(game, self.draft.players)
        self._show_switch("hints", terms.hints)
        self._show_switch(RANDOM_FIRST.key, rated or RANDOM_FIRST.key in self.draft.options, fixed=rated)
        self._rated.update("Rated, so lots decide who starts." if RANDOM_FIRST in game.options else "Rated.")

    def _show_switch(self, key: str, on: bool, fixed: bool = False) -> None:
        if checkbox := self.switches.get(key):
            with checkbox.prevent(Checkbox.Changed):
                checkbox.value, checkbox.disabled = on, fixed

    def _ask_for_time(self) -> None:
        terms = self._terms
        times = [
            Entry(
                exact_time(seconds) if seconds else "No clock",
                does=partial(self._choose, Terms(seconds, terms.hints or not seconds)),
                default=seconds == terms.seconds,
            )
            for seconds in _TIMES
        ]
        self.offer("The time for a turn", times)

    def _allow_hints(self, on: bool) -> None:
        self._choose(replace(self._terms, hints=on))

    def _choose(self, terms: Terms) -> None:
        self._chosen = terms
        self._show_terms()
