"""Where the server listens, and how people reach it there."""

import socket
from contextlib import suppress

import ifaddr

from .limits import SOCKETS

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # `::` alone would refuse the IPv4 address that `addresses` gives.
    return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")


def addresses(host: str, port: int) -> list[str]:
    """Where the site can be opened, the one for other devices last."""
    hosts = [f"[{host}]" if ":" in host else host]
    if host in EVERYWHERE:
        own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
        hosts = ["localhost", *[ip for ip in own if not ip.startswith(("127.", "169.254."))][:1]]
    return [f"http://{name}:{port}" for name in hosts]


def allow_many_sockets() -> None:
    """Each is an open file, and the usual allowance is 1,024. Windows has no such limit."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = SOCKETS + 1024 if hard == resource.RLIM_INFINITY else min(hard, SOCKETS + 1024)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
