from collections import Counter
from itertools import chain, combinations
from math import comb
from random import Random

import pytest

from games.tournaments import pairing


def swiss_rounds(players, seats, seed, length=20):
    """Each round of a Swiss with random winners, with the tables before it."""
    rng, points, earlier = Random(seed), dict.fromkeys(range(players), 0), []
    while length and (tables := pairing.swiss(points, earlier, seats, rng.getrandbits(32), length - 1)):
        yield tables, list(earlier)
        for table in tables:
            points[rng.choice(table)] += 12
        earlier, length = earlier + tables, length - 1


def can_seat_strangers(players, sizes, met, may_sit_out):
    """By trying everything."""
    if not players:
        return True
    first, *rest = players
    for size in set(sizes):
        for others in combinations(rest, size - 1):
            allowed = pairing.meetings([(first, *others)]).keys().isdisjoint(met) and (
                others or first in may_sit_out
            )
            remaining = list((Counter(sizes) - Counter([size])).elements())
            if allowed and can_seat_strangers(
                [p for p in rest if p not in others], remaining, met, may_sit_out
            ):
                return True
    return False


@pytest.mark.parametrize(("seats", "fields"), [(2, range(2, 11)), (3, range(4, 13)), (4, (5, 9, 12, 13))])
def test_a_swiss_has_no_rematch_where_a_round_without_one_exists_and_shares_its_byes(seats, fields):
    for players in fields:
        for tables, earlier in swiss_rounds(players, seats, seed=players, length=20 if seats == 2 else 4):
            sizes, met = pairing.table_sizes(players, seats), pairing.meetings(earlier)
            assert sorted(chain(*tables)) == list(range(players))
            assert sorted(map(len, tables)) == sorted(sizes)
            byes = Counter(table[0] for table in earlier if len(table) == 1)
            due = [p for p in range(players) if byes[p] == min(byes[other] for other in range(players))]
            assert all(table[0] in due for table in tables if len(table) == 1)
            if pairing.meetings(tables).keys() & met.keys():
                assert not can_seat_strangers(list(range(players)), sizes, met, due), (players, earlier)


@pytest.mark.parametrize(
    ("players", "seats", "sizes"),
    [(5, 2, [2, 2, 1]), (4, 3, [2, 2]), (5, 4, [3, 2]), (10, 4, [4, 3, 3]), (2, 4, [2])],
)
def test_smaller_tables_come_before_byes(players, seats, sizes):
    assert pairing.table_sizes(players, seats) == sizes


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_swiss_seats_equal_points_together_and_the_last_gets_the_bye(seats):
    points = {player: 12 * (player // seats) for player in range(3 * seats)}
    tables = pairing.swiss(points, [], seats, 1)
    assert [{points[player] for player in table} for table in tables] == [{24}, {12}, {0}]
    assert pairing.swiss({1: 12, 2: 0, 3: 12}, [], 2, 1)[-1] == [2]


def test_a_swiss_stops_when_nobody_has_a_new_opponent():
    assert [len(list(swiss_rounds(players, 2, 1))) for players in (2, 3, 4)] == [1, 3, 3]


def test_a_late_entrant_plays_rather_than_take_the_bye_that_would_end_it():
    earlier = [[1, 2], [3], [1, 3], [2], [2, 3], [1]]
    tables = pairing.swiss(dict.fromkeys([1, 2, 4], 0), earlier, 2, 1)
    assert 4 in tables[0]


@pytest.mark.parametrize("players", range(2, 17))
def test_in_a_round_robin_of_two_everyone_meets_once_and_has_one_bye_or_none(players):
    tables = list(chain(*pairing.round_robin(range(players), 2, players)))
    assert list(pairing.meetings(tables).values()) == [1] * comb(players, 2)
    assert sorted(table[0] for table in tables if len(table) == 1) == (
        list(range(players)) if players % 2 else []
    )


@pytest.mark.parametrize(
    ("players", "seats", "rounds", "most"),
    [(4, 4, 1, 1), (5, 3, 4, 2), (7, 3, 5, 2), (9, 3, 4, 1), (16, 4, 5, 1)],
)
def test_in_a_round_robin_of_larger_tables_everyone_meets_evenly(players, seats, rounds, most):
    schedule = pairing.round_robin(range(players), seats, 1)
    met = pairing.meetings(list(chain(*schedule)))
    assert (len(schedule), len(met), max(met.values())) == (rounds, comb(players, 2), most)
    assert all(sorted(chain(*tables)) == list(range(players)) for tables in schedule)


@pytest.mark.parametrize(("players", "events"), [(5, 30), (6, 100), (7, 20), (8, 20), (10, 5)])
def test_a_swiss_looks_ahead_so_that_no_round_forces_a_rematch(players, events):
    length = players - 1 + players % 2
    for seed in range(events):
        played = [tables for tables, _ in swiss_rounds(players, 2, seed, length)]
        assert list(pairing.meetings(chain(*played)).values()) == [1] * comb(players, 2), seed
        assert len(played) == length


@pytest.mark.parametrize(("players", "seats", "length"), [(12, 3, 4), (15, 3, 5), (16, 4, 5)])
def test_a_small_swiss_of_larger_tables_looks_ahead_too(players, seats, length):
    for seed in range(3):
        played = [tables for tables, _ in swiss_rounds(players, seats, seed, length)]
        assert (len(played), max(pairing.meetings(chain(*played)).values())) == (length, 1), seed
