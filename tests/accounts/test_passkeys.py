import json
import re
import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts import names, passkeys, personal_data, recovery
from accounts.models import FOR_GOOD, PasskeyHandle, User
from accounts.views import entrance
from config.models import SiteSettings
from config.refusals import Conflict
from games.models import Terms
from games.services import lobby
from tests.support.groups import group_of
from tests.support.passkeys import FLAG, HOST, Device, give_passkey
from tests.support.people import PASSWORD, make_user
from tests.support.races import race

pytestmark = pytest.mark.django_db

NEW = {"password1": "another long one", "password2": "another long one"}
REAUTHENTICATE = "/accounts/reauthenticate/passkey/"
SECRET = "AAAAAAAA"


@pytest.fixture(autouse=True)
def _behind_a_proxy(settings):
    """Requests still have the test client's Host header."""
    settings.BASE_URL, settings.BASE_URL_IS_SET = f"https://{HOST}", True


@pytest.fixture
def zoe(db):
    """An account with a passkey and no password."""
    user = User.objects.create_user("Zoé")
    user.device = give_passkey(user)
    return user


def prepare_signup(client, name="Zoé"):
    return client.post("/accounts/signup/prepare/", {"username": name, "passkey": "on"})


def sign_up(client, name="Zoé", device=None, **fields):
    credential = (device or Device()).create(prepare_signup(client, name).json())
    return client.post("/accounts/signup/", {"username": name, "credential": credential, **fields})


def answer(client, device):
    return {"credential": device.get(client.post("/accounts/login/prepare/").json())}


def log_in_with(client, device, **fields):
    return client.post("/accounts/login/", answer(client, device) | fields)


def reauthenticate(client, device, **fields):
    credential = device.get(client.post(f"{REAUTHENTICATE}prepare/").json())
    return client.post(REAUTHENTICATE, {"credential": credential, **fields})


def code():
    return totp.format_hotp_value(totp.hotp_value(SECRET, int(time.time()) // 30))


def test_signing_up_and_logging_in_elsewhere(client, signed_in):
    device, other = Device(), Client()
    assert sign_up(client, device=device, next="/rules/").url == "/rules/"
    assert signed_in(client)
    assert not User.objects.get(username="Zoé").has_usable_password()

    assert log_in_with(other, device, next="/dice/").url == "/dice/"
    assert signed_in(other)
    assert Authenticator.objects.get().last_used_at


def test_a_cancelled_prompt_leaves_no_account_and_the_next_has_its_own_handle(client):
    first, second = (prepare_signup(client).json()["publicKey"] for _ in range(2))
    assert (first["rp"]["id"], first["user"]["name"]) == (HOST, "Zoé")
    assert first["user"]["id"] != second["user"]["id"]
    assert not User.objects.exists()
    assert not PasskeyHandle.objects.exists()


def test_a_second_tab_gets_no_prompt_after_signing_up(client):
    sign_up(client)
    assert prepare_signup(client, "Léa").url == client.post("/accounts/login/prepare/").url == "/"


@pytest.mark.parametrize(
    ("address", "host"),
    [
        ("https://games.example.org:8443", "games.example.org"),
        ("http://localhost:8000", "localhost"),
        ("http://games.example.org", ""),
        ("http://127.0.0.1:8000", ""),
        ("https://192.0.2.7", ""),
        ("https://[2001:db8::1]", ""),
    ],
)
def test_where_passkeys_are_offered(client, client_for, alice, settings, address, host):
    settings.BASE_URL = address
    for page in "/accounts/signup/", "/accounts/login/":
        assert "".join(re.findall('data-host="(.*?)"', client.get(page).text)) == host
    assert ("/settings/passkeys/" in client_for(alice).get("/settings/").text) == bool(host)


def test_sign_ups_that_close_during_the_prompt(client):
    credential = Device().create(prepare_signup(client).json())
    SiteSettings(signups="closed").save()
    reply = client.post("/accounts/signup/", {"username": "Zoé", "credential": credential})
    assert "Sign-ups are closed" in reply.text
    assert prepare_signup(client).json()["code"] == "signups_closed"
    assert not User.objects.exists()


def test_rate_limits(client, settings, monkeypatch, clock):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    monkeypatch.setattr(entrance, "MAX_PREPARATIONS_PER_MINUTE", 2)
    assert [sign_up(Client(), name).status_code for name in ("Zoé", "Léa")] == [302, 429]
    assert prepare_signup(client, "Léa").status_code == 429
    assert client.post("/accounts/login/prepare/").status_code == 429


@pytest.mark.parametrize("is_a_race", [False, True])
def test_a_name_taken_during_the_prompt(client, monkeypatch, is_a_race):
    credential = Device().create(prepare_signup(client).json())
    make_user("Zoé")
    if is_a_race:
        monkeypatch.setattr("accounts.adapter.Adapter.clean_username", lambda self, name: name)
    page = client.post("/accounts/signup/", {"username": "Zoé", "credential": credential, "next": "/dice/"})
    for text in "already taken", 'value="Zoé2"', 'name="password1"', 'name="next" value="/dice/"':
        assert text in page.text
    assert not Authenticator.objects.exists()


def test_a_guest_stays_the_same_row(client_for, signed_in):
    guest = make_user("guest:1", kind=User.Kind.GUEST, first_name="Zoé B")
    client = client_for(guest)
    sign_up(client)
    guest.refresh_from_db()
    assert (guest.kind, guest.username, guest.first_name) == ("person", "Zoé", "")
    assert not guest.has_usable_password()
    assert signed_in(client)


def test_a_guest_who_logs_in_brings_their_matches(client, zoe):
    client.post("/computer/", {"game": "otrixx", "level": "1"})
    guest = User.objects.get(kind="guest")
    match = guest.seats.get().match
    log_in_with(client, zoe.device)
    assert zoe.seats.get().match == match


def test_an_invitation_is_taken_up(client, alice):
    table = lobby.open_table(alice, Terms("otrixx", 3, private=True))
    invite = f"/invite/{table.invite}/"
    client.get(sign_up(client, next=invite).url)
    assert table.seats.filter(user=names.find_user("Zoé")).exists()


def test_a_suspended_player_is_told_why(client, zoe, signed_in):
    User.objects.update(suspended_until=FOR_GOOD)
    assert "Your account is suspended" in log_in_with(client, zoe.device).text
    assert not signed_in(client)


@pytest.mark.parametrize(
    "fault",
    [{"origin": "https://example.org"}, {"flags": FLAG.UP}, {"key": Device().key}, {"handle": "AAAA"}],
)
def test_a_wrong_answer_logs_nobody_in(client, zoe, signed_in, fault):
    vars(zoe.device).update(fault)
    reply = log_in_with(client, zoe.device, next="/dice/")
    assert reply.url == "/accounts/login/?next=%2Fdice%2F"
    assert "That passkey was not accepted" in client.get(reply.url).text
    assert not signed_in(client)


def test_an_answer_works_once(client, client_for, zoe, signed_in):
    fields, other = answer(client, zoe.device), Client()
    client.post("/accounts/login/", fields)
    other.post("/accounts/login/prepare/")
    other.post("/accounts/login/", fields)
    assert (signed_in(client), signed_in(other)) == (True, False)


def damaged(text):
    yield from ("{", "[]", "null", "7", "{}", "\0", "[" * 9000, "x" * 30_000)
    whole = json.loads(text)
    for junk in None, 7, [], {}, "", "é", "AAAA", "oA", "gQ", "GQ", "9w":
        yield json.dumps(whole | {"response": junk})
        for name in whole["response"].keys() - ({"userHandle"} if "attestationObject" in text else set()):
            yield json.dumps(whole | {"response": whole["response"] | {name: junk}})


@pytest.mark.standalone
def test_a_damaged_answer_is_refused(client, zoe, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": None, "signup": None}
    for credential in damaged(answer(client, zoe.device)["credential"]):
        assert client.post("/accounts/login/", {"credential": credential}).url == "/accounts/login/"
        client.cookies.pop("messages")
    for credential in damaged(Device().create(prepare_signup(client, "Léa").json())):
        prepare_signup(client, "Léa")
        reply = client.post("/accounts/signup/", {"username": "Léa", "credential": credential})
        assert reply.status_code == 422


def test_adding_one_leaves_the_password_working_alone(alice, client_for, log_in):
    client, device = client_for(alice), Device()
    for path in "/settings/passkeys/add/", "/settings/passkeys/add/prepare/":
        assert client.post(path).url.startswith("/accounts/reauthenticate/?next=")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    credential = device.create(client.post("/settings/passkeys/add/prepare/").json())
    page = client.post("/settings/passkeys/add/", {"name": "My phone", "credential": credential}, follow=True)

    assert "My phone" in page.text
    assert log_in("alice", through=Client()).url == "/"
    assert log_in_with(Client(), device).url == "/"
    client.post("/accounts/2fa/recovery-codes/generate/")
    assert Authenticator.objects.get().type == "webauthn"


def test_the_most_passkeys(zoe, client_for, monkeypatch):
    monkeypatch.setattr(passkeys, "MAX_PASSKEYS", 1)
    reauthenticate(client := client_for(zoe), zoe.device)
    assert client.post("/settings/passkeys/add/prepare/").json()["code"] == "too_many_passkeys"


def test_a_passkey_is_not_the_second_factor_that_staff_need(client):
    operator = User.objects.create_superuser("operator", password=PASSWORD)
    SiteSettings(staff_need_two_factor=True).save()
    log_in_with(client, give_passkey(operator))
    assert client.get("/admin/").url == "/accounts/2fa/"


def test_two_factor_asks_for_its_code_after_a_passkey(client, zoe, signed_in, clock):
    totp.TOTP.activate(zoe, SECRET)
    step = log_in_with(client, zoe.device).url
    assert step == "/accounts/2fa/authenticate/"
    client.post(step, answer(client, zoe.device))
    assert not signed_in(client)
    client.post(step, {"code": code()})
    assert signed_in(client)


@pytest.mark.parametrize("by_the_operator", [False, True])
def test_turning_two_factor_off_leaves_only_the_passkey(zoe, client_for, by_the_operator):
    totp.TOTP.activate(zoe, SECRET)
    RecoveryCodes.activate(zoe)
    if by_the_operator:
        call_command("remove_two_factor", "Zoé")
    else:
        reauthenticate(client := client_for(zoe), zoe.device)
        client.post("/accounts/2fa/totp/deactivate/")
    assert Authenticator.objects.get() == zoe.device.row


def test_another_accounts_passkey_does_not_reauthenticate(zoe, alice, client_for):
    client = client_for(zoe)
    assert "not accepted" in reauthenticate(client, give_passkey(alice)).text
    assert client.get("/accounts/password/set/").url.startswith(REAUTHENTICATE)


def test_setting_a_first_password(zoe, client_for, log_in):
    client = client_for(zoe)
    assert client.post("/accounts/password/set/", NEW).url.startswith(REAUTHENTICATE)
    assert "another" not in str([session.get_decoded() for session in Session.objects.all()])
    reauthenticate(client, zoe.device)
    client.post("/accounts/password/set/", NEW)
    assert log_in("Zoé", NEW["password1"], through=Client()).url == "/"


def test_adding_an_address_without_a_password(zoe, client_for):
    client = client_for(zoe)
    reply = client.post("/accounts/email/", {"action_add": "", "email": "zoe@example.org"})
    assert reply.url.startswith(REAUTHENTICATE)
    reauthenticate(client, zoe.device, next="/accounts/email/")
    assert zoe.emailaddress_set.get().email == "zoe@example.org"


def test_deleting_an_account_without_a_password(zoe, client_for):
    client, page = client_for(zoe), "/settings/data/delete/"
    assert client.post(page).url == f"{REAUTHENTICATE}?next={page}"
    assert reauthenticate(client, zoe.device, next=page).url == page
    assert User.objects.get().kind == "person"
    client.post(page)
    assert User.objects.get().kind == "deleted"
    assert (Authenticator.objects.count(), PasskeyHandle.objects.count()) == (0, 0)


def test_putting_an_account_in_care_without_a_password(zoe, alice, client_for):
    client, page = client_for(zoe), f"/groups/{group_of(alice, zoe).pk}/care/"
    assert client.post(page, {"first_name": "Zoé"}).url.startswith(REAUTHENTICATE)
    reauthenticate(client, zoe.device)
    client.post(page, {"first_name": "Zoé"})
    assert User.objects.get(pk=zoe.pk).is_child
    assert log_in_with(Client(), zoe.device).url == "/accounts/login/"


def test_removing_keeps_a_way_in_and_logs_other_devices_out(zoe, client_for, signed_in):
    client, lost, spare = client_for(zoe), client_for(zoe), give_passkey(zoe)
    first, last = (f"/settings/passkeys/{each.row.pk}/remove/" for each in (zoe.device, spare))
    assert client.post(first).url.startswith(REAUTHENTICATE)
    reauthenticate(client, spare)
    client.post(first)
    assert "First add another" in client.post(last, follow=True).text
    assert list(passkeys.of(zoe)) == [spare.row]
    assert (signed_in(client), signed_in(lost)) == (True, False)
    assert log_in_with(Client(), zoe.device).url == "/accounts/login/"


def test_nobody_removes_another_players_passkey(zoe, alice, client_for):
    client = client_for(alice)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post(f"/settings/passkeys/{zoe.device.row.pk}/remove/")
    assert passkeys.of(zoe).exists()


@pytest.mark.django_db(transaction=True)
def test_two_tabs_cannot_remove_the_last_two(zoe):
    ids = [zoe.device.row.pk, give_passkey(zoe).row.pk]
    results = race(*(lambda pk=pk: passkeys.remove(zoe, pk) for pk in ids))
    assert sum(isinstance(result, Conflict) for result in results) == 1
    assert passkeys.of(zoe).count() == 1


def test_a_reset_link_gives_a_password_and_removes_the_passkeys(zoe, client, log_in):
    form = client.get(recovery.issue_reset_link(zoe)).url
    assert "This also removes your passkeys" in client.get(form).text
    assert "Your passkeys no longer work" in client.post(form, NEW, follow=True).text
    assert log_in_with(Client(), zoe.device).url == "/accounts/login/"
    assert log_in("Zoé", NEW["password1"]).url == "/"


def test_the_download_lists_passkeys_without_their_keys(alice):
    row = give_passkey(alice, "My phone").row
    data = personal_data.export(alice)
    assert data["passkeys"] == [{"name": "My phone", "created_at": row.created_at, "last_used_at": None}]
    assert data["two_factor"] == []
