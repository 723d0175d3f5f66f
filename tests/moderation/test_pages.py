"""The admin's lists and detail pages: what they find, what they cost, and what they never show."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import tokens
from accounts.models import FOR_GOOD, ApiToken, User
from config.models import SitePage, SiteSettings
from games.models import Event, Match, Status, Terms
from games.moderation import matches, players, reports
from games.moderation.admin import lists
from games.moderation.admin.actions import matches as match_actions
from games.services import lobby
from tests.support.matches import fresh, play_opening, play_until, start_match, won_match
from tests.support.moderation import REASON, page_of
from tests.support.people import make_user
from tests.support.results import result

LISTS = ["games_match", "accounts_user", "moderation_report", "moderation_auditentry"]


def listed(client, name, **query):
    response = client.get(reverse(f"admin:{name}_changelist"), query)
    assert response.status_code == 200
    return response.context["rows"]


def test_matches_are_found_by_number_players_status_and_game(moderator_client, alice, bob, carol):
    one, two, three = (
        result(alice, bob),
        result(alice, carol, game="ditic"),
        start_match("otrixx", [bob, carol]),
    )
    assert listed(moderator_client, "games_match") == [three, two, one]
    assert listed(moderator_client, "games_match", q=f"#{two.pk}") == [two]
    assert listed(moderator_client, "games_match", q="ALICE") == [two, one]
    assert listed(moderator_client, "games_match", q="bob, alice") == [one]
    assert listed(moderator_client, "games_match", q="nobody") == []
    assert listed(moderator_client, "games_match", status="finished", game="otrixx") == [one]


def test_players_are_found_by_the_start_of_their_name_and_by_state(moderator_client, mona, rhea, alice):
    eloise = make_user("Éloïse", suspended_until=FOR_GOOD)
    assert listed(moderator_client, "accounts_user", q="éL") == [eloise]
    assert listed(moderator_client, "accounts_user", q="%") == []
    assert listed(moderator_client, "accounts_user", state="suspended") == [eloise]
    assert listed(moderator_client, "accounts_user", state="suspended", q="al") == []
    assert listed(moderator_client, "accounts_user", state="staff") == [rhea, mona]


def test_the_audit_log_is_searched_by_person_match_and_action(moderator_client, mona, alice, bob):
    match = result(alice, bob)
    matches.void(mona, match.pk, REASON)
    players.warn(mona, bob, REASON)
    for query, acts in [
        ({"q": "mona", "side": "moderator"}, ["warn", "void"]),
        ({"q": "bob"}, ["warn"]),
        ({"q": match.pk}, ["void"]),
        ({"act": "void"}, ["void"]),
    ]:
        assert [entry.act for entry in listed(moderator_client, "moderation_auditentry", **query)] == acts


def test_lists_are_paged(moderator_client, monkeypatch, alice, bob):
    monkeypatch.setattr(lists, "PER_PAGE", 2)
    played = [result(alice, bob) for _ in range(3)]
    assert (
        "?q=bob&amp;page=2"
        in moderator_client.get(reverse("admin:games_match_changelist"), {"q": "bob"}).text
    )
    assert listed(moderator_client, "games_match", page=2) == played[:1]


@pytest.mark.parametrize("name", LISTS)
def test_odd_addresses_get_a_page(moderator_client, name):
    for value in ("\0", "9" * 40, "-1", ",", "²", "x" * 5000):
        listed(moderator_client, name, q=value, page=value, status=value, game=value, state=value, act=value)
    assert moderator_client.get(f"{reverse(f'admin:{name}_changelist')}{'9' * 40}/change/").status_code == 404


def test_lists_never_count_and_cost_the_same_queries_however_long(moderator_client, mona):
    def grow(names):
        for name in names:
            one, other = make_user(f"{name}-one"), make_user(f"{name}-other")
            match = start_match("otrixx", [one, other])
            matches.set_paused(mona, match.pk, f"{one} asked", paused=True)
            reports.file(one, reports.about_player(one, other.username), "name")

    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            moderator_client.get(url)
        return [query["sql"] for query in captured]

    urls = [reverse("admin:index"), *(reverse(f"admin:{name}_changelist") for name in LISTS)]
    grow("a")
    queries(urls[0])  # Caches the announcement.
    few = [queries(url) for url in urls]
    grow("bcd")
    queries(urls[0])  # Marks the notice of the new reports as read.
    assert [len(queries(url)) for url in urls] == [len(each) for each in few]
    whole_counts = re.compile(r'COUNT\(\*\) AS "__count" FROM "(accounts_user|moderation_\w+|games_match)"$')
    assert not any(whole_counts.search(sql) for each in few for sql in each)


def test_suspicious_pairs_are_listed_with_their_matches(moderator_client, alice, bob):
    played = [won_match("otrixx", alice, bob, seed=seed) for seed in range(3)]
    page = moderator_client.get(reverse("admin:accounts_user_fair_play")).text
    assert ("alice beat bob in 3 of 3" in page, "3 quick resignations" in page) == (True, True)
    link = re.search(r'href="([^"]+)">Their matches', page)[1]
    assert moderator_client.get(link).context["rows"] == played[::-1]


def test_no_page_shows_a_running_matchs_secrets(client_for, rhea, alice, bob):
    match = start_match("ditic", [alice, bob], private=True)
    match = play_until(match, lambda match: match.events.filter(text__startswith="drawn").exists())
    drawn = match.events.get(text__startswith="drawn").text
    report = reports.file(alice, reports.about_match(alice, match.pk), "cheating")
    client = client_for(rhea)
    urls = [page_of(match), page_of(report), page_of(alice), reverse("admin:games_match_changelist")]
    shown = "".join(client.get(url).text for url in urls + [each.url(match) for each in match_actions.ALL])
    assert [secret for secret in (match.seed, match.invite, drawn, "undersides") if secret in shown] == []
    matches.void(rhea, match.pk, REASON)
    assert drawn in client.get(page_of(match)).text


def test_a_filter_in_the_address_cannot_spell_out_a_secret(moderator_client, alice, bob):
    match = start_match("ditic", [alice, bob])
    assert listed(moderator_client, "games_match", seed__startswith="wrong") == [match]
    assert alice in listed(moderator_client, "accounts_user", password__startswith="wrong")


def test_a_players_page_shows_no_hash_token_or_address(client_for, rhea):
    erin = make_user("erin", verified=True)
    tokens.create(erin)
    page = client_for(rhea).get(page_of(erin)).text
    assert [
        secret for secret in (erin.password[-8:], ApiToken.objects.get().digest, "@") if secret in page
    ] == []


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
@pytest.mark.parametrize("damage", ["snapshot", "log", "facts", "gap"])
@pytest.mark.standalone
def test_a_damaged_match_lists_opens_and_can_be_voided(act, moderator_client, alice, bob, game, damage):
    match = play_opening(start_match(game, [alice, bob]))
    report = reports.file(alice, reports.about_match(alice, match.pk), "fault", "It is stuck.")
    Match.objects.update(snapshot={"cells": "rubbish"})
    second = Event._base_manager.filter(match=match, position=1)
    if damage == "gap":
        second.delete()
    elif damage != "snapshot":
        second.update(text="nonsense", facts=[["nonsense", 3]] if damage == "facts" else [])
    assert listed(moderator_client, "games_match") == [match]
    for row in (match, report):
        assert "does not add up" in moderator_client.get(page_of(row)).text
    if damage == "log":
        assert act(match, "remove", colour=match.colours[0]).status_code == 409
    act(match, "void")
    assert fresh(match).status == Status.VOIDED
    assert moderator_client.get(page_of(match)).status_code == 200


def test_open_tables_guests_and_the_computer_have_pages(moderator_client, alice):
    guest = make_user("passer", kind=User.Kind.GUEST)
    table, practice = (
        lobby.open_table(alice, Terms("ditic", private=True)),
        start_match("otrixx", [guest, "1"]),
    )
    assert table.invite not in moderator_client.get(page_of(table)).text
    assert "Computer (level 1)" in moderator_client.get(page_of(practice)).text
    assert "passer" not in moderator_client.get(page_of(guest)).text


def test_djangos_stock_pages_keep_to_the_content_policy(client_for, rhea):
    client = client_for(rhea)
    pages = [client.get(reverse("admin:accounts_sitepage_changelist"))]
    pages += [client.get(page_of(row)) for row in (SitePage.objects.first(), SiteSettings.load())]
    for page in pages:
        assert (page.status_code, "Django" in page.text) == (200, False)
        assert not re.search(r"<style| style=|<script(?![^>]* src=)", page.text)
