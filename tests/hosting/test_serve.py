"""Starting the embedded site, and being told why a set-up cannot work."""

import socket
import stat

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.people import PASSWORD
from tests.support.server import Server, free_port, wait_for

pytestmark = pytest.mark.standalone


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


def test_it_says_where_it_is_and_how_to_make_an_admin(site):
    assert f"Tessera is at {site.url}/" in site.log.read_text()
    assert "manage.py createsuperuser" in site.log.read_text()


def test_it_serves_pages_with_hashed_compressed_static_files(site):
    page = httpx.get(f"{site.url}/accounts/signup/").text
    script = next(part for part in page.split('"') if part.startswith("/static/games/live."))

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
    with Server(tmp_path, "--host", "0.0.0.0") as site:
        name = f"family-pc.local:{site.port}"
        with httpx.Client(base_url=site.url, headers={"Host": name, "Origin": f"http://{name}"}) as phone:
            token = phone.get("/accounts/signup/").cookies["csrftoken"]
            form = {"username": "alice", "password1": PASSWORD, "password2": PASSWORD}
            session = phone.post("/accounts/signup/", data=form, headers={"X-CSRFToken": token}).cookies[
                "sessionid"
            ]
        with connect(
            f"ws://{name}/ws/",
            sock=socket.create_connection(("127.0.0.1", site.port)),
            origin=f"http://{name}",
            additional_headers={"Cookie": f"sessionid={session}"},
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


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("DATABASE_URL", "mysql://secret@localhost/db", "DATABASE_URL must begin with postgres://"),
        ("DATABASE_URL", f"postgres://me:secret@127.0.0.1:{free_port()}/db", "Check DATABASE_URL"),
        ("TESSERA_BASE_URL", "https://example.org/games", "must be a site's root"),
        ("TESSERA_TRUSTED_PROXIES", "many", "TESSERA_TRUSTED_PROXIES must be a whole number"),
    ],
    ids=["scheme", "unreachable", "path", "number"],
)
def test_a_bad_setting_is_named(name, value, hint, tmp_path):
    result = Server(tmp_path, **{name: value}).manage("serve", "--port", "0")

    assert hint in result.stderr
    assert "Traceback" not in result.stderr
    assert "secret" not in result.stderr


def test_an_https_site_passes_the_deployment_checks(tmp_path):
    site = Server(tmp_path, TESSERA_BASE_URL="https://games.example.org")
    result = site.manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in result.stdout, result.stderr
