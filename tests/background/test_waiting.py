"""Work that is waiting holds no connection from PostgreSQL's pool."""

import importlib
import socket
import threading
import time
from concurrent import futures
from types import SimpleNamespace

import pytest
from django.core.mail import EmailMessage
from django.core.management import call_command
from django.db import connection, connections, transaction

from accounts import mail
from accounts.models import User
from config.database import release_connection
from config.management.commands import worker as worker_command
from games.background.searches import SearchPool
from games.computer import hints, turns
from games.live import messages, push
from games.models import Kind
from games.notifications import delivery
from games.notifications.alerts import receivers
from games.ratings import rebuild
from games.ratings.claim import LadderClaim
from games.reviews import analysis
from games.reviews.models import Review
from games.thinking import processes
from tests.support.matches import play_until, start_match, won_match
from tests.support.receivers import ReceiverServer
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db(transaction=True)
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no pool")


@pytest.fixture
def watch(monkeypatch):
    """Wraps a function that waits. Lists whether the test's thread had a connection at each call."""
    own = connections["default"]

    def wrap(owner, name, instead=None):
        held, wait = [], instead or getattr(owner, name)

        def watched(*arguments, **options):
            held.append(own.connection is not None)
            return wait(*arguments, **options)

        monkeypatch.setattr(owner, name, watched)
        return held

    return wrap


def test_only_a_pooled_connection_is_released_and_never_in_a_transaction(alice):
    with transaction.atomic():
        User.objects.update(first_name="Alice")
        release_connection()
    release_connection()

    assert (connection.connection is None) == (connection.vendor == "postgresql")
    assert User.objects.get().first_name == "Alice"


@pytest.mark.standalone
def test_every_feature_searches_through_a_pool_that_releases():
    paths = [path for path in (ROOT / "games").rglob("*.py") if "\npool = " in path.read_text()]
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths]

    assert {type(importlib.import_module(name).pool) for name in names} == {SearchPool}


@on_postgresql
def test_a_hint(watch, alice):
    match = start_match("otrixx", [alice, "1"], kind=Kind.COMPUTER)
    match = play_until(match, lambda match: match.waiting_for == alice)
    held = watch(processes.Pool, "run", lambda *arguments, progress=None: "an action")

    assert hints.suggest(match, alice) == "an action"
    assert held == [False]


@on_postgresql
def test_a_review_that_has_stored_its_progress(monkeypatch, pushes, alice, bob):
    Review.objects.create(match=won_match("otrixx", alice, bob))

    def search(*arguments, progress):
        progress(0.5)
        return {"held": connection.connection is not None}

    monkeypatch.setattr(processes.Pool, "run", search)
    analysis.analyse_due()

    assert Review.objects.get().result == {"held": False}


@on_postgresql
def test_the_computers_turn(watch, monkeypatch, alice):
    play_until(start_match("otrixx", [alice, "1"]), lambda match: match.waiting_for_bot)
    monkeypatch.setattr(turns.pool, "run", lambda task, game, level, view, seed: min(view.legal()))
    held = watch(futures, "wait")

    turns.play_due()

    assert set(held) == {False}


@on_postgresql
def test_a_webhook_that_is_looked_up_and_sent(watch, settings, monkeypatch, alice):
    settings.ALLOW_PRIVATE_HOOKS = True
    held_in_lookup, held_in_send = watch(socket, "getaddrinfo"), []

    def wait(under_way, timeout, until):
        if timeout:
            held_in_send.append(connection.connection is not None)
        return futures.wait(under_way, timeout, until)

    monkeypatch.setattr(delivery, "wait", wait)
    with ReceiverServer() as server:
        held_in_lookup.clear()
        webhook = receivers.add_webhook(alice, server.url, "json")
        assert held_in_lookup == [False]
        receivers.send_test(alice, webhook.pk)
        delivery.send_due()

        assert len(server.take()) == 1
    assert set(held_in_send) == {False}


@on_postgresql
@pytest.mark.parametrize("send", [mail.send_now, lambda message: mail.send(message, None)])
def test_mail_in_a_request(watch, alice, send):
    held = watch(EmailMessage, "send")

    assert send(EmailMessage(to=["alice@example.org"])) is None
    assert held == [False]


@on_postgresql
def test_a_rebuild_that_waits_for_another(watch, monkeypatch, alice, bob):
    won_match("otrixx", alice, bob)
    rebuild._mark_stale("otrixx", 1)
    other = LadderClaim("otrixx")
    assert other.take()
    monkeypatch.setattr(rebuild, "time", SimpleNamespace(monotonic=time.monotonic, sleep=None))
    held = watch(rebuild.time, "sleep", lambda seconds: other.release())

    rebuild._repair("otrixx", wait_seconds=60)

    assert held == [False]


@on_postgresql
def test_a_push_from_a_lone_worker(watch, alice):
    held = watch(messages, "async_to_sync")

    push.signal_lobby()

    assert held == [False]


@on_postgresql
def test_a_lone_workers_main_thread(watch, settings, monkeypatch):
    settings.REDIS_URL = "redis://127.0.0.1/0"
    stop = threading.Event()
    monkeypatch.setattr(worker_command, "threading", SimpleNamespace(Event=lambda: stop))
    monkeypatch.setattr(worker_command.signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(worker_command.startup, "check_numpy", lambda: None)
    monkeypatch.setattr(worker_command.worker, "JOBS", [])
    held = watch(stop, "wait", lambda: None)

    call_command("worker")

    assert held == [False]
