"""Plain mode's start menu: saved games and settings."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from msgspec.structs import replace

from engine.game import Refusal
from engine.players import Player
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.draft import against_a_bot, remember_players
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage import records, saves
from tabletop_tui.storage.settings import SettingsFile, value_name

from .commands import rules_entries
from .console import Console
from .grammar import Command, Exit, Typed
from .lists import choose
from .session import PlainSession
from .setup import PlainSetup
from .tutorial import puzzle_list
from .voice import Voice


def run_plain(
    info: GameInfo, voice: Voice, settings: SettingsFile, launcher: Launcher | None, seat: Seat | None
) -> str:
    """Returns `quit`, or how the game was left if there is no start menu to go back to."""
    console, left = Console(), "quit"
    if settings.problem:
        console.say(settings.problem)
    with closing(console), suppress(EOFError):
        if launcher:
            _Start(console, info, voice, settings, launcher).run(seat)
        elif seat:
            left = PlainSession(console, info, voice, settings).run(seat).to
    if launcher:
        # At a terminal, the bare command would open the full screen.
        console.say(*launcher.farewell(plain=sys.stdin.isatty()).splitlines())
    return left


class _Start:
    def __init__(
        self, console: Console, info: GameInfo, voice: Voice, settings: SettingsFile, launcher: Launcher
    ) -> None:
        self.console, self.info, self.game, self.voice = console, info, info.game, voice
        self.settings, self.launcher = settings, launcher
        self._offered: tuple[Player, ...] = ()
        """The game that the last result has proposed."""

    def run(self, seat: Seat | None) -> None:
        while seat := seat or self._menu():
            self._offered = ()
            new: Command[Typed] = Command(
                "new", "after the end, another game", partial(self._new, seat), acts=True, takes=("game",)
            )
            table = self.launcher.table
            if table and not seat.now.coach and table.match.setup.components != self.game.components():
                self.console.say(f"This game has {self.game.components_file.stem} of your own.")
            session = PlainSession(self.console, self.info, self.voice, self.settings, self.launcher)
            left = session.run(seat, [new], list if isinstance(seat, Replay) else partial(self._offer, seat)).to
            if left == "quit":
                return
            seat = self._tried(self._next_game) if left == "new" else None

    def _offer(self, seat: Seat) -> list[str]:
        if seat.now.coach:
            self._offered = against_a_bot(self.game)
            return ["Type new for a game against a bot."]
        step = self.launcher.step_up()
        self._offered = step.players if step else ()
        return [f"{step.advice} Type new for that game."] if step else []

    def _new(self, seat: Seat, typed: Typed) -> Exit:
        if not seat.now.result:
            raise Refusal("This game is not over. To leave it for another, type menu.")
        seat.save()  # It refuses, rather than let an unsaved game be dropped.
        return Exit("new")

    def _next_game(self) -> Seat | None:
        return self.launcher.new_game(self._offered) if self._offered else self._new_game()

    def _tried(self, opening: Callable[[], object]) -> Seat | None:
        try:
            return seat if isinstance(seat := opening(), Seat) else None
        except Refusal as refusal:
            self.console.say(str(refusal))
            return None

    def _menu(self) -> Seat | None:
        """The seat that was chosen, or None to quit."""
        self.launcher.close()
        while True:
            self.console.say(f"{self.game.title}.")
            latest = saves.latest_unfinished(self.game)
            entries = [
                Entry("New game", does=self._new_game),
                Entry("Tutorial", does=self.launcher.tutorial),
                Entry("Saved games", does=self._saved_games),
                Entry("Rules", does=partial(self._ask, "Section", rules_entries(self.game, self.console))),
                Entry("Settings", does=self._settings),
                Entry("Records", does=self._records),
                *([Entry("Puzzles", does=self._puzzles)] if self.info.puzzles else []),
                Entry("Quit"),
            ]
            if latest:
                entries.insert(0, Entry(f"Continue: {latest}", does=partial(self.launcher.resume, latest.path)))
            entry = choose(self.console, "Start menu", entries)
            if not entry or not entry.does:
                return None
            if seat := self._tried(entry.does):
                return seat

    def _ask(self, question: str, entries: list[Entry]) -> object:
        entry = choose(self.console, question, entries)
        return entry.does() if entry and entry.does else None

    def _puzzles(self) -> object:
        puzzles = puzzle_list(self.launcher.book, lambda opening: opening())
        self.console.say(puzzles.question)
        return self._ask("Puzzle", list(puzzles.children))

    def _records(self) -> None:
        found = records.read_records(self.game)
        self.console.say(*records.sentences(self.game, found.standings), *found.left_out.splitlines())

    def _new_game(self) -> Seat | None:
        draft = self.launcher.begin_setup()
        if not PlainSetup(self.console, self.info, self.settings, draft).run():
            return None
        remember_players(self.game, draft.players)
        return self.launcher.new_game()

    def _saved_games(self) -> object:
        entries = [Entry(str(save), does=partial(self._saved_game, save)) for save in saves.each(self.game)]
        if not entries:
            raise Refusal("There are no saved games yet.")
        return self._ask("Saved game", entries)

    def _saved_game(self, save: saves.Save) -> object:
        self.console.say(save.problem or f"{save}.")
        entries = [
            Entry("Results" if save.finished else "Continue", does=partial(self.launcher.resume, save.path)),
            Entry("Replay", does=partial(self.launcher.replay, save.path)),
        ]
        if self.info.review:
            unfinished = "" if save.finished else "Only a finished game can be reviewed."
            entries.append(Entry("Review", does=partial(self.launcher.review, save.path), unavailable=unfinished))
        if save.problem:
            entries = [replace(entry, unavailable=save.problem) for entry in entries]
        confirm = [
            Entry("No, keep it"),
            Entry("Yes, delete it for good", does=partial(self._delete, save)),
        ]
        delete = Entry("Delete", children=confirm, question="Delete it")
        return self._ask("Choose", [*entries, delete, Entry("Back")])

    def _delete(self, save: saves.Save) -> None:
        saves.delete(save.path)
        self.console.say("Deleted.")

    def _settings(self) -> None:
        while self._ask("Setting to change", [*map(self._setting, self.settings.options), Entry("Back")]):
            pass

    def _setting(self, name: str) -> Entry:
        def change(value: object) -> bool:
            self.console.say(self.settings.change(name, value) or "Changed.")
            return True

        option = self.settings.options[name]
        values = [Entry(value_name(value), does=partial(change, value)) for value in option.values]
        label = f"{option.title}: {value_name(self.settings.now.value(name))}"
        return Entry(label, children=values, question=option.title)
