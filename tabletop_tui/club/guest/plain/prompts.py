"""The lobby's prompt and each table's, one after another."""

import threading
import time
from collections.abc import Callable, Sequence

from engine.game import Refusal
from engine.words import quoted
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.game import PlainGame
from tabletop_tui.plain.grammar import Answer, Command, Exit, NotUnderstoodError, Typed, as_answer
from tabletop_tui.plain.prompt import CommandPrompt
from tabletop_tui.session.seat import NOT_PLAYING, Seat

from ... import messages as m
from ...terms import Terms
from .. import wording
from ..connection import Connection, Heard
from .commands import MOVED, talk_text
from .lobby import FULL_SCREEN, LobbyCommands

_RECENT_TALK = 3
_LOBBY = "Lobby"


class _TableClosedError(Exception):
    """Raised at a seat from which its screen has been moved."""


class _AtTable(PlainGame):
    """When the server moves this screen to the lobby, the line that is being typed is the lobby's."""

    still_here: Callable[[], bool]
    come_back: Callable[[], bool]
    """Stops a bot that plays for this member, and returns whether there was one."""
    lobby_commands: Sequence[Command[Typed]] = ()
    line_for_lobby = ""

    def refuse(self, refusal: Refusal) -> None:
        if str(refusal) == NOT_PLAYING and self.come_back():
            refusal = Refusal("Nothing was done, since a bot had your seat. It has stopped, so you can play on.")
        super().refuse(refusal)

    def text(self) -> str:
        return super().text() if self.still_here() else f"{_LOBBY}> "

    def obey(self, line: str) -> Answer:
        if not self.still_here():
            self.line_for_lobby = line
            return MOVED
        try:
            return super().obey(line)
        except NotUnderstoodError:
            word, _, rest = as_answer(line).partition(" ")
            only_there = {each.name for each in self.lobby_commands} - {each.name for each in self.commands}
            if word in only_there and " " not in rest:  # A longer line is a sentence about the game.
                raise Refusal(f"{quoted(word)} is a command of the lobby. Type lobby to go there.") from None
            raise


class PlainClub:
    def __init__(self, connection: Connection, has_screen: bool) -> None:
        self._connection, self._ask = connection, connection.ask
        self._console = Console()
        self._commands = LobbyCommands(connection, self._console, has_screen)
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
                    self._ask(m.Leave())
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
                self._console.announce(talk_text(line))
            case m.Notice(text, urgent):
                self._console.announce(f"\a{text}" if urgent and self._connection.settings.bell else text)
            case m.Report(title, lines):
                self._console.announce(f"{title}:", *lines)
            case m.Question(text=text) if heard.is_open:
                self._console.announce(f"{text} Type agree or disagree.")
            case m.AtTable():
                self._watch_clocks()
            case m.Moved(_, _, talk, why):
                self._watch_clocks()
                if why and self._seat:
                    self._console.hide_typing(False)
                    self._seat.queue(_TableClosedError())  # In case its prompt is waiting for a bot.
                missed = [line for line in talk[-_RECENT_TALK:] if line not in self._heard]
                self._heard.update(missed)
                self._console.announce(*filter(None, [why]), *map(talk_text, missed))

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
        session = self._commands.session(seat)
        talk = "" if connection.welcome.spectator else "say and your words to talk, or "
        advice = "" if self._seat else f" Type {talk}lobby to leave the table."
        self._seat, number = seat, connection.place.table
        if connection.seat is not seat:  # It has closed already.
            return MOVED
        table = connection.table
        plain_terms = table and table.terms == Terms() and not (table.void or table.options)
        self._console.say(f"Table {number}.{advice}", *([] if plain_terms else self._commands.terms()))
        extra = [*session.review_command(seat), *self._commands.at_a_table()]
        game = _AtTable(self._console, session.voice, session.settings, seat, extra)
        game.still_here = lambda: connection.seat is seat
        game.come_back = self._come_back
        game.lobby_commands = [command for group in self._commands.in_the_lobby().values() for command in group]
        self._watch_clocks()
        try:
            return game.run()
        except _TableClosedError:
            return MOVED
        finally:
            self._line_for_lobby = game.line_for_lobby

    def _come_back(self) -> bool:
        if not (table := self._connection.table) or not wording.bot_plays_for(table, self._connection.name):
            return False
        self._ask(m.Join(table.number))
        return True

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
