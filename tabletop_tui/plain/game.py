"""The prompt loop of one game, or one replay."""

import threading

from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.settings import SettingsFile

from .commands import Commands, Leaving
from .console import Console, numbered, paged, picked
from .narrator import Narrator
from .voice import Answer, Asked, Voice, find, typed_words


class PlainGame:
    def __init__(self, console: Console, voice: Voice, settings: SettingsFile, seat: Seat) -> None:
        self.console, self.voice, self.seat = console, voice, seat
        self.narrator = Narrator(console, voice, settings, seat)
        self.commands = Commands(
            self.narrator, lambda replay: PlainGame(console, voice, settings, replay).run(), self._back
        )
        self._lists: list[Entry] = []
        """The numbered lists that are open. A number picks from the last."""
        self._reading = False
        self._speaking = threading.RLock()

    def run(self) -> Leaving:
        try:
            self._guard_typing()
            self.console.say(*self.narrator.greeting())
            self.seat.wake = self._interrupt
            while not self.commands.leaving:
                try:
                    self._obey(self._read())
                except Refusal as refusal:
                    if self.seat.broken:
                        raise
                    self.console.say(str(refusal))
        finally:
            self.seat.wake = lambda: None
            self.console.hide_typing(False)
            self.narrator.cover()
        return self.commands.leaving

    def _guard_typing(self) -> None:
        now = self.seat.now
        self.console.hide_typing(self.voice.secret_moves and bool(now.mine) and not now.result)

    def _news(self) -> list[str]:
        before = self.seat.now
        lines = self.narrator.news()
        if (before.view, before.actor) != (self.seat.now.view, self.seat.now.actor):
            self._lists = []
        return lines

    def _catch_up(self) -> None:
        """Tells all that has happened, and waits for the bots, so that no prompt is out of date."""
        seat = self.seat
        while seat.behind or (seat.now.bots_to_move and not isinstance(seat, Replay)):
            self.console.say(*self._news())

    def _read(self) -> str:
        self._catch_up()
        self._guard_typing()
        self.console.write(self.narrator.prompt())
        self._reading = True
        try:
            self._tell_at_the_prompt()
            return self.console.read()
        finally:
            with self._speaking:
                self._reading = False

    def _tell_at_the_prompt(self) -> None:
        """Tells what happens at other terminals, or to the save, while this one waits."""
        with self._speaking:
            lines: list[str] = []
            while self._reading and self.seat.behind:
                lines += self._news()
            if lines:
                self._guard_typing()  # Another terminal may have ended the game, or begun the rematch.
                self.console.say("", *lines)
                if not self.seat.now.bots_to_move:
                    self.console.write(self.narrator.prompt())

    def _interrupt(self) -> None:
        try:
            self._tell_at_the_prompt()
        except BaseException as error:
            if threading.current_thread() is threading.main_thread():
                raise
            self._reading = False
            self.seat.deliver(error)  # For the main thread to raise.

    def _obey(self, line: str) -> None:
        self._catch_up()
        now, words = self.seat.now, typed_words(line)
        bare_number = len(words) == 1 and words[0].isdecimal()
        if self._lists and bare_number:
            self._pick(words[0])
        elif (question := self._question) and words[:1] in (["yes"], ["y"], ["no"], ["n"]):
            self._follow(question.children[words[0].startswith("n")])
        elif isinstance(self.seat, Replay) and (bare_number or not words):
            self._run(["go", *words] if words else ["next"], line)
        elif words := self.voice.reword(words, now):
            self._run(words, line)

    @property
    def _question(self) -> Entry | None:
        """The open list, if it asks for a yes or a no."""
        return self._lists[-1] if self._lists and self._lists[-1].children[-1].goes_back else None

    def _run(self, words: list[str], line: str) -> None:
        now, (first, *rest) = self.seat.now, words
        if first.isdecimal() and not rest:
            self.console.say("A number picks from a list.")
            self._answer(self.commands.moves())
            return
        try:
            command = find(self.commands.all(), first, bool(rest))
        except Refusal:
            if self.voice.secret_moves and now.mine and not now.result:
                # To repeat a mistyped pick, or to guess at it, would give it away.
                raise Refusal("That is no card or command. Type moves, or help.") from None
            raise
        self._answer(command.run(Asked(rest, line, now, self.narrator.secrets)))

    def _pick(self, number: str) -> None:
        entries = paged(self._lists[-1].children)
        if not (entry := picked(entries, number)):
            raise Refusal(f"Choose a number from 1 to {len(entries)}, or type back.")
        self._follow(entry)

    def _back(self) -> Answer:
        if not self._lists:
            return ["No list is open. To take back a move, type undo."]
        self._lists.pop()
        if not self._lists:
            return ["The list is closed."]
        self._follow(self._lists.pop())
        return None

    def _answer(self, answer: Answer) -> None:
        if not isinstance(answer, Entry):
            self.console.say(*answer or ())
        elif answer == self._question:  # To say it twice is to mean it.
            self._follow(answer.children[0])
        else:
            if answer.children:
                self._lists = []
            self._follow(answer)

    def _follow(self, entry: Entry) -> None:
        if entry.children:
            self._lists.append(entry)
            heading = entry.question or (entry.label and f"{entry.label}:")
            self.console.say(*heading.splitlines(), *numbered(paged(entry.children)))
        elif entry.move is not None:
            self.seat.submit(entry.move)
        elif entry.does:
            entry.does()
        else:
            self._lists = []
