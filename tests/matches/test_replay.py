import re

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from accounts.models import User
from games import catalog
from games.matches import replay
from games.matches.replay import Replay, replay_page
from tests.support.boards import match_after, match_at
from tests.support.matches import play_one

pytestmark = pytest.mark.standalone


def step(page, name):
    """Where a button leads, or None if it is off."""
    found = re.search(rf'id="step-{name}" class="button" href="\?at=(\d+)"( aria-disabled)?', page)
    return None if found[2] else int(found[1])


def test_each_position_has_its_address(alice, bob, client):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll flip", "flip e5", "roll W"])
    pages = [client.get(reverse("replay", args=[match.pk]), {"at": at}).text for at in range(6)]
    on_e5 = [re.search(r'#o-(\w+)"[^>]*data-at="e5"', page)[1] for page in pages]
    assert on_e5 == ["cell", "cell", "WP", "WP", "PW", "PW"]
    assert [step(page, "forward") for page in pages] == [1, 2, 3, 4, 5, None]
    assert [step(page, "back") for page in pages] == [None, 0, 1, 2, 3, 4]
    assert 'aria-current="step">bob flipped a token from white to purple.' in pages[4]


def test_drawing_a_tile_is_one_step_also_across_pages_of_the_log(cast, client):
    match = match_at("ditic-2p-six-1", cast)
    events = list(match.events.values_list("text", flat=True))
    stops = [at for at in range(match.seq) if not events[at].startswith("drawn")]
    for before, at, after in zip(stops, stops[1:], stops[2:], strict=False):
        if at < 8 or at % 120 in (118, 119, 0, 1, 2):
            page = client.get(reverse("replay", args=[match.pk]), {"at": at}).text
            assert (step(page, "back"), step(page, "forward")) == (before, after)
            assert f'href="?at={at}" aria-current' in page


@pytest.mark.parametrize("at", ["2", "-1", "x", "", "\0", "9" * 5000])
def test_there_is_no_position_outside_the_log(alice, bob, client, at):
    match = match_after("otrixx", [alice, bob], ["first W"])
    assert client.get(reverse("replay", args=[match.pk]), {"at": at}).status_code == 404


def test_events_without_a_match_are_replayed_with_an_action_highlighted(rf, db):
    replay = Replay(
        catalog.GAMES["otrixx"].rules(), 2, ["first W", "place e5 WP"], highlights={1: "place a1 WP"}
    )
    for at, highlighted in ((1, True), (2, False)):
        request = rf.get("/", {"at": at})
        request.user = AnonymousUser()
        page = replay_page(request, replay).text
        assert ('class="advice"' in page) == highlighted
        assert "White placed a white token" in page


@pytest.mark.parametrize("game", catalog.GAMES.values(), ids=catalog.GAMES)
def test_the_rules_page_shows_every_diagram_and_keeps_our_rulings_apart(db, client, game):
    assert reverse("rules", args=[game.slug]) in client.get(reverse("rules_index")).text
    lesson, _, rulings = client.get(reverse("rules", args=[game.slug])).text.partition('id="rulings"')
    assert all(picture.body in lesson for pictures in game.board.lessons().values() for picture in pictures)
    assert "are not official rules" in rulings


def test_an_unknown_game_has_no_rules_page(db, client):
    assert client.get("/rules/chess/").status_code == 404


def test_stepping_reuses_the_log_but_follows_new_names_and_moves(alice, bob, client):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    url = reverse("replay", args=[match.pk])
    client.get(url)
    played_through = replay._page_starts.cache_info().misses
    User.objects.filter(pk=alice.pk).update(username="alicia")

    page = client.get(url, {"at": 2}).text

    assert replay._page_starts.cache_info().misses == played_through
    assert "alicia" in page
    assert "alice" not in page
    assert client.get(url, {"at": 4}).status_code == 404
    play_one(match)
    assert client.get(url, {"at": 4}).status_code == 200
