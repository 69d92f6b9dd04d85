"""Sets up a new game: who plays, and then with which pieces, options and cards."""

import re
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace

from engine.game import Refusal
from engine.parsing import words_of
from engine.players import as_typed, players_in
from engine.words import listed
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.draft import Draft
from tabletop_tui.session.game_info import GameInfo
from tabletop_tui.storage.folders import typed_path
from tabletop_tui.storage.settings import SettingsFile, value_name

from .console import Console
from .grammar.english import as_answer, is_talk
from .lists import ask, number_in, numbered, picked

_BEGIN = ("begin", "start", "play", "go", "ok", "done", "yes", "no")
_AROUND_AN_OPTION = ("on", "off", "with", "turn", "switch", "play", "start", "use", "a", "the", "please")


def _with_commas(answer: str) -> str:
    """`Sam and an easy bot`. In a line that has commas, a name may hold the word."""
    return answer if "," in answer else re.sub(r"\s+(and|&|vs\.?|versus|against)\s+", ",", answer)


class PlainSetup:
    def __init__(self, console: Console, info: GameInfo, settings: SettingsFile, draft: Draft) -> None:
        self.console, self.info, self.game, self.settings, self.draft = console, info, info.game, settings, draft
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
        others = "other pieces in seat order" if self.game.pieces else "options"
        self._tell_choices()
        while (answer := ask(self.console, f"Press Enter to begin, type a number, or name {others}")) is not None:
            try:
                if self._obey(answer):
                    return True
            except Refusal as refusal:
                self.console.say(str(refusal))
        return False

    def _switches(self) -> list[Entry]:
        """The ways to play and the options, each with whether it is on."""
        settings, draft = self.settings, self.draft
        ways = [
            Entry(f"{way.title} is {value_name(settings.now.value(name))}.", detail=way.meaning, shortcut=way.word,
                  does=partial(settings.cycle, name))
            for name, way in settings.ways.items()
        ]  # fmt: skip
        options = [
            Entry(f"{option.title} is {value_name(option.key in draft.options)}.", detail=option.meaning,
                  does=partial(draft.switch, option, option.key not in draft.options))
            for option in self.game.options
        ]  # fmt: skip
        return ways + options

    def _tell_choices(self) -> None:
        if self.game.pieces:
            self.console.say(f"Pieces: {listed(f'{player.name} {player.piece}' for player in self.draft.players)}.")
        switches = [replace(entry, label=f"{entry.label} {entry.detail}") for entry in self._switches()]
        self.console.say(*numbered([*switches, Entry(self._box_in_use())]))

    def _box_in_use(self) -> str:
        file = self.draft.components_file
        return f"The {self._box} are {f'from {file.name}' if file else 'the built-in ones'}."

    def _obey(self, answer: str) -> bool:
        """Returns whether the answer was the last."""
        said, switches = as_answer(answer), self._switches()
        first = next(iter(words_of(answer)), "")
        switch = picked(switches, said) or next(
            (entry for entry in switches if first and entry.shortcut == first), None
        )
        if not answer or said in _BEGIN:
            return True
        if first == self._box or number_in(said) == len(switches) + 1:
            named = answer.partition(" ")[2] if first == self._box else ""
            file = named or ask(self.console, f"The file of your {self._box}, or Enter for the built-in ones")
            if file is not None:
                self.draft.use_components(typed_path(file) if file else None)
            self.console.say(self._box_in_use())
        elif switch and switch.does:
            trouble = str(switch.does() or "")
            self.console.say(self._switches()[switches.index(switch)].label, *trouble.splitlines())
        elif said in ("", "help", "again", "options") or number_in(said) is not None or is_talk(answer):
            self._tell_choices()
        else:
            self._give_pieces(words_of(answer)) if self.game.pieces else self._switch_options(answer)
            return True
        return False

    def _give_pieces(self, words: list[str]) -> None:
        chosen = [piece for word in words for piece in self.game.pieces if piece.startswith(word)]
        if not len(set(chosen)) == len(chosen) == len(words) <= len(self.draft.players):
            raise Refusal(f"Each player takes a different one: {listed(self.game.pieces, 'or')}.")
        self.draft.reseat([replace(player, piece=piece) for player, piece in zip_longest(self.draft.players, chosen)])

    def _switch_options(self, answer: str) -> None:
        """`random and equal turns`. Each is switched, unless it is followed by `on` or `off`."""
        wanted = {}
        for part in re.split(r",|\band\b", answer.lower()):
            words = [word for word in words_of(part) if word not in _AROUND_AN_OPTION]
            if not (option := self.draft.option_named(" ".join(words))):
                raise Refusal(f"The options are {listed(option.title.lower() for option in self.game.options)}.")
            said = {"on", "with", "off"} & set(words_of(part))
            wanted[option] = "off" not in said if said else option.key not in self.draft.options
        for option, on in wanted.items():
            self.draft.switch(option, on)
