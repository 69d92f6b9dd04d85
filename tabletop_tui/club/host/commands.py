"""The operator's commands in a running server, from its terminal or a shell. They show only what is public."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import CancelledError

from engine.game import Refusal
from engine.words import listed

from ..server import database, seats, talk, votes
from ..ssh.server import Server
from . import TERMINAL_COMMANDS, checked_command, help_lines, roster
from .console import HostConsole, LocalScreen
from .shell import RELOAD

SUMMARY = "Type who, play NAME, invite NAME, bot NAME, back NAME, invitations, help or quit."
_OTHER_WORDS = {"?": "help", "exit": "quit"}


class HostCommands:
    def __init__(self, server: Server, screen: LocalScreen, stop: Callable[[], object]) -> None:
        self._server, self._screen, self._stop = server, screen, stop
        self._club = server.visits.club
        self._rereading: asyncio.Task[None] | None = None
        self.unsaved: asyncio.Future[list[str]] = asyncio.Future()
        """Once the server is closing, why anything could not be saved."""

    def obey_terminal(self, console: HostConsole, loop: asyncio.AbstractEventLoop, line: str) -> None:
        """On the keyboard's thread. It returns when the command is done, so it reads no key while the host plays."""
        try:
            if loop.is_running() and (words := line.split()):
                console.say(*asyncio.run_coroutine_threadsafe(self._reply(words), loop).result())
        except Refusal as refusal:
            console.say(str(refusal))
        except (RuntimeError, CancelledError):
            pass  # The server has stopped.

    async def obey_shell(self, words: list[str]) -> list[str]:
        if words == [RELOAD]:
            await self._reload_members()
            return []
        if words == ["quit"]:
            self._stop()
            return await self.unsaved
        return await self._reply(words)

    async def _reply(self, words: list[str]) -> list[str]:
        try:
            return await self._run(words)
        except Refusal:
            raise
        except Exception as error:
            raise Refusal(f"That met a fault of ours ({type(error).__name__}).") from None

    async def _run(self, words: list[str]) -> list[str]:
        club, rest = self._club, words[1:]
        match command := _OTHER_WORDS.get(words[0].lower()) or checked_command(words, TERMINAL_COMMANDS):
            case "help":
                return help_lines(TERMINAL_COMMANDS)
            case "who":
                return self._who()
            case "play":
                name, _, preferred = " ".join(rest).partition(",")
                await self._screen.play(club.members.named(name.strip()), preferred)
            case "bot" | "back":
                return [await self._stand_in(rest, wanted=command == "bot")]
            case "quit":
                self._stop()
            case _:
                here = [visitor.member.name for visitor in club.visitors]
                await club.database.flush()
                lines = await club.database.call(roster.obey, club.database, command, rest, here)
                await self._reload_members()
                return lines
        return []

    async def _reload_members(self, again: bool = False) -> None:
        """Brings the server up to date with the database. If that cannot be read, it goes on trying."""
        if again:
            await asyncio.sleep(database.RETRY_SECONDS)
        club, erased = self._club, self._club.members.erased
        try:
            withdrawn = await club.reload_members()
        except Refusal as refusal:
            if not again:
                club.report(f"{refusal} Until that is mended, the members stay as they were.")
            self._rereading = asyncio.create_task(self._reload_members(again=True))
            return
        for member in withdrawn:
            self._server.expel(member)
        if club.members.erased != erased:
            await talk.send_again(club.context)

    def _who(self) -> list[str]:
        club, lines = self._club, []
        for table in club.tables.values():
            if table.running and (table.visitors or table.stays_awake):
                now = table.running.table.public()
                if len(club.tables) > 1 or not club.context.is_party:
                    lines.append(f"Table {table.number}, {table.game.title}:")
                lines += [f"{seat + 1}. {name}: {now.presence(seat) or 'here'}." for seat, name in enumerate(now.names)]
                lines.append(f"Watching: {now.watchers}.")
                watchers = [each.member.name for each in table.visitors if table.row.seat_of(each.member.id) is None]
                if watchers and not club.context.is_party:
                    lines[-1] = f"Watching: {listed(watchers)}."
                lines.append("The game is over." if now.result else f"Waiting for {now.awaited}.")
        if in_lobby := [visitor.member.name for visitor in club.visitors if visitor.table is None]:
            lines.append(f"In the lobby: {listed(in_lobby)}.")
        return lines or ["Nobody is here."]

    async def _stand_in(self, words: list[str], wanted: bool) -> str:
        """At the table that the last words name, or else at the fullest where it can be done."""
        tables, refusals = self._club.fullest_first(), []
        if named := re.fullmatch(r"(?i)(.+?)(?: at)? (?:at|table) (\d{1,9})", " ".join(words)):
            words, tables = named[1].split(), [self._club.table(int(named[2]))]
        for table in tables:
            try:
                seat, level = seats.seat_and_level(table.game, table.row, words)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            name = table.row.players[seat].name
            if not (wanted or table.row.seats[seat].stand_in):
                refusals.insert(0, Refusal(f"No bot plays for {name}."))
                continue
            await seats.give_to_bot(table, seat, level if wanted else None)
            await votes.settle(table)
            if not wanted:
                return f"At table {table.number}, the seat of {name} is theirs again."
            void = " The game counts for nobody." if table.row.void else ""
            return f"At table {table.number}, the seat of {name} has gone to a bot.{void}"
        raise refusals[0] if refusals else Refusal("No game is being played.")
