"""The table of commands. Each is run by `run(invocation)` in the module of its name, which is imported only then."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from tabletop_tui.plugin import Plugin

NEW_GAME = ("players", "seed", "components", "random_first")


class Command(Struct, frozen=True):
    does: str
    options: tuple[str, ...] = ()
    """Those that make sense with it, besides the display's."""
    file: Literal["", "FILE", "[FILE]"] = ""
    offered: Callable[[Plugin], bool] = lambda plugin: True


_COMMANDS = {
    "play": Command("the start screen, or with --players or --resume a game", (*NEW_GAME, "resume", "save")),
    "tutorial": Command("learn by playing", ("seed",)),
    "rules": Command("print the rules"),
    "replay": Command("step through a saved game", file="FILE"),
    "watch": Command("show the public board of a game in another terminal, live", file="[FILE]"),
    "records": Command("results by name, head to head and against each bot level", ("json",)),
    "review": Command(
        "where a finished game turned, and what was better; without a file, the latest",
        ("json",),
        file="[FILE]",
        offered=lambda plugin: plugin.review is not None,
    ),
    "components": Command("print the built-in cards or tiles, as a file to edit"),
    "simulate": Command("play bots against bots", ("players", "seed", "components", "games", "jobs", "json")),
    "host": Command(
        "seat everyone at their own terminal, over ssh", (*NEW_GAME, "resume", "save", "listen", "port", "address")
    ),
}


def commands_of(plugin: Plugin) -> dict[str, Command]:
    return {name: command for name, command in _COMMANDS.items() if command.offered(plugin)}
