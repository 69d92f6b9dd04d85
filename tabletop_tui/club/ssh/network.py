"""Where the host listens, and the address that guests are given."""

import errno
import fcntl
import os
import re
import socket
import struct
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from engine.game import Refusal
from engine.words import quoted
from tabletop_tui.storage.folders import cause

LOOPBACK = "127.0.0.1"
# Not 2222, where many a known_hosts file has another server's key.
PARTY_PORT = 7737
CLUB_PORT = 7738

_ROUTES = Path("/proc/net/route")
_SIOCGIFADDR = 0x8915


class Where(NamedTuple):
    """As the options give it, or as it was stored."""

    listen: str | None = None
    port: int | None = None
    address: str | None = None


def checked(option: str, address: str) -> str:
    """Friends paste it into their shells, so it is a name or an address and nothing else."""
    bare = address.strip().removeprefix("[").removesuffix("]")
    if not re.fullmatch(r"\w[\w.-]*|[0-9A-Fa-f]*:[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*(%\w+)?", bare):
        raise Refusal(f"{option} takes a host name or an address, without a port, not {quoted(address)}.")
    return bare


def bind(listen: str, port: int) -> socket.socket:
    try:
        # IPv4 first, where a name has both.
        family, *_, where = min(socket.getaddrinfo(listen, port, type=socket.SOCK_STREAM), key=lambda found: found[0])
        return socket.create_server(where, family=family, dualstack_ipv6=listen == "::" and socket.has_dualstack_ipv6())
    except (socket.gaierror, UnicodeError):
        raise Refusal(f"Cannot listen on {quoted(listen)}: there is no such address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use. Name another with --port, or take any with --port 0.") from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(f"Cannot listen on {quoted(listen)}: it is not an address of this machine.") from None
        reason = cause(OSError(error.errno, os.strerror(error.errno or 0)))
        raise Refusal(f"Cannot listen on {quoted(listen)}, port {port}: {reason}.") from None


def _interface_address(name: str) -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        return socket.inet_ntoa(fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("40s", name.encode()))[20:24])


def reachable(bound: str) -> str:
    """The address at which others will most likely find a socket that is bound there. Nothing is sent."""
    if not ip_address(bound).is_unspecified:
        return bound
    with suppress(IndexError, ValueError):
        # Whoever hosts inside an ssh login has reached this machine at that address.
        used = ip_address(os.environ.get("SSH_CONNECTION", "").split()[2])
        if not used.is_loopback and used.version <= ip_address(bound).version:
            return str(used)
    with suppress(OSError, IndexError, ValueError):
        # Linux: the interface of the default route, or without one of any route.
        routes = [line.split() for line in _ROUTES.read_text().splitlines()[1:]]
        return _interface_address(min(routes, key=lambda route: (int(route[7], 16), int(route[6])))[0])
    return socket.gethostname()


class Listener:
    def __init__(self, asked: Where, before: Where, usual_port: int) -> None:
        """It listens where the host asks, or else where it was before."""
        listen = before.listen or LOOPBACK if asked.listen is None else checked("--listen", asked.listen)
        address = before.address if asked.address is None else checked("--address", asked.address)
        self.socket = bind(listen, (before.port or usual_port) if asked.port is None else asked.port)
        self._asked, (self._bound, port, *_) = asked, self.socket.getsockname()
        self.where = Where(listen, port, address)
        self.reached_at = address or reachable(self._bound)

    def who_can_connect(self) -> str:
        where = f"Listening on {self._bound}, port {self.where.port}"
        if ip_address(self._bound).is_loopback:
            return f"{where}: this machine alone. To let others in, host with --listen 0.0.0.0."
        again = "" if self._asked.listen else ", as when this game was last hosted"
        return (
            f"{where}: OPEN TO THE NETWORK{again}. To close it, host with --listen {LOOPBACK}. "
            "If friends know this machine by another address, name it with --address."
        )
