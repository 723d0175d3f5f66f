"""Limits and refusals of a real server."""

import asyncio
import select
import socket
import sys

import httpx
import pytest
from channels.testing import HttpCommunicator
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from config.server import limits
from games.live.consumers import MAX_MESSAGES_PER_MINUTE
from tests.support.server import ROOT, Server, wait_for
from tests.support.wire import Browser, board_after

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


def test_a_body_in_countless_pieces_is_refused(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=10) as connection:
        head = b"POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
        connection.sendall(head + b"1\r\nx\r\n" * 30_000)
        assert connection.recv(1000).startswith(b"HTTP/1.1 413")


def test_forms_are_left_to_django_to_parse(site):
    """Twisted parses on the server's loop. It gives itself away by refusing this one with an empty page."""
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    assert httpx.post(f"{site.url}/accounts/login/", content=b"no parts", headers=headers).status_code == 403


def test_a_client_that_sends_slowly_is_timed_out_but_an_idle_socket_is_not(tmp_path):
    impatient = (
        "import django; django.setup(); import config.server.connections as c, config.cli; "
        "c.RECEIVE_TIMEOUT_SECONDS = 1; config.cli.main()"
    )
    with (
        Server(
            tmp_path, command=(sys.executable, "-c", f"import daphne.server; {impatient}"), cwd=ROOT
        ) as site,
        connect(f"ws://127.0.0.1:{site.port}/ws/", origin=site.url) as page,
    ):
        for start in b"GET / HTTP/1.1\r\nX: ", b"POST / HTTP/1.1\r\nContent-Length: 9999\r\n\r\n":
            with socket.create_connection(("127.0.0.1", site.port), timeout=10) as connection:
                connection.sendall(start)
                wait_for(lambda: connection.send(b"x") and select.select([connection], [], [], 0.1)[0])
                assert connection.recv(1000).startswith(b"HTTP/1.1 408")
        page.send("ping")
        assert "now" in page.recv(10)


async def test_a_push_to_a_closing_page_is_silent_and_reaches_the_others(site):
    match = site.stage([{"game": "otrixx", "seed": 1}])["matches"][0]
    seq, colour, action = match["actions"][0]
    mover, path = Browser(site.port, match["sessions"][colour]), f"/ws/matches/{match['id']}/"
    async with mover.socket(path) as closing, Browser(site.port).socket(path) as staying:
        await board_after(closing, 0)
        # The server begins to close a socket that floods it, and waits for an answer that does not come.
        closing.transport.pause_reading()
        for _ in range(2 * MAX_MESSAGES_PER_MINUTE + 2):
            await closing.send("ping")
        await asyncio.sleep(0.2)

        assert (await mover.act(match["id"], seq, action))[0] == 200

        await asyncio.wait_for(board_after(staying, seq), 20)
        closing.transport.resume_reading()
    assert "Traceback" not in site.log.read_text()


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
        return limits.RequestLimits(application, None)

    async def status(self, guarded, forwarded_for=b"203.0.113.7", path="/"):
        request = HttpCommunicator(guarded, "GET", path, headers=[(b"x-forwarded-for", forwarded_for)])
        return (await request.get_response(10))["status"]

    async def test_one_address_is_stopped_without_stopping_others(self, guarded, gate, settings):
        settings.TRUSTED_PROXIES = 1
        gate.set()

        statuses = [await self.status(guarded) for _ in range(limits.MAX_REQUESTS_PER_WINDOW + 1)]

        assert statuses == [200] * limits.MAX_REQUESTS_PER_WINDOW + [429]
        assert await self.status(guarded, b"198.51.100.1, 203.0.113.7") == 429
        assert await self.status(guarded, b"203.0.113.8") == 200

    async def test_a_header_sent_twice_counts_for_its_last_address(self, guarded, gate, settings):
        settings.TRUSTED_PROXIES = 1
        gate.set()
        headers = [(b"x-forwarded-for", b"198.51.100.1"), (b"x-forwarded-for", b"203.0.113.7:5678")]

        await HttpCommunicator(guarded, "GET", "/", headers=headers).get_response(10)

        assert guarded.requests == {"203.0.113.7": 1}

    async def test_static_files_do_not_count_and_are_never_refused(
        self, guarded, gate, settings, monkeypatch
    ):
        settings.TRUSTED_PROXIES = 1
        monkeypatch.setattr(limits, "MAX_REQUESTS_PER_WINDOW", 2)
        gate.set()
        file = "/static/site/page.css"

        statuses = [await self.status(guarded, path=path) for path in [file] * 5 + ["/"] * 3 + [file]]

        assert statuses == [200] * 7 + [429, 200]
