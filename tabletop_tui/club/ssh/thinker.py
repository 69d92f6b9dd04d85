"""Bots think in a process of their own. On a thread of the host they would delay every guest's keys."""

import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from typing import Any

from engine.game import MAX_PLAYERS, Bot
from tabletop_tui.plugin import Plugin

from .child import python_command, python_environment


class Thinker:
    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin
        self._process: subprocess.Popen[bytes] | None = None

    def bot(self, level: str, seed: int) -> Bot[Any, Any]:
        """Stands in for `Game.bot`."""
        here = self._plugin.game.bot(level, seed)

        def choose(look: Callable[[], Any], moves: Sequence[Any]) -> Any:
            try:
                return self._ask((level, seed, look(), moves))
            except (OSError, EOFError, pickle.PickleError):
                # The game goes on, and a fault of the bot's own is raised where it can be reported.
                self._process = None
                return here(look, moves)

        return here if level == "random" else choose

    def _ask(self, question: object) -> Any:
        # It ends with its input, so it never outlives the host. In its own session it is spared Ctrl+C.
        self._process = process = self._process or subprocess.Popen(
            [*python_command("thinker"), self._plugin.package],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=python_environment(),
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)


def main(package: str) -> None:
    # A bot keeps its plan from one move to the next.
    bot = lru_cache(2 * MAX_PLAYERS)(import_module(f"{package}.__main__").PLUGIN.game.bot)
    with suppress(EOFError):
        while True:
            level, seed, view, moves = pickle.load(sys.stdin.buffer)
            pickle.dump(bot(level, seed)(lambda: view, moves), sys.stdout.buffer)  # noqa: B023
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
