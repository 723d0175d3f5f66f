import random

import pytest

from games.ratings import elo
from games.ratings.elo import Participant
from games.ratings.stats import Outcome


def test_newcomers_win_and_lose_twenty_points():
    assert elo.changes([Participant(1500, 0, 1), Participant(1500, 0, 2)]) == [20, -20]


def test_k_halves_from_a_players_own_twenty_first_match():
    assert elo.changes([Participant(1500, 19, 1), Participant(1500, 20, 2)]) == [20, -10]


def test_a_draw_costs_the_favourite():
    changes = elo.changes([Participant(1900, 50, 1), Participant(1500, 50, 1)])
    assert changes == pytest.approx([20 * (1 / 2 - 10 / 11), 20 * (1 / 2 - 1 / 11)])


def test_each_pair_of_four_seats_counts_by_its_places():
    changes = elo.changes([Participant(1500, 0, place) for place in (1, 2, 2, 4)])
    assert changes == pytest.approx([20, 0, 0, -20])


def test_with_equal_k_points_are_conserved_and_seat_order_does_not_matter():
    chance = random.Random(1)
    for _ in range(200):
        seats = [
            Participant(chance.uniform(900, 2400), 30, chance.randint(1, 3))
            for _ in range(chance.randint(2, 4))
        ]
        assert sum(elo.changes(seats)) == pytest.approx(0, abs=1e-9)
        assert elo.changes(seats[::-1]) == elo.changes(seats)[::-1]


def test_halves_are_shown_rounded_up():
    assert [elo.rounded(rating) for rating in (1500.49, 1500.5, 1501.5)] == [1500, 1501, 1502]


def test_only_first_place_alone_is_a_win():
    assert [Outcome.of(place, [1, 2, 2]) for place in (1, 2)] == [Outcome.WON, Outcome.LOST]
    assert [Outcome.of(place, [1, 1, 3]) for place in (1, 3)] == [Outcome.DRAWN, Outcome.LOST]
