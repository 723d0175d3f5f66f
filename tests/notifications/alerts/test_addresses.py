"""The guard on addresses. Other networks' addresses are only classified, never contacted."""

import socket
import ssl
import subprocess

import pytest

from games.notifications.alerts import addresses, http
from games.notifications.models import Receiver
from tests.support.mail import turn_of
from tests.support.receivers import Device, ReceiverServer
from tests.support.refusals import refused

pytestmark = pytest.mark.django_db

PRIVATE = """
    127.0.0.1 127.255.0.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 100.64.0.1
    192.0.0.8 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1
    fd00:ec2::254 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1
    64:ff9b::a00:1 64:ff9b::7f00:1 64:ff9b:1::101:101 2002:a00:1:: 2001:db8::1
"""
PUBLIC = "1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:1.1.1.1 64:ff9b::101:101"
POST = [http.Post(b"x", {})]


def test_classification():
    def allowed(text):
        return [address for address in text.split() if addresses.are_allowed([address], allow_private=False)]

    assert (allowed(PRIVATE), allowed(PUBLIC)) == ([], PUBLIC.split())
    assert not addresses.are_allowed(["1.1.1.1", "10.0.0.1"], allow_private=False)
    assert addresses.are_allowed(PRIVATE.split(), allow_private=True)


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "a@127.1"]
)
def test_our_own_server_is_refused_however_it_is_spelt(outside, settings, host):
    settings.ALLOW_PRIVATE_HOOKS = False
    url = f"http://{host}:{outside.server_port}/"
    with refused("private_address"):
        addresses.clean(url)
    assert http.post_all(url, POST) == [http.Answer("private")]
    assert outside.connections == 0


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ntfy.sh/x",
        "ftp://a.invalid/",
        "file:///etc",
        "http://",
        "http://a..b/",
        "http://a b/",
        "http://a:0/",
        "http://a:70000/",
        "http://a/\0",
        "http://a/\nb",
        "http://[::1",
        f"http://{'a' * 64}.b/",
        "http://a/\ud800",
    ],
)
def test_what_is_no_address_is_refused(text):
    with refused("bad_url"):
        addresses.clean(text)


def test_an_address_is_stored_in_ascii_and_has_a_limit():
    assert addresses.clean(" HTTPS://Dés.invalid/é\n") == "https://xn--ds-bja.invalid/%C3%A9"
    with refused("url_too_long"):
        addresses.clean("https://a.invalid/" + "a" * 2000)


def test_a_push_endpoint_is_guarded_too(alice, client_for, outside, settings):
    settings.ALLOW_PRIVATE_HOOKS = False
    response = client_for(alice).post("/settings/alerts/device/", Device().subscription(outside.url))
    assert response.status_code == 422 and "private network" in response.text


def test_each_send_checks_again(alice, bob, hook, deliver, outside, settings):
    hook(alice)
    settings.ALLOW_PRIVATE_HOOKS = False
    turn_of(alice, bob)
    deliver()
    assert (outside.connections, Receiver.objects.get().problem) == (0, "private")


@pytest.fixture
def lookups(monkeypatch):
    """Makes every name resolve to loopback, and lists the names looked up."""
    names, real = [], socket.getaddrinfo

    def lookup(host, *arguments, **options):
        names.append(host)
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", lookup)
    return names


def test_a_name_is_looked_up_once_and_no_proxy_is_used(outside, lookups, monkeypatch):
    with ReceiverServer() as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url)
        host = f"hooks.invalid:{outside.server_port}"
        assert http.post_all(f"http://me:secret@{host}/", POST)[0].status == 201
    [request] = outside.take()
    assert (lookups, proxy.connections) == (["hooks.invalid"], 0)
    assert (request.headers["Host"], request.headers["Authorization"]) == (host, "Basic bWU6c2VjcmV0")


def test_the_certificate_is_checked_against_the_name(outside, lookups, tmp_path, monkeypatch, request):
    pem = tmp_path / "server.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=hooks.invalid"
    options = ["-addext", "subjectAltName=DNS:hooks.invalid", "-keyout", pem, "-out", pem]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    request.addfinalizer(http._tls_context.cache_clear)
    with ReceiverServer(tls) as server:

        def problem(name):
            http._tls_context.cache_clear()
            return http.post_all(f"https://{name}:{server.server_port}/", POST)[0].problem

        assert problem("hooks.invalid") == "no_connection"
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert (problem("hooks.invalid"), problem("other.invalid")) == ("", "no_connection")
