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
from tabletop_tui.storage.solved import Solved

from .. import limits
from .rows import MemberRow

SPECTATOR = 0
"""The id of all who use a party's invitation to watch. No member has it."""


class Member:
    """Its allowances outlast a connection, so that connecting again earns nothing."""

    def __init__(self, row: MemberRow) -> None:
        self.id, self.name, self.invitation, self.table = row.id, row.name, row.invitation, row.at_table
        self.muted, self.notify = row.muted, row.notify
        self.settings, self.noticed = Settings(), set[str]()
        with suppress(msgspec.DecodeError):
            self.noticed = msgspec.json.decode(row.noticed, type=set[str])
            self.settings = Settings.from_json(row.settings)
        self.solved = Solved()
        with suppress(Refusal):
            self.solved = Solved.from_json(row.puzzles)
        self.moves = limits.Allowance(limits.MOVES)
        self.talk = limits.Allowance(limits.TALK)
        self.new_tables = limits.Allowance(limits.NEW_TABLES)
        self.notices = limits.Allowance(limits.NOTICES)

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
        self._by_id: dict[int, Member] = {}
        self.erased: set[int] = set()
        self.spectator = Member(MemberRow(SPECTATOR, "A spectator", spectators)) if spectators else None
        self.reload(rows, spectators)

    def __iter__(self) -> Iterator[Member]:
        return iter(self._by_id.values())

    def get(self, member: int | None) -> Member | None:
        return None if member is None else self._by_id.get(member)

    def named(self, name: str) -> Member:
        return named(self, name)

    def invited_by(self, offered: str) -> Member | None:
        # Every invitation is compared, in full, so that the time taken tells nothing.
        everyone = [*self, self.spectator] if self.spectator else self
        found = [each for each in everyone if hmac.compare_digest(each.invitation.encode(), offered.encode())]
        return found[0] if found else None

    def reload(self, rows: Sequence[MemberRow], spectators: str | None) -> list[Member]:
        """Returns those whose invitation has been withdrawn."""
        self.erased = {row.id for row in rows if row.erased}
        rows = [row for row in rows if not row.removed]
        valid = {row.invitation for row in rows}
        withdrawn = [member for member in self if member.invitation not in valid]
        self._by_id = {row.id: self._by_id.get(row.id) or Member(row) for row in rows}
        for row in rows:
            member = self._by_id[row.id]
            member.invitation, member.muted, member.notify = row.invitation, row.muted, row.notify
        if self.spectator and spectators and self.spectator.invitation != spectators:
            self.spectator.invitation = spectators
            withdrawn.append(self.spectator)
        return withdrawn
