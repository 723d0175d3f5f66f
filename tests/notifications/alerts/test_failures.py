"""Receivers that refuse, stall or misbehave."""

import threading
import time
from itertools import repeat

import pytest
from django.db import connection
from django.utils import timezone

from games.notifications import sending
from games.notifications.alerts import delivery, http, receivers
from games.notifications.models import Alert, Notice, Receiver
from tests.support.mail import turn_of
from tests.support.races import race
from tests.support.receivers import ReceiverServer


def test_a_dead_receiver_is_retried_ever_later_then_switched_off(
    alice, bob, hook, deliver, outside, client_for
):
    webhook = hook(alice)
    outside.answers["/hook"] = 500
    turn_of(alice, bob, clock="7d")
    assert len(deliver()) == 1
    for wait in delivery.RETRY_SECONDS:
        assert not Notice.objects.exists()
        assert deliver(seconds=wait - 1) == []
        assert len(deliver(seconds=1)) == 1

    assert deliver(days=1) == []
    assert Notice.objects.get().kind == "receiver_off" and not Alert.objects.exists()
    page = client_for(alice).get("/settings/alerts/").text
    assert "Switched off" in page and "HTTP 500" in page and "private words" not in page

    del outside.answers["/hook"]
    receivers.send_test(alice, webhook.pk)
    turn_of(alice, bob)
    assert len(deliver()) == 2


def test_a_test_does_not_repeat_a_retry_that_is_under_way(alice, bob, hook, deliver, outside):
    webhook = hook(alice)
    outside.answers["/hook"] = 503
    turn_of(alice, bob)
    deliver()
    del outside.answers["/hook"]
    Receiver.objects.update(claimed_until=timezone.now())
    assert delivery._claim_and_compose(webhook.pk)
    receivers.send_test(alice, webhook.pk)
    assert deliver() == []
    assert len(deliver(seconds=delivery.CLAIM_SECONDS)) == 2


def test_a_success_forgets_the_failures(alice, bob, hook, deliver, outside):
    hook(alice)
    outside.answers["/hook"] = 503
    turn_of(alice, bob)
    deliver()
    del outside.answers["/hook"]
    assert len(deliver(seconds=5)) == 1
    assert list(Receiver.objects.values_list("failures", "problem")) == [(0, "")]


@pytest.mark.parametrize(("header", "wait"), [("90", 90), ("90.5", 90), ("9999999", 3600), ("soon", 5)])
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
    assert Receiver.objects.get().failures == 1 and Receiver.objects.get().problem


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
    monkeypatch.setattr(sending, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(delivery, "SENDER_THREADS", 3)
    monkeypatch.setattr(delivery, "MAX_THREADS_PER_HOST", 2)
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", 60)
    hook(carol, "json")
    with ReceiverServer() as dead:
        for path in "/1", "/2", "/3", "/4":
            dead.answers[path] = dead.hang
            receivers.add_webhook(alice, dead.url + path, "json")
        turn_of(alice, bob)
        worker = threading.Thread(target=lambda: (delivery.send_alerts(), connection.close()))
        worker.start()
        try:
            dead.wait_for("/1")
            turn_of(carol, bob)
            assert outside.wait_for()[-1].json["type"] == "turn"
            assert not alice.receivers.exclude(tried_at=None).exists()
        finally:
            dead.released.set()
            worker.join()
    assert not Alert.objects.exists()


def test_several_workers_send_each_alert_once(transactional_db, alice, bob, hook, outside):
    hook(alice, "json", "/1"), hook(alice, "json", "/2")
    matches = [turn_of(alice, bob).pk for _ in range(3)]
    assert race(*[delivery.send_alerts] * 4) == [None] * 4
    sent = sorted((request.path, request.json["data"]["match"]) for request in outside.take())
    assert sent == [(path, pk) for path in ("/1", "/2") for pk in matches]


def test_another_worker_takes_over_from_one_that_was_killed(alice, bob, hook, deliver):
    hook(alice, "json")
    turn_of(alice, bob)
    assert len(list(delivery._claim_due([]))) == 1
    assert [len(deliver()), len(deliver(seconds=delivery.CLAIM_SECONDS))] == [0, 1]
