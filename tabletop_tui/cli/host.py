"""The `host` command. This module loads on any platform; the rest of the package needs pseudo-terminals."""

import gc
import os

from engine.game import Refusal

from .invocation import Invocation


def run(call: Invocation) -> None:
    """With no players it resumes a game: the one named, or the latest unfinished one that was hosted."""
    if not hasattr(os, "openpty"):
        raise Refusal(
            "Hosting needs pseudo-terminals, which this system lacks: on Windows, host from WSL. "
            "Playing here, and joining another's table with ssh, still work."
        )
    from tabletop_tui.club.ssh.serve import Where, serve

    gc.enable()
    args = call.args
    call.launcher.patient = True
    serve(call.plugin, call.launcher, call.players, call.resume, Where(args.listen, args.port, args.address))
