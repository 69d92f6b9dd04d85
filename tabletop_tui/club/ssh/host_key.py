"""One key for the club and every party, so that ssh never sees it change."""

import asyncssh
import filelock

from engine.game import Refusal
from tabletop_tui.storage.folders import cause, make_folder, shown, write_privately

from ..folders import hosting_folder


def host_key() -> asyncssh.SSHKey:
    file = hosting_folder() / "host_key"
    try:
        make_folder(file.parent)
        file.parent.chmod(0o700)
        with filelock.FileLock(file.with_suffix(".lock"), mode=0o600):
            if not file.exists():
                write_privately(file, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(file)
    except OSError as error:
        raise Refusal(f"Cannot keep the host key in {shown(file)}: {cause(error)}.") from None
    except ValueError:
        raise Refusal(
            f"The host key in {shown(file)} is damaged. Delete it for a new one, of which ssh will warn earlier guests."
        ) from None
