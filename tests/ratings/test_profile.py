import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import blocks
from accounts.models import FOR_GOOD, User
from games.models import Status
from games.ratings import chart, profile, rebuild
from tests.support.matches import start_match
from tests.support.people import make_user
from tests.support.results import amend, result, running, standing


def match_ids(response):
    return [int(pk) for pk in re.findall(r'href="/matches/(\d+)/"', response.text)]


def test_a_newcomer_has_a_profile_in_any_letter_case(client, db):
    make_user("Zoé")
    page = client.get("/players/ZOÉ/").text
    assert "<h1>Zoé</h1>" in page and "No matches to show." in page


def test_only_a_game_with_results_has_a_card(client, alice, bob):
    result(alice, bob, rated=False, game="ditic")
    page = client.get("/players/alice/").text
    assert re.findall(r'<h2 id="game-(\w+)"', page) == ["ditic"]
    assert "2 players, casual" in page


@pytest.mark.parametrize("name", ["nobody", "%00", "ghost", "gone"])
def test_only_people_have_profiles(client, db, name):
    make_user("ghost", kind=User.Kind.GUEST)
    make_user("gone", kind=User.Kind.DELETED)
    assert client.get(f"/players/{name}/").status_code == 404


def test_results_are_split_by_game_seats_and_rating(alice, bob, carol):
    result(alice, bob)
    result(alice, bob, places=[1, 1])
    result(bob, alice, carol)
    result(alice, bob, rated=False)
    result(alice, bob, carol, places=[1, 1, 3], rated=False, game="ditic")
    running([alice, bob], rated=False)
    amend(result(alice, bob), status=Status.VOIDED)
    rebuild.repair_stale()
    (otrixx, ditic), _ = profile.game_cards(alice, AnonymousUser())
    assert otrixx.results == [(2, True, (1, 1, 0)), (3, True, (0, 0, 1)), (2, False, (1, 0, 0))]
    assert (ditic.results, ditic.row) == ([(3, False, (0, 1, 0))], None)


def test_private_matches_are_listed_only_for_their_players_and_moderators(client, client_for, cast):
    alice, bob, carol, _ = cast
    public, private = result(alice, carol), result(alice, bob, private=True)
    for outsider in (client, client_for(carol)):
        page = outsider.get("/players/alice/")
        assert match_ids(page) == [public.pk]
        assert "bob" not in page.text
    for insider in (alice, bob, make_user("root", is_superuser=True)):
        assert match_ids(client_for(insider).get("/players/alice/")) == [private.pk, public.pk]


def test_the_match_list_pages_through_everything_that_started(client, alice, bob):
    played = [result(alice, bob).pk for _ in range(profile.PAGE_SIZE + 1)]
    played.append(start_match("ditic", [alice, "1"]).pk)
    running([alice, bob], status=Status.OPEN, started_at=None)
    first = client.get("/players/alice/")
    second = client.get("/players/alice/", {"before": first.context["older"]})
    assert match_ids(first) + match_ids(second) == played[::-1]
    assert "Computer (level 1)" in first.text and "Older matches" not in second.text


@pytest.mark.parametrize("value", ["", "-1", "x", "9" * 18, "9" * 40, "\0"])
def test_an_odd_cursor_gives_the_newest_matches(client, alice, bob, value):
    match = result(alice, bob)
    assert match_ids(client.get("/players/alice/", {"before": value, "together": value})) == [match.pk]


def test_your_record_compares_your_places_with_theirs(client_for, alice, bob, carol):
    shared = [
        result(alice, bob),
        result(carol, alice, bob),
        result(carol, alice, bob, places=[1, 2, 2], rated=False),
        result(bob, alice, game="ditic"),
    ]
    result(bob, carol)
    page = client_for(alice).get("/players/bob/?together=1")
    assert page.context["record"] == {"Otrixx": (2, 1, 0), "DiTiC": (0, 0, 1)}
    assert match_ids(page) == [match.pk for match in reversed(shared)]


def test_a_deleted_opponent_loses_their_name_and_others_keep_their_rating(client, alice, bob):
    match = result(alice, bob)
    User.objects.filter(pk=bob.pk).update(kind=User.Kind.DELETED)
    rebuild.rebuild("otrixx")
    page = client.get("/players/alice/")
    assert (match_ids(page), standing(alice).rating) == ([match.pk], 1520)
    assert "Deleted account" in page.text and "bob" not in page.text


def test_the_buttons_suit_the_viewer(client, client_for, alice, bob):
    def buttons(viewer):
        text = viewer.get("/players/bob/").text
        return [mark for mark in ("?to=bob", "/bob/block/", "/bob/unblock/", "?player=bob") if mark in text]

    assert buttons(client) == ["?to=bob"]
    assert buttons(client_for(bob)) == []
    assert buttons(client_for(alice)) == ["?to=bob", "/bob/block/", "?player=bob"]
    blocks.block(alice, bob)
    assert buttons(client_for(alice)) == ["/bob/unblock/", "?player=bob"]


def test_vacation_and_suspension_are_marked(client, alice, bob):
    result(alice, bob)
    User.objects.filter(pk=alice.pk).update(vacation_until=timezone.now() + timedelta(days=2))
    User.objects.filter(pk=bob.pk).update(suspended_until=FOR_GOOD)
    assert "On vacation until" in client.get("/players/alice/").text
    page = client.get("/players/bob/").text
    assert "Suspended" in page and "?to=bob" not in page and "Rank among" not in page


def test_a_chart_spans_round_numbers():
    drawn = chart.draw([(0, 1500), (1, 1520), (4, 1470)])
    assert [rating for _, rating in drawn.ticks] == ["1460", "1480", "1500", "1520", "1540"]
    assert (drawn.line, drawn.end) == ("0.0,50.0 25.0,25.0 100.0,87.5", "87.5")
    assert chart.draw([(0, 1500), (1, 1500)]).line == "0.0,50.0 100.0,50.0"


def test_a_long_career_is_charted_from_start_to_end_with_no_more_queries(client_for, alice, bob, monkeypatch):
    monkeypatch.setattr(profile, "MAX_CHART_POINTS", 4)
    client, counts = client_for(bob), []
    for matches in (1, 19):
        for _ in range(matches):
            result(alice, bob)
        client.get("/players/alice/", headers={"Accept-Language": "fr"})
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/players/alice/", headers={"Accept-Language": "fr"})
        counts.append(len(queries))
    assert counts[0] == counts[1]
    points = re.search(r'<polyline points="([^"]*)"', page.text)[1].split()
    assert [point.split(",")[0] for point in points] == ["0.0", "25.0", "50.0", "75.0", "100.0"]
