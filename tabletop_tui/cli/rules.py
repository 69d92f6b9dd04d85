"""The `rules` command."""

from .invocation import Invocation


def run(call: Invocation) -> None:
    print(call.game.rules_file.read_text("utf-8"), end="")
