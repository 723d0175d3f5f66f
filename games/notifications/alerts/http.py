"""Posting to a player's address: only to an IP address that was checked, with no redirect or proxy."""

import asyncio
import functools
import ssl
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import httpx2
from django.conf import settings
from safehttpx import AsyncSecureTransport

from config.http.parsing import row_id
from games.notifications.channel import Answer
from games.notifications.models import Receiver

from . import addresses

TIMEOUT_SECONDS = 15
"""For a whole request, however slowly its answer arrives."""
CONNECT_TIMEOUT_SECONDS = 5

Problem = Receiver.Problem


class Post(NamedTuple):
    body: bytes
    headers: dict[str, str]


class PinnedTransport(AsyncSecureTransport):
    """Shares one TLS context. safehttpx would load all the system's certificates for each request."""

    def __init__(self, address: str) -> None:
        httpx2.AsyncHTTPTransport.__init__(self, verify=_tls_context())
        self.verified_ip = address


@functools.cache
def _tls_context() -> ssl.SSLContext:
    return ssl.create_default_context()


def post_all(url: str, posts: Sequence[Post]) -> list[Answer]:
    """Send them side by side, and return an answer for each."""
    try:
        checked = addresses.resolve(httpx2.URL(url))
    except addresses.PrivateAddress:
        return [Answer(Problem.PRIVATE)] * len(posts)
    except OSError:
        return [Answer(Problem.UNKNOWN_HOST)] * len(posts)

    async def together() -> list[Answer]:
        return await asyncio.gather(*(_post(url, checked, post) for post in posts))

    return asyncio.run(together())


async def _post(url: str, checked: list[str], post: Post) -> Answer:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            for address in checked:
                with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                    return await _post_to(url, address, post)
    except TimeoutError:
        return Answer(Problem.TIMEOUT)
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError):
        pass
    return Answer(Problem.NO_CONNECTION)


async def _post_to(url: str, address: str, post: Post) -> Answer:
    """Closes the connection after the answer's headers, so its body is never read."""
    timeout = httpx2.Timeout(None, connect=CONNECT_TIMEOUT_SECONDS)
    headers = {"User-Agent": f"Tessera (+{httpx2.URL(settings.BASE_URL)})", **post.headers}
    async with (
        httpx2.AsyncClient(transport=PinnedTransport(address), timeout=timeout, trust_env=False) as client,
        client.stream("POST", url, content=post.body, headers=headers, follow_redirects=False) as response,
    ):
        # Discord may give a fraction of a second.
        wait_seconds = row_id(response.headers.get("Retry-After", "").partition(".")[0]) or 0
        return Answer("" if response.is_success else Problem.REFUSED, response.status_code, wait_seconds)
