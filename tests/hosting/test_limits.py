"""Limits and refusals of a real server."""

import asyncio
import socket

import httpx
import pytest
from channels.testing import HttpCommunicator
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from config.server import limits
from tests.support.server import Server

pytestmark = pytest.mark.standalone

MEGABYTE = b"x" * 2**20


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


def test_a_body_that_says_it_is_too_large_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=10) as connection:
        connection.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000000\r\n\r\n")
        answer = connection.recv(1000)

    assert answer.startswith(b"HTTP/1.1 413")
    assert b"the limit is 2 MB" in answer


def test_a_body_of_unstated_length_is_refused_when_it_grows_too_large(site):
    response = httpx.post(f"{site.url}/api/v1/matches", content=iter([MEGABYTE] * 3))

    assert (response.status_code, response.json()["code"]) == (413, "too_large")
    assert response.json().keys() == {"code", "message", "params"}
    assert "Traceback" not in site.log.read_text()


@pytest.mark.parametrize("prefix", [b"/x", b"/\xe9"])
def test_a_client_cannot_choose_the_prefix_of_paths(site, prefix):
    headers = {"Daphne-Root-Path": prefix}
    assert httpx.get(f"{site.url}/x/admin/login/", headers=headers).status_code == 404
    assert httpx.get(f"{site.url}/admin/login/", headers=headers).next_request.url.path == "/accounts/login/"


def test_an_oversized_frame_ends_its_socket(site):
    with connect(f"ws://127.0.0.1:{site.port}/ws/", origin=site.url) as page:
        page.send("ping")
        assert "now" in page.recv(10)
        page.send("x" * 2000)
        with pytest.raises(ConnectionClosed):
            page.recv(10)


class TestFloods:
    @pytest.fixture
    def gate(self):
        return asyncio.Event()

    @pytest.fixture
    def guarded(self, gate, monkeypatch):
        async def application(scope, receive, send):
            await gate.wait()
            await send({"type": "http.response.start", "status": 200, "headers": []})
            await send({"type": "http.response.body", "body": b""})

        monkeypatch.setattr(limits, "WINDOW_SECONDS", 10**9)
        return limits.Limits(application)

    async def status(self, guarded, forwarded_for=b"203.0.113.7"):
        request = HttpCommunicator(guarded, "GET", "/", headers=[(b"x-forwarded-for", forwarded_for)])
        return (await request.get_response(10))["status"]

    async def test_one_address_is_stopped_without_stopping_others(self, guarded, gate, settings):
        settings.TRUSTED_PROXIES = 1
        gate.set()

        statuses = [await self.status(guarded) for _ in range(limits.REQUESTS_PER_WINDOW + 1)]

        assert statuses == [200] * limits.REQUESTS_PER_WINDOW + [429]
        assert await self.status(guarded, b"198.51.100.1, 203.0.113.7") == 429
        assert await self.status(guarded, b"203.0.113.8") == 200

    async def test_a_full_queue_refuses_at_once_and_then_recovers(self, guarded, gate):
        queued = [asyncio.create_task(self.status(guarded)) for _ in range(limits.REQUESTS_IN_FLIGHT)]
        while guarded.in_flight["http"] < len(queued):
            await asyncio.sleep(0)

        assert await self.status(guarded) == 503
        gate.set()
        assert set(await asyncio.gather(*queued)) == {200}
        assert await self.status(guarded) == 200
