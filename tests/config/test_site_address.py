"""The site's address and host names work however the operator spells them."""

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.test import Client

from accounts import webauthn
from config.http.links import link_to_share
from games.live.origin import SameOrigin
from games.notifications.alerts import web_push

pytestmark = [pytest.mark.standalone, pytest.mark.filterwarnings("ignore:.*found in sys.modules")]


@pytest.fixture
def read(monkeypatch):
    """The settings that these variables give."""

    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("config.settings.environment")

    return read


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Games.Example.ORG", "https://games.example.org"),
        ("https://games.example.org:443/", "https://games.example.org"),
        ("https://games.example.org./", "https://games.example.org"),
        ("https://games.example.org:80", "https://games.example.org:80"),
        ("http://PI.local:80", "http://pi.local"),
        ('"https://games.example.org"', "https://games.example.org"),
        (" 'http://192.168.1.5:8000' ", "http://192.168.1.5:8000"),
        ("https://Échecs.example", "https://xn--checs-9ra.example"),
        ("https://e\N{COMBINING ACUTE ACCENT}checs.example.", "https://xn--checs-9ra.example"),
        ("https://XN--checs-9ra.example", "https://xn--checs-9ra.example"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("http://[2001:DB8:0:0::1]:8000", "http://[2001:db8::1]:8000"),
    ],
)
def test_a_base_url_becomes_the_origin_that_browsers_send(read, typed, origin):
    found = read(TESSERA_BASE_URL=typed)

    assert (found["BASE_URL"], found["CSRF_TRUSTED_ORIGINS"]) == (origin, [origin])
    assert found["HTTPS"] == origin.startswith("https")
    sender = EmailMessage(from_email=found["DEFAULT_FROM_EMAIL"]).message()["From"]
    assert sender == f"tessera@{found['ALLOWED_HOSTS'][0]}"


@pytest.mark.parametrize(
    ("typed", "allowed"),
    [
        ("Games.Example.org., échecs.example", ["games.example.org", "xn--checs-9ra.example"]),
        ('"pi.local:8000 HTTPS://Pi.example/"', ["pi.local", "pi.example"]),
        ("2001:DB8::1, [2001:db8:0::2]:8000, 192.168.1.5", ["[2001:db8::1]", "[2001:db8::2]", "192.168.1.5"]),
        (".Échecs.example, *.example.org, *", [".xn--checs-9ra.example", ".example.org", "*"]),
    ],
)
def test_further_hosts_become_the_names_that_browsers_send(read, typed, allowed):
    assert read(TESSERA_ALLOWED_HOSTS=typed)["ALLOWED_HOSTS"][-len(allowed) :] == allowed


@pytest.mark.parametrize(
    ("name", "typed", "hint"),
    [
        ("TESSERA_BASE_URL", "games.example.org", "must begin with http:// or https://"),
        ("TESSERA_BASE_URL", "https://", "must be a site's root"),
        ("TESSERA_BASE_URL", "https://games.example.org?", "must be a site's root"),
        ("TESSERA_BASE_URL", "https://games..example.org", "must have a host name"),
        ("TESSERA_BASE_URL", "https://a.example.org,b.example.org", "must have a host name"),
        ("TESSERA_BASE_URL", "https://é checs.example", "must have a host name"),
        ("TESSERA_ALLOWED_HOSTS", "a.example.org;b.example.org", "must list host names"),
    ],
)
def test_what_no_browser_could_send_is_refused_by_name(read, name, typed, hint):
    with pytest.raises(ImproperlyConfigured, match=f"{name} {hint}"):
        read(**{name: typed})


@pytest.fixture
def origin(read, settings):
    """Of a site whose address is spelled in every unusual way at once."""
    found = read(TESSERA_BASE_URL='"HTTPS://Échecs.Example.:443/"')
    for name in ("BASE_URL", "BASE_URL_IS_SET", "ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS"):
        setattr(settings, name, found[name])
    return "https://xn--checs-9ra.example"


@pytest.mark.parametrize("host", ["xn--checs-9ra.example", "xn--checs-9ra.example:443", "127.0.0.1:8000"])
def test_forms_passkeys_and_links_work_whichever_host_the_proxy_sends(origin, host, db):
    browser = Client(enforce_csrf_checks=True, headers={"Host": host, "Origin": origin})
    page = browser.get("/accounts/login/")
    form = {"csrfmiddlewaretoken": page.cookies["csrftoken"].value}

    assert browser.post("/accounts/login/", form).status_code == 200
    assert webauthn.relying_party_id(page.wsgi_request) == "xn--checs-9ra.example"
    assert webauthn.is_available(page.wsgi_request)
    assert link_to_share(page.wsgi_request, "/rules/") == f"{origin}/rules/"


async def test_a_socket_is_admitted_from_that_origin(origin):
    admitted = []

    async def application(scope, receive, send):
        admitted.append(scope)

    scope = {"headers": [(b"origin", origin.encode()), (b"host", b"127.0.0.1:8000")]}
    await SameOrigin(application)(scope, None, None)

    assert admitted == [scope]


def test_push_services_get_a_contact_without_accents(settings):
    settings.DEFAULT_FROM_EMAIL = "Club d'échecs <club@échecs.example>"
    assert web_push._contact() == "mailto:club@xn--checs-9ra.example"
