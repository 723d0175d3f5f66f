from unittest import mock

import pytest
from django.db import IntegrityError

from games.models import Status
from games.ratings import ledger, lookup, standings, verification
from games.ratings.models import Entry
from games.services import leaving
from tests.support.matches import fresh, play_opening, start_match, won_match
from tests.support.races import race
from tests.support.results import books, result, running, standing


def test_a_played_match_moves_only_its_own_games_ladder(alice, bob):
    match = won_match("ditic", alice, bob)
    assert (standing(alice, "ditic").rating, standing(bob, "ditic").rating) == (1520, 1480)
    assert standing(alice, "otrixx") is None
    assert fresh(match).finish_order == 1
    assert verification.problems("ditic") == []


def test_casual_and_cancelled_matches_leave_no_trace(alice, bob):
    won_match("otrixx", alice, bob, rated=False)
    leaving.resign(start_match("otrixx", [alice, bob]).pk, bob)
    assert books() == ([], [])


def test_ratings_are_those_just_before_the_end_and_keep_their_fractions(alice, bob, carol):
    slow = play_opening(start_match("otrixx", [alice, bob]))
    result(alice, carol)
    leaving.resign(slow.pk, bob)
    assert standing(alice).rating == pytest.approx(1520 + 40 / (1 + 10 ** (20 / 400)))
    assert standing(alice).shown == 1539


@pytest.mark.django_db(transaction=True)
def test_matches_of_one_player_that_finish_at_once_all_count(alice, bob, carol, dave):
    matches = {loser: play_opening(start_match("otrixx", [alice, loser])) for loser in (bob, carol, dave)}
    ended = race(*(lambda u=loser, m=match: leaving.resign(m.pk, u) for loser, match in matches.items()))
    assert sorted(match.finish_order for match in ended) == [1, 2, 3]
    assert (standing(alice).matches, standing(alice).shown) == (3, 1557)
    assert verification.problems("otrixx") == []


def test_a_failure_between_result_and_rating_loses_both_and_retries_count_once(alice, bob):
    match = play_opening(start_match("otrixx", [alice, bob]))
    with mock.patch.object(standings, "store", side_effect=OSError), pytest.raises(OSError):
        leaving.resign(match.pk, bob)
    assert (fresh(match).status, fresh(match).finish_order, books()) == (Status.ACTIVE, None, ([], []))

    leaving.resign(match.pk, bob)
    ledger.enter(fresh(match))
    assert sorted(Entry.objects.values_list("user", "change")) == [(alice.pk, 20), (bob.pk, -20)]
    assert (standing(alice).rating, fresh(match).finish_order) == (1520, 1)


def test_the_database_refuses_a_second_row_for_a_player_and_match(alice, bob):
    entry = result(alice, bob).rating_entries.first()
    entry.pk = None
    with pytest.raises(IntegrityError):
        entry.save()


def test_ratings_for_a_list_take_one_query(alice, bob, carol, django_assert_num_queries):
    for _ in range(10):
        result(alice, bob, places=[1, 1])
    result(carol, bob, game="ditic")
    with django_assert_num_queries(1):
        ratings = lookup.ratings_of([alice.pk, carol.pk, None])
    keys = [(alice.pk, "otrixx"), (alice.pk, "ditic"), (carol.pk, "ditic")]
    assert [str(ratings[key]) for key in keys] == ["1500", "1500?", "1520?"]


@pytest.mark.parametrize("wins", [True, False])
def test_the_stakes_are_what_then_happens_even_after_someone_has_left(alice, bob, carol, wins):
    result(bob, carol, alice)
    match = leaving.resign(play_opening(start_match("otrixx", [alice, bob, carol])).pk, carol)
    stakes = lookup.stakes(match, match.seat_of(alice))
    assert lookup.stakes(match, match.seat_of(carol)) is None

    match = leaving.resign(match.pk, bob if wins else alice)
    change = lookup.changes(match)[match.seat_of(alice).colour].shown_change
    assert change == (stakes.win if wins else stakes.loss)


def test_a_running_match_costs_no_query_for_changes_and_a_casual_one_has_no_stakes(
    alice, bob, django_assert_num_queries
):
    rated, casual = running([alice, bob]), running([alice, bob], rated=False)
    with django_assert_num_queries(0):
        assert lookup.changes(rated) == {}
    assert lookup.stakes(rated, rated.seat_of(alice))[1:] == (20, 0, -20)
    assert lookup.stakes(casual, casual.seat_of(alice)) is None
