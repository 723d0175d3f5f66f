from datetime import UTC, datetime, timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone, translation

from accounts.models import User
from games.models import Clock, Match
from games.notifications import outbox
from games.notifications.models import OutboxItem
from games.services import leaving
from games.services.locking import locked, publish
from tests.support.mail import end_turn, link, turn_of
from tests.support.matches import fresh, play_until, start_match, to_act
from tests.support.people import make_user

pytestmark = pytest.mark.standalone


def test_a_turn_is_mailed_once_after_a_short_delay(marie, bob, smtp, later):
    match = turn_of(marie, bob)
    later(seconds=110)
    assert smtp.received == []
    later(seconds=10)
    [mail] = smtp.take(marie)
    assert mail["Subject"] == "Your turn at Otrixx against bob"
    assert link(match) in mail.get_content()
    later(hours=5)
    assert smtp.received == []
    assert not OutboxItem.objects.exists()


def test_a_turn_that_arrives_with_an_idle_tab_open_is_still_mailed(marie, bob, smtp, later, client_for):
    match = turn_of(marie, bob)
    tab = client_for(marie)
    assert tab.get(match.get_absolute_url()).status_code == 200
    tab.post("/notices/count/", {"watching": match.pk})
    later(minutes=2)
    assert len(smtp.take(marie)) == 1


def test_no_mail_for_a_turn_already_played(marie, bob, smtp, later):
    end_turn(turn_of(marie, bob))
    later(minutes=2)
    assert smtp.received == []
    assert not OutboxItem.objects.exists()


def test_an_earlier_turn_does_not_hurry_the_mail_for_the_next(marie, bob, smtp, later):
    match = turn_of(marie, bob)
    later(seconds=100)
    play_until(end_turn(match), lambda match: to_act(match) == marie)
    later(seconds=100)
    assert smtp.received == []
    later(seconds=20)
    assert len(smtp.take(marie)) == 1


def test_no_turn_mail_once_the_match_is_over(marie, bob, smtp, later):
    leaving.resign(turn_of(marie, bob).pk, marie)
    later(minutes=2)
    assert smtp.received == []


def test_twenty_turns_while_mail_is_down_make_one_message_of_those_still_due(marie, bob, smtp, later):
    smtp.stop()
    matches = []
    for seed in range(20):
        matches.append(turn_of(marie, bob, seed=seed))
        later(minutes=3)
    for match in matches[:8]:
        end_turn(match)
    smtp.start()
    later(hours=1)
    later(hours=1)
    [mail] = smtp.take(marie)
    assert mail["Subject"] == "Your turn in 12 matches"
    assert [match for match in matches if link(match) in mail.get_content()] == matches[8:]


def test_turns_soon_after_a_mail_wait_and_go_together_most_urgent_first(marie, bob, smtp, later):
    turn_of(marie, bob)
    later(minutes=2)
    assert len(smtp.take(marie)) == 1
    slow = turn_of(marie, bob, clock=Clock.WEEK)
    later(minutes=4)
    quick = turn_of(marie, bob, clock=Clock.DAY)
    later(minutes=4)
    assert smtp.received == []
    later(minutes=2)
    [mail] = smtp.take(marie)
    assert mail.get_content().index(link(quick)) < mail.get_content().index(link(slow))


@pytest.mark.parametrize(
    ("now", "eight"),
    [
        (datetime(2031, 1, 10, 12, tzinfo=UTC), datetime(2031, 1, 11, 7, tzinfo=UTC)),
        (datetime(2031, 1, 10, 2, tzinfo=UTC), datetime(2031, 1, 10, 7, tzinfo=UTC)),
        (datetime(2031, 3, 29, 12, tzinfo=UTC), datetime(2031, 3, 30, 6, tzinfo=UTC)),  # Summer time begins.
    ],
)
def test_the_digest_comes_at_eight_where_the_player_lives(bob, smtp, later, now, eight):
    later(seconds=(now - timezone.now()).total_seconds())
    marie = make_user("marie", verified=True, mail=User.Mail.DAILY, time_zone="Europe/Paris")
    turn_of(marie, bob)
    later(hours=1)
    turn_of(marie, bob)
    later(seconds=(eight - timezone.now()).total_seconds() - 1)
    assert smtp.received == []
    later(seconds=2)
    assert [mail["Subject"] for mail in smtp.take(marie)] == ["Your turn in 2 matches"]
    turn_of(marie, bob)
    later(hours=23)
    assert smtp.received == []


def test_mail_is_in_the_recipients_language_and_zone(bob, smtp, later):
    later(seconds=(datetime(2031, 1, 10, 12, 0, 30, tzinfo=UTC) - timezone.now()).total_seconds())
    marie = make_user("marie", verified=True, language="fr", browser_time_zone="America/Montreal")
    turn_of(marie, bob)
    later(minutes=2)
    [mail] = smtp.take(marie)
    assert "13 janvier 2031 à 07:00 (EST)" in mail.get_content()
    assert mail["Content-Language"] == "fr"
    assert translation.get_language() == "en"


def test_an_unknown_time_zone_falls_back_to_utc(bob, smtp, later):
    marie = make_user("marie", verified=True, time_zone="Atlantis/Capital")
    turn_of(marie, bob)
    later(minutes=2)
    assert "(UTC)" in smtp.take(marie)[0].get_content()


@pytest.mark.parametrize(
    "change",
    [
        lambda: EmailAddress.objects.update(verified=False),
        lambda: User.objects.update(mail=User.Mail.OFF),
        lambda: User.objects.update(is_active=False),
    ],
    ids=["unverified", "turned off", "deactivated"],
)
def test_queued_mail_is_dropped_when_it_may_no_longer_be_sent(marie, bob, smtp, later, change):
    turn_of(marie, bob)
    change()
    later(minutes=2)
    assert smtp.attempts == 0
    assert not OutboxItem.objects.exists()


def test_a_paused_turn_is_told_when_the_match_resumes(marie, bob, smtp, later):
    def set_paused(paused):
        with locked(match.pk) as held:
            held.paused = paused
            publish(held)

    match = turn_of(marie, bob)
    set_paused(True)
    later(hours=2)
    assert smtp.received == []
    set_paused(False)
    later(minutes=10)
    assert len(smtp.take(marie)) == 1


@pytest.mark.parametrize(
    ("player", "opponent", "clock", "queries"),
    [
        ({"verified": True}, None, Clock.DAY, 1),
        ({"verified": True}, None, Clock.NONE, 1),
        ({"verified": True}, None, Clock.FAST, 0),
        ({"verified": True}, "1", Clock.DAY, 0),
        ({"verified": True, "mail": User.Mail.OFF}, None, Clock.DAY, 0),
        ({}, None, Clock.DAY, 0),
    ],
)
def test_what_a_change_of_turn_costs(bob, django_assert_num_queries, player, opponent, clock, queries):
    match = turn_of(make_user("marie", **player), opponent or bob, clock=clock)
    with django_assert_num_queries(queries):
        outbox.turn_started(match)


def test_the_computers_turn_costs_no_query(marie, paul, django_assert_num_queries):
    match = play_until(start_match("otrixx", [marie, paul, "1"]), lambda match: match.waiting_for_bot)
    with django_assert_num_queries(0):
        outbox.turn_started(match)


def test_a_damaged_match_holds_up_nobody_elses_mail(marie, paul, bob, smtp, later):
    Match.objects.filter(pk=turn_of(marie, bob).pk).update(clock="gone")
    turn_of(paul, bob)
    later(minutes=2)
    assert len(smtp.take(paul)) == 1


def test_a_stopped_clock_with_little_time_is_listed_first(marie, bob, smtp, later):
    running, stopped = turn_of(marie, bob), turn_of(marie, bob)
    Match.objects.filter(pk=stopped.pk).update(deadline=None, time_held=timedelta(minutes=19))
    later(minutes=2)
    [mail] = smtp.take(marie)
    assert mail.get_content().index(link(stopped)) < mail.get_content().index(link(running))


def test_a_very_long_list_is_cut_and_says_so(marie, bob, smtp, later, monkeypatch):
    monkeypatch.setattr("games.notifications.mail.emails.MAX_LISTED", 2)
    matches = [turn_of(marie, bob) for _ in range(3)]
    Match.objects.filter(pk=matches[0].pk).update(deadline=fresh(matches[0]).deadline + timedelta(days=1))
    later(minutes=2)
    [mail] = smtp.take(marie)
    assert mail["Subject"] == "Your turn in 3 matches"
    assert link(matches[0]) not in mail.get_content()
    assert "There is more waiting" in mail.get_content()
