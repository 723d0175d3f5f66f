"""Which events are sent, to whom and when."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from games.blocks import blocking
from games.live import presence
from games.models import Match, Terms
from games.moderation import matches as moderation
from games.notifications import pending, quiet_hours
from games.notifications.models import OutboxItem
from games.services import leaving, lobby
from tests.support.boards import holding_a_drawn_tile, match_at
from tests.support.mail import end_turn, turn_of
from tests.support.matches import fresh, play_one, play_opening, play_until, start_match, to_act, won_match
from tests.support.moderation import make_moderator


@pytest.fixture
def told(alice, hook, deliver):
    """What alice's two webhooks get: the texts for a person, and the types for a program."""
    hook(alice, "ntfy", "/person"), hook(alice, "json", "/program")

    def run(**span):
        requests = deliver(**span)
        texts = [request.body.decode() for request in requests if request.path == "/person"]
        return texts, sorted(request.json["type"] for request in requests if request.path == "/program")

    return run


def test_a_turn_of_several_actions_gives_one_alert(alice, bob, told):
    match = match_at(
        "ditic-2p-six-1", [bob, alice], lambda s: holding_a_drawn_tile(s) and s.to_act == s.seats[0]
    )
    told()
    while to_act(match) == bob:
        assert told() == ([], [])
        match = play_one(match)
    texts, types = told()
    assert (len(texts), types) == (1, ["turn"])
    match = play_until(match, lambda match: to_act(match) == bob or told() != ([], []))
    assert to_act(match) == bob


def test_a_turn_that_has_been_played_is_dropped(alice, bob, told):
    end_turn(turn_of(alice, bob))
    assert told() == ([], [])
    assert not OutboxItem.objects.exists()


def test_a_challenge_is_sent_unless_it_is_withdrawn_or_blocked(alice, bob, carol, dave, told):
    lobby.challenge(bob, Terms("ditic"), ["alice"])
    lobby.cancel(lobby.challenge(carol, Terms("ditic"), ["alice"]).pk, carol)
    lobby.challenge(dave, Terms("ditic"), ["alice"])
    blocking.block(alice, dave)
    assert told() == (["bob challenges you to a match of DiTiC."], ["challenge"])


def test_a_live_start_replaces_the_first_turn(alice, bob, told):
    match = lobby.join(lobby.open_table(alice, Terms("otrixx", clock="5+10")).pk, bob)
    play_until(match, lambda match: to_act(match) == alice)
    texts, types = told()
    assert len(texts) == 1 and "Otrixx against bob" in texts[0]
    assert types == ["live_started", "turn"]


def test_a_live_start_is_sent_though_a_hidden_tab_has_opened_the_match(alice, bob, told, client_for):
    match = lobby.join(lobby.open_table(alice, Terms("otrixx", clock="5+10")).pk, bob)
    client_for(alice).get(match.get_absolute_url())
    assert len(told()[0]) == 1


def test_a_result_is_sent_with_the_rating(alice, bob, told):
    won_match("otrixx", alice, bob)
    [text], types = told()
    assert text.startswith("You won at Otrixx against bob.") and "Your rating went from" in text
    assert types == ["result"]


def test_only_a_program_hears_of_its_own_resignation_and_of_the_computer(alice, bob, told):
    won_match("otrixx", bob, alice)
    turn_of(alice, "1")
    assert told() == ([], ["result", "turn"])


def test_a_moderators_ending_is_sent_without_their_reason(alice, bob, told):
    moderation.void(make_moderator("mona"), turn_of(alice, bob).pk, "a private matter")
    [text], types = told()
    assert "was voided" in text and "private matter" not in text and types == ["result"]


def test_timing_out_of_a_match_that_goes_on_is_sent(alice, bob, carol, told, clock):
    match = turn_of(alice, bob, carol)
    clock.advance(days=4)
    leaving.time_out(match.pk)
    [text], types = told()
    assert "bob, carol" in text and types == ["timed_out"]


@pytest.mark.parametrize(("clock_name", "hours_before"), [("1d", 15), ("3d+4h", 47)])
def test_a_warning_comes_once_and_needs_no_mail(alice, bob, told, clock_name, hours_before):
    turn_of(alice, bob, clock=clock_name)
    assert told()[1] == ["turn"]
    assert told(hours=hours_before) == ([], [])
    assert told(hours=1)[1] == ["warning"]
    assert len(told()[0]) == 1
    assert told(hours=1) == ([], [])


def test_a_warning_outlasts_a_short_pause(alice, bob, told):
    match, mona = turn_of(alice, bob, clock="1d"), make_moderator("mona")
    told()
    assert told(hours=17)[0] == []  # Queued, and held for a page to report.
    moderation.set_paused(mona, match.pk, "checking", paused=True)
    assert told()[0] == []
    moderation.set_paused(mona, match.pk, "checked", paused=False)
    assert len(told()[0] + told()[0]) == 1


def test_a_paused_match_waits(alice, bob, told):
    match, mona = turn_of(alice, bob), make_moderator("mona")
    moderation.set_paused(mona, match.pk, "checking", paused=True)
    assert told() == ([], [])
    moderation.set_paused(mona, match.pk, "checked", paused=False)
    texts, types = told(seconds=10)
    assert (len(texts), types) == (1, ["turn"])


def test_a_suspended_player_gets_nothing(alice, bob, told):
    turn_of(alice, bob)
    User.objects.filter(pk=alice.pk).update(suspended_until=FOR_GOOD)
    assert told() == ([], [])


def test_a_damaged_match_holds_up_no_other(alice, bob, told):
    Match.objects.filter(pk=turn_of(alice, bob).pk).update(game="unknown")
    turn_of(alice, bob)
    assert told()[1] == ["turn"]


class TestLooking:
    @pytest.fixture
    def touch(self, alice, client_for):
        client = client_for(alice)
        return lambda match: client.post("/notices/count/", {"watching": match.pk, "touched": match.revision})

    def test_a_touch_spares_a_person_but_not_a_program(self, alice, bob, told, touch):
        touch(turn_of(alice, bob))
        assert told() == ([], ["turn"])
        assert not OutboxItem.objects.exists()

    def test_a_turn_that_came_before_the_screen_locked_is_told(self, alice, bob, told, touch):
        match = turn_of(bob, alice)
        touch(match)
        presence.report_looking(match.pk, alice.pk, "page")
        play_until(match, lambda match: to_act(match) == alice)
        assert told(seconds=8) == ([], ["turn"])
        presence.report_leaving(match.pk, alice.pk, "page")
        assert len(told(seconds=5)[0]) == 1

    def test_a_touch_on_a_board_that_is_behind_does_not_count(self, alice, bob, told, touch):
        shown = turn_of(bob, alice)
        end_turn(fresh(shown))
        touch(shown)
        assert len(told()[0]) == 1

    @pytest.mark.parametrize(("is_touched", "alerts"), [(False, 1), (True, 0)])
    def test_a_result_on_the_screen_is_told_unless_it_is_touched(
        self, alice, bob, told, touch, client_for, is_touched, alerts
    ):
        match = turn_of(bob, alice)
        leaving.resign(match.pk, bob)
        assert ">1<" not in client_for(alice).post("/notices/count/", {"watching": match.pk}).text
        if is_touched:
            touch(fresh(match))
        assert len(told()[0]) == alerts

    def test_a_touch_does_not_stop_a_warning(self, alice, bob, told, touch):
        match = turn_of(alice, bob, clock="1d")
        told(), told(hours=17)
        touch(match)
        assert len(told()[0]) == 1

    def test_another_match_does_not_count(self, alice, bob, told):
        other = turn_of(bob, alice)
        turn_of(alice, bob)
        presence.report_looking(other.pk, alice.pk, "page")
        assert len(told()[0]) == 1

    def test_a_phone_that_goes_silent_gets_it_a_little_later(self, alice, bob, told, clock):
        match = turn_of(bob, alice)
        presence.report_looking(match.pk, alice.pk, "page")
        clock.advance(seconds=1)
        play_until(match, lambda match: to_act(match) == alice)
        assert told()[0] == []
        assert len(told(seconds=9)[0]) == 1


class TestQuietHours:
    @pytest.fixture
    def at_night(self, alice, clock):
        """It is 23:00 for alice, whose quiet hours are from 22:00 to 08:00."""
        clock.traveller.move_to(datetime(2031, 1, 6, 22, tzinfo=UTC))
        clock.advance(seconds=0)
        User.objects.filter(pk=alice.pk).update(time_zone="Europe/Paris", quiet_from=22, quiet_until=8)

    def test_a_person_is_told_in_the_morning(self, at_night, alice, bob, told):
        turn_of(alice, bob)
        assert told() == ([], ["turn"])
        assert told(hours=8, minutes=59) == ([], [])
        assert len(told(minutes=1)[0]) == 1

    def test_what_would_be_lost_by_morning_does_not_wait(self, at_night, alice, bob, told):
        turn_of(alice, bob, clock="5+10")
        slow = turn_of(alice, bob, clock="3d+4h")
        Match.objects.filter(pk=slow.pk).update(deadline=timezone.now() + timedelta(hours=9, minutes=30))
        assert len(told()[0] + told()[0]) == 2

    def test_a_live_match_whose_clock_is_stopped_does_not_wait(self, at_night, alice, bob, told):
        match = turn_of(alice, bob, clock="5+10")
        Match.objects.filter(pk=match.pk).update(deadline=None, time_held=timedelta(minutes=5))
        assert len(told()[0]) == 1

    def test_switching_them_off_sends_what_waits(self, at_night, alice, bob, told, client_for):
        turn_of(alice, bob)
        assert told()[0] == []
        client_for(alice).post("/settings/alerts/", {"quiet_from": "", "quiet_until": ""})
        assert len(told()[0]) == 1

    @pytest.mark.parametrize("field", ["time_zone", "browser_time_zone"])
    def test_what_waits_follows_a_change_of_zone(self, at_night, alice, bob, told, field):
        turn_of(alice, bob)
        assert told()[0] == []
        User.objects.filter(pk=alice.pk).update(**{"time_zone": "", field: "America/New_York"})
        assert len(told()[0]) == 1

    def test_what_waits_is_left_alone_while_nothing_changes(self, at_night, alice, bob, told):
        turn_of(alice, bob)
        told()
        pending.follow_changed_settings()
        assert OutboxItem.objects.get().due_at > timezone.now() + timedelta(hours=8)

    def test_a_turn_outlasts_a_warning_that_is_withdrawn(self, at_night, alice, bob, told):
        match = turn_of(alice, bob)
        Match.objects.filter(pk=match.pk).update(deadline=timezone.now() + timedelta(hours=20))
        assert told()[0] + told()[0] == []
        Match.objects.filter(pk=match.pk).update(deadline=timezone.now() + timedelta(days=5))
        assert len(told(hours=9)[0]) == 1

    def test_mail_waits_too(self, clock, marie, paul, smtp, later):
        clock.traveller.move_to(datetime(2031, 1, 6, 23, tzinfo=UTC))
        User.objects.filter(pk=marie.pk).update(quiet_from=22, quiet_until=8)
        turn_of(marie, paul)
        later(hours=8)
        assert smtp.take(marie) == []
        later(hours=1)
        assert len(smtp.take(marie)) == 1

    @pytest.mark.parametrize(
        ("hours", "moment", "expected"),
        [
            ((22, 8), "2031-01-06T20:59", "2031-01-06T20:59"),
            ((22, 8), "2031-01-06T21:00", "2031-01-07T07:00"),
            ((22, 8), "2031-01-07T06:59", "2031-01-07T07:00"),
            ((22, 8), "2031-01-07T07:00", "2031-01-07T07:00"),
            ((9, 17), "2031-01-06T12:00", "2031-01-06T16:00"),
            ((20, 0), "2031-01-06T22:30", "2031-01-06T23:00"),
            ((22, 8), "2031-03-29T23:00", "2031-03-30T06:00"),  # The clocks go forward that night.
            ((22, 2), "2031-03-29T23:00", "2031-03-30T01:00"),  # And skip 02:00.
        ],
    )
    def test_they_follow_the_players_time_zone(self, hours, moment, expected):
        user = User(time_zone="Europe/Paris", quiet_from=hours[0], quiet_until=hours[1])
        moment, expected = (datetime.fromisoformat(f"{text}Z") for text in (moment, expected))
        assert quiet_hours.send_at(user, moment) == expected


def test_alerts_add_at_most_one_query_to_any_move(alice, bob, carol, dave, hook):
    def queries_by_move(*players):
        match, counts = play_opening(start_match("otrixx", players, rated=False)), []
        while not match.is_over:
            match = fresh(match)
            with CaptureQueriesContext(connection) as queries:
                match = play_one(match)
            counts.append(len(queries))
        return counts

    for number in range(3):
        hook(carol, path=f"/{number}"), hook(dave, "json", f"/{number}")
    added = [b - a for a, b in zip(queries_by_move(alice, bob), queries_by_move(carol, dave), strict=True)]
    assert set(added) <= {0, 1} and added[-1] == 1


def test_an_invited_guest_is_told_of_their_turn_and_the_result(client, alice, phone, deliver):
    table = lobby.open_table(alice, Terms("otrixx", rated=False))
    client.post(f"/invite/{table.invite}/", {"name": "Mamie"})
    guest = User.objects.get(kind=User.Kind.GUEST)
    device = phone(guest, client=client)
    play_until(play_opening(fresh(table)), lambda match: to_act(match) == alice)
    deliver()
    play_until(fresh(table), lambda match: to_act(match) == guest)
    assert [alert["title"] for alert in device.open(deliver())] == ["Your turn"]
    leaving.resign(table.pk, alice)
    assert [alert["title"] for alert in device.open(deliver())] == ["Your match is over"]
