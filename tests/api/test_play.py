"""Playing through the API, and what each caller sees."""

import pytest

from games import catalog
from games.records.parser import parse
from games.records.replay import final_position
from tests.support.matches import fresh, play_opening, play_until, start_match, to_act, won_match


@pytest.fixture
def match(alice, bob):
    return start_match("otrixx", [alice, bob])


def waiting(match):
    return next(seat.user for seat in match.seating if seat.colour != match.to_act)


def test_only_the_player_to_act_gets_legal_actions(api, match):
    assert api(to_act(match)).get(f"matches/{match.pk}").json()["legal"] == sorted(match.state.legal())
    assert api(waiting(match)).get(f"matches/{match.pk}").json()["legal"] == []
    seen = api().get(f"matches/{match.pk}").json()
    assert (seen["legal"], seen["you"], seen["to_act"]) == ([], None, match.to_act)


def test_an_action_is_played_once(api, match, refusal):
    player, action = api(to_act(match)), match.state.legal()[0]
    after = player.post(f"matches/{match.pk}/actions", seq=1, action=action.upper()).json()
    assert after["events"][1] == action
    assert after["seq"] == len(after["events"]) > 2
    assert list(after["position"]["tokens"]) == ["a1"]
    assert refusal(player.post(f"matches/{match.pk}/actions", seq=1, action=action)) == (409, "stale")
    assert fresh(match).seq == after["seq"]


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ("flip e5", "must_open"),
        ("roll joker", "player_to_act"),
        ("leave W", "leave_is_no_action"),
        ("place z9 WP", "bad_event"),
        ("", "unknown_verb"),
        ("\0", "unknown_verb"),
        ("x" * 201, "invalid_request"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_an_illegal_action_changes_nothing(api, match, refusal, action, code):
    assert refusal(api(to_act(match)).post(f"matches/{match.pk}/actions", seq=1, action=action)) == (
        422,
        code,
    )
    assert fresh(match).revision == match.revision


def test_others_cannot_act(api, match, carol, refusal):
    def attempt(user):
        return refusal(api(user).post(f"matches/{match.pk}/actions", seq=1, action=match.state.legal()[0]))

    assert attempt(waiting(match)) == (409, "not_your_turn")
    assert attempt(carol) == (403, "not_seated")
    assert attempt(None) == (401, "no_token")


def test_resigning_reveals_the_seed_and_a_record_that_verifies(api, match, alice, refusal):
    play_opening(match)
    assert refusal(api(alice).get(f"matches/{match.pk}/record")) == (409, "not_over")
    ended = api(alice).post(f"matches/{match.pk}/resign").json()
    assert (ended["status"], ended["winners"], ended["end_reason"]) == ("finished", ["P"], "lone")
    assert (ended["to_act"], ended["dice"]["seed"], len(ended["dice"]["words"])) == (None, match.seed, 2)
    record = parse(api().get(f"matches/{match.pk}/record").content, catalog.RULESETS)
    assert (list(record.events), record.proof.seed) == (ended["events"], match.seed)
    assert final_position(record).ending.winners == ("P",)


def test_a_running_match_keeps_its_secrets(api, alice, bob):
    match = play_until(start_match("ditic", [alice, bob]), lambda match: match.seq > 8 and match.state.hand)
    tile = "/".join(match.state.hand.faces)
    mine = api(to_act(match)).get(f"matches/{match.pk}")
    assert [event for event in mine.json()["events"] if "/" in event] == [f"drawn {tile}"]
    assert mine.json()["position"]["hand"]["faces"] == tile.split("/")
    assert match.seed not in mine.text
    for other in (api(), api(waiting(match))):
        seen = other.get(f"matches/{match.pk}")
        assert {event for event in seen.json()["events"] if "drawn" in event} == {"drawn"}
        assert seen.json()["position"]["hand"]["faces"] == []
        assert match.seed not in seen.text


def test_my_matches_are_paged_and_filtered(api, alice, bob, carol, django_assert_max_num_queries):
    done = won_match("otrixx", alice, bob)
    running = [start_match("otrixx", [alice, bob], seed=seed) for seed in range(6)]
    start_match("otrixx", [bob, carol])
    caller = api(alice)

    def listed(**query):
        page = caller.get("me/matches", **query).json()
        return [item["id"] for item in page["items"]], page["count"]

    with django_assert_max_num_queries(5):
        assert listed() == ([match.pk for match in reversed([done, *running])], 7)
    assert listed(page=2, page_size=5) == ([running[0].pk, done.pk], 7)
    assert listed(status="finished") == ([done.pk], 1)
    mine = [match.pk for match in reversed(running) if to_act(match) == alice]
    assert 0 < len(mine) < 6
    assert listed(my_turn="true") == (mine, len(mine))


def test_the_leaderboard(api, alice, bob, refusal):
    won_match("otrixx", alice, bob)
    board = api().get("leaderboard/otrixx").json()
    assert [(row["username"], row["rating"]) for row in board["items"]] == [("alice", 1520), ("bob", 1480)]
    second = api().get("leaderboard/otrixx", page=2, page_size=1).json()
    assert (second["items"][0]["rank"], second["count"]) == (2, 2)
    assert api().get("leaderboard/ditic").json() == {"items": [], "count": 0}
    assert refusal(api().get("leaderboard/chess")) == (404, "no_such_game")
    assert refusal(api().get("leaderboard/otrixx", page=0)) == (422, "invalid_request")
