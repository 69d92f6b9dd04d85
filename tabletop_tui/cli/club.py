"""The `club` command of `reptile-games`. This module loads on any platform; the club needs pseudo-terminals."""

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from engine.game import Refusal
from tabletop_tui.club.games import installed_games
from tabletop_tui.storage.folders import read_file, shown
from tabletop_tui.storage.settings import Settings

from .host import check_platform, provide_temporary_folder


def _components(names: list[str]) -> dict[str, Any]:
    """By game. Each file is for whichever game can read it."""
    found: dict[str, Any] = {}
    for path in (Path(os.path.expanduser(name)) for name in names):
        data, refusals = read_file(path, bytes), {}
        for key, plugin in installed_games().items():
            try:
                components = plugin.game.read_components(data)
            except Refusal as refusal:
                refusals[str(refusal)] = plugin.game.title
                continue
            if key in found:
                raise Refusal(f"--components names two files for {plugin.game.title}.")
            found[key] = components
            break
        else:
            whys = [why if len(refusals) == 1 else f"For {title}: {why}" for why, title in refusals.items()]
            raise Refusal(f"Cannot use {shown(path)}. {' '.join(whys)}")
    return found


def run(words: list[str], args: Namespace, settings: Settings, troubles: list[str]) -> None:
    check_platform()
    if args.erase and (not words or words[0].lower() != "remove"):
        raise Refusal("--erase is for club remove NAME.")
    if not words:
        components = _components(args.components or [])
        provide_temporary_folder()
        from tabletop_tui.club.host.serve import host_club
        from tabletop_tui.club.ssh.network import Where

        host_club(Where(args.listen, args.port, args.address), components, settings, troubles)
        return
    from tabletop_tui.club.host.shell import run_command

    if given := [option for option in ("listen", "port", "address", "components") if getattr(args, option) is not None]:
        raise Refusal(f"--{given[0]} is for running the club, not for its commands.")
    for line in run_command([*words, "--erase"] if args.erase else words):
        print(line)
