"""Inviting and removing members. The command line does it from another process while the club runs."""

import re
import secrets
import signal
import unicodedata

from engine.game import Refusal
from engine.players import check_name, comparable
from engine.words import quoted

from . import limits
from .database import Database
from .rows import MemberRow

# 20 of 32 signs are 100 bits. Those that are misread for each other are left out.
_SIGNS = "abcdefghijkmnpqrstuvwxyz23456789"
INVITATION_LENGTH = 20

MEMBERS_CHANGED = signal.SIGURG
"""Tells a running club. Any other process ignores it."""

_RESERVED = re.compile(r"(bot|(an )?open( seat)?)( ?\d+)?|bot[ :].*|.* bot|me|you|(a )?spectators?|\d+")


def new_invitation() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(INVITATION_LENGTH))


def command(name: str, invitation: str, port: int, address: str) -> str:
    return f"{name}: ssh -p {port} {invitation}@{address}"


def _find(database: Database, name: str) -> MemberRow | None:
    return next((row for row in database.members() if comparable(row.name) == comparable(name)), None)


def _existing(database: Database, name: str) -> MemberRow:
    if not (row := _find(database, name)):
        raise Refusal(f"There is no member called {quoted(name)}.")
    return row


def invite(database: Database, name: str) -> MemberRow:
    """A member who was invited before keeps that invitation."""
    name = unicodedata.normalize("NFC", " ".join(filter(None, name.split(" "))))
    with database.transaction():
        if row := _find(database, name):
            return row
        check_name(name)
        if _RESERVED.fullmatch(comparable(name)):
            raise Refusal(f"{quoted(name)} has a meaning of its own at a table. Choose another name.")
        if ":" in comparable(name):
            raise Refusal(f"{quoted(name)} holds a colon, which in the talk ends the speaker's name.")
        if len(database.members()) >= limits.MEMBERS:
            raise Refusal(f"There are {limits.MEMBERS} members already, which is the limit. Remove one first.")
        return database.add_member(name, new_invitation())


def renew(database: Database, name: str) -> MemberRow:
    """Withdraws an invitation that has got out. The member keeps every seat."""
    row = _existing(database, name)
    row.invitation = new_invitation()
    database.set_invitation(row.id, row.invitation)
    return row


def remove(database: Database, name: str) -> MemberRow:
    row = _existing(database, name)
    database.remove_member(row.id)
    return row
