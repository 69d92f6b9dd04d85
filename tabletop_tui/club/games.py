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


def any_game() -> Plugin:
    """For what is the same in every game, such as the settings."""
    return next(iter(installed_games().values()))


def game_with_puzzles() -> Plugin:
    return next(plugin for plugin in installed_games().values() if plugin.puzzles)


def game_named(word: str) -> Plugin:
    """By the start of its command, its name in the plural, or the first word of its title."""
    games, word = installed_games(), word.lower()
    found = [
        plugin
        for key, plugin in games.items()
        if (word and plugin.command.startswith(word)) or word in (f"{key}s", plugin.game.title.lower().split()[0])
    ]
    if len(found) != 1:
        raise Refusal(f"{quoted(word)} is not a game here: choose {listed(games, 'or')}.")
    return found[0]
