"""Sets up a new game: who plays, and then with which pieces, options and cards."""

import re
from itertools import zip_longest

from msgspec.structs import replace

from engine.game import Refusal
from engine.parsing import words_of
from engine.players import as_typed, players_in
from engine.words import listed
from tabletop_tui.session.draft import Draft
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.storage.folders import shown, typed_path
from tabletop_tui.storage.settings import SettingsFile, value_name

from .console import Console
from .lists import ask


def _with_commas(answer: str) -> str:
    """`Sam and an easy bot`. In a line that has commas, a name may hold the word."""
    return answer if "," in answer else re.sub(r"\s+(and|&|vs\.?|versus|against)\s+", ",", answer)


class PlainSetup:
    def __init__(self, console: Console, info: GameInfo, settings: SettingsFile, draft: Draft) -> None:
        self.console, self.info, self.game, self.settings, self.draft = console, info, info.game, settings, draft
        self._ways = {way.word: name for name, way in settings.ways.items()}
        self._box = self.game.components_file.stem
        """What the game calls its components: `cards` or `tiles`."""

    def run(self) -> bool:
        """Returns whether the game is to begin."""
        return self._ask_players() and self._ask_the_rest()

    def _ask_players(self) -> bool:
        game, draft = self.game, self.draft
        levels = f" Its levels: {listed(f'bot:{level}' for level in game.levels)}." if len(game.levels) > 1 else ""
        advice = (
            f"Name 2 to 4 players in seat order, with commas. The computer is bot.{levels}",
            self.info.setup_note,
            f"An empty line takes {', '.join(as_typed(game, player) for player in draft.players)}.",
        )
        self.console.say(*advice)
        while (answer := ask(self.console, "Players")) is not None:
            if answer.endswith("?") or answer.lower() in ("help", "again"):
                self.console.say(*advice)
                continue
            try:
                draft.reseat(players_in(game, _with_commas(answer)) if answer else draft.players)
            except Refusal as refusal:
                self.console.say(str(refusal))
            else:
                return True
        return False

    def _ask_the_rest(self) -> bool:
        """All at one prompt, so that the usual game takes one Enter."""
        draft, ways = self.draft, self.settings.ways
        if self.game.pieces:
            self.console.say(f"Pieces: {listed(f'{player.name} {player.piece}' for player in draft.players)}.")
        for word, name in self._ways.items():
            self.console.say(f"{self._way(name)} {ways[name].meaning} Type {word} to switch.")
        for option in self.game.options:
            self.console.say(f"{option.title} is {value_name(option.key in draft.options)}. {option.meaning}")
        self.console.say(f"For {self._box} of your own, type {self._box} and the file's name.")
        others = "other pieces in seat order" if self.game.pieces else "the options to switch"
        while (answer := ask(self.console, f"Press Enter, or name {others}")) is not None:
            try:
                if self._obey(answer):
                    return True
            except Refusal as refusal:
                self.console.say(str(refusal))
        return False

    def _obey(self, answer: str) -> bool:
        """Returns whether the answer was the last."""
        draft, words = self.draft, words_of(answer)
        if not words:
            return True
        if name := self._ways.get(words[0]):
            trouble = self.settings.cycle(name)
            self.console.say(self._way(name), *trouble.splitlines())
            return False
        if words[0] == self._box:
            file = answer.strip().partition(" ")[2]
            draft.use_components(typed_path(file) if file else None)
            source = f"from {shown(draft.components_file)}" if draft.components_file else "the built-in ones"
            self.console.say(f"The {self._box} are {source}.")
            return False
        self._give_pieces(words) if self.game.pieces else self._switch_options(answer)
        return True

    def _give_pieces(self, words: list[str]) -> None:
        chosen = [piece for word in words for piece in self.game.pieces if piece.startswith(word)]
        if not len(set(chosen)) == len(chosen) == len(words) <= len(self.draft.players):
            raise Refusal(f"Each player takes a different one: {listed(self.game.pieces, 'or')}.")
        self.draft.reseat([replace(player, piece=piece) for player, piece in zip_longest(self.draft.players, chosen)])

    def _switch_options(self, answer: str) -> None:
        named = [self.draft.option_named(part) for part in re.split(r",|\band\b", answer)]
        if not all(named):
            raise Refusal(f"The options are {listed(option.title.lower() for option in self.game.options)}.")
        for option in filter(None, set(named)):
            self.draft.switch(option, option.key not in self.draft.options)

    def _way(self, name: str) -> str:
        return f"{self.settings.ways[name].title} is {value_name(self.settings.now.value(name))}."
