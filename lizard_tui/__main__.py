"""The `lizard-tui` command."""

from importlib import import_module

from engine.lizard.game import LIZARD
from tabletop_tui.cli.main import run_command
from tabletop_tui.plugin import Plugin

from . import WAYS

PLUGIN = Plugin(
    game=LIZARD,
    command="lizard-tui",
    package="lizard_tui",
    about="Pick a card, shake the cup and count the leaps. A race for the youngest.",
    setup_note="The youngest player takes the first seat, and shakes first.",
    keys={},
    ways=WAYS,
    app=lambda: import_module("lizard_tui.tui.app").LizardApp,
    voice=lambda: import_module("lizard_tui.plain.voice").LizardVoice(),
    course=lambda: import_module("lizard_tui.lessons").course(),
)


def main() -> int:
    return run_command(PLUGIN)


if __name__ == "__main__":
    raise SystemExit(main())
