"""What the host may type. It is shown only what is public."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError
from contextlib import suppress

from engine.game import Refusal
from engine.words import listed, quoted

from ..server import members, seats, votes
from ..server.club import Club
from ..server.seat_names import seat_and_level
from .console import LocalScreen
from .host import Host

_HELP = (
    "who: who is connected, and who is awaited.",
    "play NAME: play as that person in this terminal. Words such as plain may follow, after a comma.",
    "invite NAME: print the command for one more person.",
    "renew NAME: replace an invitation that has got out. Its holder keeps every seat.",
    "remove NAME: withdraw that invitation.",
    "bot NAME [LEVEL]: hand that seat to a bot. Its player takes it back by coming to the table.",
    "back NAME: take the bot off that seat.",
    "invitations: print the commands again.",
    "quit: save every game and close, as Ctrl+C does.",
)


class HostCommands:
    SUMMARY = "Type who, play NAME, invite NAME, bot NAME, back NAME, invitations, help or quit."

    def __init__(
        self, host: Host, club: Club, screen: LocalScreen, reload_members: Callable[[], Awaitable[None]],
        stop: Callable[[], object],
    ) -> None:  # fmt: skip
        self._host, self._club, self._screen = host, club, screen
        self._reload_members, self._stop = reload_members, stop

    def obey_from_thread(self, loop: asyncio.AbstractEventLoop, line: str) -> None:
        """It returns when the command is done, so nothing else reads the keyboard while the host plays."""
        with suppress(RuntimeError, CancelledError):  # The server has stopped.
            if loop.is_running():
                asyncio.run_coroutine_threadsafe(self._obey(line), loop).result()

    async def _obey(self, line: str) -> None:
        try:
            lines = await self._run(*line.split())
        except Refusal as refusal:
            lines = [str(refusal)]
        except Exception as error:
            lines = [f"That met a fault of ours ({type(error).__name__})."]
        if lines:
            self._club.report("\n".join(lines))

    async def _run(self, word: str = "", *rest: str) -> list[str]:
        host, club, name = self._host, self._club, " ".join(rest)
        match word.lower():
            case "":
                pass
            case "who":
                return self._who()
            case "play" | "invite" | "renew" | "remove" if not name:
                raise Refusal(f"Name the person: {word.lower()} NAME.")
            case "play":
                name, _, words = name.partition(",")
                await self._screen.play(club.members.named(name.strip()), words)
            case "invite" | "renew" | "remove" as action:
                line = await club.database.call(members.manage, club.database, action, name, host.port, host.address)
                await self._reload_members()
                return [line]
            case "bot" | "back":
                await self._stand_in(list(rest), wanted=word.lower() == "bot")
            case "invitations":
                return host.invitations(club)
            case "help" | "?":
                return list(_HELP)
            case "quit" | "exit":
                self._stop()
            case _:
                raise Refusal(f"{quoted(word)} is not a command. {self.SUMMARY}")
        return []

    def _who(self) -> list[str]:
        club, lines = self._club, []
        for table in club.tables.values():
            if table.running and (table.visitors or table.stays_awake):
                now = table.running.table.public()
                if len(club.tables) > 1 or not club.context.is_party:
                    lines.append(f"Table {table.number}, {table.game.title}:")
                lines += [f"{seat + 1}. {name}: {now.presence(seat) or 'here'}." for seat, name in enumerate(now.names)]
                lines += [
                    f"Watching: {now.watchers}.",
                    "The game is over." if now.result else f"Waiting for {now.awaited}.",
                ]
        if in_lobby := [visitor.member.name for visitor in club.visitors if visitor.table is None]:
            lines.append(f"In the lobby: {listed(in_lobby)}.")
        return lines or ["Nobody is here."]

    async def _stand_in(self, words: list[str], wanted: bool) -> None:
        """At the fullest table where that player sits."""
        refusals = []
        for table in self._club.fullest_first():
            try:
                seat, level = seat_and_level(table.game, table.row, words)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                await seats.give_to_bot(table, seat, level if wanted else None)
                await votes.settle(table)
                return
        raise refusals[0] if refusals else Refusal("No game is being played.")
