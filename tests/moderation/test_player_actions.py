from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import tokens
from accounts.models import FOR_GOOD, User
from config.refusals import Forbidden
from games.chat import writing
from games.models import Event, LeaveReason, Status, Terms
from games.moderation import matches
from games.moderation.models import Act, AuditEntry
from games.ratings.leaderboard import Leaderboard
from games.services import lobby
from tests.support.matches import fresh, play_opening, start_match
from tests.support.moderation import REASON, make_moderator, notices_of, page_of, preview
from tests.support.people import make_user
from tests.support.results import result, standing

DAY = 24 * 60


def stored(user):
    return User.objects.get(pk=user.pk)


def leaders():
    return [(row.rank, row.standing.user.username) for row in Leaderboard("otrixx").page().rows]


def test_a_warning_is_told_and_kept(act, moderator_client, alice):
    act(alice, "warn")
    assert notices_of(alice) == [f"A moderator has given you a warning. Reason: {REASON}"]
    assert "Warned a player" in moderator_client.get(page_of(alice)).text


def test_a_mute_stops_chat_until_it_runs_out(act, clock, alice, bob):
    match = start_match("otrixx", [alice, bob])
    act(alice, "mute", minutes=60)
    assert "You can write in chats again on" in notices_of(alice)[0]
    with pytest.raises(Forbidden):
        writing.say(match, stored(alice), "hello")
    clock.advance(minutes=61)
    assert writing.say(match, stored(alice), "hello").pk


def test_a_mute_for_good_can_be_lifted(act, moderator_client, alice):
    assert act(alice, "unmute").status_code == 409
    act(alice, "mute", minutes=0)
    assert stored(alice).muted_until == FOR_GOOD
    assert "For good" in moderator_client.get(page_of(alice)).text
    act(alice, "unmute")
    assert not stored(alice).is_muted


def test_a_suspension_ends_sessions_sockets_and_tokens(act, pushes, client_for, alice):
    browser, token = client_for(alice), tokens.create(alice)
    act(alice, "suspend", minutes=DAY)
    assert {"type": "disconnect", "user": alice.pk} in pushes
    assert tokens.authenticate(token) is None
    assert stored(alice).suspension_reason == REASON
    assert "suspended your account until" in notices_of(alice)[0]
    act(alice, "unsuspend")
    assert browser.get(reverse("settings")).status_code == 302
    assert client_for(stored(alice)).get(reverse("settings")).status_code == 200
    assert ["has since ended" in notices_of(alice)[0], "lifted" in notices_of(alice)[1]] == [True] * 2


def test_a_suspension_frees_every_opponent_as_previewed(act, moderator_client, alice, bob, carol, dave):
    duel = play_opening(start_match("otrixx", [alice, bob]))
    three = play_opening(start_match("ditic", [alice, bob, carol]))
    new = start_match("otrixx", [alice, dave])
    table = lobby.open_table(alice, Terms("otrixx"))
    seen = preview(moderator_client, page_of(alice, "suspend"), minutes=0)
    assert seen.text.count("alice is removed from the match.") == 3
    assert {shift.user: shift.shown_after for shift in seen.context["preview"].ratings.shifts} == {
        alice: 1480,
        bob: 1520,
    }

    act(alice, "suspend", minutes=0)
    statuses = [fresh(match).status for match in (duel, three, new, table)]
    assert statuses == [Status.FINISHED, Status.ACTIVE, Status.CANCELLED, Status.CANCELLED]
    assert fresh(three).seat_of(alice).left == LeaveReason.REMOVED
    assert standing(bob).shown == 1520
    assert notices_of(carol) == ["A moderator removed alice from your match of DiTiC."]


def test_a_damaged_match_does_not_shield_a_player_from_suspension(act, alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob]))
    Event._base_manager.filter(match=match, position=1).update(text="nonsense")
    type(match).objects.update(snapshot={})
    act(alice, "suspend", minutes=0)
    assert (stored(alice).is_suspended, fresh(match).status) == (True, Status.VOIDED)


def test_a_suspended_leader_leaves_the_leaderboard_at_once(act, alice, bob):
    result(alice, bob)
    act(alice, "suspend", minutes=DAY)
    assert leaders() == [(1, "bob")]
    act(alice, "unsuspend")
    assert leaders() == [(1, "alice"), (2, "bob")]


def test_a_cheats_matches_in_a_period_are_voided(
    act, moderator_client, clock, monkeypatch, mona, rhea, alice, bob, carol
):
    monkeypatch.setattr(matches, "MATCHES_PER_TRANSACTION", 2)
    earlier = result(alice, bob)
    clock.advance(days=3)
    cheated = [result(alice, bob), result(alice, carol, game="ditic"), start_match("otrixx", [alice, bob])]
    kept = [earlier, result(bob, carol), result(alice, mona)]
    period = {"first": timezone.now().date(), "last": timezone.now().date()}
    clock.advance(days=3)
    kept.append(result(alice, bob))

    seen = preview(moderator_client, page_of(alice, "void-matches"), **period)
    assert (seen.text.count("never been played"), seen.text.count("ends for good")) == (2, 1)
    assert "1 match of your own is left" in seen.text
    act(alice, "void-matches", **period)
    assert {fresh(match).status for match in cheated} == {Status.VOIDED}
    assert {fresh(match).status for match in kept} == {Status.FINISHED}
    for shift in seen.context["preview"].ratings.shifts:
        now = standing(shift.user, shift.game.slug)
        assert (now.rating if now else 1500) == shift.after
    assert [entry.act for entry in AuditEntry.objects.order_by("pk")] == [Act.VOID_ALL, *[Act.VOID] * 3]
    assert notices_of(alice) == [f"A moderator voided 3 of your matches. Reason: {REASON}"]
    assert len(notices_of(bob)) == 2
    assert "3 matches, from" in moderator_client.get(page_of(alice)).text


def test_very_many_matches_are_voided_in_several_goes(act, moderator_client, monkeypatch, alice, bob):
    monkeypatch.setattr(matches, "MAX_VOIDED_AT_ONCE", 2)
    played, period = [result(alice, bob) for _ in range(3)], {"first": "2000-01-01", "last": "2999-01-01"}
    assert "1 more match is left" in preview(moderator_client, page_of(alice, "void-matches"), **period).text
    for expected in 2, 3:
        act(alice, "void-matches", **period)
        assert [fresh(match).status for match in played].count(Status.VOIDED) == expected


@pytest.mark.parametrize(
    ("first", "last", "status"),
    [("2020-01-02", "2020-01-01", 422), ("2020-01-01", "2020-01-02", 409), ("0001-01-01", "9999-12-31", 302)],
)
def test_any_period_gets_an_answer(act, alice, bob, first, last, status):
    result(alice, bob)
    assert act(alice, "void-matches", first=first, last=last).status_code == status


@pytest.mark.parametrize("name", ["warn", "mute", "suspend", "void-matches", "reset-link"])
@pytest.mark.standalone
def test_a_moderator_cannot_act_on_some_players(act, mona, rhea, alice, name):
    start_match("otrixx", [mona, alice])
    guest = make_user("passer", kind=User.Kind.GUEST)
    subjects = [mona, alice, rhea, make_moderator("colleague"), guest]
    assert [act(user, name, minutes=60).status_code for user in subjects] == [403, 403, 403, 403, 409]
    assert not AuditEntry.objects.exists()


def test_a_superuser_can_suspend_a_moderator_but_not_themselves(
    act, moderator_client, client_for, rhea, mona
):
    assert act(rhea, "suspend", client_for(rhea), minutes=60).status_code == 403
    act(mona, "suspend", client_for(rhea), minutes=60)
    assert stored(mona).suspended_until - timezone.now() > timedelta(minutes=59)
    assert moderator_client.get(reverse("admin:index")).status_code == 302
