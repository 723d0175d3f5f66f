"""The guide's nginx file, inside Debian's own, with a real nginx and TLS, in front of a real server."""

import asyncio
import datetime
import getpass
import os
import re
import resource
import socket
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.asyncio.client import connect as connect_async
from websockets.sync.client import connect

from tests.support.server import ROOT, Server, free_port, session_of, wait_for

pytestmark = pytest.mark.services

PROGRAM, DEBIANS = Path("/usr/sbin/nginx"), Path("/etc/nginx/nginx.conf")
OURS = ROOT / "docs/deploy/nginx.conf"


def make_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + datetime.timedelta(days=1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "fullchain.pem").write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "privkey.pem").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def replaced(text, changes):
    for old, new in changes.items():
        text = text.replace(old, str(new))
    return text


def site_file(folder, port, plain_port, upstream):
    """Ours, changing only its addresses, names and paths."""
    ipv6 = "listen [::1]" if has_ipv6() else "#"
    changes = {
        "/etc/letsencrypt/live/games.example.org": folder,
        "/var/log/nginx": folder,
        "games.example.org": "localhost",
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "listen [::]:80;": f"{ipv6}:{plain_port};",
        "listen [::]:443 ": f"{ipv6}:{port} ",
    }
    return replaced(OURS.read_text(), changes)


def main_file(folder):
    """Debian's, edited as the comment in ours says, with the one worker of a one-core machine."""
    edit = "".join(re.findall(r"(?m)^#     (.*\n)", OURS.read_text()))
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    edit = re.sub(r"(?<=worker_rlimit_nofile )\d+", lambda asked: str(min(int(asked[0]), most)), edit)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    changes = {
        "user www-data;": f"user {getpass.getuser()};",
        "worker_processes auto;": "worker_processes 1;",
        "/run/nginx.pid": folder / "pid",
        "/var/log/nginx": folder,
        "/etc/nginx/conf.d/*.conf": folder / "tessera.conf",
        "include /etc/nginx/sites-enabled/*;": "".join(
            f"{kind}_temp_path {folder}/{kind};" for kind in kinds
        ),
    }
    return replaced(re.sub(r"events \{[^}]*\}", edit, DEBIANS.read_text()), changes)


class Site:
    def __init__(self, folder):
        self.folder, self.trust = folder, make_certificate(folder)
        self.port, self.plain_port = free_port(), free_port()
        self.url, self.socket_url = f"https://localhost:{self.port}", f"wss://localhost:{self.port}/ws/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not (PROGRAM.exists() and DEBIANS.exists() and "sites-enabled" in DEBIANS.read_text()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("On Debian: sudo apt-get install nginx-light")
    folder = tmp_path_factory.mktemp("nginx")
    site = Site(folder)
    with Server(folder / "data", TESSERA_BASE_URL=site.url) as server:
        site.server = server
        (folder / "tessera.conf").write_text(site_file(folder, site.port, site.plain_port, server.port))
        (folder / "nginx.conf").write_text(main_file(folder))
        command = [PROGRAM, "-c", folder / "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
        # As many open files as systemd gives it.
        with subprocess.Popen(["prlimit", "--nofile=1024:", *command]) as nginx:
            try:
                wait_for((folder / "pid").exists, what="nginx")
                yield site
            finally:
                nginx.terminate()


def test_signing_up_and_sockets_work_over_tls(site):
    with httpx.Client(
        base_url=site.url, verify=site.trust, headers={"Origin": site.url}, timeout=30
    ) as browser:
        page = browser.get("/accounts/signup/")
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        password = "nine grids and a die"
        form = {
            "username": "alice",
            "password1": password,
            "password2": password,
            "csrfmiddlewaretoken": token,
        }
        answer = browser.post("/accounts/signup/", data=form)

    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"  # No subdomains, and no preload.
    assert "Secure" in next(c for c in answer.headers.get_list("Set-Cookie") if c.startswith("sessionid"))
    cookie = {"Cookie": "=".join(session_of(answer))}
    with connect(site.socket_url, ssl=site.trust, origin=site.url, additional_headers=cookie) as page:
        assert page.recv(20) == '{"waiting": 0}'


def test_the_logs_keep_no_tokens(site):
    httpx.get(f"{site.url}/invite/a-secret-token/?next=another-secret", verify=site.trust, timeout=30)

    wait_for(lambda: "GET /invite 404" in (site.folder / "tessera.log").read_text(), what="the log")
    assert not any("secret" in log.read_text() for log in site.folder.glob("*.log"))


@pytest.mark.parametrize("host", ["127.0.0.1", "[::1]"])
def test_it_listens_on_ipv4_and_ipv6(host, site):
    if host == "[::1]" and not has_ipv6():
        pytest.skip("This machine has no IPv6.")
    with httpx.Client(
        verify=site.trust, headers={"Host": "localhost"}, timeout=30, trust_env=False
    ) as browser:
        plain = browser.get(f"http://{host}:{site.plain_port}/rules/")
        secure = browser.get(f"https://{host}:{site.port}/", extensions={"sni_hostname": "localhost"})

    assert plain.headers["Location"] == "https://localhost/rules/"
    assert secure.status_code == 200


def test_while_the_server_is_down_pages_and_forms_get_our_own_page(site):
    site.server.kill()
    try:
        with httpx.Client(base_url=site.url, verify=site.trust, timeout=30) as browser:
            replies = browser.get("/matches/1/record.txt"), browser.post("/report/")
    finally:
        site.server.start()

    for reply in replies:
        assert (reply.status_code, reply.headers["Content-Type"]) == (502, "text/html; charset=utf-8")
        assert "comes back by itself" in reply.text and f'"{reply.request.method}" ===' in reply.text
    assert httpx.get(site.url + re.search(r'fetch\("(.*?)"', reply.text)[1], verify=site.trust).is_success


async def test_more_pages_stay_open_than_debians_limits_allow(site):
    """Its 768 connections carry about 380 pages, and 1,024 open files about 500."""
    options = {"ssl": site.trust, "origin": site.url, "open_timeout": 60, "ping_interval": None}
    pages = []
    try:
        for _ in range(30):
            pages += await asyncio.gather(*(connect_async(site.socket_url, **options) for _ in range(20)))
        for page in pages:
            await page.send("ping")
            assert "now" in await page.recv()
    finally:
        await asyncio.gather(*(page.close() for page in pages))
