from urllib.parse import urlsplit

from accounts.models import User
from games.models import Match
from games.services import leaving, lobby
from tests.support.matches import play_opening


def test_a_group_from_its_making_to_its_standings(api, refusal, alice, bob, carol, client):
    leader, member, stranger = api(alice), api(bob), api(carol)
    made = leader.post("groups", name="CE2").json()
    path = f"groups/{made['id']}"
    assert refusal(member.post(f"{path}/join", invite="wrong")) == (404, "no_such_group")
    assert member.post(f"{path}/join", invite=made["invite"]).json()["invite"] is None
    assert refusal(member.post(f"{path}/children", names=["Léa"])) == (403, "not_leader")

    items = leader.post(f"{path}/children", names=["Léa"] * 60).json()["items"]
    assert len({item["username"] for item in items}) == 60 and {item["name"] for item in items} == {"Léa"}
    client.post(urlsplit(items[0]["login_url"]).path)
    lea = client.get("/").wsgi_request.user
    assert lea == User.objects.get(username=items[0]["username"])

    assert refusal(stranger.post("matches", game="otrixx", group=made["id"])) == (404, "no_such_group")
    table = member.post("matches", game="otrixx", group=made["id"]).json()
    assert (table["group"], table["private"], table["rated"], table["invite"]) == (
        made["id"],
        True,
        False,
        None,
    )
    lobby.join(table["id"], lea)
    leaving.resign(play_opening(Match.objects.get()).pk, bob)

    group = member.get(path).json()
    assert group["members"][:3] == [
        {"username": "alice", "name": "alice", "is_bot": False, "role": "leader"},
        {"username": "bob", "name": "bob", "is_bot": False, "role": "member"},
        {"username": lea.username, "name": "Léa", "is_bot": False, "role": "child"},
    ]
    assert group["standings"]["ditic"] == []
    assert group["standings"]["otrixx"][0] == {
        "rank": 1,
        "username": lea.username,
        "name": "Léa",
        "rating": 1520,
        "matches": 1,
        "wins": 1,
    }
    assert member.post(f"{path}/leave").json() == {"id": made["id"]}
    assert refusal(member.get(path)) == (404, "no_such_group")


def test_a_groups_tournament_is_listed_for_its_members_only(api, refusal, alice, bob, carol):
    made = api(alice).post("groups", name="Club").json()
    api(bob).post(f"groups/{made['id']}/join", invite=made["invite"])
    terms = {"name": "Cup", "game": "ditic", "system": "swiss", "group": made["id"]}
    cup = api(alice).post("tournaments", **terms).json()
    assert (cup["group"], cup["invite"]) == (made["id"], None)
    assert [api(user).get("tournaments").json()["count"] for user in (bob, carol, None)] == [1, 0, 0]
    assert api(bob).post(f"tournaments/{cup['id']}/join").status_code == 200
    assert refusal(api(carol).post("tournaments", **terms)) == (404, "no_such_group")
