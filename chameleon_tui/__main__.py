"""The `chameleon-tui` command."""

from importlib import import_module

from engine.chameleon.game import CHAMELEON
from tabletop_tui.cli.main import run_command
from tabletop_tui.plugin import Plugin
from tabletop_tui.storage.keys import Action

PLUGIN = Plugin(
    game=CHAMELEON,
    command="chameleon-tui",
    package="chameleon_tui",
    setup_note="Play goes round in seat order.",
    keys={
        "move": Action("m", "Move to the cursor"),
        "eat": Action("f", "Feed: eat a bug"),
        "snake": Action("s", "Move a snake"),
        "color": Action("v", "Vary your color"),
        "wait": Action("w", "Lie in wait"),
        "stash": Action("p", "Place or trade stashed bugs"),
        "cards": Action("c", "Open your cards"),
        "tableaus": Action("t", "See every tableau"),
        "end_turn": Action("e", "End the turn"),
        "hint": Action("h", "Hint"),
    },
    app=lambda: import_module("chameleon_tui.tui.app").ChameleonApp,
    voice=lambda: import_module("chameleon_tui.plain.voice").ChameleonVoice(),
    course=lambda: import_module("chameleon_tui.lessons").course(),
)


def main() -> int:
    return run_command(PLUGIN)


if __name__ == "__main__":
    raise SystemExit(main())
