"""Who plays a new game: those who are named, or those whom the setup suggests."""

import re

from engine.game import AnyGame, Refusal
from engine.players import Player, parse_players, seat_players
from tabletop_tui.storage.last_players import last_players


def players_in(game: AnyGame, line: str) -> tuple[Player, ...]:
    """From names with commas between them: Latin, Chinese, Japanese or Arabic ones."""
    entries = re.split("[,\uff0c\u3001\u060c]", line.strip().removesuffix(","))
    if len(entries) < 2:
        raise Refusal(f"{game.title} takes 2 to 4 players. Put commas between their names: Ana,Ben,bot.")
    return parse_players(game, entries)


def against_a_bot(game: AnyGame) -> tuple[Player, ...]:
    """A first game: whoever played last, against the gentlest bot that plays with purpose."""
    name = next((player.name for player in last_players(game) if not player.bot), "Player 1")
    level = "beginner" if "beginner" in game.levels else game.default_level
    return seat_players(game, [Player(name), Player("", bot=level)])


def usual_players(game: AnyGame) -> tuple[Player, ...]:
    """Those of the last game. The first is against a bot where there is skill to learn, and else for two people."""
    first = against_a_bot(game) if game.hint else parse_players(game, ["Player 1", "Player 2"])
    return tuple(last_players(game)) or first
