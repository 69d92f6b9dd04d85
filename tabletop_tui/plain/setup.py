"""Who plays a new game, with which pieces, and in which way."""

import re

from engine.game import Refusal
from engine.parsing import words_of
from engine.players import Player, as_typed, seat_players
from engine.words import listed
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.session.new_players import against_a_bot, players_in
from tabletop_tui.storage.last_players import last_players
from tabletop_tui.storage.settings import SettingsFile, value_name

from .console import Console


def _with_commas(answer: str) -> str:
    """`Sam and an easy bot`. In a line that has commas, a name may hold the word."""
    return answer if "," in answer else re.sub(r"\s+(and|&|vs\.?|versus|against)\s+", ",", answer)


class Setup:
    def __init__(self, console: Console, info: GameInfo, settings: SettingsFile) -> None:
        self.console, self.info, self.game, self.settings = console, info, info.game, settings

    def players(self) -> tuple[Player, ...]:
        """Empty if the setup is left."""
        game = self.game
        usual = last_players(game) or against_a_bot(game)
        levels = f" Its levels: {listed(f'bot:{level}' for level in game.levels)}." if len(game.levels) > 1 else ""
        advice = (
            f"Name 2 to 4 players in seat order, with commas. The computer is bot.{levels}",
            self.info.setup_note,
            f"An empty line takes {', '.join(as_typed(game, player) for player in usual)}.",
        )
        self.console.say(*advice)
        while (answer := self.console.ask("Players")) is not None:
            if answer.endswith("?") or answer.lower() in ("help", "again"):
                self.console.say(*advice)
                continue
            try:
                players = players_in(game, _with_commas(answer)) if answer else usual
            except Refusal as refusal:
                self.console.say(str(refusal))
            else:
                return self._with_pieces(players) if game.pieces else players
        return ()

    def _with_pieces(self, players: tuple[Player, ...]) -> tuple[Player, ...]:
        """The ways to play are switched at the same prompt, so that the usual game takes one Enter."""
        game, options = self.game, self.settings.options
        ways = {option.word: name for name, option in options.items() if option.word}
        self.console.say(f"Pieces: {listed(f'{player.name} {player.piece}' for player in players)}.")
        self.console.say(
            *(f"{self._way(name)} {options[name].meaning} Type {word} to switch." for word, name in ways.items())
        )
        while (answer := self.console.ask("Press Enter, or name other pieces in seat order")) is not None:
            if not (words := words_of(answer)):
                return players
            if name := ways.get(words[0]):
                trouble = self.settings.cycle(name)
                self.console.say(self._way(name), *trouble.splitlines())
                continue
            chosen = [piece for word in words for piece in game.pieces if piece.startswith(word)]
            if len(set(chosen)) == len(chosen) == len(words) <= len(players):
                pieces = list(dict.fromkeys([*chosen, *game.pieces]))
                return seat_players(game, players, pieces)
            self.console.say(f"Each player takes a different one: {listed(game.pieces, 'or')}.")
        return ()

    def _way(self, name: str) -> str:
        return f"{self.settings.options[name].title} is {value_name(getattr(self.settings.now, name))}."
