"""Finds the games by their entry points, so that neither app imports the other and the club imports neither."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points

from engine.game import Refusal
from engine.words import listed, quoted
from tabletop_tui.plugin import Plugin


@cache
def installed_games() -> Mapping[str, Plugin]:
    plugins: list[Plugin] = [point.load() for point in sorted(entry_points(group="reptile_games.games"))]
    if not plugins:
        raise Refusal("No game is installed. Install reptile-games with pip or pipx, and try again.")
    return {plugin.game.key: plugin for plugin in plugins}


def game_named(word: str) -> Plugin:
    """By the start of its command, or its name in the plural."""
    games, word = installed_games(), word.lower()
    found = [
        plugin
        for plugin in games.values()
        if word and (plugin.command.startswith(word) or word.removesuffix("s") == plugin.game.key)
    ]
    if len(found) != 1:
        raise Refusal(f"{quoted(word)} is not a game here: choose {listed(games, 'or')}.")
    return found[0]
