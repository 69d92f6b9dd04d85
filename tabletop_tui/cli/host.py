"""The `host` command. This module loads on any platform; the rest of the package needs pseudo-terminals."""

import os
import tempfile

from engine.game import Refusal
from tabletop_tui.storage.folders import cause, data_folder, make_folder, shown

from .invocation import Invocation


def check_platform() -> None:
    if not hasattr(os, "openpty"):
        raise Refusal(
            "Hosting needs pseudo-terminals, which this system lacks: on Windows, host from WSL. "
            "Playing here, and joining another's table with ssh, still work."
        )


def provide_temporary_folder() -> None:
    """Wherever gcc is installed, importing asyncssh makes a temporary file. A service may have no folder for that."""
    try:
        tempfile.gettempdir()
    except FileNotFoundError:
        try:
            make_folder(data_folder())
            tempfile.TemporaryFile(dir=data_folder()).close()
        except OSError as error:
            raise Refusal(f"Cannot use {shown(data_folder())}: {cause(error)}.") from None
        tempfile.tempdir = os.fspath(data_folder())


def run(call: Invocation) -> None:
    """With no players it resumes a game: the one named, or the latest unfinished one that was hosted."""
    check_platform()
    provide_temporary_folder()
    from tabletop_tui.club.host.party import host_party
    from tabletop_tui.club.ssh.network import Where

    where = Where(call.args.listen, call.args.port, call.args.address)
    host_party(call.launcher, call.resume, where, call.settings.now)
