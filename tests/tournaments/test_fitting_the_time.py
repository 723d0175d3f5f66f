import re
from datetime import timedelta
from itertools import product

import pytest

from games import catalog
from games.live import online
from games.models import Terms
from games.tournaments import estimates
from games.tournaments.forms import MINUTES
from games.tournaments.models import Tournament
from tests.support.groups import children_of, group_of
from tests.support.tournaments import running

CHOICES = {"game": "otrixx", "players": 2, "system": "swiss", "clock": "5+10", "minutes": 45, "field": 24}


def advice(client, **changes):
    return " ".join(client.get("/tournaments/new/advice/", CHOICES | changes).text.split())


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_suggestion_fits_its_time_unless_one_short_round_does_not(game):
    for seats, field, minutes in product((2, 3, 4), (2, 5, 24, 256), MINUTES):
        time = timedelta(minutes=minutes)
        goal, clock, rounds = estimates.suggest(game, seats, "swiss", field, time)
        length = estimates.estimate(Terms(game, seats, clock, goal=goal), "swiss", rounds, field)
        assert length.usual <= length.slower <= length.longest
        assert length.slower <= time or (goal, rounds) == (catalog.GAMES[game].shortest_goal, 1)


def test_a_round_lasts_as_long_as_its_longest_match():
    pair, hall = (estimates.estimate(Terms("otrixx", 2, "15+20"), "swiss", 1, field) for field in (2, 24))
    assert pair.usual == 76 * timedelta(seconds=10) + estimates.BETWEEN_ROUNDS
    assert hall.usual > 107 * timedelta(seconds=10)


def test_the_form_suggests_what_fits_and_warns_of_what_does_not(olga, client_for):
    teacher = client_for(olga)
    suggested = advice(teacher, suggest=1)
    assert ('data-goal="1" data-clock="5+10" data-rounds="4"' in suggested, "longer than" in suggested) == (
        True,
        False,
    )
    too_long = advice(teacher, rounds=5)
    assert ("With 24 players, allow about 100 minutes" in too_long, "longer than" in too_long) == (True, True)
    assert [advice(teacher, **bad) for bad in ({"goal": 5}, {"game": "go"}, {"field": "x"})] == [""] * 3
    assert "With 8 players" in teacher.get("/tournaments/new/").text


def test_a_round_robin_ignores_a_number_of_rounds_that_no_swiss_could_have(olga, client_for):
    client_for(olga).post(
        "/tournaments/new/", CHOICES | {"name": "Cup", "system": "round_robin", "rounds": 21}
    )
    assert Tournament.objects.get().rounds is None


def test_one_button_starts_a_groups_tournament_for_those_who_are_here(olga, client_for):
    group = group_of(olga)
    *here, _absent = children_of(group, "Léa", "Tom", "Zoé", "Max", "Eva")
    teacher, url = client_for(olga), f"{group.get_absolute_url()}tournament/"
    choice = {"game": "ditic", "minutes": 45}
    assert "needs two players who are here" in teacher.post(url, choice, follow=True).text
    online.report(child.pk for child in here)
    assert "4 other members are here." in teacher.get(group.get_absolute_url()).text
    assert re.search(r"Round 1 of \d", teacher.post(url, choice, follow=True).text)
    teacher.post(url, choice)  # From a second tab.
    tournament = Tournament.objects.get()
    assert {user for match in running(tournament) for user in match.people} == set(here)
    assert (tournament.goal, tournament.at_word) == (5, True)
    assert client_for(here[0]).post(url, choice).status_code == 302
    assert Tournament.objects.count() == 1
