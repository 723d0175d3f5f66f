"""What a player was told is drawn from what is true now."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress

from accounts.models import MailFailure, User
from games.moderation import players
from games.notifications.mail import refused_addresses
from games.vacation import vacation
from tests.support import tournaments
from tests.support.matches import play_opening, start_match, won_match
from tests.support.moderation import REASON, notices_of
from tests.support.people import make_user


def told(user):
    return " ".join(notices_of(user))


def test_a_later_results_notice_follows_a_void(act, alice, bob, carol):
    first = won_match("otrixx", alice, bob)
    won_match("otrixx", alice, carol)
    assert "from 1520 to 1539" in told(alice)
    act(first, "void")
    assert ("from 1500 to 1520" in told(alice), "1539" in told(alice)) == (True, False)


@pytest.mark.standalone
def test_each_decision_on_a_match_follows_the_next(act, alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob]))
    steps = [
        ("pause", {}, "Your clock is stopped"),
        ("resume", {}, "You can play on"),
        ("declare", {"place_W": 1, "place_P": 2}, "Your place is number 1"),
        ("declare", {"place_W": 2, "place_P": 1}, "Your place is number 2"),
        ("void", {}, "It does not count"),
        ("restore", {}, "Its result counts again"),
        ("void", {}, "It has since been voided"),
    ]
    outdated = None
    for slug, fields, sentence in steps:
        act(match, slug, **fields)
        assert sentence in told(alice)
        assert not outdated or outdated not in told(alice)
        outdated = sentence


def test_a_place_in_a_tournament_follows_a_correction(act, alice, bob, carol):
    match = tournaments.play_round(tournaments.started(carol, [alice, bob], rounds=1)).matches.get()
    assert "is over. Your place is number 1" in told(alice)
    act(match, "declare", **{f"place_{seat.colour}": 3 - seat.place for seat in match.seating})
    assert ["is over. Your place is number 1" in told(user) for user in (alice, bob)] == [False, True]


def test_a_mute_that_has_ended_says_so(clock, mona, alice):
    players.mute(mona, alice, REASON, timedelta(hours=1))
    assert "again on" in told(alice)
    clock.advance(hours=2)
    assert "has since ended" in told(alice)


def test_a_vacation_is_over_when_it_runs_out(clock, client_for, alice):
    def pages():
        urls = ["/", "/settings/vacation/", "/players/alice/"]
        return ["on vacation" in client_for(alice).get(url).text.lower() for url in urls]

    vacation.start(alice, 1)
    assert pages() == [True] * 3
    assert "on vacation" in client_for(alice).get("/", headers={"HX-Request": "true"}).text
    clock.advance(days=1)
    assert pages() == [False] * 3
    vacation.start(alice, 1)
    assert notices_of(alice) == ["An earlier vacation of yours ended by itself."]


def test_the_settings_say_where_email_goes_only_while_it_does(client_for, db):
    zoe = make_user("zoe", verified=True)

    def page():
        return client_for(zoe).get("/settings/alerts/").text

    assert "Email goes to" in page()
    failure = MailFailure.objects.create(address=EmailAddress.objects.get(), cause="address")
    refused_addresses.tell_refused()
    assert ("Email goes to" in page(), "refuses the address" in page()) == (False, True)
    assert "not reaching you" in told(zoe)

    failure.delete()
    User.objects.update(mail=User.Mail.OFF)
    assert ("Email goes to" in page(), "not reaching you" in told(zoe)) == (False, False)


def test_a_suspended_player_is_told_once_why_they_are_logged_out(client_for, mona, alice, bob):
    url, client = start_match("otrixx", [alice, bob], private=True).get_absolute_url(), client_for(alice)
    players.suspend(mona, alice, REASON, None)
    client.get("/poll/", headers={"HX-Request": "true"})
    pages = [client.get(url, follow=True, headers={"Accept": "text/html"}).text for _ in range(2)]
    assert ["has suspended your account" in page for page in pages] == [True, False]
