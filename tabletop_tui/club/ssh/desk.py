"""What the host reads and may type. It holds a spectator's seat, so it has no secret to show."""

import unicodedata
from collections.abc import Callable

from engine.game import Refusal
from engine.words import listed, quoted
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.session.table import Table

from . import invitations
from .console import HostConsole
from .invitations import Invitations

COMMANDS = "Type who, bot NAME, back NAME, invitations, help or quit."
_HELP = (
    "who: who is connected, and who is awaited.",
    "bot NAME [LEVEL]: hand that seat to a bot. Its player takes it back by connecting.",
    "back NAME: take the bot off that seat.",
    "invitations: print the commands again.",
    "quit: save and close the table, as Ctrl+C does.",
)


def _comparable(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Desk:
    def __init__(
        self,
        table: Table,
        invited: Invitations,
        commands: list[str],
        console: HostConsole,
        stop: Callable[[Exception | None], object],
    ) -> None:
        """`commands` are the lines to send to friends. `stop` closes the table, from any thread."""
        self._table, self._invited, self._commands, self._console, self._stop = table, invited, commands, console, stop
        self._stored_for: object = None
        with table.lock:
            self._seat = table.join(())
            self._tell(None, self._seat.now)
            self._seat.wake = self._follow

    def _follow(self) -> None:
        try:
            while self._seat.behind:
                self._tell(self._seat.now, self._seat.take())
        except Exception as error:
            self._stop(error)

    def _tell(self, before: AnyUpdate | None, now: AnyUpdate) -> None:
        say, table = self._console.say, self._table
        if table.autosave and table.autosave is not self._stored_for:
            # Before the guests hear of a rematch, so that a resume always finds its invitations.
            self._stored_for = table.autosave
            if trouble := invitations.store(self._invited, table.match, table.autosave.path):
                say(trouble)
        if now.trouble != (before.trouble if before else ""):
            say(now.save_news)
        if now.result and not (before and before.result):
            say(f"Game over: {now.verdict}. The table stays open for a rematch.")
        if before and before.result and not now.result:
            say("A rematch has begun.")
        for old, new in zip(before.players if before else now.players, now.players, strict=True):
            if old.bot != new.bot:
                say(f"A bot {'now' if new.bot else 'no longer'} plays for {new.name}.")

    def obey(self, line: str) -> None:
        word, *rest = line.split() or [""]
        try:
            match word.lower():
                case "":
                    pass
                case "who":
                    self._who()
                case "bot":
                    self._bot(rest)
                case "back":
                    self._back(rest)
                case "invitations":
                    self._console.say(*self._commands)
                case "help" | "?":
                    self._console.say(*_HELP)
                case "quit" | "exit":
                    self._stop(None)
                case _:
                    raise Refusal(f"{quoted(word)} is not a command. {COMMANDS}")
        except Refusal as refusal:
            self._console.say(str(refusal))

    def _who(self) -> None:
        now = self._seat.now
        self._console.say(
            *(f"{seat + 1}. {name}: {now.presence(seat) or 'here'}." for seat, name in enumerate(now.names)),
            f"Watching: {now.watchers - 1}.",
            "The game is over." if now.result else f"Waiting for {now.awaited}.",
        )

    def _find(self, words: list[str]) -> int | None:
        """A human's seat, by name or else by number."""
        names, humans = self._table.match.setup.names, self._table.humans
        known = {str(seat + 1): seat for seat in humans} | {_comparable(names[seat]): seat for seat in humans}
        return known.get(_comparable(" ".join(words)))

    def _human(self, words: list[str]) -> int:
        if (seat := self._find(words)) is None:
            names = self._table.match.setup.names
            raise Refusal(f"Name the player: {listed((names[seat] for seat in self._table.humans), 'or')}.")
        return seat

    def _bot(self, words: list[str]) -> None:
        game = self._table.game
        level = game.default_level
        if self._find(words) is None and self._find(words[:-1]) is not None:
            *words, level = words
            if level.lower() not in game.levels:
                raise Refusal(f"There is no bot level {quoted(level)}: choose {listed(game.levels, 'or')}.")
        self._table.stand_in(self._human(words), level.lower())

    def _back(self, words: list[str]) -> None:
        seat = self._human(words)
        if seat not in self._table.stand_ins:
            raise Refusal(f"No bot plays for {self._table.match.setup.names[seat]}.")
        self._table.stand_in(seat, None)
