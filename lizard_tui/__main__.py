"""The `lizard-tui` command."""

from importlib import import_module

from engine.lizard.game import LIZARD
from tabletop_tui import cli
from tabletop_tui.box import Box

BOX = Box(
    game=LIZARD,
    command="lizard-tui",
    package="lizard_tui",
    setup_note="The youngest player takes the first seat, and shakes first.",
    keys={},
    app=lambda: import_module("lizard_tui.app").LizardApp,
    voice=lambda: import_module("lizard_tui.voice").LizardVoice(),
    course=lambda: import_module("lizard_tui.tutorial").course(),
)


def main() -> int:
    return cli.main(BOX)


if __name__ == "__main__":
    raise SystemExit(main())
