"""The users and fixtures that most tests share."""

import gc
import random
import secrets
import shutil
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.db.models import QuerySet
from django.test import Client
from django.utils import timezone, translation

from config.models import SiteSettings
from games.live import push
from games.models import Match
from tests.support.clock import ControlledClock
from tests.support.matches import play_opening, start_match
from tests.support.people import PASSWORD, make_user
from tests.support.server import migrated_database


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that touches no database gains nothing from a second run on PostgreSQL."""
    for item in items:
        marked = any(map(item.get_closest_marker, ["django_db", "services"]))
        if not marked and {"db", "transactional_db"}.isdisjoint(item.fixturenames):
            item.add_marker("standalone")


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector can skip it."""
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, each process starts from a copy of a migrated database."""
    if connection.vendor != "sqlite":
        return False
    Path(connection.settings_dict["TEST"]["NAME"]).write_bytes(migrated_database())
    return True


@pytest.fixture(autouse=True)
def _reset_cache_and_locale():
    cache.clear()
    SiteSettings._last_read = {}
    yield
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture(autouse=True)
def _site_settings_stay_cached(monkeypatch):
    """Or a slow test that counts a page's queries could find one more."""
    monkeypatch.setattr("config.models.CACHE_SECONDS", 600)


@pytest.fixture(autouse=True)
def _no_name_lookups(monkeypatch):
    """Only localhost and numeric addresses resolve, so that no address that a test types is looked up."""
    real = socket.getaddrinfo

    def lookup(host, port, family=0, type=0, proto=0, flags=0):
        numeric = 0 if host in (None, "localhost", b"localhost") else socket.AI_NUMERICHOST
        return real(host, port, family, type, proto, flags | numeric)

    monkeypatch.setattr(socket, "getaddrinfo", lookup)


@pytest.fixture(autouse=True)
def free_space(monkeypatch):
    """Sets the bytes that every disk has free. The admin shows it, and the real figure keeps changing."""

    def set_to(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))

    set_to(10**12)
    return set_to


@pytest.fixture
def alice(db):
    return make_user("alice")


@pytest.fixture
def bob(db):
    return make_user("bob")


@pytest.fixture
def carol(db):
    return make_user("carol")


@pytest.fixture
def dave(db):
    return make_user("dave")


@pytest.fixture
def cast(alice, bob, carol, dave):
    return [alice, bob, carol, dave]


@pytest.fixture
def client_for():
    """A test client signed in as the given user."""

    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def clock(db):
    """Stops time. `clock.advance(days=1)` moves it with the site up, `clock.outage(days=1)` with it down."""
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield ControlledClock(traveller)


@pytest.fixture
def pushes(monkeypatch):
    """The messages for open pages, as they are sent after each commit."""
    sent = []
    monkeypatch.setattr(push.hub, "announce", lambda message, match: sent.append(message))
    return sent


@pytest.fixture
def damaged(alice, bob):
    """A running match whose snapshot and log are both beyond repair."""
    match = play_opening(start_match("otrixx", [alice, bob]))
    Match.objects.update(snapshot={})
    QuerySet.update(match.events.all(), text="nonsense")
    return match


@pytest.fixture
def sign_up(client, db):
    def post(name, email="", *, through=client, query="", **extra):
        data = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
        return through.post(f"/accounts/signup/{query}", data, **extra)

    return post


@pytest.fixture
def log_in(client, db):
    def post(login, password=PASSWORD, *, through=client, **extra):
        return through.post("/accounts/login/", {"login": login, "password": password}, **extra)

    return post


@pytest.fixture
def signed_in():
    return lambda client: client.get("/settings/").status_code == 200


@pytest.fixture(autouse=True)
def _seeded_chance(monkeypatch):
    """Dice, pairings and the invites that seed the computer's choices are the same in every run."""
    dice, others = random.Random(0), random.Random(1)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: dice.randbytes(size).hex())
    monkeypatch.setattr(secrets, "token_bytes", lambda size=32: others.randbytes(size))
    monkeypatch.setattr(secrets, "randbits", others.getrandbits)
