"""What leaders do with children's accounts, and how long those are kept."""

import pytest

from accounts import tokens
from accounts.models import User
from config.models import SitePage, SiteSettings
from games import permissions
from games.children import care, conversion, expiry, overview
from games.children.models import Card
from games.exercises.models import Progress
from games.groups import leading, membership
from games.lessons import steps
from games.models import Status
from games.notifications import inbox, texts
from games.personal_data import account_deletion
from games.ratings.leaderboard import Leaderboard
from tests.support.groups import children_of, group_of, logged_in_with, match_in, won_in
from tests.support.matches import fresh, play_opening, start_match, won_match
from tests.support.people import PASSWORD
from tests.support.refusals import refused

NEW_ACCOUNT = {"username": "lynx", "password1": PASSWORD, "password2": PASSWORD}


def stored(user):
    return User.objects.get(pk=user.pk)


def test_the_table_has_each_childs_lessons_puzzles_and_matches(group, lea, tom):
    Progress.objects.create(
        user=lea, game="ditic", steps=[steps.of_game("ditic")[0].slug, "gone"], solved=[1, 2]
    )
    won_in(group, lea, tom)
    assert overview.rows(group) == [
        (lea, True, ["alice"], False, 1, 2, 1, 1),
        (tom, True, ["alice"], False, 0, 0, 1, 0),
    ]


def test_every_leader_can_rename_download_and_delete(group, alice, bob, lea, tom, client_for):
    match, page = won_in(group, lea, tom), f"/groups/{group.pk}/children/{lea.pk}/"
    membership.set_leader(alice, group.pk, bob.pk, is_leader=True)
    client = client_for(bob)
    client.post(page, {"first_name": "Léa 🦊"})
    assert fresh(match).revision > match.revision and "Léa 🦊" in fresh(match).names.values()
    data = client.get(f"{page}download/").json()
    assert (data["account"]["first_name"], data["groups"][0]["role"], len(data["matches"])) == (
        "Léa 🦊",
        "child",
        1,
    )
    client.post(f"{page}delete/")
    assert sorted(fresh(match).names.values()) == ["Deleted account", "Tom"]
    assert "Léa" not in str(list(User.objects.values())) and Card.objects.get().user == tom


def test_a_leader_has_no_power_over_an_adults_account(group, alice, bob):
    for act in care.delete, conversion.hand_over_token, lambda *ids: care.rename(*ids, "X"):
        with refused("not_in_care"):
            act(alice, group.pk, bob.pk)
    with refused("not_in_care"):
        care.replace_cards(alice, group.pk, [bob.pk])


def test_a_child_in_two_groups_is_managed_by_one(group, alice, carol, lea, client_for):
    family = group_of(carol)
    with refused("no_such_group"):
        care.put_in_group(alice, group.pk, lea.pk, family, move=False)
    membership.join(alice, family.pk, family.invite)
    client_for(alice).post(
        f"/groups/{group.pk}/children/{lea.pk}/groups/", {"group": family.pk, "move": "no"}
    )
    assert "Looked after by alice" in client_for(carol).get(f"/groups/{family.pk}/children/").text
    with refused("not_in_care"):
        care.delete(carol, family.pk, lea.pk)
    with refused("in_care"):
        membership.remove(alice, group.pk, lea.pk)
    membership.remove(carol, family.pk, lea.pk)
    assert lea.memberships.get().group == group


def test_a_moved_child_keeps_their_card_and_is_managed_by_the_new_leaders(group, cards, alice, carol, lea):
    other, old = group_of(carol, alice), won_in(group, lea, alice)
    care.put_in_group(alice, group.pk, lea.pk, other, move=True)
    assert care.child_of(carol, other.pk, lea.pk) == lea
    with refused("not_in_care"):
        care.child_of(alice, group.pk, lea.pk)
    assert logged_in_with(cards[0]).get("/groups/").url == other.get_absolute_url()
    assert sorted(fresh(old).names.values()) == ["Private account", "alice"]


def test_children_are_never_left_without_a_leader(group, alice, bob, lea, client_for):
    for act in (
        lambda: membership.leave(alice, group.pk),
        lambda: membership.set_leader(alice, group.pk, alice.pk, is_leader=False),
        lambda: account_deletion.delete_account(alice),
    ):
        with refused("only_leader"):
            act()
    assert "only leader of Class 4" in client_for(alice).get("/settings/data/delete/").text
    with refused("child"):
        membership.set_leader(alice, group.pk, lea.pk, is_leader=True)
    membership.set_leader(alice, group.pk, bob.pk, is_leader=True)
    account_deletion.delete_account(alice)
    assert care.child_of(bob, group.pk, lea.pk) == lea


def test_a_handed_over_account_is_an_ordinary_one_with_its_history(
    group, cards, alice, lea, tom, client, log_in
):
    match, tablet = won_in(group, lea, tom), logged_in_with(cards[0])
    link = f"/hand-over/{conversion.hand_over_token(alice, group.pk, lea.pk)}/"
    assert client.post(link, NEW_ACCOUNT | {"username": "bob"}).status_code == 422
    assert client.post(link, NEW_ACCOUNT | {"password1": "1234", "password2": "1234"}).status_code == 422
    assert client.post(link, NEW_ACCOUNT).url == "/"
    assert client.get("/settings/tokens/").status_code == 200
    assert "lynx" in fresh(match).names.values() and stored(lea).first_name == ""
    assert stored(lea).memberships.get().role == "member"
    assert tablet.get("/settings/").status_code == 302
    assert [tablet.get(path).status_code for path in (link, cards[0].path)] == [404, 404]
    assert log_in("lynx", through=tablet).status_code == 302
    with refused("not_in_care"):
        care.delete(alice, group.pk, lea.pk)


@pytest.mark.parametrize("because", ["new card", "age", "no longer a leader", "no sign-ups"])
def test_a_hand_over_link_stops_working(group, alice, bob, lea, client, clock, because):
    token = conversion.hand_over_token(alice, group.pk, lea.pk)
    if because == "new card":
        care.replace_cards(alice, group.pk, [lea.pk])
    elif because == "age":
        clock.advance(days=15)
    elif because == "no sign-ups":
        SiteSettings.objects.update_or_create(pk=1, defaults={"signups": "closed"})
    else:
        membership.set_leader(alice, group.pk, bob.pk, is_leader=True)
        membership.leave(alice, group.pk)
    assert client.post(f"/hand-over/{token}/", NEW_ACCOUNT).status_code in (403, 404)
    assert stored(lea).is_child


def test_an_ordinary_account_is_put_in_care_with_its_password(group, alice, bob, carol, client_for, log_in):
    rated, running = won_match("otrixx", bob, carol), play_opening(start_match("otrixx", [bob, carol]))
    solo = start_match("otrixx", [bob, "1"])
    tokens.create(bob)
    client, elsewhere, page = client_for(bob), client_for(bob), f"/groups/{group.pk}/care/"
    assert client.post(page, {"first_name": "Robert", "password": "wrong"}).status_code == 422
    assert not stored(bob).is_child

    [(card, *_)] = client.post(page, {"first_name": "Robert", "password": PASSWORD}).context["cards"]
    assert care.child_of(alice, group.pk, bob.pk) == card.child and not bob.api_tokens.exists()
    assert (client.get("/settings/").status_code, elsewhere.get("/settings/").status_code) == (200, 302)
    assert log_in("bob", through=elsewhere).status_code == 200
    assert sorted(fresh(rated).names.values()) == ["Private account", "carol"] and fresh(running).is_over
    assert (fresh(solo).status, fresh(solo).private) == (Status.ACTIVE, True)
    assert [row.standing.user for row in Leaderboard("otrixx").page(1, 10, "").rows] == [carol]

    conversion.hand_over(conversion.hand_over_token(alice, group.pk, bob.pk), "bob", PASSWORD)
    assert len(Leaderboard("otrixx").page(1, 10, "").rows) == 2


def test_closing_a_group_deletes_the_accounts_in_its_care_only(group, cards, alice, carol, lea, tom):
    family = group_of(carol, alice)
    membership.join(carol, group.pk, group.invite)
    care.put_in_group(alice, group.pk, tom.pk, family, move=True)
    care.put_in_group(carol, family.pk, tom.pk, group, move=False)
    match, tablet = match_in(group, lea, tom), logged_in_with(cards[0])
    leading.close(alice, group.pk)
    assert tablet.get("/settings/").status_code == 302 and tablet.post(cards[0].path).status_code == 404
    expiry.delete_closed()
    assert (stored(lea).kind, stored(tom).kind) == ("deleted", "child") and fresh(match).is_over


def test_an_unused_account_is_deleted_only_after_a_warning(group, cards, alice, lea, tom, clock):
    clock.advance(days=800)
    for _ in range(2):
        expiry.delete_unused()
    warnings = [text for notice in inbox.notices_of(alice) if "for a year" in (text := texts.words(notice))]
    assert len(warnings) == 1 and stored(lea).is_child
    clock.advance(days=59)
    logged_in_with(cards[1])
    expiry.delete_unused()
    assert stored(lea).is_child
    clock.advance(days=2)
    expiry.delete_unused()
    assert (stored(lea).kind, stored(tom).kind) == ("deleted", "child")


def test_the_privacy_page_says_how_long_even_under_an_operators_text(client, db):
    SitePage.objects.create(slug="privacy", language="en", text="Our own words.")
    assert expiry.UNUSED_FOR.days == 365
    assert (
        f"a year without use, its leaders are told, and {expiry.NOTICE.days} days later"
        in client.get("/privacy/").text
    )


def test_a_removed_leader_cannot_come_back_with_a_card_that_they_printed(group, cards, alice, bob, tom):
    membership.set_leader(alice, group.pk, bob.pk, is_leader=True)
    [from_bob] = care.replace_cards(bob, group.pk, [tom.pk])
    kept = logged_in_with(cards[0], own_device="on")
    membership.remove(bob, group.pk, alice.pk)
    assert kept.get("/settings/").status_code == 302
    assert [kept.post(card.path).status_code for card in (cards[0], from_bob)] == [404, 302]
    assert "cards that alice printed no longer work" in texts.words(inbox.notices_of(bob)[0])


def test_a_group_that_an_account_leaves_for_care_learns_neither_its_first_name_nor_its_presence(
    group, bob, carol
):
    match = won_in(group_of(carol, bob), bob, carol)
    child = conversion.put_in_care(bob, group.pk, "Robert").child
    assert sorted(fresh(match).names.values()) == ["Private account", "carol"]
    assert permissions.with_visible_presence(carol, [child]) == []
    assert permissions.with_visible_presence(child, [carol]) == []


def test_a_leaders_download_names_no_child_of_another_group(group, alice, carol, lea, tom, client_for):
    family = group_of(carol, alice)
    care.put_in_group(alice, group.pk, lea.pk, family, move=False)
    membership.leave(alice, family.pk)
    won_in(family, lea, *children_of(family, "Maxence")), won_in(group, lea, tom)
    data = client_for(alice).get(f"/groups/{group.pk}/children/{lea.pk}/download/")
    assert len(data.json()["matches"]) == 2 and "Tom" in data.text and "Maxence" not in data.text


@pytest.mark.parametrize("how", ["leaves", "deletes their account", "is not in the child's new group"])
def test_a_card_works_only_while_its_printer_is_in_the_group(group, cards, alice, bob, lea, how):
    membership.set_leader(alice, group.pk, bob.pk, is_leader=True)
    kept = logged_in_with(cards[0], own_device="on")
    if how == "leaves":
        membership.leave(alice, group.pk)
    elif how == "deletes their account":
        account_deletion.delete_account(alice)
    else:
        care.put_in_group(bob, group.pk, lea.pk, group_of(bob), move=True)
    assert (kept.get("/settings/").status_code, kept.post(cards[0].path).status_code) == (302, 404)
    assert "printed no longer work" in texts.words(inbox.notices_of(bob)[0])
