import pytest

from accounts import blocks
from games.blocks import blocking
from games.following import follows
from games.following.models import Follow
from games.live import online, stamps
from games.models import Match
from games.moderation import players
from games.personal_data import account_deletion, data_export
from tests.support.forms import forms_of
from tests.support.moderation import make_moderator
from tests.support.people import make_user
from tests.support.refusals import refused


def shown(user):
    return {each.player.username: each.is_online for each in follows.followed(user)}


def test_someone_followed_shows_as_online_and_is_challenged_in_one_tap(client_for, alice, bob, carol):
    client = client_for(alice)
    assert "Stop following" in client.post("/following/", {"name": "BOB", "profile": ""}, follow=True).text
    client.post("/following/", {"name": "carol"})
    client_for(carol).get("/poll/", {"stamp": stamps.stamp_for(carol)})
    assert list(shown(alice).items()) == [("carol", True), ("bob", False)]
    (form,) = (form for form in forms_of(client.get("/").text, "/") if form.action == "/challenge/")
    client.post(form.action, form.fields | {"game": "ditic"})
    match = Match.objects.get()
    assert (set(match.names.values()), match.clock, match.challenge) == ({"alice", "carol"}, "5+10", True)
    client.post("/following/", {"name": "bob", "stop": ""})
    assert list(shown(alice)) == ["carol"]


def test_hidden_presence_and_blocks_hold_and_a_block_cannot_be_noticed(alice, bob, carol, dave):
    for other in bob, carol, dave:
        follows.follow(alice, other.username)
    online.report([bob.pk, carol.pk, dave.pk])
    bob.hide_presence = True
    bob.save()
    blocking.block(carol, alice)
    assert shown(alice) == {"dave": True, "bob": False, "carol": False}
    blocking.block(alice, dave)
    assert "dave" not in shown(alice)
    with refused("blocked"):
        follows.follow(alice, "dave")


@pytest.mark.parametrize(
    ("name", "message"), [("nobody", "No player is called"), ("alice", "follow yourself")]
)
def test_a_bad_name_says_why(client_for, alice, name, message):
    response = client_for(alice).post("/following/", {"name": name})
    assert (response.status_code, message in response.text, f'value="{name}"' in response.text) == (
        422,
        True,
        True,
    )


def test_follows_are_limited_exported_and_erased(alice, bob, carol, monkeypatch):
    monkeypatch.setattr(follows, "MAX_FOLLOWED", 1)
    follows.follow(alice, "bob")
    follows.follow(carol, "alice")
    with refused("too_many_follows"):
        follows.follow(alice, "carol")
    assert data_export.export(alice)["following"] == ["bob"]
    account_deletion.delete_account(alice)
    assert not Follow.objects.exists()


def test_names_complete_with_the_followed_first_and_none_that_cannot_be_played(client_for, alice):
    named = {name: make_user(name) for name in ("Alain", "albert", "alma", "alba", "alexis", "aline", "bea")}
    follows.follow(alice, "alma")
    blocks.block(alice, named["alba"])
    blocks.block(named["alexis"], alice)
    players.suspend(make_moderator(), named["aline"], "Rude.", None)
    client = client_for(alice)
    assert client.get("/names/", {"q": "AL"}).json() == {"names": ["alma", "Alain", "albert"]}
    assert [client.get("/names/", {"q": text}).json()["names"] for text in ("", "%", "a\0")] == [[], [], []]
