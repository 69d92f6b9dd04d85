"""The commands of the lobby."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec.structs import replace

from engine.game import Refusal
from engine.words import listed
from tabletop_tui.plain.commands import rules_entries
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.grammar import Answer, Command, Exit, Typed
from tabletop_tui.plain.tutorial import puzzle_list
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage import records

from ... import messages as m
from ...games import game_named, game_with_puzzles, installed_games
from .. import wording
from ..connection import Connection
from .commands import MOVED, TO_THE_LOBBY, ClubCommands, one_number

FULL_SCREEN = Exit("full screen")


class LobbyCommands(ClubCommands):
    def __init__(self, connection: Connection, console: Console, has_screen: bool) -> None:
        super().__init__(connection, console)
        self._has_screen = has_screen
        self._greeted = False

    def greeting(self) -> list[str]:
        welcome, lobby = self._connection.welcome, self._ask(m.GetLobby())
        name = welcome.name
        others = [person.name for person in lobby.here if person.name != name]
        lines = [f"{welcome.title}: the lobby. " + (f"Here: {_some(others)}." if others else "Nobody else is here.")]
        lines += [self.table_line(table) for table in lobby.tables if wording.is_invited(table, name)]
        if not self._greeted:
            self._greeted = True
            usual = "tables, watch" if welcome.spectator else "tables, new, join, say"
            screen = " For the full screen, type screen." if self._has_screen else ""
            lines.append(f"Type {usual} or help.{screen}")
        return lines

    def in_the_lobby(self) -> dict[str, list[Command[Typed]]]:
        screen: Command[Typed] = Command("screen", "switch to the full screen", self._full_screen, acts=True)
        return {
            "club": [
                Command("who", "who is here", self._who),
                Command("members", "everyone who can be given a seat", self._members),
                *self.anywhere(),
                Command("lobby", "where you are", lambda _: self.greeting(), ("status",)),
                Command("finished", "the latest finished games", self._finished, ("history",)),
                Command("review [N]", "go through a finished game, or your latest", self._review, ("replay",)),
            ],
            "learning": [
                Command("puzzle [LEVEL]", "today's puzzle, or an easy, middling or hard one", self._puzzle),
                Command("puzzles", "every kind of puzzle, and what you have solved", self._puzzles, yields=True),
                Command("tutorial GAME", "learn by playing", partial(_for_a_game, self._tutorial)),
                Command("rules GAME", "the rules, a section at a time", partial(_for_a_game, self._rules)),
            ],
            "other": [
                Command("bell [on|off]", "the bell when you are called", self._bell, (), True, ("on", "off")),
                *([screen] if self._has_screen else []),
            ],
        }

    def _who(self, typed: Typed) -> Answer:
        here = self._ask(m.GetLobby()).here
        return [f"{person.name}: {wording.whereabouts(person)}." for person in here] or ["No member is here."]

    def _members(self, typed: Typed) -> Answer:
        return [f"{listed(self._ask(m.GetMembers()))}."]

    def _finished(self, typed: Typed) -> Answer:
        games = self._ask(m.GetFinished())
        lines = [wording.finished_sentence(game) for game in (games if "all" in typed.words else games[:10])]
        return [*lines, "Type review and a game's number."] if lines else [records.NONE_YET]

    def _review(self, typed: Typed) -> Answer:
        number = one_number(typed, "review 2") if typed.numbers else None
        return self._play_here(self._connection.finished_game(number))

    def _rules(self, plugin: Plugin) -> Entry:
        chapters = rules_entries(plugin.game, self._console)
        return Entry(plugin.game.title, children=chapters, question="Rules, by number, or back:")

    def _tutorial(self, plugin: Plugin) -> Entry:
        return Entry(plugin.game.title, does=lambda: self._play_here(self._connection.book(plugin).open_tutorial()))

    def _puzzle(self, typed: Typed) -> Answer:
        book = self._connection.book(game_with_puzzles())
        levels = [word for word in typed.words if word in book.levels]
        if not levels and set(typed.words) - {"today", "todays", "daily", "of", "the", "day"}:
            return self._puzzles(typed)
        return self._play_here(book.open_level(levels[0]) if levels else book.open_day(date.today()))

    def _puzzles(self, typed: Typed) -> Answer:
        return puzzle_list(self._connection.book(game_with_puzzles()), lambda opening: self._play_here(opening()))

    def _play_here(self, seat: Seat) -> Answer:
        """A game that is this process's alone."""
        leave = self.session(seat).run(seat, [TO_THE_LOBBY])
        return leave if leave.to == "quit" else MOVED

    def _bell(self, typed: Typed) -> Answer:
        settings = self._connection.settings
        rings = typed.words == ["on"] if typed.words else not settings.bell
        self._connection.remember(replace(settings, bell=rings))
        return [f"The bell is {'on' if rings else 'off'}."]

    def _full_screen(self, typed: Typed) -> Answer:
        self._connection.remember(replace(self._connection.settings, plain=False))
        return FULL_SCREEN


def _some(names: Sequence[str]) -> str:
    return listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"])


def _for_a_game(entry: Callable[[Plugin], Entry], typed: Typed) -> Answer:
    """The one that is named, or else a choice of them."""
    for word in typed.words:
        with suppress(Refusal):
            return entry(game_named(word))
    return Entry("Which game", children=[*map(entry, installed_games().values())])
