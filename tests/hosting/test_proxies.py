"""The guide's files for Caddy and nginx, with the real programs and TLS, in front of one real server."""

import asyncio
import os
import re

import httpx
import pytest
from websockets.asyncio.client import connect as connect_async
from websockets.sync.client import connect

from tests.support.people import PASSWORD
from tests.support.proxies import Caddy, Nginx, has_ipv6
from tests.support.server import Server, free_port, session_of
from tests.support.wire import CSRF, board_after

pytestmark = pytest.mark.services

API_CALLS = 2


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"TESSERA_BASE_URL": "https://localhost", "TESSERA_API_CALLS_PER_MINUTE": str(API_CALLS)}
    with Server(tmp_path_factory.mktemp("data"), **settings) as server:
        yield server


@pytest.fixture(scope="module")
def matches(server):
    """One for each proxy."""
    return server.stage([{"game": "otrixx", "seed": 1}] * 2)["matches"]


def in_front_of(server, kind, folders):
    if not kind.is_installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"On Debian: sudo apt-get install {kind.package}"
        )
    with kind(folders.mktemp(kind.package), server.port) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def caddy(server, tmp_path_factory):
    yield from in_front_of(server, Caddy, tmp_path_factory)


@pytest.fixture(scope="module")
def nginx(server, tmp_path_factory):
    yield from in_front_of(server, Nginx, tmp_path_factory)


@pytest.fixture(params=["caddy", "nginx"])
def proxy(request):
    return request.getfixturevalue(request.param)


def send_form(proxy, path, **fields):
    with proxy.browser() as browser:
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
        return browser.post(path, data={**fields, "csrfmiddlewaretoken": token})


def test_signing_up_logging_in_and_sockets_work_over_tls(proxy):
    name = f"alice{proxy.port}"
    send_form(proxy, "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)

    answer = send_form(proxy, "/accounts/login/", login=name, password=PASSWORD)

    assert answer.headers["Strict-Transport-Security"] == "max-age=31536000"  # No subdomains, and no preload.
    assert "Secure" in next(c for c in answer.headers.get_list("Set-Cookie") if c.startswith("sessionid"))
    cookie = {"Cookie": "=".join(session_of(answer))}
    with connect(proxy.socket_url, ssl=proxy.trust, origin=proxy.url, additional_headers=cookie) as page:
        assert page.recv(20) == '{"waiting": 0}'


async def test_a_move_is_pushed_to_an_open_page(proxy, matches):
    match = matches.pop()
    seq, colour, action = match["actions"][0]
    headers = {
        "Cookie": f"csrftoken={CSRF}; sessionid={match['sessions'][colour]}",
        "X-CSRFToken": CSRF,
        "HX-Request": "true",
    }
    address = f"{proxy.socket_url}matches/{match['id']}/"

    async with asyncio.timeout(30), connect_async(address, ssl=proxy.trust, origin=proxy.url) as page:
        with proxy.browser() as player:
            move = {"seq": seq, "action": action}
            assert player.post(f"/matches/{match['id']}/act/", data=move, headers=headers).status_code == 200
        assert await board_after(page, seq)


def test_limits_count_a_visitors_real_address_whatever_they_claim(proxy):
    def status(address, claimed):
        with proxy.browser(address) as browser:
            return browser.get("/api/v1/me/matches", headers={"X-Forwarded-For": claimed}).status_code

    # The server is shared, so each proxy has visitors of its own.
    visitor, other = ("127.0.1.1", "127.0.1.2") if isinstance(proxy, Caddy) else ("127.0.2.1", "127.0.2.2")

    statuses = [status(visitor, f"192.0.2.{number}") for number in range(API_CALLS + 1)]

    assert statuses == [401] * API_CALLS + [429]
    assert status(other, visitor) == 401


def test_http_is_sent_to_https(proxy):
    plain = httpx.get(f"http://localhost:{proxy.plain_port}/rules/", trust_env=False)
    assert re.fullmatch(r"https://localhost(:\d+)?/rules/", plain.headers["Location"])


def test_while_the_server_is_down_visitors_get_our_own_page_and_the_logs_keep_no_tokens(proxy, tmp_path):
    with type(proxy)(tmp_path, upstream=free_port()) as alone, alone.browser() as browser:
        browser.headers["Referer"] = f"{alone.url}/invite/an-earlier-secret/"
        replies = browser.get("/invite/a-secret/record.txt?next=another-secret"), browser.post("/report/")

    for reply in replies:
        assert (reply.status_code, reply.headers["Content-Type"]) == (502, "text/html; charset=utf-8")
        assert "comes back by itself" in reply.text and f'"{reply.request.method}" ===' in reply.text
    assert re.search(r'GET /invite 502|"status":502', alone.logs())
    assert "secret" not in alone.logs()
    with proxy.browser() as browser:
        assert browser.get(re.search(r'fetch\("(.*?)"', reply.text)[1]).is_success


def test_nginx_listens_on_ipv6(nginx):
    if not has_ipv6():
        pytest.skip("This machine has no IPv6.")
    with httpx.Client(
        verify=nginx.trust, headers={"Host": "localhost"}, timeout=30, trust_env=False
    ) as browser:
        plain = browser.get(f"http://[::1]:{nginx.plain_port}/rules/")
        secure = browser.get(f"https://[::1]:{nginx.port}/", extensions={"sni_hostname": "localhost"})

    assert plain.headers["Location"] == "https://localhost/rules/"
    assert secure.status_code == 200


async def test_nginx_keeps_more_pages_open_than_debians_limits_allow(nginx):
    """Its 768 connections carry about 380 pages, and 1,024 open files about 500."""
    options = {"ssl": nginx.trust, "origin": nginx.url, "open_timeout": 60, "ping_interval": None}
    pages = []
    try:
        for _ in range(30):
            pages += await asyncio.gather(*(connect_async(nginx.socket_url, **options) for _ in range(20)))
        for page in pages:
            await page.send("ping")
            assert "now" in await page.recv()
    finally:
        await asyncio.gather(*(page.close() for page in pages))
