"""Who can play with a child, and write to them."""

import pytest

from games import permissions
from games.blocks import blocking
from games.chat import writing
from games.following import follows
from games.groups import leading, membership
from games.models import Terms
from games.moderation import reports
from games.notifications import inbox, texts
from games.services import lobby
from games.tournaments import entering
from tests.support import tournaments
from tests.support.groups import group_of, logged_in_with, match_in, won_in
from tests.support.matches import fresh, play_opening
from tests.support.refusals import refused


def notices(user):
    return [texts.words(notice) for notice in inbox.notices_of(user)]


def test_a_stranger_cannot_find_follow_or_challenge_a_child(lea, carol):
    assert follows.complete(carol, "L") == follows.complete(carol, "child") == []
    for name in lea.username, "Léa":
        with refused("no_such_player"):
            follows.follow(carol, name)
        with refused("no_such_player"):
            lobby.challenge(carol, Terms("otrixx"), [name])


def test_a_child_cannot_reach_a_stranger(lea, carol):
    table, cup, club = lobby.open_table(carol, Terms("otrixx")), tournaments.opened(carol), group_of(carol)
    with refused("no_such_player"):
        lobby.challenge(lea, Terms("otrixx"), ["carol"])
    with refused("no_such_match"):
        lobby.join(table.pk, lea, invite=table.invite)
    with refused("no_such_tournament"):
        entering.join(cup.pk, lea, cup.invite)
    with refused("child"):
        membership.join(lea, club.pk, club.invite)
    assert lobby.quick_play(lea, Terms("otrixx")).people == [lea]


def test_a_member_cannot_bring_a_stranger_to_a_childs_table(group, lea, bob, carol):
    for terms in Terms("otrixx"), Terms("otrixx", group_id=group.pk):
        with refused("not_in_group"):
            lobby.challenge(bob, terms, [lea.username, "carol"])
    table = lobby.open_table(lea, Terms("otrixx"))
    with refused("no_such_match"):
        lobby.join(table.pk, carol, invite=table.invite)


def test_whatever_a_child_plays_is_private_and_unrated(group, lea, bob):
    made = [
        lobby.challenge(bob, Terms("otrixx"), [lea.username]),
        lobby.open_table(lea, Terms("otrixx")),
        lobby.open_table(lea, Terms("otrixx"), bots=["1"]),
    ]
    assert [(match.private, match.rated, match.group) for match in made] == [
        (True, False, group),
        (True, False, group),
        (True, False, None),
    ]
    assert all("Léa" in match.names.values() for match in made)
    assert notices(lea) == ["bob challenges you to a match of Otrixx."]


def test_someone_who_was_removed_can_no_longer_reach_a_child(group, alice, bob, lea, tom):
    old, running = won_in(group, lea, bob), play_opening(match_in(group, lea, bob))
    others = match_in(group, lea, tom)
    cup = tournaments.opened(alice, [bob, lea], group_id=group.pk)
    membership.remove(alice, group.pk, bob.pk)
    assert fresh(running).is_over and not cup.entrants.filter(user=bob).exists()
    assert not permissions.may_see_match(bob, others) and not cup.visible_to(bob, cup.invite)
    with refused("nobody_listens"):
        writing.say(old, bob, "", "hello")
    for player in bob, lea:
        with refused("not_in_group"):
            lobby.rematch(old.pk, player)
    with refused("no_such_group"):
        membership.join(bob, group.pk, group.invite)


def test_chat_is_set_phrases_for_everyone_until_a_leader_allows_more(group, alice, bob, cards, lea):
    match = match_in(group, lea, bob)
    for author in lea, bob:
        with refused("set_phrases"):
            writing.say(match, author, "06 12 34 56 78")
    assert str(writing.say(match, bob, "06 12 34 56 78", "luck")) == "Good luck!"
    page = logged_in_with(cards[0]).get(match.get_absolute_url()).text
    assert (
        "leaders and the site’s moderators can read" in page
        and 'name="text"' not in page.split('id="chat"')[1].split("</section>")[0]
    )
    leading.change(alice, group.pk, {"free_chat": True})
    assert str(writing.say(fresh(match), lea, "Salut")) == "Salut"


def test_leaders_read_childrens_chat_and_not_adults(group, alice, bob, carol, lea, client_for):
    membership.join(carol, group.pk, group.invite)
    writing.say(match_in(group, lea, bob), lea, "", "oops")
    writing.say(match_in(group, carol, bob), bob, "Between adults")
    page = client_for(alice).get(f"/groups/{group.pk}/chat/").text
    assert "Oops!" in page and "Between adults" not in page
    assert client_for(bob).get(f"/groups/{group.pk}/chat/").status_code == 302


@pytest.mark.parametrize("accused", ["tom", "alice"])
def test_leaders_are_told_of_a_report_unless_it_is_about_them(
    group, alice, bob, lea, tom, accused, client_for
):
    membership.set_leader(alice, group.pk, bob.pk, is_leader=True)
    author = {"tom": tom, "alice": alice}[accused]
    message = writing.say(match_in(group, lea, author), author, "", "oops")
    reports.file(lea, reports.about_message(lea, message.pk), "abuse")
    told = [user for user in (alice, bob) if "a report that concerns a child" in " ".join(notices(user))]
    assert told == ([alice, bob] if accused == "tom" else [bob])
    assert "Oops!" in client_for(bob).get(inbox.notices_of(bob)[0].path).text


def test_a_child_can_block_a_member(group, cards, lea, bob):
    client = logged_in_with(cards[0])
    client.post("/settings/blocked/bob/block/")
    with refused("blocked"):
        lobby.challenge(bob, Terms("otrixx"), [lea.username])
    assert "bob" not in client.get(group.get_absolute_url()).text.split("fellows-title")[-1]


def test_a_block_list_names_a_child_only_while_they_share_a_group(group, lea, bob, client_for):
    blocking.block(bob, lea)
    assert "Léa" in client_for(bob).get("/settings/blocked/").text
    membership.leave(bob, group.pk)
    assert "Léa" not in client_for(bob).get("/settings/blocked/").text


def test_a_member_has_no_other_way_to_write_to_a_child(group, bob, lea):
    with refused("not_leader"):
        tournaments.opened(bob, name="Call me", group_id=group.pk)
    table = lobby.open_table(bob, group.usual_terms("otrixx"), word="call-0612345678")
    assert table.seat_of(bob).word_by_server and "call" not in table.seat_of(bob).word
