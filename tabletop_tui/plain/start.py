"""Plain mode's start menu: setup, saved games and settings."""

from contextlib import suppress
from functools import partial

from engine.game import Refusal
from engine.parsing import words_of
from engine.players import Player, as_typed, parse_players
from engine.words import listed
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.launcher import Launcher, players_in
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage import saves
from tabletop_tui.storage.settings import OPTIONS, SettingsFile, value_name

from .commands import rules_entries
from .console import Console
from .game import PlainGame
from .voice import Voice


def run_plain(
    info: GameInfo, voice: Voice, settings: SettingsFile, launcher: Launcher | None, seat: Seat | None
) -> str:
    """Returns `quit`, or how the game was left if there is no start menu to go back to."""
    console = Console()
    if settings.problem:
        console.say(settings.problem)
    with suppress(EOFError):
        while seat or (launcher and (seat := _Start(console, info, settings, launcher).run())):
            leave = PlainGame(console, voice, settings, seat).run()
            if leave.to == "quit" or not launcher:
                return leave.to
            seat = None
    return "quit"


class _Start:
    def __init__(self, console: Console, info: GameInfo, settings: SettingsFile, launcher: Launcher) -> None:
        self.console, self.info, self.game, self.settings, self.launcher = console, info, info.game, settings, launcher

    def run(self) -> Seat | None:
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
                Entry("Quit"),
            ]
            if latest:
                entries.insert(0, Entry(f"Continue: {latest}", does=partial(self.launcher.resume, latest.path)))
            entry = self.console.choose("Start menu", entries)
            if not entry or not entry.does:
                return None
            try:
                if isinstance(seat := entry.does(), Seat):
                    return seat
            except Refusal as refusal:
                self.console.say(str(refusal))

    def _ask(self, question: str, entries: list[Entry]) -> object:
        entry = self.console.choose(question, entries)
        return entry.does() if entry and entry.does else None

    def _new_game(self) -> Seat | None:
        game, last = self.game, saves.last_players(self.game)
        usual = ", ".join(as_typed(game, player) for player in last)
        levels = f" Its levels: {listed(f'bot:{level}' for level in game.levels)}." if len(game.levels) > 1 else ""
        self.console.say(f"Name 2 to 4 players in seat order, with commas. The computer is bot.{levels}")
        self.console.say(self.info.setup_note, *([f"An empty line takes {usual}."] if usual else []))
        while (answer := self.console.ask("Players") or usual).lower() not in ("back", "quit"):
            try:
                players = last if answer == usual and last else players_in(game, answer)
            except Refusal as refusal:
                self.console.say(str(refusal))
                continue
            if game.pieces:
                players = self._with_pieces(players)
            if game.start_rotates:
                answer = self.console.ask(f"{players[0].name} starts. Press Enter, or type random to draw lots")
                self.launcher.random_first = answer.lower().startswith("r")
            saves.remember_players(game, players)
            return self.launcher.new_game(players)
        return None

    def _with_pieces(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        game = self.game
        self.console.say(f"Pieces: {listed(f'{player.name} {player.piece}' for player in players)}.")
        while words := words_of(self.console.ask("Press Enter, or name other pieces in seat order")):
            chosen = [piece for word in words for piece in game.pieces if piece.startswith(word)]
            if len(set(chosen)) == len(chosen) == len(words) <= len(players):
                pieces = list(dict.fromkeys([*chosen, *game.pieces]))
                return parse_players(game, [as_typed(game, player) for player in players], pieces)
            self.console.say(f"Each player takes a different one: {listed(game.pieces, 'or')}.")
        return players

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
        confirm = [
            Entry("No, keep it"),
            Entry("Yes, delete it for good", does=partial(self._delete, save)),
        ]
        delete = Entry("Delete", children=confirm, question="Delete it")
        return self._ask("Choose", [*([] if save.problem else entries), delete, Entry("Back")])

    def _delete(self, save: saves.Save) -> None:
        saves.delete(save.path)
        self.console.say("Deleted.")

    def _settings(self) -> None:
        while self._ask("Setting to change", [*map(self._setting, OPTIONS), Entry("Back")]):
            pass

    def _setting(self, name: str) -> Entry:
        def change(value: object) -> bool:
            self.console.say(self.settings.change(name, value) or "Changed.")
            return True

        option = OPTIONS[name]
        values = [Entry(value_name(value), does=partial(change, value)) for value in option.values]
        label = f"{option.title}: {value_name(getattr(self.settings.now, name))}"
        return Entry(label, children=values, question=option.title)
