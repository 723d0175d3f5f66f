"""Receivers that refuse, stall or misbehave."""

import threading
import time
from itertools import repeat

import pytest
from django.db import connection

from games.notifications import delivery, outcomes
from games.notifications.alerts import channels, http, receivers
from games.notifications.models import Notice, OutboxItem, Receiver
from tests.support.mail import turn_of
from tests.support.moderation import make_moderator
from tests.support.races import race
from tests.support.receivers import ReceiverServer


@pytest.mark.standalone
def test_a_dead_receiver_is_retried_ever_later_then_switched_off(
    alice, bob, hook, deliver, outside, client_for
):
    webhook = hook(alice)
    outside.answers["/hook"] = 500
    turn_of(alice, bob, clock="7d")
    assert len(deliver()) == 1
    for wait in [5, 30, 120, 600, 1800]:
        assert deliver(seconds=wait - 1) == []
        assert len(deliver(seconds=1)) == 1
    for _half_hour in range(47):
        assert not Notice.objects.exists()
        assert len(deliver(minutes=30)) == 1

    assert deliver(days=1) == []
    assert Notice.objects.get().kind == "receiver_off" and not OutboxItem.objects.exists()
    page = client_for(alice).get("/settings/alerts/").text
    assert "Switched off" in page and "HTTP 500" in page and "private words" not in page

    del outside.answers["/hook"]
    receivers.send_test(alice, webhook.pk)
    turn_of(alice, bob)
    assert len(deliver()) == 2


@pytest.mark.standalone
def test_days_of_429_neither_switch_off_nor_hold_a_new_alert(alice, bob, hook, deliver, outside):
    hook(alice, "discord")
    turn_of(alice, bob, clock="7d")
    for status in [429] * (outcomes.MAX_FAILURES + 1) + [502, 429]:
        outside.answers["/hook"] = status
        assert len(deliver(minutes=30)) == 1
    outside.answers.clear()
    turn_of(alice, bob)
    assert len(deliver()) == 2


def test_a_test_does_not_repeat_a_retry_that_is_under_way(alice, bob, hook, deliver, outside, clock):
    webhook = hook(alice)
    outside.answers["/hook"] = 503
    turn_of(alice, bob)
    deliver()
    del outside.answers["/hook"]
    clock.advance(seconds=5)
    assert delivery._claim(webhook.pk)
    receivers.send_test(alice, webhook.pk)
    assert deliver() == []
    assert len(deliver(seconds=delivery.CLAIM_SECONDS)) == 2


def test_after_a_bad_spell_a_new_alert_goes_at_once_and_brings_the_old(alice, bob, hook, deliver, outside):
    hook(alice)
    outside.answers["/hook"] = 503
    turn_of(alice, bob)
    for _half_hour in range(16):
        deliver(minutes=30)
    del outside.answers["/hook"]
    turn_of(alice, bob)
    assert len(deliver()) == 2
    assert Receiver.objects.get().problem == ""


class TestNtfysLimit:
    @pytest.fixture
    def refused(self, alice, bob, carol, hook, deliver, outside, clock):
        """Sets up carol's webhook, then has the server refuse alice's until she waits for two minutes."""

        def set_up(alices="/alice", carols=("ntfy", "/carol")):
            hook(alice, "ntfy", alices), hook(carol, *carols)
            outside.answers[alices] = 429
            turn_of(alice, bob)
            assert [len(deliver(seconds=wait)) for wait in (4, 5, 30)] == [1, 1, 1]
            turn_of(carol, bob)

        return set_up

    def test_it_holds_everyone_on_that_server(self, refused, deliver, outside):
        refused()
        outside.answers.clear()
        assert [len(deliver(seconds=119)), len(deliver(seconds=1))] == [0, 2]

    @pytest.mark.parametrize("other", [{"alices": "/alice?auth=x"}, {"carols": ("discord", "/carol")}])
    def test_another_limit_holds_nobody_else(self, refused, deliver, other):
        refused(**other)
        assert [request.path for request in deliver()] == ["/carol"]

    def test_it_switches_nothing_off(self, refused, deliver):
        refused()
        OutboxItem.objects.update(failures=outcomes.MAX_FAILURES)
        assert deliver(hours=1)
        assert not Receiver.objects.filter(enabled=False).exists()

    def test_the_player_and_the_operator_are_told(self, refused, alice, client_for):
        refused()
        assert "is limiting how many alerts" in client_for(alice).get("/settings/alerts/").text
        overview = client_for(make_moderator("mona")).get("/admin/").text
        assert "127.0.0.1" in overview and "is limiting how many alerts" in overview
        assert "/alice" not in overview


@pytest.mark.parametrize(("header", "wait"), [("90", 90), ("90.5", 90), ("9999999", 3600), ("soon", 5)])
@pytest.mark.standalone
def test_retry_after_is_followed(alice, bob, hook, deliver, outside, header, wait):
    hook(alice, "discord")
    outside.answers["/hook"] = lambda handler: handler.answer(429, {"Retry-After": header})
    turn_of(alice, bob)
    assert [len(deliver()), len(deliver(seconds=wait - 1)), len(deliver(seconds=1))] == [1, 0, 1]


@pytest.mark.parametrize(
    ("format", "status", "stays_on"),
    [("discord", 404, False), ("slack", 403, False), ("json", 410, False), ("json", 404, True)],
)
def test_each_service_has_its_own_word_for_gone(alice, bob, hook, deliver, outside, format, status, stays_on):
    hook(alice, format)
    outside.answers["/hook"] = status
    turn_of(alice, bob)
    deliver()
    assert Receiver.objects.get().enabled == stays_on


@pytest.mark.parametrize("location", ["/elsewhere", "mailto:x", "http://[bad"])
def test_a_redirect_is_a_failure(alice, bob, hook, deliver, outside, location):
    hook(alice)
    outside.answers["/hook"] = lambda handler: handler.answer(307, {"Location": location})
    turn_of(alice, bob)
    assert [request.path for request in deliver()] == ["/hook"]
    assert OutboxItem.objects.get().failures == 1 and Receiver.objects.get().problem


def writing(start, chunk, pause=0):
    def answer(handler):
        handler.wfile.write(start)
        for each in repeat(chunk):
            handler.wfile.write(each)
            time.sleep(pause)

    return answer


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (writing(b"HTTP/1.1 200 OK\r\n\r\n", b"x" * 65536), ""),
        (writing(b"HTTP/1.1 200 OK\r\nX: ", b"x" * 65536), "no_connection"),
        (writing(b"HTTP/1.1 200 OK\r\nX: ", b"x", pause=0.05), "timeout"),
        (lambda handler: handler.wfile.write(b"SSH-2.0\r\n\r\n"), "no_connection"),
    ],
    ids=["endless body", "endless headers", "slow headers", "not HTTP"],
)
def test_an_answer_is_bounded_in_size_and_time(outside, monkeypatch, answer, problem):
    if problem == "timeout":
        monkeypatch.setattr(http, "TIMEOUT_SECONDS", 0.5)
    outside.answers["/"] = answer
    assert http.post_all(f"{outside.url}/", [http.Post(b"x", {})])[0].problem == problem


def test_a_service_that_never_answers_delays_no_later_alert(
    transactional_db, alice, bob, carol, outside, hook, monkeypatch
):
    monkeypatch.setattr(delivery, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(delivery, "SENDER_THREADS", 3)
    monkeypatch.setattr(channels.Alerts, "max_receivers_per_host", 2)
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", 60)
    hook(carol, "json")
    with ReceiverServer() as dead:
        for path in "/1", "/2", "/3", "/4":
            dead.answers[path] = dead.hang
            receivers.add_webhook(alice, dead.url + path, "json")
        turn_of(alice, bob)
        worker = threading.Thread(target=lambda: (delivery.send_due(), connection.close()))
        worker.start()
        try:
            dead.wait_for("/1")
            turn_of(carol, bob)
            assert outside.wait_for()[-1].json["type"] == "turn"
            assert not alice.receivers.exclude(tried_at=None).exists()
        finally:
            dead.released.set()
            worker.join()
    assert not OutboxItem.objects.exists()


def test_several_workers_send_each_alert_once(transactional_db, alice, bob, hook, outside):
    hook(alice, "json", "/1"), hook(alice, "json", "/2")
    matches = [turn_of(alice, bob).pk for _ in range(3)]
    assert race(*[delivery.send_due] * 4) == [None] * 4
    sent = sorted((request.path, request.json["data"]["match"]) for request in outside.take())
    assert sent == [(path, pk) for path in ("/1", "/2") for pk in matches]


def test_another_worker_takes_over_from_one_that_was_killed(alice, bob, hook, deliver):
    hook(alice, "json")
    turn_of(alice, bob)
    assert len(list(delivery._claim_due([]))) == 1
    assert [len(deliver()), len(deliver(seconds=6))] == [0, 1]


def test_a_slow_send_keeps_its_claim(alice, bob, hook, deliver, clock):
    hook(alice, "json")
    turn_of(alice, bob)
    [under_way] = delivery._claim_due([])
    for _ in range(5):
        assert deliver(seconds=4) == []
        under_way.keep_claim()
