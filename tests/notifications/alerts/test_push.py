import pytest
from django.core.management import call_command
from django.db import OperationalError, connection

from accounts import recovery
from games.notifications import cleanup
from games.notifications.alerts import channels, devices, receivers, web_push
from games.notifications.channel import Answer
from games.notifications.models import Notice, OutboxItem, PushKey, Receiver
from games.personal_data import account_deletion, data_export
from tests.support.mail import turn_of
from tests.support.people import PASSWORD
from tests.support.receivers import Device

PAGE = "/settings/alerts/"


def test_a_turn_is_signed_encrypted_and_names_the_game_and_opponent(alice, bob, phone, deliver):
    device = phone(alice)
    matches = [turn_of(alice, bob) for _ in range(2)]

    alerts = device.open(deliver())

    assert {(a["path"], a["tag"]) for a in alerts} == {
        (f"/matches/{m.pk}/", f"match-{m.pk}") for m in matches
    }
    for alert in alerts:
        assert (alert["title"], alert["waiting"]) == ("Your turn", 2)
        assert alert["text"].startswith("Otrixx against bob. Play before ")
    assert not OutboxItem.objects.exists()


def test_it_is_in_the_players_language_and_time_zone(alice, bob, phone, deliver):
    alice.language, alice.time_zone = "fr", "Asia/Tokyo"
    alice.save()
    device = phone(alice)
    turn_of(alice, bob)

    [alert] = device.open(deliver())

    assert alert["text"].startswith("Otrixx contre bob.") and "(JST)" in alert["text"]


def test_the_key_is_made_once_and_kept_in_the_database(db):
    key = web_push.public_key()
    assert web_push.public_key() == key
    PushKey.objects.all().delete()
    assert web_push.public_key() != key


def change_password(client):
    new = "a purple token on e5"
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": new, "password2": new})


ENDINGS = {
    "log out": lambda user, client, other: client.post("/accounts/logout/"),
    "change the password here": lambda user, client, other: change_password(client),
    "change it elsewhere": lambda user, client, other: change_password(other),
    "end all sessions": lambda user, client, other: user.end_sessions(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_device_gets_nothing_once_its_log_in_has_ended(alice, bob, phone, deliver, client_for, ending):
    device = phone(alice)
    turn_of(alice, bob)
    ENDINGS[ending](alice, device.client, client_for(alice))
    turn_of(alice, bob)

    assert deliver() == []
    assert Receiver.objects.get().is_logged_out


def renew(client, device, endpoint, old):
    return client.post(f"{PAGE}device/", device.subscription(endpoint) | {"renews": old}).status_code


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.standalone
def test_a_device_goes_on_at_its_next_log_in(alice, bob, phone, deliver, client_for, outside, ending):
    device, endpoint = phone(alice), f"{outside.url}/push"
    ENDINGS[ending](alice, device.client, client_for(alice))
    alice.refresh_from_db()
    client = client_for(alice)
    assert "It is logged out." in client.get(PAGE).text
    assert renew(client_for(bob), device, endpoint, old=endpoint) == 404

    assert renew(client, device, endpoint, old="") == 204

    turn_of(alice, bob)
    assert len(device.open(deliver())) == 1


@pytest.mark.parametrize("has_failed", [False, True])
def test_a_new_subscription_takes_the_old_ones_place(alice, bob, phone, deliver, outside, has_failed):
    device = phone(alice)
    outside.answers["/push"] = 410
    turn_of(alice, bob)
    if has_failed:
        deliver()
        turn_of(alice, bob)

    assert renew(device.client, device, f"{outside.url}/new", old="") == 204

    assert [request.path for request in deliver()] == ["/new"]
    assert Receiver.objects.get().name == "Chrome, Android"


def test_two_players_who_share_a_browser_each_get_their_own(alice, bob, phone, deliver, client_for, outside):
    phone(alice, "/first").client.post("/accounts/logout/")
    device, endpoint = phone(bob), f"{outside.url}/push"
    turns = [(alice, bob, f"{outside.url}/first"), (bob, alice, endpoint), (alice, bob, endpoint)]
    for here, away, old in turns:
        assert renew(client_for(here), device, endpoint, old) == 204
        turn_of(away, here)
        assert deliver() == []
        turn_of(here, away)
        assert len(device.open(deliver())) == 1


def test_a_logged_out_device_is_the_first_to_make_room(alice, phone, monkeypatch):
    monkeypatch.setattr(devices, "MAX_DEVICES", 2)
    phone(alice, "/0")
    phone(alice, "/1").client.post("/accounts/logout/")
    phone(alice, "/2")
    assert [receiver.url[-1] for receiver in receivers.of(alice)] == ["0", "2"]


def test_a_removed_device_is_not_renewed(alice, phone, outside):
    device = phone(alice)
    device.client.post(f"{PAGE}{Receiver.objects.get().pk}/remove/")
    assert renew(device.client, device, f"{outside.url}/new", old=f"{outside.url}/push") == 404
    assert not Receiver.objects.exists()


def test_a_page_is_shown_even_if_its_log_in_cannot_be_renewed(alice, client_for, clock):
    def full_disk(execute, sql, *arguments):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    client = client_for(alice)
    client.get("/terms/")
    clock.advance(days=2)
    with connection.execute_wrapper(full_disk):
        assert client.get("/terms/").status_code == 200


@pytest.mark.standalone
def test_a_device_that_visits_every_week_keeps_its_alerts(alice, bob, phone, deliver, clock):
    device = phone(alice)
    for _week in range(30):
        clock.advance(weeks=1)
        device.client.get("/terms/")
    turn_of(alice, bob)
    assert len(device.open(deliver())) == 1


@pytest.mark.parametrize(
    ("host", "sender", "problem"),
    [
        ("web.push.apple.com", "Tessera <tessera@games.local>", "no_contact"),
        ("web.push.apple.com", "tessera@localhost", "no_contact"),
        ("web.push.apple.com", "tessera@example.org", "refused"),
        ("push.example.org", "tessera@localhost", "refused"),
    ],
)
def test_apples_refusal_of_a_local_contact_is_named(alice, settings, host, sender, problem):
    settings.DEFAULT_FROM_EMAIL = sender
    channel = channels.WebPush(Receiver(user=alice, url=f"https://{host}/never-sent-to"))
    assert channel.problem_of(Answer("refused", 403)) == problem


def test_logging_out_spares_other_devices(alice, bob, phone, deliver):
    left, kept = phone(alice, "/left"), phone(alice, "/kept")
    left.client.post("/accounts/logout/")
    turn_of(alice, bob)
    assert len(kept.open(deliver())) == 1


def test_a_device_whose_log_in_has_lapsed_is_forgotten(alice, phone, clock):
    phone(alice)
    clock.advance(days=181)
    cleanup.clear_old_notices()
    assert Receiver.objects.get().is_logged_out
    call_command("clearsessions")
    cleanup.clear_old_notices()
    assert not Receiver.objects.exists()


def test_a_reset_ends_webhooks_too(alice, bob, hook, deliver, clock):
    hook(alice)
    recovery.revoke_old_access(alice)
    clock.advance(seconds=1)
    hook(alice, path="/new")
    turn_of(alice, bob)
    assert [request.path for request in deliver()] == ["/new"]
    cleanup.clear_old_notices()
    assert Receiver.objects.get().url.endswith("/new")


def test_the_download_has_no_secret_and_deletion_leaves_nothing(alice, bob, phone, hook, deliver):
    phone(alice)
    secret = hook(alice, "json", "/TOKEN").secret
    turn_of(alice, bob)

    listed = data_export.export(alice)["devices_and_webhooks"]
    account_deletion.delete_account(alice)

    assert [each["format"] for each in listed] == ["push", "json"] and listed[0]["label"] == "Chrome, Android"
    assert secret not in str(listed) and "TOKEN" not in str(listed)
    assert deliver() == []
    assert not Receiver.objects.exists() and not OutboxItem.objects.exists()


def test_a_shared_browser_belongs_to_whoever_subscribed_last(alice, bob, phone, deliver):
    phone(alice)
    device = phone(bob)
    device = phone(bob, "/renewed", device.client)
    assert [[each.is_logged_out for each in receivers.of(user)] for user in (alice, bob)] == [[True], [False]]
    turn_of(alice, bob)
    turn_of(bob, alice)
    assert len(device.open(deliver())) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_switched_off_with_a_notice(
    alice, bob, phone, deliver, outside, status
):
    device = phone(alice)
    outside.answers["/push"] = status
    turn_of(alice, bob)
    assert len(deliver()) == 1
    turn_of(alice, bob)

    assert deliver(hours=1) == []
    assert Notice.objects.get(user=alice).kind == "receiver_off"
    assert "Alerts to Chrome, Android were switched off" in device.client.get("/notices/").text
    assert "data-stored" not in device.client.get(PAGE).text


@pytest.mark.parametrize(
    "wrong", [{"p256dh": "BAAA"}, {"p256dh": "é"}, {"auth": "AA"}, {"auth": ""}, {"endpoint": "x"}]
)
def test_a_bad_subscription_is_refused(alice, client_for, outside, wrong):
    response = client_for(alice).post(f"{PAGE}device/", Device().subscription(outside.url) | wrong)
    assert response.status_code == 422 and "address" in response.text
    assert not Receiver.objects.exists()


def test_the_oldest_device_makes_room(alice, phone, monkeypatch):
    monkeypatch.setattr(devices, "MAX_DEVICES", 2)
    for number in range(3):
        phone(alice, f"/{number}")
    assert [receiver.url[-1] for receiver in receivers.of(alice)] == ["1", "2"]
