"""The operator's commands about members. They need only the database, so they work whether or not the club runs."""

import re
import secrets
import time
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from engine.game import Refusal
from engine.players import check_name, comparable, players_in
from engine.words import quoted

from .. import limits
from ..games import any_game
from ..server.database import Database
from ..server.members import named
from ..server.notices import service_at
from ..server.rows import MemberRow
from ..server.seats import means_open_seat
from ..ssh import network

SPECTATORS = "Spectators"

# 20 of 32 signs are 100 bits. Those that are misread for each other are left out.
_SIGNS = "abcdefghijkmnpqrstuvwxyz23456789"
_INVITATION_LENGTH = 20
_RESERVED = re.compile(r"bot ?\d+|me|you|(a )?spectators?|\d+")


def local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(seconds))


def new_invitation() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(_INVITATION_LENGTH))


def _is_read_as_a_person(name: str) -> bool:
    game = any_game().game
    with suppress(Refusal):
        first = players_in(game, f"{name},bot")[0]
        return first.name == name and not first.bot
    return False


def _check_member_name(name: str) -> None:
    """A member must be able to be given a seat by name, and be told from others in the talk."""
    check_name(name)
    if _RESERVED.fullmatch(comparable(name)) or means_open_seat(comparable(name)) or not _is_read_as_a_person(name):
        raise Refusal(f"{quoted(name)} has a meaning of its own at a table. Choose another name.")
    if ":" in comparable(name):
        raise Refusal(f"{quoted(name)} holds a colon, which in the talk ends the speaker's name.")


def invite(database: Database, name: str) -> MemberRow:
    """A member who was invited before keeps that invitation."""
    name = unicodedata.normalize("NFC", " ".join(filter(None, name.split(" "))))
    with database.transaction():
        with suppress(Refusal):
            return named(database.members(), name)
        _check_member_name(name)
        if len(database.members()) >= limits.MEMBERS:
            raise Refusal(f"There are {limits.MEMBERS} members already, which is the limit. Remove one first.")
        return database.add_member(name, new_invitation())


def _ssh_lines(database: Database, invited: Sequence[tuple[str, str]]) -> list[str]:
    options = database.options()
    port, address = options.get("port") or network.CLUB_PORT, options.get("reached_at", network.LOOPBACK)
    return [f"{name}: ssh -p {port} {invitation}@{address}" for name, invitation in invited]


def invitations(database: Database) -> list[str]:
    options = database.options()
    invited = [(member.name, member.invitation) for member in database.members()]
    if "spectators" in options:
        invited.append((SPECTATORS, options["spectators"]))
    fingerprint = [fingerprint_line(options["fingerprint"])] if "fingerprint" in options else []
    return [*_ssh_lines(database, invited), *fingerprint]


def fingerprint_line(fingerprint: str) -> str:
    return f"Host key fingerprint (ED25519): {fingerprint}"


def _described(member: MemberRow, here: Sequence[str]) -> str:
    """A tab ends the name, for scripts."""
    notes = []
    if member.name in here:
        notes.append("here now")
    elif member.last_seen:
        notes.append(f"last seen {local_time(member.last_seen)}")
    if member.muted:
        notes.append("muted")
    if member.notify:
        notes.append("gets notices")
    return f"{member.name}\t{', '.join(notes)}" if notes else member.name


def _renew(database: Database, name: str) -> list[str]:
    invitation, members = new_invitation(), database.members()
    # A party's player may have been named so on the command line, and then the name is theirs.
    is_member = any(comparable(member.name) == comparable(name) for member in members)
    if comparable(name) in ("spectator", "spectators") and not is_member:
        if "spectators" not in database.options():
            raise Refusal("Only a party has a spectators' line. In the club every member may watch.")
        database.set_options(spectators=invitation)
        return _ssh_lines(database, [(SPECTATORS, invitation)])
    member = named(members, name)
    database.set_member(member.id, invitation=invitation, renewals=member.renewals + 1)
    return _ssh_lines(database, [(member.name, invitation)])


def _remove(database: Database, words: Sequence[str]) -> str:
    name = " ".join(word for word in words if word.lower() != "--erase")
    if name == " ".join(words):
        member = named(database.members(), name)
        database.set_member(member.id, removed=True, notify="")
        return f"{member.name}'s invitation is withdrawn."
    # One who was removed earlier can still be erased. Of namesakes, the latest is meant.
    member = named(reversed(database.everyone()), name)
    database.erase_member(member.id)
    return f"{member.name}'s invitation is withdrawn, and their talk and standings are erased."


def _notify(database: Database, name: str, address: str) -> str:
    if address.lower() == "off":
        member = named(database.members(), name)
        database.set_member(member.id, notify="")
        return f"{member.name} gets no more notices."
    service, member = service_at(address), named(database.members(), name)
    database.set_member(member.id, notify=address, noticed="[]")
    return f"{member.name}'s notices go by {service.service_name}."


def obey(database: Database, command: str, words: Sequence[str], here: Sequence[str] = ()) -> list[str]:
    """Returns the lines to print. `here` are the names of those who are connected."""
    name = " ".join(words)
    match command:
        case "members":
            return [_described(member, here) for member in database.members()]
        case "invitations":
            return invitations(database)
        case "invite":
            member = invite(database, name)
            return _ssh_lines(database, [(member.name, member.invitation)])
        case "renew":
            return _renew(database, name)
        case "remove":
            return [_remove(database, words)]
        case "notify":
            return [_notify(database, " ".join(words[:-1]), words[-1])]
        case _:
            member = named(database.members(), name)
            database.set_member(member.id, muted=command == "mute")
            return [f"{member.name} is muted." if command == "mute" else f"{member.name} may talk again."]
