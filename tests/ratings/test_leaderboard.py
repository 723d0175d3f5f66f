import random
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from games.ratings import leaderboard, standings, verification
from games.ratings.leaderboard import Leaderboard
from tests.support.people import make_user
from tests.support.results import result


def listed(search="", **options):
    rows = Leaderboard("otrixx", **options).page(search=search).rows
    return [(row.rank, row.standing.user.username) for row in rows]


def names(response):
    return re.findall(r'class="who">\s*<a [^>]*>([^<]*)</a>', response.text)


def pair_off(users):
    for winner, loser in zip(users[::2], users[1::2], strict=True):
        result(winner, loser)


def test_a_new_sites_only_players_are_seen_at_once_whichever_game_they_played(client, alice, bob):
    assert "The first place is free" in client.get("/leaderboard/").text
    result(bob, alice, game="ditic")
    page = client.get("/leaderboard/")
    assert names(page) == ["bob", "alice"]
    assert "1520" in page.text and "+20" in page.text
    assert names(client.get("/leaderboard/otrixx/")) == []


def test_provisional_players_come_after_the_others_until_their_tenth_match(alice, bob, carol, dave):
    for _ in range(9):
        result(alice, bob)
    result(carol, dave)
    assert [name for _, name in listed()] == ["alice", "carol", "dave", "bob"]
    result(alice, bob)
    assert listed() == [(1, "alice"), (2, "bob"), (3, "carol"), (4, "dave")]
    rows = Leaderboard("otrixx").page().rows
    assert [row.standing.provisional for row in rows] == [False, False, True, True]


def test_a_row_has_matches_wins_and_the_trend_of_the_last_five(alice, bob):
    for places in [[2, 1]] * 3 + [[1, 1]] + [[1, 2]] * 4:
        result(alice, bob, places=places)
    standing = Leaderboard("otrixx").row_of(alice).standing
    assert (standing.matches, standing.wins) == (8, 4)
    assert standing.trend == standing.shown - alice.rating_entries.get(number=4).shown_before > 0


def test_equal_ratings_share_a_rank(cast):
    pair_off(cast)
    assert listed() == [(1, "alice"), (1, "carol"), (3, "bob"), (3, "dave")]


@pytest.mark.parametrize("idle", [False, True])
def test_pages_ranks_and_counts_agree_with_sorting_everyone(make_users, clock, idle):
    chance, users = random.Random(1), make_users(40)
    pair_off(users)
    clock.advance(days=91)
    pair_off(users[10:30])
    for _ in range(40):
        result(*chance.sample(users[:9], 2))
    User.objects.filter(pk__in=[users[0].pk, users[12].pk]).update(suspended_until=FOR_GOOD)
    standings.recount_due()

    board = Leaderboard("otrixx", idle=idle)
    rows = [row for row in map(board.row_of, users) if row and (idle or not row.idle)]
    rows.sort(key=lambda row: (row.standing.provisional, -row.standing.rating, row.standing.user_id))
    shown = [(row.standing.provisional, row.standing.shown) for row in rows]
    assert [row.rank for row in rows] == [shown.index(each) + 1 for each in shown]
    pages = [board.page(number, size=3) for number in range(1, 20)]
    assert [row for page in pages for row in page.rows] == rows
    assert {page.count for page in pages} == {len(rows)} == {38 if idle else 27}


@pytest.mark.parametrize("change", [{"suspended_until": FOR_GOOD}, {"kind": User.Kind.DELETED}])
def test_on_a_site_of_twenty_a_suspended_or_deleted_leader_goes_at_once(client, make_users, change):
    leader, *others = make_users(20)
    for other in others:
        result(leader, other)
    assert names(client.get("/leaderboard/otrixx/"))[0] == leader.username
    User.objects.filter(pk=leader.pk).update(**change)

    for query in ("", "?idle=1", "?q=player"):
        found = names(client.get(f"/leaderboard/otrixx/{query}"))
        assert len(found) == 19 and leader.username not in found
    assert listed()[0][0] == 1
    standings.refile(leader)
    assert Leaderboard("otrixx").row_of(others[0]).rank == Leaderboard("otrixx").count == 19
    assert verification.problems("otrixx") == []


def test_a_player_is_back_when_their_suspension_runs_out(alice, bob, clock):
    result(alice, bob)
    User.objects.filter(pk=alice.pk).update(suspended_until=timezone.now() + timedelta(days=1))
    standings.refile(alice)
    clock.advance(days=1)
    assert listed() == [(1, "alice"), (2, "bob")]
    standings.recount_due()
    assert Leaderboard("otrixx").row_of(bob).rank == 2


def test_idle_players_are_hidden_after_ninety_days_unless_asked_for(client, client_for, cast, clock):
    alice, bob, carol, _ = cast
    result(alice, bob)
    clock.advance(days=89)
    assert len(listed()) == 2
    clock.advance(days=1)
    result(carol, bob)
    assert names(client.get("/leaderboard/")) == ["carol", "bob"]
    assert names(client.get("/leaderboard/?idle=1")) == ["alice", "carol", "bob"]
    assert names(client_for(alice).get("/leaderboard/")) == ["carol", "bob", "alice"]


def test_your_own_row_is_on_every_page_once(client_for, make_users):
    users = make_users(60)
    pair_off(users)
    client = client_for(users[-1])
    for query in ("", "?page=2", "?page=3", "?page=99", "?q=player00", "?q=nobody"):
        assert names(client.get(f"/leaderboard/otrixx/{query}")).count("player059") == 1


def test_search_ignores_case_and_keeps_true_ranks(alice, bob, carol):
    result(alice, make_user("Élodie"), bob, carol)
    assert listed("éLO") == [(2, "Élodie")]
    assert listed(" o ") == [(2, "Élodie"), (3, "bob"), (4, "carol")]
    assert listed("%") == listed("_") == []


def test_beyond_the_top_players_search_needs_the_start_of_a_name(cast, monkeypatch):
    monkeypatch.setattr(leaderboard, "MAX_PLAYERS_SEARCHED_INSIDE", 1)
    result(*cast)
    assert (listed("lic"), listed("ave"), listed("dav")) == ([(1, "alice")], [], [(4, "dave")])


def test_a_full_name_is_never_crowded_out_of_a_search(make_users, monkeypatch):
    monkeypatch.setattr(leaderboard, "MAX_SEARCH_RESULTS", 2)
    result(*make_users(3), make_user("player"))
    assert listed("player") == [(1, "player000"), (4, "player")]
    assert Leaderboard("otrixx").page(search="player").cut_short


@pytest.mark.parametrize(
    "value",
    ["", "0", "-1", "x", "²", "9" * 9, "9" * 5000, "\0", "<b>", "\U0010ffff"],
    ids=lambda v: ascii(v[:10]),
)
def test_odd_parameters_still_give_a_page(client, alice, bob, value):
    result(alice, bob)
    for name in ("page", "q", "idle"):
        response = client.get("/leaderboard/otrixx/", {name: value})
        assert response.status_code == 200
        assert "<b>" not in response.text


def test_an_unknown_game_is_not_found(client, db):
    assert client.get("/leaderboard/chess/").status_code == 404


def test_more_players_take_no_more_queries(client_for, make_users):
    users = make_users(40)
    client, counts = client_for(users[0]), []
    for group in (users[:2], users[2:]):
        pair_off(group)
        client.get("/leaderboard/")
        with CaptureQueriesContext(connection) as queries:
            for url in ("/leaderboard/", "/leaderboard/otrixx/?q=play"):
                client.get(url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_worked_example_adds_up(client, db):
    page = client.get("/ratings/").text
    fox = 40 / 2 * ((1 - 1 / (1 + 10 ** (120 / 400))) + (1 - 1 / (1 + 10 ** (-50 / 400))))
    assert f"<strong>{fox:.1f}</strong>" in page
    assert f"1500 → {1500 + round(fox)}" in page
