"""The `tutorial` command."""

from .invocation import Invocation


def run(call: Invocation) -> None:
    call.show(call.launcher.tutorial())
