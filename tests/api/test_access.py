"""Tokens, the rate limit, and the format of errors."""

import pytest
from django.db import OperationalError

from accounts.models import FOR_GOOD, User
from games.services import lobby


def test_a_revoked_token_is_refused_even_where_none_is_needed(api, alice, refusal):
    caller = api(alice)
    assert caller.get("me/matches").status_code == 200
    alice.api_tokens.all().delete()
    assert (
        refusal(caller.get("me/matches")) == refusal(caller.get("leaderboard/otrixx")) == (401, "bad_token")
    )


def test_a_suspension_holds(api, alice, refusal):
    caller = api(alice)
    User.objects.update(suspended_until=FOR_GOOD)
    assert refusal(caller.post("matches", game="otrixx")) == (401, "bad_token")


def test_a_session_is_no_token(client_for, alice, refusal):
    response = client_for(alice).get("/api/v1/me/matches")
    assert (refusal(response), response["WWW-Authenticate"]) == ((401, "no_token"), "Bearer")


def test_each_token_has_its_own_rate_limit(api, alice, refusal, settings, clock):
    assert settings.API_CALLS_PER_MINUTE == 1200
    settings.API_CALLS_PER_MINUTE = 3
    for caller in (api(alice), api(alice), api()):
        assert [caller.get("leaderboard/otrixx").status_code for _ in range(3)] == [200] * 3
        response = caller.get("leaderboard/otrixx")
        assert (refusal(response), response["Retry-After"]) == ((429, "too_many_calls"), "60")


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (b"{", (400, "bad_json")),
        (b"\xff\xfe\xfd", (400, "bad_json")),
        (b"[" * 100_000, (400, "bad_json")),
        (b"[1]", (422, "invalid_request")),
        (b"null", (422, "invalid_request")),
        (b" " * 3_000_000, (413, "too_large")),
    ],
    ids=lambda value: ascii(value[:6]),
)
def test_bad_bodies(api, alice, refusal, raw, expected):
    assert refusal(api(alice).post("matches", raw)) == expected


def test_wrong_addresses_and_methods(api, alice, refusal):
    caller = api(alice)
    for path in ("", "nothing", "matches/abc", "matches/1/"):
        assert refusal(caller.get(path)) == refusal(caller.post(path)) == (404, "no_such_call")
    assert refusal(caller.get("matches/" + "9" * 30)) == (404, "no_such_match")
    assert refusal(caller.post("matches/" + "9" * 30 + "/resign")) == (404, "no_such_match")
    response = caller.post("me/matches")
    assert (refusal(response), response["Allow"]) == ((405, "wrong_method"), "GET")


def test_a_database_failure_says_to_try_again(api, alice, refusal, monkeypatch):
    def fail(*arguments, **options):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(lobby, "open_table", fail)
    assert refusal(api(alice).post("matches", game="otrixx")) == (503, "unavailable")
