"""The `replay` command."""

from .invocation import Invocation


def run(call: Invocation) -> None:
    assert call.file
    call.show(call.launcher.replay(call.file))
