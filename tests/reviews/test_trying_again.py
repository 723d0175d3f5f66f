import re

import pytest

from games.bots import review
from games.reviews import retry
from games.reviews.models import Review
from games.thinking.processes import Busy
from tests.support.boards import match_after, playthrough
from tests.support.exercises import act, writes_of_looking

pytestmark = pytest.mark.standalone


@pytest.fixture
def mistake(alice, bob):
    """The worst of a reviewed match, with the address that tries it again."""
    events = [*playthrough("otrixx-2p-line-1")[:41], "leave W"]
    match = match_after("otrixx", [alice, bob], events)
    result = review.analyse(match.catalog_game, 2, events)
    Review.objects.create(match=match, status=Review.Status.DONE, result=result)
    worst = result["mistakes"][0]
    return worst | {
        "review": f"/matches/{match.pk}/review/",
        "url": f"/matches/{match.pk}/review/{worst['position']}/",
    }


def test_a_visitor_learns_how_a_new_choice_compares_with_the_reviews_own_figures(client, mistake):
    url, cost = mistake["url"], round(100 * mistake["cost"])
    assert f'href="{url}"' in client.get(mistake["review"], {"at": mistake["position"]}).text
    assert writes_of_looking(client, url) == []
    better, same = (act(client, url, mistake[which]).text for which in ("better", "played"))
    assert abs(int(re.search(r"(\d+) points better than the move played", better)[1]) - cost) <= 1
    assert "The computer found nothing better." in better
    assert "That is the move that was played." in same
    assert abs(int(re.search(r"is (\d+) points better than yours", same)[1]) - cost) <= 1


@pytest.mark.parametrize(
    ("gained", "behind", "headline"),
    [(1, 4, "1 point better than"), (-3, 9, "3 points worse than"), (0, 5, "About as good as")],
)
def test_the_verdict_has_both_comparisons(gained, behind, headline):
    verdict = retry.verdict(gained, behind, same=False)
    assert verdict["headline"] == f"{headline} the move played."
    assert f"is {behind} points better than yours" in verdict["why"]


def test_only_a_listed_mistake_can_be_tried(client, mistake):
    assert client.get(f"{mistake['review']}0/").status_code == 404


def test_a_busy_computer_or_too_many_tries_leave_the_board_to_be_played(client, mistake, monkeypatch):
    def busy(*task):
        raise Busy

    monkeypatch.setattr(retry.pool, "run", busy)
    monkeypatch.setattr(retry, "MAX_TRIES_PER_MINUTE", 1)
    for message in "The computer is busy", "a lot of tries":
        reply = act(client, mistake["url"], mistake["better"])
        assert (reply.status_code, message in reply.text, "data-choices" in reply.text) == (429, True, True)
