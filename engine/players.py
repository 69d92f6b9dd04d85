"""Who sits at the table, and what makes a name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from .game import MAX_PLAYERS, MIN_PLAYERS, AnyGame, Refusal
from .words import listed, quoted

MAX_NAME = 16

# Persian and Indic spelling, and joined emoji, need these two invisible characters.
_JOINERS = "\u200c\u200d"
_BLANKS = _JOINERS + "\u115f\u1160\u2800\u3164\uffa0"

# So that `an easy bot` seats a bot, and `expert bot` is told the levels rather than seated as a person.
_FILLERS = ("a", "an", "the", "level", "player")
_NUMBERS = ("2", "3", "4", "two", "three", "four")
_LEVEL_WORDS = (
    "random", "beginner", "novice", "easy", "easiest", "simple", "weak", "normal", "medium",
    "hard", "hardest", "difficult", "strong", "expert", "very",
)  # fmt: skip


class Player(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    bot: str | None = None
    """The level, if the computer plays this seat."""
    piece: str | None = None


class Seated(Struct, frozen=True):
    """A base for whatever lists the players of one game, by seat."""

    players: tuple[Player, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


def fits_in_name(letter: str) -> bool:
    unprintable = unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp")
    return letter != "," and (not unprintable or letter in _JOINERS)


def comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def check_name(name: str) -> None:
    if all(unicodedata.category(letter)[0] in "ZM" or letter.isspace() or letter in _BLANKS for letter in name):
        raise Refusal("Every player needs a name.")
    if len(unicodedata.normalize("NFC", name)) > MAX_NAME:
        raise Refusal(f"The name {quoted(name)} is longer than {MAX_NAME} characters.")
    if not all(map(fits_in_name, name)):
        raise Refusal(f"The name {quoted(name)} holds a comma or a control character.")


def check_players(game: AnyGame, players: Sequence[Player]) -> None:
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise Refusal(f"{game.title} takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}.")
    seen: set[str] = set()
    for player in players:
        name = player.name
        check_name(name)
        if comparable(name) in seen:
            raise Refusal(f"Two players are called {quoted(name)}: names must differ.")
        seen.add(comparable(name))
        if player.bot is not None and player.bot not in game.levels:
            raise Refusal(f"There is no bot level {quoted(player.bot)}: choose {listed(game.levels, 'or')}.")
    pieces = {player.piece for player in players}
    if pieces - set(game.pieces or [None]) or (game.pieces and len(pieces) < len(players)):
        raise Refusal("Every player needs a piece of their own, from those in the box.")


def parse_players(game: AnyGame, entries: Iterable[str]) -> tuple[Player, ...]:
    return seat_players(game, [parse_player(game, entry) for entry in entries])


def players_in(game: AnyGame, line: str) -> tuple[Player, ...]:
    """From names with commas between them: Latin, Chinese, Japanese or Arabic ones."""
    entries = re.split("[,\uff0c\u3001\u060c]", line.strip().removesuffix(","))
    if len(entries) < 2:
        raise Refusal(f"{game.title} takes 2 to 4 players. Put commas between their names: Ana,Ben,bot.")
    return parse_players(game, entries)


def seat_players(game: AnyGame, players: Sequence[Player]) -> tuple[Player, ...]:
    """Names the bots, gives a free piece to whoever brings none, and checks the whole."""
    taken = {comparable(player.name) for player in players if player.bot is None}
    if sum(player.bot is not None for player in players) == 1 and "bot" not in taken:
        bot_names = iter(["Bot"])
    else:
        bot_names = (f"Bot {n}" for n in range(1, 2 * len(players) + 1) if f"bot {n}" not in taken)
    free_pieces = (piece for piece in game.pieces if all(player.piece != piece for player in players))
    seated = tuple(
        replace(
            player,
            name=player.name if player.bot is None else next(bot_names),
            piece=(player.piece or next(free_pieces, None)) if game.pieces else None,
        )
        for player in players
    )
    check_players(game, seated)
    return seated


def _bot_level(entry: str) -> str | None:
    """The level as it is typed, perhaps none, if the entry asks for the computer. `Bot 2` and `Mr Bot` are names."""
    text = comparable(entry)
    word, colon, level = (part.strip() for part in text.partition(":"))
    if word == "bot" and colon:
        return level
    words = [word for word in re.findall(r"[^\W_]+", text) if word not in _FILLERS]
    if len(words) == 1 and (joined := re.fullmatch(f"(?:bot)?({'|'.join(_LEVEL_WORDS)})(?:bot)?", words[0])):
        return joined[1] if "bot" in words[0] else None
    others = [word for word in words if word not in ("bot", "bots", "computer", "cpu")]
    if len(others) == len(words):
        return None
    if "bots" in words and all(word in _NUMBERS or _sounds_like_a_level(word) for word in others):
        raise Refusal(f"Name each bot on its own, as in Ana,bot,bot, rather than {quoted(entry)}.")
    return " ".join(others) if all(map(_sounds_like_a_level, others)) else None


def _sounds_like_a_level(word: str) -> bool:
    return bool(get_close_matches(word, _LEVEL_WORDS, cutoff=0.75))


def parse_player(game: AnyGame, entry: str) -> Player:
    """From an entry as typed: a name, `bot`, `bot:LEVEL` or `LEVEL bot`."""
    if (level := _bot_level(entry)) is None:
        return Player(entry.strip())
    return Player("", bot=level if level and len(game.levels) > 1 else game.default_level)


def as_typed(game: AnyGame, player: Player) -> str:
    """The entry that seats this player again."""
    if player.bot is None:
        return player.name
    return f"bot:{player.bot}" if len(game.levels) > 1 else "bot"
