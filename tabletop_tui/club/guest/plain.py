"""The club in plain mode: its commands, and the prompts of the lobby and of each table, one after another."""

import re
import shutil
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec.structs import replace

from engine.game import Refusal
from engine.words import count, listed, quoted
from tabletop_tui.plain.commands import rules_entries
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.game import PlainGame
from tabletop_tui.plain.grammar import NUMBER, TEXT, Answer, Command, Exit, NotUnderstoodError, Typed
from tabletop_tui.plain.grammar.english import as_answer
from tabletop_tui.plain.prompt import CommandPrompt
from tabletop_tui.plain.session import PlainSession
from tabletop_tui.plain.tutorial import puzzle_list
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import NOT_PLAYING, Seat
from tabletop_tui.storage import records
from tabletop_tui.tui.look.text import wrap

from .. import messages as m
from ..games import game_named, game_with_puzzles, installed_games
from ..terms import Terms
from . import wording
from .connection import Connection, Heard

MOVED, FULL_SCREEN = Exit("moved"), Exit("full screen")
TO_THE_LOBBY: Command[Typed] = Command("lobby", "go back there; a table waits", lambda _: Exit("menu"), acts=True)

_EXAMPLE = "new chameleon me, Ben, bot:easy, open"
_WITH_TERMS = "new chameleon me, Ben with 1 day, hints"
_RECENT_TALK = 3
_LOBBY = "Lobby"


def _talk_text(line: m.TalkLine) -> str:
    """A line of talk, with its further rows indented. Left to the terminal, a row could pass for another's line."""
    when = wording.ago(line.time)
    text = f"{line.speaker} {f'said, {when}' if when else 'says'}: {line.text}"
    return "\n  ".join(wrap(text, shutil.get_terminal_size().columns - 3)) if sys.stdout.isatty() else text


def _one_number(typed: Typed, usage: str) -> int:
    if len(typed.numbers) != 1 or typed.numbers[0] >= 2**31:
        raise Refusal(f"Say which, by its number: {usage}.")
    return typed.numbers[0]


def _some(names: Sequence[str]) -> str:
    return listed(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"])


def _for_a_game(entry: Callable[[Plugin], Entry], typed: Typed) -> Answer:
    """The one that is named, or else a choice of them."""
    for word in typed.words:
        with suppress(Refusal):
            return entry(game_named(word))
    return Entry("Which game", children=[*map(entry, installed_games().values())])


class ClubCommands:
    def __init__(self, connection: Connection, console: Console) -> None:
        self._connection, self._ask, self._console = connection, connection.ask, console
        self._questions: dict[str, Entry] = {}
        self._greeted = False

    def session(self, seat: Seat) -> PlainSession:
        plugin = installed_games()[seat.game.key]
        return PlainSession(self._console, plugin, plugin.voice(), self._connection.settings_for(plugin))

    def _anywhere(self) -> list[Command[Typed]]:
        which = (NUMBER, "table", "game")
        new = f"open a table and go to it, such as: {_EXAMPLE}. Or: {_WITH_TERMS}"
        return [
            Command("tables [all]", "each table with its game and players, yours first", self._tables, ("games",)),
            Command("join N", "take a seat, or return to yours", partial(self._go, m.Join, "join 2"), (), True, which),
            Command("watch N", "watch that table", partial(self._go, m.Watch, "watch 2"), (), True, which),
            Command("decline N", "give up a seat that someone gave you", self._decline, (), True, which),
            Command("new GAME SEATS [with TERMS]", new, self._new, (), True, (TEXT,)),
            Command("say TEXT", "talk to those who are here", self._say, (), True, (TEXT,)),
            Command("talk", "the recent talk", self._talk),
            Command("standings", "ratings, wins and losses", self._standings),
        ]

    def at_a_table(self) -> list[Command[Typed]]:
        game, win = ("this", "game"), ("win", "time", "game")
        return [
            *self._anywhere(),
            TO_THE_LOBBY,
            Command("bot NAME [LEVEL]", "propose a bot for a player who is away", self._bot, (), True, (TEXT,)),
            Command("abandon", "propose to end the game with no result", self._abandon, (), True, game),
            Command("resign", "give up, and rank last", partial(self._ask_first, m.Resign), ("concede",), True, game),
            Command("claim", "act on a rival whose time is up", partial(self._ask_first, m.MakeClaim), (), True, win),
            Command("time", "the time left, and this table's terms", lambda _: self.terms(), ("clock", "terms")),
            Command("agree", "to what was proposed", lambda _: self._ask(m.CastVote(True)), acts=True),
            Command("disagree", "with it, or withdraw your own", lambda _: self._ask(m.CastVote(False)), acts=True),
        ]

    def in_the_lobby(self) -> dict[str, list[Command[Typed]]]:
        screen: Command[Typed] = Command("screen", "switch to the full screen", self._full_screen, acts=True)
        return {
            "club": [
                Command("who", "who is here", self._who),
                Command("members", "everyone who can be given a seat", self._members),
                *self._anywhere(),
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
                *([screen] if self._connection.has_screen else []),
            ],
        }

    # Anywhere

    def _go(self, kind: type[m.Join | m.Watch], usage: str, typed: Typed) -> Answer:
        self._ask(kind(_one_number(typed, usage)))
        return MOVED

    def _table_line(self, table: m.TableListing) -> str:
        name, number = self._connection.name, table.number
        line = wording.table_sentence(table, name)
        if wording.is_invited(table, name) and number != self._connection.place.table:
            return f"{line} {wording.terms(table)} You may join {number} or decline {number}."
        return f"{line} {wording.terms(table)}" if wording.has_open_seat(table) else line

    def _tables(self, typed: Typed) -> Answer:
        lobby = self._ask(m.GetLobby(everything="all" in typed.words))
        lines = [self._table_line(table) for table in lobby.tables]
        more = [f"For {count(lobby.more, 'more table')}, type tables all."] if lobby.more else []
        advice = "" if self._connection.welcome.spectator else f" To open one, type something like: {_EXAMPLE}."
        return [*lines, *more] or [f"There are no tables.{advice}"]

    def _new(self, typed: Typed) -> Answer:
        text = typed.text
        for key, plugin in installed_games().items():
            text = re.sub(f"(?i)^{re.escape(plugin.game.title)}", key, text)
        found = re.fullmatch(r"(?i)([^\s,:]+)[\s,:]+(?!with\b)(.+?)(?:[\s,]+with(?:[\s:]+(.*))?)?", text)
        if not found or text.endswith("?"):
            raise Refusal(f"Name the game and its seats in order, with commas, such as: {_EXAMPLE}.")
        self._ask(m.NewTable(*found.groups("")))
        return MOVED

    def _decline(self, typed: Typed) -> Answer:
        here = self._connection.place.table
        number = here if here and not typed.numbers else _one_number(typed, "decline 2")
        self._ask(m.Decline(number))
        self._console.say(f"You have declined the seat at table {number}.")
        return MOVED if number == here else None

    def _say(self, typed: Typed) -> None:
        self._ask(m.Say(typed.text))

    def _talk(self, typed: Typed) -> Answer:
        self._connection.check_member()
        most = typed.numbers[0] if typed.numbers else 10
        return [*map(_talk_text, self._connection.talk[-max(1, most) :])] or [wording.NO_TALK]

    def _standings(self, typed: Typed) -> Answer:
        lines = []
        for game, standings in self._ask(m.GetStandings()).items():
            if standings:
                lines += [f"{wording.title(game)}:", *map(wording.standing_sentence, standings)]
        return lines or [wording.NO_STANDINGS]

    # At a table

    def terms(self) -> list[str]:
        table = self._connection.table
        return [wording.terms_and_clocks(table, self._connection.name)] if table else []

    def _bot(self, typed: Typed) -> None:
        self._ask(m.ProposeBot(typed.text.rstrip(".").split()))

    def _abandon(self, typed: Typed) -> Answer:
        self._connection.check_member()
        return self._question(wording.ABANDON_QUESTION, partial(self._ask, m.ProposeAbandon()))

    def _ask_first(self, kind: type[m.Resign | m.MakeClaim], typed: Typed) -> Answer:
        question = self._ask(kind())
        return self._question(question, partial(self._connection.confirm, kind(question)))

    def _question(self, text: str, yes: Callable[[], object]) -> Entry:
        """Always the same entry for the same words, so that a command typed twice is its own answer."""
        return self._questions.setdefault(
            text, Entry("", question=text, children=[Entry("Yes", does=yes), Entry("No")])
        )

    # In the lobby

    def greeting(self) -> list[str]:
        welcome, lobby = self._connection.welcome, self._ask(m.GetLobby())
        name = welcome.name
        others = [person.name for person in lobby.here if person.name != name]
        lines = [f"{welcome.title}: the lobby. " + (f"Here: {_some(others)}." if others else "Nobody else is here.")]
        lines += [self._table_line(table) for table in lobby.tables if wording.is_invited(table, name)]
        if not self._greeted:
            self._greeted = True
            usual = "tables, watch" if welcome.spectator else "tables, new, join, say"
            screen = " For the full screen, type screen." if self._connection.has_screen else ""
            lines.append(f"Type {usual} or help.{screen}")
        return lines

    def _who(self, typed: Typed) -> Answer:
        here = self._ask(m.GetLobby()).here
        lines = [f"{each.name}: {f'at table {each.table}' if each.table else 'in the lobby'}." for each in here]
        return lines or ["No member is here."]

    def _members(self, typed: Typed) -> Answer:
        return [f"{listed(self._ask(m.GetMembers()))}."]

    def _finished(self, typed: Typed) -> Answer:
        games = self._ask(m.GetFinished())
        lines = [wording.finished_sentence(game) for game in (games if "all" in typed.words else games[:10])]
        return [*lines, "Type review and a game's number."] if lines else [records.NONE_YET]

    def _review(self, typed: Typed) -> Answer:
        number = _one_number(typed, "review 2") if typed.numbers else None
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


class _TableClosedError(Exception):
    """Raised at a seat from which its screen has been moved."""


class _RemoteGame(PlainGame):
    """When the server moves this screen to the lobby, the line that is being typed is the lobby's."""

    def __init__(self, connection: Connection, commands: ClubCommands, seat: Seat) -> None:
        session = commands.session(seat)
        extra = [*session.review_command(seat), *commands.at_a_table()]
        super().__init__(session.console, session.voice, session.settings, seat, extra)
        self._connection = connection
        self._lobby_commands = {command.name for group in commands.in_the_lobby().values() for command in group}
        self.line_for_lobby = ""

    def refuse(self, refusal: Refusal) -> None:
        table = self._connection.table
        if str(refusal) == NOT_PLAYING and table and wording.bot_plays_for(table, self._connection.name):
            self._connection.ask(m.Join(table.number))
            refusal = Refusal("Nothing was done, since a bot had your seat. It has stopped, so you can play on.")
        super().refuse(refusal)

    def text(self) -> str:
        return super().text() if self._connection.seat is self.seat else f"{_LOBBY}> "

    def obey(self, line: str) -> Answer:
        if self._connection.seat is not self.seat:
            self.line_for_lobby = line
            return MOVED
        try:
            return super().obey(line)
        except NotUnderstoodError:
            word, _, rest = as_answer(line).partition(" ")
            only_there = self._lobby_commands - {each.name for each in self.commands}
            if word in only_there and " " not in rest:  # A longer line is a sentence about the game.
                raise Refusal(f"{quoted(word)} is a command of the lobby. Type lobby to go there.") from None
            raise


class PlainClub:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._console = connection, Console()
        self._commands = ClubCommands(connection, self._console)
        self._seat: Seat | None = None
        self._heard: set[m.TalkLine] = set()
        self._line_for_lobby = ""
        self._late_rivals = ""
        self._alarm: threading.Timer | None = None
        self._watching_clocks = threading.Lock()

    def run(self) -> Exit:
        """Until the guest quits, or asks for the full screen."""
        connection = self._connection
        connection.listen(self._hear)
        try:
            while (leave := self._at_table(connection.seat) if connection.seat else self._in_lobby()).to != "quit":
                if leave == FULL_SCREEN:
                    break
                if leave != MOVED:
                    connection.ask(m.Leave())
        except EOFError:
            leave = Exit("quit")
        finally:
            connection.listen(None)
            if self._alarm:
                self._alarm.cancel()
            self._console.close()
        return leave

    def _hear(self, heard: Heard) -> None:
        match heard:
            case m.Said(line):
                self._heard.add(line)
                self._console.announce(_talk_text(line))
            case m.Notice(text, urgent):
                self._console.announce(f"\a{text}" if urgent and self._connection.settings.bell else text)
            case m.Report(title, lines):
                self._console.announce(f"{title}:", *lines)
            case m.Question(text=text, late=late) if heard.is_open:
                self._console.announce(f"{late} {text} Type agree or disagree.".lstrip())
            case m.Question(late=late) if late:
                self._console.announce(f"{late} Type claim, or wait on." if heard.may_claim else late)
            case m.AtTable():
                self._watch_clocks()
            case m.Moved(_, _, talk, why):
                self._watch_clocks()
                if why and self._seat:
                    self._console.hide_typing(False)
                    self._seat.queue(_TableClosedError())  # In case its prompt is waiting for a bot.
                missed = [line for line in talk[-_RECENT_TALK:] if line not in self._heard]
                self._heard.update(missed)
                self._console.announce(*filter(None, [why]), *map(_talk_text, missed))

    def _watch_clocks(self) -> None:
        """Says once that a rival's time is up, and sets an alarm for the next deadline. It runs on any thread."""
        with self._watching_clocks:
            table, name, now = self._connection.table, self._connection.name, time.time()
            late = wording.late_rivals(table, name) if table else ""
            if late and late != self._late_rivals:
                self._console.announce(f"{late} Type claim, or wait on.")
            self._late_rivals = late
            if self._alarm:
                self._alarm.cancel()
            if table and (ahead := [each for each in wording.rival_deadlines(table, name).values() if each > now]):
                self._alarm = threading.Timer(min(ahead) - now + 1, self._watch_clocks)  # Deadlines are rounded.
                self._alarm.daemon = True
                self._alarm.start()

    def _at_table(self, seat: Seat) -> Exit:
        connection = self._connection
        talk = "" if connection.welcome.spectator else "say and your words to talk, or "
        advice = "" if self._seat else f" Type {talk}lobby to leave the table."
        self._seat, number = seat, connection.place.table
        if connection.seat is not seat:  # It has closed already.
            return MOVED
        table = connection.table
        plain_terms = table and table.terms == Terms() and not (table.void or table.options)
        self._console.say(f"Table {number}.{advice}", *([] if plain_terms else self._commands.terms()))
        game = _RemoteGame(connection, self._commands, seat)
        self._watch_clocks()
        try:
            return game.run()
        except _TableClosedError:
            return MOVED
        finally:
            self._line_for_lobby = game.line_for_lobby

    def _in_lobby(self) -> Exit:
        prompt = CommandPrompt(self._console, self._commands.in_the_lobby(), lambda: _LOBBY)
        line, self._line_for_lobby = self._line_for_lobby, ""
        if not line:
            self._console.say(*self._commands.greeting())
        try:
            if leave := prompt.answer(prompt.obey(line)):
                return leave
        except Refusal as refusal:
            prompt.refuse(refusal)
        return prompt.run()
