import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games import wording
from games.reviews import analysis, chart, requests, summary
from games.reviews.models import Review
from games.services import leaving
from tests.support.matches import play_opening, play_until, start_match, won_match

HTMX = {"HX-Request": "true"}


def url(match):
    return reverse("review", args=[match.pk])


def test_from_asking_through_waiting_to_the_result(client_for, match, alice, bob):
    client = client_for(alice)
    requests.ask(won_match("ditic", alice, bob), bob, "")
    assert 'id="ask"' in client.get(url(match)).text
    assert "1 match is ahead" in client.post(url(match), follow=True).text
    assert "<html" not in client.get(url(match), headers=HTMX).text
    analysis.analyse_due()
    assert client.get(url(match), headers=HTMX)["HX-Refresh"] == "true"
    assert 'id="replay"' in client.get(f"{url(match)}?at=0", headers=HTMX).text
    page = client.get(url(match)).text
    assert "computer’s estimates" in page
    assert re.search(r"alice</span> <b>100%", page)
    assert re.search(r"alice</span> <b>50%", client.get(url(match), {"at": 0}).text)
    assert [client.get(url(match), {"at": at}).status_code for at in ("x", "-1", "9999")] == [404] * 3


def test_a_costly_move_links_to_a_board_with_the_better_one(client, cast):
    match = play_until(start_match("otrixx", cast[:3]), lambda match: match.seq > 60)
    for user in cast[1:3]:
        match = leaving.resign(match.pk, user)
    requests.ask(match, cast[0], "")
    analysis.analyse_due()
    mistake = next(each for each in Review.objects.get().result["mistakes"] if each["better"] != "pass")
    at = mistake["position"]
    last = client.get(url(match)).text
    assert f'id="decision-{at}" href="?at={at}"' in last
    assert 'class="advice"' not in last
    page = client.get(url(match), {"at": at}).text
    assert match.catalog_game.board.highlight(match.replay(at), mistake["better"]) in page
    dashed = (
        f'<g class="dashed">{match.catalog_game.board.highlight(match.replay(at), mistake["played"])}</g>'
    )
    assert dashed in page
    assert dashed in client.get(reverse("retry", args=[match.pk, at])).text
    assert re.search(f"<strong><span data-place=[^>]+>{wording.action('otrixx', mistake['better'])}", page)


def test_only_a_match_that_was_played_and_is_over_is_reviewed(client_for, alice, bob):
    running = play_opening(start_match("otrixx", [alice, bob]))
    never_played = leaving.resign(start_match("otrixx", [alice, bob]).pk, alice)
    for match in (running, never_played):
        assert client_for(alice).post(url(match)).status_code == 409
    assert not Review.objects.exists()
    left_to_the_computer = leaving.resign(play_opening(start_match("otrixx", [alice, "1", "1"])).pk, alice)
    assert client_for(alice).post(url(left_to_the_computer)).status_code == 302


def test_a_private_matchs_review_is_as_private(client, client_for, alice, bob, carol):
    match = won_match("otrixx", alice, bob, private=True)
    assert client_for(carol).post(url(match)).status_code == 404
    requests.ask(match, alice, "")
    analysis.analyse_due()
    readers = (client, client_for(carol), client_for(bob))
    assert [reader.get(url(match)).status_code for reader in readers] == [404, 404, 200]


def test_visitors_must_log_in_and_guests_may_ask_only_for_their_own(client, client_for, match):
    guest = User.objects.create_user("guest:1", kind=User.Kind.GUEST)
    assert client.post(url(match)).url.startswith(reverse("account_login"))
    assert client_for(guest).post(url(match)).status_code == 403
    assert not Review.objects.exists()
    assert client_for(guest).post(url(won_match("otrixx", "1", guest))).status_code == 302


def test_asking_is_rate_limited(client_for, match, alice, bob, monkeypatch):
    monkeypatch.setattr(requests, "MAX_REVIEWS_PER_HOUR", 1)
    client = client_for(alice)
    assert [client.post(url(match)).status_code for _ in range(2)] == [302, 302]
    response = client.post(url(won_match("otrixx", alice, bob)))
    assert (response.status_code, int(response["Retry-After"]) > 0) == (429, True)
    assert Review.objects.count() == 1


@pytest.mark.parametrize(
    ("luck", "words"),
    [
        (0.5, "Very lucky"),
        (0.2, "little lucky"),
        (-0.05, "Neither"),
        (-0.2, "little unlucky"),
        (-1.5, "Very unlucky"),
    ],
)
def test_luck_in_words(match, luck, words):
    result = {"seats": ["W"], "chances": [[1]], "luck": {"W": luck}, "loss": {"W": 0}, "grades": {}}
    assert words in summary.players(match, result, 0)[0].luck_words


def test_the_chart_of_a_long_match_stays_small_and_links_to_both_ends():
    drawn = chart.draw("WPGY", [[0.1, 0.2, 0.3, 0.4]] * 5001, 2500, [])
    assert len(drawn) < 50_000
    stops = re.findall(r'href="\?at=(\d+)"', drawn)
    assert (stops[0], stops[-1]) == ("0", "5000")
    assert f'class="now" d="M{chart.WIDTH / 2} ' in drawn
    assert f'class="edge" points="0.0,{chart.HEIGHT * 0.9:.1f} ' in drawn


def test_a_waiting_review_shows_its_place_as_the_queue_moves(client_for, alice, bob):
    first, second, own = (won_match("otrixx", alice, bob, private=True) for _ in range(3))
    now, client = timezone.now(), client_for(alice)
    for match in first, second, own:
        Review.objects.create(match=match, requested_at=now, percent=40)

    def label(match):
        return re.search(r'for="progress">(.*?)</label>', client.get(url(match), headers=HTMX).text)[1]

    assert label(first) == "Waiting: this match is next."
    assert label(own) == "Waiting: 2 matches are ahead of this one."
    assert analysis._claim_next()[0].pk == first.pk
    assert label(first) == "Analysing: 40% done"
    assert label(own) == "Waiting: 2 matches are ahead of this one."
    # One that is being analysed is ahead, whenever it was asked for.
    Review.objects.filter(pk=first.pk).update(requested_at=now + timedelta(seconds=1))
    assert label(second) == "Waiting: 1 match is ahead of this one."
    Review.objects.exclude(pk=own.pk).update(status=Review.Status.FAILED)
    assert label(own) == "Waiting: this match is next."
