import re

import pytest
from django.urls import reverse

from games.catalog import GAMES
from games.models import Kind, Match
from games.personal_data import data_export
from games.reviews import grades
from games.reviews.models import Review
from games.services import leaving
from tests.support.matches import play_one, play_until, start_match, won_match

OTRIXX = GAMES["otrixx"]


def like_level(level, error=0.0):
    return {"decisions": 30, "loss": OTRIXX.level_losses[2][level - 1] / 100, "error": error}


def store_review(match, **figures):
    result = {
        "seats": ["W", "P"],
        "chances": [[0.5, 0.5]] * (match.seq + 1),
        "mistakes": [],
        "luck": {"W": 0.2, "P": -0.2},
        "loss": {"W": 2.61, "P": 0.4},
        "complete": True,
        "grades": {},
        "blunders": [],
    }
    Review.objects.create(match=match, status=Review.Status.DONE, result=result | figures)
    return reverse("review", args=[match.pk])


@pytest.mark.parametrize("slug", GAMES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_levels_own_loss_is_graded_as_that_level(slug, players):
    losses = GAMES[slug].level_losses[players]
    told = [
        grades.read(GAMES[slug], players, {"decisions": 30, "loss": loss / 100, "error": 0}).level
        for loss in [100, *losses, 0]
    ]
    assert told == [1, *range(1, 9), 8]


def test_the_page_gives_a_grade_and_says_how_uncertain_it_is(client_for, match, alice, bob):
    url = store_review(match, grades={"W": like_level(4, error=0.005)}, blunders=[])
    page = client_for(alice).get(url).text
    assert "You played like level 4" in page
    lowest, highest = map(int, re.search(r"fits levels (\d) to (\d)", page).groups())
    assert lowest < 4 < highest
    assert "Too few real decisions" in page
    assert "alice played like level 4" in client_for(bob).get(url).text


def test_the_computer_gets_no_grade(client, alice):
    url = store_review(won_match("otrixx", "4", alice), grades={"W": like_level(7), "P": like_level(2)})
    assert re.findall(r"played like level (\d)", client.get(url).text) == ["2"]


def test_a_blunder_is_marked_and_explained_even_if_it_is_not_among_the_costliest(client, alice, bob):
    def grid_takers(match):
        return [action for action in match.state.legal() if match.to_act in match.state.apply(action).tiles]

    match = play_until(start_match("otrixx", [alice, bob]), grid_takers)
    at, better = match.seq, grid_takers(match)[0]
    played = min(set(match.state.legal()) - set(grid_takers(match)))
    blunder = {"position": at, "seat": match.to_act, "played": played, "better": better, "cost": 0.2}
    url = store_review(leaving.resign(play_one(match, played).pk, bob), grades={}, blunders=[blunder])
    last = client.get(url).text
    assert last.count('<circle class="blunder"') == 1
    assert f'<a class="badge error" href="?at={at}">Blunder</a>' in last
    assert 'class="concerned"' not in last
    page = client.get(url, {"at": at}).text
    assert '<dd id="why">This makes three in a row' in page
    assert 'class="concerned"' in page


def test_only_ones_own_profile_charts_grades_and_the_download_has_them(client_for, clock, alice, bob):
    for level in 2, 3, 7:
        clock.advance(days=1)
        store_review(won_match("otrixx", alice, bob), grades={"W": like_level(level), "P": like_level(8)})
    practice = won_match("otrixx", alice, bob, rated=False)
    Match.objects.filter(pk=practice.pk).update(kind=Kind.PRACTICE)
    store_review(practice, grades={"W": like_level(1)})
    store_review(won_match("otrixx", alice, bob), grades={})

    url = reverse("profile", args=["alice"])
    page = client_for(alice).get(url).text
    assert "oldest first: 2, 3, 7" in page
    assert "last 3 reviewed matches, you played like <b>level 4</b>" in page
    assert "oldest first" not in client_for(bob).get(url).text
    assert [each["level"] for each in data_export.export(alice)["grades"]] == [2, 3, 7]
