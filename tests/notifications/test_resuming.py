"""Someone who starts to get mail hears of what is already waiting."""

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC

from accounts.models import User
from games.models import Terms
from games.notifications import inbox, outbox
from games.notifications.models import Notice
from games.services import lobby
from games.services.locking import locked, publish
from tests.support.mail import end_turn, link, turn_of
from tests.support.people import make_user


@pytest.fixture
def confirm(client):
    def new_address(user, email):
        address, _new = EmailAddress.objects.get_or_create(user=user, email=email)
        client.post(f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/")
        user.refresh_from_db()

    return new_address


@pytest.fixture
def choose(client_for):
    def mail(user, choice):
        client_for(user).post("/settings/alerts/", {"mail": choice})

    return mail


@pytest.fixture(params=["no address", "unconfirmed", "mail off"])
def player_without_mail(request, db, confirm, choose):
    """Zoe, who gets no mail, and a function that makes her start getting it."""
    if request.param == "mail off":
        zoe = make_user("zoe", verified=True, mail=User.Mail.OFF)
        return zoe, lambda: choose(zoe, "prompt")
    zoe = make_user("zoe", email="zoe@example.org" if request.param == "unconfirmed" else "")
    return zoe, lambda: confirm(zoe, "zoe@example.org")


@pytest.mark.parametrize("waited", [0, 60])
def test_a_waiting_turn_and_challenge_are_mailed_once(player_without_mail, bob, carol, smtp, later, waited):
    zoe, start = player_without_mail
    match, played = turn_of(zoe, bob), end_turn(turn_of(zoe, bob))
    seen = lobby.challenge(carol, Terms("otrixx"), ["zoe"])
    inbox.mark_read(zoe, Notice.objects.values_list("pk", flat=True))
    challenge = lobby.challenge(bob, Terms("otrixx"), ["zoe"])
    later(minutes=waited)
    start()
    for _ in range(3):
        later(minutes=15)

    [mail] = smtp.take(zoe)
    assert [mail.get_content().count(link(each)) for each in (match, challenge, played, seen)] == [1, 1, 0, 0]


def test_a_warning_that_could_not_be_sent_is_still_owed(player_without_mail, bob, smtp, later):
    zoe, start = player_without_mail
    turn_of(zoe, bob)
    later(hours=60)
    start()
    later(seconds=10)
    assert [mail["Subject"] for mail in smtp.take(zoe)] == ["Time is running out at Otrixx against bob"]


def test_a_paused_turn_is_mailed_when_it_resumes(player_without_mail, bob, smtp, later):
    def set_paused(paused):
        with locked(match.pk) as held:
            held.paused = paused
            publish(held)

    zoe, start = player_without_mail
    match = turn_of(zoe, bob)
    later(hours=1)
    set_paused(True)
    start()
    later(minutes=1)
    later(hours=1)
    assert smtp.received == []
    set_paused(False)
    later(hours=1)
    assert link(match) in smtp.take(zoe)[0].get_content()


def test_a_new_address_does_not_wait_for_the_old_ones_failures(marie, bob, smtp, later, confirm):
    smtp.refused.add(marie.email)
    match = turn_of(marie, bob)
    for _ in range(7):
        later(hours=1)
    confirm(marie, "new@example.org")
    later(seconds=10)
    later(minutes=2)
    assert link(match) in smtp.take(marie)[0].get_content()


def test_leaving_the_digest_brings_what_was_kept_for_it(marie, smtp, later, choose):
    choose(marie, "daily")
    outbox.tell(marie, "vacation_over")
    later(minutes=2)
    choose(marie, "prompt")
    later(seconds=10)
    assert len(smtp.take(marie)) == 1


def test_saving_other_preferences_repeats_no_mail(marie, bob, smtp, later, choose):
    turn_of(marie, bob)
    later(minutes=2)
    choose(marie, "prompt")
    later(hours=1)
    later(hours=1)
    assert len(smtp.take(marie)) == 1
