"""The lobby."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.widget import Widget

from engine.words import count
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.choices import Entry, group
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage import records
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.screens.help import headed, keys_chapter, rules_reader
from tabletop_tui.tui.screens.page import Page
from tabletop_tui.tui.screens.puzzles import open_puzzles
from tabletop_tui.tui.screens.reader import Reader
from tabletop_tui.tui.screens.settings import SettingsDialog
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Group

from ... import messages as m
from ...games import game_with_puzzles, installed_games
from .. import wording
from .hook import Hook
from .new_table import NewTable
from .panels import Leaders, People, Preview, RecentTalk, standings_lines


def _may_take_a_seat(table: m.TableListing, me: m.Welcome) -> bool:
    has_open_seat = not table.over and any(seat.open for seat in table.seats)
    return has_open_seat and not me.spectator and not wording.own_seat(table, me.name)


def _tag(table: m.TableListing, me: m.Welcome) -> Span:
    if table.over or table.damaged:
        return Span("Over" if table.over else "Damaged", "dim")
    if wording.is_my_turn(table, me.name):
        return Span("Your turn", "accent", BOLD)
    if wording.is_invited(table, me.name):
        return Span("Invited", "violet", BOLD)
    if _may_take_a_seat(table, me):
        return Span("Open seat", "blue", BOLD)
    return Span("Yours" if wording.own_seat(table, me.name) else "Watch", "dim")


def table_caption(table: m.TableListing, me: m.Welcome) -> Line:
    seat, tag = wording.own_seat(table, me.name), _tag(table, me)
    others = [each.player.name for each in table.seats if each is not seat and not each.open]
    players = f"{'with ' if seat and others else ''}{', '.join(others)}"
    title = f"{wording.short_title(table.game)} #{table.number} "
    return [tag._replace(text=f"{tag.text:<11}"), Span(title), Span(players, "dim")]


def table_entry(table: m.TableListing, club: Hook) -> Entry:
    me, number = club.connection.welcome, table.number
    seat = wording.own_seat(table, me.name)
    go, watch = club.request("Go to the table", m.Join(number)), club.request("Watch", m.Watch(number))
    entry = Entry(
        f"Table {number}",
        table,
        detail=" ".join(
            [f"{wording.state(table, me.name)}.", *wording.time_left(table, me.name), wording.last_move(table)]
        ),
    )
    if seat and (seat.given or table.damaged) and not table.over:
        choices = [go, club.request("Decline the seat", m.Decline(number))]
    elif _may_take_a_seat(table, me):
        choices = [replace(go, label="Take the open seat"), watch]
    else:
        return replace(entry, does=(go if seat else watch).does)
    return replace(
        entry,
        children=[*choices, Entry("Back")],
        question=f"{wording.table_sentence(table, me.name)} {wording.terms(table)}",
    )


_ROWS_BESIDES_TABLES = 20
"""In a window of more, the rest list other members' tables. Those with an open seat come first."""
_HELP = (
    "Your games come first, with those that wait for you at the top, and then tables with an open seat.",
    "Leave a table from its menu, or just hang up: your command brings you back. Its clock goes on meanwhile.",
    "At a table, the menu lets you resign, claim against a rival whose time is up, or propose to abandon the game.",
    "Your settings are remembered. For a screen reader, switch on plain mode there.",
)


class LobbyPage(Page[None]):
    def __init__(self, club: Hook) -> None:
        super().__init__()
        connection = club.connection
        self.own_game: Seat | None = None
        """A tutorial or a review that has been chosen, which runs in this process alone."""
        self._club, self._connection, self._me = club, connection, connection.name
        self._is_member = not connection.welcome.spectator
        self._lobby = connection.lobby
        self._header, self._preview, self._people, self._talk = Header(), Preview(), People(), RecentTalk()
        self._leaders = Leaders()
        club.talk_panel = self._talk
        self._leading: dict[str, list[m.Standing]] = {}
        self.menu.stack = [Choices("", self._entries, closable=False)]

    def body(self) -> Iterable[Widget]:
        yield self._header
        side: list[Widget] = [self._people, *([self._talk] if self._is_member else []), self._leaders]
        yield Group(Group(self.menu, self._preview, id="tables"), Group(*side, id="side"), id="lobby")

    def present(self) -> None:
        lobby, welcome = self._lobby, self._connection.welcome
        turns = sum(wording.is_my_turn(table, self._me) for table in lobby.tables)
        waiting = [Span(f"Your turn at {count(turns, 'table')}", "text", BOLD)] if turns else []
        me = Span(f"You are {self._me}" if self._is_member else "You are watching", "dim")
        self.put(self._header, ([Span(welcome.title, "accent", BOLD)], waiting, [me]))
        chosen = [choices.entries[choices.index or 0].move for choices in self.menu.stack if choices.entries]
        number = next((each.number for each in reversed(chosen) if isinstance(each, m.TableListing)), None)
        self.put(self._preview, (next((table for table in lobby.tables if table.number == number), None), self._me))
        self.put(self._leaders, self._leading)
        self._people.styles.height = len(lobby.here) + 2
        self.put(self._people, lobby.here)
        self.put(self._talk, (self._connection.talk, self.app.keymap.label("talk")))

    def on_mount(self) -> None:
        ask = partial(self._connection.ask, m.GetStandings())
        self.app.in_background(ask, self._show_leaders, awaited=False)
        if self._connection.book(game_with_puzzles()).reopen:
            self._puzzles()

    def _show_leaders(self, standings: dict[str, list[m.Standing]]) -> None:
        self._leading = standings

    def follow_lobby(self) -> None:
        """The cursor stays on its entry, wherever that goes, so that Enter does what was meant."""
        self._lobby, first = self._connection.lobby, self.menu.stack[0]
        if before := first.entries:
            at, first.entries = first.index or 0, self._entries()
            places = {entry.move.number: place for place, entry in enumerate(first.entries) if entry.move}
            # What follows the tables is always the same, so it is counted from the end.
            table, from_the_end = before[at].move, max(0, at + len(first.entries) - len(before))
            first.index = places.get(table.number, min(at, len(first.entries) - 1)) if table else from_the_end
        if self.menu.top is first and self.is_active:
            self.menu.reload()

    def on_screen_resume(self) -> None:
        if self.app.settings.now.plain:  # It has just been switched on.
            self.app.exit("plain")
        self.menu.reload()

    # The menu

    def caption(self, entry: Entry) -> Line:
        return table_caption(entry.move, self._connection.welcome) if entry.move else [Span(entry.label)]

    def _fetch(self, request: m.Request, then: Callable[[Any], object]) -> None:
        self.app.in_background(partial(self._connection.ask, request), then)

    def _entries(self) -> list[Entry]:
        tables, games = self._lobby.tables, installed_games().values()
        own = [table for table in tables if wording.own_seat(table, self._me) or not self._is_member]
        others = [table for table in tables if table not in own]
        shown = [*own, *others[: max(2, (self.app.size.height - _ROWS_BESIDES_TABLES) // 2)]]
        unlisted = len(tables) + self._lobby.more - len(shown)
        more = Entry(count(unlisted, "more table"), does=self._show_all, detail="Every table, to join or to watch.")
        new = [Entry(each.game.title, does=partial(self._set_up, each), detail=each.about) for each in games]
        learn = [
            Entry(f"{kind}: {each.game.title}", does=partial(does, each))
            for kind, does in (("Tutorial", self._tutorial), ("Rules", self._rules))
            for each in games
        ]
        return [
            *(table_entry(table, self._club) for table in shown),
            *([more] if unlisted else []),
            *group("New table", new if self._is_member else [], "Either game, with members, bots and open seats."),
            Entry("Puzzles", does=self._puzzles, detail="One for every day, and as many more as you like."),
            Entry("Standings", does=self._standings, detail="Ratings, wins and losses."),
            Entry("Finished games", does=self._finished, detail="Review or replay one."),
            *group("Tutorials and rules", learn),
            Entry("Settings", does=lambda: self.ask(SettingsDialog()), detail="Theme, animation, keys, plain mode."),
            Entry("Quit", does=self.action_quit, detail="Your games wait for you."),
        ]

    def _show_all(self) -> None:
        def show(lobby: m.Lobby) -> None:
            self.menu.open(Choices("Every table", [table_entry(table, self._club) for table in lobby.tables]))

        self._fetch(m.GetLobby(everything=True), show)

    def _set_up(self, plugin: Plugin) -> None:
        def show(members: list[str]) -> None:
            self.menu.open(NewTable(plugin.game, self._me, self._lobby, members, self._start))

        self._fetch(m.GetMembers(), show)

    def _start(self, request: m.NewTable) -> None:
        self.guarded(partial(self._club.send, request))

    def _standings(self) -> None:
        def show(standings: dict[str, list[m.Standing]]) -> None:
            games = sorted((each.game for each in installed_games().values()), key=lambda game: not standings[game.key])
            self.ask(
                Reader(
                    [headed(game.title, partial(standings_lines, standings[game.key])) for game in games], "Standings"
                )
            )

        self._fetch(m.GetStandings(), show)

    def _finished(self) -> None:
        def show(games: list[m.TableListing]) -> None:
            entries = [
                Entry(
                    f"{wording.short_title(game.game)} #{game.number}: {game.outcome}",
                    does=partial(self._open_own_game, partial(self._connection.finished_game, game.number)),
                    detail=wording.finished_sentence(game),
                )
                for game in games
            ]
            self.menu.open(Choices("Finished games", entries)) if games else self.app.tell(records.NONE_YET)

        self._fetch(m.GetFinished(), show)

    def _puzzles(self) -> None:
        plugin = game_with_puzzles()
        open_puzzles(self, self._connection.book(plugin), plugin.app().TABLE, self._open_own_game)

    def _tutorial(self, plugin: Plugin) -> None:
        self._open_own_game(self._connection.book(plugin).open_tutorial)

    def _open_own_game(self, opening: Callable[[], Seat]) -> None:
        def go(seat: Seat) -> None:
            self.own_game = seat
            self.app.exit("menu")

        self.app.in_background(opening, go)

    def _rules(self, plugin: Plugin) -> None:
        self.ask(rules_reader(self.app, plugin.game, plugin.app().ARTWORK))

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, m.Presence):
            self.app.tell(f"{meaning.name} is {wording.whereabouts(meaning)}.", "accent")

    def action_help(self) -> None:
        def lines(columns: int) -> list[Line]:
            return [line for text in _HELP for line in (*paragraph(text, columns), [])]

        self.ask(Reader([headed("The lobby", lines), keys_chapter(self.app.keymap)], "Help"))
