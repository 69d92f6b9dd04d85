"""The club's commands that work anywhere, and those of a table."""

import re
import shutil
import sys
from collections.abc import Callable
from functools import partial

from engine.game import Refusal
from engine.words import count
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.grammar import NUMBER, TEXT, Answer, Command, Exit, Typed
from tabletop_tui.plain.session import PlainSession
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.look.text import wrap

from ... import messages as m
from ...games import installed_games
from .. import wording
from ..connection import Connection


def talk_text(line: m.TalkLine) -> str:
    """A line of talk, with its further rows indented. Left to the terminal, a row could pass for another's line."""
    when = wording.ago(line.time)
    text = f"{line.speaker} {f'said, {when}' if when else 'says'}: {line.text}"
    return "\n  ".join(wrap(text, shutil.get_terminal_size().columns - 3)) if sys.stdout.isatty() else text


MOVED = Exit("moved")
TO_THE_LOBBY: Command[Typed] = Command("lobby", "go back there; a table waits", lambda _: Exit("menu"), acts=True)

_EXAMPLE = "new chameleon me, Ben, bot:easy, open"
_WITH_TERMS = "new chameleon me, Ben with 1 day, hints"


def one_number(typed: Typed, usage: str) -> int:
    if len(typed.numbers) != 1 or typed.numbers[0] >= 2**31:
        raise Refusal(f"Say which, by its number: {usage}.")
    return typed.numbers[0]


class ClubCommands:
    def __init__(self, connection: Connection, console: Console) -> None:
        self._connection, self._ask, self._console = connection, connection.ask, console
        self._questions: dict[str, Entry] = {}

    def session(self, seat: Seat) -> PlainSession:
        plugin = installed_games()[seat.game.key]
        return PlainSession(self._console, plugin, plugin.voice(), self._connection.settings_for(plugin))

    def anywhere(self) -> list[Command[Typed]]:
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
            *self.anywhere(),
            TO_THE_LOBBY,
            Command("bot NAME [LEVEL]", "propose a bot for a player who is away", self._bot, (), True, (TEXT,)),
            Command("abandon", "propose to end the game with no result", self._abandon, (), True, game),
            Command("resign", "give up, and rank last", partial(self._ask_first, m.Resign), ("concede",), True, game),
            Command("claim", "act on a rival whose time is up", partial(self._ask_first, m.Claim), (), True, win),
            Command("time", "the time left, and this table's terms", lambda _: self.terms(), ("clock", "terms")),
            Command("agree", "to what was proposed", lambda _: self._ask(m.Vote(True)), acts=True),
            Command("disagree", "with it, or withdraw your own", lambda _: self._ask(m.Vote(False)), acts=True),
        ]

    def _go(self, kind: type[m.Join | m.Watch], usage: str, typed: Typed) -> Answer:
        self._ask(kind(one_number(typed, usage)))
        return MOVED

    def table_line(self, table: m.TableListing) -> str:
        name, number = self._connection.name, table.number
        is_offered = wording.is_invited(table, name) and number != self._connection.place.table
        offer = f" {wording.terms(table)} You may join {number} or decline {number}." if is_offered else ""
        if not (offer or table.over) and any(seat.open for seat in table.seats):
            offer = f" {wording.terms(table)}"
        return wording.table_sentence(table, name) + offer

    def terms(self) -> list[str]:
        if not (table := self._connection.table):
            return []
        return [" ".join([wording.terms(table), *wording.time_left(table, self._connection.name)])]

    def _tables(self, typed: Typed) -> Answer:
        lobby = self._ask(m.GetLobby(everything="all" in typed.words))
        lines = [self.table_line(table) for table in lobby.tables]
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
        number = here if here and not typed.numbers else one_number(typed, "decline 2")
        self._ask(m.Decline(number))
        self._console.say(f"You have declined the seat at table {number}.")
        return MOVED if number == here else None

    def _say(self, typed: Typed) -> None:
        self._ask(m.Say(typed.text))

    def _talk(self, typed: Typed) -> Answer:
        self._connection.check_member()
        most = typed.numbers[0] if typed.numbers else 10
        return [*map(talk_text, self._connection.talk[-max(1, most) :])] or [wording.NO_TALK]

    def _bot(self, typed: Typed) -> None:
        self._ask(m.ProposeBot(typed.text.rstrip(".").split()))

    def _abandon(self, typed: Typed) -> Answer:
        self._connection.check_member()
        return self._question(wording.ABANDON_QUESTION, partial(self._ask, m.ProposeAbandon()))

    def _ask_first(self, kind: type[m.Resign | m.Claim], typed: Typed) -> Answer:
        question = self._ask(kind())
        return self._question(question, partial(self._connection.confirm, kind(question)))

    def _question(self, text: str, yes: Callable[[], object]) -> Entry:
        """Always the same entry for the same words, so that a command typed twice is its own answer."""
        return self._questions.setdefault(
            text, Entry("", question=text, children=[Entry("Yes", does=yes), Entry("No")])
        )

    def _standings(self, typed: Typed) -> Answer:
        lines = []
        for key, table in self._ask(m.GetStandings()).items():
            game = installed_games()[key].game
            lines += [f"{game.title}:", *map(wording.standing_sentence, table)] if table else []
        return lines or [wording.NO_STANDINGS]
