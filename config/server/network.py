"""Where the server listens, and how people reach it there."""

import resource
import socket
from contextlib import suppress

import ifaddr

MAX_SOCKETS = 10_000
LOOPBACK = ("127.0.0.1", "localhost", "::1")
ALL_INTERFACES = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Without dual stack, `::` would refuse connections to the IPv4 address that `serve` prints.
    return socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=host == "::")


def addresses(host: str, port: int) -> list[str]:
    """The URLs at which the site can be opened. The one that other devices can use comes last."""
    hosts = [f"[{host}]" if ":" in host else host]
    if host in ALL_INTERFACES:
        local_ips = [
            ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
        ]
        hosts = ["localhost", *[ip for ip in local_ips if not ip.startswith(("127.", "169.254."))][:1]]
    return [f"http://{name}:{port}" for name in hosts]


def allow_many_sockets() -> None:
    """Raise the limit on open files, usually 1,024, as each socket is one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_SOCKETS + 1024 if hard == resource.RLIM_INFINITY else min(hard, MAX_SOCKETS + 1024)
    with suppress(ValueError):  # macOS has a lower limit than it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
