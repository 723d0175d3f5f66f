"""The guide's nginx file, with a real nginx and TLS, in front of a real server."""

import datetime
import os
import re
import shutil
import ssl
import subprocess

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.sync.client import connect

from tests.support.server import ROOT, Server, free_port, wait_for

pytestmark = pytest.mark.services


def make_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + datetime.timedelta(days=1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "fullchain.pem").write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "privkey.pem").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


@pytest.fixture
def nginx(tmp_path):
    """Starts nginx on the guide's file, changing only its ports, names and paths."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("On Debian: sudo apt-get install nginx-light")
    processes = []

    def start(port, upstream):
        text = (ROOT / "docs/deploy/nginx.conf").read_text()
        for ours, theirs in {
            "/etc/letsencrypt/live/games.example.org": tmp_path,
            "/var/log/nginx": tmp_path,
            "games.example.org": "localhost",
            "127.0.0.1:8000": f"127.0.0.1:{upstream}",
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443": f"listen 127.0.0.1:{port}",
        }.items():
            text = text.replace(ours, str(theirs))
        scratch = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = "daemon off; master_process off; pid pid; events {}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch}\n{text} }}")
        processes.append(subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]))
        wait_for((tmp_path / "pid").exists, what="nginx")

    yield start
    for process in processes:
        process.terminate()
        process.wait()


def test_signing_up_and_sockets_work_over_tls(nginx, tmp_path):
    port, trust = free_port(), make_certificate(tmp_path)
    site = f"https://localhost:{port}"
    with Server(tmp_path / "data", TESSERA_BASE_URL=site) as server:
        nginx(port, server.port)
        with httpx.Client(base_url=site, verify=trust, headers={"Origin": site}, timeout=30) as browser:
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
            browser.get("/invite/a-secret-token/?next=another-secret")

        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert "Secure" in next(c for c in answer.headers.get_list("Set-Cookie") if c.startswith("sessionid"))
        cookie = {"Cookie": f"sessionid={answer.cookies['sessionid']}"}
        with connect(
            f"wss://localhost:{port}/ws/", ssl=trust, origin=site, additional_headers=cookie
        ) as socket:
            assert socket.recv(20) == '{"waiting": 0}'

    log = (tmp_path / "tessera.log").read_text()
    assert "GET /invite 404" in log
    assert "secret" not in log
