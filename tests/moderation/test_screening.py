"""Which matches are screened, what is kept, and who sees it."""

import io
import json
from random import Random

import pytest
from django.core.management import call_command
from django.urls import reverse

from accounts.models import User
from games import bots
from games.bots.evidence import Agreement
from games.models import Event
from games.moderation import reports
from games.moderation.fair_play import due, findings, screening
from games.moderation.models import Evidence, ScreenedSeat, Screening
from games.notifications.models import Notice
from games.personal_data import account_deletion, data_export
from games.reviews.models import Review
from games.thinking.processes import NoAnswer
from tests.support.matches import fresh, play_one, start_match, to_act
from tests.support.moderation import page_of
from tests.support.results import result

LIST = "/admin/accounts/user/fair-play/"
GRADE = {"decisions": 28, "loss": 0.0, "error": 0.0}


def listed():
    output = io.StringIO()
    call_command("fair_play", stdout=output, stderr=io.StringIO())
    return [json.loads(line) for line in output.getvalue().splitlines()]


@pytest.fixture(autouse=True)
def _screening_on(settings):
    settings.SCREENINGS_PER_DAY = 100


@pytest.fixture
def first_seat_copies(monkeypatch):
    """In place of the search: the first seat agrees on all 18 hard decisions, and the second on 4."""
    close, costly = list(range(1, 10)), list(range(10, 19))
    agreements = {
        "W": Agreement([*close, *costly, 19], close, costly, close + costly),
        "P": Agreement([*close, *costly], close, costly, [1, 2, 10, 11]),
    }
    monkeypatch.setattr(screening.pool, "run", lambda *arguments: ({"W": GRADE}, agreements))
    monkeypatch.setattr(screening, "_median_seconds", lambda events, positions: None)


@pytest.mark.standalone
def test_a_script_that_copies_level_8_is_listed_after_one_match(
    moderator_client, monkeypatch, clock, alice, bob
):
    monkeypatch.setattr(screening.pool, "niceness", 0)  # Other tests keep every core busy.
    match, rng = start_match("otrixx", [alice, bob]), Random(1)
    while not match.is_over:
        level = "8" if to_act(match) == alice else "3"
        clock.advance(seconds=1 if level == "8" else 20)
        play_one(match, bots.choose(match.catalog_game, level, match.state, rng))
        match = fresh(match)
    notices = Notice.objects.count()

    [line] = listed()

    assert (line["username"], line["matches"]) == ("alice", [match.pk])
    assert line["close"]["agreed"] == line["close"]["decisions"] > 5
    seats = ScreenedSeat.objects.order_by("user").values_list("hard_seconds", "other_seconds")
    assert list(seats) == [(1, 1), (20, 20)]
    for url in (LIST, page_of(alice), page_of(match)):
        page = moderator_client.get(url).text
        assert ("That is 100%" in page, "like level 8 of 8" in page, "Usually 1.0 s" in page) == (True,) * 3
    assert "no clear sign" in moderator_client.get(page_of(bob)).text
    assert (Review.objects.count(), Notice.objects.count()) == (0, notices)


def test_those_who_lead_rise_or_are_reported_are_due(monkeypatch, clock, cast):
    alice, bob, carol, dave = cast
    monkeypatch.setattr(due, "LEADERS", 1)
    of_leader = [result(alice, bob).pk for _ in range(4)]
    result(alice, bob, rated=False)
    of_riser = [result(carol, dave).pk for _ in range(3)]
    assert due.match_ids()[:3] == [of_leader[3], of_riser[2], of_leader[2]]
    assert set(due.match_ids()) == {*of_leader, *of_riser}
    clock.advance(days=8)
    assert due.match_ids() == of_leader[::-1]
    reports.file(bob, reports.about_player(bob, "dave"), "cheating")
    assert due.match_ids()[0] == of_riser[2]
    User.objects.filter(pk=alice.pk).update(is_bot=True)
    clock.advance(days=31)
    assert due.match_ids() == of_riser[::-1]


def test_the_daily_budget_holds(first_seat_copies, settings, clock, alice, bob):
    settings.SCREENINGS_PER_DAY = 2
    ids = [result(alice, bob).pk for _ in range(3)]
    assert listed() == listed()
    assert listed()[0]["matches"] == [ids[2], ids[1]]
    clock.advance(hours=25)
    assert listed()[0]["matches"] == ids[::-1]


def test_the_strongest_evidence_is_first_and_bots_are_not_listed(first_seat_copies, alice, bob, carol, dave):
    result(alice, bob), result(carol, bob), result(carol, bob), result(dave, bob)
    User.objects.filter(pk=dave.pk).update(is_bot=True)
    assert [line["username"] for line in listed()] == ["carol", "alice"]


def test_a_match_that_keeps_failing_is_given_up(monkeypatch, clock, alice, bob):
    def fail(*arguments):
        raise NoAnswer

    monkeypatch.setattr(screening.pool, "run", fail)
    result(alice, bob)
    for _ in range(due.MAX_ATTEMPTS + 1):
        screening.screen_due()
        screening.screen_due()
        clock.advance(minutes=61)
    assert list(Screening.objects.values_list("done", "failures")) == [(False, due.MAX_ATTEMPTS)]


def test_the_figures_are_downloaded_and_deleted_with_the_account(first_seat_copies, pushes, alice, bob):
    match = result(alice, bob)
    Event.objects.create(match=match, position=0, text="", actor="W", chosen=True, facts=[], by_token=True)
    listed()
    [row] = data_export.export(alice)["screened_matches"]
    assert (row["match"], row["close_agreed"], row["by_token"]) == (match.pk, 9, 1)
    account_deletion.delete_account(alice)
    assert ([each.user for each in ScreenedSeat.objects.all()], Evidence.objects.get().user) == ([bob], bob)


def test_a_players_review_shows_on_a_match_that_is_not_screened(moderator_client, alice, bob):
    match = result(alice, bob, rated=False)
    Review.objects.create(match=match, status="done", result={"grades": {"W": GRADE}})
    assert [each.user for each in findings.of_match(match)] == [alice]
    assert "over 28 decisions. That is like level 8" in moderator_client.get(page_of(match)).text


def test_no_public_page_changes(first_seat_copies, client, alice, bob):
    result(alice, bob)
    urls = [reverse("profile", args=["alice"]), reverse("leaderboard")]
    before = [client.get(url).text.partition("<main")[2].partition("</main")[0] for url in urls]
    assert listed()
    assert [client.get(url).text.partition("<main")[2].partition("</main")[0] for url in urls] == before


def test_a_listing_outlasts_declaring_a_bot_but_not_90_days(first_seat_copies, clock, alice, bob):
    result(alice, bob)
    listed()
    User.objects.filter(pk=alice.pk).update(is_bot=True)
    assert [line["username"] for line in listed()] == ["alice"]
    clock.advance(days=91)
    assert listed() == []


def test_a_moderator_does_not_see_their_own_figures(first_seat_copies, moderator_client, mona, bob):
    match = result(mona, bob)
    assert listed()
    pages = [moderator_client.get(url).text for url in (LIST, page_of(mona), page_of(match))]
    assert not any("9 of 9" in page for page in pages)
