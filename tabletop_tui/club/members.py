"""The members, as the running server knows them."""

import hmac
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from engine.game import Refusal
from engine.players import comparable
from engine.words import quoted
from tabletop_tui.storage.settings import Settings

from . import limits
from .rows import MemberRow

SPECTATOR = 0
"""The id of all who use a party's invitation to watch. No member has it."""


class Member:
    """Its allowances outlast a connection, so that connecting again earns nothing."""

    def __init__(self, row: MemberRow) -> None:
        self.id, self.name, self.invitation, self.table = row.id, row.name, row.invitation, row.table
        self.settings = Settings()
        with suppress(msgspec.DecodeError):
            self.settings = msgspec.json.decode(row.settings, type=Settings)
        self.moves = limits.Allowance(limits.MOVES)
        self.talk = limits.Allowance(limits.TALK)
        self.new_tables = limits.Allowance(limits.NEW_TABLES)

    @property
    def is_spectator(self) -> bool:
        return self.id == SPECTATOR


Named = TypeVar("Named", Member, MemberRow)


def named(members: Iterable[Named], name: str) -> Named:
    for member in members:
        if comparable(member.name) == comparable(name):
            return member
    raise Refusal(f"There is no member called {quoted(name)}.")


class Members:
    def __init__(self, rows: Sequence[MemberRow], spectators: str | None = None) -> None:
        """`spectators` is a party's invitation to watch, which many may use at once."""
        self._by_id = {row.id: Member(row) for row in rows}
        self._spectator = [Member(MemberRow(SPECTATOR, "A spectator", spectators))] if spectators else []

    def __iter__(self) -> Iterator[Member]:
        return iter(self._by_id.values())

    def get(self, member: int | None) -> Member | None:
        return None if member is None else self._by_id.get(member)

    def named(self, name: str) -> Member:
        return named(self, name)

    def invited_by(self, offered: str) -> Member | None:
        # Every invitation is compared, in full, so that the time taken tells nothing.
        everyone = (*self, *self._spectator)
        found = [each for each in everyone if hmac.compare_digest(each.invitation.encode(), offered.encode())]
        return found[0] if found else None

    def reload(self, rows: Sequence[MemberRow]) -> list[Member]:
        """Returns those whose invitation has been withdrawn."""
        valid = {row.invitation for row in rows}
        withdrawn = [member for member in self if member.invitation not in valid]
        self._by_id = {row.id: self._by_id.get(row.id) or Member(row) for row in rows}
        for row in rows:
            self._by_id[row.id].invitation = row.invitation
        return withdrawn
