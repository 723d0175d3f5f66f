"""A busy account is deleted, and then every table and page is searched for its name."""

from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from accounts import tokens
from accounts.models import User
from games.blocks import blocking
from games.chat import writing
from games.chat.models import Message
from games.models import Match, Terms
from games.moderation import announcing, chat, matches, players, reports
from games.moderation.models import AuditEntry, Report
from games.services import lobby
from games.tournaments.models import Tournament
from games.vacation import vacation
from tests.support.matches import fresh, play_opening, start_match, won_match
from tests.support.moderation import make_superuser, notices_of, page_of
from tests.support.people import PASSWORD, make_user
from tests.support.tournaments import opened

NAME = "marguerite"
SHARED_PAGES = [
    "/",
    "/matches/",
    "/play/",
    "/leaderboard/",
    "/players/bob/",
    "/players/carol/",
    "/api/v1/matches",
]
OWN_PAGES = ["/notices/", "/settings/blocked/", "/settings/data/download/"]
MATCH_PAGES = ["", "chat/", "replay/", "record/", "dice/", "log/"]


@pytest.fixture
def busy(bob, carol, dave):
    """She has played, chatted, reported and been moderated, and others have written about her."""
    her, rhea = make_user(NAME, verified=True), make_superuser()
    past = won_match("otrixx", bob, her)
    running = play_opening(start_match("ditic", [her, bob, carol]))
    writing.say(running, her, "I am Marguerite")
    writing.say(running, carol, "marguerite is slow")
    rude = writing.say(running, bob, "MARGUERITE, you fool")
    lobby.challenge(her, Terms("ditic"), ["bob"])
    lobby.leave(lobby.challenge(bob, Terms("otrixx"), [NAME, "carol"]).pk, her)
    lobby.join(lobby.open_table(carol, Terms("otrixx", 4)).pk, her)
    tokens.create(her, "Marguerite's bot")
    vacation.start(her)
    Authenticator.objects.create(user=her, type="totp", data={"secret": NAME})
    for reporter, subject in [
        (her, reports.about_message(her, rude.pk)),
        (bob, reports.about_player(bob, NAME)),
        (bob, reports.about_match(bob, past.pk)),
        (carol, reports.about_match(carol, running.pk)),
    ]:
        report = reports.file(reporter, subject, "abuse", "It is about Marguerite.")
        reports.close(rhea, report.pk, "I wrote to Marguerite.", upheld=True)
    reports.file(carol, reports.about_message(carol, rude.pk), "abuse", "Poor Marguerite")
    chat.hide(rhea, rude.pk, "Leave Marguerite alone.")
    matches.void(rhea, past.pk, "Marguerite had help.")
    matches.give_time(rhea, running.pk, "Marguerite asked.", running.to_act, timedelta(hours=1))
    players.warn(rhea, her, "Marguerite, be kind.")
    players.suspend(rhea, dave, "You were rude, Dave.", None)
    blocking.block(bob, her)
    return her


def tables_with_name():
    rows = {model._meta.label: list(model._base_manager.values()) for model in apps.get_models()}
    rows["decoded sessions"] = [session.get_decoded() for session in Session.objects.all()]
    return [table for table, values in rows.items() if NAME in str(values).lower()]


def pages(client_for):
    """Each page that could name her, by its reader and address."""
    bob, carol, rhea = (client_for(User.objects.get(username=name)) for name in ("bob", "carol", "rhea"))
    started = Match.objects.filter(started_at__isnull=False)
    rows = [row for model in (Match, User, Report, AuditEntry) for row in model.objects.all()]
    lists = ["games_match", "accounts_user", "moderation_report", "moderation_auditentry"]
    visits = {
        bob: [
            *SHARED_PAGES,
            *OWN_PAGES,
            *(match.get_absolute_url() for match in Match.objects.filter(started_at=None)),
            *(match.get_absolute_url() + page for match in started for page in MATCH_PAGES),
            *(f"/api/v1/matches/{match.pk}" for match in started),
            f"/report/?message={Message.objects.get(author__username='carol').pk}",
        ],
        carol: OWN_PAGES,
        rhea: ["/admin/", *(reverse(f"admin:{name}_changelist") for name in lists), *map(page_of, rows)],
    }
    found = {
        (reader, url): client.get(url, follow=True)
        for reader, (client, urls) in enumerate(visits.items())
        for url in urls
    }
    found["dave", "log-in"] = Client().post("/accounts/login/", {"login": "dave", "password": PASSWORD})
    assert [key for key, page in found.items() if page.status_code == 404 or "⟦" in page.text] == []
    return found


def test_the_name_is_in_no_table_and_on_no_page(busy, client_for, sign_up):
    before = pages(client_for)
    assert sum(NAME in page.text.lower() for page in before.values()) > 40
    assert "You were rude, Dave." in before["dave", "log-in"].text
    # Even now, only the account's own rows hold it.
    assert {table.split(".")[0] for table in tables_with_name()} == {"accounts", "account", "mfa"}

    client_for(busy).post("/settings/data/delete/", {"password": PASSWORD})

    assert tables_with_name() == []
    after = pages(client_for)
    assert [key for key, page in after.items() if NAME in page.text.lower()] == []
    assert "Leave Deleted account alone." in after[0, "/notices/"].text
    assert sign_up("Marguerite", f"{NAME}@example.org", through=Client()).status_code == 302


def test_open_pages_of_her_matches_are_sent_a_new_board(
    alice, bob, client_for, pushes, django_capture_on_commit_callbacks
):
    match = won_match("otrixx", alice, bob)
    with django_capture_on_commit_callbacks(execute=True):
        client_for(alice).post("/settings/data/delete/", {"password": PASSWORD})
    assert fresh(match).revision > match.revision
    assert {"type": "sweep"} in pushes


def test_deleting_an_account_changes_no_text_that_does_not_concern_it(alice, bob, client_for):
    """Its name is an ordinary word, and it has played and reported those in the texts."""
    text, rhea, word = "It is not fair, NOT at all.", make_superuser(), make_user("not")
    start_match("otrixx", [alice, bob, word])
    match, cup = start_match("otrixx", [alice, bob]), opened(rhea, [alice], name=text)
    reports.file(word, reports.about_player(word, "bob"), "other")
    lobby.challenge(word, Terms("otrixx"), ["rhea"])
    writing.say(match, alice, text)
    report = reports.file(alice, reports.about_player(alice, "bob"), "other", text)
    announcing.post(rhea, {"en": text}, timedelta(days=1))
    players.suspend(rhea, bob, text, None)

    client_for(word).post("/settings/data/delete/", {"password": PASSWORD})

    assert User.objects.get(pk=word.pk).kind == User.Kind.DELETED
    assert (
        announcing.current() == Tournament.objects.get(pk=cup.pk).title == str(Message.objects.get()) == text
    )
    assert f"Reason: {text}" in notices_of(bob)[-1]
    assert f"Reason: {text}" in Client().post("/accounts/login/", {"login": "bob", "password": PASSWORD}).text
    for row in report, *AuditEntry.objects.all():
        page = client_for(rhea).get(page_of(row)).text
        assert (text in page, "It is Deleted account" in page) == (True, False)


@pytest.mark.parametrize("how", ["entered", "played its organiser"])
def test_the_name_leaves_anothers_title_and_the_opponent_keeps_their_messages(
    alice, bob, carol, client_for, how
):
    older = opened(bob, [alice], name="Alice in Wonderland")
    Tournament.objects.update(created_at=alice.date_joined - timedelta(days=1))
    organiser = carol if how == "entered" else bob
    cup = opened(organiser, [alice] * (how == "entered"), name=f"{organiser} and Alice")
    match = play_opening(start_match("otrixx", [alice, bob]))
    writing.say(match, alice, "Good luck")
    writing.say(match, bob, "Thank you")

    client_for(alice).post("/settings/data/delete/", {"password": PASSWORD})

    titles = [Tournament.objects.get(pk=each.pk).title for each in (cup, older)]
    assert titles == [f"{organiser} and Deleted account", "Alice in Wonderland"]
    for page in "", "chat/":
        shown = client_for(bob).get(match.get_absolute_url() + page).text
        assert ("Thank you" in shown, "Good luck" in shown) == (True, False)
