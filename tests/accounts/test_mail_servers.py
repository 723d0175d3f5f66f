"""Real servers on loopback, with TLS and a log-in, reached through `EMAIL_URL` as an operator writes it."""

import runpy
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import quote

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client

from accounts.models import MailFailure
from config.settings import environment
from games.notifications import outbox
from tests.support.mail import MailServer, run_mail_jobs
from tests.support.moderation import make_superuser
from tests.support.people import make_user

NAME, SECRET = "games@example.org", "a/b#c?d@e:f+g %20$"
LOGIN = f"{quote(NAME, safe='')}:{quote(SECRET, safe='')}"

# aiosmtpd does not count TLS from the first byte as TLS, and uses a name that it has itself deprecated.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Requiring AUTH while", "ignore:Session.login_data"),
    pytest.mark.standalone,
]


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """One file, with a self-signed certificate for 127.0.0.1 and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Test")
    day = timedelta(days=1)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path_factory.mktemp("tls") / "server.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + secret)
    return path


def check_login(server, session, envelope, mechanism, given):
    return AuthResult(
        success=(given.login.decode(), given.password.decode()) == (NAME, SECRET), handled=False
    )


@pytest.fixture(scope="module")
def servers(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    login = {"authenticator": check_login, "auth_required": True}
    servers = {
        "plain": MailServer(),
        "starttls": MailServer(tls_context=context, require_starttls=True, **login),
        "tls": MailServer(ssl_context=context, auth_require_tls=False, **login),
    }
    for server in servers.values():
        server.start()
    yield servers
    for server in servers.values():
        server.stop()


@pytest.fixture
def use(servers, certificate, settings, monkeypatch):
    def configure(kind, start, *, trusted=True):
        server = servers[kind]
        server.received.clear()
        monkeypatch.setenv("EMAIL_URL", f"{start}:{server.port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate if trusted else certificate.with_name("none")))
        for name, value in runpy.run_path(environment.__file__, run_name="config.settings.reread").items():
            if name.startswith("EMAIL_"):
                setattr(settings, name, value)
        return server

    return configure


@pytest.fixture
def send_each_kind(client_for, clock):
    """A reset link, the worker's mail and a test message. Returns the admin's page after the last."""

    def send():
        zoe = make_user("zoe", verified=True, language="fr")
        Client().post("/accounts/password/reset/", {"email": zoe.email})
        outbox.tell(zoe, "vacation_over")
        clock.advance(minutes=2)
        run_mail_jobs()
        return client_for(make_superuser()).post("/admin/mail/test/", {"email": zoe.email}, follow=True).text

    return send


@pytest.mark.parametrize(
    ("kind", "scheme"), [("starttls", "smtp+tls"), ("tls", "smtp+ssl"), ("tls", "smtps")]
)
def test_every_kind_of_mail_arrives(use, send_each_kind, kind, scheme):
    server = use(kind, f"{scheme}://{LOGIN}@127.0.0.1")
    assert "took the test message" in send_each_kind()
    assert Client().post("/accounts/password/reset/", {"email": "no@example.org"}).url.endswith("/done/")
    reset, news, test = server.received
    assert "/accounts/password/reset/key/" in reset.get_content()
    assert "Ne plus recevoir ces e-mails\xa0:" in news.get_content()
    assert test["Subject"] == "A test message from Tessera"
    assert not MailFailure.objects.exists()


@pytest.mark.parametrize(
    ("kind", "start", "trusted", "cause"),
    [
        ("starttls", "smtp+tls://me:wrong-secret@127.0.0.1", True, "login"),
        ("tls", "smtp+ssl://me:wrong-secret@127.0.0.1", True, "login"),
        ("tls", "smtp+ssl://me:secret-é@127.0.0.1", True, "login"),
        ("starttls", "smtp+tls://127.0.0.1", True, "login"),
        ("starttls", f"smtp+tls://{LOGIN}@127.0.0.1", False, "tls"),
        ("tls", f"smtp+ssl://{LOGIN}@127.0.0.1", False, "tls"),
        ("starttls", f"smtp+ssl://{LOGIN}@127.0.0.1", True, "tls"),
        ("plain", f"smtp+tls://{LOGIN}@127.0.0.1", True, "tls"),
    ],
    ids=lambda value: str(value).replace(LOGIN, "login"),
)
def test_a_wrong_set_up_sends_nothing_and_is_named(use, send_each_kind, kind, start, trusted, cause):
    server = use(kind, start, trusted=trusted)
    page = send_each_kind()
    assert f"The test message was not sent. {MailFailure.Cause(cause).label}" in page
    assert "secret" not in page
    assert MailFailure.objects.get().cause == cause
    assert server.received == []
