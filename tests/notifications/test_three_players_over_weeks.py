"""A slow match from its invitation to its ratings, under the worker's real jobs and a real mail server."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games import worker
from games.models import LeaveReason, Match, Status, Terms
from games.notifications import inbox, texts
from games.ratings import lookup
from games.services import lobby, uptime, verification
from tests.support.mail import end_turn, link
from tests.support.matches import fresh, to_act, won_match
from tests.support.people import PASSWORD


@pytest.fixture
def wait(clock, smtp):
    def let_time_pass(**span):
        clock.advance(**span)
        for job in worker.JOBS:
            job.run()

    return let_time_pass


def sign_up_through(invitation, name):
    visitor = Client()
    sign_up_page = visitor.post(invitation, {"word": name}).url
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    landing = visitor.post(sign_up_page, form, follow=True)
    return User.objects.get(username=name), landing.request["PATH_INFO"]


def elo(rating, *results):
    """A new player's rating after a three-seat match, from (opponent's rating, score) pairs."""
    return rating + 40 / 2 * sum(score - 1 / (1 + 10 ** ((other - rating) / 400)) for other, score in results)


@pytest.mark.standalone
def test_three_players_over_weeks(marie, paul, client_for, clock, smtp, wait):
    def play_until_turn_of(user):
        while to_act(fresh(match)) != user:
            wait(hours=12)
            end_turn(fresh(match))

    def subjects(user):
        return [mail["Subject"] for mail in smtp.take(user)]

    # An earlier result, so that the three do not start level: 1520, 1480 and a newcomer's 1500.
    won_match("otrixx", marie, paul)
    began = timezone.now()

    # A private table. One friend has an account, and the other signs up from the link two days later.
    match = lobby.open_table(marie, Terms("otrixx", 3, private=True), word="marie")
    Match.objects.filter(pk=match.pk).update(seed="5" * 64)
    invitation = f"/invite/{match.invite}/"
    client_for(paul).post(invitation, {"word": "paul"})
    wait(days=2)
    zoe, landing = sign_up_through(invitation, "zoe")
    assert landing == match.get_absolute_url()
    assert (fresh(match).status, fresh(match).rated) == (Status.ACTIVE, True)
    assert [seat.word for seat in fresh(match).seating] == ["marie", "paul", "zoe"]
    for user in (zoe, paul, marie, zoe, paul, marie):
        play_until_turn_of(user)

    # Marie leaves for ten days, one day into her three. Her vacation ends by itself.
    wait(days=1)
    client_for(marie).post("/settings/vacation/", {"days": 10})
    smtp.take(marie)
    wait(days=9)
    assert (fresh(match).deadline, subjects(marie)) == (None, [])
    wait(days=1)
    assert fresh(match).deadline == timezone.now() + timedelta(days=2)
    wait(minutes=2)
    assert subjects(marie) == ["Your vacation is over, and your clocks are running again."]

    # The site is down across Zoe's deadline, and she gets the time back.
    play_until_turn_of(zoe)
    wait(days=2)
    clock.outage(days=4)
    for job in worker.JOBS:
        job.run()
    uptime.record_server_heartbeat(restarted=True)
    wait(hours=23)
    assert to_act(fresh(match)) == zoe
    assert fresh(match).deadline == timezone.now() + timedelta(hours=1)

    # Paul is told of his turn, then warned, and still does not play.
    end_turn(fresh(match))
    play_until_turn_of(paul)
    smtp.take(paul)
    wait(minutes=15)
    assert subjects(paul) == ["Your turn at Otrixx against marie, zoe"]
    wait(days=2)
    wait(minutes=1)
    [warning] = smtp.take(paul)
    assert warning["Subject"] == "Time is running out at Otrixx against marie, zoe"
    assert link(match) in warning.get_content()
    wait(days=1)
    assert (fresh(match).status, fresh(match).seat_of(paul).left) == (Status.ACTIVE, LeaveReason.TIMEOUT)
    wait(minutes=2)
    assert subjects(paul) == [
        "You ran out of time at Otrixx against marie, zoe. The match goes on without you."
    ]

    # The other two play it out.
    while not fresh(match).is_over:
        clock.advance(hours=6)
        end_turn(fresh(match))
    wait(minutes=15)
    match = fresh(match)
    assert match.status == Status.FINISHED
    assert match.ended_at - began > timedelta(weeks=4)
    assert verification.problems(match.pk) == []

    places = {seat.user: seat.place for seat in match.seating}
    assert places == {zoe: 1, marie: 2, paul: 3}
    expected = {
        zoe: elo(1500, (1520, 1), (1480, 1)),
        marie: elo(1520, (1500, 0), (1480, 1)),
        paul: elo(1480, (1500, 0), (1520, 0)),
    }
    ratings = lookup.ratings_of(user.pk for user in expected)
    assert {user: ratings[user.pk, "otrixx"].exact for user in expected} == pytest.approx(expected)
    result = "You lost on time at Otrixx against marie, zoe. Your rating went from 1480 to 1462."
    assert subjects(paul) == [result]
    assert texts.words(inbox.notices_of(paul)[0]) == result
