"""What the club and a party each decide for themselves. The rest is one server."""

import socket
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from engine.game import AnyGame

from ..server import members
from ..server.club import Club
from ..server.database import Database
from ..ssh import network
from ..ssh.server import host_key


class Host(ABC):
    title: str
    spectators: str | None = None
    """A party's invitation to watch."""

    def __init__(self, database: Database, listener: socket.socket, asked: network.Where, where: network.Where) -> None:
        self.database, self.asked, self.where = database, asked, where
        self.bound, self.port = listener.getsockname()[:2]
        self.address = where.address or network.reachable(self.bound)
        self.listener, self.key = listener, host_key()
        self.components: dict[str, Any] = {}
        """The host's own cards or tiles, by game."""

    @abstractmethod
    def new_path(self, game: AnyGame) -> Path:
        """For the save of a new table."""

    @abstractmethod
    async def open(self, club: Club) -> list[str]:
        """Returns what to announce."""

    @abstractmethod
    def farewell(self, club: Club) -> str:
        """For the guests."""

    def store_invitations(self, club: Club) -> None:  # noqa: B027
        """After each change of the members, where they are kept in more than the database."""

    @abstractmethod
    def closed(self, club: Club) -> None:
        """Every game has been put away."""

    def invitations(self, club: Club) -> list[str]:
        invited = [(member.name, member.invitation) for member in club.members]
        invited += [("Spectators", self.spectators)] if self.spectators else []
        return [*(members.ssh_line(*each, self.port, self.address) for each in invited), self.fingerprint]

    @property
    def fingerprint(self) -> str:
        return f"Host key fingerprint (ED25519): {self.key.get_fingerprint()}"
