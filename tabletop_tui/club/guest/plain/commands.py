"""The club's commands, in the lobby and at a table."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.game import Refusal
from engine.words import count, listed
from tabletop_tui.plain.commands import rules_entries
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.grammar import NUMBER, TEXT, Answer, Command, Leave, Typed
from tabletop_tui.plain.session import PlainSession
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage import records

from ... import messages as m
from ...games import game_named, installed_games
from .. import wording
from ..connection import Connection
from .talk import talk_text

MOVED = Leave("moved")
FULL_SCREEN = Leave("full screen")

_EXAMPLE = "new chameleon me, Ben, bot:easy, open"


def _number(typed: Typed, usage: str) -> int:
    if len(typed.numbers) != 1 or typed.numbers[0] >= 2**31:
        raise Refusal(f"Say which, by its number: {usage}.")
    return typed.numbers[0]


class ClubCommands:
    def __init__(self, connection: Connection, console: Console, has_screen: bool) -> None:
        self._connection, self._ask, self._console, self._has_screen = connection, connection.ask, console, has_screen
        self._greeted = False

    def session(self, seat: Seat) -> PlainSession:
        plugin = installed_games()[seat.game.key]
        return PlainSession(self._console, plugin, plugin.voice(), self._connection.settings_for(plugin))

    def greeting(self) -> list[str]:
        welcome, lobby = self._connection.welcome, self._ask(m.GetLobby())
        name = welcome.name
        others = [person.name for person in lobby.here if person.name != name]
        lines = [f"{welcome.title}: the lobby. " + (f"Here: {_some(others)}." if others else "Nobody else is here.")]
        lines += [self._table_line(table) for table in lobby.tables if wording.is_invited(table, name)]
        if not self._greeted:
            self._greeted = True
            usual = "tables, watch" if welcome.spectator else "tables, new, join, say"
            lines.append(f"Type {usual} or help." + " For the full screen, type screen." * self._has_screen)
        return lines

    def _go(self, kind: type[m.Join | m.Watch], usage: str, typed: Typed) -> Answer:
        self._ask(kind(_number(typed, usage)))
        return MOVED

    def _send(self, request: m.Request) -> Answer:
        self._ask(request)
        return None

    def _anywhere(self) -> list[Command[Typed]]:
        which = (NUMBER, "table", "game")
        return [
            Command("tables [all]", "each table with its game and players, yours first", self._tables, ("games",)),
            Command("join N", "take a seat, or return to yours", partial(self._go, m.Join, "join 2"), (), True, which),
            Command("watch N", "watch that table", partial(self._go, m.Watch, "watch 2"), (), True, which),
            Command("decline N", "give up a seat that someone gave you", self._decline, (), True, which),
            Command("new GAME SEATS", f"open a table and go to it, such as: {_EXAMPLE}", self._new, (), True, (TEXT,)),
            Command("say TEXT", "talk to those who are here", self._say, (), True, (TEXT,)),
            Command("talk", "the recent talk", self._talk),
            Command("standings", "wins and losses in the club's finished games", self._standings),
        ]

    def table_commands(self) -> list[Command[Typed]]:
        abandon = Entry(
            "",
            question=wording.ABANDON_QUESTION,
            children=[Entry("Yes", does=partial(self._send, m.ProposeAbandon())), Entry("No")],
        )
        return [
            *self._anywhere(),
            Command("lobby", "leave the table, which waits for you", lambda _: Leave("menu"), acts=True),
            Command("bot NAME [LEVEL]", "propose a bot for a player who is away", self._bot, (), True, (TEXT,)),
            Command("abandon", "propose to end the game with no result", lambda _: abandon, (), True, ("this", "game")),
            Command("agree", "to what was proposed", lambda _: self._send(m.Vote(True)), acts=True),
            Command("disagree", "with it, or withdraw your own", lambda _: self._send(m.Vote(False)), acts=True),
        ]

    def lobby_commands(self) -> dict[str, list[Command[Typed]]]:
        screen: Command[Typed] = Command("screen", "switch to the full screen", self._full_screen, acts=True)
        return {
            "club": [
                Command("who", "who is here", self._who),
                Command("members", "everyone who can be given a seat", self._members),
                *self._anywhere(),
                Command("lobby", "where you are", lambda _: self.greeting(), ("status",)),
                Command("finished", "the latest finished games", self._finished, ("history",)),
                Command("review N", "go through a finished game", self._review, ("replay",)),
            ],
            "learning": [
                Command("tutorial GAME", "learn by playing", partial(self._for_a_game, self._tutorial)),
                Command("rules GAME", "the rules, a section at a time", partial(self._for_a_game, self._rules)),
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

    def _table_line(self, table: m.TableListing) -> str:
        name, number = self._connection.name, table.number
        offer = f" You may join {number} or decline {number}." if wording.is_invited(table, name) else ""
        return wording.table_sentence(table, name) + offer

    def _tables(self, typed: Typed) -> Answer:
        lobby = self._ask(m.GetLobby(everything="all" in typed.words))
        lines = [self._table_line(table) for table in lobby.tables]
        more = [f"For {count(lobby.more, 'more table')}, type tables all."] if lobby.more else []
        return [*lines, *more] or [f"There are no tables. To open one, type something like: {_EXAMPLE}."]

    def _new(self, typed: Typed) -> Answer:
        text = typed.text
        for key, plugin in installed_games().items():
            text = re.sub(f"(?i)^{re.escape(plugin.game.title)}", key, text)
        game, _, seats = text.partition(" ")
        if not seats.strip() or seats.endswith("?"):
            raise Refusal(f"Name the game and its seats in order, with commas, such as: {_EXAMPLE}.")
        self._ask(m.NewTable(game.strip(",:"), seats))
        return MOVED

    def _decline(self, typed: Typed) -> Answer:
        here = self._connection.place.table
        number = here if here and not typed.numbers else _number(typed, "decline 2")
        self._ask(m.Decline(number))
        self._console.say(f"You have declined the seat at table {number}.")
        return MOVED if number == here else None

    def _say(self, typed: Typed) -> Answer:
        return self._send(m.Say(typed.text))

    def _talk(self, typed: Typed) -> Answer:
        most = typed.numbers[0] if typed.numbers else 10
        return [*map(talk_text, self._connection.talk[-max(1, most) :])] or ["Nothing was said."]

    def _bot(self, typed: Typed) -> Answer:
        return self._send(m.ProposeBot(typed.text.rstrip(".").split()))

    def _standings(self, typed: Typed) -> Answer:
        lines = []
        for key, table in self._ask(m.GetStandings()).items():
            game = installed_games()[key].game
            lines += [f"{game.title}:", *records.sentences(game, table)] if table else []
        return lines or [records.NONE_YET]

    def _finished(self, typed: Typed) -> Answer:
        games = self._ask(m.GetFinished())
        lines = [wording.finished_sentence(game) for game in (games if "all" in typed.words else games[:10])]
        return [*lines, "Type review and a game's number."] if lines else [records.NONE_YET]

    def _review(self, typed: Typed) -> Answer:
        return self._play_here(self._connection.finished_game(_number(typed, "review 2. Type finished for the list")))

    def _for_a_game(self, act: Callable[[Plugin], Answer], typed: Typed) -> Answer:
        for word in typed.words:
            with suppress(Refusal):
                plugin = game_named(word)
                break
        else:
            games = [
                Entry(each.game.title, does=partial(self._follow, act, each)) for each in installed_games().values()
            ]
            return Entry("Which game", children=games)
        return act(plugin)

    def _follow(self, act: Callable[[Plugin], Answer], plugin: Plugin) -> Answer:
        answer = act(plugin)
        if (
            isinstance(answer, Entry)
            and (chosen := self._console.choose(answer.label, answer.children))
            and chosen.does
        ):
            chosen.does()
        return answer if isinstance(answer, Leave) else None

    def _rules(self, plugin: Plugin) -> Answer:
        return Entry("Rules, by number, or back", children=rules_entries(plugin.game, self._console))

    def _tutorial(self, plugin: Plugin) -> Answer:
        return self._play_here(Launcher(plugin).tutorial())

    def _play_here(self, seat: Seat) -> Answer:
        """A game that is this process's alone."""
        leave = self.session(seat).run(seat)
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
