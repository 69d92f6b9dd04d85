"""The lobby: the tables, the position of the chosen one, the talk, and actions that never move."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.containers import Container, Grid
from textual.content import Content
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import OptionList

from engine.game import Refusal
from engine.words import count
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.storage.records import NONE_YET
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.artwork import captioned
from tabletop_tui.tui.look.text import BOLD, Span, spaced_prose
from tabletop_tui.tui.screens.full_page import EntryButton, FullPage, PictureChoice
from tabletop_tui.tui.screens.puzzles import open_puzzles
from tabletop_tui.tui.screens.reader import Reader, headed, keys_chapter, rules_reader
from tabletop_tui.tui.screens.settings import SettingsDialog
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.game_table import Position

from ... import messages as m
from ...games import game_with_puzzles, installed_games
from .. import wording
from .hook import Hook
from .new_table import NewTablePage
from .standings import StandingsPage
from .tables import Preview, TableList, may_take_a_seat
from .talk import TalkDialog, TalkPane

_HELP = (
    "Your games come first, with those that wait for you at the top, and then tables with an open seat. A tap shows a "
    "table, and a second one goes there.",
    "Leave a table from its menu, or just hang up: your command brings you back. Its clock goes on meanwhile.",
    "At a table, the menu lets you resign, claim against a rival whose time is up, or propose to abandon the game.",
    "Your settings are remembered. For a screen reader, switch on plain mode there.",
)
_TALK_ROWS = 10


class LobbyPage(FullPage[None]):
    BINDINGS = bind("back")

    def __init__(self, club: Hook) -> None:
        connection = club.connection
        super().__init__(connection.welcome.title)
        self.own_game: Seat | None = None
        """A tutorial, a puzzle or a review that has been chosen, which runs in this process alone."""
        self._club, self._connection, self._me = club, connection, connection.welcome
        self._list, self._preview, self._talk = TableList(self._me), Preview(), TalkPane()
        self._buttons = self.numbered = [EntryButton(entry, compact=True) for entry in self._actions()]
        self._follows_lobby = True
        """Otherwise the list is one that was asked for: of every table, or of the finished games."""
        self._previewed: m.TableListing | None = None
        self._position: tuple[int, Position] | None = None
        self._fetching = False

    def panes(self) -> Iterable[Widget]:
        yield Grid(*self._buttons, id="actions")  # At the top, where not even a longer status moves them.
        yield Container(self._list, self._preview, self._talk, id="lobby")

    def on_mount(self) -> None:
        self.follow_lobby()
        self.screen_layout_refresh_signal.subscribe(self, self._move_the_talk)
        self.set_focus(self._list if self._list.tables else self._buttons[0])
        if self._connection.book(game_with_puzzles()).reopen:
            self._puzzles()

    def on_screen_resume(self) -> None:
        if self.app.settings.now.plain:  # It has just been switched on.
            self.app.exit("plain")

    def present(self) -> None:
        lobby, table = self._connection.lobby, self._list.chosen
        turns = sum(wording.is_my_turn(each, self._me.name) for each in lobby.tables)
        me = Span("You are watching" if self._me.spectator else f"You are {self._me.name}", "dim")
        self.note = [Span(f"Your turn at {count(turns, 'table')}", "text", BOLD)] if turns else [me]
        super().present()
        for digit, button in zip(DIGITS, self._buttons, strict=False):
            prefix = "" if self.app.narrow else f"{self.app.keymap.label(digit)} "
            button.label = Content(prefix + button.entry.label)
        key = self.app.keymap.label("talk") if self._club.may_talk else ""
        self.put(self._talk, lobby.here, self._connection.talk, key)
        number, position = self._position or (0, None)
        here = {person.name for person in lobby.here}
        self._preview.show(table, position if table and table.number == number else None, here, self.app.palette)
        if table and table != self._previewed and not self._fetching:
            self._fetch_position(table)

    def wanted(self) -> str:
        if self.focused is not self._list:
            return super().wanted()
        if not (table := self._list.chosen):
            return ""
        if table.over:
            return wording.finished_sentence(table)
        clocks = wording.time_left(table, self._me.name)
        return " ".join([f"{wording.state(table, self._me.name)}.", *clocks, wording.last_move(table)]).strip()

    def key_hints(self) -> Sequence[KeyHint]:
        table = self._list.chosen if self.focused is self._list else None
        hints = [("arrows", "choose"), ("select", self._entry_for(table).label if table else "do it")]
        return hints if self._follows_lobby else [*hints, ("back", "back")]

    def _move_the_talk(self, _: object) -> None:
        """Its dialog may have opened before the pane had a place."""
        if self.app.topmost(TalkDialog):
            self.app.redraw()

    def talk_place(self) -> Region:
        """Over the talk's own pane, grown upward where that is low."""
        window, pane = self.app.size, self._talk.region
        if self.app.narrow or self.app.has_class("-short"):  # A phone's keyboard may come to halve the window.
            rows = min(_TALK_ROWS + 2, window.height - 4)
            return Region(0, window.height - 3 - rows, window.width, rows)
        return pane.grow((max(0, _TALK_ROWS - pane.height), 1, 0, 1))

    # The tables

    def follow_lobby(self) -> None:
        if self._follows_lobby:
            self._list.show("Tables", self._connection.lobby.tables, self._connection.lobby.more)

    def action_back(self) -> None:
        self._follows_lobby = True
        self.follow_lobby()

    def _list_instead(self, title: str, tables: list[m.TableListing]) -> None:
        if not tables:
            raise Refusal(NONE_YET)
        self._follows_lobby = False
        self._list.show(title, tables)
        self.set_focus(self._list)

    def _fetch_position(self, table: m.TableListing) -> None:
        """One at a time, so that a cursor that runs down the list asks only for where it stops."""

        def fetched(view: Any) -> None:
            players = [seat.player for seat in table.seats]
            self._position = None if isinstance(view, Refusal) else (table.number, Position(view, players))
            self._fetching = False

        self._previewed, self._fetching = table, True
        view_type = installed_games()[table.game].game.view_type
        ask = partial(self._connection.ask, m.GetPosition(table.number), view_type)
        self.app.in_background(ask, fetched, fetched, awaited=False)

    def _entry_for(self, table: m.TableListing) -> Entry:
        club, number, seat = self._club, table.number, wording.own_seat(table, self._me.name)
        if table.over and not self._follows_lobby:
            opening = partial(self._connection.finished_game, number)
            label = "review" if installed_games()[table.game].review else "replay"
            return Entry(label, does=partial(self._open_own_game, opening))
        go, watch = club.request("Go to the table", m.Join(number)), club.request("Watch", m.Watch(number))
        if seat and (seat.given or table.damaged) and not table.over:
            choices = [go, club.request("Decline the seat", m.Decline(number))]
        elif may_take_a_seat(table, self._me):
            choices = [replace(go, label="Take the open seat"), watch]
        else:
            return replace(go, label="go there") if seat else replace(watch, label="watch")
        question = f"{wording.table_sentence(table, self._me.name)} {wording.terms(table)}"
        return Entry("sit down", children=[*choices, Entry("Back")], question=question)

    def press(self, widget: Widget) -> None:
        if widget is self._list:
            self.app.attempt(self._go_to_chosen)
        else:
            super().press(widget)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """A click. The first one on a table only shows it."""
        if self._list.chosen in (None, self._preview.table):
            self.app.attempt(self._go_to_chosen)

    def _go_to_chosen(self) -> None:
        if table := self._list.chosen:
            entry = self._entry_for(table)
            self.follow(replace(entry, label=f"Table {table.number}"))
        elif self._list.tables:  # The last row stands for the tables that are left out.
            self._fetch(m.GetLobby(everything=True), lambda lobby: self._list_instead("Every table", lobby.tables))

    # The actions

    def _actions(self) -> list[Entry]:
        def for_a_game(label: str, does: Callable[[Plugin], object], detail: str, why_not: str = "") -> Entry:
            return Entry(label, does=partial(self._choose_game, label, does), detail=detail, unavailable=why_not)

        only_watches = m.ONLY_WATCHES if self._me.spectator else ""
        standings = partial(self._fetch, m.GetStandings(), lambda by_game: self.ask(StandingsPage(by_game)))
        finished = partial(self._fetch, m.GetFinished(), partial(self._list_instead, "Finished games"))
        return [
            for_a_game("New table", self._set_up, "Either game, with members, bots and open seats.", only_watches),
            Entry("Puzzles", does=self._puzzles, detail="One for every day, and as many more as you like."),
            Entry("Standings", does=standings, detail="Ratings, wins and losses."),
            Entry("Finished", does=finished, detail="Review or replay a finished game."),
            for_a_game("Tutorial", self._tutorial, "Learn by playing, in a few minutes."),
            for_a_game("Rules", self._rules, "How each game is played, with pictures."),
            Entry("Settings", does=lambda: self.ask(SettingsDialog()), detail="Theme, animation, keys, plain mode."),
            Entry("Quit", does=self.action_quit, detail="Your games wait for you."),
        ]

    def _choose_game(self, title: str, then: Callable[[Plugin], object]) -> None:
        games = [
            (
                Entry(each.game.title, does=partial(then, each)),
                captioned(each.app().ARTWORK.mascot, (each.about, "text")),
            )
            for each in installed_games().values()
        ]
        self.ask(PictureChoice(title, games), self.follow)

    def _fetch(self, request: m.Request, then: Callable[[Any], object]) -> None:
        self.app.in_background(partial(self._connection.ask, request), then)

    def _set_up(self, plugin: Plugin) -> None:
        self._fetch(m.GetMembers(), lambda members: self.ask(NewTablePage(plugin, self._club, members)))

    def _puzzles(self) -> None:
        plugin = game_with_puzzles()
        open_puzzles(self, self._connection.book(plugin), plugin.app().TABLE, self._open_own_game)

    def _tutorial(self, plugin: Plugin) -> None:
        self._open_own_game(self._connection.book(plugin).open_tutorial)

    def _rules(self, plugin: Plugin) -> None:
        self.ask(rules_reader(self.app, plugin.game, plugin.app().ARTWORK))

    def _open_own_game(self, opening: Callable[[], Seat]) -> None:
        def go(seat: Seat) -> None:
            self.own_game = seat
            self.app.exit("menu")

        self.app.in_background(opening, go)

    def action_help(self) -> None:
        self.ask(Reader([headed("The lobby", partial(spaced_prose, _HELP)), keys_chapter(self.app.keymap)], "Help"))
