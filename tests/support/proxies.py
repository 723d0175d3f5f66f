"""A real Caddy and a real nginx on loopback, each with TLS and its file from docs/deploy/."""

import datetime
import getpass
import os
import re
import resource
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.server import ROOT, free_port, wait_for

CADDY_FILE, NGINX_FILE = ROOT / "docs/deploy/Caddyfile", ROOT / "docs/deploy/nginx.conf"
NGINX, DEBIANS_NGINX_FILE = Path("/usr/sbin/nginx"), Path("/etc/nginx/nginx.conf")


class Proxy:
    """At `url`, in front of the port `upstream`. Its logs are the `*.log` files in `folder`."""

    def __init__(self, folder, upstream):
        self.folder, self.upstream = folder, upstream
        self.port, self.plain_port = free_port(), free_port()
        self.url, self.socket_url = f"https://localhost:{self.port}", f"wss://localhost:{self.port}/ws/"

    def __enter__(self):
        # Caddy keeps its certificates and a copy of its settings in these folders.
        places = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        with (self.folder / "output.log").open("w") as log:
            self.process = subprocess.Popen(self.set_up(), env=os.environ | places, stdout=log, stderr=log)
        try:
            wait_for(self._answers, what="the proxy")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()

    def browser(self, address="127.0.0.1"):
        """One that connects from this address."""
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, headers={"Origin": self.url}, timeout=30)

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))

    def _answers(self):
        assert self.process.poll() is None, self.logs()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 2) as connection:
            self.trust = ssl.create_default_context(cafile=self.folder / self.root_certificate)
            self.trust.wrap_socket(connection, server_hostname="localhost").close()
            return True
        return False


class Caddy(Proxy):
    package = "caddy"
    root_certificate = "caddy/pki/authorities/local/root.crt"

    @staticmethod
    def is_installed():
        return shutil.which("caddy")

    def set_up(self):
        """Ours, on loopback, with a certificate that Caddy signs itself and that only the test trusts."""
        options = [
            "admin off",
            "debug",  # So that every entry that could quote a request is written.
            "skip_install_trust",
            "default_bind 127.0.0.1",
            f"http_port {self.plain_port}",
            f"https_port {self.port}",
        ]
        changes = {
            "\n{\n": "\n".join(["\n{", *options, ""]),
            "games.example.org {": "localhost {\ntls internal",
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream}",
        }
        ours = CADDY_FILE.read_text()
        # Otherwise Caddy would listen on every address, or ask a real authority for a certificate.
        assert all(old in ours for old in changes)
        (self.folder / "Caddyfile").write_text(replaced(ours, changes))
        return ["caddy", "run", "--config", self.folder / "Caddyfile"]


class Nginx(Proxy):
    package = "nginx-light"
    root_certificate = "fullchain.pem"

    @staticmethod
    def is_installed():
        return (
            NGINX.exists()
            and DEBIANS_NGINX_FILE.exists()
            and "sites-enabled" in DEBIANS_NGINX_FILE.read_text()
        )

    def set_up(self):
        folder = self.folder
        make_certificate(folder)
        (folder / "tessera.conf").write_text(
            nginx_site_file(folder, self.port, self.plain_port, self.upstream)
        )
        (folder / "nginx.conf").write_text(nginx_main_file(folder))
        # As many open files as systemd gives it.
        limit = ["prlimit", "--nofile=1024:"]
        return [*limit, NGINX, "-c", folder / "nginx.conf", "-e", "stderr", "-g", "daemon off;"]


def make_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + datetime.timedelta(days=1))
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "fullchain.pem").write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "privkey.pem").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))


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


def nginx_site_file(folder, port, plain_port, upstream):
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
    return replaced(NGINX_FILE.read_text(), changes)


def nginx_main_file(folder):
    """Debian's, edited as the comment in ours says, with the one worker of a one-core machine."""
    edit = "".join(re.findall(r"(?m)^#     (.*\n)", NGINX_FILE.read_text()))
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
    return replaced(re.sub(r"events \{[^}]*\}", edit, DEBIANS_NGINX_FILE.read_text()), changes)
