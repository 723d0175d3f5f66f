"""No reply spells out a running match's seed, and none changes when its hidden faces do."""

import re

import pytest
from django.db.models import QuerySet

from games.models import Match
from games.rules.ditic import hiding
from games.rules.ditic.state import Ditic
from games.rules.interface import RulesError
from tests.access.route_access import DOORS, ROLES

pytestmark = pytest.mark.standalone

ABOUT_A_MATCH = re.compile(r"{(public|private|message|report)}")
LISTS = re.compile(r"/($|matches/$|players/|notices/$|settings/(data/d|vacation)|api/v1/me/|admin/$)")
ADMIN_LISTS = re.compile(r"/admin/\w+/(match/$|report/$|user/{rival}/(change|suspend|void-matches)/)")
RANDOM = re.compile(r"\b[a-zA-Z0-9]{64}\b")
"""CSRF tokens, forms' keys, and the tickets of moderators' previews."""

TOUCHING = [
    door
    for door in DOORS
    if ABOUT_A_MATCH.search(door.address) or LISTS.match(door.address) or ADMIN_LISTS.match(door.address)
]
"""The doors behind which these matches are read. The first test shows that no other does."""


def replies(world, role, doors):
    found = {}
    for door in doors:
        with world.visit(role):
            response = world.knock(door)
        found[str(door)] = f"{response.status_code} {response.serialize_headers().decode()} {response.text}"
    return found


def seeds_shown(world, found):
    seeds = [world.public.seed, world.private.seed]
    return [door for door, text in found.items() if any(seed in text for seed in seeds)]


def differences(before, after):
    def steady(text):
        return RANDOM.sub("", text)

    return [door for door in before if steady(before[door]) != steady(after[door])]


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


def leaks(world, role, doors):
    """Only the player, who has just drawn a tile, may see that one. Nobody sees beneath a laid tile."""
    before = replies(world, role, doors)
    for match in world.public, world.private:
        swap_tile(match, "laid")
        if role != "player":
            swap_tile(match, "in hand")
    return seeds_shown(world, before) + differences(before, replies(world, role, doors))


def test_no_other_door_reads_a_running_matchs_secrets(world, monkeypatch):
    loaded, from_db = set(), Match.from_db.__func__

    def noting(cls, *arguments):
        match = from_db(cls, *arguments)
        if match.pk in (world.public.pk, world.private.pk):
            loaded.add(str(door))
        return match

    monkeypatch.setattr(Match, "from_db", classmethod(noting))
    for door in DOORS:
        # The superuser stands for all who have no seat: they may see whatever the others may.
        if door not in TOUCHING and (role := door.first_of("player", "superuser")):
            with world.visit(role):
                world.knock(door)
    assert sorted(loaded) == []


@pytest.mark.parametrize("role", ROLES.values())
def test_no_reply_holds_the_seed_or_depends_on_a_hidden_face(world, role):
    # Someone who may not move is still answered with the board.
    doors = [door for door in TOUCHING if role in door.admits or door.address.endswith("/act/")]
    assert leaks(world, role, doors) == []


def some(*addresses):
    return [door for door in TOUCHING if door.method == "GET" and door.address in addresses]


def test_the_search_finds_a_seed(world, monkeypatch):
    monkeypatch.setattr(Match, "seed_hash", property(lambda match: match.seed))
    doors = some("/matches/{public}/dice/", "/api/v1/matches/{public}")
    assert leaks(world, "visitor", doors) == [str(door) for door in doors]


def test_the_search_finds_a_tile_in_hand(world, monkeypatch):
    monkeypatch.setattr(hiding, "view", lambda position, seat: position)
    doors = some("/matches/{public}/", "/matches/{public}/replay/", "/api/v1/matches/{public}")
    assert leaks(world, "visitor", doors) == [str(door) for door in doors]


def test_the_search_finds_a_face_beneath_a_laid_tile(world, monkeypatch):
    monkeypatch.setattr(Ditic, "redact", lambda rules, events, state, seat: events)
    assert leaks(world, "player", some("/api/v1/matches/{public}")) == ["GET /api/v1/matches/{public}"]
