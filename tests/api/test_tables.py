"""Opening, joining and leaving tables through the API."""

import pytest

from accounts.models import Block
from games.models import Match
from games.ratings.farming import MAX_RATED_PER_DAY
from games.records import proof
from tests.support.results import result


def test_a_table_opens_and_starts_when_full(api, alice, bob):
    table = api(alice).post("matches", game="otrixx", players=2, rated=True, colour="p", word="Lucky").json()
    assert (table["status"], table["you"], table["seq"], table["position"]) == ("open", "P", 0, None)
    assert table["dice"]["words"] == {"P": {"word": "lucky", "by_server": False}}
    assert table["dice"]["seed_hash"] == proof.seed_hash(Match.objects.get().seed)

    match = api(bob).post(f"matches/{table['id']}/join").json()
    assert (match["status"], match["rated"], match["you"], match["seq"]) == ("active", True, "W", 1)
    assert [(seat["colour"], seat["username"]) for seat in match["seats"]] == [("W", "bob"), ("P", "alice")]
    assert [(colour, word["by_server"]) for colour, word in match["dice"]["words"].items()] == [("W", True)]
    assert match["deadline"]


def test_bots_fill_seats_and_make_the_table_casual(api, alice):
    match = api(alice).post("matches", game="ditic", players=3, bots=["strong", "3"]).json()
    assert (match["status"], match["rated"], match["casual_reason"]) == ("active", False, "bots")
    assert [(seat["username"], seat["bot"]) for seat in match["seats"][1:]] == [
        (None, "8"),
        (None, "3"),
    ]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"game": "chess"}, "no_such_game"),
        ({"game": "\0"}, "no_such_game"),
        ({"game": "\ud800"}, "invalid_request"),
        ({"players": 5}, "invalid_request"),
        ({"players": 10**30}, "invalid_request"),
        ({"clock": "2d"}, "invalid_request"),
        ({"privat": True}, "invalid_request"),
        ({"colour": "R"}, "no_such_colour"),
        ({"word": "a b"}, "bad_word"),
        ({"bots": ["perfect"]}, "no_such_level"),
        ({"bots": ["easy", "easy"]}, "too_many_bots"),
    ],
    ids=ascii,
)
def test_a_bad_table_is_refused(api, alice, refusal, fields, code):
    assert refusal(api(alice).post("matches", **{"game": "otrixx", **fields})) == (422, code)
    assert not Match.objects.exists()


def test_a_bad_field_is_named(api, alice):
    assert list(api(alice).post("matches", players=1).json()["params"]["fields"]) == ["game", "players"]


def test_a_private_table_needs_its_invite(api, alice, bob, carol, refusal):
    table = api(alice).post("matches", game="otrixx", private=True).json()
    path = f"matches/{table['id']}"
    assert refusal(api(bob).post(f"{path}/join")) == (404, "no_such_match")
    assert api(bob).post(f"{path}/join", invite=table["invite"]).json()["status"] == "active"
    assert api(bob).post(f"{path}/resign").json()["status"] == "cancelled"
    for outsider in (api(), api(carol)):
        assert (
            refusal(outsider.get(path)) == refusal(outsider.get(f"{path}/record")) == (404, "no_such_match")
        )


def test_a_block_holds(api, alice, bob, refusal):
    table = api(alice).post("matches", game="otrixx").json()
    Block.objects.create(blocker=alice, blocked=bob)
    assert refusal(api(bob).post(f"matches/{table['id']}/join")) == (403, "blocked")


def test_the_host_can_close_a_table(api, alice, bob, refusal):
    path = f"matches/{api(alice).post('matches', game='otrixx').json()['id']}"
    assert refusal(api(bob).post(f"{path}/leave")) == (403, "not_seated")
    assert api(alice).post(f"{path}/leave").json()["end_reason"] == "withdrawn"
    assert refusal(api(bob).post(f"{path}/join")) == (409, "table_closed")
    assert refusal(api().get(f"{path}/record")) == (409, "never_started")


def test_a_client_can_decline_a_table_that_would_turn_casual(api, refusal, alice, bob):
    for _ in range(MAX_RATED_PER_DAY):
        result(alice, bob)
    join = f"matches/{api(alice).post('matches', game='otrixx').json()['id']}/join"
    assert refusal(api(bob).post(join, only_rated=True)) == (409, "turns_casual")
    assert api(bob).post(join).json()["casual_reason"] == "repeated"
