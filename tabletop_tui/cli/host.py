"""The `host` command. This module loads on any platform; the rest of the package needs pseudo-terminals."""

import os

from engine.game import Refusal

from .invocation import Invocation


def check_platform() -> None:
    if not hasattr(os, "openpty"):
        raise Refusal(
            "Hosting needs pseudo-terminals, which this system lacks: on Windows, host from WSL. "
            "Playing here, and joining another's table with ssh, still work."
        )


def run(call: Invocation) -> None:
    """With no players it resumes a game: the one named, or the latest unfinished one that was hosted."""
    check_platform()
    from tabletop_tui.club.host.party import host_party
    from tabletop_tui.club.ssh.network import Where

    where = Where(call.args.listen, call.args.port, call.args.address)
    host_party(call.launcher, call.resume, where, call.settings.now)
