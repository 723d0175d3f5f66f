"""Managing receivers, on the settings page and through the API."""

import pytest
from django.test import Client

from accounts import tokens
from games.notifications.alerts import receivers
from games.notifications.models import Receiver
from tests.support.mail import turn_of

PAGE, API = "/settings/alerts/", "/api/v1/me/webhooks"


def api_for(user):
    return Client(headers={"Authorization": f"Bearer {tokens.create(user)}"})


def add(api, url, format="json"):
    return api.post(API, {"url": url, "format": format}, "application/json")


def test_a_bot_adds_lists_hears_and_removes(alice, bob, outside, deliver):
    api = api_for(alice)
    added = add(api, outside.url).json()
    assert added["secret"].startswith("whsec_")
    assert add(api, outside.url).json() == added
    assert api.get(API).json() == {"items": [{k: v for k, v in added.items() if k != "secret"}], "count": 1}
    match = turn_of(alice, bob)
    assert [(r.json["type"], r.json["data"]["match"]) for r in deliver()] == [("turn", match.pk)]

    assert api_for(bob).delete(f"{API}/{added['id']}").json()["code"] == "no_such_webhook"
    assert Client().delete(f"{API}/{added['id']}").status_code == 401
    turn_of(alice, bob)
    assert [api.delete(f"{API}/{added['id']}").status_code for _ in range(2)] == [200, 404]
    assert deliver() == []


def test_the_api_refuses_what_it_should(alice, outside, settings, phone):
    api = api_for(alice)
    phone(alice)
    assert api.get(API).json()["count"] == 0
    assert api.delete(f"{API}/{Receiver.objects.get().pk}").status_code == 404
    assert add(api, outside.url, "push").status_code == 422
    assert add(api, outside.url, "ntfy").json()["secret"] is None
    answers = [add(api, f"{outside.url}/{number}") for number in range(receivers.MAX_WEBHOOKS)]
    assert [answer.status_code for answer in answers[-2:]] == [200, 409]
    settings.ALLOW_PRIVATE_HOOKS = False
    private = add(api, outside.url)
    assert (private.status_code, private.json()["code"]) == (422, "private_address")


def test_a_webhook_is_added_tested_and_removed_on_the_page(alice, bob, client_for, outside, deliver):
    client, other = client_for(alice), client_for(bob)
    for _ in range(2):
        client.post(f"{PAGE}webhooks/", {"url": f"{outside.url}/turns", "format": "ntfy"})
    pk = Receiver.objects.get().pk
    other.post(f"{PAGE}{pk}/test/"), other.post(f"{PAGE}{pk}/remove/")
    assert deliver() == []

    assert "Sending a test" in client.post(f"{PAGE}{pk}/test/", follow=True).text
    assert [request.body for request in deliver()] == [b"It works. Your alerts will arrive here."]
    assert "Last alert sent on" in client.get(PAGE).text
    assert "127.0.0.1/turns" not in client.post(f"{PAGE}{pk}/remove/", follow=True).text
    assert "has been removed" in client.post(f"{PAGE}{pk}/test/", follow=True).text


def test_a_failed_test_says_why_and_is_not_retried(alice, client_for, hook, outside, deliver):
    client = client_for(alice)
    outside.answers["/hook"] = 400
    client.post(f"{PAGE}{hook(alice).pk}/test/")
    assert [len(deliver()), len(deliver(hours=1))] == [1, 0]
    assert "It refused the alert. (HTTP 400)" in client.get(PAGE).text


def test_tests_have_a_limit(alice, client_for, hook, deliver):
    client, path = client_for(alice), f"{PAGE}{hook(alice).pk}/test/"
    for _ in range(receivers.MAX_TESTS):
        client.post(path)
    assert "You have sent many tests" in client.post(path, follow=True).text
    assert len(deliver()) == receivers.MAX_TESTS


def test_a_refused_address_stays_in_the_form(alice, client_for, outside, settings):
    settings.ALLOW_PRIVATE_HOOKS = False
    response = client_for(alice).post(f"{PAGE}webhooks/", {"url": outside.url, "format": "slack"})
    assert response.status_code == 422
    assert "private network" in response.text and f'value="{outside.url}"' in response.text


@pytest.mark.parametrize(
    ("hours", "stored"), [(("0", "7"), (0, 7)), (("22", ""), None), (("8", "8"), None), (("24", "1"), None)]
)
def test_quiet_hours_need_two_different_hours(alice, client_for, hours, stored):
    response = client_for(alice).post(
        PAGE, {"quiet_from": hours[0], "quiet_until": hours[1], "mail": "daily"}
    )
    alice.refresh_from_db()
    assert response.status_code == (302 if stored else 422)
    assert (alice.quiet_from, alice.quiet_until) == (stored or (None, None))
    assert alice.mail == ("daily" if stored else "prompt")
