import pytest
from django.core.management import call_command

from accounts import recovery
from games.notifications.alerts import receivers, web_push
from games.notifications.models import Alert, Notice, PushKey, Receiver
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
    assert not Alert.objects.exists()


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
    assert not Receiver.objects.exists()


def test_logging_out_spares_other_devices(alice, bob, phone, deliver):
    left, kept = phone(alice, "/left"), phone(alice, "/kept")
    left.client.post("/accounts/logout/")
    turn_of(alice, bob)
    assert len(kept.open(deliver())) == 1


def test_an_expired_session_has_no_device(alice, phone, clock):
    phone(alice)
    clock.advance(days=181)
    assert receivers.of(alice) == []
    call_command("clearsessions")
    assert not Receiver.objects.exists()


def test_a_reset_ends_webhooks_too(alice, bob, hook, deliver, clock):
    hook(alice)
    recovery.revoke_old_access(alice)
    clock.advance(seconds=1)
    hook(alice, path="/new")
    turn_of(alice, bob)
    assert [request.path for request in deliver()] == ["/new"]


def test_the_download_has_no_secret_and_deletion_leaves_nothing(alice, bob, phone, hook, deliver):
    phone(alice)
    secret = hook(alice, "json", "/TOKEN").secret
    turn_of(alice, bob)

    listed = data_export.export(alice)["devices_and_webhooks"]
    account_deletion.delete_account(alice)

    assert [each["format"] for each in listed] == ["push", "json"] and listed[0]["label"] == "Chrome, Android"
    assert secret not in str(listed) and "TOKEN" not in str(listed)
    assert deliver() == []
    assert not Receiver.objects.exists() and not Alert.objects.exists()


def test_a_shared_browser_belongs_to_whoever_subscribed_last(alice, bob, phone, deliver):
    phone(alice)
    device = phone(bob)
    device = phone(bob, "/renewed", device.client)
    assert list(Receiver.objects.values_list("user", flat=True)) == [bob.pk]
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
    monkeypatch.setattr(receivers, "MAX_DEVICES", 2)
    for number in range(3):
        phone(alice, f"/{number}")
    assert [receiver.url[-1] for receiver in receivers.of(alice)] == ["1", "2"]
