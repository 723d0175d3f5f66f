import re
from unittest import mock

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from games import catalog
from games.matches import timeline
from games.matches.replay import Replay, replay_page
from games.records.record import Record
from games.records.replay import positions
from games.rules.otrixx import play as otrixx_play
from games.services import play
from games.services.lobby.practice import Player, open_practice
from tests.support.boards import match_after, match_at, playthrough
from tests.support.long_matches import long_log
from tests.support.matches import fresh, on_one_device, play_one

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
    events = timeline.of_events(catalog.GAMES["otrixx"].rules(), 2, ["first W", "place e5 WP"])
    replay = Replay(events, highlights={1: "place a1 WP"})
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


def test_stepping_follows_new_names_and_moves(alice, bob, client):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    url = reverse("replay", args=[match.pk])
    client.get(url)
    User.objects.filter(pk=alice.pk).update(username="alicia")

    page = client.get(url, {"at": 2}).text

    assert "alicia" in page
    assert "alice" not in page
    assert client.get(url, {"at": 4}).status_code == 404
    play_one(match)
    assert client.get(url, {"at": 4}).status_code == 200


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_timeline_gives_every_position_also_once_its_checkpoints_are_gone(game):
    rules = catalog.GAMES[game].rules()
    events = long_log(rules, 250)
    expected, found = list(positions(Record(rules, 4, events))), timeline.of_events(rules, 4, events)
    for at in 250, 0, 1, 119, 120, 121, 240:
        assert found.position(at) == expected[at]
        assert [entry.position for entry in found.entries(at - 1, at + 1)] == [
            position for position in (at - 1, at) if 0 <= position < 250
        ]
    timeline.checkpoints.clear()
    assert found.position(249) == expected[249]


def test_a_step_applies_only_nearby_events_of_a_record_or_a_match(client_for, alice):
    client, rules = client_for(alice), catalog.GAMES["otrixx"].rules()
    events = playthrough("otrixx-3p-limit-1")[:1500]
    match = open_practice(alice, rules, [Player()] * 3, inherited=events)
    record = client.post("/records/", {"text": "game: otrixx\nplayers: 3\n" + "\n".join(events)}).url
    for address in record, reverse("replay", args=[match.pk]):
        client.get(address)
        with mock.patch.object(otrixx_play, "apply", wraps=otrixx_play.apply) as apply:
            assert client.get(address, {"at": 1300}).status_code == 200
        assert 0 < apply.call_count < 620


def test_a_replay_follows_a_take_back_that_leaves_the_log_as_long(alice, monkeypatch):
    monkeypatch.setattr(timeline, "CHECKPOINT_EVENTS", 1)
    start = on_one_device(alice, "otrixx", "Léa", "Papi")
    found = []
    for action in start.state.legal()[:2]:
        match = play_one(fresh(start), action)
        found.append(match.seq)
        assert timeline.of_match(match).position(match.seq) == match.state
        play.take_back(match.pk, alice, match.seq)
    assert found[0] == found[1]


def test_a_log_with_an_event_missing_is_damaged(alice, bob, client):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    QuerySet.delete(match.events.filter(position=2))
    page = client.get(reverse("replay", args=[match.pk]))
    assert page.templates[0].name == "matches/damaged.html"
