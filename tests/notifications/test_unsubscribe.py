import pytest
from django.test import Client

from accounts.models import User
from games.notifications import outbox
from games.notifications.mail import unsubscribing
from tests.support.mail import turn_of


def mail_choice(user):
    return User.objects.get(pk=user.pk).mail


def test_a_mail_program_unsubscribes_with_one_post(marie, paul, bob, smtp, later):
    outbox.tell(marie, "vacation_over")
    later(minutes=2)
    [mail] = smtp.take(marie)
    path = unsubscribing.path_for(marie)
    # As sent, since mail programs do not decode this header.
    assert f"<https://games.example.org{path}>".encode() in mail.raw
    assert f"https://games.example.org{path}" in mail.get_content()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    turn_of(marie, bob)
    reply = Client(enforce_csrf_checks=True).post(path, {"List-Unsubscribe": "One-Click"})
    assert reply.status_code == 200
    assert (mail_choice(marie), mail_choice(paul)) == (User.Mail.OFF, User.Mail.PROMPT)
    later(days=2)
    assert smtp.received == []


def test_opening_the_link_only_asks(marie, client):
    assert "Stop mail?" in client.get(unsubscribing.path_for(marie)).text
    assert mail_choice(marie) == User.Mail.PROMPT


def test_the_link_acts_on_its_recipient_whoever_is_signed_in(marie, paul, client_for):
    assert "Mail is off" in client_for(paul).post(unsubscribing.path_for(marie)).text
    assert (mail_choice(marie), mail_choice(paul)) == (User.Mail.OFF, User.Mail.PROMPT)


@pytest.mark.parametrize("token", ["x", "1.", "%00", "1.%C3%A9", "9" * 400 + ".abc"])
def test_a_damaged_link_says_so(marie, client, token):
    reply = client.post(f"/unsubscribe/{token}/")
    assert reply.status_code == 404
    assert "This link does not work" in reply.text


def test_one_players_signature_does_not_fit_another(marie, paul, client):
    path = unsubscribing.path_for(marie).replace(f"/{marie.pk}.", f"/{paul.pk}.")
    assert client.post(path).status_code == 404
    assert mail_choice(paul) == User.Mail.PROMPT


def test_one_click_is_not_offered_without_https(marie, smtp, later, settings):
    settings.BASE_URL = "http://192.168.1.5:8000"
    outbox.tell(marie, "vacation_over")
    later(minutes=2)
    [mail] = smtp.take(marie)
    assert "List-Unsubscribe" in mail and "List-Unsubscribe-Post" not in mail
