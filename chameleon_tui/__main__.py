"""The `chameleon-tui` command."""

from importlib import import_module

from engine.chameleon.game import CHAMELEON
from tabletop_tui.cli.main import run_command
from tabletop_tui.plugin import Plugin

from . import KEYS

PLUGIN = Plugin(
    game=CHAMELEON,
    command="chameleon-tui",
    package="chameleon_tui",
    about="Change color, dodge snakes and eat the right bugs. A game of tactics.",
    setup_note="Play goes round in seat order.",
    keys=KEYS,
    app=lambda: import_module("chameleon_tui.tui.app").ChameleonApp,
    voice=lambda: import_module("chameleon_tui.plain.voice").ChameleonVoice(),
    course=lambda: import_module("chameleon_tui.lessons").course(),
    puzzles=lambda: import_module("chameleon_tui.lessons").SOURCE,
    review=lambda data: import_module("engine.chameleon.review.report").reviews(data),
)


def main() -> int:
    return run_command(PLUGIN)


if __name__ == "__main__":
    raise SystemExit(main())
