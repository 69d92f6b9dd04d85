"""The ssh server: who gets in, and how many. Each kind of caller has places of its own, so none crowds out another."""

import asyncio
import socket
from collections import Counter
from ipaddress import IPv6Address, ip_address, ip_network

import asyncssh
from asyncssh import SSHServerConnection

from . import limits, wishes
from .guest import Guest
from .invitations import Invitations, Place
from .room import Room

# All but the slow ones. A handshake runs on the thread that carries everyone's keys.
_KEY_EXCHANGES = "-diffie-hellman-*,gss-*"
_WINDOW = 8 * limits.KIB


def origin(address: str) -> str:
    """What counts as one caller: an IPv4 address, or the /64 that one IPv6 subscriber holds."""
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address


class Door:
    def __init__(self, room: Room, invitations: Invitations, key: asyncssh.SSHKey) -> None:
        self.room, self.invitations = room, invitations
        self.callers: list[Caller] = []
        """Oldest first."""
        self._failures: dict[str, limits.Allowance] = {}
        self._complaints = limits.Allowance(limits.FAILED_LOGINS)
        self.options = asyncssh.SSHServerConnectionOptions(
            server_factory=_Login,
            server_host_keys=[key],
            kex_algs=_KEY_EXCHANGES,
            compression_algs=None,
            gss_host=None,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=wishes.HEARD_VARIABLES,
            encoding=None,
            line_editor=False,
            window=_WINDOW,
            max_pktsize=_WINDOW,
            login_timeout=0,  # Ours runs on until a screen is asked for.
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.MISSED_KEEPALIVES,
        )

    async def open(self, listener: socket.socket) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(lambda: Caller(self), sock=listener)

    def _at(self, place: Place | None) -> "list[Caller]":
        return [caller for caller in self.callers if caller.place == place]

    def arrive(self, caller: "Caller") -> float:
        """Returns how long its handshake must wait."""
        self.callers.append(caller)
        strangers = self._at(None)
        if len(strangers) > limits.STRANGERS:
            # The newcomer may be a player, so room is made at the cost of whoever holds the most.
            held = Counter(stranger.origin for stranger in strangers)
            max(strangers, key=lambda stranger: held[stranger.origin]).cut()
        failures = self._failures.get(caller.origin)
        return limits.PENALTY_SECONDS if failures and failures.used_up else 0.0

    def admit(self, caller: "Caller", offered: str) -> str:
        """Gives the caller its place, or returns why not."""
        place = self.invitations.place_of(offered)
        if place is None:
            if self._complaints.take():
                self.room.say(f"Refused a wrong invitation from {caller.origin}.")
            return "That is not an invitation to this table. Ask the host for your command."
        there = self._at(place)
        if not place and len(there) >= limits.SPECTATORS:
            return f"This table has its {limits.SPECTATORS} spectators already. Try again later."
        if place and len(there) >= limits.CONNECTIONS_PER_SEAT:
            min(there, key=lambda other: other.guest in self.room.seated).cut()
        caller.place = place
        return ""

    def depart(self, caller: "Caller") -> None:
        if caller not in self.callers:
            return
        self.callers.remove(caller)
        if caller.place is None:
            failures = self._failures.pop(caller.origin, None) or limits.Allowance(limits.FAILED_LOGINS)
            failures.take()
            self._failures[caller.origin] = failures
            if len(self._failures) > limits.REMEMBERED_ADDRESSES:
                del self._failures[next(iter(self._failures))]

    async def close(self) -> None:
        """After the screens have ended. Their clients get a moment to read the last words."""
        leaving = [asyncio.create_task(caller.gone.wait()) for caller in self.callers if caller.guest]
        if leaving:
            await asyncio.wait(leaving, timeout=limits.GRACE_SECONDS)
        for caller in self.callers[:]:
            caller.cut()


class Caller(asyncio.Protocol):
    """One TCP connection. It stands between the socket and asyncssh, which has no hook to meter or delay one."""

    _transport: asyncio.Transport

    def __init__(self, door: Door) -> None:
        self.origin = ""
        self.place: Place | None = None
        self.guest: Guest | None = None
        self.gone = asyncio.Event()
        self._door = door
        self._loop = asyncio.get_running_loop()
        self._ssh: SSHServerConnection | None = None
        self._early = bytearray()
        self._traffic = limits.Allowance(limits.TRAFFIC)
        self._deadline = self._loop.call_later(limits.LOGIN_SECONDS, self.cut)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._transport = transport
        if not (peer := transport.get_extra_info("peername")):
            transport.abort()
            return
        self.origin = origin(peer[0])
        transport.set_write_buffer_limits(high=limits.UNSENT_OUTPUT)
        if delay := self._door.arrive(self):
            self._loop.call_later(delay, self._shake_hands)
        else:
            self._shake_hands()

    def _shake_hands(self) -> None:
        if not self._transport.is_closing():
            self._ssh = SSHServerConnection(self._loop, self._door.options)
            self._ssh.set_extra_info(caller=self)
            self._ssh.connection_made(self._transport)
            if early := bytes(self._early):
                self._ssh.data_received(early)

    def data_received(self, data: bytes) -> None:
        if self._traffic.spend(len(data)):
            self.cut("too much was sent")
        elif self._ssh:
            self._ssh.data_received(data)
        else:
            self._early += data  # Kept here, since before Python 3.11.4 a new connection cannot pause its reading.

    def pause_writing(self) -> None:
        self.cut("too much output was waiting")

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._door.depart(self)
        self.gone.set()
        if self._ssh:
            self._ssh.connection_lost(exc)

    def cut(self, reason: str = "") -> None:
        if self.guest and reason:
            self.guest.reason = reason
        self._door.depart(self)
        self._transport.abort()
        if self._ssh:
            self._ssh.abort()

    def log_in(self, offered: str) -> str:
        return self._door.admit(self, offered)

    def open_session(self) -> Guest | None:
        """One to a connection."""
        if self.guest or self.place is None:
            return None
        self.guest = Guest(self._door.room, self.place, self._allow, self.cut)
        return self.guest

    def _allow(self, seconds: float | None) -> None:
        self._deadline.cancel()
        if seconds is not None and not self.gone.is_set():
            self._deadline = self._loop.call_later(seconds, self.cut)


class _Login(asyncssh.SSHServer):
    """The user name is the invitation. The base class refuses passwords, keys and every kind of forwarding."""

    _ssh: SSHServerConnection
    _caller: Caller

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._ssh, self._caller = conn, conn.get_extra_info("caller")

    def begin_auth(self, username: str) -> bool:
        """Returns whether more proof is needed. A connection gets one try."""
        if refusal := self._caller.log_in(username):
            self._ssh.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, refusal)
        return bool(refusal)

    def session_requested(self) -> Guest | bool:
        return self._caller.open_session() or False
