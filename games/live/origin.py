from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOrigin:
    """Admits sockets opened by this site's own pages.

    Channels' validator compares with ALLOWED_HOSTS, which on a home network allows any host.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        ours = _is_ours(headers.get(b"origin", ""), headers.get(b"host", ""))
        await (self.application if ours else WebsocketDenier.as_asgi())(scope, receive, send)


def _is_ours(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    domain, _ = split_domain_port(host)
    return (
        bool(domain) and validate_host(domain, settings.ALLOWED_HOSTS) and origin.partition("://")[2] == host
    )
