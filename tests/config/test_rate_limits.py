import pytest
from django.test import Client

from accounts.models import User
from config import rate_limits
from tests.support.people import make_user


def test_hits_past_the_limit_wait_for_the_window(clock):
    assert [rate_limits.retry_after("a", 2, 60) for _ in range(3)] == [0, 0, 60]
    assert rate_limits.retry_after("b", 2, 60) == 0
    clock.advance(seconds=45)
    assert rate_limits.retry_after("a", 2, 60) == 15
    clock.advance(seconds=16)
    assert rate_limits.retry_after("a", 2, 60) == 0


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8::1:2", "2001:db8::"),
        (1, "192.0.2.1:5678", "192.0.2.1"),
        (2, "192.0.2.1:5678,\t[2001:db8::1]:443", "192.0.2.1"),
        (1, "[2001:DB8::1]:443", "2001:db8::"),
        (1, "[2001:db8::1]", "2001:db8::"),
        (1, "2001:db8::1:56789", "2001:db8::"),
        (1, "2001:db8:1:2:3:4:5:6:443", "2001:db8:1:2::"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "::ffff:192.0.2.1:5678", "192.0.2.1"),
        (1, "[::ffff:c000:201]:5678", "192.0.2.1"),
        (1, "64:ff9b::192.0.2.1", "192.0.2.1"),
        (1, "fe80::1%eth0", "fe80::"),
        (1, "[fe80::1%25eth0]:443", "fe80::"),
        (1, "192.0.2.1, unknown", "127.0.0.1"),
        (1, "192.0.2.1,", "127.0.0.1"),
    ],
)
def test_only_trusted_proxies_name_the_client(rf, settings, proxies, forwarded, address):
    settings.TRUSTED_PROXIES = proxies
    assert rate_limits.client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address


@pytest.mark.standalone
def test_a_class_behind_one_address_gets_in_despite_mistakes(sign_up, log_in):
    for number in range(40):
        sign_up("admin", through=Client())
        assert sign_up(f"pupil{number}", through=Client()).status_code == 302
        log_in(f"pupil{number}", "oops", through=Client())
        assert log_in(f"pupil{number}", through=Client()).status_code == 302


def test_a_flood_of_sign_ups_is_stopped_for_its_address_only(sign_up, settings, clock):
    settings.TRUSTED_PROXIES = 1
    for port in range(5000, 5100):
        sign_up("", headers={"X-Forwarded-For": f"192.0.2.1:{port}"})

    refusal = sign_up("Zoé", headers={"X-Forwarded-For": "192.0.2.1"})
    assert (refusal.status_code, User.objects.count()) == (429, 0)
    assert "Too many tries" in refusal.text
    assert sign_up("Zoé", headers={"X-Forwarded-For": "192.0.2.2:5000"}).status_code == 302


def test_wrong_passwords_lock_a_name_however_it_is_spelled(alice, log_in, clock):
    for number in range(10):
        log_in(
            ["alice", "ALICE", "ａlice"][number % 3], "wrong", headers={"Host": f"localhost:{8000 + number}"}
        )

    assert "Too many wrong tries" in log_in("alice").text
    clock.advance(minutes=6)
    assert log_in("alice").status_code == 302


def test_reset_mail_cannot_flood_an_inbox(client, db, mailoutbox):
    make_user("zoe", verified=True)
    replies = [client.post("/accounts/password/reset/", {"email": "zoe@example.org"}) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [302, 302, 302, 429]
    assert len(mailoutbox) == 3


def test_a_missing_static_file_costs_no_query(client_for, alice, django_assert_num_queries):
    client = client_for(alice)
    with django_assert_num_queries(0):
        assert client.get("/static/nothing.css").status_code == 404
