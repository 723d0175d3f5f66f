"""Sets matches up on a real site's database, and writes out how each will go.

The dice follow from the seed, so every later action is known beforehand and a client needs no engine.
Run through `Server.stage`.
"""

import json
import random
import secrets
import sys

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.db import transaction  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import User  # noqa: E402
from games.models import Event, Match  # noqa: E402
from games.rules.interface import CHANCE  # noqa: E402
from games.services import log  # noqa: E402
from tests.support.matches import fresh, play_one, play_until, start_match  # noqa: E402


def people(count):
    """New accounts, each with the session key of a signed-in browser."""
    sessions = {}
    for _ in range(count):
        user, client = User.objects.create_user(f"test{secrets.randbelow(10**12)}"), Client()
        client.force_login(user)
        sessions[user] = client.cookies[settings.SESSION_COOKIE_NAME].value
    return sessions


def script(match):
    """The actions that end the match, as [seq, colour, action], and every event that they bring."""
    match, actions, events = fresh(match), [], []
    choose = random.Random(match.seed).choice
    while to_act := match.state.to_act:
        legal = sorted(match.state.legal())
        event = log.next_chance_event(match) if to_act == CHANCE else choose(legal)
        if to_act != CHANCE and len(legal) > 1:
            actions.append([match.seq + len(events), to_act, event])
        events.append(event)
        match.state = match.state.apply(event)
    return actions, events


def lengthen(match, length):
    """The same position at the end of a longer log: earlier lines are repeated, so it no longer replays."""
    lines = list(match.events.all())
    Event.objects.bulk_create(
        Event(match=match, position=position, text=e.text, actor=e.actor, chosen=e.chosen, facts=e.facts)
        for position in range(match.seq, length)
        for e in [lines[(position - length) % len(lines)]]
    )
    Match.objects.filter(pk=match.pk).update(seq=length)


def stage(game, seed, at=0, last=None, log_length=None, players=2):
    """A match played up to event `at`, or until only its `last` so many actions remain."""
    sessions = people(players)
    match = play_until(start_match(game, list(sessions), seed=seed), lambda match: match.seq >= at)
    for _, _, action in script(match)[0][:-last] if last else ():
        match = play_one(match, action)
    if log_length:
        lengthen(match, log_length)
    actions, events = script(match)
    return {
        "id": match.pk,
        "sessions": {seat.colour: sessions[seat.user] for seat in match.seating},
        "actions": actions,
        "events": [*match.events.values_list("text", flat=True), *events],
    }


if __name__ == "__main__":
    order = json.load(sys.stdin)
    staged = {"matches": [], "sessions": []}
    for terms in order["matches"]:
        with transaction.atomic():
            staged["matches"].append(stage(**terms))
    for done in range(0, order["people"], 100):
        with transaction.atomic():
            staged["sessions"] += people(min(100, order["people"] - done)).values()
    json.dump(staged, sys.stdout)
