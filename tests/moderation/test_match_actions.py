from datetime import timedelta

import pytest
from django.urls import reverse

from config.refusals import Conflict, Forbidden, Invalid
from games.models import EndReason, LeaveReason, SiteClock, Status
from games.moderation import matches
from games.moderation.models import Act, AuditEntry
from games.services import leaving, verification
from tests.support.matches import fresh, play_one, play_opening, start_match, won_match
from tests.support.moderation import REASON, confirm, notices_of, page_of, preview
from tests.support.results import books, result, standing

pytestmark = pytest.mark.standalone


def shifts(response):
    return {
        s.user.username: (s.shown_before, s.shown_after) for s in response.context["preview"].ratings.shifts
    }


def places(match):
    return [seat.place for seat in fresh(match).seating]


def test_voiding_an_old_result_changes_later_ratings_as_previewed(act, moderator_client, alice, bob, carol):
    cheated = result(alice, bob)
    result(carol, alice)
    seen = shifts(preview(moderator_client, page_of(cheated, "void")))
    assert seen == {"alice": (1499, 1480), "bob": (1480, 1500), "carol": (1521, 1520)}
    assert (fresh(cheated).status, AuditEntry.objects.count()) == (Status.FINISHED, 0)

    assert act(cheated, "void").status_code == 302
    assert fresh(cheated).status == Status.VOIDED
    assert (standing(alice).shown, standing(bob), standing(carol).shown) == (1480, None, 1520)


def test_a_void_is_audited_pushed_and_told(act, pushes, mona, alice, bob):
    match = won_match("otrixx", alice, bob)
    act(match, "void")
    entry = AuditEntry.objects.get()
    assert (entry.moderator, entry.act, entry.match, entry.reason) == (mona, Act.VOID, match, REASON)
    assert not entry.own_case
    assert [push["revision"] for push in pushes if push["type"] == "match"] == [match.revision + 1]
    told = f"A moderator voided your match of Otrixx against bob. It does not count. Reason: {REASON}"
    assert notices_of(alice)[-1] == told
    assert "voided" in notices_of(bob)[-1]


def test_undoing_a_void_gives_back_exactly_the_old_ratings(act, alice, bob, carol):
    match = result(alice, bob)
    result(bob, carol)
    before = books()
    act(match, "void")
    assert books() != before
    act(match, "restore")
    assert (fresh(match).status, books()) == (Status.FINISHED, before)
    assert "counts again" in notices_of(bob)[-1]


def test_a_running_match_is_voided_for_good(act, mona, alice, bob):
    match = play_opening(start_match("ditic", [alice, bob]))
    act(match, "void")
    assert (fresh(match).status, fresh(match).deadline) == (Status.VOIDED, None)
    with pytest.raises(Conflict):
        play_one(match)
    assert [act(match, name).status_code for name in ("restore", "void", "declare")] == [409] * 3
    with pytest.raises(Conflict):
        matches.restore(mona, match.pk, REASON)
    assert AuditEntry.objects.count() == 1


def test_a_declared_result_ends_a_running_match_and_is_rated(act, moderator_client, alice, bob, carol):
    match = play_opening(start_match("otrixx", [alice, bob, carol]))
    wanted = {f"place_{colour}": place for colour, place in zip(match.colours, (3, 2, 3), strict=True)}
    seen = shifts(preview(moderator_client, page_of(match, "declare"), **wanted))
    act(match, "declare", **wanted)
    assert (fresh(match).end_reason, places(match)) == (EndReason.DECLARED, [2, 1, 2])
    assert seen == {"alice": (1500, 1490), "bob": (1500, 1520), "carol": (1500, 1490)}
    assert [standing(user).shown for user in (alice, bob, carol)] == [1490, 1520, 1490]
    assert verification.problems(match.pk) == []


def test_a_declared_result_corrects_a_finished_match(act, moderator_client, alice, bob):
    match = won_match("otrixx", alice, bob)
    first, second = (f"place_{colour}" for colour in match.colours)
    assert act(match, "declare", **{first: 1, second: 2}).status_code == 422
    assert act(match, "declare", **{first: 2}).status_code == 422
    act(match, "declare", **{first: 2, second: 1})
    assert (places(match), standing(bob).shown) == ([2, 1], 1520)
    assert fresh(match).finish_order == match.finish_order
    assert verification.problems(match.pk) == []
    assert (
        "1. White, 2. Purple → 1. Purple, 2. White"
        in moderator_client.get(page_of(AuditEntry.objects.get())).text
    )


def test_the_others_play_on_after_a_removal(act, alice, bob, carol):
    match = play_opening(start_match("ditic", [alice, bob, carol]))
    colour = match.seat_of(bob).colour
    act(match, "remove", colour=colour)
    match = fresh(match)
    assert (match.status, match.seat(colour).left) == (Status.ACTIVE, LeaveReason.REMOVED)
    assert AuditEntry.objects.get().player == bob
    assert notices_of(bob)[-1].startswith("A moderator removed you")
    assert notices_of(alice)[-1].startswith("A moderator removed bob")
    assert act(match, "remove", colour=colour).status_code == 422


def test_removing_one_of_two_previews_the_loss_that_follows(act, moderator_client, alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob]))
    colour = match.seat_of(bob).colour
    seen = shifts(preview(moderator_client, page_of(match, "remove"), colour=colour))
    act(match, "remove", colour=colour)
    assert seen == {"alice": (1500, standing(alice).shown), "bob": (1500, 1480)}
    assert places(match) == [1, 2]


def test_an_early_removal_cancels_and_says_so(act, moderator_client, alice, bob):
    match = start_match("otrixx", [alice, bob])
    assert (
        "match is cancelled"
        in preview(moderator_client, page_of(match, "remove"), colour=match.colours[0]).text
    )
    act(match, "remove", colour=match.colours[0])
    assert fresh(match).status == Status.CANCELLED


def test_a_pause_stops_moves_and_the_clock(act, clock, alice, bob):
    match = start_match("otrixx", [alice, bob], clock="1d")
    clock.advance(hours=4)
    assert act(match, "resume").status_code == 409
    act(match, "pause")
    assert act(match, "pause").status_code == 409
    clock.advance(days=5)
    leaving.time_out_overdue()
    with pytest.raises(Conflict):
        play_one(fresh(match))
    act(match, "resume")
    assert fresh(match).time_left == timedelta(hours=20)
    assert play_one(fresh(match)).seq > match.seq
    assert ["paused" in notices_of(bob)[0], "resumed" in notices_of(bob)[1]] == [True, True]


def test_time_goes_to_the_seat_on_a_day_clock(act, clock, mona, alice, bob):
    match = start_match("otrixx", [alice, bob], clock="1d")
    idle = next(colour for colour in match.colours if colour != match.to_act)
    assert act(match, "time", colour=idle, minutes=60).status_code == 422
    act(match, "time", colour=match.to_act, minutes=60)
    assert fresh(match).time_left == timedelta(hours=25)
    assert "gave you 1 hour more" in notices_of(match.seat(match.to_act).user)[-1]
    with pytest.raises(Invalid):
        matches.give_time(mona, match.pk, REASON, match.to_act, timedelta(hours=-1))


def test_time_goes_to_any_bank_on_a_live_clock(act, clock, alice, bob):
    match = start_match("otrixx", [alice, bob], clock="5+10")
    idle = next(colour for colour in match.colours if colour != match.to_act)
    act(match, "time", colour=idle, minutes=5)
    assert fresh(match).seat(idle).bank == timedelta(minutes=10)


def test_no_time_is_given_without_a_clock(act, alice, bob):
    match = start_match("otrixx", [alice, bob], clock="none", rated=False)
    assert act(match, "time", colour=match.to_act, minutes=5).status_code == 409


def test_one_switch_holds_every_clock(moderator_client, clock, alice, bob):
    match = start_match("otrixx", [alice, bob], clock="1d")
    pause, restart = (reverse(f"admin:games_match_{name}-clocks") for name in ("pause", "restart"))
    assert confirm(moderator_client, restart).status_code == 409
    confirm(moderator_client, pause)
    assert "All clocks are paused" in moderator_client.get(reverse("admin:index")).text
    clock.advance(days=3)
    leaving.time_out_overdue()
    confirm(moderator_client, restart)
    assert (SiteClock.load().paused, fresh(match).time_left) == (False, timedelta(days=1))
    assert [entry.act for entry in AuditEntry.objects.order_by("pk")] == ["pause_clocks", "resume_clocks"]


@pytest.mark.parametrize("name", ["void", "declare", "remove", "pause", "time"])
def test_nobody_moderates_their_own_match(act, moderator_client, mona, rhea, alice, name):
    match = start_match("otrixx", [mona, alice])
    assert act(match, name).status_code == 403
    assert page_of(match, name) not in moderator_client.get(page_of(match)).text
    assert (fresh(match).revision, AuditEntry.objects.count()) == (match.revision, 0)


def test_the_services_refuse_by_themselves(mona, rhea, alice, bob):
    with pytest.raises(Forbidden):
        matches.void(mona, result(mona, alice).pk, REASON)
    with pytest.raises(Forbidden):
        matches.void(bob, result(mona, alice).pk, REASON)
    with pytest.raises(Forbidden):
        matches.set_clocks_paused(bob, REASON, paused=True)
