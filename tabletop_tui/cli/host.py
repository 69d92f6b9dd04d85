"""The `host` and `club` commands. This module loads on any platform, while the club needs pseudo-terminals."""

import os
import tempfile
from argparse import Namespace

from engine.game import Refusal
from tabletop_tui.storage.folders import data_folder, make_folder, trying_to
from tabletop_tui.storage.settings import Settings

from .invocation import Invocation


def _check_platform() -> None:
    if not hasattr(os, "openpty"):
        raise Refusal(
            "Hosting needs pseudo-terminals, which this system lacks: on Windows, host from WSL. "
            "Playing here, and joining another's table with ssh, still work."
        )


def _provide_temporary_folder() -> None:
    """Wherever gcc is installed, importing asyncssh makes a temporary file. A service may have no folder for that."""
    try:
        tempfile.gettempdir()
    except FileNotFoundError:
        with trying_to("use", data_folder()):
            make_folder(data_folder())
            tempfile.TemporaryFile(dir=data_folder()).close()
        tempfile.tempdir = os.fspath(data_folder())


def run(call: Invocation) -> None:
    """With no players it resumes a game: the one named, or the latest unfinished one that was hosted."""
    _check_platform()
    _provide_temporary_folder()
    from tabletop_tui.club.host.party import host_party
    from tabletop_tui.club.ssh.network import Where

    where = Where(call.args.listen, call.args.port, call.args.address)
    host_party(call.launcher, call.resume, where, call.settings.now)


def run_club(words: list[str], args: Namespace, settings: Settings, troubles: list[str]) -> None:
    _check_platform()
    if args.erase and (not words or words[0].lower() != "remove"):
        raise Refusal("--erase is for club remove NAME.")
    if not words:
        _provide_temporary_folder()
        from tabletop_tui.club.host.serve import host_club
        from tabletop_tui.club.ssh.network import Where

        host_club(Where(args.listen, args.port, args.address), args.components or [], settings, troubles)
        return
    from tabletop_tui.club.host.shell import run_command

    if given := [option for option in ("listen", "port", "address", "components") if getattr(args, option) is not None]:
        raise Refusal(f"--{given[0]} is for running the club, not for its commands.")
    for line in run_command([*words, "--erase"] if args.erase else words, troubles):
        print(line)
