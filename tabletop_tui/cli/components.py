"""The `components` command."""

from .invocation import Invocation


def run(call: Invocation) -> None:
    print(call.game.components_file.read_text("utf-8"), end="")
