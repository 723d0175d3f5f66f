"""A failure of the server also comes as `{code, message, params}`."""

from tests.support.matches import to_act


def test_a_match_damaged_beyond_repair_says_so(api, refusal, damaged):
    caller, path = api(to_act(damaged)), f"matches/{damaged.pk}"
    move = caller.post(f"{path}/actions", seq=damaged.seq, action=min(damaged.state.legal()))
    assert [refusal(reply) for reply in (caller.get(path), move)] == [(409, "damaged")] * 2
    assert caller.get("me/matches").json()["count"] == 1
