"""The `club` command of `reptile-games`: running the club, and looking after its members while it runs or not."""

import os
from argparse import Namespace
from contextlib import closing, suppress

from engine.game import Refusal
from engine.words import listed, quoted
from tabletop_tui.storage.settings import Settings

from .host import check_platform

ACTIONS = {
    "invite NAME": "print that member's ssh line, making the member if need be",
    "members": "list the members",
    "remove NAME": "withdraw an invitation, and cut that member off",
    "renew NAME": "replace an invitation that has got out; the member keeps every seat",
    "backup FOLDER": "copy the club into a new folder, while it runs too",
}


def run(words: list[str], args: Namespace, settings: Settings, troubles: list[str]) -> None:
    check_platform()
    if not words:
        from tabletop_tui.club.host.serve import host_club
        from tabletop_tui.club.ssh.network import Where

        host_club(Where(args.listen, args.port, args.address), settings, troubles)
        return
    action, name = words[0].lower(), " ".join(words[1:])
    usages = {usage.split()[0]: usage for usage in ACTIONS}
    if action not in usages:
        raise Refusal(f"{quoted(words[0])} is not a command of the club. They are {listed(usages)}.")
    if bool(name.strip()) != (" " in usages[action]):
        raise Refusal(f"Type it like this: reptile-games club {usages[action]}.")
    if given := [option for option in ("listen", "port", "address") if getattr(args, option) is not None]:
        raise Refusal(f"--{given[0]} is for running the club, not for {action}.")
    for line in _manage(action, name):
        print(line)


def _manage(action: str, name: str) -> list[str]:
    from tabletop_tui.club.server import members
    from tabletop_tui.club.server.backup import back_up
    from tabletop_tui.club.server.database import Database
    from tabletop_tui.club.server.folders import club_database, is_served
    from tabletop_tui.club.ssh import network

    with closing(Database(club_database())) as database:
        if action == "members":
            return [member.name for member in database.members()]
        if action == "backup":
            return [back_up(name)]
        options = database.options()
        port, address = options.get("port", network.CLUB_PORT), options.get("reached_at", network.LOOPBACK)
        line = members.manage(database, action, name, port, address)
    with suppress(OSError, KeyError):
        if is_served(club_database().parent):
            os.kill(options["process"], members.MEMBERS_CHANGED)
    return [line]
