"""The prompt loop of one game, or one replay."""

import re
import threading
from collections.abc import Sequence
from contextlib import nullcontext

from engine.game import Refusal

from ..files.settings import SettingsFile
from ..menu import Entry
from ..seats.replay import Replay
from ..seats.seat import Seat
from .commands import Commands, Leaving
from .console import Console, numbered, paged, picked
from .narrator import Narrator
from .voice import Answer, Asked, Voice, find


class PlainGame:
    def __init__(self, console: Console, voice: Voice, settings: SettingsFile, seat: Seat) -> None:
        self.console, self.voice, self.seat = console, voice, seat
        self.narrator = Narrator(console, voice, settings, seat)
        self.commands = Commands(self.narrator, lambda replay: PlainGame(console, voice, settings, replay).run())
        self._listed: Sequence[Entry] = ()
        self._confirming: Entry | None = None
        self._reading = False
        self._speaking = threading.RLock()

    def run(self) -> Leaving:
        secret = self.voice.secret_moves and bool(self.seat.now.mine)
        self.console.say(*self.narrator.greeting())
        self.seat.wake = self._interrupt
        try:
            with self.console.unechoed() if secret else nullcontext():
                while not self.commands.leaving:
                    try:
                        self._obey(self._read(secret))
                    except Refusal as refusal:
                        self.console.say(str(refusal))
        finally:
            self.seat.wake = lambda: None
            self.narrator.cover()
        return self.commands.leaving

    def _news(self) -> list[str]:
        before = self.seat.now
        lines = self.narrator.news()
        if (before.view, before.actor) != (self.seat.now.view, self.seat.now.actor):
            self._listed, self._confirming = (), None
        return lines

    def _catch_up(self) -> None:
        """Tells all that has happened, and waits for the bots, so that no prompt is out of date."""
        seat = self.seat
        while seat.behind or (seat.now.bots_to_move and not isinstance(seat, Replay)):
            self.console.say(*self._news())

    def _read(self, secret: bool) -> str:
        self._catch_up()
        self.console.write(self.narrator.prompt())
        self._reading = True
        try:
            self._interrupt()
            return self.console.read(secret)
        finally:
            with self._speaking:
                self._reading = False

    def _interrupt(self) -> None:
        """Tells what happens at other terminals, or to the save, while this one waits at its prompt."""
        with self._speaking:
            lines: list[str] = []
            try:
                while self._reading and self.seat.behind:
                    lines += self._news()
                if lines:
                    self.console.say("", *lines)
                    if not self.seat.now.bots_to_move:
                        self.console.write(self.narrator.prompt())
            except BaseException as error:
                self._reading = False
                self.seat.deliver(error)  # This may be another thread, and the main one must raise it.

    def _obey(self, line: str) -> None:
        self._catch_up()
        now = self.seat.now
        words = self.voice.reword(re.findall(r"\d+|[^\W\d_]+", "help" if line == "?" else line.lower()))
        if not words and not isinstance(self.seat, Replay):
            return
        first, *rest = words or ["next"]
        asking, self._confirming = self._confirming, None
        if asking and first in ("yes", "y", "no", "n", self.voice.phrase(asking.children[0].move)):
            self._follow(asking.children[first in ("no", "n")])
        elif first.isdecimal() and not rest:
            self._pick(first)
        else:
            try:
                command = find(self.commands.all(), first, bool(rest))
            except Refusal:
                if self.voice.secret_moves and now.actor is not None:
                    # To repeat a mistyped pick, or to guess at it, would give it away.
                    raise Refusal("That is no card or command. Type moves, or help.") from None
                raise
            self._answer(command.run(Asked(rest, line, now, self.narrator.secrets)))

    def _pick(self, number: str) -> None:
        now = self.seat.now
        entries = self._listed or (self.voice.menu(now) if self.voice.secret_moves else ())
        if not entries:
            self.console.say("A number picks from a list.")
            self._answer(self.commands.moves())
        elif entry := picked(entries, number):
            self._follow(entry)
        else:
            raise Refusal(f"Choose a number from 1 to {len(entries)}, or type moves.")

    def _answer(self, answer: Answer) -> None:
        if isinstance(answer, Entry):
            self._follow(answer)
        elif answer:
            self.console.say(*answer)

    def _follow(self, entry: Entry) -> None:
        if entry.children:
            self._listed = paged(entry.children)
            heading = entry.question or (entry.label and f"{entry.label}:")
            self.console.say(*heading.splitlines(), *numbered(self._listed))
            self._confirming = entry if entry.children[-1].goes_back else None
        elif entry.move is not None:
            self.seat.submit(entry.move)
        elif entry.does:
            entry.does()
        else:
            self._listed = ()
