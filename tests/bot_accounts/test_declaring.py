"""Giving an account the label, and taking it away."""

from accounts.models import User
from games.bot_accounts import labels
from games.children import conversion
from games.groups.ladder import Ladder
from games.models import Status, Terms
from games.moderation.models import AuditEntry
from games.personal_data import account_deletion, data_export
from games.ratings import verification
from games.ratings.leaderboard import Leaderboard
from games.services import lobby
from tests.support.groups import children_of, group_of, won_in
from tests.support.matches import fresh, start_match
from tests.support.moderation import REASON, confirm, make_moderator, notices_of, page_of
from tests.support.people import make_user
from tests.support.refusals import refused
from tests.support.results import result
from tests.support.tournaments import opened

PAGE = "/settings/tokens/bot/"


def bots():
    return list(User.objects.filter(is_bot=True))


def ranked():
    assert verification.problems("otrixx") == []
    return [(row.rank, row.standing.user.username) for row in Leaderboard("otrixx").page().rows]


def test_the_owner_is_warned_must_confirm_and_has_no_way_back(client_for, alice):
    client = client_for(alice)
    assert PAGE in client.get("/settings/tokens/").text
    assert "You cannot undo this" in client.post(PAGE).text
    assert bots() == []
    page = client.post(PAGE, {"understood": "on"}, follow=True).text
    assert (bots(), "Only a moderator can remove" in page, PAGE in page) == ([alice], True, False)
    client.post(PAGE), client.post("/settings/", {"is_bot": ""})
    assert data_export.export(bots()[0])["account"]["is_bot"] is True


def test_one_call_declares_and_a_second_changes_nothing(api, alice):
    caller = api(alice)
    assert caller.post("me/bot").json() == {"username": "alice", "is_bot": True}
    table = lobby.open_table(alice, Terms("otrixx"))
    assert (caller.post("me/bot").status_code, fresh(table).status) == (200, Status.OPEN)


def test_a_leader_may_declare_but_no_guest_child_or_moderator(client_for, alice):
    [child] = children_of(group_of(alice), "Zoé")
    guest, moderator = make_user("guest:1", kind=User.Kind.GUEST), make_moderator()
    for user, code in (child, "not_ordinary"), (guest, "not_ordinary"), (moderator, "staff"):
        with refused(code):
            labels.declare(user)
    assert 'name="understood"' not in client_for(moderator).get(PAGE).text
    labels.declare(alice)
    assert bots() == [alice]


def test_a_bot_cannot_shed_its_label_by_becoming_a_child(alice, robo):
    group = group_of(alice, robo)
    with refused("bot"):
        conversion.put_in_care(robo, group.pk, "Rob")


def test_waiting_seats_are_given_up_and_open_pages_get_the_mark(client, alice, bob, carol):
    running, cup = start_match("otrixx", [alice, bob]), opened(carol, [alice])
    own, challenge = lobby.quick_play(alice, Terms("ditic")), lobby.challenge(bob, Terms("ditic"), ["alice"])
    shared = lobby.quick_play(bob, Terms("otrixx", 3))
    assert lobby.quick_play(alice, Terms("otrixx", 3)) == shared
    assert "BOT alice" not in client.get(cup.get_absolute_url()).text

    labels.declare(alice)

    assert [fresh(each).status for each in (own, challenge, running)] == ["cancelled", "cancelled", "active"]
    assert (fresh(shared).people, fresh(running).revision > running.revision) == ([bob], True)
    assert 'data-bot-accounts="W"' in client.get(running.get_absolute_url()).text
    assert "BOT alice" in client.get(cup.get_absolute_url()).text


def test_a_moderator_sets_and_removes_the_label(client_for, alice, bob):
    result(alice, bob)
    client = client_for(make_moderator())
    assert page_of(alice, "label-bot") in client.get(page_of(alice)).text
    confirm(client, page_of(alice, "label-bot"))
    assert (bots(), ranked()) == ([alice], [(1, "bob")])
    confirm(client, page_of(alice, "unlabel-bot"))
    assert (bots(), ranked()) == ([], [(1, "alice"), (2, "bob")])
    assert [entry.act for entry in AuditEntry.objects.order_by("pk")] == ["label_bot", "unlabel_bot"]
    assert notices_of(alice) == [
        f"A moderator labelled your account as a bot. Reason: {REASON}",
        f"A moderator removed your account’s bot label. Reason: {REASON}",
    ]


def test_a_bot_holds_no_rank_in_a_season_even_once_it_is_deleted(alice, robo, clock):
    group = group_of(alice, robo)
    won_in(group, robo, alice)
    season = group.seasons.get()

    def rows():
        return [(r.rank, r.name, r.matches) for r in Ladder(group, [season]).standings(season)["otrixx"]]

    assert rows() == [(1, "alice", 1)]
    clock.advance(days=800)
    account_deletion.delete_account(robo)
    assert (rows(), robo.display_name) == ([(1, "alice", 1)], "BOT Deleted account")
