"""The `host` command. This module loads on any platform; the rest of the package needs pseudo-terminals."""

import os
from collections.abc import Sequence
from pathlib import Path

from engine.game import Refusal
from engine.players import Player
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.launcher import Launcher


def host(
    plugin: Plugin,
    launcher: Launcher,
    players: Sequence[Player],
    resume: Path | None,
    listen: str | None,
    port: int | None,
    address: str | None,
) -> None:
    """With no players it resumes a game: the one named, or the latest unfinished one that was hosted."""
    if not hasattr(os, "openpty"):
        raise Refusal(
            "Hosting needs pseudo-terminals, which this system lacks: on Windows, host from WSL. "
            "Playing here, and joining another's table with ssh, still work."
        )
    from tabletop_tui.club.ssh.serve import Where, serve

    serve(plugin, launcher, players, resume, Where(listen, port, address))
