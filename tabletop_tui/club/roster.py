"""Inviting and removing members. The command line does it from another process while the club runs."""

import secrets
import signal
import unicodedata
from contextlib import suppress

from engine.game import Refusal

from . import limits
from .database import Database
from .members import named
from .rows import MemberRow
from .seat_names import check_member_name

# 20 of 32 signs are 100 bits. Those that are misread for each other are left out.
_SIGNS = "abcdefghijkmnpqrstuvwxyz23456789"
INVITATION_LENGTH = 20

MEMBERS_CHANGED = signal.SIGURG
"""Tells a running club. Any other process ignores it."""


def new_invitation() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(INVITATION_LENGTH))


def ssh_line(name: str, invitation: str, port: int, address: str) -> str:
    return f"{name}: ssh -p {port} {invitation}@{address}"


def invite(database: Database, name: str) -> MemberRow:
    """A member who was invited before keeps that invitation."""
    name = unicodedata.normalize("NFC", " ".join(filter(None, name.split(" "))))
    with database.transaction():
        with suppress(Refusal):
            return named(database.members(), name)
        check_member_name(name)
        if len(database.members()) >= limits.MEMBERS:
            raise Refusal(f"There are {limits.MEMBERS} members already, which is the limit. Remove one first.")
        return database.add_member(name, new_invitation())


def manage(database: Database, action: str, name: str, port: int, address: str) -> str:
    """Does `invite`, `renew` or `remove`, and returns the line to print. A renewed member keeps every seat."""
    member = invite(database, name) if action == "invite" else named(database.members(), name)
    if action == "remove":
        database.remove_member(member.id)
        return f"{member.name}'s invitation is withdrawn."
    if action == "renew":
        member.invitation = new_invitation()
        database.set_invitation(member.id, member.invitation)
    return ssh_line(member.name, member.invitation, port, address)
