"""Starting the embedded site, and being told why a set-up cannot work."""

import re
import socket
import stat

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.people import PASSWORD
from tests.support.server import Server, session_of, wait_for

pytestmark = pytest.mark.standalone


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


def test_it_says_where_it_is_and_how_to_make_an_admin(site):
    assert f"Tessera is at {site.url}/" in site.log.read_text()
    [link] = re.findall(rf"{site.url}/first-run/\w+/", site.log.read_text())
    assert "Become this site’s admin" in httpx.get(link, follow_redirects=True).text


def test_it_serves_pages_with_hashed_compressed_static_files(site):
    page = httpx.get(f"{site.url}/accounts/signup/").text
    script = next(part for part in page.split('"') if part.startswith("/static/live/bundle."))

    response = httpx.get(site.url + script)

    assert "immutable" in response.headers["Cache-Control"]
    assert response.headers["Content-Encoding"] == "gzip"


def test_all_its_parts_are_healthy(site):
    wait_for(lambda: httpx.get(f"{site.url}/healthz").is_success)
    assert httpx.get(f"{site.url}/healthz").json() == {
        "database": "ok",
        "channel_layer": "ok",
        "worker": "ok",
    }


def test_on_loopback_it_answers_only_to_local_names(site):
    assert httpx.get(site.url, headers={"Host": "elsewhere.example"}).status_code == 400


def test_listening_everywhere_lets_a_phone_sign_up_and_connect_by_any_name(tmp_path):
    """On `::`, that includes the IPv4 address that `serve` prints."""
    with Server(tmp_path, "--host", "::" if socket.has_dualstack_ipv6() else "0.0.0.0") as site:
        name = f"family-pc.local:{site.port}"
        with httpx.Client(base_url=site.url, headers={"Host": name, "Origin": f"http://{name}"}) as phone:
            token = phone.get("/accounts/signup/").cookies["csrftoken"]
            form = {"username": "alice", "password1": PASSWORD, "password2": PASSWORD}
            session = session_of(phone.post("/accounts/signup/", data=form, headers={"X-CSRFToken": token}))
        with connect(
            f"ws://{name}/ws/",
            sock=socket.create_connection(("127.0.0.1", site.port)),
            origin=f"http://{name}",
            additional_headers={"Cookie": "=".join(session)},
        ) as page:
            assert page.recv(20) == '{"waiting": 0}'


def test_its_key_is_private_and_made_once(site):
    httpx.get(f"{site.url}/accounts/signup/")
    show_key = ("shell", "-v0", "-c", "from django.conf import settings; print(settings.SECRET_KEY)")
    key = site.data_dir / "secret_key"

    assert site.manage(*show_key).stdout.strip() == key.read_text()
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["serve", "--port", "0"], "Another server is already using this database"),
        (["worker"], "Set REDIS_URL"),
        (["serve", "--no-worker"], "needs REDIS_URL"),
    ],
)
def test_a_second_process_on_the_in_process_layer_fails_with_a_hint(arguments, hint, site):
    result = site.manage(*arguments)
    assert result.returncode == 1
    assert hint in result.stderr


def test_a_busy_port_is_named(site, tmp_path):
    assert (
        f"Cannot listen on 127.0.0.1:{site.port}"
        in Server(tmp_path).manage("serve", "--port", str(site.port)).stderr
    )


def test_a_stop_lets_a_request_finish(tmp_path):
    def refuses_connections():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", site.port))

    body = b"csrfmiddlewaretoken=" + b"a" * 32 + b"&game=otrixx&level=1"
    head = (
        f"POST /computer/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={'a' * 32}\r\n"
        "Expect: 100-continue\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with (
        Server(tmp_path) as site,
        socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection,
        socket.create_connection(("127.0.0.1", site.port)),
        connect(f"ws://127.0.0.1:{site.port}/ws/", origin=site.url),
    ):
        connection.sendall(head.encode())
        assert b"100 Continue" in connection.recv(100)

        site.process.terminate()
        wait_for(refuses_connections)
        connection.sendall(body)

        assert b"Location: /matches/1/" in connection.makefile("rb").read()
        assert site.process.wait(30) == 0
    assert "Traceback" not in site.log.read_text()


def test_two_sites_on_one_host_both_stay_logged_in(site, tmp_path):
    form = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD}
    with Server(tmp_path) as other, httpx.Client(timeout=30) as browser:

        def post(server, path, data=None):
            browser.get(f"{server.url}/terms/")
            browser.post(server.url + path, data=data, headers={"X-CSRFToken": browser.cookies["csrftoken"]})

        def logged_in():
            return [browser.get(f"{each.url}/settings/").is_success for each in (site, other)]

        for server in site, other:
            post(server, "/accounts/signup/", form)
        assert logged_in() == logged_in() == [True, True]
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
        for server in site, other:
            with connect(
                f"ws://127.0.0.1:{server.port}/ws/", origin=server.url, additional_headers=cookies
            ) as page:
                assert page.recv(20) == '{"waiting": 0}'

        post(other, "/accounts/logout/")
        assert logged_in() == [True, False]
        post(other, "/accounts/login/", {"login": "zoe", "password": PASSWORD})
        post(site, "/accounts/logout/")
        assert logged_in() == [False, True]


def test_a_proxy_that_does_not_say_https_gets_an_error_and_no_endless_redirect(tmp_path):
    with Server(tmp_path, TESSERA_BASE_URL="https://games.example.org") as site, httpx.Client() as browser:
        silent = browser.get(site.url)
        plain = browser.get(site.url, headers={"X-Forwarded-Proto": "http"})

        assert (silent.status_code, plain.status_code) == (400, 301)
        assert "X-Forwarded-Proto" in silent.text
        assert browser.get(site.url, headers={"X-Forwarded-Proto": "https"}).status_code == 200
        assert "database" in browser.get(f"{site.url}/healthz").json()
    assert "X-Forwarded-For" in site.log.read_text()


def test_an_https_site_passes_the_deployment_checks(tmp_path):
    site = Server(tmp_path, TESSERA_BASE_URL="https://games.example.org")
    result = site.manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in result.stdout, result.stderr
