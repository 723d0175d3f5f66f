from email import message_from_bytes

import pytest
from django.contrib.sessions.models import Session
from django.core.mail import EmailMessage, send_mail

from accounts import tokens
from config.refusals import Forbidden
from games.chat import writing
from games.models import Status, Terms
from games.ratings.models import Entry
from games.services import lobby
from tests.support.matches import fresh, play_opening, start_match, won_match
from tests.support.people import PASSWORD, make_user

DELETE = "/settings/data/delete/"


@pytest.fixture
def marguerite(db):
    return make_user("marguerite", verified=True)


def test_deleting_mid_match_leaves_others_their_history(marguerite, bob, carol, client_for):
    past = won_match("otrixx", bob, marguerite)
    duel = play_opening(start_match("ditic", [marguerite, bob]))
    trio = play_opening(start_match("otrixx", [bob, marguerite, carol]))
    table = lobby.open_table(marguerite, Terms("otrixx"))
    earned = Entry.objects.get(match=past, user=bob).change

    assert "resign the 2 matches" in client_for(marguerite).get(DELETE).text
    client_for(marguerite).post(DELETE, {"password": PASSWORD})

    assert fresh(duel).seat_of(bob).place == 1
    assert fresh(trio).status == Status.ACTIVE
    assert fresh(trio).seat_of(marguerite).left
    assert fresh(table).is_over
    assert Entry.objects.get(match=past, user=bob).change == earned > 0
    assert fresh(past).replay().dump() == fresh(past).state.dump()
    for match in (past, duel, trio):
        page = client_for(bob).get(match.get_absolute_url()).text
        assert "Deleted account" in page
        assert "marguerite" not in page


@pytest.mark.parametrize("login", ["marguerite", "marguerite@example.org"])
def test_no_session_left_on_another_device_holds_the_name(marguerite, log_in, client_for, login):
    assert log_in(login).status_code == 302
    client_for(marguerite).post(DELETE, {"password": PASSWORD})
    sessions = [session.get_decoded() for session in Session.objects.all()]
    assert sessions and "marguerite" not in str(sessions)


def test_deleting_takes_mail_to_and_about_them_out_of_the_data_folder(
    marguerite, client_for, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.EMAIL_BACKEND, settings.DATA_DIR = "games.notifications.mail.folder.FolderBackend", tmp_path
    for address in marguerite.email, f"not-{marguerite.email}":
        send_mail("Hello", "Hello", None, [address])
    opponent, stranger = make_user("opponent", verified=True), make_user("stranger", verified=True)
    start_match("otrixx", [marguerite, opponent])
    for user in opponent, stranger:
        news = {"List-Unsubscribe": "<https://games.example.org/unsubscribe/>"}
        EmailMessage("Défi", "marguerite vous défie.", to=[user.email], headers=news).send()
    with django_capture_on_commit_callbacks(execute=True):
        client_for(marguerite).post(DELETE, {"password": PASSWORD})
    left = {message_from_bytes(path.read_bytes())["To"] for path in (tmp_path / "mail").iterdir()}
    assert left == {"not-marguerite@example.org", stranger.email}


def test_a_message_still_on_its_way_does_not_outlive_the_account(marguerite, bob, client_for):
    match = play_opening(start_match("otrixx", [marguerite, bob]))
    client_for(marguerite).post(DELETE, {"password": PASSWORD})
    with pytest.raises(Forbidden):
        writing.say(match, marguerite, "I was Marguerite")
    assert not match.chat_messages.exists()


def test_deleting_ends_sessions_and_sockets(
    marguerite, client_for, signed_in, log_in, pushes, django_capture_on_commit_callbacks
):
    here, there = client_for(marguerite), client_for(marguerite)
    with django_capture_on_commit_callbacks(execute=True):
        here.post(DELETE, {"password": PASSWORD})

    assert (signed_in(here), signed_in(there)) == (False, False)
    assert {"type": "disconnect", "user": marguerite.pk} in pushes
    assert "do not go together" in log_in("marguerite").text


def test_deleting_takes_the_password(marguerite, client_for, signed_in):
    client = client_for(marguerite)
    assert "Incorrect password" in client.post(DELETE, {"password": "wrong"}).text
    assert signed_in(client)


def test_the_download_holds_my_data_and_no_secret(marguerite, client_for):
    bob = make_user("bob", verified=True)
    won_match("otrixx", marguerite, bob)
    running = play_opening(start_match("ditic", [marguerite, bob], seed=1))
    writing.say(running, marguerite, "Bonne chance")
    writing.say(running, bob, "Not yours")
    tokens.create(marguerite, "My bot")

    reply = client_for(marguerite).get("/settings/data/download/")

    data = reply.json()
    assert data["email_addresses"] == [{"email": "marguerite@example.org", "verified": True}]
    assert [match["status"] for match in data["matches"]] == ["finished", "active"]
    assert [entry["change"] for entry in data["ratings"]] == [20]
    assert [message["text"] for message in data["chat"]] == ["Bonne chance"]
    for secret in (running.seed, marguerite.password, marguerite.api_tokens.get().digest, bob.email):
        assert secret not in reply.text


def test_downloads_are_rate_limited(marguerite, client_for):
    client = client_for(marguerite)
    assert [client.get("/settings/data/download/").status_code for _ in range(11)] == [200] * 10 + [429]
