"""The ssh server: who gets in, and how many. Each kind of client is counted apart, so none crowds out another."""

import asyncio
from collections import Counter
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

import asyncssh
import filelock
from asyncssh import SSHServerConnection

from engine.game import Refusal
from tabletop_tui.storage.folders import make_folder, shown, trying_to, write_privately

from .. import limits
from ..server.folders import hosting_folder
from ..server.members import Member
from .preferences import HEARD_VARIABLES
from .session import Session
from .visits import Visits


def host_key() -> asyncssh.SSHKey:
    file = hosting_folder() / "host_key"
    with trying_to("keep the host key in", file):
        make_folder(file.parent)
        file.parent.chmod(0o700)
        with filelock.FileLock(file.with_suffix(".lock"), mode=0o600):
            if not file.exists():
                write_privately(file, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        with suppress(ValueError):
            return asyncssh.read_private_key(file)
    raise Refusal(
        f"The host key in {shown(file)} is damaged. Delete it for a new one, of which ssh will warn earlier guests."
    )


# All but the slow ones. A handshake runs on the thread that carries everyone's keys.
_KEY_EXCHANGES = "-diffie-hellman-*,gss-*"
_WINDOW = 8 * limits.KIB


def origin(address: str) -> str:
    """What counts as one client: an IPv4 address, or the /64 that one IPv6 subscriber holds."""
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address


class Server:
    def __init__(self, visits: Visits, key: asyncssh.SSHKey) -> None:
        self.visits = visits
        self.clients: list[Client] = []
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
            accept_env=HEARD_VARIABLES,
            encoding=None,
            line_editor=False,
            window=_WINDOW,
            max_pktsize=_WINDOW,
            login_timeout=0,  # Ours runs on until a screen is asked for.
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.MISSED_KEEPALIVES,
        )

    def _of(self, member: Member | None) -> "list[Client]":
        return [client for client in self.clients if client.member is member]

    def arrive(self, client: "Client") -> float:
        """Returns how long its handshake must wait."""
        self.clients.append(client)
        strangers = self._of(None)
        if len(strangers) > limits.STRANGERS:
            # The newcomer may be a player, so room is made at the cost of whoever holds the most.
            held = Counter(stranger.origin for stranger in strangers)
            max(strangers, key=lambda stranger: held[stranger.origin]).cut()
        failures = self._failures.get(client.origin)
        return limits.PENALTY_SECONDS if failures and failures.used_up else 0.0

    def admit(self, client: "Client", offered: str) -> str:
        """Returns why the client is refused, if it is."""
        club = self.visits.club
        member = club.members.invited_by(offered)
        if member is None:
            if self._complaints.take():
                club.report(f"Refused a wrong invitation from {client.origin}.")
            return "That is not an invitation to this table or club. Ask the host for your command."
        there = self._of(member)
        if member.is_spectator and len(there) >= limits.SPECTATORS:
            return f"This table has its {limits.SPECTATORS} spectators already. Try again later."
        if not member.is_spectator and len(there) >= limits.CONNECTIONS_PER_MEMBER:
            min(there, key=lambda other: bool(other.session and other.session.visitor in club.visitors)).cut()
        client.member = member
        return ""

    def expel(self, member: Member) -> None:
        """A connection with a screen ends with that screen, which puts its terminal in order first."""
        for visitor in self.visits.tasks:
            if visitor.member is member:
                visitor.dismiss("Your invitation has been withdrawn.")
        for client in self._of(member):
            if not (client.session and client.session.visitor in self.visits.tasks):
                client.cut()

    def depart(self, client: "Client") -> None:
        if client not in self.clients:
            return
        self.clients.remove(client)
        if client.member is None:
            failures = self._failures.pop(client.origin, None) or limits.Allowance(limits.FAILED_LOGINS)
            failures.take()
            self._failures[client.origin] = failures
            if len(self._failures) > limits.REMEMBERED_ADDRESSES:
                del self._failures[next(iter(self._failures))]

    async def close(self) -> None:
        """After the screens have ended. Their clients get a moment to read the last words."""
        leaving = [asyncio.create_task(client.gone.wait()) for client in self.clients if client.session]
        if leaving:
            await asyncio.wait(leaving, timeout=limits.GRACE_SECONDS)
        for client in self.clients[:]:
            client.cut()


class Client(asyncio.Protocol):
    """One TCP connection. It stands between the socket and asyncssh, which has no hook to meter or delay one."""

    _transport: asyncio.Transport

    def __init__(self, server: Server) -> None:
        self.origin = ""
        self.member: Member | None = None
        self.session: Session | None = None
        self.gone = asyncio.Event()
        self.server = server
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
        if delay := self.server.arrive(self):
            self._loop.call_later(delay, self._shake_hands)
        else:
            self._shake_hands()

    def _shake_hands(self) -> None:
        if not self._transport.is_closing():
            self._ssh = SSHServerConnection(self._loop, self.server.options)
            self._ssh.set_extra_info(client=self)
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
        self.server.depart(self)
        self.gone.set()
        if self._ssh:
            self._ssh.connection_lost(exc)

    def cut(self, reason: str = "") -> None:
        if self.session and reason:
            self.session.visitor.reason = reason
        self.server.depart(self)
        self._transport.abort()
        if self._ssh:
            self._ssh.abort()

    def set_deadline(self, seconds: float | None) -> None:
        self._deadline.cancel()
        if seconds is not None and not self.gone.is_set():
            self._deadline = self._loop.call_later(seconds, self.cut)


class _Login(asyncssh.SSHServer):
    """The user name is the invitation. The base class refuses passwords, keys and every kind of forwarding."""

    _ssh: SSHServerConnection
    _client: Client

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._ssh, self._client = conn, conn.get_extra_info("client")

    def begin_auth(self, username: str) -> bool:
        """Returns whether more proof is needed. A connection gets one try."""
        if refusal := self._client.server.admit(self._client, username):
            self._ssh.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, refusal)
        return bool(refusal)

    def session_requested(self) -> Session | bool:
        """One to a connection."""
        client = self._client
        if client.session or client.member is None:
            return False
        client.session = Session(client.server.visits, client.member, client.set_deadline, client.cut)
        return client.session
