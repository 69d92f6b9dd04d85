"""Runs a command. Each imports only what it needs, since imports are most of a launch."""

import sys
from collections.abc import Sequence
from importlib import import_module

from tabletop_tui.plugin import Plugin
from tabletop_tui.session.shutdown import run_safely

from .arguments import parse
from .invocation import Invocation
from .streams import prepare_streams


def run_command(plugin: Plugin, arguments: Sequence[str] | None = None) -> int:
    call: Invocation | None = None

    def run() -> None:
        nonlocal call
        args = parse(plugin, sys.argv[1:] if arguments is None else arguments)
        call = Invocation(plugin, args)
        import_module(f".{args.command}", __package__).run(call)

    prepare_streams(plugin.command)
    return run_safely(plugin.command, run, lambda: call.launcher.close() if call else "")
