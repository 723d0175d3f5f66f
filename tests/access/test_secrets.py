"""No reply spells out a running match's seed, and none changes when its hidden faces do."""

import re

import pytest
from django.db.models import QuerySet

from games.models import Match
from games.rules.ditic import hiding
from games.rules.ditic.state import Ditic
from games.rules.interface import RulesError
from tests.access.route_access import ENDPOINTS

pytestmark = pytest.mark.standalone

ABOUT_A_MATCH = re.compile(r"{(public|private|message|report)}")
LISTS = re.compile(r"/($|matches/$|players/|notices/$|settings/(data/d|vacation)|api/v1/me/|admin/$)")
ADMIN_LISTS = re.compile(r"/admin/\w+/(match/$|report/$|user/{rival}/(change|suspend|void-matches)/)")
RANDOM = re.compile(r"\b[a-zA-Z0-9]{64}\b")
"""CSRF tokens, forms' keys, and the digests of moderators' previews."""

READING_MATCHES = [
    endpoint
    for endpoint in ENDPOINTS
    if ABOUT_A_MATCH.search(endpoint.address)
    or LISTS.match(endpoint.address)
    or ADMIN_LISTS.match(endpoint.address)
]
"""The endpoints that read these matches. The first test shows that no other does."""


def replies(world, role, endpoints):
    found = {}
    for endpoint in endpoints:
        with world.visit(role):
            response = world.send_to(endpoint)
        found[str(endpoint)] = (
            f"{response.status_code} {response.serialize_headers().decode()} {response.text}"
        )
    return found


def seeds_shown(world, found):
    seeds = [world.public.seed, world.private.seed]
    return [endpoint for endpoint, text in found.items() if any(seed in text for seed in seeds)]


def differences(before, after):
    def without_random(text):
        return RANDOM.sub("", text)

    return [
        endpoint for endpoint in before if without_random(before[endpoint]) != without_random(after[endpoint])
    ]


def swap_tile(match, which):
    """Rewrite history so that a draw gave another tile, with all that was played after it still legal."""
    events = list(match.events.all())
    draws = [event for event in events if event.text.startswith("drawn ")]
    for draw in draws[-1:] if which == "in hand" else draws[-2::-1]:
        drawn = draw.text
        for other, _weight in match.replay(draw.position).chances():
            draw.text = other
            if other != drawn and _store(match, events):
                return
        draw.text = drawn
    raise AssertionError("No other tile fits this history.")


def _store(match, events):
    state = match.rules.start(match.players)
    try:
        for event in events:
            before, state = state, state.apply(event.text)
            event.facts = [list(fact) for fact in before.facts(event.text, state)]
    except RulesError:
        return False
    for event in events:
        QuerySet.update(match.events.filter(pk=event.pk), text=event.text, facts=event.facts)
    Match.objects.filter(pk=match.pk).update(snapshot=state.dump())
    return True


def leaks(world, role, endpoints):
    """Only the player, who has just drawn a tile, may see that one. Nobody sees beneath a laid tile."""
    before = replies(world, role, endpoints)
    for match in world.public, world.private:
        swap_tile(match, "laid")
        if role != "player":
            swap_tile(match, "in hand")
    return seeds_shown(world, before) + differences(before, replies(world, role, endpoints))


def test_no_other_endpoint_reads_a_running_matchs_secrets(walk_of):
    reading = []
    for endpoint in ENDPOINTS:
        # The superuser represents everyone without a seat: they may see whatever the others may.
        if role := endpoint.first_allowed("player", "superuser"):
            walk = walk_of(role)
            if walk.replies[str(endpoint)].read_matches & {walk.world.public.pk, walk.world.private.pk}:
                reading.append(endpoint)
    assert reading
    assert [str(endpoint) for endpoint in reading if endpoint not in READING_MATCHES] == []


@pytest.mark.parametrize("role", ["visitor", "player", "superuser"])
def test_no_reply_holds_the_seed_or_depends_on_a_hidden_face(world, role):
    """The other roles have no seat, and see no more than the superuser does."""
    # Someone who may not move is still answered with the board.
    endpoints = [
        endpoint
        for endpoint in READING_MATCHES
        if role in endpoint.roles or endpoint.address.endswith("/act/")
    ]
    assert leaks(world, role, endpoints) == []


def get_endpoints(*addresses):
    return [
        endpoint for endpoint in READING_MATCHES if endpoint.method == "GET" and endpoint.address in addresses
    ]


def test_the_search_finds_a_seed(world, monkeypatch):
    monkeypatch.setattr(Match, "seed_hash", property(lambda match: match.seed))
    endpoints = get_endpoints("/matches/{public}/dice/", "/api/v1/matches/{public}")
    assert leaks(world, "visitor", endpoints) == [str(endpoint) for endpoint in endpoints]


def test_the_search_finds_a_tile_in_hand(world, monkeypatch):
    monkeypatch.setattr(hiding, "view", lambda position, seat: position)
    endpoints = get_endpoints("/matches/{public}/", "/matches/{public}/replay/", "/api/v1/matches/{public}")
    assert leaks(world, "visitor", endpoints) == [str(endpoint) for endpoint in endpoints]


def test_the_search_finds_a_face_beneath_a_laid_tile(world, monkeypatch):
    monkeypatch.setattr(Ditic, "redact", lambda rules, events, state, seat: events)
    assert leaks(world, "player", get_endpoints("/api/v1/matches/{public}")) == [
        "GET /api/v1/matches/{public}"
    ]
