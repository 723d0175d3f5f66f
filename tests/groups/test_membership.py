import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import FOR_GOOD, User
from games.chat import writing
from games.children import care
from games.groups import leading, membership, playing
from games.live import online
from games.models import Group, Match, Status
from games.moderation import groups as moderation
from games.moderation.models import AuditEntry
from games.notifications import inbox, texts
from games.personal_data import account_deletion
from games.rules.house import read_faces
from games.services import lobby
from tests.support import tournaments
from tests.support.forms import form_on
from tests.support.groups import cards_for, children_of, group_of, logged_in_with, match_in, won_in
from tests.support.moderation import make_moderator
from tests.support.refusals import refused


@pytest.fixture
def group(alice, bob):
    return group_of(alice, bob)


def notices(user):
    return [texts.words(notice) for notice in inbox.notices_of(user)]


def test_a_link_joins_only_by_its_button_and_until_it_is_renewed(group, alice, carol, dave, client_for):
    link, client = f"/groups/invite/{group.invite}/", client_for(carol)
    assert "bob" not in client.get(link).text and not carol.memberships.exists()
    assert client.post(link).url == client.post(link).url == group.get_absolute_url()
    assert notices(alice) == ["carol has joined your group.", "bob has joined your group."]
    assert group.invite not in client.get(f"/groups/{group.pk}/members/").text
    leading.renew_invite(alice, group.pk)
    assert client_for(dave).post(link).status_code == 404


def test_a_group_has_a_size_limit(group, carol, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 2)
    with refused("group_full"):
        membership.join(carol, group.pk, group.invite)
    with refused("group_full"):
        cards_for(group, "Léa")


def test_a_member_cannot_do_what_leaders_do(group, alice, bob):
    for act in (
        lambda: membership.remove(bob, group.pk, alice.pk),
        lambda: membership.set_leader(bob, group.pk, bob.pk, is_leader=True),
        lambda: leading.change(bob, group.pk, {"free_chat": True}),
        lambda: leading.renew_invite(bob, group.pk),
        lambda: leading.close(bob, group.pk),
    ):
        with refused("not_leader"):
            act()


def test_any_leaders_note_reaches_every_child(group, alice, bob, client_for):
    cards = cards_for(group, "Léa", "Tom")
    membership.set_leader(alice, group.pk, bob.pk, is_leader=True)
    client = client_for(bob)
    for note in "First", "Friday 🎲\nask alice":
        form_on(client, f"/groups/{group.pk}/settings/").send(client, name="Class 4", note=note)
    for card in cards:
        assert notices(card.child) == ["Your group’s leaders have written a note."]
        assert "Friday 🎲<br>ask alice" in logged_in_with(card).get(group.get_absolute_url()).text


def test_an_old_settings_page_undoes_nothing(group, alice, client_for):
    client = client_for(alice)
    old = form_on(client, f"/groups/{group.pk}/settings/")
    leading.change(alice, group.pk, {"note": "Hello", "free_chat": True})
    old.send(client, name="Class 5", note="")
    group = Group.objects.get()
    assert (group.title, group.note, group.free_chat) == ("Class 5", "Hello", True)


def test_a_muted_leader_writes_no_note(group, alice):
    alice.muted_until = FOR_GOOD
    with refused("muted"):
        leading.change(alice, group.pk, {"note": "Hello"})


def test_one_tap_challenges_on_the_usual_terms_and_two_taps_make_one_match(group, alice, bob, client_for):
    faces = ["W", "P", "joker", "joker", "move", "flip"] * 2
    usual = {"game": "otrixx", "players": 2, "goal": 2, "clock": "1d", "own_dice": "on"}
    standard = group.usual_terms("otrixx").rules().standard_dice(2)
    usual["faces-otrixx-2"] = faces = faces[: sum(map(len, standard))]
    assert client_for(alice).post(f"/groups/{group.pk}/settings/otrixx/", usual).status_code == 302
    for user, other in (alice, bob), (alice, bob), (bob, alice):
        client_for(user).post(f"/groups/{group.pk}/challenge/otrixx/", {"opponent": other.pk})
    match = Match.objects.get()
    assert (match.status, match.goal, match.clock, match.group) == (Status.ACTIVE, 2, "1d", group)
    assert sorted(face for die in read_faces(match.faces) for face in die) == sorted(faces)
    form = client_for(bob).get(f"/tables/new/?group={group.pk}").context["form"]
    assert (form["goal"].value(), form.chosen_clock, form["own_dice"].value()) == (2, "1d", True)


def test_the_page_says_who_is_here_unless_they_hide_it(group, alice, bob, carol, dave):
    for user in carol, dave:
        membership.join(user, group.pk, group.invite)
    User.objects.filter(pk=carol.pk).update(hide_presence=True)
    online.report([carol.pk, dave.pk])
    assert playing.offers(alice, group).fellows == [(dave, True), (bob, False), (carol, False)]


def test_an_idle_poll_replaces_nothing_and_a_removed_members_page_reloads(group, alice, bob, client_for):
    client, url = client_for(bob), group.get_absolute_url()
    query = {"version": client.get(url).context["version"]}

    def poll():
        return client.get(url, query, headers={"HX-Request": "true"})

    assert poll().status_code == 204
    lobby.open_table(alice, group.usual_terms("ditic"))
    assert "DiTiC for 2 players" in poll().text
    membership.remove(alice, group.pk, bob.pk)
    assert poll()["HX-Refresh"] == "true"


def test_the_class_enters_its_tournament_in_one_tap_under_its_first_names(group, alice, client_for):
    cards = cards_for(group, "Léa", "Tom")
    terms = {"name": "Cup", "game": "otrixx", "players": 2, "system": "swiss", "clock": "5+10"}
    cup = client_for(alice).post(f"/tournaments/new/?group={group.pk}", terms).url
    for card in cards:
        client = logged_in_with(card)
        form_on(client, group.get_absolute_url(), f"{cup}join/").send(client)
    client_for(alice).post(f"{cup}start/")
    match = Match.objects.get()
    assert (match.group, match.private, match.rated) == (group, True, False)
    assert all(
        name in client.get(page).text for name in ("Léa", "Tom") for page in (cup, f"{cup}standings.csv")
    )


@pytest.mark.parametrize("tab", ["", "members/", "seasons/", "children/", "chat/"])
@pytest.mark.standalone
def test_a_page_takes_as_many_queries_for_many_as_for_few(group, alice, client_for, tab):
    client = client_for(alice)
    client.get(f"/groups/{group.pk}/{tab}")

    def queries_after_adding(pairs):
        for _ in range(pairs):
            one, other = children_of(group, "Léa", "Tom")
            writing.say(won_in(group, one, other), one, "", "hello")
            match_in(group, one, other), match_in(group, alice, one)
            lobby.open_table(one, group.usual_terms("ditic"))
            playing.challenge(other, group, alice.pk, "ditic", "")
            tournaments.opened(alice, [one], group_id=group.pk)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/groups/{group.pk}/{tab}").status_code == 200
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(3) <= 20


def test_deleting_the_only_leader_passes_a_group_of_adults_on_and_erases_the_name(alice, bob, carol):
    group, empty = group_of(alice, bob, carol, name="Friends of alice"), group_of(alice)
    account_deletion.delete_account(alice)
    assert (
        list(group.leaders) == [bob] and Group.objects.get(pk=group.pk).title == "Friends of Deleted account"
    )
    assert Group.objects.get(pk=empty.pk).is_closed


def test_a_moderator_replaces_a_groups_only_leader_on_the_record(group, alice, carol):
    [lea], moderator = children_of(group, "Léa"), make_moderator("mod")
    moderation.remove(moderator, group.pk, "Unkind", alice.pk)
    moderation.name_leader(moderator, group.pk, "The head teacher", "carol")
    moderation.rename(moderator, group.pk, "Rude", "Class 5")
    assert care.child_of(carol, group.pk, lea.pk) == lea and not alice.memberships.exists()
    assert notices(alice)[0].split() == [
        "A",
        "moderator",
        "removed",
        "you",
        "from",
        "a",
        "group.",
        "Reason:",
        "Unkind",
    ]
    assert [(entry.act, entry.details) for entry in AuditEntry.objects.order_by("pk")] == [
        (act, {"group": group.pk}) for act in ("remove_member", "name_leader", "rename_group")
    ]
    with refused("not_moderator"):
        moderation.close(carol, group.pk, "Mine")
