"""A new game as it is being set up. The screen, plain mode, the command line and the club all edit one of these."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.game import RANDOM_FIRST, AnyGame, Option, Refusal
from engine.match import AnyMatch, Match, Setup, random_first_seat
from engine.parsing import words_of
from engine.players import Player, check_players, parse_player, parse_players, seat_players
from tabletop_tui.storage.folders import read_file, write_privately
from tabletop_tui.storage.saves import game_file


class Draft(Struct):
    """An edit that is not allowed raises a Refusal, and changes nothing. Seats count from 0."""

    game: AnyGame
    players: tuple[Player, ...] = ()
    options: tuple[str, ...] = ()
    """The keys of those that are on, in the order in which the game declares them."""
    components: Any = None
    """The players' own cards or tiles, if they have named a file."""
    components_file: Path | None = None

    # Seats

    def reseat(self, players: Sequence[Player]) -> None:
        self.players = seat_players(self.game, players)

    def seat(self, seat: int, entry: str) -> None:
        """Seats a name, `bot` or `bot:LEVEL` there, with that seat's piece. The seat after the last adds one."""
        piece = self.players[seat].piece if seat < len(self.players) else None
        player = replace(parse_player(self.game, entry), piece=piece)
        self.reseat([*self.players[:seat], player, *self.players[seat + 1 :]])

    def remove(self, seat: int) -> None:
        self.reseat([*self.players[:seat], *self.players[seat + 1 :]])

    def swap(self, seat: int, other: int) -> None:
        players = list(self.players)
        players[seat], players[other] = players[other], players[seat]
        self.reseat(players)

    def give_piece(self, seat: int, piece: str) -> None:
        """Whoever had it takes this seat's old one."""
        old = self.players[seat].piece
        swapped = {piece: old, old: piece}
        self.reseat([replace(player, piece=swapped.get(player.piece, player.piece)) for player in self.players])

    def unused_name(self, seat: int) -> str:
        """To suggest for a person in that seat."""
        names = [player.name for player in self.players]
        return next(name for number in range(seat + 1, 10) if (name := f"Player {number}") not in names)

    # Options and components

    def switch(self, option: Option, on: bool) -> None:
        keys = {*self.options, option.key} if on else set(self.options) - {option.key}
        self.options = tuple(each.key for each in self.game.chosen(keys))

    def option_named(self, text: str) -> Option | None:
        """By words of its key or title, which may be cut short: `equal turns`, `random`, `by lot`."""
        typed = words_of(text)

        def fits(option: Option) -> bool:
            known = words_of([option.key, option.title])
            return all(any(word.startswith(each.removesuffix("s") or each) for word in known) for each in typed)

        fitting = [option for option in self.game.options if fits(option)]
        return fitting[0] if typed and len(fitting) == 1 else None

    def use_components(self, path: Path | None) -> None:
        """It reads the file. None goes back to the built-in cards or tiles."""
        self.components = read_file(path, self.game.read_components) if path else None
        self.components_file = path

    def deal(self, seed: int) -> AnyMatch:
        first = random_first_seat(seed, len(self.players)) if RANDOM_FIRST.key in self.options else 0
        components = self.components or self.game.components()
        return Match.begin(self.game, Setup(self.players, components, seed, first, options=self.options))


# Who a setup begins with


def last_players(game: AnyGame) -> tuple[Player, ...]:
    try:
        players = msgspec.json.decode(game_file(game, "players.json").read_bytes(), type=tuple[Player, ...])
        check_players(game, players)
    except (OSError, ValueError, msgspec.DecodeError, RecursionError, Refusal):
        return ()
    return players


def remember_players(game: AnyGame, players: Sequence[Player]) -> None:
    with suppress(OSError, Refusal):
        write_privately(game_file(game, "players.json"), msgspec.json.encode(players))


def against_a_bot(game: AnyGame) -> tuple[Player, ...]:
    """Whoever played last, against the gentlest bot that plays with purpose."""
    name = next((player.name for player in last_players(game) if not player.bot), "Player 1")
    level = "beginner" if "beginner" in game.levels else game.default_level
    return seat_players(game, [Player(name), Player("", bot=level)])


def usual_players(game: AnyGame) -> tuple[Player, ...]:
    """Those of the last game. The first is against a bot where there is skill to learn, and else for two people."""
    first = against_a_bot(game) if game.hint else parse_players(game, ["Player 1", "Player 2"])
    return last_players(game) or first
