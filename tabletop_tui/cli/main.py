"""Runs one of a game's commands."""

import sys
from collections.abc import Callable, Sequence

from tabletop_tui.plugin import Plugin
from tabletop_tui.session.shutdown import run_safely

from .arguments import parse
from .commands import commands_of
from .invocation import Invocation


def run_command(
    plugin: Plugin, arguments: Sequence[str] | None = None, back_to_chooser: Callable[[], None] | None = None
) -> int:
    call: Invocation | None = None

    def run() -> None:
        nonlocal call
        args = parse(plugin, sys.argv[1:] if arguments is None else arguments)
        call = Invocation(plugin, args)
        call.launcher.back_to_chooser = back_to_chooser
        commands_of(plugin)[args.command].run(call)

    return run_safely(plugin.command, run, lambda: call.launcher.close() if call else "")
